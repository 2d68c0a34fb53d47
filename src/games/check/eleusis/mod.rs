//! Checking Eleusis: games of chance, and a game under every secret that can be played.

mod deck;
mod ending;
mod play;
mod session;
mod table;

use std::collections::BTreeSet;

use super::{Check, Fault, Game, Tally};
use crate::games::reference::eleusis::Number;
use session::Session;

/// How long an answer is waited for, before what is on the screen counts as wrong.
const TIMEOUT: f64 = 20.0;

pub(super) fn check(check: &Check) -> Result<Tally, Fault> {
    let numbers = check.exhaustive.then(testing_numbers).unwrap_or_default();
    let planned = numbers.len() as u64;
    check.progress.expect(check.games.saturating_add(planned));
    let title = check.load(Game::Eleusis, "reconstitution")?;
    let mut tally = check.play_by_chance(&title, Session::of_chance)?;
    tally.extend(check.play(planned, |index| {
        let session = Session::numbered(numbers[index as usize]);
        (&title, session, check.nth_seed(index))
    })?);
    if check.exhaustive {
        tally.check_medians()?;
    }
    Ok(tally)
}

/// The first game of each secret, and the first in which each sentence is told.
fn testing_numbers() -> Vec<Number> {
    let (mut secrets, mut sentences) = (BTreeSet::new(), BTreeSet::new());
    let adds_a_case = |number: &Number| {
        let (game, known) = (number.deal(), sentences.len());
        sentences.extend(game.told());
        secrets.insert(game.secret) || sentences.len() > known
    };
    Number::all().filter(adds_a_case).collect()
}
