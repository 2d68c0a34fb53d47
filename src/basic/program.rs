//! A tokenized program, as it lies in memory from &170.

use std::collections::HashMap;
use std::ops::Range;

use super::PROGRAM_START;
use super::token::{self, LINE_NUMBER, PLAIN_NAME, Token};
use super::tokenize::LONGEST_BODY;

/// A line's length and number, which come before its body.
pub(crate) const LINE_HEADER: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub number: u16,
    /// The tokens, without the closing zero.
    pub body: Vec<u8>,
}

impl Line {
    pub fn tokens(&self) -> impl Iterator<Item = (Range<usize>, Token<'_>)> {
        token::tokens(&self.body)
    }

    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        LINE_HEADER + self.body.len() + 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Program {
    pub lines: Vec<Line>,
}

/// What was read from a tokenized file.
pub(crate) struct Stored {
    pub program: Program,
    /// Whether some lines give a false length: an old trick that defeats `LIST`, but not `RUN`.
    pub is_disguised: bool,
    /// Where the lines stop making sense, if they do before the closing `00 00`.
    pub damaged_at: Option<usize>,
    /// How many bytes follow the closing `00 00`.
    pub trailing: usize,
}

impl Program {
    /// Reads the lines as they were typed: what a run leaves in them is undone.
    pub fn read(bytes: &[u8]) -> Stored {
        let (mut program, mut rest, mut is_disguised) = (Self::default(), bytes, false);
        let damaged_at = loop {
            if matches!(rest, [] | [0] | [0, 0, ..]) {
                break None;
            }
            let stated = stated_line(rest);
            let line = match (stated, walked_line(rest)) {
                (Some(long), Some(short))
                    if short.len() < long.len() && are_lines(&long[short.len()..]) =>
                {
                    short
                }
                (Some(line), _) | (None, Some(line)) => line,
                (None, None) => break Some(bytes.len() - rest.len()),
            };
            is_disguised |= stated.is_none_or(|stated| stated.len() != line.len());
            program.lines.push(Line {
                number: u16::from_le_bytes([line[2], line[3]]),
                body: line[LINE_HEADER..line.len() - 1].to_vec(),
            });
            rest = &rest[line.len()..];
        };
        program.forget_run();
        Stored {
            program,
            is_disguised,
            damaged_at,
            trailing: rest.len().saturating_sub(2),
        }
    }

    fn forget_run(&mut self) {
        let pointers: HashMap<usize, u16> = self
            .placed()
            .map(|(address, line)| (address - 1, line.number))
            .collect();
        for line in &mut self.lines {
            let mut body = line.body.clone();
            for (place, token) in line.tokens() {
                let first = match token {
                    Token::Name(name) if name.suffix.is_none() => [PLAIN_NAME, 0, 0],
                    Token::Name(_) => [body[place.start], 0, 0],
                    Token::LinePointer(address) => match pointers.get(&address.into()) {
                        Some(number) => line_number(*number),
                        None => continue,
                    },
                    Token::Bar(_) if place.len() > 2 => [b'|', 0, body[place.start + 2]],
                    _ => continue,
                };
                body[place][..3].copy_from_slice(&first);
            }
            line.body = body;
        }
    }

    /// Each line with the address of its length field.
    pub fn placed(&self) -> impl Iterator<Item = (usize, &Line)> {
        self.lines
            .iter()
            .scan(PROGRAM_START.into(), |next: &mut usize, line| {
                Some((std::mem::replace(next, *next + line.size()), line))
            })
    }

    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        self.lines.iter().map(Line::size).sum::<usize>() + 2
    }

    /// From &170, through the closing `00 00`.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        for line in &self.lines {
            bytes.extend((line.size() as u16).to_le_bytes());
            bytes.extend(line.number.to_le_bytes());
            bytes.extend(&line.body);
            bytes.push(0);
        }
        bytes.extend([0, 0]);
        bytes
    }
}

pub(super) fn line_number(number: u16) -> [u8; 3] {
    let [low, high] = number.to_le_bytes();
    [LINE_NUMBER, low, high]
}

/// The first line, going by its length.
fn stated_line(bytes: &[u8]) -> Option<&[u8]> {
    let length = u16::from_le_bytes(*bytes.first_chunk()?);
    bytes
        .get(..length.into())
        .filter(|line| matches!(line, [_, _, _, _, .., 0]))
}

fn are_lines(mut bytes: &[u8]) -> bool {
    while let Some(line) = stated_line(bytes) {
        bytes = &bytes[line.len()..];
    }
    bytes.is_empty()
}

/// The first line, going through its tokens as a run does.
fn walked_line(bytes: &[u8]) -> Option<&[u8]> {
    let body = bytes.get(LINE_HEADER..bytes.len().min(LINE_HEADER + LONGEST_BODY + 1))?;
    let end = token::tokens(body).find_map(|(place, token)| match token {
        Token::Text(codes) | Token::Raw(codes) => {
            Some(place.start + codes.iter().position(|&it| it == 0)?)
        }
        Token::Unknown => Some(place.start),
        _ => None,
    })?;
    (end > 0 && body[end] == 0).then(|| &bytes[..=LINE_HEADER + end])
}
