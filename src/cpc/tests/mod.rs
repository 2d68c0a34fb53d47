//! The machine as a whole, with no firmware: a few bytes of code, or ports worked directly.

mod chunks;
mod expansions;
mod fetching;
mod opcodes;
mod ports;
mod properties;
mod sound;
mod timing;
mod video;

use super::{BANK, Cpc, CrtcType, Micros, Parts, RomSlots};

const CODE: u16 = 0x4000;
const GATE_ARRAY: u16 = 0x7F00;
const LINE: Micros = Micros(64);
const HALT: u8 = 0x76;
/// What fills each ROM.
const FIRMWARE: u8 = 0xF1;
const BASIC: u8 = 0xBA;
const DISC_ROM: u8 = 0xD0;

/// A 6128 in mode 1 with its ROMs out of view, about to run this code.
fn running(crtc: CrtcType, code: &[u8]) -> Cpc {
    let mut system_rom = [FIRMWARE; 2 * BANK];
    system_rom[BANK..].fill(BASIC);
    let mut cpc = Cpc::new(&Parts {
        system_rom: &system_rom,
        disc_rom: Some(&[DISC_ROM; BANK]),
        expansion_roms: &RomSlots::new(),
        extra_blocks: 1,
        crtc,
    });
    cpc.out(GATE_ARRAY, 0x8D);
    cpc.poke(CODE, code);
    (cpc.cpu.pc, cpc.cpu.sp, cpc.cpu.interrupt_mode) = (CODE, 0xC000, 1);
    cpc
}

fn halted(crtc: CrtcType) -> Cpc {
    running(crtc, &[HALT])
}

impl Cpc {
    fn out(&mut self, port: u16, value: u8) {
        self.board.output(self.now(), port, value);
    }

    fn inp(&mut self, port: u16) -> u8 {
        self.board.input(self.now(), port)
    }

    fn pass(&mut self, time: Micros) {
        self.run_until(self.now() + time);
    }

    fn set_crtc(&mut self, registers: &[(u8, u8)]) {
        for &(register, value) in registers {
            self.out(0xBC00, register);
            self.out(0xBD00, value);
        }
    }

    fn select_psg(&mut self, register: u8) {
        for (port, value) in [
            (0xF700, 0x82),
            (0xF400, register),
            (0xF600, 0xC0),
            (0xF600, 0),
        ] {
            self.out(port, value);
        }
    }

    fn set_psg(&mut self, registers: &[(u8, u8)]) {
        for &(register, value) in registers {
            self.select_psg(register);
            for (port, value) in [(0xF400, value), (0xF600, 0x80), (0xF600, 0)] {
                self.out(port, value);
            }
        }
    }
}
