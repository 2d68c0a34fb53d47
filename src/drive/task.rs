//! Work on a machine that takes time, and that can be left and resumed at the end of any frame.

use super::{Error, Machine};
use crate::cpc::Micros;

/// Typing, a script, the wait for a program's end. Whoever holds the loop calls
/// [`advance`](Self::advance) again and again, and does what it likes in between: shows the frame,
/// records it, or drops the task.
pub(crate) trait Task {
    /// Why it stopped.
    type Stop;

    /// Runs the machine to the end of its current frame, and returns `None`; or else stops before
    /// that, perhaps at once, and says why.
    fn advance(&mut self, machine: &mut Machine) -> Option<Self::Stop>;
}

impl<T: Task + ?Sized> Task for &mut T {
    type Stop = T::Stop;

    fn advance(&mut self, machine: &mut Machine) -> Option<T::Stop> {
        T::advance(self, machine)
    }
}

/// Leaves the machine to itself. It stops only if the machine cannot go on.
pub(crate) struct FreeRun;

impl Task for FreeRun {
    type Stop = Error;

    fn advance(&mut self, machine: &mut Machine) -> Option<Error> {
        machine.checked_frame().err()
    }
}

impl Machine {
    /// Runs a task until it stops, with nothing between its frames.
    pub(crate) fn perform<T: Task>(&mut self, mut task: T) -> T::Stop {
        loop {
            if let Some(stop) = task.advance(self) {
                return stop;
            }
        }
    }

    /// Runs to the end of the frame, and fails if a snapshot has called on ROMs that are not its own.
    pub(super) fn checked_frame(&mut self) -> Result<(), Error> {
        self.frame();
        self.check_roms()
    }

    pub(crate) fn check_roms(&self) -> Result<(), Error> {
        self.observer.check_roms()
    }
}

/// A limit on a run's emulated time.
#[derive(Clone, Copy)]
pub(crate) struct TimeLimit {
    seconds: f64,
    end: Micros,
}

impl TimeLimit {
    /// Counted from now. A wait of just this long is within it.
    pub fn new(machine: &Machine, seconds: f64) -> Self {
        let end = machine.cpc.now() + Micros::from_seconds(seconds) + Micros::FRAME;
        Self { seconds, end }
    }

    pub fn check(self, machine: &Machine) -> Result<(), Error> {
        if machine.cpc.now() >= self.end {
            return Err(Error::TimedOut(self.seconds));
        }
        Ok(())
    }
}
