//! Running a listing to its end, and the ways in which that fails.

use crate::common::Folder;

#[test]
fn the_screen_is_printed_when_the_program_ends() {
    let folder = Folder::new();
    folder.write("my_sum!.bas", "10 MODE 1:PRINT 6*7\n");
    for model in ["464", "664", "6128"] {
        let outcome = folder
            .run(&format!("--model {model} my_sum!.bas"))
            .succeeds();
        assert_eq!((&outcome.out[..], &outcome.err[..]), (" 42\nReady\n", ""));
    }
    folder.run("").prints("Ready");
}

#[test]
fn a_basic_error_fails_with_its_message_and_its_place() {
    let folder = Folder::new();
    for (line, message) in [
        (
            "MODE 0:DIM a(2):a(5)=1",
            "p.bas:3: Subscript out of range in 20",
        ),
        ("PRINT\"x\";:foo bar", "p.bas:3: Syntax error in 20"),
        ("ERROR 99", "p.bas:3: Unknown error in 20"),
        ("LOAD\"nope.bin\"", "p.bas:3: NOPE.BIN not found in 20"),
    ] {
        folder.write("p.bas", format!("10 REM\n\n20 {line}\n"));
        folder.run("p.bas").fails(message);
        folder.run("--model 464 p.bas").fails(message);
    }
}

#[test]
fn what_only_looks_like_an_error_is_none() {
    let folder = Folder::new();
    for listing in [
        "10 PRINT 1/0:STOP",
        "10 PRINT\"Syntax error in 10\"",
        "10 ON ERROR GOTO 30\n20 ERROR 5:END\n30 RESUME NEXT",
    ] {
        folder.write("p.bas", listing).run("p.bas").prints("Ready");
    }
}

#[test]
fn a_program_that_does_not_end_is_given_up() {
    let folder = Folder::new();
    folder
        .write("loop.bas", "10 GOTO 10")
        .write("ask.bas", "10 INPUT\"name\";a$");
    folder
        .run("loop.bas --timeout 2")
        .fails("after 2 emulated seconds, with the program still running");
    let outcome = folder
        .run("ask.bas")
        .fails("after 600 emulated seconds, with the program waiting for a key in line 10");
    assert!(outcome.out.contains("name?"));
    assert_eq!(folder.run("loop.bas --timeout 0").status, Some(2));
}

#[test]
fn a_closed_pipe_does_not_hide_an_error() {
    let folder = Folder::new();
    folder.write("p.bas", "10 NEXT");
    folder
        .with_closed_pipe("run --headless p.bas")
        .fails("Unexpected NEXT");
}

#[test]
fn a_script_starts_when_the_program_does() {
    let folder = Folder::new();
    folder.write("p.bas", "10 INPUT a:b=2*a:PRINT\"done\"");
    folder
        .script("p.bas", "type \"21\\n\"\nuntil \"done\" 1\nvar b\n")
        .prints("42\n");
    folder
        .script("p.bas", "\nexpect \"done\"\n")
        .fails("standard input:2: \"done\" is not on the screen");
}

#[test]
fn play_starts_the_menu_or_a_game() {
    let folder = Folder::new();
    for (game, text) in [("", "Casse-code"), (" casse-code", "Facile")] {
        let script = format!("until \"{text}\"\n");
        folder
            .gavial(&format!("play{game} --headless --script -"), &script)
            .succeeds();
    }
}

#[test]
fn each_bad_input_gets_one_clear_message() {
    let folder = Folder::new();
    folder
        .write("cpc6128.rom", [0; 100])
        .write("junk.dsk", "junk")
        .write("junk.zip", "junk");
    for (arguments, message) in [
        ("none.dsk", "cannot read none.dsk"),
        ("junk.dsk", "junk.dsk: "),
        ("junk.zip", "junk.zip: "),
        ("--roms .", "cpc6128.rom: the image has 100 bytes"),
        ("junk.dsk --wav junk.dsk", "junk.dsk"),
        ("--save-state none/s.sna", "cannot write none/s.sna"),
    ] {
        assert_eq!(folder.run(arguments).fails(message).err.lines().count(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_headless() {
    Folder::new().gavial("run", "").fails("--headless");
}
