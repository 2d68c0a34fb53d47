//! Passing time: the processor runs up to the next interrupt, and the other chips catch up.

use super::{Cpc, Hit, Micros};
use crate::z80;

/// An instruction sees an interrupt if it lasts this many T-states into the microsecond in which
/// that is raised. So `DEC DE` and `LD A,I` just miss it, as SHAKER and the acid tests show.
const INTERRUPT_SETUP: u64 = 3;

impl Cpc {
    /// The latest microsecond whose interrupt the instruction that has just ended can have seen.
    pub(super) fn sampled(&self) -> Micros {
        Micros::at(self.now.saturating_sub(INTERRUPT_SETUP))
    }

    /// Runs to the end of the instruction that reaches `end`, or until a watch is hit.
    pub fn run_until(&mut self, end: Micros) -> Option<Hit> {
        while self.now < end.t_states() {
            let sampled = self.sampled();
            if sampled >= self.board.video.due() {
                self.board.catch_up_video(sampled);
                self.board.video.schedule();
                self.board.set_traps();
            }
            let deadline = end
                .t_states()
                .min(self.board.video.due().t_states() + INTERRUPT_SETUP);
            if self.board.video.gate_array.interrupt && self.cpu.iff1 {
                if self.cpu.accepts_interrupt() {
                    self.take_interrupt();
                } else {
                    self.run_guarded(0);
                }
            } else if self.cpu.halted {
                let fetches = deadline.saturating_sub(self.now).div_ceil(4).max(1);
                self.cpu.skip_fetches(fetches);
                self.now += 4 * fetches;
            } else if self.board.watch.guards_roms {
                self.run_guarded(deadline);
            } else {
                self.run_or_skip(deadline);
            }
            if let Some(hit) = self.board.watch.hit.take() {
                return Some(hit);
            }
        }
        None
    }

    /// Runs at least one instruction, and may stop short of the deadline.
    pub(super) fn run_processor(&mut self, deadline: u64) {
        loop {
            let end = deadline.min(self.now + z80::LONGEST_RUN);
            let start = self.board.begin_run(self.now, self.cpu.pc, end);
            self.now = z80::run(&mut self.cpu, &mut *self.board, start);
            if !self.board.end_run(self.now) || self.now >= deadline {
                return;
            }
        }
    }

    /// Goes an instruction at a time while a ROM is in view, and stops short of running it.
    fn run_guarded(&mut self, deadline: u64) {
        let (paging, watch) = (self.board.memory.paging(), &mut self.board.watch);
        if watch.guards_roms && paging.shows_rom_at(self.cpu.pc) {
            watch.guards_roms = false;
            // Any ROM can be entered at its start.
            watch.hit = (self.cpu.pc != 0).then_some(Hit::RomEntered);
        } else if paging.lower_rom || paging.upper_rom {
            self.run_processor(0);
        } else {
            self.run_processor(deadline);
        }
    }

    pub(super) fn take_interrupt(&mut self) {
        self.plan_searches();
        let bus = self.board.begin_interrupt(self.now, self.cpu.pc);
        self.now = self.cpu.interrupt(bus);
        self.board.end_run(self.now);
    }

    /// Brings every chip up to the processor's time.
    pub fn catch_up(&mut self) {
        let now = self.sampled();
        self.board.catch_up_video(now);
        self.board.catch_up_sound(now);
        self.board.chips.cassette.catch_up(now);
        if let Some(fdc) = &mut self.board.chips.fdc {
            fdc.catch_up(now);
        }
    }
}
