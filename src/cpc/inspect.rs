//! What a debugger needs of a machine: the processor's view of RAM, and copies that are put to use.

use std::sync::Arc;

use super::{Board, Cpc, Drive, Picture};
use crate::z80::Z80;

impl Cpc {
    /// Ends runs after a write to any of these addresses of the first 64 KB too.
    pub fn watch_bytes(&mut self, addresses: &[u16]) {
        if self.board.watch.bytes != addresses {
            self.board.watch.bytes = addresses.to_vec();
            self.board.set_traps();
        }
    }

    /// Whether the next instruction is in a ROM.
    pub fn runs_rom(&self) -> bool {
        self.board.memory.paging().shows_rom_at(self.cpu.pc)
    }

    /// The byte of RAM that is switched in at an address, even if a ROM hides it.
    pub fn switched_in(&self, address: u16) -> u8 {
        let index = self.board.memory.write_target(address);
        self.board.memory.ram()[index]
    }

    pub fn set_cpu(&mut self, cpu: Z80) {
        self.cpu = cpu;
    }

    /// Takes another machine's registers, and its choice of ROMs. RAM stays as it is switched if
    /// that is at &4000 alone, which is all that a BASIC program can do.
    pub fn take_processor_of(&mut self, other: &Self) {
        self.cpu = other.cpu;
        let mut wanted = other.board.memory.paging();
        let own = self.board.memory.paging().ram_configuration;
        if own & 7 >= 4 {
            wanted.ram_configuration = own;
        }
        self.board.memory.repage(|paging| *paging = wanted);
    }

    /// Video memory as it is now, with nothing of what the program is about to draw.
    pub fn still(&self) -> Picture {
        let mut copy = self.unobserved();
        copy.watch_bytes(&[]);
        (copy.cpu.halted, copy.cpu.iff1) = (true, false);
        copy.photograph()
    }

    pub fn is_listened_to(&self) -> bool {
        self.board.sound.is_some()
    }

    /// At most how many bytes an unobserved copy takes, apart from the discs and the tape recording
    /// that it shares with an earlier copy.
    pub fn size_beside(&self, earlier: Option<&Self>) -> usize {
        let disc_size = |(number, drive): (usize, &Drive)| {
            let disc = drive.disc.as_ref()?;
            let known = earlier.and_then(|it| it.drives().get(number)?.disc.as_ref());
            if known.is_some_and(|known| Arc::ptr_eq(known, disc)) {
                return None;
            }
            let sectors = disc.tracks().iter().flat_map(|track| &track.sectors);
            Some(
                sectors
                    .map(|it| size_of_val(it) + it.data.len())
                    .sum::<usize>(),
            )
        };
        let discs: usize = self.drives().iter().enumerate().filter_map(disc_size).sum();
        let mut size = size_of::<Board>() + discs + self.board.chips.printer.printed.len();
        let recording = self.cassette().recording();
        if earlier.is_none_or(|it| !std::ptr::eq(it.cassette().recording(), recording)) {
            // A list that grows keeps as much again in reserve.
            size += 2 * size_of_val(recording.pulses());
        }
        if self.board.memory.has_large_expansion() {
            size += self.total_ram();
        }
        size
    }
}
