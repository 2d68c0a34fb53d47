//! Checking Eleusis: games of chance, and a game under every rule that can be played.

mod session;
mod table;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Check, Fault, Game, Tally};
use crate::reference::eleusis::Rule;
use crate::testing::model::{Comparison, Difference, Failure};
use session::Session;

const DEALS_AT_A_TIME: u64 = 32;
/// A rule that is drawn one time in 150 is missed by so many deals once in 10^17.
const DEALS_WITHOUT_NEWS: u64 = 6000;

pub(super) fn check(check: &Check) -> Result<Tally, Fault> {
    let playable = check.exhaustive.then(Rule::playable).unwrap_or_default();
    let expected = check.games.saturating_add(playable.len() as u64);
    check.progress.expect(expected);
    let title = check.load(Game::Eleusis, "reconstitution")?;
    let mut tally = check.play(check.games, |index| {
        let seed = check.nth_seed(index);
        (&title, Session::of_chance(seed), seed)
    })?;
    if check.exhaustive {
        tally.add(play_every_rule(check, title, playable)?);
    }
    Ok(tally)
}

/// No variable is set: the program deals again and again, each time a frame later, and the games
/// under a new rule are played out. That also shows that it can draw each of them.
fn play_every_rule(check: &Check, title: Comparison, rules: Vec<Rule>) -> Result<Tally, Fault> {
    let mut question = title.prepare(|player| {
        player.type_text(" ")?;
        player.wait_for(table::QUESTION, 10.0)
    })?;
    let mut missing: Arc<BTreeSet<Rule>> = Arc::new(rules.into_iter().collect());
    let (mut tally, mut deals, mut fruitless) = (Tally::default(), check.games, 0);
    while let Some(&first_missing) = missing.first() {
        if fruitless > DEALS_WITHOUT_NEWS {
            let expected = format!("{first_missing:?}, among others");
            let found = format!("not in {fruitless} deals");
            return Err(Difference::new("the rules drawn", expected, found).into());
        }
        let sizes: Vec<usize> = missing.iter().map(Rule::size).collect();
        let starts = frame_by_frame(&mut question)?;
        let round = check.play(DEALS_AT_A_TIME, |index| {
            let size = sizes[(index * sizes.len() as u64 / DEALS_AT_A_TIME) as usize];
            let session = Session::seeking(missing.clone(), size);
            (
                &starts[index as usize],
                session,
                check.nth_seed(deals + index),
            )
        })?;
        deals += DEALS_AT_A_TIME;
        fruitless = if round.rules.is_empty() {
            fruitless + DEALS_AT_A_TIME
        } else {
            0
        };
        check.progress.advance(round.rules.len() as u64);
        missing = Arc::new(&*missing - &round.rules);
        tally.add(round);
    }
    Ok(tally)
}

fn frame_by_frame(comparison: &mut Comparison) -> Result<Vec<Comparison>, Failure> {
    let next = |_| {
        *comparison = comparison.clone().prepare(|player| player.wait(0.02))?;
        Ok(comparison.clone())
    };
    (0..DEALS_AT_A_TIME).map(next).collect()
}
