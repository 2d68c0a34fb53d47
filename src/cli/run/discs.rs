//! The discs of a run, and saving what the CPC writes to them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::media::{LoadFlags, Media};
use super::{Options, saving};
use crate::cli::files::{self, HostFiles, Limit};
use crate::cli::output;
use crate::console::{DiscSet, Slot};
use crate::drive::Machine;
use crate::media::disc::Disc;
use crate::project::OpenDisc;

/// Where a disc is saved.
struct DiscFile {
    /// How messages call the disc.
    name: PathBuf,
    /// With the bytes that this run last read there, or wrote.
    file: Option<(PathBuf, Vec<u8>)>,
}

impl DiscFile {
    fn slot(disc: &OpenDisc, may_write_to_file: bool) -> Slot<Self> {
        let bytes = disc.image.clone().filter(|_| may_write_to_file);
        let image = Self {
            name: disc.name.clone(),
            file: bytes.map(|bytes| (disc.name.clone(), bytes)),
        };
        Slot::new(disc.disc.clone(), image)
    }

    /// If the disc has no file, or that cannot be written, a new one takes its place. Returns why
    /// the old one could not be.
    fn save(&mut self, disc: &Disc) -> Result<Option<anyhow::Error>> {
        let mut refusal = None;
        if let Some((path, known)) = &mut self.file {
            let Err(error) = replace(path, known, disc) else {
                return Ok(None);
            };
            refusal = Some(error);
        }
        let bytes = disc.to_dsk();
        let write = |path: &Path| files::write(path, &bytes);
        let path = saving::write_new(&saving::stem(&self.name), "dsk", write)?;
        output::note(format_args!(
            "the changed disc is saved as {}",
            path.display()
        ));
        self.file = Some((path, bytes));
        Ok(refusal)
    }
}

/// Writes over an image, unless someone else has since it held `known`, which is then brought up to
/// date.
fn replace(path: &Path, known: &mut Vec<u8>, disc: &Disc) -> Result<()> {
    let bytes = files::rewritten(path, known, disc)?;
    if path.exists() {
        files::change(path, Limit::DISC, |now| {
            ensure!(
                now == known,
                "{} has been changed by another program during the run, and is left as it is",
                path.display()
            );
            Ok(bytes.clone())
        })?;
    } else {
        files::write(path, &bytes)?;
    }
    *known = bytes;
    Ok(())
}

pub(super) struct Discs {
    disc_set: DiscSet<DiscFile>,
    saves: bool,
}

impl Discs {
    pub fn insert(
        media: &Media,
        options: &Options,
        machine: &mut Machine,
        is_watched: bool,
    ) -> Result<Self> {
        let for_a = media
            .opened
            .discs
            .iter()
            .map(|disc| DiscFile::slot(disc, !is_watched));
        let mut in_b = None;
        if let Some(path) = &options.drive_b {
            let flags = LoadFlags {
                model: Some(machine.model()),
                ..LoadFlags::default()
            };
            let media = Media::load(&HostFiles::default(), std::slice::from_ref(path), flags)?;
            ensure!(
                media.opened.discs.len() == 1,
                "{} is not one disc, for drive B",
                path.display()
            );
            in_b = media
                .opened
                .discs
                .first()
                .map(|disc| DiscFile::slot(disc, true));
        }
        for drive in machine.cpc.drives_mut() {
            drive.write_protected = options.write_protect;
        }
        Ok(Self {
            disc_set: DiscSet::insert(for_a.collect(), in_b, machine),
            saves: options.saves_discs(),
        })
    }

    /// Saves the discs that have changed and have since been left alone, or at once if `now`. It is
    /// an error too if one had to go to another file than its own.
    pub fn save(&mut self, machine: &Machine, now: bool) -> Result<()> {
        let mut outcome = Ok(());
        for slot in self.disc_set.due(machine, now) {
            if let Some(disc) = slot.unsaved().filter(|_| self.saves) {
                let saved = slot.label.save(&disc).and_then(|refusal| {
                    slot.mark_saved();
                    refusal.map_or(Ok(()), Err)
                });
                outcome = outcome.and(saved);
            }
        }
        outcome
    }

    /// Puts the next disc in drive A, and returns its name.
    pub fn change(&mut self, machine: &mut Machine) -> Result<String> {
        self.save(machine, true)?;
        let image = self.disc_set.change(machine);
        let image = image.context("there is no other disc: name several when you start")?;
        Ok(saving::stem(&image.name))
    }
}
