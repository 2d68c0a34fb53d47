//! What the processor is wired to.

use super::operand::word;

/// The owner of a bus. The bus itself is made afresh for each instruction, from a position that
/// stays in the host's registers.
pub(crate) trait System {
    /// The time, PC, and the opcode fetches so far in this run. It should be two words at most.
    type Position: Copy;

    fn bus(&mut self, position: Self::Position) -> impl Bus<Position = Self::Position>;
}

/// Each of the first methods is one machine cycle, of the length that it names, or two for a word.
///
/// The bus holds PC during a run, so that only a jump has to go through the memory map.
pub(crate) trait Bus {
    type Position;

    /// An opcode fetch, which moves PC on: 4 T-states.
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

    fn read_operand_word(&mut self) -> u16 {
        let low = self.read_operand();
        word(self.read_operand(), low)
    }

    fn read_word(&mut self, address: u16) -> u16 {
        let low = self.read(address);
        word(self.read(address.wrapping_add(1)), low)
    }

    fn write_word(&mut self, address: u16, value: u16, order: ByteOrder);

    /// Just after the fetches of `LDIR` or `LDDR`: may do some of its rounds beforehand, with their
    /// time and their fetches. Returns how many.
    fn copy_at_once(&mut self, _: BlockCopy) -> u16 {
        0
    }

    /// Looks at the byte at PC, in no time.
    fn upcoming(&self) -> u8;
    fn pc(&self) -> u16;
    /// Sets PC.
    fn go(&mut self, address: u16);
    /// How many opcodes this run has fetched, modulo 256.
    fn fetches(&self) -> u8;
    /// In T-states.
    fn now(&self) -> u64;
    fn position(&self) -> Self::Position;
    /// Returns whether the run goes on. None may last longer than [`super::LONGEST_RUN`].
    fn end_instruction(&mut self) -> bool;
    /// Something that the owner of the bus may want to end the run for.
    fn notice(&mut self, event: Event);
}

/// Which byte of a word is written first. The low one is always at the lower address.
#[derive(Clone, Copy)]
pub(crate) enum ByteOrder {
    LowFirst,
    HighFirst,
}

/// Rounds of `LDIR` or `LDDR` that are not the last.
#[derive(Clone, Copy)]
pub(crate) struct BlockCopy {
    pub from: u16,
    pub to: u16,
    /// 1 or -1.
    pub step: i16,
    pub rounds: u16,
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
