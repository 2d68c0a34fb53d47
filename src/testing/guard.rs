//! Ending a test at a BASIC error or a reset, unless that is the next that the test expects.

use crate::cpc::Micros;
use crate::drive::script::{Fault, Predicate, Step};
use crate::drive::{Error, Machine};

pub(super) struct Guard {
    /// How often BASIC had been at its prompt at the last look, and when it had last been reset.
    prompts: u64,
    reset: Option<Micros>,
    /// The first steps that may expect the next error, and the next reset.
    error_from: usize,
    reset_from: usize,
}

impl Guard {
    pub fn new(machine: &Machine) -> Self {
        Self {
            prompts: machine.observer.prompts,
            reset: None,
            error_from: 0,
            reset_from: 0,
        }
    }

    /// After each frame of the step that has this index.
    pub fn check(&mut self, machine: &Machine, steps: &[&Step], index: usize) -> Result<(), Fault> {
        if let Some(reset) = machine.unasked_reset()
            && self.reset.replace(reset.time) != Some(reset.time)
        {
            let mut later = predicates(steps, self.reset_from.max(index));
            let expected = later.find(|(_, predicate)| **predicate == Predicate::Reset);
            let (found, _) = expected.ok_or_else(|| Fault::Reset(reset.clone()))?;
            self.reset_from = found + 1;
        }
        let prompts = std::mem::replace(&mut self.prompts, machine.observer.prompts);
        if let Some(error) = &machine.observer.error
            && prompts < self.prompts
        {
            let mut later = predicates(steps, self.error_from.max(index));
            let next = later.find_map(|(found, predicate)| match predicate {
                Predicate::Error(pattern) => Some((found, pattern)),
                _ => None,
            });
            let expected = next.filter(|(_, pattern)| pattern.fits(error));
            let (found, _) = expected.ok_or_else(|| Error::Basic(error.clone()))?;
            self.error_from = found + 1;
        }
        Ok(())
    }
}

/// What the steps from this one on expect to be true, each with its step's index.
fn predicates<'a>(steps: &[&'a Step], from: usize) -> impl Iterator<Item = (usize, &'a Predicate)> {
    let later = steps.iter().enumerate().skip(from);
    later.filter_map(|(index, step)| {
        let condition = step.command.condition()?;
        (!condition.is_negated).then_some((index, &condition.predicate))
    })
}
