//! Playing the BASIC games against the reference, through the keyboard and the screen.
//!
//! Each game has a [`Reference`] that plays as a person would, well and badly. Only the secret is
//! read from BASIC's variables, and those that Eleusis documents; every answer is read from the
//! screen. [`article`] is the check for a listing of Eleusis that is not known beforehand.

pub(crate) mod article;
mod casse_code;
mod colours;
mod eleusis;
mod habits;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{iter, thread};

use crate::debug::Coverage;
use crate::drive::{Machine, Setup, Value};
use crate::games::Game;
use crate::media::disc::Disc;
use crate::testing::model::{Comparison, Difference, Failure, Reference};
pub(crate) use tally::Tally;

/// Far more than any game takes.
const STEP_LIMIT: usize = 2000;
const SHRINK_LIMIT: usize = 120;
const LOADING_SECONDS: f64 = 60.0;

/// How many games of chance are played unless the user says.
pub(crate) fn default_games(game: Game) -> u64 {
    match game {
        Game::Eleusis | Game::Js49 => 60,
        Game::CasseCode => 42,
    }
}

/// Told of the work as it goes, from any thread.
pub(crate) trait Progress: Sync {
    /// So many more games are to come.
    fn expect(&self, _games: u64) {}
    fn advance(&self, _games: u64) {}
}

impl Progress for () {}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Differs(#[from] Failure),
    #[error("{0}")]
    Departs(Box<article::Departure>),
    /// What no single game shows.
    #[error("a difference in {0}")]
    Overall(#[from] Difference),
}

pub(crate) struct Check<'a> {
    pub setup: &'a Setup,
    pub disc: &'a Disc,
    pub seed: u64,
    /// How many games of chance; each has the next seed.
    pub games: u64,
    /// Whether every rule and the chosen secrets follow them.
    pub exhaustive: bool,
    pub shrinks: bool,
    /// The listings whose statements to count, if any.
    pub coverage: &'a [Arc<Coverage>],
    pub progress: &'a dyn Progress,
    /// Set from another thread when the result is no longer wanted. It is then cut short.
    pub is_abandoned: &'a AtomicBool,
}

/// A [`Reference`] that counts what it has compared.
trait Counting: Reference {
    fn tally(self) -> Tally;
}

/// A game to play: from where, against what, and with which seed.
type PlannedGame<'a, R> = (&'a Comparison, R, u64);

impl Check<'_> {
    pub fn run(&self, game: Game) -> Result<Tally, Fault> {
        match game {
            Game::Eleusis => eleusis::check(self),
            Game::CasseCode => casse_code::check(self),
            Game::Js49 => self.run_listing(game.program(), ""),
        }
    }

    /// Checks a program of the disc as any Eleusis. `opening` is typed once it first waits.
    pub fn run_listing(&self, program: &str, opening: &str) -> Result<Tally, Fault> {
        article::check(self, program, opening)
    }

    /// The game, loaded and showing `first_words`.
    fn load(&self, game: Game, first_words: &str) -> Result<Comparison, Failure> {
        let comparison =
            Comparison::new(self.setup, self.disc.clone(), game.program())?.covering(self.coverage);
        comparison
            .with_step_limit(STEP_LIMIT)
            .with_shrink_limit(0)
            .prepare(|player| player.wait_for(first_words, LOADING_SECONDS))
    }

    fn nth_seed(&self, index: u64) -> u64 {
        self.seed.wrapping_add(index)
    }

    /// The games of chance, all from `start`.
    fn play_by_chance<R: Counting>(
        &self,
        start: &Comparison,
        reference: fn(u64) -> R,
    ) -> Result<Tally, Failure> {
        let mut tally = Tally::default();
        tally.extend(self.play(self.games, |index| {
            let seed = self.nth_seed(index);
            (start, reference(seed), seed)
        })?);
        Ok(tally)
    }

    /// Plays on all cores, each of which takes the next game when it is free. The tallies are in
    /// the games' order, and the failure is that of the first to fail, however they were shared.
    fn play<'a, R: Counting>(
        &self,
        count: u64,
        planned_game: impl Fn(u64) -> PlannedGame<'a, R> + Sync,
    ) -> Result<Vec<Tally>, Failure> {
        // No game is started after one that has failed.
        let end = AtomicU64::new(count);
        let is_wanted =
            |&index: &u64| index < end.load(Relaxed) && !self.is_abandoned.load(Relaxed);
        let play = |index| {
            let (comparison, reference, seed) = planned_game(index);
            let result = comparison.play(&reference, seed).map(R::tally);
            match &result {
                Ok(tally) => self.progress.advance(tally.sessions),
                Err(_) => _ = end.fetch_min(index, Relaxed),
            }
            (index, result)
        };
        let (next, results) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let work = || {
            let games = iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(is_wanted);
            let played: Vec<_> = games.map(play).collect();
            results.lock().expect("adding cannot panic").extend(played);
        };
        // Not in rayon's pool, where one check would hold every thread until its last game.
        thread::scope(|scope| {
            (0..rayon::current_num_threads()).for_each(|_| _ = scope.spawn(work))
        });
        let mut results = results.into_inner().expect("adding cannot panic");
        results.sort_by_key(|&(index, _)| index);
        let shrunk = |(index, result): (u64, Result<Tally, Failure>)| {
            result.map_err(|failure| self.shrunk(planned_game(index)).unwrap_or(failure))
        };
        results.into_iter().map(shrunk).collect()
    }

    fn shrunk<R: Counting>(
        &self,
        (comparison, reference, seed): PlannedGame<R>,
    ) -> Option<Failure> {
        let comparison = comparison.clone().with_shrink_limit(SHRINK_LIMIT);
        (self.shrinks && !self.is_abandoned.load(Relaxed))
            .then(|| comparison.play(&reference, seed).err())?
    }
}

/// A text as the screen reads it, with `¿` for each letter that the ROM's font lacks.
fn as_read(text: &str) -> String {
    let read = |it: char| {
        if it.is_alphabetic() && !it.is_ascii() {
            '¿'
        } else {
            it
        }
    };
    text.chars().map(read).collect()
}

fn text_variable(machine: &Machine, name: &str) -> Result<String, Difference> {
    Ok(machine.variable(name)?.to_string())
}

fn number_variable(machine: &Machine, name: &str) -> Result<usize, Difference> {
    match machine.variable(name)? {
        Value::Number(number) if number >= 0.0 => Ok(number as usize),
        other => Err(Difference::new(name, "a number from 0 up", other)),
    }
}
