//! The disc ROM: formats, files as they lie on the disc, and faults.

use crate::bench::{BUFFER, Bench, CODE, DATA, benches};
use crate::common::Roms;
use crate::entries::*;
use crate::formats::{DATA_FORMAT, Format, IBM_FORMAT, SYSTEM_FORMAT, blank};
use crate::on_both_rom_sets;
use crate::registers::{ANY, Registers};

on_both_rom_sets! {
    each_format_is_recognised_and_holds_a_file_of_two_extents,
    a_protected_file_is_scrambled_on_the_disc,
    a_read_only_file_is_starred_and_not_replaced_and_a_hidden_one_not_listed,
    the_catalogue_leaves_a_sorted_list_in_its_buffer,
    a_buffer_and_a_file_can_be_in_the_screen,
    a_track_can_be_formatted_and_its_sectors_used,
    a_missing_sector_is_asked_about_unless_messages_are_off,
    a_disc_put_in_after_the_question_is_used_on_retry,
    changing_the_disc_under_an_open_file_closes_it,
    the_motor_stops_five_seconds_after_the_last_use,
    the_workspace_is_where_programs_look,
    the_length_at_the_end_of_the_header_is_the_one_that_counts,
}

const SET_MESSAGE: &[u8] = &[1];
const SELECT_FORMAT: &[u8] = &[3];
const READ_SECTOR: &[u8] = &[4];
const WRITE_SECTOR: &[u8] = &[5];
const FORMAT_TRACK: &[u8] = &[6];
const MOVE_TRACK: &[u8] = &[7];
const GET_STATUS: &[u8] = &[8];
const SET_RETRY_COUNT: &[u8] = &[9];

const BINARY: u8 = 2;
const FILE_DATA: u16 = 0x4000;

fn with_disc(roms: Roms, format: Format) -> impl Iterator<Item = Bench> {
    benches(roms).map(move |mut bench| {
        bench.machine.insert_disc(blank(format)).unwrap();
        bench
    })
}

fn named(bench: &mut Bench, name: &str, buffer: u16) -> Registers {
    bench.poke(DATA, name.as_bytes());
    ANY.hl(DATA).bc((name.len() as u16) << 8).de(buffer)
}

fn open(bench: &mut Bench, entry: u16, name: &str) -> Registers {
    let given = named(bench, name, BUFFER);
    bench.call(entry, given)
}

/// Returns the result of closing it.
fn save(bench: &mut Bench, name: &str, kind: u8, content: &[u8]) -> Registers {
    bench.poke(FILE_DATA, content);
    assert!(open(bench, CAS_OUT_OPEN, name).carry());
    let given = ANY
        .a(kind)
        .hl(FILE_DATA)
        .de(content.len() as u16)
        .bc(0x1234);
    assert!(bench.call(CAS_OUT_DIRECT, given).carry());
    bench.call(CAS_OUT_CLOSE, ANY)
}

fn load(bench: &mut Bench, name: &str) -> Vec<u8> {
    let length = open(bench, CAS_IN_OPEN, name).bc;
    bench.poke(FILE_DATA, &vec![0x55; usize::from(length) + 1]);
    assert_eq!(bench.call(CAS_IN_DIRECT, ANY.hl(FILE_DATA)).hl, 0x1234);
    assert!(bench.call(CAS_IN_CLOSE, ANY).carry());
    assert_eq!(
        bench.machine.peek(FILE_DATA + length),
        0x55,
        "the byte after"
    );
    bench.bytes(FILE_DATA, length)
}

/// Drive A.
fn at(track: u8, sector: u8) -> Registers {
    ANY.de(u16::from(track) << 8).bc(sector.into()).hl(BUFFER)
}

fn sector(bench: &mut Bench, track: u8, sector: u8) -> Vec<u8> {
    assert!(bench.command(READ_SECTOR, at(track, sector)).carry());
    bench.bytes(BUFFER, 512)
}

fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|n| (n % 251) as u8).collect()
}

fn each_format_is_recognised_and_holds_a_file_of_two_extents(roms: Roms) {
    for format in [DATA_FORMAT, SYSTEM_FORMAT, IBM_FORMAT] {
        for mut bench in with_disc(roms, format) {
            bench.call(CAS_CATALOG, ANY.de(BUFFER));
            bench.assert_shows(format.free);
            assert!(save(&mut bench, "big", BINARY, &pattern(16300)).carry());
            assert_eq!(load(&mut bench, "big"), pattern(16300));
            let directory = sector(&mut bench, format.directory_track, format.first_sector);
            assert_eq!(directory[..18], *b"\0BIG     BIN\0\0\0\x80\x02\x03");
            assert_eq!(directory[32..50], *b"\0BIG     BIN\x01\0\0\x01\x12\0");
        }
    }
}

