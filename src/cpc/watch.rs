//! Watching a program from outside, without changing what it does or how long it takes.

use super::memory::BANK;
use super::time::Micros;

/// A shorter wait for the disc, such as that between two bytes, is not worth skipping.
const LONG_DISC_WAIT: Micros = Micros(500);

/// Why a run ended early. The instruction that caused it has been carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    /// An `RST` at this address ran. Every entry of the firmware's jumpblock is one.
    Restart(u16),
    /// The watched byte was written.
    Write,
    /// One of the further watched bytes was written.
    Byte,
    /// The next instruction is in a ROM, while those were guarded. That lifts the guard.
    RomEntered,
}

#[derive(Clone, Default)]
pub(super) struct Watch {
    pub restarts: Vec<u16>,
    /// An address in the first 64 KB.
    pub write: Option<u16>,
    /// Further ones, for a debugger.
    pub bytes: Vec<u16>,
    pub guards_roms: bool,
    pub hit: Option<Hit>,
    /// While the search for an idle loop is on: each write's place and the byte that was there.
    pub journal: Option<Vec<(usize, u8)>>,
    /// Set by anything that involves more than registers, RAM, paging and the two reads below.
    pub outside_touched: bool,
    pub vsync_read: bool,
    /// If the disc controller's status has been read: the time until which that holds.
    pub status_holds_until: Option<Micros>,
    /// After this many more of those reads, the run ends for a search.
    pub reads_before_search: u8,
}

impl Watch {
    /// A bit for each RAM bank whose writes matter, apart from [`Self::write`].
    pub fn banks(&self) -> u8 {
        if self.journal.is_some() {
            return 0xFF;
        }
        self.bytes.iter().fold(0, |banks, &address| {
            banks | 1 << (usize::from(address) / BANK)
        })
    }

    pub fn count_read(&mut self) {
        self.reads_before_search = self.reads_before_search.saturating_sub(1);
    }

    /// The disc controller's status has been read, and may next change at this time.
    pub fn status_read(&mut self, now: Micros, change: Option<Micros>) {
        match change {
            Some(change) if change > now + LONG_DISC_WAIT => {
                self.status_holds_until.get_or_insert(change);
                self.count_read();
            }
            _ => self.outside_touched = true,
        }
    }

    pub fn written(&mut self, index: usize, before: u8) {
        if let Some(journal) = &mut self.journal {
            journal.push((index, before));
        }
        if self.write.map(usize::from) == Some(index) {
            self.hit = Some(Hit::Write);
        } else if self
            .bytes
            .iter()
            .any(|&address| usize::from(address) == index)
        {
            self.hit.get_or_insert(Hit::Byte);
        }
    }
}
