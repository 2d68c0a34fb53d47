//! The files that a run writes as it goes, and when it ends.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::capture::{Gif, Wav};
use super::discs::Discs;
use super::tape::TapeOut;
use super::{Media, Options};
use crate::cli::{files, output};
use crate::drive::Machine;

pub(super) struct Outputs {
    pub discs: Discs,
    pub gif: Option<Gif>,
    wav: Option<Wav>,
    tape: TapeOut,
    state: Option<PathBuf>,
}

impl Outputs {
    /// Inserts the discs too.
    pub fn new(
        options: &Options,
        media: &Media,
        machine: &mut Machine,
        is_watched: bool,
    ) -> Result<Self> {
        Ok(Self {
            discs: Discs::insert(media, options, machine, is_watched)?,
            gif: None,
            wav: options.wav.as_deref().map(Wav::create).transpose()?,
            tape: TapeOut::new(options, media.stem()),
            state: options.save_state.clone(),
        })
    }

    pub fn wants_sound(&self) -> bool {
        self.wav.is_some()
    }

    pub fn add_sound(&mut self, samples: &[[i16; 2]]) -> Result<()> {
        self.wav.as_mut().map_or(Ok(()), |wav| wav.add(samples))
    }

    /// After each frame in a window, where the CPC's saves do not wait for the run's end.
    pub fn keep_up(&mut self, machine: &Machine) -> Result<()> {
        let mut recorded = Ok(());
        if let (Some(gif), Some((1.., picture))) = (&mut self.gif, machine.cpc.picture()) {
            recorded = gif.add(picture).inspect_err(|_| self.gif = None);
        }
        let saved = self.discs.save(machine, false);
        first_failure([recorded, saved, self.tape.save(machine, false)])
    }

    /// Writes each, whatever happens to the others.
    pub fn finish(mut self, machine: &mut Machine) -> Result<()> {
        machine.cpc.catch_up();
        let write_state = |path: PathBuf| files::write(&path, &machine.snapshot().to_bytes());
        let finish_gif = |gif: Gif| gif.finish().map(|path| drop(saved(&path)));
        first_failure([
            self.discs.save(machine, true),
            self.tape.finish(machine),
            self.wav.map_or(Ok(()), Wav::finish),
            self.gif.map_or(Ok(()), finish_gif),
            self.state.map_or(Ok(()), write_state),
        ])
    }
}

/// The others are told as warnings.
pub(super) fn first_failure(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    // A closed pipe is no failure, and must not hide one.
    errors.sort_by_key(output::is_closed_pipe);
    let mut errors = errors.into_iter();
    let first = errors.next();
    for error in errors.filter(|error| !output::is_closed_pipe(error)) {
        output::warn(format_args!("{error:#}"));
    }
    first.map_or(Ok(()), Err)
}

/// Tells the terminal, and returns the message for the window.
pub(super) fn saved(path: &Path) -> String {
    output::note(format_args!("saved {}", path.display()));
    format!("Saved {}", path.display())
}
