//! The program in memory, with its statements and where each was written.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::statement::{Statement, is_name_of, statements};
use super::{Position, Source, listed};
use crate::basic::Version;
use crate::basic::program::Line;
use crate::basic::token::Token;
use crate::drive::follow::Loaded;
use crate::drive::{Activity, Machine, Variable};

/// The start of a statement, or of a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    /// Which of the program's lines it is in, and how far into that line's body.
    pub line: usize,
    pub offset: usize,
}

pub(super) struct Outline {
    pub sources: Vec<Arc<Source>>,
    loaded: Arc<Loaded>,
    version: Version,
    /// For each line.
    statements: Vec<Vec<Statement>>,
    origins: Vec<Option<(usize, usize)>>,
    /// How the program spells each name, by its capitals.
    spellings: HashMap<String, String>,
}

impl Outline {
    pub fn new(sources: Vec<Arc<Source>>, machine: &Machine) -> Self {
        let loaded = machine.loaded();
        let (lines, mut spellings) = (&loaded.program.lines, HashMap::new());
        for (_, token) in lines.iter().flat_map(Line::tokens) {
            if let Token::Name(name) = token {
                let letters: String = name.letters().map(char::from).collect();
                spellings
                    .entry(letters.to_ascii_uppercase())
                    .or_insert(letters);
            }
        }
        Self {
            version: machine.model().basic(),
            statements: lines.iter().map(statements).collect(),
            origins: Source::origins(&sources, &loaded.program),
            spellings,
            sources,
            loaded,
        }
    }

    /// Reads the program again if it has changed.
    pub fn refresh(&mut self, machine: &Machine) {
        let loaded = machine.loaded();
        if Arc::ptr_eq(&loaded, &self.loaded) || loaded.program == self.loaded.program {
            self.loaded = loaded;
        } else {
            *self = Self::new(std::mem::take(&mut self.sources), machine);
        }
    }

    pub fn lines(&self) -> &[Line] {
        &self.loaded.program.lines
    }

    pub fn index_of(&self, number: u16) -> Option<usize> {
        self.lines().iter().position(|line| line.number == number)
    }

    /// A spot may be left from a program that has since been changed or replaced.
    pub fn has(&self, spot: Spot) -> bool {
        let line = self.lines().get(spot.line);
        line.is_some_and(|line| spot.offset <= line.body.len())
    }

    pub fn body_address(&self, line: usize) -> u16 {
        self.loaded.bodies[line]
    }

    pub fn statements(&self, line: usize) -> &[Statement] {
        self.statements.get(line).map_or(&[], Vec::as_slice)
    }

    /// Which of its line's statements it is. None for a remark, `DATA` or nothing at all.
    pub fn statement_index(&self, spot: Spot) -> Option<usize> {
        let mut statements = self.statements(spot.line).iter();
        statements.position(|it| it.bytes.start == spot.offset)
    }

    pub fn statement(&self, spot: Spot) -> Option<&Statement> {
        Some(&self.statements[spot.line][self.statement_index(spot)?])
    }

    /// Which of the sources has a line.
    pub fn source_of(&self, line: usize) -> Option<usize> {
        self.origins[line].map(|(source, _)| source)
    }

    pub fn spot_at(&self, address: u16) -> Option<Spot> {
        self.loaded.place(address).map(|place| Spot {
            line: place.index,
            offset: place.offset,
        })
    }

    /// The statement that an address is in, or comes just after.
    pub fn spot_around(&self, address: u16) -> Option<Spot> {
        let spot = self.spot_at(address)?;
        let starts = self.statements(spot.line).iter().map(|it| it.bytes.start);
        let offset = starts.filter(|&start| start <= spot.offset).max()?;
        Some(Spot { offset, ..spot })
    }

