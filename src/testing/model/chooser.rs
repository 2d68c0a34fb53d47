//! Seeded choices, remembered step by step.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The choices of each step of a game.
pub(super) type Choices = Vec<Vec<usize>>;

#[derive(Clone)]
pub(super) struct Chooser {
    pub seed: u64,
    /// A named generator, used raw: seeds are in users' reports, and must outlive versions.
    generator: Xoshiro256PlusPlus,
    planned: Choices,
    pub made: Choices,
}

impl Chooser {
    pub fn new(seed: u64) -> Self {
        Self::replaying(seed, Choices::new())
    }

    /// Gives these choices where there are any, and random ones beyond.
    pub fn replaying(seed: u64, planned: Choices) -> Self {
        Self {
            seed,
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            planned,
            made: Choices::new(),
        }
    }

    pub fn next_step(&mut self) {
        self.made.push(Vec::new());
    }

    pub fn below(&mut self, count: usize) -> usize {
        let random = (self.generator.next_u64() % count as u64) as usize;
        let steps = self.made.len();
        let Some(step) = self.made.last_mut() else {
            return random;
        };
        let planned = self
            .planned
            .get(steps - 1)
            .and_then(|choices| choices.get(step.len()));
        let choice = planned.map_or(random, |choice| choice % count);
        step.push(choice);
        choice
    }
}
