//! A place or a change to stop at, and whether a moment is it.

use super::outline::{Outline, Spot};
use super::walker::{Detail, Moment};
use crate::cpc::Micros;
use crate::drive::script::Request;
use crate::drive::{Evaluator, Expression, Machine, Reading, Value, WatchedName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineTarget {
    /// Which of the sources the line is in. With none, any program's line of that number will do.
    pub source: Option<usize>,
    pub number: u16,
    /// With none, the line's start.
    pub statement: Option<usize>,
}

impl LineTarget {
    fn is(self, spot: Spot, outline: &Outline) -> bool {
        outline.lines()[spot.line].number == self.number
            && self
                .source
                .is_none_or(|it| outline.source_of(spot.line) == Some(it))
            && match self.statement {
                Some(index) => outline.statement_index(spot) == Some(index),
                None => spot.offset == 0,
            }
    }
}

pub(super) enum Trigger {
    /// Several, if several programs include its file.
    Lines(Vec<LineTarget>),
    Code(u16),
    /// Each with what it held at the latest look.
    Variable(WatchedName, Option<Reading>),
    Byte(u16, u8),
}

/// A part of a log point's text.
pub(super) enum Piece {
    Text(String),
    Value(Expression),
}

pub(super) struct Breakpoint {
    /// From 1, or 0 for the one that a single command runs to.
    pub number: usize,
    pub request: Request,
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    pub log: Option<Vec<Piece>>,
    /// When it has been reached, if that is counted.
    pub hit_times: Vec<Micros>,
}

/// How a breakpoint has been reached.
pub(super) enum Reached {
    Place,
    /// In words, as in `x from 1 to 2`.
    Change(String),
    /// Its condition cannot be worked out.
    Fault(String),
}

impl Breakpoint {
    fn add_detail(&self, detail: &mut Detail) {
        match &self.trigger {
            Trigger::Lines(lines) => {
                let later = lines.iter().filter(|line| line.statement > Some(0));
                detail.branches_in.extend(later.map(|line| line.number));
            }
            Trigger::Code(_) => detail.instructions = true,
            Trigger::Variable(..) => {}
            Trigger::Byte(address, _) => detail.watched_bytes.push(*address),
        }
    }

    /// Changes count from now on. In the middle of a statement a variable may be half written, so
    /// unless it `is_settled`, its changes count from the next statement.
    pub fn begin(&mut self, machine: &Machine, is_settled: bool) {
        match &mut self.trigger {
            Trigger::Variable(name, seen) => *seen = is_settled.then(|| name.read(machine)),
            Trigger::Byte(address, seen) => *seen = machine.peek(*address),
            Trigger::Lines(_) | Trigger::Code(_) => {}
        }
    }

    pub fn check(
        &mut self,
        moment: Moment,
        machine: &Machine,
        (outline, evaluator): (&Outline, &mut Evaluator),
    ) -> Option<Reached> {
        let reached = match (&mut self.trigger, moment) {
            (Trigger::Lines(lines), Moment::Statement(spot)) => {
                lines.iter().find(|line| line.is(spot, outline))?;
                Reached::Place
            }
            (Trigger::Code(address), Moment::Instruction) => {
                let is_next = machine.cpc.cpu().pc == *address && !machine.cpc.runs_rom();
                is_next.then_some(Reached::Place)?
            }
            (Trigger::Variable(name, seen), Moment::Statement(_) | Moment::Prompt) => {
                let old = seen.replace(name.read(machine))?;
                Reached::Change(name.change(&old, seen.as_ref()?)?)
            }
            (Trigger::Byte(address, seen), _) if machine.peek(*address) != *seen => {
                let old = std::mem::replace(seen, machine.peek(*address));
                Reached::Change(format!("&{address:04X} from {old} to {seen}"))
            }
            _ => return None,
        };
        let Some(condition) = &self.condition else {
            return Some(reached);
        };
        let fault = match evaluator.evaluate(condition, machine) {
            Ok(Value::Number(number)) => return (number != 0.0).then_some(reached),
            Ok(Value::Text(_)) => format!("{} is a string", condition.text),
            Err(fault) => fault,
        };
        Some(Reached::Fault(format!("the condition fails: {fault}")))
    }

    /// Counts a hit, and returns whether it is one to act on. Those of a future that has been left
    /// no longer count.
    pub fn count_hit(&mut self, now: Micros) -> bool {
        let Some(rule) = self.request.hits else {
            return true;
        };
        let earlier = self.hit_times.partition_point(|&time| time < now);
        self.hit_times.truncate(earlier);
        self.hit_times.push(now);
        rule.allows(self.hit_times.len())
    }

    /// None unless it is a log point.
    pub fn log_text(&self, machine: &Machine, evaluator: &mut Evaluator) -> Option<String> {
        let text_of = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Value(expression) => match evaluator.evaluate(expression, machine) {
                Ok(value) => value.to_string(),
                Err(fault) => format!("({fault})"),
            },
        };
        Some(self.log.as_ref()?.iter().map(text_of).collect())
    }
}

/// Those that have been set, and the one that a single command runs to.
#[derive(Default)]
pub(super) struct Breakpoints {
    pub set: Vec<Breakpoint>,
    /// How many have ever been set.
    pub made: usize,
    /// While there is one, the others do not count.
    pub aim: Option<Breakpoint>,
}

impl Breakpoints {
    pub fn active(&mut self) -> &mut [Breakpoint] {
        match &mut self.aim {
            Some(aim) => std::slice::from_mut(aim),
            None => &mut self.set,
        }
    }

    pub fn has_aim(&self) -> bool {
        self.aim.is_some()
    }

    /// As [`Breakpoint::begin`], for all that are active.
    pub fn begin(&mut self, machine: &Machine, is_settled: bool) {
        for breakpoint in self.active() {
            breakpoint.begin(machine, is_settled);
        }
    }

    /// What the active ones need.
    pub fn detail(&mut self) -> Detail {
        let mut detail = Detail::default();
        for breakpoint in self.active() {
            breakpoint.add_detail(&mut detail);
        }
        detail
    }
}
