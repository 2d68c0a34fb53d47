//! The key manager.

use crate::bench::{Bench, CODE, DATA, benches};
use crate::common::Roms;
use crate::entries::*;
use crate::on_both_rom_sets;
use crate::registers::{ANY, Registers};

on_both_rom_sets! {
    waiting_for_a_key_gives_its_token_and_changes_only_af,
    an_expansion_can_be_named_by_its_number,
    the_buffer_holds_twenty_keys,
    escape_kicks_the_armed_break_once_and_marks_the_buffer,
    control_shift_escape_resets_unless_the_indirection_is_patched,
}

fn buffered(bench: &mut Bench) -> String {
    let read = std::iter::repeat_with(|| bench.call(KM_READ_CHAR, ANY));
    read.take_while(|got| got.carry())
        .map(|got| char::from(got.a))
        .collect()
}

fn waiting_for_a_key_gives_its_token_and_changes_only_af(roms: Roms) {
    for mut bench in benches(roms) {
        bench.begin(KM_WAIT_KEY, ANY);
        bench.machine.press("F3").unwrap();
        let got = bench.finish();
        assert!(got.carry());
        assert_eq!(Registers { f: ANY.f, ..got }, ANY.a(0x83));
    }
}

fn an_expansion_can_be_named_by_its_number(roms: Roms) {
    for mut bench in benches(roms) {
        bench.poke(DATA, b"three");
        assert!(bench.call(KM_SET_EXPAND, ANY.bc(0x0305).hl(DATA)).carry());
        assert!(!bench.call(KM_SET_EXPAND, ANY.bc(0x2005).hl(DATA)).carry());
        bench.machine.press("F3").unwrap();
        bench.machine.press("F4").unwrap();
        assert_eq!(buffered(&mut bench), "three4");
    }
}

fn the_buffer_holds_twenty_keys(roms: Roms) {
    for mut bench in benches(roms) {
        bench
            .machine
            .type_text("abcdefghijklmnopqrstuvwxyz")
            .unwrap();
        assert_eq!(buffered(&mut bench), "abcdefghijklmnopqrst");
    }
}

fn escape_kicks_the_armed_break_once_and_marks_the_buffer(roms: Roms) {
    for mut bench in benches(roms) {
        bench.call(KM_ARM_BREAK, ANY.de(CODE).bc(0xFD));
        bench.machine.press("ESC").unwrap();
        bench.machine.press("ESC").unwrap();
        let event = bench.call(KL_NEXT_SYNC, ANY);
        assert!(event.carry());
        assert_eq!(bench.machine.peek(event.hl + 2), 1, "kicks");
        assert_eq!(buffered(&mut bench), "\u{FC}\u{EF}\u{FC}");
    }
}

fn control_shift_escape_resets_unless_the_indirection_is_patched(roms: Roms) {
    for mut bench in benches(roms) {
        let mut guarded = bench.clone();
        guarded.poke(KM_TEST_BREAK, &[0xC9]);
        guarded.machine.press("CTRL+SHIFT+ESC").unwrap();
        guarded.machine.wait(3.0);
        assert!(!guarded.machine.screen().contains("Ready"));
        bench.machine.press("CTRL+SHIFT+ESC").unwrap();
        bench.machine.wait_for("Ready", 3.0).unwrap();
    }
}
