//! One run, from power-on to the saving of all that it made.

use anyhow::{Result, anyhow};

use super::outputs::{Outputs, first_failure};
use super::record::Recording;
use super::{Driver, Media, Options, follow};
use crate::cli::{output, signals};
use crate::console::Console;
use crate::cpc::Keys;
use crate::debug::Profile;
use crate::drive::autostart::Start;
use crate::drive::{Error, Machine, Reset, Task, TimeLimit};

/// Why the run has stopped, if not because of its task.
pub(super) enum Halt {
    Signal,
    TimedOut(Error),
    Failed(anyhow::Error),
}

impl From<Halt> for anyhow::Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Signal => anyhow!("the run was interrupted"),
            Halt::TimedOut(error) => error.into(),
            Halt::Failed(error) => error,
        }
    }
}

pub(super) struct Session {
    pub media: Media,
    pub machine: Machine,
    pub outputs: Outputs,
    limit: Option<TimeLimit>,
    recording: Option<Recording>,
    profile: Option<Profile>,
    /// The frame in which what was started took over.
    first_frame: u64,
}

impl Session {
    pub fn new(options: &Options, media: Media, start: &Start, is_watched: bool) -> Result<Self> {
        let mut machine = media.machine(options)?;
        let recording = Recording::prepare(options, &media, start, &machine)?;
        let profile = follow::begin(options, &media, &mut machine);
        let outputs = Outputs::new(options, &media, &mut machine, is_watched)?;
        machine.cpc.listen(outputs.wants_sound());
        machine.cpc.show(options.draw);
        Ok(Self {
            media,
            machine,
            outputs,
            limit: None,
            recording,
            profile,
            first_frame: 0,
        })
    }

    /// The time limit counts from now, so that it leaves out booting and loading a listing.
    pub fn start_clock(&mut self, seconds: Option<f64>) {
        self.limit = seconds.map(|seconds| TimeLimit::new(&self.machine, seconds));
        self.first_frame = self.machine.frames();
    }

    pub fn remove_time_limit(&mut self) {
        self.limit = None;
    }

    /// Runs a task as fast as it goes, with no window.
    pub fn perform<T: Task>(&mut self, mut task: T) -> Result<T::Stop, Halt> {
        loop {
            if let Some(stop) = task.advance(&mut self.machine) {
                return Ok(stop);
            }
            let mut samples = Vec::new();
            if self.outputs.wants_sound() {
                samples = self.machine.cpc.take_samples();
            }
            self.frame_ended(&samples)?;
        }
    }

    pub fn frame_ended(&mut self, samples: &[[i16; 2]]) -> Result<(), Halt> {
        if let Some(limit) = self.limit {
            limit.check(&self.machine).map_err(Halt::TimedOut)?;
        }
        self.outputs.add_sound(samples).map_err(Halt::Failed)?;
        if signals::has_come() {
            return Err(Halt::Signal);
        }
        Ok(())
    }

    /// Names the line at which a script ran out of time.
    pub fn explain(&self, halt: Halt, driver: Option<&dyn Driver>) -> anyhow::Error {
        match (halt, driver) {
            (Halt::TimedOut(error), Some(driver)) => driver.failure(&error, &self.machine),
            (halt, _) => halt.into(),
        }
    }

    /// Names the file and the line in a script's failure, if that is a reset.
    pub fn place_reset(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref::<Reset>() {
            Some(reset) => anyhow!(
                "{}: {reset}. If that is meant, say so in the script with `until reset`",
                self.media.place_of_reset(reset)
            ),
            None => error,
        }
    }

    /// Saves all that is due, however the run went. A recording is made from a console's keys.
    pub fn finish(mut self, outcome: Result<()>, console: Option<&Console>) -> Result<()> {
        let recorded = match (self.recording, console) {
            (Some(recording), Some(console)) => {
                recording.save(self.first_frame, console, &self.machine)
            }
            _ => Ok(()),
        };
        // A key that was being typed must not stay down in a snapshot.
        self.machine.hold_too(Keys::NONE);
        let saved = self.outputs.finish(&mut self.machine);
        let print = |profile: Profile| follow::print_profile(&profile, &mut self.machine);
        let results = [outcome, saved, recorded, self.profile.map_or(Ok(()), print)];
        if signals::has_come() {
            // The process is about to end with the signal's status, so failures are told now.
            output::finish(first_failure(results));
            return Ok(());
        }
        first_failure(results)
    }
}
