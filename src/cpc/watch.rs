//! Watching a program from outside, without changing what it does or how long it takes.

use super::memory::BANK;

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
    /// Set by anything that involves more than registers, RAM, paging and the vertical sync.
    pub outside_touched: bool,
    pub vsync_read: bool,
    /// After this many more reads of the vertical sync, the run ends for a search.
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
