//! Making a failing game short: first by dropping steps, then by making plainer choices.

use super::{Choices, Failure};

/// `replay` plays a game with the given choices, and is called `limit` times at most.
pub(super) fn shrink(
    failure: Failure,
    limit: usize,
    replay: impl Fn(Choices) -> Option<Failure>,
) -> Failure {
    let mut search = Search {
        best: failure,
        tries_left: limit,
        replay,
    };
    loop {
        let before = search.best.choices().clone();
        search.drop_steps();
        search.lower_choices();
        if search.best.choices() == &before {
            return search.best;
        }
    }
}

struct Search<F> {
    best: Failure,
    tries_left: usize,
    replay: F,
}

impl<F: Fn(Choices) -> Option<Failure>> Search<F> {
    /// Keeps the changed game if it is simpler and differs on the same subject.
    fn attempt(&mut self, change: impl FnOnce(&mut Choices)) -> bool {
        if self.tries_left == 0 {
            return false;
        }
        self.tries_left -= 1;
        let mut choices = self.best.choices().clone();
        change(&mut choices);
        let best = &self.best;
        let better = (self.replay)(choices).filter(|found| {
            found.difference().subject == best.difference().subject
                && (found.steps(), found.choices()) < (best.steps(), best.choices())
        });
        better.map(|found| self.best = found).is_some()
    }

    /// Runs of half the steps, then of a quarter, down to single ones. The last step stays.
    fn drop_steps(&mut self) {
        let mut length = self.best.steps() / 2;
        while length > 0 {
            let mut end = self.best.steps() - 1;
            while end >= length {
                let start = end - length;
                self.attempt(|choices| drop(choices.drain(start..end)));
                end = start.min(self.best.steps() - 1);
            }
            length /= 2;
        }
    }

    /// Each choice goes to 0 if it can, and else down by bisection.
    fn lower_choices(&mut self) {
        for step in 0..self.best.steps() {
            let choice =
                |search: &Self, at: usize| search.best.choices().get(step)?.get(at).copied();
            let mut at = 0;
            while choice(self, at).is_some() {
                let mut floor = 0;
                while let Some(now) = choice(self, at).filter(|&now| now > floor) {
                    let lower = if floor == 0 { 0 } else { floor.midpoint(now) };
                    if !self.attempt(|choices| choices[step][at] = lower) {
                        floor = lower + 1;
                    }
                }
                at += 1;
            }
        }
    }
}
