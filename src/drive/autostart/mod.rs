//! Starting what is in the machine, as its owner would.

mod choice;
mod programs;
#[cfg(test)]
mod tests;

pub(crate) use choice::{named_file, obvious_file};

use super::addresses::CAS_IN_OPEN;
use super::opcodes::FAR_CALL;
use super::{Error, Machine, Routine};
use crate::cpc::Micros;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Nothing,
    /// A BASIC program on the disc.
    Basic(String),
    /// A line to type at the prompt.
    Command(String),
    /// The file of this name on the tape, or with none the first.
    Tape(String),
}

impl Start {
    /// It ends as a BASIC program on the disc enters its first line, once a command is typed, or
    /// once a tape moves.
    pub fn routine(&self, machine: &Machine) -> Routine {
        let routine = Routine::new();
        match self {
            Self::Nothing => routine,
            Self::Basic(name) => routine.start_program(name),
            Self::Command(command) => routine.command(&format!("{command}\n")),
            Self::Tape(name) => {
                let has_drive = !machine.cpc.drives().is_empty();
                let choice = if has_drive { "|tape:" } else { "" };
                let typed = routine.command(&format!("{choice}run\"{name}\n"));
                typed.wait(0.5).press_play()
            }
        }
    }
}

/// Runs a program from the disc, or from the tape if there is no disc, until it starts.
pub(super) fn program(name: &str, machine: &Machine) -> Routine {
    let has_only_tape = machine.disc().is_none() && machine.cpc.cassette().counter().1 > Micros(0);
    // A disc ROM takes over the cassette's entries, and `!` does away with "Press PLAY".
    let needs_no_help = name.starts_with('!') && machine.peek(CAS_IN_OPEN) != FAR_CALL;
    if has_only_tape && !needs_no_help {
        Start::Tape(name.into()).routine(machine).await_tape()
    } else {
        Routine::new().start_program(name)
    }
}

impl Machine {
    /// Starts what is in the drive or the deck, with nobody watching. For a tape too, it returns as
    /// a BASIC program enters its first line; for machine code, when the tape has stopped.
    pub(crate) fn autostart(&mut self, start: &Start) -> Result<(), Error> {
        let routine = start.routine(self);
        self.perform(match start {
            Start::Tape(_) => routine.await_tape(),
            _ => routine,
        })
    }
}
