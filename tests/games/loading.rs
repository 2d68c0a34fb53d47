//! The games' size, and the ways in which they are loaded.

use crate::common::{Folder, Outcome};
use crate::{built, listing};

#[test]
fn both_eleusis_listings_are_pure_basic() {
    for name in ["ELEUSIS", "JS49"] {
        let code = built("games.dsk").succeeds(&format!("list games.dsk {name}"));
        assert!(code.contains("CP$"));
        assert!(!["POKE", "CALL", "OUT "].iter().any(|it| code.contains(it)));
    }
}

#[test]
fn the_listings_are_clean_basic_1_0() {
    let folder = Folder::new();
    for name in ["disc.bas", "eleusis.bas", "casse.bas", "js49.bas"] {
        folder.write(name, listing(name));
        let linted = folder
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
        until "Facile" 600
        type "j"
        until "Annuler" 5
        type "i"
        until "360 codes" 5
        type "moq"
        until "Ready" 10
        type "run\n"
        until "Facile" 15
        type "3j"
        until "Annuler" 5
        type "i"
        until "262144 codes" 10
    "#;
    built("games.cdt")
        .script("--model 464 games.cdt", script)
        .succeeds();
}

#[test]
fn a_tape_says_when_to_pause_and_to_play_and_about_how_long_each_game_takes() {
    let folder = built("games.cdt");
    for (key, title, words) in [
        (1, "Eleusis", "une touche"),
        (2, "Casse-code", "Facile"),
        (3, "magazine", "Hauteur"),
    ] {
        let script = format!(
            r#"until "Ready"
            type "run\"!\n"
            until "PAUSE" 60
            type "{key}"
            until "LECTURE" 5
            clock
            screen
            until "{words}" 900
            clock"#
        );
        let out = folder
            .script("--model 464 games.cdt", &script)
            .prints(title)
            .out;
        let clock = |line: Option<&str>| line.unwrap().parse::<f64>().unwrap();
        let taken = clock(out.lines().last()) - clock(out.lines().next());
        let mut told = out.split_once("environ").unwrap().1.split_whitespace();
        let (count, unit) = (clock(told.next()), told.next().unwrap());
        let seconds = if unit == "minutes." {
            60.0 * count
        } else {
            count
        };
        assert!((0.8..1.2).contains(&(taken / seconds)), "{taken} s: {out}");
    }
}

#[test]
fn the_games_own_tests_pass() {
    let folder = Folder::new();
    let tests = std::path::absolute("basic/tests").unwrap();
    Outcome::of(folder.command("test").arg(tests)).succeeds();
}
