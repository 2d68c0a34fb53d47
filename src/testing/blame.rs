//! Finding the line that did what a test did not expect.
//!
//! A test always runs in the same way. So one that has failed is run again, with a look at the
//! wrong value before each statement.

use std::collections::VecDeque;
use std::sync::{Arc, MutexGuard};

use crate::basic::Version;
use crate::basic::keyword::Keyword;
use crate::basic::program::{Line, Program};
use crate::basic::syntax::Statement;
use crate::debug::{Source, is_name_of, listed};
use crate::drive::follow::{Follower, Place, SharedResults};
use crate::drive::script::WrongValue;
use crate::drive::{Machine, Screen, Value};

const RECENT_LINES: usize = 12;
/// How many of the lines that changed a variable are named.
const MOST_SETTERS: usize = 4;

/// A program in memory, with where each line is in its listing.
pub(super) struct Placed {
    program: Program,
    places: Vec<Option<String>>,
    short_names: Vec<String>,
}

impl Placed {
    pub fn new(sources: &[Arc<Source>], program: Program) -> Self {
        let places = Source::places(sources, &program);
        let short_names = Source::short_names(sources, &program);
        Self {
            program,
            places,
            short_names,
        }
    }

    fn index_of(&self, number: u16) -> Option<usize> {
        self.program.lines.iter().position(|it| it.number == number)
    }

    /// As in `game.bas:12: 120 PRINT a`.
    fn describe(&self, index: usize, version: Version) -> String {
        let text = listed(&self.program.lines[index], version);
        self.places[index]
            .as_ref()
            .map_or(text.clone(), |place| format!("{place}: {text}"))
    }

    pub fn describe_number(&self, number: u16, machine: &Machine, with_values: bool) -> String {
        let Some(index) = self.index_of(number) else {
            return format!("line {number}");
        };
        let line = self.describe(index, machine.model().basic());
        if with_values {
            line + &values(&self.program.lines[index], machine)
        } else {
            line
        }
    }
}

/// A further row with the values of a line's simple variables, if it has any.
fn values(line: &Line, machine: &Machine) -> String {
    let tree = line.parse(machine.model().basic());
    let mut values = Vec::new();
    for variable in tree.all_statements().flat_map(Statement::variables) {
        let name = variable.name.to_string();
        if !variable.is_array()
            && let Ok(value) = machine.variable(&name)
        {
            let value = format!("{name} = {}", value.literal());
            if !values.contains(&value) {
                values.push(value);
            }
        }
    }
    if values.is_empty() {
        return String::new();
    }
    format!("\n  with {}", values.join(", "))
}

/// Whether a line assigns to this variable, or to any element of this array.
fn sets(line: &Line, variable: &str) -> bool {
    let tree = line.parse(Version::V1_1);
    let setters = tree.all_statements().filter(|it| !it.is(Keyword::Next));
    setters
        .flat_map(Statement::assigned)
        .any(|it| is_name_of(&it.name, variable))
}

/// The latest change that one line has made to the value.
struct Change {
    program: Arc<Placed>,
    index: usize,
    version: Version,
    /// Those of the line's variables, just after it.
    values: String,
}

/// What was seen in running the test again.
#[derive(Default)]
pub(super) struct Observed {
    program: Option<Arc<Placed>>,
    /// The line of the statement that is running.
    running: Option<(Arc<Placed>, usize)>,
    /// The latest first, as far back as one that no statement made.
    changes: VecDeque<Change>,
    value: Option<Value>,
    screen: Option<Screen>,
    /// Numbers of lines, each once, with the latest last.
    recent: VecDeque<u16>,
}

impl Observed {
    /// If the value has changed, the running statement has done it.
    pub fn look(&mut self, wrong_value: Option<&WrongValue>, machine: &Machine) {
        let value = match wrong_value {
            None => return,
            Some(WrongValue::Variable(name)) => machine.variable(name).ok(),
            Some(WrongValue::Pixel((x, y))) => {
                machine.screen().pen(*x, *y).map(|it| i32::from(it).into())
            }
            Some(WrongValue::Text(text)) => {
                let screen = machine.screen();
                if self
                    .screen
                    .as_ref()
                    .is_some_and(|seen| seen.has_same_pixels(&screen))
                {
                    return;
                }
                let is_there = self.screen.insert(screen).contains(text);
                is_there.then(|| text.as_str().into())
            }
        };
        if std::mem::replace(&mut self.value, value) == self.value {
            return;
        }
        let Some((program, index)) = self.running.clone() else {
            return self.changes.clear();
        };
        self.changes
            .retain(|it| it.index != index || !Arc::ptr_eq(&it.program, &program));
        self.changes.truncate(MOST_SETTERS - 1);
        self.changes.push_front(Change {
            values: values(&program.program.lines[index], machine),
            version: machine.model().basic(),
            program,
            index,
        });
    }

