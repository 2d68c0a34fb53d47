//! A tokenized program, as it lies in memory from &170.

use std::collections::HashMap;
use std::ops::Range;

use super::PROGRAM_START;
use super::token::{self, LINE_NUMBER, PLAIN_NAME, Token};

/// A line's length and number, which come before its body.
const LINE_HEADER: usize = 4;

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

    /// The line numbers that it mentions.
    pub fn references(&self) -> impl Iterator<Item = u16> {
        self.tokens().filter_map(|(_, token)| match token {
            Token::LineNumber(number) => Some(number),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Program {
    pub lines: Vec<Line>,
}

/// What was read from a tokenized file.
pub(crate) struct Stored {
    pub program: Program,
    /// Where the lines stop making sense, if they do before the closing `00 00`.
    pub damaged_at: Option<usize>,
    /// How many bytes follow the closing `00 00`.
    pub trailing: usize,
}

impl Program {
    /// Reads the lines as they were typed: what a run leaves in them is undone.
    pub fn read(bytes: &[u8]) -> Stored {
        let (mut program, mut rest) = (Self::default(), bytes);
        let damaged_at = loop {
            let length = match *rest {
                [] | [0] | [0, 0, ..] => break None,
                [low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
                [_] => 1,
            };
            let Some([_, _, low, high, body @ .., 0]) = rest.get(..length) else {
                break Some(bytes.len() - rest.len());
            };
            program.lines.push(Line {
                number: u16::from_le_bytes([*low, *high]),
                body: body.to_vec(),
            });
            rest = &rest[length..];
        };
        program.forget_run();
        Stored {
            program,
            damaged_at,
            trailing: rest.len().saturating_sub(2),
        }
    }

    fn forget_run(&mut self) {
        let pointers: HashMap<usize, u16> = (self.placed())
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
        (self.lines.iter()).scan(PROGRAM_START.into(), |next: &mut usize, line| {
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
