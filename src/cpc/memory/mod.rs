//! RAM, ROMs, and the map that puts four 16 KB banks of them before the processor.
//!
//! The 6128's second 64 KB is switched by its PAL, and a memory expansion in the same way. What
//! the processor can see is in one array of a fixed size. Expansions are kept outside it and copied
//! in when they are selected, so that a machine without them pays nothing in speed or size.

mod access;

use access::{Banks, DirectWords, Offset};
pub(super) use access::{SIZE, is_near_edge};

use super::Parts;
use super::expansion::{ExpansionRam, ExpansionRoms, RomSlots};

pub(crate) const BANK: usize = 0x4000;
/// RAM comes in blocks of 64 KB.
pub(crate) const BLOCK: usize = 4 * BANK;
/// The upper ROM number that a disc interface answers to.
pub(crate) const DISC_ROM_NUMBER: u8 = 7;

// RAM is banks 0 to 7, and the ROMs follow.
const LOWER_ROM: usize = 8;
const BASIC_ROM: usize = 9;
const DISC_ROM: usize = 10;
/// Holds the expansion ROM that was selected last.
const EXPANSION_ROM: usize = 11;
/// For [`Memory::gather`].
const SPARE: usize = 12;
/// Banks 4 to 7 are the second 64 KB, or what is selected of a larger expansion.
const FIRST_EXTRA_BANK: usize = 4;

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

/// The banks come first, which lets the host reach them with no further offset.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Memory {
    banks: Banks,
    // For each page.
    read_offsets: [Offset; 4],
    write_offsets: [Offset; 4],
    /// The write offset, where no byte is trapped.
    untrapped_offsets: [Option<Offset>; 4],
    is_all_trapped: [bool; 4],
    direct_reads: DirectWords,
    direct_writes: DirectWords,
    paging: Paging,
    /// A bit for each RAM bank whose writes are trapped: the owner wants to hear of them.
    trapped_banks: u8,
    /// The index of one more such byte, or [`SIZE`].
    trapped_byte: usize,
    ram_size: usize,
    has_disc_rom: bool,
    /// The read offset of the selected upper ROM.
    upper_rom_offset: Offset,
    expansion_ram: ExpansionRam,
    expansion_roms: ExpansionRoms,
}

impl Memory {
    pub fn new(parts: &Parts) -> Self {
        let mut memory = Self {
            banks: Banks::EMPTY,
            read_offsets: [Offset::Zero; 4],
            write_offsets: [Offset::Zero; 4],
            untrapped_offsets: [None; 4],
            is_all_trapped: [false; 4],
            direct_reads: DirectWords::new(false),
            direct_writes: DirectWords::new(false),
            paging: Paging::AT_RESET,
            trapped_banks: 0,
            trapped_byte: SIZE,
            ram_size: (1 + parts.extra_blocks.min(1)) * BLOCK,
            has_disc_rom: parts.disc_rom.is_some(),
            upper_rom_offset: Offset::Zero,
            expansion_ram: ExpansionRam::new(parts.extra_blocks),
            expansion_roms: ExpansionRoms::new(parts.expansion_roms.clone()),
        };
        memory.banks[LOWER_ROM * BANK..][..2 * BANK].copy_from_slice(parts.system_rom);
        if let Some(disc) = parts.disc_rom {
            memory.banks[DISC_ROM * BANK..][..BANK].copy_from_slice(disc);
        }
        memory.select_upper_rom();
        memory.map();
        memory
    }

    /// The RAM that indexes refer to. Of a large expansion, that is what was last selected.
    pub fn ram(&self) -> &[u8] {
        &self.banks[..self.ram_size]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.banks[..self.ram_size]
    }

    /// In bytes, with any expansion.
    pub fn total_ram(&self) -> usize {
        self.ram_size.max(BLOCK + self.expansion_ram.size())
    }

    /// Every block of RAM, in order.
    pub fn all_ram(&self) -> Vec<u8> {
        if !self.has_large_expansion() {
            return self.ram().to_vec();
        }
        let (base, window) = self.ram().split_at(BLOCK);
        [base, &self.expansion_ram.contents(window)].concat()
    }

