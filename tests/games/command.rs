//! `gavial check`: what it prints, its exit status, and the tests that it saves.

use crate::common::{Folder, assert_contains};
use crate::{built, listing};

/// A folder with `games.dsk`, and `bad.dsk`, which has one change to one listing.
fn with_bug(name: &str, right: &str, wrong: &str) -> Folder {
    let (folder, text) = (built("games.dsk"), listing(name));
    assert!(text.contains(right));
    for game in ["eleusis.bas", "casse.bas"] {
        folder.write(game, listing(game));
    }
    folder.write(name, text.replace(right, wrong));
    folder.succeeds("disc get games.dsk CASSE.BIN --keep-header -o casse.bin");
    folder.succeeds("build eleusis.bas casse.bas casse.bin --strip -o bad.dsk");
    folder
}

#[test]
fn it_reports_games_steps_and_waits_and_the_same_for_the_same_seed() {
    let folder = built("games.dsk");
    let report = folder
        .gavial("check --games 1 --seed 5", "")
        .prints("Eleusis: 1 game and")
        .prints("Casse-code: 1 game and")
        .prints("JS49: 1 game and")
        .prints("steps compared")
        .prints("a new board");
    assert_eq!(report.err, "");
    let again = folder.gavial("check --games 1 --seed 5 --disc games.dsk", "");
    assert_eq!(again, report);
}

#[test]
fn a_difference_is_shown_shrunk_and_saved_as_a_test_that_fails_on_it() {
    let folder = with_bug(
        "eleusis.bas",
        "CP$=card$:lastrank",
        "CP$=card$+\"!\":lastrank",
    );
    let check = folder.gavial("check eleusis --disc bad.dsk --games 1 --save bug.test", "");
    let report = check.fails("Eleusis differs from the reference").out;
    let parts = ["seed 1, step ", "keys: ", "expected: ", "found: ", "|VRAI"];
    assert_contains(&report, &parts);
    let report = folder.gavial("test bug.test", "").fails("").out;
    assert!(report.contains("expect var C"), "{report}");
}

#[test]
fn a_difference_in_the_first_game_ends_the_check_of_both() {
    let folder = with_bug(
        "eleusis.bas",
        "CP$=card$:lastrank",
        "CP$=card$+\"!\":lastrank",
    );
    // So many games would take days.
    let check = folder.gavial("check --disc bad.dsk --games 1000000", "");
    let report = check.fails("Eleusis differs").out;
    assert!(
        report.starts_with("Eleusis: seed 1,") && !report.contains("Casse"),
        "{report}"
    );
}

#[test]
fn a_closed_pipe_does_not_hide_a_difference_in_the_second_game() {
    let folder = with_bug("casse.bas", "PRINT CHR$(ring);", "PRINT CHR$(32);");
    let check = folder.with_closed_pipe("check --disc bad.dsk --seed 15 --games 1");
    check.fails("Casse-code differs");
}

#[test]
fn a_saved_test_passes_once_the_bug_is_mended() {
    // Rings become blanks. The computer guesses under seed 15, so chance plays no part.
    let folder = with_bug("casse.bas", "PRINT CHR$(ring);", "PRINT CHR$(32);");
    let check = "check casse-code --disc bad.dsk --seed 15 --games 1 --save bug.test";
    let report = folder.gavial(check, "").fails("Casse-code differs").out;
    assert!(report.contains("a score"), "{report}");
    folder.gavial("test bug.test", "").fails("");
    folder.write("bug.test.dsk", folder.read("games.dsk"));
    folder.succeeds("test bug.test");
}

#[test]
fn bad_input_gets_one_clear_message() {
    let folder = built("games.dsk");
    folder.succeeds("disc new empty.dsk");
    folder.write("cut.dsk", &folder.read("games.dsk")[..300]);
    let cases = [
        ("check --disc empty.dsk", 1, "empty.dsk has no ELEUSIS.BAS"),
        ("check --disc absent.dsk", 1, "cannot read absent.dsk"),
        ("check --disc cut.dsk", 1, "cut.dsk"),
        ("check --roms absent", 1, "absent"),
        ("check --save games.dsk", 1, "ends in .test"),
        ("check --save gone/a.test", 1, "cannot write gone/a.test"),
        ("check --disc games.dsk --lcov games.dsk", 1, "an input and"),
        ("check --games 0", 2, "--games"),
        ("check chess", 2, "chess"),
        (
            "check js49 --disc empty.dsk",
            1,
            "empty.dsk has no JS49.BAS",
        ),
        ("check --listing absent.bas", 1, "cannot read absent.bas"),
        ("check --listing games.dsk", 1, "not a listing"),
        ("check casse-code --listing a.bas", 2, "is for Eleusis"),
        ("check --listing a.bas --disc games.dsk", 2, "--disc"),
        ("check --opening 1", 2, "--listing"),
    ];
    for (arguments, expected, words) in cases {
        let told = folder.gavial(arguments, "");
        let is_clear = told.out.is_empty() && told.err.contains(words);
        assert!(
            told.status == Some(expected) && is_clear,
            "{arguments}: {told:#?}"
        );
    }
}
