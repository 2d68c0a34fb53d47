//! A run's past. A machine replays exactly, so any moment can be had again from an earlier copy of
//! the machine and the inputs since then.
//!
//! The copies take most of the memory. When they are too many, they are thinned, and most where
//! they are far from the moment that is being looked at.

use super::inputs::{Input, Inputs};
use crate::cpc::Micros;
use crate::drive::Machine;

const BETWEEN_COPIES: Micros = Micros::from_millis(1000);
/// In bytes.
const MOST_FOR_COPIES: usize = 128 << 20;
/// Days of play. Beyond it, the oldest part of the past is forgotten.
const MOST_FOR_INPUTS: usize = 24 << 20;

/// A machine at some moment, with the number of the first input that it has not had.
pub(super) struct Replay {
    pub machine: Machine,
    pub next_input: usize,
}

struct StoredCopy {
    replay: Replay,
    /// In bytes, without what it shares with the one before.
    size: usize,
}

impl StoredCopy {
    fn time(&self) -> Micros {
        self.replay.machine.cpc.now()
    }
}

pub(super) struct History {
    /// In the order of time, and never empty.
    copies: Vec<StoredCopy>,
    pub inputs: Inputs,
}

impl History {
    pub fn new(machine: &Machine) -> Self {
        let mut history = Self {
            copies: Vec::new(),
            inputs: Inputs::default(),
        };
        history.insert(0, machine, 0);
        history
    }

    /// The earliest moment that can be had.
    pub fn start(&self) -> Micros {
        self.copies[0].time()
    }

    /// At most, in bytes.
    pub fn size(&self) -> usize {
        self.copies.iter().map(|copy| copy.size).sum::<usize>() + self.inputs.size
    }

    /// The time of the latest copy before a moment, which is later than the start.
    pub fn copy_before(&self, time: Micros) -> Micros {
        self.copies[self.copies.partition_point(|copy| copy.time() < time) - 1].time()
    }

    /// Takes a copy if none is near.
    pub fn keep(&mut self, machine: &Machine, next_input: usize) {
        let now = machine.cpc.now();
        let index = self.copies.partition_point(|copy| copy.time() <= now);
        if now - self.copies[index - 1].time() < BETWEEN_COPIES {
            return;
        }
        self.insert(index, machine, next_input);
        while self.size() - self.inputs.size > MOST_FOR_COPIES && self.copies.len() > 2 {
            self.thin(now);
        }
    }

    fn insert(&mut self, index: usize, machine: &Machine, next_input: usize) {
        let mut machine = machine.replayable();
        machine.cpc.take_printed();
        let replay = Replay {
            machine,
            next_input,
        };
        self.copies.insert(index, StoredCopy { replay, size: 0 });
        self.measure(index);
        self.measure(index + 1);
    }

    fn measure(&mut self, index: usize) {
        let cpc = |index: usize| self.copies.get(index).map(|copy| &copy.replay.machine.cpc);
        if let Some(own) = cpc(index) {
            self.copies[index].size = own.size_beside(cpc(index.wrapping_sub(1)));
        }
    }

    /// Drops the copy that will be missed least by someone who is at `now`.
    fn thin(&mut self, now: Micros) {
        let loss = |index: usize| {
            let [before, own, after] =
                [index - 1, index, index + 1].map(|it| self.copies[it].time());
            let distance = Micros(own.0.abs_diff(now.0));
            (after - before).seconds() / (distance.seconds() + 1.0).sqrt()
        };
        let inner = 1..self.copies.len() - 1;
        if let Some(index) = inner.min_by(|&one, &other| loss(one).total_cmp(&loss(other))) {
            self.copies.remove(index);
            self.measure(index);
        }
    }

    /// Forgets all that was to come after a moment, at which `next_input` was due next.
    pub fn drop_future(&mut self, time: Micros, next_input: usize) {
        self.inputs.drop_from(next_input);
        let is_past =
            |copy: &StoredCopy| copy.time() <= time && copy.replay.next_input <= next_input;
        self.copies.truncate(self.copies.partition_point(is_past));
    }

    /// Adds an input, which is the latest of all.
    pub fn add(&mut self, time: Micros, input: Input) {
        self.drop_future(time, self.inputs.end());
        self.inputs.push(time, input);
    }

    /// Forgets the oldest part of the past if the inputs are too many. The machine has had them all.
    pub fn limit_inputs(&mut self, machine: &Machine) {
        if self.inputs.size <= MOST_FOR_INPUTS {
            return;
        }
        self.insert(self.copies.len(), machine, self.inputs.end());
        while self.inputs.size > MOST_FOR_INPUTS / 2 {
            self.copies.remove(0);
            self.inputs.drop_before(self.copies[0].replay.next_input);
        }
        self.measure(0);
    }

    /// The machine as the instruction that reaches a moment ends, with the inputs of that moment.
    pub fn replay_to(&mut self, time: Micros) -> Replay {
        let index = self.copies.partition_point(|copy| copy.time() <= time);
        let from = &self.copies[index.saturating_sub(1)].replay;
        let (mut machine, mut next_input) = (from.machine.clone(), from.next_input);
        while machine.cpc.now() < time {
            let end = time.min(machine.cpc.now() + BETWEEN_COPIES);
            self.run(&mut machine, &mut next_input, end);
            if end < time {
                self.keep(&machine, next_input);
            }
        }
        self.inputs.apply_due(&mut next_input, &mut machine);
        Replay {
            machine,
            next_input,
        }
    }

    /// How many codes go to the printer between two moments.
    pub fn count_printed(&mut self, from: Micros, to: Micros) -> usize {
        let mut replay = self.replay_to(from);
        replay.machine.cpc.take_printed();
        self.run(&mut replay.machine, &mut replay.next_input, to);
        replay.machine.cpc.take_printed().len()
    }

    /// Runs a machine up to `end`, and gives it each input at its time.
    pub fn run(&self, machine: &mut Machine, next_input: &mut usize, end: Micros) {
        self.inputs.apply_due(next_input, machine);
        while machine.cpc.now() < end {
            let stop = self
                .inputs
                .time_of(*next_input)
                .map_or(end, |it| it.min(end));
            while machine.run_to_event(stop).is_some() {}
            self.inputs.apply_due(next_input, machine);
        }
    }
}