    /// Fills all RAM from its start, and clears what is left.
    pub fn load_ram(&mut self, contents: &[u8]) {
        let mut contents = contents.to_vec();
        contents.resize(self.total_ram(), 0);
        self.banks[..self.ram_size].copy_from_slice(&contents[..self.ram_size]);
        if self.has_large_expansion() {
            self.expansion_ram.load(&contents[BLOCK..]);
            self.map();
        }
    }

    /// Whether an index in the second 64 KB can mean different bytes at different times.
    pub fn has_large_expansion(&self) -> bool {
        self.expansion_ram.size() > 0
    }

    pub fn expansion_roms(&self) -> &RomSlots {
        self.expansion_roms.slots()
    }

    /// The first 64 KB, which is all that the gate array can show.
    pub fn base_ram(&self) -> &[u8; 4 * BANK] {
        self.banks.first_chunk().expect("there are 16 banks")
    }

    /// The firmware, then BASIC.
    pub fn system_rom(&self) -> &[u8] {
        &self.banks[LOWER_ROM * BANK..][..2 * BANK]
    }

    pub fn disc_rom(&self) -> Option<&[u8]> {
        self.has_disc_rom
            .then(|| &self.banks[DISC_ROM * BANK..][..BANK])
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    #[inline]
    pub fn repage(&mut self, change: impl FnOnce(&mut Paging)) {
        let before = self.paging;
        change(&mut self.paging);
        if self.paging.upper_rom_number != before.upper_rom_number {
            self.select_upper_rom();
        }
        if self.paging.ram_configuration == before.ram_configuration {
            self.map_roms();
        } else {
            self.map();
        }
    }

    /// An expansion ROM overrides a built-in one, and BASIC answers for every empty slot.
    fn select_upper_rom(&mut self) {
        let number = self.paging.upper_rom_number;
        let window = &mut self.banks[EXPANSION_ROM * BANK..][..BANK];
        let bank = if self.expansion_roms.bring(number, window) {
            EXPANSION_ROM
        } else if self.has_disc_rom && number == DISC_ROM_NUMBER {
            DISC_ROM
        } else {
            BASIC_ROM
        };
        self.upper_rom_offset = Offset::of(bank, 3);
    }

    /// Traps the writes to some RAM banks, a bit for each, and to one byte of the first 64 KB.
    pub fn set_traps(&mut self, banks: u8, byte: Option<u16>) {
        let byte = byte.map_or(SIZE, usize::from);
        if (banks, byte) != (self.trapped_banks, self.trapped_byte) {
            (self.trapped_banks, self.trapped_byte) = (banks, byte);
            self.map();
        }
    }

    fn map(&mut self) {
        let is_switched = self.ram_size > BLOCK;
        let configuration = if is_switched {
            self.paging.ram_configuration
        } else {
            0
        };
        let banks = RAM_CONFIGURATIONS[usize::from(configuration & 7)];
        if self.has_large_expansion() {
            self.bring_banks(banks, usize::from(configuration >> 3));
        }
        for (page, bank) in banks.into_iter().enumerate() {
            let offset = Offset::of(bank, page);
            (self.read_offsets[page], self.write_offsets[page]) = (offset, offset);
            self.is_all_trapped[page] = self.trapped_banks >> bank & 1 != 0;
            let has_trap = self.is_all_trapped[page] || self.trapped_byte / BANK == bank;
            self.untrapped_offsets[page] = (!has_trap).then_some(offset);
            if page == DirectWords::PAGE {
                self.direct_reads = DirectWords::new(bank == page);
                self.direct_writes = DirectWords::new(bank == page && !has_trap);
            }
        }
        self.map_roms();
    }

    #[inline(never)]
    fn bring_banks(&mut self, banks: [usize; 4], block: usize) {
        for bank in banks.into_iter().filter(|&bank| bank >= FIRST_EXTRA_BANK) {
            let window = &mut self.banks[bank * BANK..][..BANK];
            self.expansion_ram
                .bring(block, bank - FIRST_EXTRA_BANK, window);
        }
    }

    /// The firmware switches ROMs on nearly every call, so this is kept apart and short.
    #[inline]
    fn map_roms(&mut self) {
        let (paging, ram) = (self.paging, self.write_offsets);
        self.read_offsets[0] = if paging.lower_rom {
            Offset::of(LOWER_ROM, 0)
        } else {
            ram[0]
        };
        self.read_offsets[3] = if paging.upper_rom {
            self.upper_rom_offset
        } else {
            ram[3]
        };
    }
}
