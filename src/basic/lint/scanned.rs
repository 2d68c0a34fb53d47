//! A line's tokens, decoded once for all of lint's passes.

use std::ops::Range;

use crate::basic::listing::Source;
use crate::basic::program::Line;
use crate::basic::token::Token;

pub(super) struct Scanned<'a> {
    pub number: u16,
    pub source: &'a Source,
    /// Without the blanks, each with its place in the line's body.
    pub tokens: Vec<(Range<usize>, Token<'a>)>,
}

impl<'a> Scanned<'a> {
    pub fn new(line: &'a Line, source: &'a Source) -> Self {
        // Tokens take two bytes on average.
        let mut tokens = Vec::with_capacity(line.body.len() / 2);
        tokens.extend(line.tokens().filter(|it| !matches!(it.1, Token::Blank)));
        Self {
            number: line.number,
            source,
            tokens,
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Token<'a>> {
        self.tokens.iter().map(|it| it.1)
    }
}
