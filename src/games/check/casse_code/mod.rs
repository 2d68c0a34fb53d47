//! Checking Casse-code: games of chance, and the secrets that an exhaustive check adds.

mod board;
mod controls;
mod play;
mod session;
mod words;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::{Check, Fault, Game, Tally};
use crate::games::reference::casse_code::{Level, MOST_GUESSES_WEIGHED, SHORT_LIST};
use crate::games::reference::minimax::{Code, Position};
use play::{Plan, Style};
use session::Session;

/// At the levels that have too many to play them all.
const SECRETS_A_LEVEL: usize = 300;
const HEAVIEST_SECRETS: usize = 24;
/// Of those, the player breaks this many with Indice too.
const HINTED_SECRETS: usize = 48;

pub(super) fn check(check: &Check) -> Result<Tally, Fault> {
    let levels = Level::ALL.into_par_iter().filter(|_| check.exhaustive);
    let plans: Vec<Plan> = levels.flat_map(|it| plans(it, check.seed)).collect();
    let planned = plans.len() as u64;
    check.progress.expect(check.games.saturating_add(planned));
    let menu = check
        .load(Game::CasseCode, "Facile")?
        .prepare(session::await_menu)?;
    let mut tally = check.play_by_chance(&menu, Session::of_chance)?;
    if check.exhaustive {
        // The histogram counts each secret once.
        tally.guesses.clear();
        tally.extend(check.play(planned, |index| {
            let session = Session::planned(plans[index as usize]);
            (&menu, session, check.nth_seed(index))
        })?);
        tally.check_medians()?;
    }
    Ok(tally)
}

fn plans(level: Level, seed: u64) -> Vec<Plan> {
    let (secrets, hinted) = match level {
        Level::Facile => (level.start().possible().to_vec(), usize::MAX),
        _ => (testing_secrets(level, seed), HINTED_SECRETS),
    };
    let plan = |style| {
        move |&secret| Plan {
            level,
            style,
            secret: Some(secret),
        }
    };
    let by_hints = secrets.iter().take(hinted).map(plan(Style::Hints));
    let by_computer = secrets.iter().map(plan(Style::Computer));
    by_computer.chain(by_hints).collect()
}

/// What a secret costs the computer.
#[derive(Clone, Copy)]
struct Effort {
    secret: Code,
    guesses: usize,
    /// The most guesses that the Z80 must weigh for one move on the way.
    most_weighed: usize,
}

/// All those that take the most guesses, some that take the longest search, and others at random.
fn testing_secrets(level: Level, seed: u64) -> Vec<Code> {
    let mut efforts = efforts(level, level.start(), 1, 0);
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    efforts.sort_by_cached_key(|_| generator.next_u64());
    let most = efforts.iter().map(|it| it.guesses).max();
    let slowest = efforts.iter().filter(|it| Some(it.guesses) == most);
    let longest = efforts.iter().map(|it| it.most_weighed).max();
    let heaviest = efforts.iter().filter(|it| Some(it.most_weighed) == longest);
    let mut secrets = Vec::new();
    for effort in slowest
        .chain(heaviest.take(HEAVIEST_SECRETS))
        .chain(&efforts)
    {
        if secrets.len() < SECRETS_A_LEVEL && !secrets.contains(&effort.secret) {
            secrets.push(effort.secret);
        }
    }
    secrets
}

/// Of each secret that is possible here, where the computer is about to make guess `guesses`.
fn efforts(level: Level, position: &Position, guesses: usize, most_weighed: usize) -> Vec<Effort> {
    let secret = position.minimax(level.computer_weighs());
    let weighed = position.guesses_to_weigh(secret, level.computer_weighs());
    let is_searched = position.possible().len() <= SHORT_LIST && weighed <= MOST_GUESSES_WEIGHED;
    let most_weighed = most_weighed.max(if is_searched { weighed } else { 0 });
    let onward: Vec<Position> = position.split(secret).map(|(_, next)| next).collect();
    let onward = onward.into_par_iter().flat_map_iter(|next| {
        if next.possible() == [secret] {
            return vec![Effort {
                secret,
                guesses,
                most_weighed,
            }];
        }
        efforts(level, &next, guesses + 1, most_weighed)
    });
    onward.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::reference::casse_code::Board;

    #[test]
    fn the_exhaustive_secrets_hold_all_that_take_the_most_guesses() {
        let secrets = testing_secrets(Level::Moyen, 1);
        let takes_seven = |secret: &&Code| Board::computer_needs(Level::Moyen, **secret) == 7;
        let longest = secrets.iter().filter(takes_seven).count();
        assert_eq!((secrets.len(), longest), (300, 30));
    }
}
