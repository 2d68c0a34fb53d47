//! Testing a game that does not wait for its player.

use gavial::{Comparison, Difference, Model, Player, Reference, Setup, build_disc};

use crate::common::{Folder, assert_contains};
use crate::project;

const SHIP: &str = r#"10 MODE 1:DEFINT a-z:SYMBOL 240,24,24,60,255:SYMBOL 241,129,66,60,66:x=20
20 LOCATE 5,3:PRINT CHR$(241)
30 LOCATE x,24:PRINT CHR$(240):FOR i=1 TO 3:CALL &BD19:NEXT
40 IF INKEY(8)=0 AND x>1 THEN LOCATE x,24:PRINT " ":x=x-1
50 IF INKEY$=" " THEN shots=shots+1:SOUND 1,100+shots,3
60 GOTO 30
"#;

/// The manual's example, after its `load`.
fn example() -> &'static str {
    let manual = include_str!("../../docs/testing.md");
    let (_, rest) = manual.split_once("load \"ship.bas\"").unwrap();
    rest.split("```").next().unwrap()
}

#[test]
fn the_manuals_example_passes_on_every_model() {
    project(SHIP, &format!("model 464 664 6128{}", example())).succeeds("test");
}

#[test]
fn a_failure_in_a_repeat_names_its_round() {
    let commands =
        "until \"\\{240}\"\nrepeat 5\npress SPACE\nuntil note any 1\nexpect var shots < 3\nend";
    let report = project(SHIP, commands).fails("test", "a.test:6: expect var shots < 3");
    assert_contains(&report, &["(in round 3 of the repeat)", "set by: a.bas:5"]);
    project(SHIP, "test \"a\"\nrepeat 2\nclock\ntest \"b\"\nend")
        .fails("test", "a.test:3:1: this `repeat` has no `end`");
}

#[test]
fn a_wrong_character_is_told_with_its_code_and_its_line() {
    let folder = project(SHIP, "wait 1\nexpect \"\\{240}\" at 5,3");
    let report = folder.fails("test", r#"found: "⭣" ("\{241}") there, and "⭡" at 20,24"#);
    assert_contains(&report, &["drawn by: a.bas:2: 20 LOCATE"]);
}

#[test]
fn an_old_stored_screen_still_matches_and_a_new_one_tells_symbols_apart() {
    let folder = project(SHIP, "wait 1\nexpect screen matches \"s.txt\"");
    folder.succeeds("test --update");
    let new = folder.text("s.txt");
    assert!(new.starts_with("\n\n    ⭣\n"), "{new}");
    folder.write("s.txt", new.replace(['⭡', '⭣'], "¿"));
    assert!(!folder.succeeds("test --update").contains("wrote"));
    folder.write("s.txt", new.replace('⭣', "⭡"));
    folder.fails("test", "3 +     ⭣");
}

#[test]
fn a_reset_fails_at_once_unless_a_later_line_expects_it() {
    let listing = "10 CALL &BB18\n\n20 POKE &9000,&C7:CALL &9000";
    let with = |commands: &str| project(listing, &format!("wait 1\npress A\n{commands}"));
    let report = with("until end\nexpect no error").fails("test", "a.test:");
    let facts = [
        "the machine was reset in line 20",
        "reset in: a.bas:3: 20 POKE",
        "`until reset`",
    ];
    assert_contains(&report, &facts);
    with("wait 2\nexpect reset\nuntil end").succeeds("test");
    with("until reset\nuntil end\nexpect reset").fails("test", "expected: a reset");
    with("wait 2\nexpect no reset").fails("test", "the machine was reset");
}

#[derive(Clone, Debug)]
struct Ship(i32);

impl Reference for Ship {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        player.hold("LEFT")?;
        player.wait(4.0)?;
        player.release()?;
        player.expect_variable("x", self.0)
    }
}

#[test]
fn a_player_holds_keys_and_its_test_does_the_same() {
    let disc = build_disc(Model::Cpc6128, &[("SHIP", SHIP)]).unwrap();
    let comparison = Comparison::new(&Setup::new(Model::Cpc6128), disc.clone(), "SHIP").unwrap();
    let comparison = comparison
        .prepare(|player| player.wait_for("⭡", 10.0))
        .unwrap();
    let comparison = comparison.with_step_limit(1);
    comparison.play(&Ship(1), 1).unwrap();

    let test = comparison
        .play(&Ship(2), 1)
        .unwrap_err()
        .to_test("ship.dsk");
    assert_contains(&test, &["hold LEFT\n", "release\n"]);
    let folder = Folder::new();
    folder
        .write("ship.dsk", disc.to_dsk())
        .write("a.test", test);
    folder.fails("test", "found: x = 1");
}

#[test]
fn a_reset_is_a_difference() {
    let disc = build_disc(Model::Cpc6128, &[("A", "10 CALL nowhere")]).unwrap();
    let comparison = Comparison::new(&Setup::new(Model::Cpc6128), disc, "A").unwrap();
    let failure = comparison.prepare(|player| player.wait(9.0)).unwrap_err();
    assert_contains(&failure.to_string(), &["the machine was reset in line 10"]);
}
