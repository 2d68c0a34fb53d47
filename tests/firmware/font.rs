//! The font, as it is read back from the screen.

use std::collections::HashMap;

use crate::bench::benches;
use crate::common::Roms;
use crate::entries::*;
use crate::registers::ANY;

const FONT: &[u8; 2048] = include_bytes!(concat!(env!("OUT_DIR"), "/font.bin"));
/// The sixteen patterns of quarter blocks: they are each other's inverses, and one is blank.
const QUARTERS: std::ops::Range<usize> = 128..144;

#[test]
fn no_two_glyphs_are_alike_in_either_colour_order() {
    let mut seen = HashMap::new();
    let glyphs = FONT.as_chunks::<8>().0.iter().enumerate();
    for (code, &glyph) in glyphs.filter(|(code, _)| !QUARTERS.contains(code)) {
        let shape = glyph.min(glyph.map(|row| !row));
        assert_eq!(seen.insert(shape, code), None, "like character {code}");
    }
}

#[test]
fn every_character_is_recognised_in_every_mode() {
    let write_and_read = format!(
        "push af; ld a,30; call {TXT_OUTPUT}; pop af; call {TXT_WR_CHAR}; \
                          ld a,30; call {TXT_OUTPUT}; jp {TXT_RD_CHAR}"
    );
    for mut bench in benches(Roms::Free) {
        for mode in 0..3 {
            bench.call(SCR_SET_MODE, ANY.a(mode));
            for code in (0..=255).filter(|&code| code != 128) {
                let read = bench.execute(&write_and_read, ANY.a(code));
                assert_eq!((read.carry(), read.a), (true, code), "mode {mode}");
            }
        }
    }
}
