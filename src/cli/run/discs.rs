//! The discs of a run: which is in which drive, and saving what the CPC writes to them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::media::{Media, NamedDisc};
use super::{Options, saving};
use crate::cli::files;
use crate::drive::Machine;
use crate::media::disc::Disc;

/// A disc is saved once it has been left alone for this many frames.
const QUIET_FRAMES: u64 = 25;

struct Slot {
    /// As the host has it.
    saved: Arc<Disc>,
    /// As the machine had it when it last changed, and the frame at which that was.
    latest: (Arc<Disc>, u64),
    name: PathBuf,
    file: Option<PathBuf>,
}

impl Slot {
    fn new(disc: &NamedDisc, may_write_to_file: bool) -> Self {
        Self {
            saved: disc.disc.clone(),
            latest: (disc.disc.clone(), 0),
            name: disc.name.clone(),
            file: (disc.is_file && may_write_to_file).then(|| disc.name.clone()),
        }
    }

    fn save(&mut self) -> Result<()> {
        let disc = self.latest.0.clone();
        if Arc::ptr_eq(&disc, &self.saved) {
            return Ok(());
        }
        if disc != self.saved {
            let (image, stem) = (disc.to_dsk(), saving::stem(&self.name));
            let write = |path: &Path| files::write(path, &image);
            saving::keep("the changed disc", &mut self.file, (&stem, "dsk"), write)?;
        }
        self.saved = disc;
        Ok(())
    }
}

pub(super) struct Discs {
    /// The first is in drive A, and the others wait their turn.
    for_a: Vec<Slot>,
    in_b: Option<Slot>,
    saves: bool,
}

impl Discs {
    pub fn insert(
        media: &Media,
        options: &Options,
        machine: &mut Machine,
        is_watched: bool,
    ) -> Result<Self> {
        let mut discs = Self {
            for_a: (media.discs.iter().map(|disc| Slot::new(disc, !is_watched))).collect(),
            in_b: None,
            saves: options.saves_discs(),
        };
        if let Some(path) = &options.drive_b {
            let media = Media::load(std::slice::from_ref(path), machine.model().basic())?;
            ensure!(
                media.discs.len() == 1,
                "{} is not one disc, for drive B",
                path.display()
            );
            discs.in_b = media.discs.first().map(|disc| Slot::new(disc, true));
        }
        for (drive, slot) in machine.cpc.drives_mut().iter_mut().zip(discs.in_drives()) {
            drive.disc = slot.map(|slot| slot.saved.clone());
            drive.write_protected = options.write_protect;
        }
        Ok(discs)
    }

    fn in_drives(&mut self) -> [Option<&mut Slot>; 2] {
        [self.for_a.first_mut(), self.in_b.as_mut()]
    }

    /// Saves the discs that have changed and have since been left alone, or at once if `now`.
    pub fn save(&mut self, machine: &Machine, now: bool) -> Result<()> {
        let (frame, saves) = (machine.frames(), self.saves);
        let mut outcome = Ok(());
        for (drive, slot) in machine.cpc.drives().iter().zip(self.in_drives()) {
            let (Some(disc), Some(slot)) = (&drive.disc, slot) else {
                continue;
            };
            if !Arc::ptr_eq(disc, &slot.latest.0) {
                slot.latest = (disc.clone(), frame);
            }
            if saves && (now || frame.abs_diff(slot.latest.1) == QUIET_FRAMES) {
                outcome = outcome.and(slot.save());
            }
        }
        outcome
    }

    /// Puts the next disc in drive A, and returns its name.
    pub fn change(&mut self, machine: &mut Machine) -> Result<String> {
        ensure!(
            self.for_a.len() > 1,
            "there is no other disc: name several when you start"
        );
        self.save(machine, true)?;
        self.for_a.rotate_left(1);
        let slot = &self.for_a[0];
        machine.cpc.drives_mut()[0].disc = Some(slot.latest.0.clone());
        Ok(saving::stem(&slot.name))
    }
}
