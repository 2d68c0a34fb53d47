//! Memory as the processor reaches it: through the map, with traps, and with no checks of range.
//!
//! An *index* says where a byte is among the banks. A *place* is an index plus [`EDGE`], and is
//! how the processor knows where it is in its code.

use std::hint::cold_path;
use std::ops::{Deref, DerefMut};

use super::{BANK, Memory, SPARE};
use crate::z80::BlockCopy;

/// A power of two, so that a mask proves a place in range.
pub(in crate::cpc) const SIZE: usize = 16 * BANK;
/// The last bytes of a bank: twice the longest instruction.
const EDGE: usize = 8;

/// The banks, after a margin of [`EDGE`] bytes, which lets one test find a place near a bank's end.
#[derive(Clone)]
pub(super) struct Banks([u8; EDGE + SIZE]);

impl Banks {
    pub const EMPTY: Self = Self([0; EDGE + SIZE]);
}

impl Deref for Banks {
    type Target = [u8; SIZE];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.0.last_chunk().expect("the margin is extra")
    }
}

impl DerefMut for Banks {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.last_chunk_mut().expect("the margin is extra")
    }
}

/// What to add to an address to get its place, by how many banks that is. As an enum, it shows the
/// compiler that every sum is in range.
#[derive(Clone, Copy)]
#[repr(usize)]
pub(super) enum Offset {
    Zero = EDGE,
    One = EDGE + BANK,
    Two = EDGE + 2 * BANK,
    Three = EDGE + 3 * BANK,
    Four = EDGE + 4 * BANK,
    Five = EDGE + 5 * BANK,
    Six = EDGE + 6 * BANK,
    Seven = EDGE + 7 * BANK,
    Eight = EDGE + 8 * BANK,
}

impl Offset {
    /// No bank is ever shown at a page of a higher number than its own.
    pub const fn of(bank: usize, page: usize) -> Self {
        use Offset::*;
        [Zero, One, Two, Three, Four, Five, Six, Seven, Eight][bank - page]
    }

    #[inline(always)]
    fn place(self, address: u16) -> usize {
        self as usize + usize::from(address)
    }

    #[inline(always)]
    fn index(self, address: u16) -> usize {
        self.place(address) - EDGE
    }
}

/// Most words are on the stack or among the firmware's variables, from &8000 to &BFFF, where the
/// index is nearly always the address. This tells in one comparison whether a word is such a one.
#[derive(Clone, Copy)]
pub(super) struct DirectWords {
    /// As a signed number, &8000 is the lowest address.
    end: i16,
}

impl DirectWords {
    pub const PAGE: usize = 2;

    pub const fn new(are_allowed: bool) -> Self {
        let end: u16 = if are_allowed { 0xBFFF } else { 0x8000 };
        Self { end: end as i16 }
    }

    #[inline(always)]
    fn include(self, address: u16) -> bool {
        (address as i16) < self.end
    }
}

impl Memory {
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.banks[self.read_source(address)]
    }

    #[inline(always)]
    pub fn read_word(&self, address: u16) -> u16 {
        if self.direct_reads.include(address) {
            let index = usize::from(address);
            return u16::from_le_bytes([self.banks[index], self.banks[index + 1]]);
        }
        cold_path();
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn read_source(&self, address: u16) -> usize {
        self.read_offsets[page(address)].index(address)
    }

    /// The index of the RAM that a write goes to, also under a ROM.
    #[inline(always)]
    pub fn write_target(&self, address: u16) -> usize {
        self.write_offsets[page(address)].index(address)
    }

    /// The same for some bytes in one page, unless one of them is trapped.
    #[inline(always)]
    fn untrapped_target(&self, address: u16, length: usize) -> Option<usize> {
        if let Some(offset) = self.untrapped_offsets[page(address)] {
            return Some(offset.index(address));
        }
        cold_path();
        let index = self.write_target(address);
        let is_trapped =
            self.is_all_trapped[page(address)] || self.trapped_byte.wrapping_sub(index) < length;
        (!is_trapped).then_some(index)
    }

    /// Writes a byte that is not trapped. Returns whether it did.
    #[inline(always)]
    pub fn try_write(&mut self, address: u16, value: u8) -> bool {
        let Some(index) = self.untrapped_target(address, 1) else {
            return false;
        };
        self.banks[index] = value;
        true
    }

    /// Writes a word that is not trapped, and lies in one page. Returns whether it did.
    #[inline(always)]
    pub fn try_write_word(&mut self, address: u16, value: u16) -> bool {
        if self.direct_writes.include(address) {
            self.store_word(address.into(), value);
            return true;
        }
        cold_path();
        if usize::from(address) % BANK == BANK - 1 {
            return false;
        }
        let Some(index) = self.untrapped_target(address, 2) else {
            return false;
        };
        self.store_word(index, value);
        true
    }

    #[inline(always)]
    fn store_word(&mut self, index: usize, value: u16) {
        [self.banks[index], self.banks[index + 1]] = value.to_le_bytes();
    }

    /// Copies up to `most` bytes one after another, and returns how many. It stops at the end of a
    /// page, and copies none if it would write to a trap, or to the two bytes before `place`.
    #[inline(never)]
    pub fn try_copy(&mut self, copy: BlockCopy, most: usize, place: usize) -> usize {
        let is_upwards = copy.step > 0;
        let room = |address: u16| {
            let below = usize::from(address) % BANK;
            if is_upwards { BANK - below } else { below + 1 }
        };
        let length = most.min(room(copy.from)).min(room(copy.to));
        if length == 0 {
            return 0;
        }
        let back = if is_upwards { 0 } else { length as u16 - 1 };
        let source = self.read_source(copy.from - back);
        let Some(target) = self.untrapped_target(copy.to - back, length) else {
            return 0;
        };
        if (target + 1..target + length + 2).contains(&(place - EDGE)) {
            return 0;
        }
        let banks = &mut *self.banks;
        if source.abs_diff(target) >= length {
            banks.copy_within(source..source + length, target);
        } else if is_upwards {
            for n in 0..length {
                banks[target + n] = banks[source + n];
            }
        } else {
            for n in (0..length).rev() {
                banks[target + n] = banks[source + n];
            }
        }
        length
    }

    /// The place of the code at an address, and the difference between the two.
    #[inline(always)]
    pub fn locate(&self, address: u16) -> (usize, u16) {
        let offset = self.read_offsets[page(address)];
        (offset.place(address), offset as u16)
    }

    /// The same for a copy of the instruction at an address, which may lie in two banks.
    pub fn gather(&mut self, address: u16) -> (usize, u16) {
        let bytes: [u8; EDGE] = std::array::from_fn(|n| self.read(address.wrapping_add(n as u16)));
        self.banks[SPARE * BANK..][..EDGE].copy_from_slice(&bytes);
        let place = SPARE * BANK + EDGE;
        (place, (place as u16).wrapping_sub(address))
    }

    /// The code at a place, which may be up to an instruction's length past [`SIZE`].
    #[inline(always)]
    pub fn code<const LENGTH: usize>(&self, place: usize) -> [u8; LENGTH] {
        let bytes = self.banks.0[place..].first_chunk();
        *bytes.expect("the margin makes room")
    }
}

/// Whether the bytes after a place may not be those at the next addresses.
#[inline(always)]
pub(in crate::cpc) fn is_near_edge(place: usize) -> bool {
    place % BANK < EDGE
}

#[inline(always)]
fn page(address: u16) -> usize {
    usize::from(address) / BANK
}
