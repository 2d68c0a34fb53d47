//! The processor's bus, with the gate array's wait states.
//!
//! The gate array lets the Z80 through on one T-state in four. Lining each machine cycle up with
//! that gives every instruction its time in whole microseconds, and each port access its place.

use super::Cpc;
use super::board::{Board, OPEN_BUS};
use super::memory;
use super::time::Micros;
use crate::z80::{Bus, Event, System, Z80};

impl System for Cpc {
    #[inline(always)]
    fn parts(&mut self, now: u64, place: usize) -> (&mut Z80, impl Bus) {
        // It is in range already, but this spares each read from it a check.
        let place = place % memory::SIZE;
        let board = &mut *self.board;
        (&mut self.cpu, TimedBus { board, now, place })
    }
}

/// Lives for one instruction, in the host's registers.
struct TimedBus<'a> {
    board: &'a mut Board,
    /// In T-states since power-on.
    now: u64,
    /// The index in memory of the byte at PC.
    place: usize,
}

impl TimedBus<'_> {
    /// Charges for a machine cycle that samples the wait line `sample` T-states after a memory
    /// cycle would.
    #[inline(always)]
    fn cycle(&mut self, sample: u64, t_states: u64) {
        self.now = ((self.now + sample + 3) & !3) - sample + t_states;
    }

    #[inline(always)]
    fn end_run_if(&mut self, wanted: bool) {
        if wanted {
            self.board.deadline = 0;
        }
    }
}

impl Bus for TimedBus<'_> {
    #[inline(always)]
    fn fetch(&mut self) {
        self.cycle(0, 4);
        self.place += 1;
    }

    #[inline(always)]
    fn read_operand(&mut self) -> u8 {
        self.cycle(0, 3);
        let byte = self.upcoming();
        self.place += 1;
        byte
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(0, 3);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(0, 3);
        let (index, trapped) = self.board.memory.write_target(address);
        if trapped {
            std::hint::cold_path();
            let hit = self.board.trapped_write(self.now, index, value);
            self.end_run_if(hit);
        } else {
            self.board.memory.store(index, value);
        }
    }

    /// The data is taken at the end of the cycle.
    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.cycle(1, 4);
        self.board.input(Micros::at(self.now), port)
    }

    /// Chips act as soon as the request appears, before the wait states.
    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        let reschedule = self.board.output(Micros::at(self.now + 1), port, value);
        self.cycle(1, 4);
        self.end_run_if(reschedule);
    }

    #[inline(always)]
    fn internal(&mut self, t_states: u8) {
        self.now += u64::from(t_states);
    }

    fn acknowledge(&mut self) -> u8 {
        self.cycle(2, 6);
        self.board.catch_up_video(Micros::at(self.now - 2));
        if self.board.video.gate_array.acknowledge() {
            self.board.video.forget_schedule();
        }
        OPEN_BUS
    }

    #[inline(always)]
    fn upcoming(&self) -> u8 {
        self.board.memory.at(self.place)
    }

    #[inline(always)]
    fn go(&mut self, address: u16) {
        self.place = self.board.memory.read_source(address);
    }

    #[inline(always)]
    fn is_near_edge(&self) -> bool {
        memory::is_near_edge(self.place)
    }

    fn gather(&mut self, address: u16) {
        self.place = self.board.memory.gather(address);
    }

    #[inline(always)]
    fn place(&self) -> usize {
        self.place
    }

    #[inline(always)]
    fn now(&self) -> u64 {
        self.now
    }

    #[inline(always)]
    fn has_time(&self) -> bool {
        self.now < self.board.deadline
    }

    #[inline(always)]
    fn notice(&mut self, event: Event) {
        match event {
            Event::Halted => self.end_run_if(true),
            Event::InterruptsEnabled => self.end_run_if(self.board.video.gate_array.interrupt),
            Event::RefreshUsed => self.board.watch.outside_touched = true,
            Event::Restart(address) => {
                let hit = self.board.restart(address);
                self.end_run_if(hit);
            }
        }
    }
}
