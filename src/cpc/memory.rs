//! RAM, ROMs, and the map that puts four 16 KB banks of them before the processor.
//!
//! The 6128's second 64 KB is switched by its PAL. Left out: larger expansions, and any upper ROM
//! but BASIC and the disc ROM.

pub(crate) const BANK: usize = 0x4000;
/// The upper ROM number that a disc interface answers to.
const DISC_ROM_NUMBER: u8 = 7;

// RAM is banks 0 to 7, and the ROMs follow. The size is a power of two, so that a mask proves
// every index in range.
const LOWER_ROM: usize = 8;
const BASIC_ROM: usize = 9;
const DISC_ROM: usize = 10;
pub(super) const SIZE: usize = 16 * BANK;
/// The last bytes of a bank: twice the longest instruction.
const EDGE: usize = 8;
/// In a write offset: the owner wants to hear of writes to this page.
const TRAP: u32 = 1 << 31;

/// The banks that each of the PAL's configurations shows at &0000, &4000, &8000 and &C000.
const RAM_CONFIGURATIONS: [[usize; 4]; 8] = [
    [0, 1, 2, 3],
    [0, 1, 2, 7],
    [4, 5, 6, 7],
    [0, 3, 2, 7],
    [0, 4, 2, 3],
    [0, 5, 2, 3],
    [0, 6, 2, 3],
    [0, 7, 2, 3],
];

/// What programs have selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Paging {
    pub lower_rom: bool,
    pub upper_rom: bool,
    pub upper_rom_number: u8,
    pub ram_configuration: u8,
}

impl Paging {
    pub const AT_RESET: Self = Self {
        lower_rom: true,
        upper_rom: true,
        upper_rom_number: 0,
        ram_configuration: 0,
    };

    pub fn shows_rom_at(self, address: u16) -> bool {
        [self.lower_rom, false, false, self.upper_rom][usize::from(address) / BANK]
    }
}

#[derive(Clone)]
pub(super) struct Memory {
    /// What to add to an address in each page to find its byte.
    read_offsets: [u32; 4],
    write_offsets: [u32; 4],
    paging: Paging,
    /// A bit for each RAM bank whose writes are trapped.
    trapped_banks: u8,
    ram_size: usize,
    has_disc_rom: bool,
    bytes: [u8; SIZE + EDGE],
}

impl Memory {
    pub fn new(ram_size: usize, system: &[u8; 2 * BANK], disc: Option<&[u8; BANK]>) -> Self {
        let mut memory = Self {
            read_offsets: [0; 4],
            write_offsets: [0; 4],
            paging: Paging::AT_RESET,
            trapped_banks: 0,
            ram_size,
            has_disc_rom: disc.is_some(),
            bytes: [0; SIZE + EDGE],
        };
        memory.bytes[LOWER_ROM * BANK..][..2 * BANK].copy_from_slice(system);
        if let Some(disc) = disc {
            memory.bytes[DISC_ROM * BANK..][..BANK].copy_from_slice(disc);
        }
        memory.map();
        memory
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[self.read_source(address)]
    }

    /// The byte at an index, or up to [`EDGE`] bytes past one.
    #[inline(always)]
    pub fn at(&self, index: usize) -> u8 {
        self.bytes[index]
    }

    /// Copies the bytes at an address, which may lie in two banks, to the edge of a spare bank.
    /// Returns their index.
    pub fn gather(&mut self, address: u16) -> usize {
        let bytes: [u8; EDGE] = std::array::from_fn(|n| self.read(address.wrapping_add(n as u16)));
        self.bytes[SIZE - EDGE..SIZE].copy_from_slice(&bytes);
        SIZE - EDGE
    }

    /// The index of the byte that a read gets.
    #[inline(always)]
    pub fn read_source(&self, address: u16) -> usize {
        let offset = self.read_offsets[usize::from(address >> 14)];
        offset.wrapping_add(address.into()) as usize % SIZE
    }

    /// Where in RAM a write goes (also under a ROM), and whether it is trapped.
    #[inline(always)]
    pub fn write_target(&self, address: u16) -> (usize, bool) {
        let offset = self.write_offsets[usize::from(address >> 14)];
        let index = offset.wrapping_add(address.into()) as usize % SIZE;
        (index, offset & TRAP != 0)
    }

    #[inline(always)]
    pub fn store(&mut self, index: usize, value: u8) {
        self.bytes[index % SIZE] = value;
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[..self.ram_size]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.ram_size]
    }

    /// The first 64 KB, which is all that the gate array can show.
    pub fn base_ram(&self) -> &[u8; 4 * BANK] {
        self.bytes.first_chunk().expect("there are 16 banks")
    }

    /// The firmware, then BASIC.
    pub fn system_rom(&self) -> &[u8] {
        &self.bytes[LOWER_ROM * BANK..][..2 * BANK]
    }

    pub fn disc_rom(&self) -> Option<&[u8]> {
        (self.has_disc_rom).then(|| &self.bytes[DISC_ROM * BANK..][..BANK])
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    #[inline]
    pub fn repage(&mut self, change: impl FnOnce(&mut Paging)) {
        let before = self.paging;
        change(&mut self.paging);
        match self.paging.ram_configuration == before.ram_configuration {
            true => self.map_roms(),
            false => self.map(),
        }
    }

    pub fn trap_banks(&mut self, banks: u8) {
        if banks != self.trapped_banks {
            self.trapped_banks = banks;
            self.map();
        }
    }

    fn map(&mut self) {
        let configuration = match self.ram_size > 4 * BANK {
            true => self.paging.ram_configuration & 7,
            false => 0,
        };
        let banks = RAM_CONFIGURATIONS[usize::from(configuration)];
        for (page, bank) in banks.into_iter().enumerate() {
            let trapped = self.trapped_banks >> bank & 1 != 0;
            self.read_offsets[page] = offset(bank, page);
            self.write_offsets[page] = offset(bank, page) | if trapped { TRAP } else { 0 };
        }
        self.map_roms();
    }

    /// The firmware switches ROMs on nearly every call, so this is kept apart and short.
    #[inline]
    fn map_roms(&mut self) {
        let disc = self.has_disc_rom && self.paging.upper_rom_number == DISC_ROM_NUMBER;
        self.read_offsets[0] = match self.paging.lower_rom {
            true => offset(LOWER_ROM, 0),
            false => self.write_offsets[0],
        };
        self.read_offsets[3] = match self.paging.upper_rom {
            true => offset(if disc { DISC_ROM } else { BASIC_ROM }, 3),
            false => self.write_offsets[3],
        };
    }
}

#[inline(always)]
pub(super) fn is_near_edge(index: usize) -> bool {
    (index + EDGE) % BANK < EDGE
}

const fn offset(bank: usize, page: usize) -> u32 {
    ((SIZE + bank * BANK - page * BANK) % SIZE) as u32
}
