//! Seeded choices, remembered step by step.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The choices of each step of a game.
pub(super) type Rolls = Vec<Vec<usize>>;

#[derive(Clone)]
pub(super) struct Dice {
    pub seed: u64,
    /// A named generator, used raw: seeds are in users' reports, and must outlive versions.
    generator: Xoshiro256PlusPlus,
    planned: Rolls,
    pub rolled: Rolls,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self::loaded(seed, Rolls::new())
    }

    /// Gives these choices where there are any, and random ones beyond.
    pub fn loaded(seed: u64, planned: Rolls) -> Self {
        Self {
            seed,
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            planned,
            rolled: Rolls::new(),
        }
    }

    pub fn next_step(&mut self) {
        self.rolled.push(Vec::new());
    }

    pub fn below(&mut self, count: usize) -> usize {
        let random = (self.generator.next_u64() % count as u64) as usize;
        let steps = self.rolled.len();
        let Some(step) = self.rolled.last_mut() else {
            return random;
        };
        let planned = (self.planned.get(steps - 1)).and_then(|rolls| rolls.get(step.len()));
        let roll = planned.map_or(random, |roll| roll % count);
        step.push(roll);
        roll
    }
}
