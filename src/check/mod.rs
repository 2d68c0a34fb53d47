//! Playing the BASIC games against the reference, through the keyboard and the screen.
//!
//! Each game has a [`Reference`] that plays as a person would, well and badly. Only the secret is
//! read from BASIC's variables, and those that Eleusis documents; every answer is read from the
//! screen.

mod casse_code;
mod eleusis;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use crate::drive::follow::Coverage;
use crate::drive::{Machine, Setup, Value};
use crate::media::disc::Disc;
use crate::media::filesystem;
use crate::testing::model::{Comparison, Difference, Failure, Player, Reference};
pub(crate) use tally::Tally;

/// Far more than any game takes.
const STEP_LIMIT: usize = 2000;
const SHRINK_LIMIT: usize = 120;
const LOADING_SECONDS: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    Eleusis,
    CasseCode,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Eleusis, Self::CasseCode];

    /// Its name on the disc.
    pub fn program(self) -> &'static str {
        match self {
            Self::Eleusis => "ELEUSIS",
            Self::CasseCode => "CASSE",
        }
    }

    pub fn is_on(self, disc: &Disc) -> bool {
        let name = format!("{}.BAS", self.program()).parse();
        name.is_ok_and(|name| filesystem::read(disc, name).is_ok())
    }

    pub fn default_games(self) -> u64 {
        match self {
            Self::Eleusis => 60,
            Self::CasseCode => 42,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Eleusis => "Eleusis",
            Self::CasseCode => "Casse-code",
        })
    }
}

/// Told of the work as it goes, from any thread.
pub(crate) trait Progress: Sync {
    fn expect(&self, _games: u64) {}
    fn advance(&self, _games: u64) {}
}

impl Progress for () {}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Differs(#[from] Failure),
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
}

/// A [`Reference`] that counts what it has compared.
trait Counting: Reference + Sync {
    fn tally(self) -> Tally;
}

/// A game to play: from where, against what, and with which seed.
type Fixture<'a, R> = (&'a Comparison, R, u64);

impl Check<'_> {
    pub fn run(&self, game: Game) -> Result<Tally, Fault> {
        match game {
            Game::Eleusis => eleusis::check(self),
            Game::CasseCode => casse_code::check(self),
        }
    }

    /// The game, loaded and showing `first_words`.
    fn load(&self, game: Game, first_words: &str) -> Result<Comparison, Failure> {
        let comparison =
            Comparison::new(self.setup, self.disc.clone(), game.program())?.covering(self.coverage);
        (comparison.with_step_limit(STEP_LIMIT).with_shrink_limit(0))
            .prepare(|player| player.wait_for(first_words, LOADING_SECONDS))
    }

    fn nth_seed(&self, index: u64) -> u64 {
        self.seed.wrapping_add(index)
    }

    /// Plays on all cores. The failure is that of the first game to fail, however they are shared.
    fn play<'a, R: Counting>(
        &self,
        count: u64,
        fixture: impl Fn(u64) -> Fixture<'a, R> + Sync,
    ) -> Result<Tally, Failure> {
        // In batches, so that no core is far ahead when an early game fails.
        let batch = 16 * rayon::current_num_threads() as u64;
        let mut total = Tally::default();
        for first in (0..count).step_by(batch as usize) {
            let tallies = Mutex::new(&mut total);
            let failed = (0..batch.min(count - first) as usize)
                .into_par_iter()
                .with_max_len(1)
                .find_map_first(|offset| {
                    let index = first + offset as u64;
                    let (comparison, reference, seed) = fixture(index);
                    match comparison.play(&reference, seed) {
                        Ok(ended) => {
                            let tally = ended.tally();
                            self.progress.advance(tally.sessions);
                            tallies.lock().expect("no game panics").add(tally);
                            None
                        }
                        Err(failure) => Some((index, failure)),
                    }
                });
            if let Some((index, failure)) = failed {
                return Err(self.shrunk(fixture(index)).unwrap_or(failure));
            }
        }
        Ok(total)
    }

    fn shrunk<R: Counting>(&self, (comparison, reference, seed): Fixture<R>) -> Option<Failure> {
        let comparison = comparison.clone().with_shrink_limit(SHRINK_LIMIT);
        (self.shrinks).then(|| comparison.play(&reference, seed).err())?
    }
}

/// People do not press keys at fixed times, and the games' chance depends on that.
fn dawdle(player: &mut Player) -> Result<(), Difference> {
    let frames = 1 + player.choose(50);
    player.wait(frames as f64 / 50.0)
}

/// In either letter case.
fn any_case(player: &mut Player, text: &str) -> String {
    player.pick(&[text.to_lowercase(), text.to_uppercase()])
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
