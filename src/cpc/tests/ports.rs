//! Paging, the keyboard, the printer and the tape, through their ports.

use std::sync::Arc;

use super::*;
use crate::cpc::{Key, Keys};
use crate::media::tape::Signal;

fn pages(cpc: &Cpc) -> [u8; 4] {
    [0x0100, 0x4100, 0x8100, 0xC100].map(|address| cpc.board.memory.read(address))
}

#[test]
fn each_ram_configuration_shows_its_banks() {
    let mut cpc = halted(CrtcType::default());
    for (bank, bytes) in (0..).zip(cpc.board.memory.ram_mut().chunks_mut(BANK)) {
        bytes.fill(bank);
    }
    let shown = [0xC0, 0xC1, 0xC2, 0xC3, 0xC4, 0xC7].map(|configuration| {
        cpc.out(GATE_ARRAY, configuration);
        pages(&cpc)
    });
    let expected = [
        [0, 1, 2, 3],
        [0, 1, 2, 7],
        [4, 5, 6, 7],
        [0, 3, 2, 7],
        [0, 4, 2, 3],
        [0, 7, 2, 3],
    ];
    assert_eq!(shown, expected);
}

#[test]
fn roms_cover_ram_for_reading_only() {
    // LD (&0100),A and LD (&C100),A
    let mut cpc = running(CrtcType::default(), &[0x32, 0, 0x01, 0x32, 0, 0xC1, HALT]);
    cpc.cpu.a = 9;
    cpc.out(GATE_ARRAY, 0x81);
    cpc.pass(LINE);
    for (number, upper) in [(0, BASIC), (7, DISC_ROM), (5, BASIC)] {
        cpc.out(0xDF00, number);
        assert_eq!(pages(&cpc), [FIRMWARE, 0, 0, upper]);
    }
    cpc.out(GATE_ARRAY, 0x8D);
    assert_eq!(pages(&cpc), [9, 0, 0, 9]);
}

#[test]
fn a_key_pulls_its_bit_of_its_line_low() {
    let mut cpc = halted(CrtcType::default());
    cpc.hold(Keys::NONE.with(Key::RETURN).with(Key::CTRL));
    cpc.select_psg(14);
    cpc.out(0xF700, 0x92);
    let lines = [1, 2, 3, 15].map(|line| {
        cpc.out(0xF600, 0x40 | line);
        cpc.inp(0xF400)
    });
    assert_eq!(lines, [0xFF, 0x7B, 0xFF, 0xFF]);
}

#[test]
fn sound_registers_keep_only_the_bits_that_they_have() {
    let mut cpc = halted(CrtcType::default());
    let read = [0, 1, 6, 8, 13].map(|register| {
        cpc.set_psg(&[(register, 0xFF)]);
        cpc.out(0xF700, 0x92);
        cpc.out(0xF600, 0x40);
        cpc.inp(0xF400)
    });
    assert_eq!(read, [0xFF, 0x0F, 0x1F, 0x1F, 0x0F]);
}

#[test]
fn the_printer_takes_a_character_at_each_strobe() {
    let mut cpc = halted(CrtcType::default());
    for value in [b'O', b'O' | 0x80, b'X' | 0x80, b'K', b'K' | 0x80] {
        cpc.out(0xEF00, value);
    }
    assert_eq!(cpc.take_printed(), b"OK");
}

#[test]
fn the_tape_moves_only_while_the_motor_is_on() {
    let mut signal = Signal::default();
    signal.push(false, 400);
    signal.push(true, 400);
    let mut cpc = halted(CrtcType::default());
    cpc.cassette_mut().insert(Arc::new(signal));
    cpc.out(0xF700, 0x82);
    let levels = [(0x10, 90), (0, 500), (0x10, 9), (0x10, 2), (0x10, 100)].map(|(motor, time)| {
        cpc.out(0xF600, motor);
        cpc.pass(Micros(time));
        cpc.inp(0xF500) >> 7
    });
    assert_eq!(levels, [0, 0, 0, 1, 0]);
}
