//! Finding the line that did what a test did not expect.
//!
//! A test always runs in the same way. So one that has failed is run again, with a look at the
//! wrong value before each statement.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::basic::program::Program;
use crate::drive::follow::{Follower, Place, Source, listed};
use crate::drive::{Machine, Screen, Value};

const RECENT_LINES: usize = 12;

#[derive(Clone)]
pub(super) enum Clue {
    Variable(String),
    /// On the screen.
    Text(String),
    /// As a [`Screen`] counts.
    Pixel((usize, usize)),
}

impl Clue {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Variable(_) => "set by",
            Self::Text(_) => "printed by",
            Self::Pixel(_) => "drawn by",
        }
    }
}

/// A program in memory, with where each line is in its listing.
pub(super) struct Placed {
    program: Program,
    places: Vec<Option<String>>,
}

impl Placed {
    pub fn new(sources: &[Arc<Source>], program: Program) -> Self {
        let places = Source::places(sources, &program);
        Self { program, places }
    }

    /// As in `game.bas:12: 120 PRINT a`.
    fn describe(&self, index: usize, machine: &Machine) -> String {
        let text = listed(&self.program.lines[index], machine.model().basic());
        (self.places[index].as_ref()).map_or(text.clone(), |place| format!("{place}: {text}"))
    }

    pub fn describe_number(&self, number: u16, machine: &Machine) -> String {
        let index = self.program.lines.iter().position(|it| it.number == number);
        index.map_or(format!("line {number}"), |it| self.describe(it, machine))
    }
}

#[derive(Default)]
pub(super) struct Testimony {
    program: Option<Arc<Placed>>,
    /// The line of the statement that is running, and of the one that last changed the value.
    running: Option<(Arc<Placed>, usize)>,
    culprit: Option<(Arc<Placed>, usize)>,
    value: Option<Value>,
    screen: Option<Screen>,
    /// Numbers of lines, each once, with the latest last.
    pub recent: VecDeque<u16>,
}

impl Testimony {
    /// If the value has changed, the running statement has done it.
    pub fn look(&mut self, clue: Option<&Clue>, machine: &Machine) {
        let value = match clue {
            None => return,
            Some(Clue::Variable(name)) => machine.variable(name).ok(),
            Some(Clue::Pixel((x, y))) => {
                machine.screen().pen(*x, *y).map(|it| i32::from(it).into())
            }
            Some(Clue::Text(text)) => {
                let screen = machine.screen();
                if (self.screen.as_ref()).is_some_and(|seen| seen.has_same_pixels(&screen)) {
                    return;
                }
                let is_there = self.screen.insert(screen).contains(text);
                is_there.then(|| text.as_str().into())
            }
        };
        if value != self.value {
            (self.value, self.culprit) = (value, self.running.clone());
        }
    }

    /// Takes in a change that no statement has made.
    pub fn excuse(&mut self, clue: Option<&Clue>, machine: &Machine) {
        let running = self.running.take();
        self.look(clue, machine);
        self.running = running;
    }

    pub fn culprit(&self, machine: &Machine) -> Option<String> {
        let (program, index) = self.culprit.as_ref()?;
        Some(program.describe(*index, machine))
    }
}

/// Clones share their testimony.
#[derive(Clone)]
pub(super) struct Witness {
    pub clue: Option<Clue>,
    sources: Vec<Arc<Source>>,
    testimony: Arc<Mutex<Testimony>>,
}

impl Witness {
    pub fn new(clue: Option<Clue>, sources: &[Arc<Source>]) -> Self {
        Self {
            clue,
            sources: sources.to_vec(),
            testimony: Arc::default(),
        }
    }

    pub fn testimony(&self) -> MutexGuard<'_, Testimony> {
        (self.testimony.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

impl Follower for Witness {
    fn program(&mut self, _: &Machine, program: &Program) {
        let mut testimony = self.testimony();
        if (testimony.program.as_ref()).is_none_or(|known| known.program != *program) {
            testimony.recent.clear();
            testimony.program = Some(Arc::new(Placed::new(&self.sources, program.clone())));
        }
    }

    fn statement(&mut self, machine: &Machine, place: Place) {
        let mut testimony = self.testimony();
        testimony.look(self.clue.as_ref(), machine);
        testimony.running = testimony.program.clone().map(|it| (it, place.index));
        let recent = &mut testimony.recent;
        recent.retain(|&number| number != place.line.number);
        if recent.len() == RECENT_LINES {
            recent.pop_front();
        }
        recent.push_back(place.line.number);
    }

    fn stopped(&mut self, machine: &Machine) {
        let mut testimony = self.testimony();
        testimony.look(self.clue.as_ref(), machine);
        testimony.running = None;
    }
}
