//! What works the machine during a run, beside the person at its window: a script, the debugger's
//! prompt, or an editor.

use std::fmt::Display;

use anyhow::{Result, anyhow};

use crate::debug::Debugger;
use crate::drive::{Machine, Task};

/// The run ends when it stops.
pub(in crate::cli) trait Driver: Task<Stop = Result<()>> {
    /// The place of the first check that has not passed yet.
    fn unfinished(&self) -> Option<String> {
        None
    }

    /// Why the run has been given up, with whatever it can add to that.
    fn failure(&self, why: &dyn Display, _machine: &Machine) -> anyhow::Error {
        anyhow!("{why}")
    }

    /// Its debugger, while that holds the program still.
    fn stopped_debugger(&mut self) -> Option<&mut Debugger> {
        None
    }

    /// The window's pause key has been pressed. Returns whether it has seen to that itself.
    fn pause_or_resume(&mut self, _machine: &mut Machine) -> bool {
        false
    }
}
