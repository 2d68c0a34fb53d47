//! `gavial check`: what it prints, its exit status, and the tests that it saves.

use std::fs;
use std::path::Path;

use crate::{built, gavial, listing};

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = gavial(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// Makes `bad.dsk` from `games.dsk`, with one change to one listing.
fn plant(folder: &Path, name: &str, right: &str, wrong: &str) {
    let text = fs::read_to_string(listing(name)).unwrap();
    assert!(text.contains(right));
    fs::write(folder.join(name), text.replace(right, wrong)).unwrap();
    assert_eq!(
        run(
            folder,
            "disc get games.dsk CASSE.BIN --keep-header -o casse.bin"
        )
        .0,
        0
    );
    assert_eq!(
        run(
            folder,
            &format!("build {name} casse.bin --strip -o bad.dsk")
        )
        .0,
        0
    );
}

#[test]
fn it_reports_games_steps_and_waits_and_the_same_for_the_same_seed() {
    let folder = built("games.dsk");
    let report = run(folder.path(), "check --games 1 --seed 5");
    assert_eq!((report.0, report.2.as_str()), (0, ""));
    for words in [
        "Eleusis: 1 game and",
        "Casse-code: 1 game and",
        "steps compared",
        "a new board",
    ] {
        assert!(report.1.contains(words), "{}", report.1);
    }
    assert_eq!(
        run(folder.path(), "check --games 1 --seed 5 --disc games.dsk"),
        report
    );
}

#[test]
fn a_difference_is_shown_shrunk_and_saved_as_a_test_that_fails_on_it() {
    let folder = built("games.dsk");
    let folder = folder.path();
    plant(
        folder,
        "eleusis.bas",
        "CHR$(48-(rank>10))",
        "CHR$(48-(rank>0))",
    );
    let (status, report, _) = run(
        folder,
        "check eleusis --disc bad.dsk --games 1 --save bug.test",
    );
    assert_eq!(status, 1);
    for words in [
        "seed 1, step 2:",
        "keys: ",
        "expected: ",
        "found: ",
        "| VRAI   FAUX",
    ] {
        assert!(report.contains(words), "{report}");
    }
    let (status, report, errors) = run(folder, "test bug.test");
    assert_eq!(status, 1);
    assert!((report + &errors).contains("expect var C"), "{errors}");
}

#[test]
fn a_saved_test_passes_once_the_bug_is_mended() {
    let folder = built("games.dsk");
    let folder = folder.path();
    // Rings become blanks. The computer guesses under seed 15, so chance plays no part.
    plant(folder, "casse.bas", "PRINT CHR$(ring);", "PRINT CHR$(32);");
    let (status, report, _) = run(
        folder,
        "check casse-code --disc bad.dsk --seed 15 --games 1 --save bug.test",
    );
    assert!(status == 1 && report.contains("a score"), "{report}");
    assert_eq!(run(folder, "test bug.test").0, 1);
    fs::copy(folder.join("games.dsk"), folder.join("bug.test.dsk")).unwrap();
    let (status, report, errors) = run(folder, "test bug.test");
    assert_eq!(status, 0, "{report}{errors}");
}

#[test]
fn bad_input_gets_one_clear_message() {
    let folder = built("games.dsk");
    let folder = folder.path();
    run(folder, "disc new empty.dsk");
    let image = fs::read(folder.join("games.dsk")).unwrap();
    fs::write(folder.join("cut.dsk"), &image[..300]).unwrap();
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
    ];
    for (arguments, expected, words) in cases {
        let (status, report, errors) = run(folder, arguments);
        assert_eq!((status, report.as_str()), (expected, ""), "{arguments}");
        assert!(errors.contains(words), "{arguments}: {errors}");
    }
}
