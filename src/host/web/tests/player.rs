//! The player's requests, on the native code.

use super::*;
use crate::media::filesystem::Format;
use crate::{Disc, Setup, build_disc};

/// Counts its runs in a file.
const COUNTER: &str = r#"
10 IF INKEY$="" THEN 10
20 OPENIN"count":INPUT#9,n:CLOSEIN
30 OPENOUT"count":PRINT#9,n+1:CLOSEOUT:PRINT"run";n+1"#;

#[test]
fn a_program_starts_at_the_same_microsecond_as_in_the_library() {
    let listing = "10 PRINT TIME;RND:GOTO 10";
    let mut machine = Setup::new(Model::Cpc6128).boot().unwrap();
    let disc = build_disc(Model::Cpc6128, &[("PROGRAM", listing)]).unwrap();
    machine.insert_disc(disc).unwrap();
    machine.run("PROGRAM.BAS").unwrap();
    let mut page = Page::native(&bundle_of_listing(listing), "");
    assert!(page.ask("snapshot") == machine.snapshot().to_bytes());
}

#[test]
fn a_game_is_hurried_to_its_menu_and_no_further() {
    let mut page = Page::native(&bundle_of_games(), "");
    page.until("Devine la");
    page.turns(30);
    page.ask("text\né");
    assert!(page.until("Je devine") < 100);
    page.turns(30);
    let frames = |page: &mut Page<_>| {
        let status: serde_json::Value = serde_json::from_slice(&page.ask("status")).unwrap();
        status["frames"].as_u64().unwrap()
    };
    let before = frames(&mut page);
    page.turns(100);
    assert_eq!(frames(&mut page), before + 100);
}

/// Saves a first count, and returns what the browser would keep.
fn first_count(bundle: &str, command: &str) -> String {
    let mut page = Page::native(bundle, "");
    page.until("go");
    assert_eq!(page.ask_text("kept true"), "");
    page.ask(&format!("paste\n{command}:PRINT 6*7\n"));
    page.until(" 42");
    page.turns(50);
    let kept = page.ask_text("kept false");
    assert_eq!(page.ask_text("kept true"), "");
    kept
}

#[test]
fn a_file_on_disc_is_kept_from_one_visit_to_the_next() {
    let bundle = bundle_of_listing(&format!("5 PRINT\"go\":IF INKEY$=\"\" THEN END{COUNTER}"));
    let mut kept = first_count(&bundle, "OPENOUT\"count\":PRINT#9,1:CLOSEOUT");
    for count in 2..=3 {
        let mut page = Page::native(&bundle, &kept);
        page.until("go");
        page.ask("paste\nRUN 20\n");
        page.until(&format!("run {count}"));
        kept = page.ask_text("kept true");
    }
}

#[test]
fn a_file_on_tape_is_kept_after_the_tapes_own() {
    let bundle = bundle_of_tape("10 PRINT\"go\"");
    let kept = first_count(&bundle, "OPENOUT\"!count\":PRINT#9,123:CLOSEOUT");
    let mut page = Page::native(&bundle, &kept);
    page.until("go");
    page.ask("paste\nOPENIN\"!count\":INPUT#9,n:PRINT n+1\n");
    page.until(" 124");
}

#[test]
fn rewinding_past_a_save_undoes_it_in_what_is_kept() {
    let mut page = Page::native(&bundle_of_listing("10 SAVE\"copy\":PRINT 6*7"), "");
    let files = |page: &mut Page<_>| {
        let kept = crate::host::web::kept::read(&page.ask_text("kept true")).unwrap();
        kept.discs[0].files().unwrap()
    };
    page.until(" 42");
    assert_eq!(files(&mut page), ["COPY.BAS", "PROGRAM.BAS"]);
    page.ask("down Rewind");
    page.turns(200);
    assert_eq!(files(&mut page), ["PROGRAM.BAS"]);
}

#[test]
fn discs_take_turns_in_the_drive() {
    let mut bundle = Bundle::read(&bundle_of_listing("10 REM")).unwrap();
    bundle.media.discs.push(Format::Data.blank().into());
    let mut page = Page::native(&bundle.to_text(), "");
    for (number, files) in [("2", 0), ("1", 1)] {
        assert_eq!(page.ask_text("next-disc"), number);
        let disc = Disc::from_dsk(&page.ask("disc")).unwrap();
        assert_eq!(disc.files().unwrap().len(), files);
    }
}

#[test]
fn keys_go_by_their_characters_and_the_pages_own_by_their_names() {
    let listing = "10 PRINT\"go\"\n20 k$=INKEY$:IF k$<>\"\" THEN PRINT ASC(k$);\n30 GOTO 20";
    let mut page = Page::native(&bundle_of_listing(listing), "");
    page.until("go");
    let strokes: [&[&str]; 7] = [
        &["Digit1\n&"],
        &["IntlBackslash\n<"],
        &["KeyF\nа"],
        &["ControlLeft", "KeyQ\na"],
        &["ArrowUp"],
        &["ShiftLeft", "Cpc2"],
        &["CpcJOYLEFT"],
    ];
    for keys in strokes {
        keys.iter()
            .for_each(|it| drop(page.ask(&format!("down {it}"))));
        keys.iter()
            .rev()
            .for_each(|it| drop(page.ask(&format!("up {it}"))));
        page.turns(10);
    }
    page.until(" 38  60  102  1  240  34  8");
}

#[test]
fn the_screens_text_has_accents_and_no_graphics() {
    let mut page = Page::native(&bundle_of_games(), "");
    page.until("\n        Devine la règle secrète\n");
}

#[test]
fn the_picture_follows_a_machine_that_hurries() {
    let mut page = Page::native(&bundle_of_listing("10 BORDER 6:SAVE\"a\",B,0,60000"), "");
    page.turns(10);
    assert!(page.ask_text("status").contains("\"disc\":true"));
    assert_eq!(page.ask("picture colour")[..4], [255, 0, 0, 255]);
}

#[test]
fn a_picture_is_given_only_when_it_has_changed() {
    let mut page = Page::native(&bundle_of_listing("10 BORDER 6:GOTO 10"), "");
    page.turns(30);
    assert_eq!(page.ask("picture colour")[..4], [255, 0, 0, 255]);
    page.turns(2);
    assert!(page.ask("picture colour").is_empty());
    let green = page.ask("picture green");
    assert!(green.len() == 4 * 768 * 272 && green[1] > green[0]);
}
