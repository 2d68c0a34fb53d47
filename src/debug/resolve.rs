//! From what a user asks to stop at, to a breakpoint.

use super::breakpoint::{Breakpoint, LineTarget, Piece, Trigger};
use super::statement::statements;
use super::{Debugger, Position};
use crate::drive::script::{Line, Request, Target, counted};
use crate::drive::{Expression, Machine, WatchedName};

const MOST_BREAKPOINTS: usize = 1000;

/// Whether a source's name is the one that was typed, or ends in it.
fn is_named(file: &str, typed: &str) -> bool {
    let typed = typed.replace('\\', "/");
    let before = file.strip_suffix(typed.trim_start_matches("./"));
    before.is_some_and(|before| before.is_empty() || before.ends_with('/'))
}

fn pieces(mut text: &str, machine: &Machine) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once('{') {
        let (inside, after) = rest.split_once('}').ok_or("a { of the text has no }")?;
        pieces.push(Piece::Text(before.into()));
        pieces.push(Piece::Value(Expression::for_machine(inside, machine)?));
        text = after;
    }
    pieces.push(Piece::Text(text.into()));
    Ok(pieces)
}

impl Debugger {
    /// Returns its number, and for a row of a file where it has come to lie.
    pub fn add_breakpoint(
        &mut self,
        request: &Request,
        machine: &Machine,
    ) -> Result<(usize, Option<Position>), String> {
        if self.breakpoints.set.len() == MOST_BREAKPOINTS {
            return Err(format!(
                "there can be at most {MOST_BREAKPOINTS} breakpoints"
            ));
        }
        let (mut breakpoint, position) = self.resolve(request, machine)?;
        self.breakpoints.made += 1;
        breakpoint.number = self.breakpoints.made;
        self.breakpoints.set.push(breakpoint);
        Ok((self.breakpoints.made, position))
    }

    /// Returns whether there was one.
    pub fn remove_breakpoint(&mut self, number: usize) -> bool {
        let mut removed = self
            .breakpoints
            .set
            .extract_if(.., |it| it.number == number);
        removed.next().is_some()
    }

    pub(super) fn resolve(
        &mut self,
        request: &Request,
        machine: &Machine,
    ) -> Result<(Breakpoint, Option<Position>), String> {
        self.outline.refresh(machine);
        let (trigger, position) = match &request.target {
            Target::Line(line) => self.line_trigger(line)?,
            Target::Code(text) => (Trigger::Code(self.address(text)?), None),
            Target::Change(text) => (self.change_trigger(text, machine)?, None),
        };
        let condition = request.condition.as_deref();
        let mut breakpoint = Breakpoint {
            number: 0,
            request: request.clone(),
            trigger,
            condition: condition
                .map(|it| Expression::for_machine(it, machine))
                .transpose()?,
            log: request
                .log
                .as_deref()
                .map(|it| pieces(it, machine))
                .transpose()?,
            hit_times: Vec::new(),
        };
        if let Trigger::Variable(name, _) = &breakpoint.trigger {
            breakpoint.request.target = Target::Change(name.text.clone());
        }
        breakpoint.begin(machine, true);
        Ok((breakpoint, position))
    }

    pub fn address(&self, text: &str) -> Result<u16, String> {
        let address = self.assemblies.address(text);
        address.ok_or_else(|| format!("{text} is neither an address up to &FFFF nor a label"))
    }

    /// A name is BASIC's if the program has it, and else a label.
    fn change_trigger(&mut self, text: &str, machine: &Machine) -> Result<Trigger, String> {
        let is_name = text.starts_with(|it: char| it.is_ascii_alphabetic());
        if !is_name || !self.outline.mentions(text) && self.address(text).is_ok() {
            return Ok(Trigger::Byte(self.address(text)?, 0));
        }
        let mut name = WatchedName::parse(&self.evaluator.resolve(text, machine)?, machine)?;
        // Memory cannot tell before the array has been made.
        if self.outline.is_only_an_array(text) {
            name.take_for_array();
        }
        let letters = name.letters();
        let is_known = self.outline.mentions(letters)
            || name.find(machine).is_some()
            || self
                .outline
                .sources
                .iter()
                .any(|source| source.mentions(letters));
        if !is_known && self.knows_all_lines() {
            return Err(format!("the program has no variable {letters}"));
        }
        Ok(Trigger::Variable(name, None))
    }

    /// Whether the program in memory is a listing's. Another may yet load what it likes.
    fn knows_all_lines(&self) -> bool {
        let mut lines = 0..self.outline.lines().len();
        !lines.is_empty()
            && lines.all(|line| self.outline.source_of(line).is_some())
            && !self
                .outline
                .sources
                .iter()
                .any(|source| source.loads_programs())
    }

    pub(super) fn line_trigger(&self, line: &Line) -> Result<(Trigger, Option<Position>), String> {
        let (file, row, column) = match *line {
            Line::Numbered(number, statement) => {
                self.check_line(number, statement)?;
                let target = LineTarget {
                    source: None,
                    number,
                    statement,
                };
                return Ok((Trigger::Lines(vec![target]), None));
            }
            Line::Written(ref file, row, column) => (file, row, column),
        };
        let is_file = |name: &str| is_named(name, file);
        let (mut targets, mut position) = (Vec::new(), None);
        for (index, source) in self.outline.sources.iter().enumerate() {
            if let Some((line, statement)) = source.statement_at(is_file, row, column) {
                position = Some(source.position(line, statement));
                targets.push(LineTarget {
                    source: Some(index),
                    number: source.program.lines[line].number,
                    statement,
                });
            }
        }
        if !targets.is_empty() {
            return Ok((Trigger::Lines(targets), position));
        }
        match self.assemblies.instruction_at(is_file, row) {
            Some((address, location)) => Ok((Trigger::Code(address), Some(location.into()))),
            None if self.source_files().iter().any(|name| is_file(name)) => {
                Err(format!("{file} has no code from line {row} on"))
            }
            None => Err(format!("{file} is not one of the program's sources")),
        }
    }

    fn check_line(&self, number: u16, statement: Option<usize>) -> Result<(), String> {
        let lines = self
            .outline
            .all_known_lines()
            .filter(|it| it.number == number);
        match lines.map(|line| statements(line).len()).max() {
            _ if !self.knows_all_lines() => Ok(()),
            None => Err(format!("the program has no line {number}")),
            Some(count) if statement >= Some(count) => {
                Err(format!("line {number} has {}", counted(count, "statement")))
            }
            Some(_) => Ok(()),
        }
    }

    /// The listings and assembly sources that hold code, as messages call them.
    pub fn source_files(&self) -> Vec<&str> {
        let listings = self.outline.sources.iter().flat_map(|it| &it.locations);
        let assembly = self
            .assemblies
            .0
            .iter()
            .flat_map(|it| &it.program.instructions);
        let listings = listings.map(|location| &*location.file);
        let mut names: Vec<&str> = listings
            .chain(assembly.map(|it| it.file.as_str()))
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