    /// The first line's start, if BASIC has entered that line and has not yet noted a statement.
    pub fn starting_spot(&self, machine: &Machine) -> Option<Spot> {
        if self.spot_at(machine.statement_address()).is_some() {
            return None;
        }
        let line = self.index_of(machine.line()?)?;
        Some(Spot { line, offset: 0 })
    }

    /// The running statement, going by BASIC's memory alone.
    pub fn noted_spot(&self, machine: &Machine) -> Option<Spot> {
        if machine.activity() == Activity::AtPrompt || machine.line().is_none() {
            return None;
        }
        self.spot_at(machine.statement_address())
            .or_else(|| self.starting_spot(machine))
    }

    /// Whether it is `CALL` or a bar command, or an `IF` that may lead to one.
    pub fn may_call_code(&self, spot: Spot) -> bool {
        let (all, Some(index)) = (self.statements(spot.line), self.statement_index(spot)) else {
            return false;
        };
        let count = if all[index].choice.is_some() {
            all.len()
        } else {
            1
        };
        all[index..].iter().take(count).any(Statement::calls_code)
    }

    /// Where it was written, if a source has its line.
    pub fn position(&self, spot: Spot) -> Option<Position> {
        let (source, line) = self.origins[spot.line]?;
        Some(self.sources[source].position(line, self.statement_index(spot)))
    }

    /// What its author knows a line by: `line 120`, or in a listing with no numbers `main.bas:12`.
    pub fn line_name(&self, line: usize) -> String {
        match self.origins[line] {
            Some((source, index)) if !self.sources[source].has_own_numbers => {
                self.sources[source].locations[index].to_string()
            }
            _ => format!("line {}", self.lines()[line].number),
        }
    }

    /// As `LIST` shows it.
    pub fn line_text(&self, line: usize) -> String {
        listed(&self.lines()[line], self.version)
    }

    pub fn statement_text(&self, spot: Spot) -> String {
        match self.statement(spot) {
            Some(statement) => statement.text(&self.lines()[spot.line], self.version),
            None => self
                .line_text(spot.line)
                .split_once(' ')
                .unwrap_or_default()
                .1
                .into(),
        }
    }

    /// The characters of [`line_text`](Self::line_text) that are the statement, counted from 0.
    pub fn columns(&self, spot: Spot) -> Range<usize> {
        let line = &self.lines()[spot.line];
        let width = |end: usize| {
            let (number, body) = (line.number, line.body[..end].to_vec());
            if body.is_empty() {
                return number.to_string().len();
            }
            listed(&Line { number, body }, self.version).chars().count()
        };
        let end = self
            .statement(spot)
            .map_or(line.body.len(), |it| it.bytes.end);
        let (text, start) = (self.line_text(spot.line), width(spot.offset));
        let blanks = text.chars().skip(start).take_while(|&it| it == ' ').count();
        start + blanks..width(end).max(start + blanks)
    }

    /// As the program spells it, with its suffix.
    pub fn name_of(&self, variable: &Variable) -> String {
        let letters = self.spellings.get(&variable.letters);
        let letters = letters
            .cloned()
            .unwrap_or(variable.letters.to_ascii_lowercase());
        letters + variable.suffix
    }

    /// The lines of all the listings, and then those in memory.
    pub fn all_known_lines(&self) -> impl Iterator<Item = &Line> {
        let of_sources = self.sources.iter().flat_map(|it| &it.program.lines);
        of_sources.chain(self.lines())
    }

    /// Whether the text uses a name, and always with subscripts.
    pub fn is_only_an_array(&self, name: &str) -> bool {
        let mut is_used = false;
        for line in self.all_known_lines() {
            let tree = line.parse(self.version);
            let variables = tree.all_statements().flat_map(|it| it.variables());
            for variable in variables.filter(|it| is_name_of(&it.name, name)) {
                if !variable.is_array() {
                    return false;
                }
                is_used = true;
            }
        }
        is_used
    }

    pub fn mentions(&self, letters: &str) -> bool {
        self.spellings.contains_key(&letters.to_ascii_uppercase())
    }
}
