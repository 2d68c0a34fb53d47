//! Waiting, with nobody at the machine, for a program to end and for its sound to die away.

use super::routine::asks_for_play;
use super::{Activity, Error, Machine, Routine, Task, frames_in};

/// Stops when what was started has ended, or has reset the machine. It presses a key
/// whenever the tape waits for one.
#[derive(Clone, Default)]
pub(crate) struct ProgramEnd {
    pressing: Option<Routine>,
    has_run_a_frame: bool,
}

impl Task for ProgramEnd {
    type Stop = Result<(), Error>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Self::Stop> {
        if std::mem::take(&mut self.has_run_a_frame) && asks_for_play(machine) {
            self.pressing = Some(Routine::new().press("SPACE"));
        }
        if let Some(pressing) = &mut self.pressing {
            if let Err(error) = pressing.advance(machine)? {
                return Some(Err(error));
            }
            self.pressing = None;
        }
        if machine.has_ended() || machine.unasked_reset().is_some() {
            return Some(Ok(()));
        }
        self.has_run_a_frame = true;
        machine.checked_frame().err().map(Err)
    }
}

/// Stops after a second of silence: notes outlast the program that queued them.
#[derive(Clone, Default)]
pub(crate) struct SoundEnd {
    silent_frames: u64,
}

impl Task for SoundEnd {
    type Stop = Result<(), Error>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Self::Stop> {
        machine.frame();
        if machine.cpc.is_silent() {
            self.silent_frames += 1;
        } else {
            self.silent_frames = 0;
        }
        (self.silent_frames == frames_in(1.0)).then_some(Ok(()))
    }
}

impl Machine {
    /// Whether BASIC has come back to its prompt since something was started there.
    pub(crate) fn has_ended(&self) -> bool {
        let observer = &self.observer;
        let is_new = observer.prompts > observer.prompts_at_start || observer.resumed_at_prompt;
        is_new && self.activity() == Activity::AtPrompt
    }
}
