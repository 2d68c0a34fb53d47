//! The stored form of a line, read back one token at a time.

use std::ops::Range;

use super::keyword::{FUNCTION_PREFIX, Keyword};
use super::real::Real;

pub(super) const SEPARATOR: u8 = 0x01;
/// A name's first byte gives its suffix. Two bytes follow, where a run notes the variable's place.
pub(super) const SUFFIXES: [(u8, u8); 3] = [(0x02, b'%'), (0x03, b'$'), (0x04, b'!')];
/// A run changes this to one of the two before it when it finds the name's type.
pub(super) const PLAIN_NAME: u8 = 0x0D;
pub(super) const DIGIT_ZERO: u8 = 0x0E;
pub(super) const BYTE: u8 = 0x19;
pub(super) const WORD: u8 = 0x1A;
pub(super) const BINARY: u8 = 0x1B;
pub(super) const HEX: u8 = 0x1C;
const LINE_POINTER: u8 = 0x1D;
pub(super) const LINE_NUMBER: u8 = 0x1E;
pub(super) const REAL: u8 = 0x1F;
/// Marks the last character of a name.
pub(super) const LAST: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Blank,
    Colon,
    /// A keyword or an operator.
    Keyword(Keyword),
    Name(Name<'a>),
    /// The name after `|`.
    Bar(Name<'a>),
    Decimal(u16),
    Hex(u16),
    Binary(u16),
    Real(Real),
    LineNumber(u16),
    /// What a run makes of a line number: the address of the byte before that line.
    LinePointer(u16),
    /// With its quotes, of which the second may be missing.
    Text(&'a [u8]),
    /// What follows `REM`, `'`, `DATA` or `DEFINT` and its like.
    Raw(&'a [u8]),
    Char(u8),
    /// A byte that means nothing here.
    Unknown,
}

impl Token<'_> {
    pub fn starts_remark(self) -> bool {
        matches!(self, Self::Keyword(keyword) if keyword.starts_remark())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    stored: &'a [u8],
    pub suffix: Option<u8>,
}

impl Name<'_> {
    /// Without the suffix.
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        self.stored
            .iter()
            .map(|letter| letter & !LAST)
            .filter(|&letter| letter != 0)
    }
}

impl std::fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let codes: Vec<u8> = self.letters().chain(self.suffix).collect();
        f.write_str(&super::charset::to_text(&codes))
    }
}

/// Every token of a line's body, with its place in it. The places leave no gap.
pub(super) fn tokens(body: &[u8]) -> impl Iterator<Item = (Range<usize>, Token<'_>)> {
    let (mut at, mut previous) = (0, Token::Blank);
    std::iter::from_fn(move || {
        let rest = body.get(at..).filter(|rest| !rest.is_empty())?;
        let raw = match previous {
            Token::Keyword(keyword) if keyword.starts_remark() => rest.len(),
            Token::Keyword(keyword) if keyword.takes_raw_text() => raw_length(rest),
            _ => 0,
        };
        let (length, token) = match raw {
            0 => first_token(rest).unwrap_or((1, Token::Unknown)),
            _ => (raw, Token::Raw(&rest[..raw])),
        };
        (at, previous) = (at + length, token);
        Some((at - length..at, token))
    })
}

fn raw_length(rest: &[u8]) -> usize {
    let mut quoted = false;
    let ends = |&byte: &u8| {
        quoted ^= byte == b'"';
        byte == SEPARATOR && !quoted
    };
    rest.iter().position(ends).unwrap_or(rest.len())
}

fn first_token(bytes: &[u8]) -> Option<(usize, Token<'_>)> {
    let (&first, rest) = bytes.split_first()?;
    let word = || rest.first_chunk().copied().map(u16::from_le_bytes);
    let name = |start: usize, suffix| {
        let length = bytes.get(start..)?.iter().position(|it| it & LAST != 0)? + 1;
        let stored = &bytes[start..start + length];
        Some((start + length, Name { stored, suffix }))
    };
    Some(match first {
        SEPARATOR => match rest
            .first()
            .and_then(|&next| Keyword::with_code(next.into()))
        {
            Some(keyword) if keyword.brings_separator() => (2, Token::Keyword(keyword)),
            _ => (1, Token::Colon),
        },
        2..=PLAIN_NAME => {
            let suffix = SUFFIXES.iter().find(|it| it.0 == first).map(|it| it.1);
            name(3, suffix).map(|(length, name)| (length, Token::Name(name)))?
        }
        DIGIT_ZERO..BYTE => (1, Token::Decimal((first - DIGIT_ZERO).into())),
        BYTE => (2, Token::Decimal((*rest.first()?).into())),
        WORD => (3, Token::Decimal(word()?)),
        BINARY => (3, Token::Binary(word()?)),
        HEX => (3, Token::Hex(word()?)),
        LINE_POINTER => (3, Token::LinePointer(word()?)),
        LINE_NUMBER => (3, Token::LineNumber(word()?)),
        REAL => (6, Token::Real(Real(*rest.first_chunk()?))),
        b' ' => (1, Token::Blank),
        b'"' => {
            let length = rest
                .iter()
                .position(|&it| it == b'"')
                .map_or(bytes.len(), |at| at + 2);
            (length, Token::Text(&bytes[..length]))
        }
        b'|' => {
            let start = if rest.first() == Some(&LAST) { 1 } else { 2 };
            name(start, None).map(|(length, name)| (length, Token::Bar(name)))?
        }
        b'!'..LAST => (1, Token::Char(first)),
        FUNCTION_PREFIX => {
            let code = u16::from_be_bytes([first, *rest.first()?]);
            (2, Token::Keyword(Keyword::with_code(code)?))
        }
        _ => (1, Token::Keyword(Keyword::with_code(first.into())?)),
    })
}
