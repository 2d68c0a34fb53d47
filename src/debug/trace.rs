//! Telling of each line as it runs, and of the values that it assigns.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::branch::Deciding;
use super::statement::{Statement, statements};
use super::{Source, listed};
use crate::basic::keyword::Keyword;
use crate::basic::program::{Line, Program};
use crate::basic::syntax::Verb;
use crate::cpc::Micros;
use crate::drive::follow::{Follower, Place};
use crate::drive::{Evaluator, Machine, StackFrame};

/// As wide as the time before a line.
const INDENT: &str = "           ";

struct TracedLine {
    line: Line,
    /// With its place in its file.
    text: String,
    statements: Vec<Statement>,
}

/// Tells of each line as it is entered, or come back to from another.
#[derive(Clone)]
pub(crate) struct Trace {
    sources: Vec<Arc<Source>>,
    /// The numbers of the lines to tell of, or none for all.
    ranges: Vec<RangeInclusive<u16>>,
    shows_values: bool,
    tell: fn(&str),
    /// For each line in memory, if it is told of.
    lines: Arc<[Option<TracedLine>]>,
    began: Option<Micros>,
    line: Option<usize>,
    deciding: Option<Deciding>,
    evaluator: Evaluator,
    /// The variables that the running statement sets.
    assigned: Vec<String>,
}

impl Trace {
    pub fn new(
        sources: Vec<Arc<Source>>,
        ranges: Vec<RangeInclusive<u16>>,
        shows_values: bool,
        tell: fn(&str),
    ) -> Self {
        Self {
            sources,
            ranges,
            shows_values,
            tell,
            lines: Arc::default(),
            began: None,
            line: None,
            deciding: None,
            evaluator: Evaluator::default(),
            assigned: Vec::new(),
        }
    }

    /// The subscripts are worked out now, as the statement may change what they are made of.
    fn enter(&mut self, traced: &TracedLine, index: usize, body: u16, machine: &Machine) {
        let statement = &traced.statements[index];
        self.deciding = Deciding::begin(statement, body);
        let names = statement.assigned_texts(&traced.line, machine.model().basic());
        self.assigned = names
            .filter_map(|name| self.evaluator.resolve(&name, machine).ok())
            .collect();
        if statement.verb == Verb::Keyword(Keyword::Next) && self.assigned.is_empty() {
            self.assigned.extend(innermost_counter(machine));
        }
    }
}

/// The variable of the innermost `FOR`.
fn innermost_counter(machine: &Machine) -> Option<String> {
    let address = machine.stack().into_iter().find_map(|frame| match frame {
        StackFrame::For { variable, .. } => Some(variable),
        _ => None,
    })?;
    let variable = machine.variable_at(address)?;
    Some(variable.letters.to_ascii_lowercase() + variable.suffix)
}

impl Follower for Trace {
    fn program(&mut self, machine: &Machine, program: &Program) {
        let is_wanted =
            |number| self.ranges.is_empty() || self.ranges.iter().any(|it| it.contains(&number));
        let traced = |(line, place): (&Line, Option<String>)| {
            let text = listed(line, machine.model().basic());
            is_wanted(line.number).then(|| TracedLine {
                line: line.clone(),
                text: place.map_or(text.clone(), |place| format!("{place}: {text}")),
                statements: statements(line),
            })
        };
        let places = Source::places(&self.sources, program);
        self.lines = program.lines.iter().zip(places).map(traced).collect();
    }

    fn statement(&mut self, machine: &Machine, place: Place) {
        self.stopped(machine);
        let (now, lines) = (machine.cpc.now(), self.lines.clone());
        let seconds = (now - *self.began.get_or_insert(now)).seconds();
        let is_same = self.line.replace(place.index) == Some(place.index);
        let Some(traced) = &lines[place.index] else {
            return;
        };
        if place.offset == 0 || !is_same {
            (self.tell)(&format!("{seconds:9.3}  {}", traced.text));
        }
        let index = traced
            .statements
            .iter()
            .position(|it| it.bytes.start == place.offset);
        if let Some(index) = index.filter(|_| self.shows_values) {
            self.enter(traced, index, place.body, machine);
        }
    }

    fn stopped(&mut self, machine: &Machine) {
        self.deciding = None;
        // A statement that has failed has assigned nothing.
        for name in self
            .assigned
            .drain(..)
            .filter(|_| machine.error().is_none())
        {
            if let Ok(value) = machine.variable(&name) {
                (self.tell)(&format!("{INDENT}  {name} = {}", value.literal()));
            }
        }
    }

    fn jumping(&mut self, _: &Machine) {
        (self.line, self.deciding) = (None, None);
        self.assigned.clear();
    }

    fn time_to_next_look(&self) -> Option<Micros> {
        self.deciding.map(|_| Micros(1))
    }

    fn look(&mut self, machine: &Machine) {
        let Some(deciding) = &mut self.deciding else {
            return;
        };
        let (body, Some(branch)) = (deciding.body, deciding.look(machine)) else {
            return;
        };
        self.deciding = None;
        let lines = self.lines.clone();
        if let (Some(branch), Some(Some(traced))) = (branch, self.line.and_then(|it| lines.get(it)))
        {
            self.enter(traced, branch, body, machine);
        }
    }
}
