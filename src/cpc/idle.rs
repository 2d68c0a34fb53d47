//! Skipping idle loops, without knowing any.
//!
//! If the processor comes back to the same registers, RAM and paging without having touched
//! anything else, it will go round in the same way until the next interrupt. Whole rounds can then
//! be skipped, by adding their time and their opcode fetches. A loop that also reads the vertical
//! sync, or the disc controller's status, is skipped as far as the next change in that.

use super::{Cpc, Micros};
use crate::z80::Z80;

/// The longest round looked for, in instructions.
const LONGEST_ROUND: usize = 160;
/// The same, for a loop that waits for the vertical sync or for the disc.
const LONGEST_POLLING_ROUND: usize = 16;
/// So many reads of either between two interrupts suggest such a loop.
const POLLING_READS: u8 = 4;
/// A search that fails is not tried again for up to this many interrupts.
const LONGEST_REST: u32 = 128;
/// Fewer T-states than this are not worth a search.
const WORTHWHILE: u64 = 2000;
/// How many T-states the handler gets to return in, before each try.
const HANDLER_SLICE: u64 = 160;

/// When to search. It has no effect on the machine's state.
#[derive(Clone, Default)]
pub(super) struct IdleSearch {
    /// The stack pointer of the program that was last interrupted, if a search is due.
    interrupted_stack: Option<u16>,
    /// How many interrupts are to pass with no search, and how many after the next one that fails.
    rest: u32,
    next_rest: u32,
}

impl Cpc {
    /// To be called as an interrupt is taken.
    pub(super) fn plan_searches(&mut self) {
        let idle = &mut self.idle;
        idle.interrupted_stack = (idle.rest == 0).then_some(self.cpu.sp);
        idle.rest = idle.rest.saturating_sub(1);
        self.board.watch.reads_before_search = POLLING_READS;
    }

    /// Runs the processor up to the deadline at most, skipping what it can.
    pub(super) fn run_or_skip(&mut self, deadline: u64) {
        let is_worthwhile = deadline > self.now + WORTHWHILE;
        if self.board.watch.reads_before_search == 0 {
            let failed = is_worthwhile && !self.skip_rounds(deadline, LONGEST_POLLING_ROUND);
            self.board.watch.reads_before_search = if failed { u8::MAX } else { POLLING_READS };
            return;
        }
        match self.idle.interrupted_stack {
            Some(stack) if is_worthwhile => {
                if !self.cpu.iff1 || self.cpu.sp < stack {
                    return self.run_processor(self.now + HANDLER_SLICE);
                }
                let found = self.skip_rounds(deadline, LONGEST_ROUND);
                let idle = &mut self.idle;
                if found {
                    (idle.rest, idle.next_rest) = (0, 0);
                } else {
                    (idle.interrupted_stack, idle.rest) = (None, idle.next_rest);
                    idle.next_rest = (2 * idle.rest + 1).min(LONGEST_REST);
                }
            }
            _ => self.run_processor(deadline),
        }
    }

    /// Steps through one round and skips the rest. Returns whether there was one.
    fn skip_rounds(&mut self, mut deadline: u64, longest: usize) -> bool {
        let (start, started, paging) = (self.cpu, self.now, self.board.memory.paging());
        let video = self.board.video.clone();
        self.board.watch.outside_touched = false;
        self.board.watch.vsync_read = false;
        self.board.watch.status_holds_until = None;
        self.board.watch.journal = Some(Vec::with_capacity(64));
        self.board.set_traps();
        let mut found = false;
        for _ in 0..longest {
            self.run_processor(0);
            let watch = &self.board.watch;
            if self.now >= deadline
                || self.cpu.halted
                || self.cpu.iff1 && self.board.video.gate_array.interrupt
                || watch.outside_touched
                || watch.hit.is_some()
            {
                break;
            }
            found = self.cpu.pc == start.pc
                && Z80 {
                    fetches: start.fetches,
                    ..self.cpu
                } == start
                && (self.now - started).is_multiple_of(4)
                && self.board.memory.paging() == paging;
            if found {
                break;
            }
        }
        let journal = self.board.watch.journal.take().unwrap_or_default();
        self.board.set_traps();
        found = found && self.is_undone(&journal);
        if found {
            if self.board.watch.vsync_read {
                deadline = deadline.min(video.next_vsync_edge(Micros::at(deadline)).t_states());
            }
            if let Some(change) = self.board.watch.status_holds_until {
                deadline = deadline.min(change.t_states());
            }
            let rounds = deadline.saturating_sub(self.now + 1) / (self.now - started);
            let fetches = self.cpu.fetches.wrapping_sub(start.fetches);
            self.cpu.skip_fetches(rounds * u64::from(fetches));
            self.now += rounds * (self.now - started);
        }
        found
    }

    /// Whether RAM is as it was before these writes, and the beam cannot have seen them.
    fn is_undone(&self, journal: &[(usize, u8)]) -> bool {
        let (ram, shown) = (self.board.memory.ram(), self.board.banks_drawn());
        journal.iter().enumerate().all(|(order, &(index, before))| {
            let hidden = shown >> (index / super::BANK) & 1 == 0;
            ram[index] == before
                || hidden
                    && journal[..order]
                        .iter()
                        .any(|&(earlier, _)| earlier == index)
        })
    }
}
