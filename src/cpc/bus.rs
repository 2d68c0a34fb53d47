//! The processor's bus, with the gate array's wait states.
//!
//! The gate array lets the Z80 through on one T-state in four. Lining each machine cycle up with
//! that gives every instruction its time in whole microseconds, and each port access its place.
//! As an instruction starts on a whole microsecond, the compiler works all that out beforehand.

use std::hint::cold_path;

use super::board::{Board, OPEN_BUS};
use super::memory;
use super::time::Micros;
use crate::z80::{BlockCopy, Bus, ByteOrder, Event, System};

/// The low bits of a position's clock count opcode fetches. No run has enough to fill them.
const FETCH_BITS: u32 = 16;
/// What a round of `LDIR` adds to that clock: 6 µs, and two fetches.
const COPY_ROUND: i64 = (24 << FETCH_BITS) + 2;

#[derive(Clone, Copy)]
pub(super) struct Position {
    /// T-states from the run's deadline, above the count of fetches. So one addition moves both
    /// on, and its sign tells whether time is up.
    clock: i64,
    /// Where in memory the byte at PC is.
    place: usize,
}

/// What the bus keeps between the instructions of a run, apart from its position.
#[derive(Clone, Default)]
pub(super) struct Run {
    /// In T-states since power-on, and on a whole microsecond.
    deadline: u64,
    /// What to subtract from a place to get PC.
    code_offset: u16,
    /// Once the run has ended: how many T-states its position is past the last instruction's end.
    rounding: u8,
    /// Whether it ended for something that the machine has to look at.
    has_event: bool,
    /// A write that it ended for.
    left_over: Option<Write>,
}

/// A write to memory. No instruction reads after it has written, so it is made at the end.
#[derive(Clone, Copy)]
struct Write {
    /// When the first byte is written, in T-states from the bus's position.
    t_states: i64,
    address: u16,
    value: u16,
    /// For a word.
    order: Option<ByteOrder>,
}

impl Board {
    /// Starts a run at the next whole microsecond, which is when the gate array allows a fetch.
    #[inline(always)]
    pub fn begin_run(&mut self, now: u64, pc: u16, deadline: u64) -> Position {
        let start = now.next_multiple_of(4);
        let mut deadline = deadline.next_multiple_of(4).max(start);
        let (mut place, mut code_offset) = self.memory.locate(pc);
        if memory::is_near_edge(place) {
            (place, code_offset) = self.memory.gather(pc);
            deadline = start;
        }
        self.run = Run {
            deadline,
            code_offset,
            ..Run::default()
        };
        let clock = -((deadline - start) as i64) << FETCH_BITS;
        Position { clock, place }
    }

    /// Starts a run that only takes an interrupt, which can begin at any T-state.
    pub fn begin_interrupt(&mut self, now: u64, pc: u16) -> impl Bus {
        let start = self.begin_run(now - now % 4, pc, 0);
        let mut bus = self.bus(start);
        bus.internal((now % 4) as u8);
        bus
    }

    /// Makes any write that was left over. Returns whether another run may follow at once.
    #[inline(always)]
    pub fn end_run(&mut self, now: u64) -> bool {
        if let Some(write) = self.run.left_over {
            self.write_bytes(now.next_multiple_of(4), write);
        }
        !self.run.has_event && self.watch.hit.is_none()
    }

    #[inline(never)]
    fn write_bytes(&mut self, position: u64, write: Write) {
        let now = Micros::at(position.wrapping_add_signed(write.t_states));
        let [low, high] = write.value.to_le_bytes();
        let (low, high) = ((write.address, low), (write.address.wrapping_add(1), high));
        let bytes: &[_] = match write.order {
            None => &[low],
            Some(ByteOrder::LowFirst) => &[low, high],
            Some(ByteOrder::HighFirst) => &[high, low],
        };
        for (later, &(address, value)) in (0..).zip(bytes) {
            self.write(now + Micros(later), address, value);
        }
    }
}

impl System for Board {
    type Position = Position;

    #[inline(always)]
    fn bus(&mut self, position: Position) -> impl Bus<Position = Position> {
        TimedBus {
            board: self,
            start: position.clock,
            t_states: 0,
            fetches: 0,
            // It is in range already, but this spares each read from it a check.
            place: position.place % memory::SIZE,
            write: None,
            has_event: false,
        }
    }
}

/// Lives for one instruction, in the host's registers or as constants.
struct TimedBus<'a> {
    board: &'a mut Board,
    /// The clock when the instruction started, and what has passed since.
    start: i64,
    t_states: i64,
    fetches: i64,
    place: usize,
    write: Option<Write>,
    /// Whether something has happened that the run has to end for.
    has_event: bool,
}

