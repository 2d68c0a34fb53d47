//! `gavial debug`, with its commands from a pipe.

use crate::common::{Folder, Roms};
use crate::{FREE_6128, SUMS, each_model, on_both_rom_sets};

on_both_rom_sets! {
    an_error_stops_before_its_statement_which_can_then_be_mended,
}

fn an_error_stops_before_its_statement_which_can_then_be_mended(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 DIM a(3):FOR i=1 TO 4:GOSUB 30:NEXT\n20 PRINT \"end\":PRINT 1+*2\n30 IF i THEN a(i)=i\n40 RETURN\n";
        let outcome = cpc.prompt(
            listing,
            "continue\nwhere\nback\ncontinue\nset i 0\nstep\nset i 4\ncontinue\nvars a\n",
        );
        let failing = "a.bas:3: 30 IF i THEN a(i)=i\n                      ^^^^^^\n";
        let out = outcome.succeeds().out;
        assert_eq!(
            out.matches(&format!("Subscript out of range in 30\n{failing}"))
                .count(),
            2,
            "{out}"
        );
        assert!(
            out.contains(
                "called from a.bas:1: 10 GOSUB 30\n  in the loop a.bas:1: 10 FOR i = 4 TO 4"
            ),
            "{out}"
        );
        assert!(
            out.contains("Syntax error in 20\na.bas:2: 20 PRINT"),
            "{out}"
        );
        assert!(out.ends_with("a(0..3) = 0 1 2 3\n"), "{out}");
    }
}

#[test]
fn typing_goes_on_with_the_run_that_waited_for_it() {
    let input = "until line 80\ntype \"3\"\npress RETURN\nprint total\ncontinue\nquit\nscreen\n";
    let out = FREE_6128.prompt(SUMS, input).succeeds().out;
    let lines: Vec<_> = out.lines().filter(|line| !line.ends_with('^')).collect();
    let waits = ["the program waits for a key", "a.bas:6: 60 INPUT \"n\";n"];
    assert_eq!(lines[1..5], [waits, waits].concat());
    assert!(lines[5].starts_with("a.bas:8: 80 WHILE"), "{out}");
    assert_eq!(
        lines[6..],
        ["24", "the program has ended", "BASIC is at its prompt"]
    );
}

#[test]
fn a_loop_that_polls_the_keys_gives_the_prompt_back() {
    let outcome = FREE_6128.prompt("10 WHILE INKEY$=\"\":WEND\n", "continue\npress SPACE\n");
    outcome
        .prints("waits for a key")
        .prints("the program has ended");
}

#[test]
fn a_failed_command_is_told_and_the_next_is_obeyed() {
    let outcome = FREE_6128.prompt(SUMS, "stpe\nprint 1+\nhelp\nprint 6*7\n");
    assert!(
        outcome.out.contains("back change NAME") && outcome.out.ends_with("42\n"),
        "{outcome:?}"
    );
    outcome
        .fails("standard input:1: there is no command \"stpe\"")
        .fails("standard input:2: 1+: expected a value");
}

#[test]
fn a_program_on_a_disc_is_listed_from_memory_and_the_disc_is_left_alone() {
    let folder =
        Folder::with_listing("10 OPENOUT \"x\":PRINT#9,1:CLOSEOUT\n20 PRINT \"\\{27}[2J\"\n");
    folder.succeeds("build a.bas -o a.dsk");
    let before = folder.read("a.dsk");
    let outcome = folder
        .gavial("debug --headless a.dsk", "break 20\ncontinue\nlist\n")
        .succeeds();
    assert!(
        outcome.out.contains("  10 OPENOUT") && outcome.out.contains("> 20 PRINT"),
        "{outcome:?}"
    );
    assert!(!outcome.out.contains('\x1B'));
    assert_eq!(folder.read("a.dsk"), before);
}
