//! The games' size, and the ways in which they are loaded.

use std::fs;

use crate::{built, gavial, listing};

#[test]
fn eleusis_is_pure_basic_and_under_8_kb_without_its_comments() {
    let text = fs::read_to_string(listing("eleusis.bas")).unwrap();
    let without_comment = |line: &str| match line.split_once(' ') {
        Some((_, "REM @accents")) => Some(line.to_owned()),
        Some((_, rest)) if rest.starts_with("REM") => None,
        _ => line.split(":REM").next().map(String::from),
    };
    let code: Vec<String> = text.lines().filter_map(without_comment).collect();
    let code = code.join("\n");
    assert!(!["POKE", "CALL", "OUT "].iter().any(|it| code.contains(it)));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("e.bas"), code).unwrap();
    let tokenize = [
        "tokenize", "e.bas", "--raw", "--model", "464", "-o", "e.bin",
    ];
    gavial(folder.path()).args(tokenize).assert().success();
    let size = fs::metadata(folder.path().join("e.bin")).unwrap().len();
    assert!(size < 8000, "{size} bytes");
}

#[test]
fn the_listings_are_clean_basic_1_0() {
    let listings = ["disc.bas", "eleusis.bas", "casse.bas"].map(listing);
    let mut lint = gavial(&listing(""));
    lint.args(["lint", "--model", "464"])
        .args(listings)
        .assert()
        .success();
}

#[test]
fn casse_code_loads_from_tape_on_a_464_with_no_disc_rom_and_runs_again_without_it() {
    let script = r#"until "Ready"
        type "print himem\n"
        until "43903" 2
        type "run\"!\n"
        until "Casse-code" 60
        wait 1
        type "2"
        until "Facile" 400
        type "j"
        until "Annuler" 5
        type "i"
        until "360 codes" 5
        type "moq"
        until "Ready" 10
        type "run\n"
        until "Facile" 10
        type "3j"
        until "Annuler" 5
        type "i"
        until "262144 codes" 10
    "#;
    let folder = built("games.cdt");
    let run = [
        "run",
        "--headless",
        "--model",
        "464",
        "games.cdt",
        "--script",
        "-",
    ];
    gavial(folder.path())
        .args(run)
        .write_stdin(script)
        .assert()
        .success();
}

#[test]
fn the_games_own_tests_pass() {
    gavial(&listing("tests")).arg("test").assert().success();
}
