//! Getting from one instruction to the next, which is most of what emulating a Z80 costs.
//!
//! Every opcode has a function of its own, which ends by calling the next opcode's. An optimising
//! compiler makes that call a jump, provided that the arguments fit in registers: so there are
//! four, which is all that Windows passes there. Without optimisation the calls pile up on the
//! stack, which is why a run has a limit, [`LONGEST_RUN`].
//!
//! A host can predict many more conditional branches than jumps through a table. So each function
//! first asks for the opcodes that most often follow its own, which makes BASIC a quarter faster.

use std::hint::cold_path;
use std::marker::PhantomData;

use super::running::Running;
use super::successors::likely_after;
use super::{Bus, System};

/// The most T-states that a bus may allow one [`run`], in which each opcode fetch may take a frame
/// of the host's stack: some kilobytes, without optimisation. With it, runs of 2,048 are 8% slower.
pub(crate) const LONGEST_RUN: u64 = if cfg!(unoptimised) { 256 } else { 16_384 };

const NO_PREFIX: u8 = 0;
const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;
pub(super) const IX: u8 = 0xDD;
const IY: u8 = 0xFD;

pub(crate) const fn is_prefix(opcode: u8) -> bool {
    matches!(opcode, BITS | EXTENDED | IX | IY)
}

/// Takes the time, PC and the bus's place in the code. Returns the time at the end of the run.
type Handler<S> = fn(&mut S, u64, u16, usize) -> u64;

/// Runs one instruction from `now`, then more for as long as the bus has time, and returns when
/// the last one ends. Not for a halted processor.
#[inline(never)]
pub(crate) fn run<S: System>(system: &mut S, now: u64) -> u64 {
    let (cpu, mut bus) = system.parts(now, 0);
    let pc = cpu.pc;
    bus.go(pc);
    if bus.is_near_edge() {
        bus.gather(pc);
    }
    let next = Next::of(Running { cpu, bus, pc });
    next.run::<S, NO_PREFIX>(system, &[])
}

/// Carries out one opcode, and goes on to the next.
#[inline(never)]
fn handle<S: System, const PREFIX: u8, const OPCODE: u8>(
    system: &mut S,
    now: u64,
    pc: u16,
    place: usize,
) -> u64 {
    let (cpu, bus) = system.parts(now, place);
    let mut running = Running { cpu, bus, pc };
    let likely = const { likely_after(PREFIX, OPCODE) };
    if const { PREFIX == NO_PREFIX && is_prefix(OPCODE) } {
        running.fetch();
        let next = Next::of(running);
        return match OPCODE {
            BITS => next.run::<S, BITS>(system, likely),
            EXTENDED => next.run::<S, EXTENDED>(system, likely),
            IX => next.run::<S, IX>(system, likely),
            _ => next.run::<S, IY>(system, likely),
        };
    }

    let before = std::mem::take(&mut running.cpu.last);
    match PREFIX {
        NO_PREFIX => running.unprefixed::<OPCODE>(before),
        BITS => running.prefix_cb::<OPCODE>(),
        EXTENDED => running.prefix_ed::<OPCODE>(),
        _ => running.prefix_index::<PREFIX, OPCODE>(before),
    }

    if !running.bus.has_time() {
        cold_path();
        return running.stop();
    }
    if running.bus.is_near_edge() {
        cold_path();
        let now = running.stop();
        return run(system, now);
    }
    Next::of(running).run::<S, NO_PREFIX>(system, likely)
}

/// The next opcode, and what its function takes.
struct Next {
    opcode: u8,
    now: u64,
    pc: u16,
    place: usize,
}

impl Next {
    #[inline(always)]
    fn of(Running { bus, pc, .. }: Running<impl Bus>) -> Self {
        Self {
            opcode: bus.upcoming(),
            now: bus.now(),
            pc,
            place: bus.place(),
        }
    }

    /// `likely` is a constant, so each call but the last is direct.
    #[inline(always)]
    fn run<S: System, const PREFIX: u8>(self, system: &mut S, likely: &[u8]) -> u64 {
        let handlers = Table::<S, PREFIX>::HANDLERS.as_flattened();
        let mut call =
            |opcode: u8| handlers[usize::from(opcode)](system, self.now, self.pc, self.place);
        match *likely {
            [first, ..] if self.opcode == first => call(first),
            [_, second, ..] if self.opcode == second => call(second),
            [_, _, third] if self.opcode == third => call(third),
            _ => call(self.opcode),
        }
    }
}

/// [`handle`] for each of the 256 opcodes, since a loop cannot count through constants.
macro_rules! every_opcode {
    ($system:ty, $prefix:ident) => {
        every_opcode!($system, $prefix, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])
    };
    ($system:ty, $prefix:ident, $digits:tt) => {
        every_opcode!($system, $prefix, rows $digits, $digits)
    };
    ($system:ty, $prefix:ident, rows [$($high:literal)*], $digits:tt) => {
        [$(every_opcode!($system, $prefix, row $high, $digits)),*]
    };
    ($system:ty, $prefix:ident, row $high:literal, [$($low:literal)*]) => {
        [$(handle::<$system, $prefix, { $high << 4 | $low }>),*]
    };
}

struct Table<S, const PREFIX: u8>(PhantomData<S>);

impl<S: System, const PREFIX: u8> Table<S, PREFIX> {
    const HANDLERS: [[Handler<S>; 16]; 16] = every_opcode!(S, PREFIX);
}