impl TimedBus<'_> {
    /// Charges for a machine cycle that samples the wait line `sample` T-states after a memory
    /// cycle would.
    #[inline(always)]
    fn cycle(&mut self, sample: i64, t_states: i64) {
        self.t_states = ((self.t_states + sample + 3) & !3) - sample + t_states;
    }

    #[inline(always)]
    fn begin_write(&mut self, address: u16, value: u16, order: Option<ByteOrder>) {
        self.cycle(0, 3);
        self.write = Some(Write {
            t_states: self.t_states,
            address,
            value,
            order,
        });
    }

    /// Makes the instruction's write, or else leaves it over and returns false. A call from here,
    /// to tell an observer, would make the host save its registers in every instruction that writes.
    #[inline(always)]
    fn finish_write(&mut self) -> bool {
        let Some(write) = self.write.take() else {
            return true;
        };
        let memory = &mut self.board.memory;
        let is_made = match write.order {
            None => memory.try_write(write.address, write.value as u8),
            Some(_) => memory.try_write_word(write.address, write.value),
        };
        if !is_made {
            cold_path();
            self.board.run.left_over = Some(write);
            self.board.run.has_event = self.has_event;
        }
        is_made
    }

    /// As separate branches, these cost the host less than one combined condition does.
    #[inline(always)]
    fn may_go_on(&mut self) -> bool {
        if self.has_event {
            cold_path();
            self.board.run.has_event = true;
            return false;
        }
        if self.start >= 0 {
            cold_path();
            return false;
        }
        if memory::is_near_edge(self.place) {
            cold_path();
            self.board.run.has_event = true;
            return false;
        }
        true
    }
}

impl Bus for TimedBus<'_> {
    type Position = Position;

    #[inline(always)]
    fn fetch(&mut self) {
        self.cycle(0, 4);
        self.fetches += 1;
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
    fn read_operand_word(&mut self) -> u16 {
        self.cycle(0, 3);
        self.cycle(0, 3);
        let bytes = self.board.memory.code(self.place);
        self.place += 2;
        u16::from_le_bytes(bytes)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(0, 3);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        // An interrupt in mode 2 reads its vector after it has written to the stack.
        if let Some(write) = self.write.take() {
            let position = self.now() - self.t_states as u64;
            self.board.write_bytes(position, write);
        }
        self.cycle(0, 3);
        self.cycle(0, 3);
        self.board.memory.read_word(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.begin_write(address, value.into(), None);
    }

    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16, order: ByteOrder) {
        self.begin_write(address, value, Some(order));
        self.cycle(0, 3);
    }

    /// The data is taken at the end of the cycle.
    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.cycle(1, 4);
        let value = self.board.input(Micros::at(self.now()), port);
        self.has_event |= self.board.watch.reads_before_search == 0;
        value
    }

    /// Chips act as soon as the request appears, before the wait states.
    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.has_event |= self.board.output(Micros::at(self.now() + 1), port, value);
        self.cycle(1, 4);
    }

    #[inline(always)]
    fn internal(&mut self, t_states: u8) {
        self.t_states += i64::from(t_states);
    }

    fn acknowledge(&mut self) -> u8 {
        self.cycle(2, 6);
        self.board.catch_up_video(Micros::at(self.now() - 2));
        if self.board.video.gate_array.acknowledge() {
            self.board.video.forget_schedule();
        }
        OPEN_BUS
    }

    #[inline(always)]
    fn copy_at_once(&mut self, copy: BlockCopy) -> u16 {
        let in_time = (-self.start - 1) / COPY_ROUND;
        let most = in_time.clamp(0, copy.rounds.into()) as usize;
        let rounds = self.board.memory.try_copy(copy, most, self.place);
        self.start += rounds as i64 * COPY_ROUND;
        rounds as u16
    }

    #[inline(always)]
    fn upcoming(&self) -> u8 {
        let [byte] = self.board.memory.code(self.place);
        byte
    }

    #[inline(always)]
    fn pc(&self) -> u16 {
        (self.place as u16).wrapping_sub(self.board.run.code_offset)
    }

    #[inline(always)]
    fn go(&mut self, address: u16) {
        (self.place, self.board.run.code_offset) = self.board.memory.locate(address);
    }

    #[inline(always)]
    fn fetches(&self) -> u8 {
        (self.start + self.fetches) as u8
    }

    #[inline(always)]
    fn now(&self) -> u64 {
        let run = &self.board.run;
        let from_deadline = (self.start >> FETCH_BITS) + self.t_states - i64::from(run.rounding);
        run.deadline.wrapping_add_signed(from_deadline)
    }

    #[inline(always)]
    fn position(&self) -> Position {
        Position {
            clock: self.start + (self.t_states << FETCH_BITS) + self.fetches,
            place: self.place,
        }
    }

    #[inline(always)]
    fn end_instruction(&mut self) -> bool {
        let rounding = -self.t_states & 3;
        self.t_states += rounding;
        if let Some(write) = &mut self.write {
            write.t_states -= self.t_states;
        }
        (self.start, self.t_states, self.fetches) = (self.position().clock, 0, 0);
        let goes_on = self.finish_write() && self.may_go_on();
        if !goes_on {
            self.board.run.rounding = rounding as u8;
        }
        goes_on
    }

    #[inline(always)]
    fn notice(&mut self, event: Event) {
        match event {
            Event::Halted => self.has_event = true,
            Event::InterruptsEnabled => self.has_event |= self.board.video.gate_array.interrupt,
            Event::RefreshUsed => self.board.watch.outside_touched = true,
            Event::Restart(address) => self.has_event |= self.board.restart(address),
        }
    }
}
