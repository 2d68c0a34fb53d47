//! Going through a line's tokens, and noting what is wrong with them.

use std::ops::Range;

use super::names::{Defaults, Key, Type, Uses};
use super::scanned::Scanned;
use super::{glued, signatures};
use crate::basic::Version;
use crate::basic::finding::{Finding, Severity};
use crate::basic::keyword::NEW_IN_1_1;
use crate::basic::listing::Listing;
use crate::basic::token::{Name, Token};

/// A fault after which the rest of the statement cannot be understood.
pub(super) type Parsed<T = ()> = Result<T, Finding>;

pub(super) const COMMA: Token = Token::Char(b',');
pub(super) const SEMICOLON: Token = Token::Char(b';');
pub(super) const OPEN: Token = Token::Char(b'(');
pub(super) const CLOSE: Token = Token::Char(b')');
pub(super) const HASH: Token = Token::Char(b'#');
pub(super) const EQUALS: Token = Token::Keyword("=");

/// A line number that a statement needs to exist.
pub(super) struct Reference {
    pub number: u16,
    pub span: Range<usize>,
    pub severity: Severity,
}

/// What is gathered from all the lines.
#[derive(Default)]
pub(super) struct Notes {
    pub findings: Vec<Finding>,
    pub references: Vec<Reference>,
    pub uses: Uses,
    /// Whether lines can come from another program, and whether variables can.
    pub merges: bool,
    pub chains: bool,
}

pub(super) struct Parser<'a> {
    pub version: Version,
    pub notes: &'a mut Notes,
    /// Of a fault here: only a warning where the machine never looks.
    pub severity: Severity,
    /// Those of the `DEF FN` being read.
    pub parameters: Vec<Key>,
    pub next: usize,
    line: &'a Scanned<'a>,
    text: &'a str,
    defaults: &'a Defaults,
}

impl<'a> Parser<'a> {
    pub fn new(
        listing: &'a Listing,
        line: &'a Scanned<'a>,
        defaults: &'a Defaults,
        notes: &'a mut Notes,
    ) -> Self {
        Self {
            version: listing.version,
            notes,
            severity: Severity::Error,
            parameters: Vec::new(),
            next: 0,
            line,
            text: &listing.text,
            defaults,
        }
    }