fn a_protected_file_is_scrambled_on_the_disc(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        save(&mut bench, "secret", 1, &[0; 300]);
        let stored = sector(&mut bench, 0, 0xC5);
        assert_eq!(stored[..12], *b"\0SECRET  BAS");
        assert_eq!(stored[128..134], [0xAB, 0x2C, 0xED, 0xEA, 0x6C, 0x37]);
        assert_eq!(stored[128..256], stored[256..384]);
        assert_eq!(load(&mut bench, "secret"), [0; 300]);
    }
}

fn a_read_only_file_is_starred_and_not_replaced_and_a_hidden_one_not_listed(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        save(&mut bench, "kept", BINARY, b"old");
        save(&mut bench, "hidden", BINARY, b"there");
        let mut directory = sector(&mut bench, 0, 0xC1);
        directory[9] |= 0x80;
        directory[32 + 10] |= 0x80;
        bench.poke(BUFFER, &directory);
        assert!(bench.command(WRITE_SECTOR, at(0, 0xC1)).carry());
        bench.call(CAS_CATALOG, ANY.de(BUFFER));
        bench.assert_shows("\nKEPT    .BIN*  1K\n\n176K free");
        let refused = save(&mut bench, "kept", BINARY, b"new");
        assert_eq!((refused.carry(), refused.a), (false, 0x96));
        bench.assert_shows("KEPT    .BIN is read only");
        assert_eq!(load(&mut bench, "kept"), b"old");
        assert_eq!(load(&mut bench, "hidden"), b"there");
    }
}

fn the_catalogue_leaves_a_sorted_list_in_its_buffer(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        save(&mut bench, "z", BINARY, &[0; 2000]);
        save(&mut bench, "a.x", BINARY, &[0]);
        bench.call(CAS_CATALOG, ANY.de(BUFFER));
        assert_eq!(
            bench.bytes(BUFFER, 29),
            b"\xFFA       X  \x01\0\xFFZ       BIN\x03\0\0"
        );
    }
}

fn a_buffer_and_a_file_can_be_in_the_screen(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        let given = named(&mut bench, "text", 0xC000);
        bench.call(CAS_OUT_OPEN, given);
        bench.call(CAS_OUT_CHAR, ANY.a(b'k'));
        bench.call(CAS_OUT_CLOSE, ANY);
        bench.poke(0xC000, &[0]);
        bench.call(CAS_IN_OPEN, given);
        let read = bench.call(CAS_IN_CHAR, ANY);
        assert_eq!(
            Registers {
                f: ANY.f,
                ix: ANY.ix,
                ..read
            },
            ANY.a(b'k')
        );
    }
}

fn a_track_can_be_formatted_and_its_sectors_used(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        let headers: Vec<_> = (0x41..=0x49).flat_map(|id| [7, 0, id, 2]).collect();
        bench.poke(BUFFER, &headers);
        bench.command(SELECT_FORMAT, ANY.a(0x41).de(0));
        assert!(bench.command(FORMAT_TRACK, at(7, 0)).carry());
        assert_eq!(sector(&mut bench, 7, 0x49), [0xE5; 512]);
        // Amstrad's ROM cannot write from the RAM under itself.
        let source = if roms == Roms::Free {
            0xC000
        } else {
            FILE_DATA
        };
        bench.poke(source, &pattern(512));
        let given = at(7, 0x42).hl(source);
        let written = bench.command(WRITE_SECTOR, given);
        assert_eq!(
            (written.carry(), written.hl, written.de),
            (true, given.hl, given.de)
        );
        assert_eq!(sector(&mut bench, 7, 0x42), pattern(512));
        let (ready, track_0) = (0x20, 0x10);
        assert_eq!(bench.command(GET_STATUS, ANY.a(0)).a & 0x30, ready);
        assert!(bench.command(MOVE_TRACK, at(0, 0)).carry());
        assert_eq!(
            bench.command(GET_STATUS, ANY.a(0)).a & 0x30,
            ready | track_0
        );
    }
}

