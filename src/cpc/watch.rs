//! Watching a program from outside, without changing what it does or how long it takes.

use super::memory::BANK;

/// Why a run ended early. The instruction that caused it has been carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    /// An `RST` at this address ran. Every entry of the firmware's jumpblock is one.
    Restart(u16),
    /// The watched byte was written.
    Write,
    /// The next instruction is in a ROM, while those were guarded. That lifts the guard.
    RomEntered,
}

#[derive(Clone, Default)]
pub(super) struct Watch {
    pub restarts: Vec<u16>,
    /// An address in the first 64 KB.
    pub write: Option<u16>,
    pub guards_roms: bool,
    pub hit: Option<Hit>,
    /// While the search for an idle loop is on: each write's place and the byte that was there.
    pub journal: Option<Vec<(usize, u8)>>,
    /// Set by anything that involves more than registers, RAM and paging.
    pub outside_touched: bool,
}

impl Watch {
    /// A bit for each RAM bank whose writes matter.
    pub fn banks(&self) -> u8 {
        match (&self.journal, self.write) {
            (Some(_), _) => 0xFF,
            (None, Some(address)) => 1 << (usize::from(address) / BANK),
            (None, None) => 0,
        }
    }

    /// Returns whether the write is a hit.
    pub fn written(&mut self, index: usize, before: u8) -> bool {
        if let Some(journal) = &mut self.journal {
            journal.push((index, before));
        }
        let hit = self.write.map(usize::from) == Some(index);
        if hit {
            self.hit = Some(Hit::Write);
        }
        hit
    }
}
