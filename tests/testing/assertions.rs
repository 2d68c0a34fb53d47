//! Each assertion both holds and fails, on every model.

use std::fmt::Write;

use crate::common::{Roms, assert_contains};
use crate::project;

const EVERYTHING: &str = r#"10 MODE 1:INK 2,6:DIM r(3,3):r(2,3)=-7:n%=300:third=1/3:a$="say "+CHR$(34)
20 PLOT 100,50,2:LOCATE 3,2:PRINT "Score 10"
30 SOUND 1,239,5:SOUND 1,142,1:SOUND 1,0,10,0,0,0,5
40 PRINT #8,"on paper":OPENOUT "hi.dat":PRINT #9,"ADA":PRINT #9,12:CLOSEOUT
50 INPUT "More";m$
"#;

const TRUE: &str = r#""Score 10"
no "Score 11"
"Score" at 3,2
no "Score" at 4,2
peek &172 = 10
no reset
var r(2, 3) = -7
var N% >= 300
var n% <> 301
var third = 0.333333333
var third < 0.34
var a$ = "say \""
var a$ > "Say"
pixel 100 50 pen 2
pixel 101 51 colour 6
pixel 102 50 pen 0
note 239
note A4
note any
no note D4
file "hi.dat"
no file "lo.dat"
file "HI.DAT" contains "ADA\n 12"
printer contains "on paper\n"
time < 10
time > 0.5
input
no end
no error"#;

