//! Getting from one instruction to the next, which is most of what emulating a Z80 costs.
//!
//! Every opcode has a function of its own, which ends by calling the next opcode's. An optimising
//! compiler makes that call a jump, provided that the arguments fit in registers: so they are four
//! words, which is all that Windows passes there. Without optimisation, and in WebAssembly, the
//! calls pile up on the stack, which is why a run has a limit, [`LONGEST_RUN`].
//!
//! A host can predict many more conditional branches than jumps through a table. So each function
//! first asks for the two opcodes that most often follow its own, which makes BASIC about a
//! quarter faster.

use std::hint::cold_path;
use std::marker::PhantomData;

use super::prefixed::is_joined_to_index_prefix;
use super::running::Running;
use super::successors::likely_after;
use super::{Bus, System, Z80};

/// Where the calls are known to become jumps.
const CALLS_ARE_JUMPS: bool =
    !cfg!(unoptimised) && cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

/// The most T-states that a bus may allow one [`run`]. Where calls stay calls, each opcode fetch
/// takes a frame of the host's stack, and this allows 64.
pub(crate) const LONGEST_RUN: u64 = if CALLS_ARE_JUMPS { 16_384 } else { 256 };

const NO_PREFIX: u8 = 0;
const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;
pub(super) const IX: u8 = 0xDD;
const IY: u8 = 0xFD;

pub(crate) const fn is_prefix(opcode: u8) -> bool {
    matches!(opcode, BITS | EXTENDED | IX | IY)
}

/// Returns the time at the end of the run.
type Handler<S> = fn(&mut Z80, &mut S, <S as System>::Position) -> u64;

/// Runs one instruction, then more for as long as the bus allows, and returns when the last one
/// ends. Not for a halted processor.
#[inline(always)]
pub(crate) fn run<S: System>(cpu: &mut Z80, system: &mut S, position: S::Position) -> u64 {
    let next = Next::on(system.bus(position));
    next.run::<S, NO_PREFIX>(cpu, system, &[])
}

/// Carries out one opcode, and goes on to the next.
#[inline(never)]
fn handle<S: System, const PREFIX: u8, const OPCODE: u8>(
    cpu: &mut Z80,
    system: &mut S,
    position: S::Position,
) -> u64 {
    let likely = const { likely_after(PREFIX, OPCODE, false) };
    let mut bus = system.bus(position);
    if const { PREFIX == NO_PREFIX && is_prefix(OPCODE) } {
        bus.fetch();
        let next = Next::on(bus);
        return match OPCODE {
            BITS => next.run::<S, BITS>(cpu, system, likely),
            EXTENDED => next.run::<S, EXTENDED>(cpu, system, likely),
            IX => next.run::<S, IX>(cpu, system, likely),
            _ => next.run::<S, IY>(cpu, system, likely),
        };
    }

    let before = std::mem::take(&mut cpu.last);
    let mut running = Running::new(cpu, bus);
    match PREFIX {
        NO_PREFIX => running.unprefixed::<OPCODE>(before),
        BITS => running.prefix_cb::<OPCODE>(),
        EXTENDED => running.prefix_ed::<OPCODE>(),
        _ => running.prefix_index::<PREFIX, OPCODE>(before),
    }

    // Each outcome of a condition gets an ending of its own, in which its time is a constant.
    let likely_elsewhere = const { likely_after(PREFIX, OPCODE, true) };
    if running.jumped {
        Next::after(running).run::<S, NO_PREFIX>(cpu, system, likely_elsewhere)
    } else {
        Next::after(running).run::<S, NO_PREFIX>(cpu, system, likely)
    }
}

#[inline(never)]
fn stop<S: System>(cpu: &mut Z80, system: &mut S, position: S::Position) -> u64 {
    Running::new(cpu, system.bus(position)).stop()
}

struct Next<Position> {
    position: Position,
    /// None at the end of the run.
    opcode: Option<u8>,
}

impl<Position> Next<Position> {
    #[inline(always)]
    fn on(bus: impl Bus<Position = Position>) -> Self {
        Self {
            position: bus.position(),
            opcode: Some(bus.upcoming()),
        }
    }

    #[inline(always)]
    fn after(mut running: Running<impl Bus<Position = Position>>) -> Self {
        if running.bus.end_instruction() {
            return Self::on(running.bus);
        }
        cold_path();
        Self {
            position: running.bus.position(),
            opcode: None,
        }
    }

    /// `likely` is a constant, so each call but the last is direct.
    #[inline(always)]
    fn run<S: System<Position = Position>, const PREFIX: u8>(
        self,
        cpu: &mut Z80,
        system: &mut S,
        likely: &[u8],
    ) -> u64 {
        let Some(opcode) = self.opcode else {
            return stop(cpu, system, self.position);
        };
        let handlers = const { Table::<S, PREFIX>::HANDLERS.as_flattened() };
        let call = |opcode: u8| handlers[usize::from(opcode)](cpu, system, self.position);
        match *likely {
            [first, ..] if opcode == first => call(first),
            [_, second] if opcode == second => call(second),
            _ => call(opcode),
        }
    }
}

/// Behind a prefix, most opcodes do nothing. They share one function, which shortens the build.
const fn shared(prefix: u8, opcode: u8) -> u8 {
    let has_effect = match prefix {
        EXTENDED => matches!(opcode, 0x40..=0x7F | 0xA0..=0xBF),
        IX | IY => is_joined_to_index_prefix(opcode),
        _ => true,
    };
    if has_effect { opcode } else { 0 }
}

/// [`handle`] for each of the 256 opcodes, since a loop cannot count through constants.
macro_rules! every_opcode {
    ($prefix:ident) => {
        every_opcode!($prefix, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])
    };
    ($prefix:ident, $digits:tt) => {
        every_opcode!($prefix, rows $digits, $digits)
    };
    ($prefix:ident, rows [$($high:literal)*], $digits:tt) => {
        [$(every_opcode!($prefix, row $high, $digits)),*]
    };
    ($prefix:ident, row $high:literal, [$($low:literal)*]) => {
        [$(handle::<S, $prefix, { shared($prefix, $high << 4 | $low) }>),*]
    };
}

struct Table<S, const PREFIX: u8>(PhantomData<S>);

impl<S: System, const PREFIX: u8> Table<S, PREFIX> {
    const HANDLERS: [[Handler<S>; 16]; 16] = match PREFIX {
        NO_PREFIX => every_opcode!(NO_PREFIX),
        BITS => every_opcode!(BITS),
        EXTENDED => every_opcode!(EXTENDED),
        IX => every_opcode!(IX),
        _ => every_opcode!(IY),
    };
}
