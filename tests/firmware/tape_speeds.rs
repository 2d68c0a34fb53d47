//! Tapes at every speed that Amstrad's ROMs read, and with the short leaders of fast loaders.

use crate::common::{Folder, Roms};
use crate::on_both_rom_sets;
use crate::typing::type_lines;

on_both_rom_sets! {
    every_speed_from_700_to_3900_baud_is_read,
}

const SEGMENT: usize = 256;
const LENGTH: u16 = 600;
const USUAL_LEADER: u16 = 4096;
/// Half a zero, in microseconds. Down to 88, Amstrad's ROMs read some tapes and not others.
const AMSTRADS_FASTEST: u16 = 110;

fn crc(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| (crc << 1) ^ if crc & 0x8000 != 0 { 0x1021 } else { 0 };
    let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    !bytes.iter().fold(0xFFFF, add)
}

/// A turbo block of a .cdt. Its pulses are counted at 3.5 MHz.
fn record(sync: u8, content: &[u8], half_zero_micros: u16, leader: u16) -> Vec<u8> {
    let mut data = vec![sync];
    for chunk in content.chunks(SEGMENT) {
        let mut segment = chunk.to_vec();
        segment.resize(SEGMENT, 0);
        data.extend(&segment);
        data.extend(crc(&segment).to_be_bytes());
    }
    data.extend([0xFF; 4]);
    let zero = half_zero_micros * 7 / 2;
    let mut block = vec![0x11];
    block.extend(
        [2 * zero, zero, zero, zero, 2 * zero, leader]
            .map(u16::to_le_bytes)
            .as_flattened(),
    );
    // All of the last byte is used, and a pause of 15 ms follows.
    block.extend([8, 15, 0]);
    block.extend(&(data.len() as u32).to_le_bytes()[..3]);
    [block, data].concat()
}

fn tape(half_zero_micros: u16, leader: u16) -> Vec<u8> {
    let [low, high] = LENGTH.to_le_bytes();
    let mut header = vec![0; 16];
    header.extend([1, 0xFF, 2, low, high, 0, 0x40, 0xFF, low, high]);
    let content: Vec<u8> = (0..LENGTH).map(|n| (n * 101 / 3) as u8).collect();
    // The signature, and three seconds for the motor.
    let start = b"ZXTape!\x1A\x01\x14\x20\xB8\x0B".to_vec();
    let records = [(0x2C, header), (0x16, content)];
    let records = records.map(|(sync, bytes)| record(sync, &bytes, half_zero_micros, leader));
    [start, records.concat()].concat()
}

fn every_speed_from_700_to_3900_baud_is_read(roms: Roms) {
    let folder = Folder::new().on(roms);
    let halves = (85..=120).step_by(5).chain([140, 167, 250, 333, 480]);
    for (half, leader) in halves.map(|half| (half, USUAL_LEADER)).chain([(200, 256)]) {
        if roms == Roms::Genuine && half < AMSTRADS_FASTEST {
            continue;
        }
        folder.write("t.cdt", tape(half, leader));
        for model in [464, 6128] {
            println!("{half} microseconds, {leader} pulses, {model}");
            let steps = [("|TAPE\nMEMORY &3FFF:LOAD\"!\":?6*7\n", " 42")];
            type_lines(&folder, &format!("--model {model} t.cdt"), &steps);
        }
    }
}
