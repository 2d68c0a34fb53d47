//! Reading a listing as people save it, into the program that the machine would store.

pub(crate) mod accents;
mod decode;
mod guess;
mod layout;
mod reader;
mod text_file;
mod warnings;

use std::collections::HashMap;
use std::ops::Range;

pub(crate) use decode::{Decoded, Encoding, decode};
pub(crate) use guess::{is_like_basic, is_sound_line, is_variable_name, looks_like_listing};
pub(crate) use layout::{Numbered, copying_fault, has_numbers, is_indent};
use reader::Reader;
pub(crate) use text_file::to_ascii_file;

use super::program::{Line, Program};
use super::tokenize::Tokenized;
use super::{PROGRAM_START, Version, charset};
use crate::source::{Finding, Location, Severity};

/// Ends a text file on the CPC, and under CP/M and DOS.
const END_OF_TEXT: u8 = 0x1A;
/// What a 464 with no disc drive has free, which is the most of any model.
const LARGEST_PROGRAM: usize = 43533;
/// Reading stops after this many findings: such a file is something else.
const MOST_FINDINGS: usize = 10_000;

/// Where a line of the program came from.
#[derive(Clone, Debug)]
pub(crate) struct Origins {
    pub place: Numbered,
    /// For each byte of the line's body, where its token is in the text.
    offsets: Vec<usize>,
}

impl Origins {
    /// The text of some bytes of the line's body.
    pub fn span(&self, bytes: Range<usize>) -> Range<usize> {
        let origin = |byte: usize| self.offsets.get(byte).copied().unwrap_or(self.place.end);
        let start = origin(bytes.start);
        if bytes.is_empty() {
            return start..start;
        }
        // A number that the machine copied as characters has one origin for all of them.
        let mut later = (bytes.end..self.offsets.len()).map(origin);
        start..later.find(|&end| end > start).unwrap_or(self.place.end)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    /// In Unicode, with every line ending in LF.
    pub text: String,
    pub version: Version,
    /// Not to be used if the listing [is refused](Self::is_refused).
    pub program: Program,
    /// What reading it found, in the order of the text. `lint` finds more.
    pub findings: Vec<Finding>,
    /// Whether the file's lines ended in CR or CRLF.
    pub has_returns: bool,
    /// Whether the text may lack something that the file holds, and so must not replace it.
    pub is_lossy: bool,
    /// For each line of the program.
    pub origins: Vec<Origins>,
    indexes: HashMap<u16, usize>,
    /// Every numbered line, with those that a later one replaces.
    pub numbered: Vec<Numbered>,
    /// For each line of the program, where its author wrote it. Empty if that is not known.
    pub locations: Vec<Location>,
    /// False if its author wrote no numbers, and so would not know a line by its number.
    pub has_own_numbers: bool,
}

impl Listing {
    pub fn read(bytes: &[u8], encoding: Option<Encoding>, version: Version) -> Self {
        Self::of(decode(bytes, encoding), version)
    }

    pub fn of(mut decoded: Decoded, version: Version) -> Self {
        let mut findings = std::mem::take(&mut decoded.findings);
        let numbered = layout::numbered_lines(&decoded, &mut findings);
        let mut reader = Reader::new(&decoded.text, version, findings);
        reader.enter_all(&numbered);
        reader.give_accents_codes();

        let (mut program, mut all_origins) = (Program::default(), Vec::new());
        let mut indexes = HashMap::new();
        for ((anchor, _), (place, Tokenized { body, origins, .. })) in reader.lines {
            let number = if place.is_pinned {
                place.number
            } else {
                anchor
            };
            indexes.entry(number).or_insert(all_origins.len());
            program.lines.push(Line { number, body });
            all_origins.push(Origins {
                place,
                offsets: origins,
            });
        }
        let mut listing = Self {
            findings: reader.findings,
            text: decoded.text,
            version,
            program,
            has_returns: decoded.has_returns,
            is_lossy: decoded.is_lossy,
            origins: all_origins,
            indexes,
            numbered,
            locations: Vec::new(),
            has_own_numbers: true,
        };
        let overflow = listing.overflow(
            LARGEST_PROGRAM,
            Severity::Refusal,
            "even a 464 with no disc drive",
        );
        listing.findings.extend(overflow);
        listing.findings.sort_by_key(|finding| finding.span.start);
        listing
    }

    /// Marks the first line that does not fit in the `room` that `machine` has.
    pub(super) fn overflow(
        &self,
        room: usize,
        severity: Severity,
        machine: &str,
    ) -> Option<Finding> {
        let end = usize::from(PROGRAM_START) + room;
        let index = self
            .program
            .placed()
            .position(|(address, line)| address + line.size() > end)?;
        let size = self.program.size();
        let message = format!(
            "the program is too large for memory from here: it takes {size} bytes, and {machine} has {room} free"
        );
        Some(severity.of(
            "too-large",
            self.origins[index].place.digits.clone(),
            message,
        ))
    }

    #[cfg(test)]
    pub fn is_refused(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.severity == Severity::Refusal)
    }

    /// How a message calls the line with this index: `line 120`, or `score.bas:7`.
    pub(super) fn line_name(&self, index: usize) -> String {
        match self.locations.get(index) {
            Some(location) if !self.has_own_numbers => location.to_string(),
            _ => format!("line {}", self.program.lines[index].number),
        }
    }

    /// Each line feed inside a line, with its picture. A text that is rewritten needs those, or its
    /// line feeds in strings could not be told from its line ends any more.
    pub fn pictured_line_feeds(&self) -> Vec<(Range<usize>, String)> {
        let mut feeds = Vec::new();
        for place in &self.numbered {
            let start = place.digits.end;
            for (at, _) in self.text[start..place.end].match_indices('\n') {
                feeds.push((start + at..start + at + 1, charset::to_text(b"\n")));
            }
        }
        feeds
    }

    /// Of the first line of the program that has this number.
    pub fn index_of(&self, number: u16) -> Option<usize> {
        self.indexes.get(&number).copied()
    }
}
