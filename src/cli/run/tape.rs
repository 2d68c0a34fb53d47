//! Keeping what the CPC saves to tape.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Options, saving};
use crate::cli::{files, output};
use crate::drive::Machine;

/// Fewer pulses than this are a program's stray writes to the port.
const FEWEST_PULSES: usize = 1000;

pub(super) struct TapeOut {
    file: Option<PathBuf>,
    /// What a new file is named after. Only a run in a window makes one.
    stem: Option<String>,
    /// How much of the recording is in the file, once that has been written.
    pulses_saved: Option<usize>,
}

impl TapeOut {
    pub fn new(options: &Options, stem: String) -> Self {
        Self {
            file: options.tape_out.clone(),
            stem: (!options.headless).then_some(stem),
            pulses_saved: None,
        }
    }

    /// Saves all that has been recorded, when the motor stops or at once if `now`.
    pub fn save(&mut self, machine: &Machine, now: bool) -> Result<()> {
        let deck = machine.cpc.cassette();
        let pulses = deck.recording().pulses().len();
        // Rewinding shortens the recording.
        self.pulses_saved = self.pulses_saved.map(|saved| saved.min(pulses));
        if pulses < self.pulses_saved.unwrap_or(0) + FEWEST_PULSES || deck.motor() && !now {
            return Ok(());
        }
        self.pulses_saved = Some(pulses);
        let write = |path: &Path| files::write_tape(path, deck.recording());
        match (&self.stem, &mut self.file) {
            (Some(stem), file) => saving::keep("the tape", file, (stem, "cdt"), write)?,
            (None, Some(path)) => write(path)?,
            (None, None) => output::note("what was saved to tape is not kept without --tape-out"),
        }
        Ok(())
    }

    pub fn finish(mut self, machine: &Machine) -> Result<()> {
        self.save(machine, true)?;
        if let (Some(path), None) = (self.file, self.pulses_saved) {
            let name = path.display();
            output::warn(format_args!(
                "nothing was saved to tape, so {name} is not written"
            ));
        }
        Ok(())
    }
}
