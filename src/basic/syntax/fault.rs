//! What the grammar does not allow, and its true cause where that can be told.

use std::ops::Range;

use super::glued;
use super::parser::{EQUALS, Parser};
use crate::basic::Version;
use crate::basic::keyword::Keyword;
use crate::basic::token::Token;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// Lint's name for the kind.
    pub code: &'static str,
    /// Empty at the end of the line.
    pub bytes: Range<usize>,
    pub problem: Problem,
    pub help: Option<String>,
    /// What to write in place of the marked token, if that is known.
    pub fix: Option<String>,
    /// Whether the machine can run the statement without meeting it.
    pub is_passed_over: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Problem {
    /// What should stand in the place of the marked token.
    Expected(String),
    Other(String),
}

impl Fault {
    pub(super) fn new(code: &'static str, bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            code,
            bytes,
            problem: Problem::Other(message.into()),
            help: None,
            fix: None,
            is_passed_over: false,
        }
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(super) fn passed_over(mut self) -> Self {
        self.is_passed_over = true;
        self
    }
}

impl Parser<'_> {
    /// A fault at the next token.
    pub(super) fn fault(&self, code: &'static str, message: impl Into<String>) -> Fault {
        Fault::new(code, self.bytes_of(self.next), message)
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let mut fault = self.fault("syntax", "");
        fault.problem = Problem::Expected(what.into());
        match (self.peek(), what) {
            (Some(Token::Keyword(keyword)), "a name" | "a statement") if keyword.is_word() => fault
                .help(format!(
                    "{keyword} is a keyword, and cannot be the name of a variable"
                )),
            (Some(Token::Char(b'0'..=b'9' | b'&')), "a value") => {
                fault.help("the machine could not read this number: it may be too large")
            }
            _ => fault,
        }
    }

    /// Looks for the true cause of a fault in the statement that starts at the token `first`.
    pub(super) fn explain(&self, first: usize, fault: Fault) -> Fault {
        let cause = self
            .newer_basic(first)
            .or_else(|| self.glued_keyword(first));
        match cause {
            Some(cause) => Fault {
                is_passed_over: fault.is_passed_over,
                ..cause
            },
            None => fault,
        }
    }

    fn spelling(&self, index: usize) -> Option<String> {
        match self.token(index) {
            Some(Token::Name(name)) => Some(name.to_string()),
            _ => None,
        }
    }

    fn last_read(&self, first: usize) -> usize {
        self.next.saturating_sub(1).max(first)
    }

    fn newer_basic(&self, first: usize) -> Option<Fault> {
        if self.version != Version::V1_0 {
            return None;
        }
        for index in first..self.next {
            let keyword = self.spelling(index).and_then(|it| Keyword::named(&it));
            if let Some(keyword) = keyword.filter(|it| it.since() > self.version) {
                let message = format!("BASIC 1.0 lacks {keyword}");
                return Some(Fault::new("model", self.bytes_of(index), message));
            }
        }
        let is_reversed = self.token(self.last_read(first)) == Some(EQUALS)
            && self.peek() == Some(Token::Keyword(Keyword::Less));
        is_reversed.then(|| {
            self.fault("model", "BASIC 1.0 lacks `=<`")
                .help("write `<=`")
        })
    }

    fn glued_keyword(&self, first: usize) -> Option<Fault> {
        let is_assigned = self.token(first + 1) == Some(EQUALS);
        let is_inside = self.next > first && !self.at_end();
        let suspect = |index, find: &dyn Fn(&str) -> Option<Keyword>| {
            let name = self.spelling(index)?;
            Some((index, find(&name.to_ascii_uppercase())?, name))
        };
        let (index, keyword, name) = suspect(first, &|name| glued::opening(name, is_assigned))
            .or_else(|| suspect(self.next, &glued::leading).filter(|_| is_inside))
            .or_else(|| suspect(self.last_read(first), &glued::trailing).filter(|_| is_inside))?;
        let message = format!("`{name}` is read as one name: {keyword} is glued to its neighbour");
        let mut fault = Fault::new("glued-keyword", self.bytes_of(index), message);
        fault.fix = glued::parted(&name, keyword);
        Some(fault.help(format!("put a blank between {keyword} and the rest")))
    }
}
