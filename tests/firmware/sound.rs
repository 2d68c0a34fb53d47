//! The sound manager, by what it leaves in the chip.

use crate::bench::{Bench, DATA, benches};
use crate::common::Roms;
use crate::entries::*;
use crate::on_both_rom_sets;
use crate::registers::ANY;

on_both_rom_sets! {
    the_464_counts_plain_volumes_from_0_to_7,
    period_0_is_silent_unless_there_is_a_tone_envelope,
    a_note_waits_for_its_release_and_then_for_its_rendezvous,
    a_hardware_envelope_at_the_end_sounds_for_256_ticks,
}

const MIXER: u8 = 7;
const VOLUME_A: u8 = 8;
const PLAYING: u8 = 0x80;

fn chip(bench: &mut Bench, register: u8) -> u8 {
    let read = "di; ld b,&F4; out (c),a; ld bc,&F6C0; out (c),c; ld bc,&F600; out (c),c; \
                ld bc,&F792; out (c),c; ld bc,&F640; out (c),c; ld b,&F4; in a,(c); \
                ld bc,&F782; out (c),c; ei; ret";
    bench.execute(read, ANY.a(register)).a
}

/// Queues a note of volume 5 with the volume and tone envelopes given.
fn queue(bench: &mut Bench, status: u8, envelopes: [u8; 2], period: u8, duration: i16) {
    let [low, high] = duration.to_le_bytes();
    bench.poke(
        DATA,
        &[
            status,
            envelopes[0],
            envelopes[1],
            period,
            0,
            0,
            5,
            low,
            high,
        ],
    );
    assert!(bench.call(SOUND_QUEUE, ANY.hl(DATA)).carry());
}

fn statuses(bench: &mut Bench) -> [u8; 3] {
    [1, 2, 4].map(|channel| bench.call(SOUND_CHECK, ANY.a(channel)).a)
}

fn the_464_counts_plain_volumes_from_0_to_7(roms: Roms) {
    for mut bench in benches(roms) {
        queue(&mut bench, 1, [0, 0], 100, 50);
        assert_eq!(
            chip(&mut bench, VOLUME_A),
            if bench.is_464() { 10 } else { 5 }
        );
    }
}

fn period_0_is_silent_unless_there_is_a_tone_envelope(roms: Roms) {
    for mut bench in benches(roms) {
        queue(&mut bench, 1, [0, 0], 0, 50);
        queue(&mut bench, 2, [0, 1], 0, 50);
        assert_eq!(chip(&mut bench, MIXER) & 3, 1);
    }
}

fn a_note_waits_for_its_release_and_then_for_its_rendezvous(roms: Roms) {
    for mut bench in benches(roms) {
        queue(&mut bench, 0x40 | 0x10 | 1, [0, 0], 100, 50);
        assert_eq!(statuses(&mut bench), [0x43, 4, 4]);
        bench.call(SOUND_RELEASE, ANY.a(1));
        assert_eq!(statuses(&mut bench), [0x13, 4, 4]);
        queue(&mut bench, 0x08 | 2, [0, 0], 100, 50);
        assert_eq!(statuses(&mut bench), [PLAYING | 4, PLAYING | 4, 4]);
    }
}

fn a_hardware_envelope_at_the_end_sounds_for_256_ticks(roms: Roms) {
    for mut bench in benches(roms) {
        bench.poke(DATA, &[1, 0x80 | 10, 0x34, 0x12]);
        bench.call(SOUND_AMPL_ENVELOPE, ANY.a(1).hl(DATA));
        queue(&mut bench, 1, [1, 0], 100, 0);
        bench.machine.wait(2.4);
        assert_eq!(
            [VOLUME_A, 11, 12].map(|n| chip(&mut bench, n)),
            [0x10, 0x34, 0x12]
        );
        bench.machine.wait(0.3);
        assert_eq!(statuses(&mut bench), [4; 3]);
    }
}
