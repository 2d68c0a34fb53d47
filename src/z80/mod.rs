//! The NMOS Z80: every instruction, documented or not, with the hidden MEMPTR and Q registers.
//!
//! Sources: Zilog's user manual, Sean Young's "The Undocumented Z80 Documented", and the Fuse and
//! SingleStepTests vectors. The processor keeps no time: each machine cycle is a call on the
//! [`Bus`], which charges for it. Left out: NMI and bus requests, which a stock CPC never raises.

mod alu;
mod bus;
mod decode;
mod dispatch;
mod execute;
mod operand;
mod prefixed;
mod running;
mod successors;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use alu::flag;
pub(crate) use bus::{BlockCopy, Bus, ByteOrder, Event, System};
pub(crate) use dispatch::{LONGEST_RUN, run};
use running::Running;
#[cfg(test)]
pub(crate) use {dispatch::is_prefix, successors::likely_after};

/// What the last instruction leaves behind for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Last {
    #[default]
    Plain,
    /// It computed flags, which `SCF` and `CCF` can tell (the Q register).
    SetFlags,
    /// `LD A,I` or `LD A,R`: an interrupt taken now clears the parity flag.
    CopiedIff2,
    /// `EI`: no interrupt before the next instruction.
    Ei,
    /// An index prefix with nothing to index: no interrupt before the next instruction.
    Prefix,
}

impl Last {
    pub const ALL: [Self; 5] = [
        Self::Plain,
        Self::SetFlags,
        Self::CopiedIff2,
        Self::Ei,
        Self::Prefix,
    ];
}

/// The processor's whole state.
///
/// The fields stay in an order in which A and F are not neighbours, nor BC, DE and HL. The compiler
/// would read neighbours as one, and a host is slow to read as one what it has just written as two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Z80 {
    pub bc: u16,
    pub sp: u16,
    pub de: u16,
    pub pc: u16,
    pub hl: u16,
    pub ix: u16,
    pub iy: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub memptr: u16,
    pub a: u8,
    pub i: u8,
    pub f: u8,
    /// Counts opcode fetches; its low seven bits are those of R.
    pub fetches: u8,
    /// Bit 7 of R, which only `LD R,A` changes.
    pub r_top: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    /// After `HALT`. PC is already past it.
    pub halted: bool,
    pub last: Last,
}

impl Z80 {
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    pub fn r(&self) -> u8 {
        self.r_top | self.fetches & 0x7F
    }

    pub fn set_r(&mut self, value: u8) {
        self.r_top = value & 0x80;
        self.fetches = value;
    }

    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !matches!(self.last, Last::Ei | Last::Prefix)
    }

    /// Accounts for opcode fetches that are not run: those of a halt, or of an idle loop.
    pub fn skip_fetches(&mut self, count: u64) {
        self.fetches = self.fetches.wrapping_add(count as u8);
    }

    /// Takes a maskable interrupt, and returns the time at which its handler starts.
    pub fn interrupt(&mut self, bus: impl Bus) -> u64 {
        let mut running = Running::new(self, bus);
        running.interrupt();
        running.bus.end_instruction();
        running.stop()
    }
}
