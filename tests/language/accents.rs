//! `REM @accents`.

use crate::common::{Folder, listed};

#[test]
fn the_directive_defines_the_letters_that_strings_use() {
    let expected = "10 SYMBOL 240,0,0,60,102,96,102,60,24:SYMBOL 242,12,24,60,102,126,96,60,0\n20 PRINT \"⭠⭡⭣\"'a\n";
    assert_eq!(listed("10 REM @accents\n20 PRINT \"éç⭣\"'à\n"), expected);
    assert_eq!(
        listed("10 REM @accents\n20 PRINT \"e\u{301}c\u{327}⭣\"'à\n"),
        expected
    );
}

#[test]
fn a_code_that_an_escape_gives_is_left_alone() {
    let listed = listed("10 REM @accents\n20 PRINT \"é\"\n30 PRINT \"\\{240}\"\n");
    assert!(listed.starts_with("10 SYMBOL 241,"), "{listed}");
}

#[test]
fn many_letters_take_the_following_lines_and_a_lower_first_code() {
    let text = "20 PRINT \"àâäçéèêëîïôöùûüÀÉœ\"\n";
    let listed = listed(format!("10 REM @accents 200\n{text}"));
    assert!(
        listed.starts_with("10 SYMBOL 200,") && listed.contains("\n13 SYMBOL 215,"),
        "{listed}"
    );
    let folder = Folder::new();
    folder
        .write("a.bas", format!("10 REM @accents\n{text}"))
        .fails("list a.bas", "no code is left");
    folder
        .write("a.bas", format!("19 REM @accents 200\n{text}"))
        .fails("list a.bas", "free line numbers");
}

#[test]
fn an_accent_without_the_directive_points_to_it() {
    Folder::with_listing("10 PRINT \"é\"").fails("list a.bas", "REM @accents");
}