    pub fn token(&self, index: usize) -> Option<Token<'a>> {
        self.line.tokens.get(index).map(|it| it.1)
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.token(self.next)
    }

    pub fn at_end(&self) -> bool {
        matches!(
            self.peek(),
            None | Some(Token::Colon | Token::Keyword("ELSE" | "'"))
        )
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let is_next = self.peek() == Some(token);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn eat_keyword(&mut self, name: &'static str) -> bool {
        self.eat(Token::Keyword(name))
    }

    pub fn expect(&mut self, token: Token) -> Parsed {
        match token {
            _ if self.eat(token) => Ok(()),
            Token::Keyword(name) => Err(self.expected(&format!("`{name}`"))),
            Token::Char(code) => Err(self.expected(&format!("`{}`", char::from(code)))),
            _ => Err(self.expected("something else")),
        }
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        let Some(Token::Name(name)) = self.peek() else {
            return Err(self.expected("a name"));
        };
        self.next += 1;
        Ok(name)
    }

    pub fn type_of(&self, name: Name) -> Type {
        self.defaults.type_of(name, self.line.number)
    }

    /// The text of one token, or the end of the line.
    pub fn span_of(&self, index: usize) -> Range<usize> {
        let span = |(bytes, _): &(Range<usize>, Token)| self.line.source.span(bytes.clone());
        self.line.tokens.get(index).map(span).unwrap_or_else(|| {
            let end = self.line.tokens.last().map_or(0, |last| span(last).end);
            end..end
        })
    }

    /// The text from a token up to the next one to be read.
    pub fn span_from(&self, first: usize) -> Range<usize> {
        self.span_of(first).start..self.span_of(self.next.max(first + 1) - 1).end
    }

    pub fn report(&mut self, code: &'static str, span: Range<usize>, message: impl Into<String>) {
        self.notes
            .findings
            .push(self.severity.of(code, span, message));
    }

    pub fn fault(&self, code: &'static str, message: impl Into<String>) -> Finding {
        self.severity.of(code, self.span_of(self.next), message)
    }

    pub fn expected(&self, what: &str) -> Finding {
        let found = match self.text[self.span_of(self.next)].trim() {
            _ if self.peek().is_none() => "the end of the line".into(),
            text => format!("`{text}`"),
        };
        let finding = self.fault("syntax", format!("expected {what}, found {found}"));
        match self.peek() {
            Some(Token::Keyword(name))
                if name.starts_with(char::is_alphabetic)
                    && matches!(what, "a name" | "a statement") =>
            {
                finding.help(format!(
                    "{name} is a keyword, and cannot be the name of a variable"
                ))
            }
            Some(Token::Char(b'0'..=b'9' | b'&')) if what == "a value" => {
                finding.help("the machine could not read this number: it may be too large")
            }
            _ => finding,
        }
    }

    /// A list of arguments, up to what ends it.
    pub fn arguments(
        &mut self,
        name: &str,
        signature: &str,
        is_function: bool,
    ) -> Parsed<Vec<Type>> {
        let is_over = |this: &Self| this.at_end() || (is_function && this.peek() == Some(CLOSE));
        let miscount = |this: &Self, given: &str| {
            let message = format!(
                "{name} takes {}, and is given {given}",
                signatures::describe(signature)
            );
            this.fault("argument-count", message)
        };
        let (mut types, mut needs_comma) = (Vec::new(), false);
        if signature.starts_with('#') && (is_function || self.peek() == Some(HASH)) {
            self.expect(HASH)?;
            self.number()?;
            needs_comma = true;
            if signature == "#" && !is_function {
                self.eat(COMMA);
            }
        }
        let repeated = signature.strip_suffix('*').and_then(|it| it.bytes().last());
        let letters = signature.trim_matches(['#', '*']).bytes();
        for letter in letters.chain(repeated.into_iter().flat_map(|it| [b'|', it]).cycle()) {
            match letter {
                b'|' if is_over(self) || (needs_comma && self.peek() != Some(COMMA)) => break,
                b'|' => continue,
                _ if is_over(self) => return Err(miscount(self, &types.len().to_string())),
                _ if needs_comma => self.expect(COMMA)?,
                _ => needs_comma = true,
            }
            types.push(match letter {
                b'o' if self.peek() == Some(COMMA) => Type::Unknown,
                b'n' | b'o' => self.typed(Type::Number)?,
                b's' => self.typed(Type::Text)?,
                _ => self.typed(Type::Unknown)?,
            });
        }
        match self.peek() {
            Some(COMMA) => Err(miscount(self, "more")),
            _ => Ok(types),
        }
    }

    /// Gives the true cause of a fault in the statement that starts at `first`, where it can tell.
    pub fn explain(&self, first: usize, fault: Finding) -> Finding {
        let name = |index: usize| match self.token(index) {
            Some(Token::Name(name)) => Some((index, name.to_string().to_ascii_uppercase())),
            _ => None,
        };
        let before = self.next.saturating_sub(1).max(first);
        if self.version == Version::V1_0 {
            let mut names = (first..self.next).filter_map(name);
            if let Some((index, name)) = names.find(|it| NEW_IN_1_1.contains(&it.1.as_str())) {
                return self.severity.of(
                    "model",
                    self.span_of(index),
                    format!("BASIC 1.0 lacks {name}"),
                );
            }
            if (self.token(before), self.peek()) == (Some(EQUALS), Some(Token::Keyword("<"))) {
                return self
                    .fault("model", "BASIC 1.0 lacks `=<`")
                    .help("write `<=`");
            }
        }
        let is_assigned = self.token(first + 1) == Some(EQUALS);
        let suspect = |index, find: &dyn Fn(&str) -> Option<&'static str>| {
            name(index).and_then(|(_, name)| Some((index, find(&name)?)))
        };
        let is_inside = self.next > first && !self.at_end();
        let glued = suspect(first, &|name| glued::opening(name, is_assigned))
            .or_else(|| suspect(self.next, &glued::leading).filter(|_| is_inside))
            .or_else(|| suspect(before, &glued::trailing).filter(|_| is_inside));
        let Some((index, keyword)) = glued else {
            return fault;
        };
        let span = self.span_of(index);
        let message = format!(
            "`{}` is read as one name: {keyword} is glued to its neighbour",
            &self.text[span.clone()]
        );
        (self.severity.of("glued-keyword", span, message))
            .help(format!("put a blank between {keyword} and the rest"))
    }
}
