//! The listings that a running program came from.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::statement::{are_alike, statements};
use crate::basic::Version;
use crate::basic::keyword::Keyword;
use crate::basic::listing::{Listing, Origins};
use crate::basic::program::{Line, Program};
use crate::basic::token::Token;
use crate::source::{Location, SourceMap};

/// A statement's place in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub location: Location,
    /// In characters, from 1. None for a whole row.
    pub columns: Option<Range<usize>>,
}

impl From<Location> for Position {
    fn from(location: Location) -> Self {
        Self {
            location,
            columns: None,
        }
    }
}

/// A program, and for each of its lines where the author wrote it.
pub(crate) struct Source {
    /// The top file, as messages call it.
    pub name: Arc<str>,
    pub(super) program: Program,
    /// The same as `--strip` stores it.
    stripped: Program,
    pub(super) version: Version,
    pub(super) locations: Vec<Location>,
    pub(super) has_own_numbers: bool,
    indexes: HashMap<u16, usize>,
    /// The way from each line's bytes to its author's text, if that is known.
    text: Option<(Vec<Origins>, SourceMap)>,
}

impl Source {
    /// A listing that does not know its files is taken to be the file `name` alone.
    pub fn new(name: impl Into<Arc<str>>, listing: &Listing) -> Arc<Self> {
        Self::mapped(name, listing, None)
    }

    /// With the map of the listing's text, its statements have their columns.
    pub fn mapped(
        name: impl Into<Arc<str>>,
        listing: &Listing,
        map: Option<&SourceMap>,
    ) -> Arc<Self> {
        let (name, mut locations): (Arc<str>, _) = (name.into(), listing.locations.clone());
        if locations.is_empty() {
            locations.extend(listing.origins.iter().map(|it| Location {
                file: name.clone(),
                row: it.place.row,
            }));
        }
        Arc::new(Self {
            name,
            text: map.map(|map| (listing.origins.clone(), map.clone())),
            program: listing.program.clone(),
            stripped: listing.program.stripped(),
            version: listing.version,
            locations,
            has_own_numbers: listing.has_own_numbers,
            indexes: listing
                .program
                .lines
                .iter()
                .map(|line| line.number)
                .zip(0..)
                .collect(),
        })
    }

    /// Whether one of the programs is this, alone or joined with others of the `sources`, whatever
    /// its remarks and blanks.
    pub fn is_among(&self, programs: &[Program], sources: &[Arc<Self>]) -> bool {
        let has_code = |line: &&Line| {
            !Program {
                lines: vec![(*line).clone()],
            }
            .stripped()
            .lines
            .is_empty()
        };
        let own = self.program.lines.iter().filter(has_code).count();
        programs.iter().any(|program| {
            let mut code = program.lines.iter().filter(has_code);
            code.clone()
                .filter(|line| self.index_of(line).is_some())
                .count()
                == own
                && code.all(|line| sources.iter().any(|source| source.index_of(line).is_some()))
        })
    }

    fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.program
            .lines
            .iter()
            .flat_map(Line::tokens)
            .map(|(_, token)| token)
    }

    /// Whether a name has these letters, in any case.
    pub(super) fn mentions(&self, letters: &str) -> bool {
        let is_it = |name: Vec<u8>| name.eq_ignore_ascii_case(letters.as_bytes());
        self.tokens()
            .any(|token| matches!(token, Token::Name(name) if is_it(name.letters().collect())))
    }

    /// Whether it may bring lines into memory that it does not have itself.
    pub(super) fn loads_programs(&self) -> bool {
        let mut tokens = self
            .tokens()
            .filter(|&token| token != Token::Blank)
            .peekable();
        while let Some(token) = tokens.next() {
            match (token, tokens.peek()) {
                (Token::Keyword(Keyword::Chain | Keyword::Merge), _)
                | (Token::Keyword(Keyword::Run), Some(Token::Text(_) | Token::Name(_))) => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    /// That of one of a line's statements, or else of the line.
    pub(super) fn position(&self, line: usize, statement: Option<usize>) -> Position {
        let bytes = statement
            .and_then(|it| Some(statements(&self.program.lines[line]).get(it)?.bytes.clone()));
        let (Some(bytes), Some((origins, map))) = (bytes, &self.text) else {
            return self.locations[line].clone().into();
        };
        let (file, span) = map.origin(origins[line].span(bytes));
        let text = &file.text[span.clone()];
        let start = span.end - text.trim_start().len();
        let (_, column) = file.position(start);
        let width = text
            .trim()
            .lines()
            .next()
            .unwrap_or_default()
            .chars()
            .count();
        Position {
            location: file.location(start),
            columns: Some(column..column + width),
        }
    }

    /// Every statement: its line, its place in that, and where it was written.
    pub(super) fn positions(&self) -> impl Iterator<Item = (usize, usize, Position)> {
        let counts = self
            .program
            .lines
            .iter()
            .map(|line| statements(line).len())
            .enumerate();
        let all =
            counts.flat_map(|(line, count)| (0..count).map(move |statement| (line, statement)));
        all.map(|(line, statement)| (line, statement, self.position(line, Some(statement))))
    }

    /// The line and the statement that a place in a file stands for: the one at that column, or else
    /// the first from that row on.
    pub(super) fn statement_at(
        &self,
        is_file: impl Fn(&str) -> bool,
        row: usize,
        column: Option<usize>,
    ) -> Option<(usize, Option<usize>)> {
        let later = self
            .positions()
            .filter(|(.., it)| it.location.row >= row && is_file(&it.location.file));
        let later: Vec<_> = later.collect();
        let is_at_column = |(.., position): &&(usize, usize, Position)| {
            let start = position.columns.as_ref().map(|columns| columns.start);
            position.location.row == row && start.is_some() && start <= column
        };
        let first = || {
            later
                .iter()
                .min_by_key(|(.., position)| position.location.row)
        };
        let &(line, statement, _) = later.iter().rfind(is_at_column).or_else(first)?;
        Some((line, Some(statement)))
    }

    fn index_of(&self, line: &Line) -> Option<usize> {
        let index = *self.indexes.get(&line.number)?;
        are_alike(&self.program.lines[index], line).then_some(index)
    }

    /// For each line of a program in memory, which source has it and which of its lines it is.
    ///
    /// A program that is a source's own is mapped by its line numbers. One that has been merged,
    /// edited or built elsewhere is matched line by line. Two listings may have a line in common, so
    /// the one that has most of the program comes first.
    /// One that is not wholly in memory has to have half of it, or it is some other program.
    pub(super) fn origins(sources: &[Arc<Self>], program: &Program) -> Vec<Option<(usize, usize)>> {
        let is_own = |source: &Arc<Self>| source.program == *program || source.stripped == *program;
        if let Some(source) = sources.iter().position(is_own) {
            let origin = |line: &Line| Some((source, *sources[source].indexes.get(&line.number)?));
            return program.lines.iter().map(origin).collect();
        }
        let mut candidates = Vec::new();
        for (number, source) in sources.iter().enumerate() {
            let indexes: Vec<_> = program.lines.iter().map(|it| source.index_of(it)).collect();
            let shared = indexes.iter().flatten().count();
            if 2 * shared >= program.lines.len() || shared == source.program.lines.len() {
                candidates.push((std::cmp::Reverse(shared), number, indexes));
            }
        }
        candidates.sort();
        let origin = |line: usize| {
            candidates
                .iter()
                .find_map(|(_, source, indexes)| Some((*source, indexes[line]?)))
        };
        (0..program.lines.len()).map(origin).collect()
    }

    /// Where one line of the program in memory was written. If a reset has wiped that, it is every
    /// place that has a line of this number.
    pub fn place_of(sources: &[Arc<Self>], program: &Program, number: u16) -> Option<String> {
        if let Some(index) = program.lines.iter().position(|line| line.number == number) {
            return Self::places(sources, program).swap_remove(index);
        }
        let place =
            |source: &Arc<Self>| Some(source.locations[*source.indexes.get(&number)?].to_string());
        sources
            .iter()
            .filter_map(place)
            .reduce(|one, other| format!("{one} or {other}"))
    }

    /// For each line of a program in memory, what its author knows it by: its number, or in a
    /// listing with no numbers its place.
    pub fn short_names(sources: &[Arc<Self>], program: &Program) -> Vec<String> {
        let name = |(origin, line): (Option<(usize, usize)>, &Line)| match origin {
            Some((source, index)) if !sources[source].has_own_numbers => {
                sources[source].locations[index].to_string()
            }
            _ => line.number.to_string(),
        };
        let origins = Self::origins(sources, program).into_iter();
        origins.zip(&program.lines).map(name).collect()
    }

    /// For each line of a program in memory, its file and its line there, as in `game.bas:12`.
    pub fn places(sources: &[Arc<Self>], program: &Program) -> Vec<Option<String>> {
        let place = |(source, index): (usize, usize)| sources[source].locations[index].to_string();
        let origins = Self::origins(sources, program).into_iter();
        origins.map(|origin| origin.map(place)).collect()
    }
}