/// With what each failure says it found.
const FALSE: [(&str, &str); 23] = [
    (r#""Score" at 2,2"#, r#"" Scor" there, and "Score" at 3,2"#),
    ("peek &172 < 10", "10 (&0A)"),
    ("reset", "the program waits for input"),
    (r#""Score 11""#, r#""Score 10" in row 2"#),
    (r#"no "core""#, r#""Score 10" in row 2"#),
    ("var r(2,3) > -7", "r(2,3) = -7"),
    ("var third = 0.33333333", "third = 0.333333333"),
    ("var r(4,0) = 0", "no r(4,0): subscript 4 is past 3"),
    ("no var typo = 1", "no typo: the program has not set it"),
    (r#"var n% <> "300""#, "a number, 300"),
    ("var a$ = 1", r#"a string, "say \"""#),
    ("pixel 100 52 pen 2", "pen 0, colour 1"),
    ("pixel 100 50 colour 2", "pen 2, colour 6"),
    ("note 240", "239 (C4), 142 (A4)"),
    ("no note", "239 (C4), 142 (A4)"),
    (r#"file "lo.dat""#, "2 files on the disc: A.BAS HI.DAT"),
    (r#"file "hi.dat" contains "BOB""#, r#""ADA\n 12 \n""#),
    (
        r#"no file "lo.dat" contains "A""#,
        "LO.DAT is not on the disc",
    ),
    (r#"printer contains "ink""#, r#""\non paper\n""#),
    (r#"no screen matches "none.txt""#, "there is no none.txt"),
    ("time < 0.5", "time = "),
    ("end", "the program waits for input"),
    ("error", "the program waits for input"),
];

fn each(conditions: impl Iterator<Item = &'static str>) -> String {
    let mut commands = String::from("model 464 664 6128\nuntil input\n");
    for (number, condition) in conditions.enumerate() {
        let _ = writeln!(commands, "test \"{number}\"\nexpect {condition}");
    }
    commands
}

#[test]
fn what_is_true_passes() {
    let folder = project(EVERYTHING, &each(TRUE.lines()));
    assert_contains(&folder.succeeds("test"), &["87 passed, 0 failed"]);
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn amstrads_roms_agree_on_what_is_true_and_on_input() {
    let arguments = format!("test --against {}", Roms::genuine_folder().display());
    project(EVERYTHING, &each(TRUE.lines())).succeeds(&arguments);
    each_way_of_waiting_is_input(&arguments);
}

#[test]
fn what_is_false_fails_and_says_what_is_there() {
    let folder = project(EVERYTHING, &each(FALSE.iter().map(|it| it.0)));
    let report = folder.fails("test --model 464", "0 passed, 23 failed");
    let explanations = report.split("\n\nFAIL ").skip(1);
    assert_eq!(explanations.clone().count(), FALSE.len());
    for ((condition, found), explanation) in FALSE.iter().zip(explanations) {
        assert_contains(explanation, &[condition, &format!("found: {found}")]);
    }
}

#[test]
fn input_is_any_way_of_waiting_for_a_key() {
    each_way_of_waiting_is_input("test");
}

fn each_way_of_waiting_is_input(arguments: &str) {
    let waits = [
        "INPUT a",
        "CALL &BB18",
        "WHILE INKEY$=\"\":WEND",
        "IF INKEY(47) THEN 30",
        "r=RND:FOR i=1 TO 40:NEXT:IF JOY(0)=0 THEN 30",
    ];
    let busy = "10 FOR i=1 TO 50:PRINT INKEY$;i;:NEXT\n20 FOR i=1 TO 900:NEXT:PRINT \"now\"";
    for wait in waits {
        let commands = "model 464 664 6128\nuntil input\nexpect \"now\"";
        project(&format!("{busy}\n30 {wait}"), commands).succeeds(arguments);
    }
    project("10 GOTO 10", "wait 1\nexpect no input").succeeds(arguments);
}

#[test]
fn notes_are_expected_in_their_order() {
    let tune = "10 SOUND 1,239,10:SOUND 1,213,400:SOUND 1,190,10";
    project(tune, "until note C4\nuntil note E4\nexpect no note").succeeds("test");
    project(tune, "until note D4\nuntil note C4").fails("test", "found: 190 (E4)");
}

#[test]
fn the_stopwatch_times_a_part_of_the_run() {
    let listing = "10 CALL &BB18:t=TIME:WHILE TIME<t+600:WEND";
    let commands = "wait 9\nstopwatch\npress A\nuntil end\nexpect time > 2\nexpect time < 2.2";
    project(listing, commands).succeeds("test");
}

#[test]
fn variables_and_the_seed_can_be_set() {
    let listing = "10 RANDOMIZE TIME:a$=\"\":n=0:CALL &BB18:PRINT a$;n;RND";
    // The number is what Amstrad's BASIC gives after RANDOMIZE 42.
    let commands = "model 464 6128\nseed 42\nuntil input\nset a$ \"hi\"\nset n = -2\npress A\n\
                    until \"hi-2  0.396940658\"";
    project(listing, commands).succeeds("test");
}

#[test]
fn keys_stay_held_while_others_are_pressed() {
    let listing = "10 a=INKEY(0):b=INKEY(47):c=c OR a=0 AND b=0:GOTO 10";
    let commands = "hold UP\npress 47\nwait 1\nexpect var a = 0\nexpect var b = -1\n\
                    expect var c = -1\nrelease\nuntil var a = -1 1";
    project(listing, commands).succeeds("test");
}

#[test]
fn keys_stay_held_while_a_program_is_started() {
    let folder = project("10 IF INKEY(21)>=0 THEN PRINT \"with shift\"", "");
    folder.succeeds("build a.bas -o a.dsk");
    let test = "load \"a.dsk\"\nhold SHIFT\nrun \"a\"\nuntil \"with shift\"";
    folder.write("a.test", test).succeeds("test");
}

#[test]
fn an_error_fails_at_once_unless_it_is_the_one_expected() {
    let listing = "5 REM\n\n10 INPUT n:DIM a(n)\n20 PRINT a(n*9)";
    let with = |commands: &str| project(listing, &format!("type \"3\\n\"\nwait 99\n{commands}"));
    with("expect error").succeeds("test");
    with("expect error \"subscript out of range\" in 20").succeeds("test");
    for commands in ["", "expect error in 10", "expect error \"Syntax error\""] {
        let report = with(commands).fails("test", "error: Subscript out of range in 20");
        assert_contains(
            &report,
            &[
                "a.test:2: type",
                "stopped in: a.bas:4: 20 PRINT a(n*9)",
                "with n = 3",
            ],
        );
    }
    let again = "expect error\ntype \"goto 20\\n\"\nwait 1";
    with(again).fails("test", "a.test:5: type");
}

#[test]
fn an_error_that_the_program_traps_is_no_failure() {
    let listing =
        "10 ON ERROR GOTO 30\n20 ERROR 5:PRINT \"Syntax error in 20\":END\n30 RESUME NEXT";
    project(listing, "until end\nexpect no error").succeeds("test");
}

const STORED: &str = r#"until input
expect screen matches "kept/screen.txt"
expect screen matches "kept/screen.png"
expect file "hi.dat" matches "kept/hi.txt"
expect file "a.bas" matches "kept/a.bin"
expect printer matches "kept/printed.txt"
"#;

#[test]
fn stored_files_are_written_only_on_request() {
    let folder = project(EVERYTHING, STORED);
    folder.fails("test", "`gavial test --update` writes it");
    assert!(!folder.has("kept"));
    assert_eq!(folder.succeeds("test --update").matches("wrote").count(), 5);
    assert_eq!(folder.text("kept/hi.txt"), "ADA\n 12\n");
    assert_eq!(folder.text("kept/printed.txt"), "on paper\n");
    assert_eq!(folder.succeeds("test --update").matches("wrote").count(), 0);

    // As an editor on Windows might save it.
    let screen = folder.text("kept/screen.txt").replace('\n', "  \r\n");
    folder.write("kept/screen.txt", format!("\u{FEFF}{screen}\r\n"));
    folder.succeeds("test");

    folder.write("a.bas", EVERYTHING.replace("Score 10", "Score 20"));
    let report = folder.fails("test", "printed by: a.bas:2: 20 ");
    assert_contains(&report, &["2 -   Score 10", "2 +   Score 20"]);
    folder.write("a.bas", EVERYTHING.replace("ADA", "ADO"));
    folder.fails("test", "1 + ADO");
    folder.write("a.bas", EVERYTHING.replace("300", "301"));
    folder.fails("test", "&2D for &2C at offset");
    folder.write("kept/screen.png", "not a picture");
    folder.fails("test", "kept/screen.png: it is not a PNG");
}

#[test]
fn an_update_neither_destroys_a_listing_nor_suits_only_one_of_two_tests() {
    let folder = project("10 PRINT 1", "until end\nexpect screen matches \"a.bas\"");
    folder.fails("test --update", "a.bas is both an input and the output");
    assert_eq!(folder.text("a.bas"), "10 PRINT 1");
    // Each model signs on with its own words.
    let commands = "model 464 6128\nuntil end\nexpect screen matches \"s.txt\"";
    let folder = project("10 PRINT 1", commands);
    for _ in 0..2 {
        folder.fails("test --update", "s.txt suits \"a.test [464]\"");
    }
}
