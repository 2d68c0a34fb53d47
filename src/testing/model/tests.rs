//! A small program with planted bugs, against its model.

use super::*;
use crate::build_disc;
use crate::drive::Model;

/// Adds up what is typed, but wrongly once the total has passed 20.
const ADDER: &str = "\
10 MODE 1:PRINT \"Total\";total;\".\"
20 INPUT n:total=total+n:IF total>20 THEN total=total+fault
30 GOTO 10";

#[derive(Clone, Debug, Default)]
struct Adder {
    total: usize,
    steps: usize,
}

impl Reference for Adder {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        let number = player.choose(12);
        self.total += number;
        self.steps += 1;
        player.type_text(&format!("{number}\n"))?;
        player.wait(0.5)?;
        player.expect(&format!("Total {} .", self.total))
    }
}

fn comparison(listing: &str) -> Result<Comparison, Failure> {
    let disc = build_disc(Model::Cpc464, &[("adder", listing)]).unwrap();
    Comparison::new(&Setup::new(Model::Cpc464), disc, "ADDER")?
        .with_step_limit(12)
        .prepare(|player| player.wait_for("Total", 10.0))
}

fn failure(listing: &str) -> Failure {
    let comparison = comparison(listing).unwrap();
    comparison.play(&Adder::default(), 1).unwrap_err()
}

#[test]
fn a_seed_gives_the_same_game_each_time() {
    let comparison = comparison(ADDER).unwrap();
    let games = [1, 1, 2].map(|seed| comparison.play(&Adder::default(), seed).unwrap());
    assert_eq!(games[0].steps, 12);
    assert_eq!(games[0].total, games[1].total);
    assert_ne!(games[0].total, games[2].total);
}

#[test]
fn a_failure_shrinks_to_the_least_total_that_shows_it() {
    let failure = failure(&ADDER.replace("fault", "1"));
    let report = failure.to_string();
    assert!(failure.steps() <= 3, "{report}");
    assert!(report.contains("expected: \"Total 21 .\""), "{report}");
    assert!(report.contains("|Total 22 ."), "{report}");
    assert!(report.starts_with("seed 1,"), "{report}");
}

#[test]
fn a_basic_error_is_a_difference_at_once() {
    let report = failure(&ADDER.replace("fault", "ASC(\"\")")).to_string();
    assert!(report.contains("Improper argument in 20"), "{report}");
}

#[test]
fn a_program_that_does_not_start_fails_before_the_first_step() {
    let failure = comparison("10 NEXT").unwrap_err();
    assert_eq!(failure.steps(), 0);
    assert!(failure.to_string().contains("Unexpected NEXT in 10"));
}

#[test]
fn a_refused_listing_is_named_with_its_line() {
    let listing = "10 PRINT 1\n70000 PRINT 2";
    let error = build_disc(Model::Cpc6128, &[("GAME", listing)]).unwrap_err();
    assert!(error.to_string().starts_with("GAME:2: "), "{error}");
}

#[test]
fn a_variable_that_is_missing_is_expected_by_the_saved_test() {
    let expecting = |player: &mut Player| player.expect_variable("sum", 0);
    let failure = comparison(ADDER).unwrap().prepare(expecting).unwrap_err();
    assert!(failure.to_test("a.dsk").ends_with("expect var sum = 0\n"));
}
