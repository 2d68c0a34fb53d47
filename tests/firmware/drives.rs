//! The tape deck, the second drive and the write-protect tab, which only the command can set up.

use crate::common::{Folder, Roms};
use crate::on_both_rom_sets;
use crate::typing::type_lines;

on_both_rom_sets! {
    a_tape_is_read_by_the_roms_that_wrote_it,
    a_name_goes_to_tape_in_capitals,
    a_record_on_tape_is_checked_against_memory,
    a_file_is_copied_between_drives_of_different_formats,
    a_write_protected_disc_is_asked_about,
}

fn assert_tape_is_read_at_either_speed(writer: Roms, reader: Roms) {
    let fill = "FOR i=0 TO 2999:POKE 20000+i,i AND 255:NEXT";
    let sum = "FOR i=0 TO 2999:s=s+PEEK(20000+i):NEXT:?\"sum\";s";
    for speed in 0..2 {
        let folder = Folder::new().on(writer);
        let save = format!(
            "SPEED WRITE {speed}:{fill}:SAVE\"!one\",B,0,9:SAVE\"!two\",B,20000,3000:?6*7\n"
        );
        type_lines(&folder, "--model 464 --tape-out t.wav", &[(&save, " 42")]);
        let load = format!("MEMORY 19999:LOAD\"two\":{sum}\n");
        let steps = [(load.as_str(), "Press PLAY"), (" ", "sum ")];
        let screen = type_lines(&folder.on(reader), "--model 464 t.wav", &steps);
        let expected = "Found   ONE block 1\nLoading TWO block 2\nsum 375876\n";
        assert!(screen.contains(expected), "{screen}");
    }
}

fn a_tape_is_read_by_the_roms_that_wrote_it(roms: Roms) {
    assert_tape_is_read_at_either_speed(roms, roms);
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn each_rom_set_reads_the_others_tapes() {
    assert_tape_is_read_at_either_speed(Roms::Free, Roms::Genuine);
    assert_tape_is_read_at_either_speed(Roms::Genuine, Roms::Free);
}

fn a_name_goes_to_tape_in_capitals(roms: Roms) {
    let folder = Folder::new().on(roms);
    let save = [("SAVE\"!a{z-B\",B,0,9:?6*7\n", " 42")];
    type_lines(&folder, "--model 464 --tape-out t.cdt", &save);
    let names = folder.succeeds("disc ls t.cdt");
    assert!(names.starts_with("A{Z-B "), "{names}");
}

fn a_record_on_tape_is_checked_against_memory(roms: Roms) {
    // LD HL,&4000 : LD DE,300 : LD A,&55 : CALL entry : SBC A,A : LD (&8020),A : RET
    let poke = "MEMORY &3FFF:FOR i=0 TO 15:POKE &8000+i,VAL(\"&\"+MID$(\
                \"210040112C013E55CD9EBC9F322080C9\",2*i+1,2)):NEXT";
    let folder = Folder::new().on(roms);
    let write = format!("{poke}:CALL &8000:CALL &8000:CALL &8000:?6*7\n");
    let media = "--model 464 --tape-out t.wav";
    type_lines(&folder, media, &[(&write, " 42")]);
    let call = "CALL &8000:?PEEK(&8020);";
    let check = format!(
        "{poke}:POKE &8009,&A4:{call}:POKE &4001,9:{call}:POKE &8009,&A1:{call}PEEK(&4001);6*7\n"
    );
    let screen = type_lines(&folder, "--model 464 t.wav", &[(&check, " 42")]);
    assert!(screen.contains("\n 255  0  255  0  42\n"), "{screen}");
}

fn a_file_is_copied_between_drives_of_different_formats(roms: Roms) {
    let copy = "OPENIN\"note.txt\":OPENOUT\"b:copy.txt\":WHILE NOT EOF:LINE INPUT#9,a$:\
                PRINT#9,a$:WEND:CLOSEIN:CLOSEOUT:|B:CAT\n";
    let show = "OPENIN\"copy.txt\":WHILE NOT EOF:LINE INPUT#9,a$:n=n+1:WEND:?n;a$\n";
    let note: String = (1..=500).map(|n| format!("line {n}\r\n")).collect();
    let folder = Folder::new().on(roms);
    folder.write("note.txt", note + "\x1A");
    for arguments in [
        "disc new a.dsk",
        "disc new b.dsk --format system",
        "disc put a.dsk note.txt --ascii",
    ] {
        folder.succeeds(arguments);
    }
    let steps = [(copy, "K free"), (show, " 500 line 500")];
    let screen = type_lines(&folder, "a.dsk --drive-b b.dsk", &steps);
    let expected = "Drive B: user  0\n\nCOPY    .TXT   5K\n\n164K free";
    assert!(screen.contains(expected), "{screen}");
}

fn a_write_protected_disc_is_asked_about(roms: Roms) {
    let folder = Folder::new().on(roms);
    folder.succeeds("disc new a.dsk");
    let steps = [
        ("SAVE\"x\"\n", "Drive A: disc is write protected"),
        ("C", "Cancel? C"),
        ("?DERR:CAT\n", "178K free"),
    ];
    let screen = type_lines(&folder, "a.dsk --write-protect", &steps);
    assert!(screen.contains("\n 194\n"), "{screen}");
}
