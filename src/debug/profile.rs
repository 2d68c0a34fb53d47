//! Emulated time, line by line.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Source, listed};
use crate::basic::program::Program;
use crate::cpc::Micros;
use crate::drive::Machine;
use crate::drive::follow::{Follower, Place, SharedResults};

#[derive(Clone)]
pub(crate) struct Tally {
    /// The line as `LIST` shows it.
    pub text: String,
    /// As in `game.bas:12`, if a listing has it.
    pub place: Option<String>,
    /// How often it was entered at its start.
    pub runs: u64,
    /// Without the time of the subroutines that it calls.
    pub time: Micros,
}

#[derive(Default)]
struct Tallies {
    all: Vec<Tally>,
    by_line: HashMap<(u16, Vec<u8>), usize>,
}

/// Clones add to the same tallies.
#[derive(Clone)]
pub(crate) struct Profile {
    sources: Vec<Arc<Source>>,
    tallies: SharedResults<Tallies>,
    /// The tally of each line in memory.
    slots: Arc<[usize]>,
    /// The tally of the running line, and since when it has not been added to.
    running: Option<(usize, Micros)>,
}

impl Profile {
    pub fn new(sources: impl IntoIterator<Item = Arc<Source>>) -> Self {
        Self {
            sources: sources.into_iter().collect(),
            tallies: SharedResults::default(),
            slots: Arc::default(),
            running: None,
        }
    }

    /// The lines that have run, the slowest first.
    pub fn lines(&self) -> Vec<Tally> {
        let mut lines = self.tallies.lock().all.clone();
        lines.retain(|line| line.runs > 0 || line.time.0 > 0);
        lines.sort_by_key(|line| std::cmp::Reverse(line.time));
        lines
    }
}

impl Follower for Profile {
    fn program(&mut self, machine: &Machine, program: &Program) {
        let places = Source::places(&self.sources, program);
        let mut tallies = self.tallies.lock();
        let Tallies { all, by_line } = &mut *tallies;
        let slots = program.lines.iter().zip(places).map(|(line, place)| {
            let slot = by_line.entry((line.number, line.body.clone()));
            *slot.or_insert_with(|| {
                all.push(Tally {
                    text: listed(line, machine.model().basic()),
                    place,
                    runs: 0,
                    time: Micros(0),
                });
                all.len() - 1
            })
        });
        self.slots = slots.collect();
    }

    fn statement(&mut self, machine: &Machine, place: Place) {
        self.stopped(machine);
        let slot = self.slots[place.index];
        self.tallies.lock().all[slot].runs += u64::from(place.offset == 0);
        self.running = Some((slot, machine.cpc.now()));
    }

    fn jumping(&mut self, machine: &Machine) {
        self.stopped(machine);
    }

    fn stopped(&mut self, machine: &Machine) {
        if let Some((slot, since)) = self.running.take() {
            self.tallies.lock().all[slot].time += machine.cpc.now() - since;
        }
    }
}
