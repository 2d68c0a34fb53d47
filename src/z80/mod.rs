//! The NMOS Z80: every instruction, documented or not, with the hidden MEMPTR and Q registers.
//!
//! Sources: Zilog's user manual, Sean Young's "The Undocumented Z80 Documented", and the Fuse and
//! SingleStepTests vectors. The processor keeps no time: each machine cycle is a call on the
//! [`Bus`], which charges for it. Left out: NMI and bus requests, which a stock CPC never raises.

mod alu;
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
pub(crate) use dispatch::{LONGEST_RUN, run};
use running::Running;
#[cfg(test)]
pub(crate) use {dispatch::is_prefix, successors::likely_after};

/// A processor together with all that it is wired to.
pub(crate) trait System {
    /// The processor, and its bus as it stood at an earlier [`Bus::now`] and [`Bus::place`].
    fn parts(&mut self, now: u64, place: usize) -> (&mut Z80, impl Bus);
}

/// What the processor is wired to. Each of the first methods is one machine cycle, of the length
/// it names.
///
/// The bus keeps its place in the code, so that only a jump has to go through the memory map.
pub(crate) trait Bus {
    /// An opcode fetch, which moves the place on: 4 T-states.
    fn fetch(&mut self);
    /// The same for a byte that follows an opcode: 3 T-states.
    fn read_operand(&mut self) -> u8;
    /// A memory read: 3 T-states.
    fn read(&mut self, address: u16) -> u8;
    /// A memory write: 3 T-states.
    fn write(&mut self, address: u16, value: u8);
    /// A port read: 4 T-states.
    fn input(&mut self, port: u16) -> u8;
    /// A port write: 4 T-states.
    fn output(&mut self, port: u16, value: u8);
    /// T-states spent inside the processor.
    fn internal(&mut self, t_states: u8);
    /// An interrupt acknowledge: 6 T-states. Returns the byte on the data bus.
    fn acknowledge(&mut self) -> u8;

    /// Looks at the byte at the place, in no time.
    fn upcoming(&self) -> u8;
    /// Moves the place to an address.
    fn go(&mut self, address: u16);
    /// Whether the bytes after the place may not be those at the next addresses.
    fn is_near_edge(&self) -> bool;
    /// Moves the place to a copy of the instruction at an address. Its end is near an edge too.
    fn gather(&mut self, address: u16);
    /// A number that means something only to the bus.
    fn place(&self) -> usize;
    /// In T-states.
    fn now(&self) -> u64;
    /// Whether [`run`] should go on to another instruction: not after [`LONGEST_RUN`].
    fn has_time(&self) -> bool;
    /// Something that the owner of the bus may want to end the run for.
    fn notice(&mut self, event: Event);
}

/// The few instructions whose effect reaches past the registers and the bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// `HALT`: the bus must end the run.
    Halted,
    /// `EI`, `RETI` or `RETN`: a waiting interrupt may now be due.
    InterruptsEnabled,
    /// `RST`, at this address.
    Restart(u16),
    /// `LD A,R` or `LD R,A`: the program depends on how many instructions have run.
    RefreshUsed,
}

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Z80 {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub sp: u16,
    pub pc: u16,
    pub ix: u16,
    pub iy: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub memptr: u16,
    pub i: u8,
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
        let mut running = Running {
            pc: self.pc,
            cpu: self,
            bus,
        };
        running.interrupt();
        running.stop()
    }
}
