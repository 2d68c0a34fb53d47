//! Comparing a BASIC program with a model of it in Rust, on seeded input.
//!
//! A model makes its own moves, and takes every choice from the [`Player`]. A game is therefore
//! just a list of numbers, and any shorter list is a sensible game too: that is what lets a failure
//! shrink with no help from the model.

mod chooser;
mod difference;
mod failure;
mod player;
mod shrink;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use chooser::{Choices, Chooser};
pub use difference::{Difference, compare};
pub use failure::Failure;
pub(crate) use failure::write_report;
pub use player::Player;

use crate::debug::Coverage;
use crate::drive::Setup;
use crate::media::disc::Disc;

const DEFAULT_STEP_LIMIT: usize = 100;
const DEFAULT_SHRINK_LIMIT: usize = 300;

/// What a BASIC program should do, written in Rust. A [`Comparison`] plays the two side by side.
///
/// ```
#[doc = include_str!("../../../docs/examples/bank.rs")]
/// ```
pub trait Reference: Clone {
    /// Chooses a move, makes it both here and on the machine, and compares the answers.
    ///
    /// Every choice must come from [`Player::choose`] or [`Player::pick`], or a game cannot be
    /// played again. A failure shrinks towards the first choices, so put the plainest first.
    fn step(&mut self, player: &mut Player) -> Result<(), Difference>;

    /// Whether no step is left to make. Otherwise a game ends at [`Comparison::with_step_limit`].
    fn is_over(&self) -> bool {
        false
    }
}

/// A running BASIC program, from which any number of games are played against a [`Reference`].
///
/// Each game has its own copy of the machine, so threads can share one comparison.
#[derive(Clone, Debug)]
pub struct Comparison {
    start: Player,
    step_limit: usize,
    shrink_limit: usize,
}

impl Comparison {
    /// Boots a machine, inserts the disc and types `RUN"program`.
    pub fn new(setup: &Setup, disc: Disc, program: &str) -> Result<Self, Failure> {
        let mut start = Player::new(setup.power_on());
        match start.boot_and_run(disc, program) {
            Ok(()) => Ok(Self {
                start,
                step_limit: DEFAULT_STEP_LIMIT,
                shrink_limit: DEFAULT_SHRINK_LIMIT,
            }),
            Err(difference) => Err(Failure::new(start, difference)),
        }
    }

    /// Does once what every game starts with, such as waiting for the program to load.
    pub fn prepare(
        mut self,
        opening: impl FnOnce(&mut Player) -> Result<(), Difference>,
    ) -> Result<Self, Failure> {
        match opening(&mut self.start) {
            Ok(()) => Ok(self),
            Err(difference) => Err(Failure::new(self.start, difference)),
        }
    }

    /// Ends each game after this many steps, and not after 100.
    #[must_use]
    pub fn with_step_limit(mut self, steps: usize) -> Self {
        self.step_limit = steps;
        self
    }

    /// Tries at most this many games, and not 300, to shorten a failure.
    #[must_use]
    pub fn with_shrink_limit(mut self, games: usize) -> Self {
        self.shrink_limit = games;
        self
    }

    /// Counts the statements that the games run, from now on.
    pub(crate) fn covering(mut self, coverage: &[Arc<Coverage>]) -> Self {
        if !coverage.is_empty() {
            self.start.machine.cover(coverage);
        }
        self
    }

    /// Plays one game, and returns the reference as it ended. The same seed gives the same game.
    ///
    /// On a difference, it returns the shortest game that it can find which differs likewise.
    pub fn play<R: Reference>(&self, reference: &R, seed: u64) -> Result<R, Failure> {
        let replay = |choices: Choices| {
            let steps = choices.len();
            self.game(reference, Chooser::replaying(seed, choices), steps)
                .err()
        };
        self.game(reference, Chooser::new(seed), self.step_limit)
            .map_err(|failure| shrink::shrink(failure, self.shrink_limit, replay))
    }

    fn game<R: Reference>(
        &self,
        reference: &R,
        chooser: Chooser,
        steps: usize,
    ) -> Result<R, Failure> {
        let (mut reference, mut player) = (reference.clone(), self.start.clone());
        player.chooser = chooser;
        for _ in 0..steps {
            if reference.is_over() {
                break;
            }
            player.chooser.next_step();
            if let Err(difference) = reference.step(&mut player) {
                return Err(Failure::new(player, difference));
            }
        }
        Ok(reference)
    }
}
