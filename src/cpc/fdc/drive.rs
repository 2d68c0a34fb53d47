//! A disc drive: a head that steps, and a disc that turns five times a second.

use std::sync::Arc;

use crate::cpc::time::Micros;
use crate::media::disc::{Disc, Track};

/// One byte passes the head in 32 µs at 250 kbit/s.
pub(super) const BYTE: Micros = Micros(32);
pub(super) const REVOLUTION: Micros = Micros(BYTE.0 * Track::RAW_BYTES as u64);
/// The last cylinder that a 3-inch drive reaches. A larger disc implies a larger drive.
const LAST_CYLINDER: usize = 42;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drive {
    /// A write replaces this with a changed copy if anyone else holds it, which tells them.
    pub disc: Option<Arc<Disc>>,
    pub write_protected: bool,
    pub(in crate::cpc) cylinder: u8,
}

impl Drive {
    /// A single-sided disc is in a single-sided drive, which ignores the choice of head.
    fn side(&self, head: u8) -> u8 {
        head.min(self.sides() - 1)
    }

    pub(super) fn sides(&self) -> u8 {
        self.disc.as_ref().map_or(1, |disc| disc.sides())
    }

    pub(super) fn step(&mut self, steps: i16) {
        let cylinders = self.disc.as_ref().map_or(0, |disc| disc.cylinders());
        let last = LAST_CYLINDER.max(cylinders + 1).min(u8::MAX.into());
        self.cylinder = (i16::from(self.cylinder) + steps).clamp(0, last as i16) as u8;
    }

    pub(super) fn track(&self, head: u8) -> Option<&Track> {
        self.disc.as_ref()?.track(self.cylinder, self.side(head))
    }

    pub(super) fn track_mut(&mut self, head: u8) -> Option<&mut Track> {
        let side = self.side(head);
        Arc::make_mut(self.disc.as_mut()?).track_mut(self.cylinder, side)
    }

    /// The sectors that pass the head from `now` until the second index pulse, each with the time
    /// at which its header starts.
    pub(super) fn passing(&self, head: u8, now: Micros) -> Vec<(usize, Micros)> {
        let offsets = self.track(head).map_or(Vec::new(), Track::sector_offsets);
        let index = next_index(now) - REVOLUTION;
        [index, index + REVOLUTION]
            .into_iter()
            .flat_map(|index| {
                let times = offsets.iter().map(move |&at| index + BYTE * at as u64);
                times.enumerate()
            })
            .filter(|&(_, time)| time >= now)
            .collect()
    }
}

/// When the index hole next passes.
pub(super) fn next_index(now: Micros) -> Micros {
    REVOLUTION * (now.0 / REVOLUTION.0 + 1)
}
