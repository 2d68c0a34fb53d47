//! The discs at hand: which is in which drive, and which the CPC has changed.

use std::sync::Arc;

use crate::drive::Machine;
use crate::media::disc::Disc;

/// A disc is due to be saved once it has been left alone for this many frames.
const QUIET_FRAMES: u64 = 25;

/// A disc, with whatever its owner needs to save it.
pub(crate) struct Slot<Label> {
    pub label: Label,
    /// As it was last saved, or as it came.
    saved: Arc<Disc>,
    /// As the machine had it when it last changed, and the frame at which that was.
    latest: Arc<Disc>,
    changed_at: u64,
}

impl<Label> Slot<Label> {
    pub fn new(disc: Arc<Disc>, label: Label) -> Self {
        Self {
            label,
            saved: disc.clone(),
            latest: disc,
            changed_at: 0,
        }
    }

    /// The disc, if it is not as it was last saved.
    pub fn unsaved(&self) -> Option<Arc<Disc>> {
        let is_saved = Arc::ptr_eq(&self.latest, &self.saved) || self.latest == self.saved;
        (!is_saved).then(|| self.latest.clone())
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.latest.clone();
    }
}

pub(crate) struct DiscSet<Label> {
    /// The first is in drive A, and the others wait their turn.
    for_a: Vec<Slot<Label>>,
    in_b: Option<Slot<Label>>,
}

impl<Label> DiscSet<Label> {
    /// Puts the first disc for each drive in it.
    pub fn insert(
        for_a: Vec<Slot<Label>>,
        in_b: Option<Slot<Label>>,
        machine: &mut Machine,
    ) -> Self {
        let slots = [for_a.first(), in_b.as_ref()];
        for (drive, slot) in machine.cpc.drives_mut().iter_mut().zip(slots) {
            drive.disc = slot.map(|slot| slot.latest.clone());
        }
        Self { for_a, in_b }
    }

    /// Looks at the drives, as it must after each frame. Returns the discs that have just been
    /// left alone for long enough, or all that are in a drive if it is time to save `now`.
    pub fn due(&mut self, machine: &Machine, now: bool) -> Vec<&mut Slot<Label>> {
        let (frame, mut due) = (machine.frames(), Vec::new());
        let slots = [self.for_a.first_mut(), self.in_b.as_mut()];
        for (drive, slot) in machine.cpc.drives().iter().zip(slots) {
            let (Some(disc), Some(slot)) = (&drive.disc, slot) else {
                continue;
            };
            if !Arc::ptr_eq(disc, &slot.latest) {
                (slot.latest, slot.changed_at) = (disc.clone(), frame);
            }
            if now || frame.abs_diff(slot.changed_at) == QUIET_FRAMES {
                due.push(slot);
            }
        }
        due
    }

    /// Puts the next disc in drive A, if there is another.
    pub fn change(&mut self, machine: &mut Machine) -> Option<&Label> {
        if self.for_a.len() < 2 {
            return None;
        }
        self.due(machine, false);
        self.for_a.rotate_left(1);
        let slot = &self.for_a[0];
        machine.cpc.drives_mut().first_mut()?.disc = Some(slot.latest.clone());
        Some(&slot.label)
    }
}