    /// Takes in a change that no statement has made.
    pub fn ignore_change(&mut self, wrong_value: Option<&WrongValue>, machine: &Machine) {
        let running = self.running.take();
        self.look(wrong_value, machine);
        self.running = running;
    }

    /// The lines that made the value what it is, each with a label.
    pub fn lines_at_fault(
        &self,
        wrong_value: &WrongValue,
    ) -> impl Iterator<Item = (&'static str, String)> {
        let (label, earlier) = match wrong_value {
            WrongValue::Variable(_) => ("set by", MOST_SETTERS),
            WrongValue::Text(_) => ("printed by", 0),
            WrongValue::Pixel(_) => ("drawn by", 0),
        };
        let labels = std::iter::once(label).chain(std::iter::repeat_n("before by", earlier));
        let lines = self
            .changes
            .iter()
            .map(|it| it.program.describe(it.index, it.version) + &it.values);
        labels.zip(lines).chain(self.other_setters(wrong_value))
    }

    /// The line at fault may be one that did not run, or that left the value as it was.
    fn other_setters(&self, wrong_value: &WrongValue) -> Option<(&'static str, String)> {
        let (WrongValue::Variable(name), Some(placed)) = (wrong_value, &self.program) else {
            return None;
        };
        let is_named = |index| self.changes.iter().any(|it| it.index == index);
        let others = placed.program.lines.iter().enumerate();
        let others = others.filter(|&(index, line)| !is_named(index) && sets(line, name));
        let names: Vec<_> = others
            .map(|(index, _)| placed.short_names[index].as_str())
            .collect();
        (!names.is_empty()).then(|| ("also set in", names.join(" ")))
    }

    /// Those that ran most recently, with their label, if there are several.
    pub fn last_lines(&self) -> Option<(&'static str, String)> {
        let placed = self.program.as_ref().filter(|_| self.recent.len() > 1)?;
        let name = |&number: &u16| Some(placed.short_names[placed.index_of(number)?].as_str());
        let names: Vec<_> = self.recent.iter().filter_map(name).collect();
        Some(("last lines", names.join(" ")))
    }
}

/// Follows the second run. Clones share what they observe.
#[derive(Clone)]
pub(super) struct Tracker {
    pub wrong_value: Option<WrongValue>,
    sources: Vec<Arc<Source>>,
    observed: SharedResults<Observed>,
}

impl Tracker {
    pub fn new(wrong_value: Option<WrongValue>, sources: &[Arc<Source>]) -> Self {
        Self {
            wrong_value,
            sources: sources.to_vec(),
            observed: SharedResults::default(),
        }
    }

    pub fn observed(&self) -> MutexGuard<'_, Observed> {
        self.observed.lock()
    }
}

impl Follower for Tracker {
    fn program(&mut self, _: &Machine, program: &Program) {
        let mut observed = self.observed();
        if observed
            .program
            .as_ref()
            .is_none_or(|known| known.program != *program)
        {
            observed.recent.clear();
            observed.program = Some(Arc::new(Placed::new(&self.sources, program.clone())));
        }
    }

    fn statement(&mut self, machine: &Machine, place: Place) {
        let mut observed = self.observed();
        observed.look(self.wrong_value.as_ref(), machine);
        observed.running = observed.program.clone().map(|it| (it, place.index));
        let recent = &mut observed.recent;
        recent.retain(|&number| number != place.line.number);
        if recent.len() == RECENT_LINES {
            recent.pop_front();
        }
        recent.push_back(place.line.number);
    }

    fn stopped(&mut self, machine: &Machine) {
        let mut observed = self.observed();
        observed.look(self.wrong_value.as_ref(), machine);
        observed.running = None;
    }
}
