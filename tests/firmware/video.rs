//! The text and graphics VDUs and the screen pack: indirections, colours and addresses.

use crate::bench::{Bench, CODE, DATA, benches};
use crate::common::Roms;
use crate::entries::*;
use crate::on_both_rom_sets;
use crate::registers::{ANY, Registers};

on_both_rom_sets! {
    the_firmware_goes_through_its_indirections,
    each_reset_entry_restores_its_indirections,
    an_ink_flashes_with_the_two_periods,
    every_colour_number_reaches_the_screen,
    the_default_inks_are_the_manuals,
    a_flooded_box_wraps_within_its_block,
    the_464_keeps_an_odd_offset_and_all_keep_the_stream_through_a_mode_change,
    a_control_code_can_be_given_a_routine_and_parameters,
}

/// How often a call goes through an indirection.
fn passes(mut bench: Bench, indirection: u16, entry: u16, given: Registers) -> u16 {
    let routine = bench.word(indirection + 1);
    bench.load(&format!(
        "push hl; ld hl,({DATA}); inc hl; ld ({DATA}),hl; pop hl; jp {routine}"
    ));
    bench.poke(indirection + 1, &CODE.to_le_bytes());
    bench.call(entry, given);
    bench.word(DATA)
}

fn the_firmware_goes_through_its_indirections(roms: Roms) {
    let point = ANY.de(0).hl(18);
    for bench in benches(roms) {
        for (name, indirection, entry, given, expected) in [
            ("TXT DRAW CURSOR", 0xBDCD, TXT_OUTPUT, ANY, 1),
            ("TXT UNDRAW CURSOR", 0xBDD0, TXT_OUTPUT, ANY, 1),
            ("TXT WRITE CHAR", 0xBDD3, TXT_OUTPUT, ANY, 1),
            ("TXT UNWRITE", 0xBDD6, TXT_RD_CHAR, ANY, 1),
            ("TXT OUT ACTION", 0xBDD9, TXT_OUTPUT, ANY, 1),
            ("GRA PLOT", 0xBDDC, GRA_PLOT_RELATIVE, point, 1),
            ("GRA TEST", 0xBDDF, GRA_TEST_RELATIVE, point, 1),
            ("GRA LINE", 0xBDE2, GRA_LINE_RELATIVE, point, 1),
            ("SCR READ", 0xBDE5, GRA_TEST_ABSOLUTE, point, 1),
            ("SCR WRITE, plotting", 0xBDE8, GRA_PLOT_ABSOLUTE, point, 1),
            ("SCR WRITE, drawing", 0xBDE8, GRA_LINE_ABSOLUTE, point, 10),
            ("SCR MODE CLEAR", 0xBDEB, SCR_SET_MODE, ANY.a(2), 1),
            ("MC WAIT PRINTER", 0xBDF1, MC_PRINT_CHAR, ANY, 1),
        ] {
            let count = passes(bench.clone(), indirection, entry, given);
            assert_eq!(count, expected, "{name}");
        }
    }
}

fn each_reset_entry_restores_its_indirections(roms: Roms) {
    for mut bench in benches(roms) {
        for (entry, first, count) in [
            (TXT_RESET, 0xBDCD, 5),
            (GRA_RESET, 0xBDDC, 3),
            (SCR_RESET, 0xBDE5, 3),
            (KM_RESET, 0xBDEE, 1),
            (MC_RESET_PRINTER, 0xBDF1, 1),
        ] {
            let before = bench.bytes(first, 3 * count);
            bench.poke(first, &vec![0xC9; before.len()]);
            bench.call(entry, ANY);
            assert_eq!(bench.bytes(first, 3 * count), before, "&{entry:04X}");
        }
    }
}

/// The colours that the top left pixel shows, each with the frames that it lasts.
fn flashes(bench: &mut Bench, frames: usize) -> Vec<(u8, usize)> {
    let colours: Vec<_> = (0..frames)
        .map(|_| {
            bench.machine.wait(0.02);
            bench.machine.screen().colour(0, 0).unwrap()
        })
        .collect();
    let runs = colours.chunk_by(|a, b| a == b);
    runs.map(|run| (run[0], run.len())).collect()
}

fn an_ink_flashes_with_the_two_periods(roms: Roms) {
    for mut bench in benches(roms) {
        bench.call(SCR_SET_INK, ANY.a(0).bc(0x0618));
        bench.call(SCR_SET_FLASHING, ANY.hl(0x0307));
        bench.machine.wait(1.0);
        let runs = flashes(&mut bench, 40);
        let mut whole = runs[1..5].to_vec();
        whole.sort_unstable();
        assert_eq!(whole, [(6, 3), (6, 3), (24, 7), (24, 7)]);
    }
}

fn every_colour_number_reaches_the_screen(roms: Roms) {
    for mut bench in benches(roms) {
        for colour in 0..27 {
            bench.call(SCR_SET_INK, ANY.a(0).bc(0x0101 * u16::from(colour)));
            bench.machine.wait(0.04);
            assert_eq!(bench.machine.screen().colour(0, 0), Some(colour));
        }
    }
}

fn the_default_inks_are_the_manuals(roms: Roms) {
    let steady = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22].map(|colour| [colour; 2]);
    for mut bench in benches(roms) {
        let inks: Vec<_> = (0..16)
            .map(|pen| bench.call(SCR_GET_INK, ANY.a(pen)).bc.to_be_bytes())
            .collect();
        assert_eq!(inks[..14], steady);
        assert_eq!(inks[14..], [[24, 1], [16, 11]]);
    }
}

fn a_flooded_box_wraps_within_its_block(roms: Roms) {
    for mut bench in benches(roms) {
        bench.call(SCR_FLOOD_BOX, ANY.hl(0xC7FE).de(0x0402).bc(0x77));
        for block in [0xC000, 0xC800] {
            assert_eq!(bench.bytes(block, 3), [0x77, 0x77, 0]);
            assert_eq!(bench.bytes(block + 0x7FD, 3), [0, 0x77, 0x77]);
        }
    }
}

fn the_464_keeps_an_odd_offset_and_all_keep_the_stream_through_a_mode_change(roms: Roms) {
    for mut bench in benches(roms) {
        let old = bench.is_464();
        bench.call(SCR_SET_OFFSET, ANY.hl(0x0101));
        assert_eq!(
            bench.call(SCR_GET_LOCATION, ANY).hl,
            0x0100 + u16::from(old)
        );
        bench.call(TXT_STR_SELECT, ANY.a(5));
        bench.call(SCR_SET_MODE, ANY.a(2));
        assert_eq!(bench.call(TXT_STR_SELECT, ANY.a(0)).a, 5);
    }
}

fn a_control_code_can_be_given_a_routine_and_parameters(roms: Roms) {
    for mut bench in benches(roms) {
        let table = bench.call(TXT_GET_CONTROLS, ANY).hl;
        let routine = CODE + 0x80;
        // LD DE,CODE+&90 : LD BC,3 : LDIR : RET
        bench.poke(routine, &[0x11, 0x90, 0x82, 0x01, 3, 0, 0xED, 0xB0, 0xC9]);
        bench.poke(table + 27 * 3, &[2, 0x80, 0x82]);
        bench.print(b"a\x1Bxyb");
        assert_eq!(bench.bytes(CODE + 0x90, 3), b"\x1Bxy");
        assert_eq!(bench.rows()[0], "ab");
    }
}
