//! Seeing which way an `IF` goes.
//!
//! BASIC does not note the statement directly after `THEN` or `ELSE`. So an `IF` that may lead to
//! one is run an instruction at a time, until BASIC's text pointer, HL, steps over the `THEN`. The
//! condition's value is in its accumulator by then.

use super::statement::{Choice, Statement};
use crate::drive::Machine;

/// An `IF` whose condition is being worked out.
#[derive(Clone, Copy)]
pub(super) struct Deciding {
    choice: Choice,
    /// The address of its line's body.
    pub body: u16,
    /// Whether HL pointed to the `THEN` before the latest instruction.
    was_at_then: bool,
}

impl Deciding {
    /// None unless the statement is an `IF` that can lead directly to another.
    pub fn begin(statement: &Statement, body: u16) -> Option<Self> {
        let choice = statement.choice?;
        choice.if_true.or(choice.if_false)?;
        Some(Self {
            choice,
            body,
            was_at_then: false,
        })
    }

    /// After each instruction. Once it is decided, this gives the index in the line of the
    /// statement that follows directly, if one does.
    pub fn look(&mut self, machine: &Machine) -> Option<Option<usize>> {
        let then = self.body.wrapping_add(self.choice.then as u16);
        let past_then = machine.cpc.cpu().hl.wrapping_sub(then);
        let was_at_then = std::mem::replace(&mut self.was_at_then, past_then == 0);
        (was_at_then && past_then == 1).then(|| match machine.accumulator_is_true() {
            Some(true) => self.choice.if_true,
            Some(false) => self.choice.if_false,
            None => None,
        })
    }
}
