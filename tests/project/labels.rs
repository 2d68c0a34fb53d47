//! Listings with no numbers.

use crate::common::{Folder, listed};
use crate::project;

#[test]
fn lines_are_numbered_in_tens_and_a_label_is_the_next_line() {
    let text = "CLS\n\nAgain:\n  n=n+1\n  IF n<3 THEN again ELSE DONE\ndone: ' the end\n";
    assert_eq!(
        listed(text),
        "10 CLS\n20 n=n+1\n30 IF n<3 THEN 20 ELSE 40\n40 REM\n"
    );
}

#[test]
fn a_label_stands_wherever_a_line_number_can() {
    for (typed, stored) in [
        ("GOTO top", "GOTO 10"),
        ("GO SUB top:GOSUB low_1", "GOSUB 10:GOSUB 30"),
        ("IF a GOTO top ELSE low_1", "IF a GOTO 10 ELSE 30"),
        ("ON a GOTO top,low_1, top", "ON a GOTO 10,30, 10"),
        (
            "ON ERROR GOTO low_1:ON ERROR GOTO 0",
            "ON ERROR GOTO 30:ON ERROR GOTO 0",
        ),
        (
            "EVERY 5,1 GOSUB top:ON SQ(1) GOSUB top",
            "EVERY 5,1 GOSUB 10:ON SQ(1) GOSUB 10",
        ),
        ("RESTORE low_1:RESUME top", "RESTORE 30:RESUME 10"),
        ("IF ERL=top THEN RESUME NEXT", "IF ERL=10 THEN RESUME NEXT"),
        ("RUN top", "RUN 10"),
        ("LIST top-low_1", "LIST 10-30"),
        ("IF a THEN draw 'a keyword", "IF a THEN 30 'a keyword"),
    ] {
        let text = listed(format!("top:\nCLS\n{typed}\nlow_1:\ndraw:\nEND"));
        assert_eq!(text.lines().nth(1), Some(&*format!("20 {stored}")));
    }
}

#[test]
fn a_name_that_is_no_line_number_is_left_alone() {
    for line in [
        "top=1:PRINT top;\"GOTO top\"",
        "IF a THEN top=top+1 ELSE top(1)=2",
        "IF a THEN DRAW 1,top",
        "DATA top",
        "RUN top$",
        "REM GOTO top",
        "CLS:",
    ] {
        assert_eq!(
            listed(format!("top:\ndraw:\n{line}")),
            format!("10 {line}\n")
        );
    }
}

#[test]
fn faults_of_labels_refuse_the_listing_at_their_place() {
    for (text, expected, help) in [
        (
            "again:\nCLS\nGOTO agian",
            "error missing-label a.bas:3:6",
            "is `again` meant?",
        ),
        (
            "CLS\nIF a THEN nowhere",
            "error missing-label a.bas:2:11",
            "",
        ),
        (
            "GOTO end\nend:",
            "error missing-label a.bas:1:6",
            "needs another name",
        ),
        (
            "top:\nCLS\n TOP:\nCLS",
            "error label a.bas:3:2",
            "at a.bas:1",
        ),
        (
            "CLS\n\x1B[32mEND\x1B[0m",
            "error unnumbered a.bas:2:1",
            "colour code",
        ),
        ("REM @include score.bas", "error directive a.bas:1:1", ""),
        (
            "CLS\nREM @include \"gone.bas\"",
            "error include a.bas:2:1",
            "gone.bas",
        ),
    ] {
        let folder = Folder::new();
        assert_eq!(
            folder.write("a.bas", text).findings("a.bas"),
            [expected],
            "{text}"
        );
        folder.fails("build a.bas -o a.dsk", help);
        assert!(!folder.has("a.dsk"));
    }
}

#[test]
fn a_number_in_a_listing_that_has_none_draws_a_warning() {
    let folder = Folder::new();
    assert_eq!(
        folder.write("a.bas", "CLS\nGOTO 10").findings("a.bas"),
        ["warning label a.bas:2:6"]
    );
}

#[test]
fn an_include_is_found_from_the_including_file() {
    let main = "GOSUB show\nEND\nREM @include \"lib/score.bas\"";
    let score = "' @INCLUDE \"more\\value.bas\"\r\nPRINT score\r\nRETURN\r\n";
    let folder = project(
        &[("main.bas", main)],
        &[
            ("lib/score.bas", score),
            ("lib/more/value.bas", "\u{FEFF}show:\nscore=6*7"),
        ],
    );
    folder.succeeds_with("run --headless", " 42\n");
}

#[test]
fn a_cycle_of_includes_is_named() {
    let others = [
        ("b.bas", "REM @include \"lib/../a.bas\""),
        ("lib/c.bas", ""),
    ];
    let folder = project(&[("a.bas", "CLS\nREM @include \"b.bas\"")], &others);
    assert_eq!(folder.findings(""), ["error include b.bas:1:1"]);
    folder.fails("run --headless", "a.bas includes b.bas includes");
}

#[test]
fn includes_that_multiply_are_refused() {
    let folder = Folder::new();
    for level in 0..30 {
        folder.write(
            &format!("{level}.bas"),
            format!("REM @include \"{}.bas\"\n", level + 1).repeat(3),
        );
    }
    folder
        .write("30.bas", "")
        .fails("lint 0.bas", "may include 500 files");
}

#[test]
fn findings_and_errors_name_the_authors_file_and_line() {
    let part = "\nshow:\n  FOR i=1 TO 2:MODE 3\n  NEXT j\n  RETURN";
    let folder = project(
        &[("main.bas", "GOSUB show:END\nREM @include \"part.bas\"")],
        &[("part.bas", part)],
    );
    assert_eq!(
        folder.findings(""),
        [
            "warning range part.bas:3:21",
            "error unpaired-loop part.bas:4:3"
        ]
    );
    folder.fails("lint", "belongs to `FOR i` in part.bas:3");
    folder.write("part.bas", "\nshow:\n  n=3\n  MODE n\n  RETURN");
    folder.fails("run --headless", "part.bas:4: Improper argument");
    folder.fails("run --headless --profile", "part.bas:3: 20 n=3");
}

#[test]
fn an_error_is_placed_in_the_listing_that_runs() {
    let folder = project(
        &[("a.bas", "10 RUN\"b\""), ("b.bas", "\n\n10 ERROR 5")],
        &[],
    );
    folder.fails("run --headless", "b.bas:3: Improper argument");
}

#[test]
fn text_that_is_no_basic_is_still_refused() {
    let folder = Folder::new();
    folder
        .write("a.bas", "Dear reader,\nthis is a letter.\n")
        .fails("build a.bas -o a.dsk", "not a listing");
    folder
        .write("a.bas", "CLS")
        .fails("renum a.bas", "no numbers to change");
}
