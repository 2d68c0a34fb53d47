//! All that has been done to a machine from outside, each thing with its time.

use std::collections::VecDeque;

use crate::cpc::{Keys, Micros};
use crate::drive::{Error, Machine, Value};
use crate::z80::Z80;

#[derive(Clone)]
pub(crate) enum Input {
    /// These are down from now on, and no others.
    Keys(Keys),
    Set(String, Value),
    Poke(u16, Vec<u8>),
    Seed(u32),
    Registers(Z80),
    /// Anything else, such as a reset or another disc: the machine as that has left it.
    Whole(Box<Machine>),
}

impl Input {
    pub(super) fn apply(&self, machine: &mut Machine) -> Result<(), Error> {
        match self {
            Self::Keys(keys) => machine.cpc.hold(*keys),
            Self::Set(name, value) => machine.set_variable(name, value.clone())?,
            Self::Poke(address, bytes) => machine.poke(*address, bytes),
            Self::Seed(seed) => machine.seed(*seed),
            Self::Registers(cpu) => machine.cpc.set_cpu(*cpu),
            Self::Whole(other) => machine.become_copy(other.replayable()),
        }
        Ok(())
    }

    /// At most, in bytes.
    fn size(&self) -> usize {
        const LONGEST_SETTING: usize = 1024;
        let outside = match self {
            Self::Keys(_) | Self::Seed(_) | Self::Registers(_) => 0,
            Self::Set(..) => LONGEST_SETTING,
            Self::Poke(_, bytes) => bytes.capacity() + 32,
            Self::Whole(machine) => machine.cpc.size_beside(None),
        };
        // A list that grows keeps as much again in reserve.
        2 * size_of::<(Micros, Self)>() + outside
    }
}

/// In the order of time. Each keeps its number when earlier ones are dropped.
#[derive(Default)]
pub(super) struct Inputs {
    all: VecDeque<(Micros, Input)>,
    dropped: usize,
    /// In bytes.
    pub size: usize,
}

impl Inputs {
    /// The number that the next one will have.
    pub fn end(&self) -> usize {
        self.dropped + self.all.len()
    }

    pub fn push(&mut self, time: Micros, input: Input) {
        self.size += input.size();
        self.all.push_back((time, input));
    }

    pub fn time_of(&self, number: usize) -> Option<Micros> {
        self.all.get(number - self.dropped).map(|&(time, _)| time)
    }

    /// Does those that are due, from the number `next` on, and moves that past them.
    pub fn apply_due(&self, next: &mut usize, machine: &mut Machine) {
        while let Some((time, input)) = self.all.get(*next - self.dropped)
            && *time <= machine.cpc.now()
        {
            let _worked_the_first_time = input.apply(machine);
            *next += 1;
        }
    }

    /// When a key last went down beside those that are `held`, if that was not before `since`.
    pub fn latest_press(&self, since: Micros, held: Keys) -> Option<Micros> {
        let is_press =
            |input: &Input| matches!(input, Input::Keys(keys) if keys.without(held) != Keys::NONE);
        let latest_first = self.all.iter().rev();
        latest_first
            .take_while(|&&(time, _)| time >= since)
            .find(|(_, input)| is_press(input))
            .map(|&(time, _)| time)
    }

    pub fn drop_from(&mut self, number: usize) {
        let later = self.all.drain(number - self.dropped..);
        self.size -= later.map(|(_, input)| input.size()).sum::<usize>();
    }

    pub fn drop_before(&mut self, number: usize) {
        let earlier = self.all.drain(..number - self.dropped);
        self.size -= earlier.map(|(_, input)| input.size()).sum::<usize>();
        self.dropped = number;
    }
}
