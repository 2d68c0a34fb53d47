//! The registers in a snapshot's header, with the state of the ROMs.

use super::memory::Memory;
use crate::drive::addresses::{LOWER_ROM_END, UPPER_ROM};
use crate::media::snapshot::{Snapshot, field};

/// In the gate array's configuration, which the firmware keeps in C' with the port in B'.
pub(super) const LOWER_ROM_OFF: u8 = 0x04;
pub(super) const UPPER_ROM_OFF: u8 = 0x08;
const ROMS_OFF: u8 = LOWER_ROM_OFF | UPPER_ROM_OFF;
const MODE: u8 = 0x03;
/// BC' in mode 0 with both ROMs in.
const FIRMWARE_BC: u16 = 0x7F80;
/// The PPI between two uses by the firmware: port A is an output, and the sound chip is left alone.
const PPI_AT_REST: u8 = 0x82;
const PPI_CASSETTE_BITS: u8 = 0x30;
const PPI_MOTOR: u8 = 0x10;
const PPI_PORT_C: usize = field::PPI_PORTS + 2;

/// Whether a word is one that the firmware could have in BC'.
pub(super) fn is_configuration(word: u16) -> bool {
    word & !u16::from(ROMS_OFF | MODE) == FIRMWARE_BC
}

/// Whether an address is in a ROM, in this configuration.
pub(super) fn is_in_rom(address: u16, configuration: u8) -> bool {
    address < LOWER_ROM_END && configuration & LOWER_ROM_OFF == 0
        || address >= UPPER_ROM && configuration & UPPER_ROM_OFF == 0
}

#[derive(Clone, Copy)]
pub(super) struct Processor {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub ix: u16,
    pub sp: u16,
    pub pc: u16,
    /// AF', BC', DE' and HL'.
    pub second_set: [u16; 4],
    pub interrupts_on: bool,
    pub configuration: u8,
    pub upper_rom: u8,
    pub tape_motor_on: bool,
    /// Whether work of the firmware's has been dropped, so that its hardware must be put at rest.
    has_left_rom: bool,
}

impl Processor {
    const SECOND_SET: [usize; 4] = [field::AF_ALT, field::BC_ALT, field::DE_ALT, field::HL_ALT];

    pub fn of(snapshot: &Snapshot) -> Self {
        let header = &snapshot.header;
        Self {
            af: snapshot.word(field::AF),
            bc: snapshot.word(field::BC),
            de: snapshot.word(field::DE),
            hl: snapshot.word(field::HL),
            ix: snapshot.word(field::IX),
            sp: snapshot.word(field::SP),
            pc: snapshot.word(field::PC),
            second_set: Self::SECOND_SET.map(|at| snapshot.word(at)),
            interrupts_on: header[field::IFF1] != 0,
            configuration: header[field::MODE_AND_ROMS],
            upper_rom: header[field::UPPER_ROM],
            tape_motor_on: header[PPI_PORT_C] & PPI_MOTOR != 0,
            has_left_rom: false,
        }
    }

    pub fn store(&self, snapshot: &mut Snapshot) {
        let first_set = [
            (field::AF, self.af),
            (field::BC, self.bc),
            (field::DE, self.de),
            (field::HL, self.hl),
            (field::SP, self.sp),
            (field::PC, self.pc),
        ];
        let second_set = Self::SECOND_SET.into_iter().zip(self.second_set);
        for (at, value) in first_set.into_iter().chain(second_set) {
            snapshot.put(at, &value.to_le_bytes());
        }
        snapshot.header[field::MODE_AND_ROMS] = self.configuration;
        if self.has_left_rom {
            snapshot.put(field::IFF1, &[1, 1]);
            snapshot.header[field::PPI_CONTROL] = PPI_AT_REST;
            snapshot.header[PPI_PORT_C] &= PPI_CASSETTE_BITS;
        }
    }

    pub fn is_in_rom(&self) -> bool {
        is_in_rom(self.pc, self.configuration)
    }

    /// What the firmware keeps in BC'.
    pub fn firmware_bc(&self) -> u16 {
        FIRMWARE_BC | u16::from(self.configuration & (ROMS_OFF | MODE))
    }

    /// Goes on from another address with interrupts on, and the ROMs as in this configuration.
    pub fn go_to(&mut self, address: u16, configuration: u8) {
        self.pc = address;
        self.configuration = self.configuration & !ROMS_OFF | configuration & ROMS_OFF;
        self.second_set = [0, self.firmware_bc(), 0, 0];
        self.interrupts_on = true;
        self.has_left_rom = true;
    }

    pub fn push(&mut self, memory: &mut Memory, word: u16) {
        self.sp = self.sp.wrapping_sub(2);
        memory.set_word(self.sp, word);
    }

    pub fn pop(&mut self, memory: &Memory) -> u16 {
        let word = memory.word(self.sp);
        self.sp = self.sp.wrapping_add(2);
        word
    }
}
