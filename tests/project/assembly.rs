//! `gavial asm`, and assembly in a project.

use crate::common::{Folder, utf16};
use crate::project;

const ROUTINE: &str = " org &8000\nstart: ld a,42\n ld (the_answer),a\n ret\nthe_answer: db 0\n";

#[test]
fn a_binary_has_its_org_and_its_entry_in_its_header() {
    let folder = Folder::new();
    folder
        .write("a.asm", " org &9000\n db 1\ngo: ret\n end go\n")
        .succeeds("asm a.asm -o A.BIN");
    folder.succeeds("build A.BIN -o a.dsk");
    folder.succeeds_with("disc ls a.dsk", "2  binary, load &9000, exec &9001");
    folder
        .write("b.asm", "here: ld a,SPEED")
        .succeeds("asm b.asm --raw --define SPEED=&10 --symbols b.sym -o b.raw");
    assert_eq!(folder.read("b.raw"), [0x3E, 0x10]);
    assert_eq!(folder.read("b.sym"), b"SPEED EQU 00010H\nhere EQU 00000H\n");
}

#[test]
fn a_source_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let windows = [
        b"; d\xE9j\xE0\r\n",
        ROUTINE.replace('\n', "\r\n").as_bytes(),
        b"\x1A",
    ]
    .concat();
    for content in [utf16(ROUTINE), windows, ROUTINE.replace('\n', "\r").into()] {
        folder
            .write("a.asm", content)
            .succeeds("asm a.asm --raw -o a.raw");
        assert_eq!(folder.read("a.raw"), [0x3E, 42, 0x32, 6, 0x80, 0xC9, 0]);
    }
}

#[test]
fn errors_are_shown_as_lints_are() {
    let folder = Folder::new();
    folder
        .write("a.asm", " org 1\n include \"b.asm\"\n")
        .write("b.asm", " nop\n jp nowhere ; far\n");
    let said = folder.fails("asm a.asm -o a.bin", "");
    assert!(
        said.starts_with("error[assembly]: `nowhere` is not defined\n --> b.asm:2:5\n"),
        "{said}"
    );
    assert!(!folder.has("a.bin"));
    folder
        .write("b.asm", " nop")
        .fails("asm a.asm -o b.asm", "both an input and the output");
}

#[test]
fn a_source_that_grows_without_end_is_refused() {
    let folder = Folder::new();
    folder
        .write("a.asm", "grow macro x\n grow x x x x\n endm\n grow 1\n")
        .fails("asm a.asm -o a.bin", "without end");
    folder
        .write("a.asm", " rept 60000\n rept 60000\n endm\n endm\n")
        .fails("asm a.asm -o a.bin", "without end");
}

#[test]
fn a_label_is_an_address_in_listings_with_and_without_numbers() {
    let lines = [
        "DEFINT a:MEMORY code.start-1:LOAD\"!code.bin\"",
        "a=CODE.The_Answer:CALL code.start:PRINT PEEK(a);\"code.start\"",
    ];
    for listing in [lines.join("\n"), format!("5 {}\n7 {}", lines[0], lines[1])] {
        let folder = project(&[("main.bas", &listing), ("code.asm", ROUTINE)], &[]);
        assert_eq!(folder.findings(""), [""; 0]);
        folder.succeeds_with("run --headless", " 42 code.start\n");
    }
}

#[test]
fn a_label_that_the_source_lacks_is_an_error() {
    let folder = project(
        &[("main.bas", "10 CALL code.strat"), ("code.asm", ROUTINE)],
        &[],
    );
    assert_eq!(folder.findings(""), ["error missing-label main.bas:1:9"]);
    folder.write("code.asm", " org &8000\n ld q,1");
    assert_eq!(folder.findings(""), ["error assembly code.asm:2:2"]);
}

#[test]
fn a_project_can_start_with_machine_code() {
    let source = " org &4000\n ld a,'#'\n call &BB5A\n jr $";
    let folder = project(&[("main.asm", source)], &[]);
    folder.script("", "until \"#\"\n").succeeds();
    folder
        .write("main.asm", " ret")
        .fails("build -o a.dsk", "has no address");
}
