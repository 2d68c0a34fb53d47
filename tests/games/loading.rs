//! The games' size, and the ways in which they are loaded.

use crate::{Desk, built, listing};

#[test]
fn eleusis_is_pure_basic_and_under_8_kb_without_its_comments() {
    let text = listing("eleusis.bas");
    let without_comment = |line: &str| match line.split_once(' ') {
        Some((_, "REM @accents")) => Some(line.to_owned()),
        Some((_, rest)) if rest.starts_with("REM") => None,
        _ => line.split(":REM").next().map(String::from),
    };
    let code: Vec<String> = text.lines().filter_map(without_comment).collect();
    let code = code.join("\n");
    assert!(!["POKE", "CALL", "OUT "].iter().any(|it| code.contains(it)));
    let desk = Desk::new();
    desk.write("e.bas", code);
    desk.succeeds("tokenize e.bas --raw --model 464 -o e.bin");
    let size = desk.read("e.bin").len();
    assert!(size < 8000, "{size} bytes");
}

#[test]
fn the_listings_are_clean_basic_1_0() {
    let desk = Desk::new();
    for name in ["disc.bas", "eleusis.bas", "casse.bas"] {
        desk.write(name, listing(name));
        let linted = desk
            .gavial(&format!("lint --model 464 {name}"), "")
            .succeeds();
        assert_eq!(linted.out + &linted.err, "", "{name}");
    }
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
    let run = "run --headless --model 464 games.cdt --script -";
    built("games.cdt").gavial(run, script).succeeds();
}

#[test]
fn the_games_own_tests_pass() {
    let desk = Desk::new();
    let tests = std::path::absolute("basic/tests").unwrap();
    let output = desk.command("test").arg(tests).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
}
