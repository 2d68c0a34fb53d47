//! The magazine's Eleusis, and `gavial check eleusis --listing` as it is run.

use gavial::Machine;

use crate::common::{Folder, Outcome, assert_contains};
use crate::{at_prompt, built, listing};

#[test]
fn js49_fits_the_articles_size_with_its_comments_and_leaves_line_15_free() {
    let folder = built("games.dsk");
    folder.succeeds("disc get games.dsk JS49.BAS -o js49.bin");
    let size = folder.read("js49.bin").len();
    assert!(size <= 4250, "{size} bytes");
    let text = folder.succeeds("list games.dsk JS49");
    assert!(text.starts_with("10 REM ELEUSIS - reconstitution") && !text.contains("\n15 "));
}

#[test]
fn the_articles_example_comes_out_under_odd_and_even() {
    let mut prompt = at_prompt();
    // Each frame's wait before RUN gives other rules.
    let started = (0..200).map(|_| {
        prompt.wait(0.02);
        let mut machine = prompt.clone();
        machine.run("JS49").unwrap();
        machine.wait_for("Hauteur", 10.0).unwrap();
        machine
    });
    let flags = |machine: &Machine| {
        let flag = |n| machine.variable(&format!("R({n})")).unwrap().to_string();
        (1..=5).map(flag).collect::<String>()
    };
    let mut machine = started.into_iter().find(|it| flags(it) == "10000").unwrap();
    for card in ["3\nc\n", "7\nt\n", "9\np\n", "8\nk\n", "8\nc\n"] {
        machine.type_text(card).unwrap();
        machine.wait(1.0);
    }
    let table = [" VRAI  FAUX", "  3♥ │  7♣  9♠", "  8♦ │  8♥"];
    assert_eq!(machine.screen().rows()[3..6], table);
}

#[test]
fn a_listing_is_checked_however_it_was_saved_and_its_rules_are_told() {
    let folder = Folder::new();
    let text = include_str!("listings/wide.bas");
    folder.write("my game.bas", text).write("wide.bas", text);
    folder.write(
        "windows.bas",
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
    );
    folder.succeeds("tokenize wide.bas -o tokenized.bas");
    let check = |name: &str| {
        let mut command = folder.command(r"check eleusis --games 16 --opening xAda\n --listing");
        let report = Outcome::of(command.arg(name)).succeeds().out;
        report.replace(name, "")
    };
    let report = check("my game.bas");
    assert!(
        report.contains("16 games and") && report.contains("R(1): red and black alternate"),
        "{report}"
    );
    assert_eq!(
        [check("windows.bas"), check("tokenized.bas")],
        [report.clone(), report]
    );
}

#[test]
fn a_missing_variable_is_named_and_a_difference_is_shown_with_its_keys() {
    let folder = Folder::new();
    folder.write("other.bas", listing("js49.bas").replace("CF$", "CA$"));
    folder.fails("check eleusis --listing other.bas", "other.bas lacks CF$");
    folder.write("five.bas", listing("js49.bas").replace("IF V=6", "IF V=5"));
    let check = folder.gavial("check eleusis --listing five.bas", "");
    let report = check.fails("five.bas differs from the article").out;
    let parts = ["seed 1:", "after 5 in a row", "keys: ", "| VRAI"];
    assert_contains(&report, &parts);
}

#[test]
fn a_listing_may_end_a_game_when_no_card_can_follow() {
    let folder = Folder::new();
    folder.write("short.bas", include_str!("listings/short.bas"));
    let report = folder.succeeds("check eleusis --games 16 --listing short.bas");
    assert!(report.contains("no difference"), "{report}");
}
