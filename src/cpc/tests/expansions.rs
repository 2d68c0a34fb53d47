//! Expansion ROMs and RAM, as a program selects them.

use std::sync::Arc;

use super::*;
use crate::cpc::BLOCK;
use crate::media::snapshot::Snapshot;

const ROM_SELECT: u16 = 0xDF00;

/// Each expansion ROM is full of its slot's number.
fn expanded(extra_blocks: usize, slots: &[u8]) -> Cpc {
    let roms = slots.iter().map(|&slot| (slot, Arc::new([slot; BANK])));
    Cpc::new(&Parts {
        system_rom: &[BASIC; 2 * BANK],
        disc_rom: Some(&[DISC_ROM; BANK]),
        expansion_roms: &roms.collect(),
        extra_blocks,
        crtc: CrtcType::default(),
    })
}

/// The 32 configurations that show one extra bank at &4000.
fn single_banks() -> impl Iterator<Item = u8> {
    (0xC0..=0xFF).filter(|configuration| configuration & 4 != 0)
}

fn mark_banks(cpc: &mut Cpc) {
    for configuration in single_banks() {
        cpc.out(GATE_ARRAY, configuration);
        cpc.board.write(cpc.now(), 0x4000, configuration);
    }
}

fn marks(cpc: &mut Cpc) -> Vec<u8> {
    let read = |configuration| {
        cpc.out(GATE_ARRAY, configuration);
        cpc.board.memory.read(0x4000)
    };
    single_banks().map(read).collect()
}

#[test]
fn blocks_that_are_not_fitted_are_mirrors() {
    for (blocks, ignored_bits) in [(1, 0x38), (4, 0x20), (8, 0)] {
        let mut cpc = expanded(blocks, &[]);
        mark_banks(&mut cpc);
        let expected: Vec<u8> = single_banks().map(|it| it | ignored_bits).collect();
        assert_eq!(marks(&mut cpc), expected);
        assert_eq!(cpc.ram()[0x4000], 0);
    }
}

#[test]
fn a_whole_block_can_replace_the_first() {
    let mut cpc = expanded(8, &[]);
    mark_banks(&mut cpc);
    cpc.out(GATE_ARRAY, 0x8C);
    cpc.out(GATE_ARRAY, 0xDA);
    let seen = [0, 0x4000, 0x8000, 0xC000].map(|address| cpc.board.memory.read(address));
    assert_eq!(seen, [0xDC, 0xDD, 0xDE, 0xDF]);
}

#[test]
fn a_snapshot_holds_the_blocks_in_order_and_resumes() {
    let mut cpc = expanded(8, &[]);
    mark_banks(&mut cpc);
    let snapshot = Snapshot::read(&cpc.snapshot().to_bytes()).unwrap();
    let stored = snapshot.ram[BLOCK..].iter().step_by(BANK).copied();
    assert!(stored.eq(single_banks()));
    let mut resumed = expanded(8, &[]).resumed(&snapshot).unwrap();
    assert_eq!(resumed.board.memory.read(0x4000), 0xFF);
    assert_eq!(marks(&mut resumed), marks(&mut cpc));
}

#[test]
fn a_clone_has_ram_of_its_own() {
    let mut original = expanded(4, &[]);
    mark_banks(&mut original.clone());
    assert_eq!(marks(&mut original), [0; 32]);
}

#[test]
fn an_expansion_rom_overrides_a_built_in_one_and_basic_fills_the_gaps() {
    let seen = |slots: &[u8]| {
        let mut cpc = expanded(1, slots);
        [0, 5, 6, 7, 5, 31].map(|number| {
            cpc.out(ROM_SELECT, number);
            cpc.board.memory.read(0xFFFF)
        })
    };
    assert_eq!(seen(&[5, 31]), [BASIC, 5, BASIC, DISC_ROM, 5, 31]);
    assert_eq!(seen(&[0, 7]), [0, BASIC, BASIC, 7, BASIC, BASIC]);
}