fn a_missing_sector_is_asked_about_unless_messages_are_off(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        assert_eq!(bench.command(SET_RETRY_COUNT, ANY.a(2)).a, 16);
        assert_eq!(bench.command(SET_MESSAGE, ANY.a(0xFF)).a, 0);
        let failed = bench.command(READ_SECTOR, at(3, 0x41));
        assert_eq!((failed.carry(), failed.a), (false, 0x44));
        assert_eq!(
            bench.bytes(failed.hl, 3),
            [7, 0x40, 0x04],
            "the controller's answer"
        );
        bench.poke(0xBE78, &[0]);
        for (key, ignored) in [("I", true), ("C", false)] {
            // The far call of READ SECTOR is still there.
            bench.begin(CODE, at(3, 0x41));
            bench.machine.wait(4.0);
            bench.assert_shows("Drive A: read fail\n\nRetry, Ignore or Cancel?");
            bench.machine.press(key).unwrap();
            assert_eq!(bench.finish().carry(), ignored);
        }
    }
}

fn a_disc_put_in_after_the_question_is_used_on_retry(roms: Roms) {
    for mut bench in benches(roms) {
        bench.begin(CAS_CATALOG, ANY.de(BUFFER));
        bench
            .machine
            .wait_for("Drive A: disc missing", 20.0)
            .unwrap();
        bench.machine.insert_disc(blank(SYSTEM_FORMAT)).unwrap();
        bench.machine.wait(1.0);
        bench.machine.press("R").unwrap();
        bench.finish();
        bench.assert_shows(SYSTEM_FORMAT.free);
    }
}

fn changing_the_disc_under_an_open_file_closes_it(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        save(&mut bench, "first", BINARY, b"1");
        open(&mut bench, CAS_OUT_OPEN, "second");
        bench.call(CAS_OUT_CHAR, ANY);
        bench.machine.wait(8.0);
        bench.machine.insert_disc(blank(DATA_FORMAT)).unwrap();
        let closed = bench.call(CAS_OUT_CLOSE, ANY);
        assert!(!closed.carry());
        bench.assert_shows("Drive A: disc changed, closing SECOND");
        if roms == Roms::Free {
            assert_eq!(closed.a, 0x95);
            let untouched = blank(DATA_FORMAT).to_dsk();
            assert!(bench.machine.disc().unwrap().to_dsk() == untouched);
        }
    }
}

fn the_motor_stops_five_seconds_after_the_last_use(roms: Roms) {
    let motor_running = 0xBE5F;
    for mut bench in with_disc(roms, DATA_FORMAT) {
        sector(&mut bench, 0, 0xC1);
        bench.machine.wait(4.8);
        assert_ne!(bench.machine.peek(motor_running), 0);
        bench.machine.wait(0.4);
        assert_eq!(bench.machine.peek(motor_running), 0);
    }
}

fn the_workspace_is_where_programs_look(roms: Roms) {
    for mut bench in with_disc(roms, DATA_FORMAT) {
        assert_eq!([0xBE7D, 0xBE42].map(|at| bench.word(at)), [0xA700, 0xA890]);
        assert_eq!(bench.bytes(CAS_IN_OPEN, 3), [0xDF, 0x8B, 0xA8]);
        bench.poke(0xA701, &[9]);
        save(&mut bench, "mine", BINARY, b"x");
        assert_eq!(sector(&mut bench, 0, 0xC1)[0], 9, "the user");
        assert_eq!(open(&mut bench, CAS_IN_OPEN, "mine").hl, 0xA755);
        assert_eq!(bench.machine.peek(0xA89F), 0xC1, "the first sector");
    }
}

fn the_length_at_the_end_of_the_header_is_the_one_that_counts(roms: Roms) {
    let logical_length = 24;
    for mut bench in with_disc(roms, DATA_FORMAT) {
        bench.poke(FILE_DATA, b"123456789");
        let header = open(&mut bench, CAS_OUT_OPEN, "f").hl;
        bench.call(CAS_OUT_DIRECT, ANY.a(BINARY).hl(FILE_DATA).de(9));
        bench.poke(header + logical_length, &[5]);
        bench.call(CAS_OUT_CLOSE, ANY);
        assert_eq!(open(&mut bench, CAS_IN_OPEN, "f").bc, 5);
        bench.call(CAS_IN_DIRECT, ANY.hl(0x5000));
        assert_eq!(bench.bytes(0x5000, 10), b"123456789\0");
    }
}
