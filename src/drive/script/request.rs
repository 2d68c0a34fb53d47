//! Where a user asks the debugger to stop: a place, with its condition, its count and its text.

use std::fmt;
use std::str::FromStr;

use super::{SyntaxError, Words};

const PLACES: &str = "a line is given as 120, as 120:2 for its second statement, or as main.bas:12";

/// Where to stop, as a user asks for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub target: Target,
    /// A BASIC expression.
    pub condition: Option<String>,
    pub hits: Option<HitRule>,
    /// A text to print in place of stopping, with expressions in braces.
    pub log: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Line(Line),
    /// A variable, an element, an array, an address or a label.
    Change(String),
    /// An address or a label.
    Code(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Line {
    /// With one of its statements, counted from 0.
    Numbered(u16, Option<usize>),
    /// A row of a listing or of an assembly source, and perhaps a column, both from 1.
    Written(String, usize, Option<usize>),
}

/// At which of the times that it is reached a breakpoint acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitRule {
    Only(usize),
    From(usize),
    Every(usize),
}

impl HitRule {
    pub fn allows(self, hit: usize) -> bool {
        match self {
            Self::Only(number) => hit == number,
            Self::From(number) => hit >= number,
            Self::Every(number) => hit.is_multiple_of(number),
        }
    }
}

impl FromStr for HitRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str =
            "a hit count is 5 for the fifth time, >=5 from then on, or %5 for every fifth";
        let text = text.replace(' ', "");
        let digits = text.trim_start_matches(['=', '>', '%']);
        let number: usize = digits.parse::<u32>().map_err(|_| FORMS)? as usize;
        match (&text[..text.len() - digits.len()], number) {
            (">", _) => Ok(Self::From(number + 1)),
            ("" | "=" | "==", 1..) => Ok(Self::Only(number)),
            (">=", 1..) => Ok(Self::From(number)),
            ("%", 1..) => Ok(Self::Every(number)),
            _ => Err(FORMS),
        }
    }
}

impl fmt::Display for HitRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Only(number) => write!(f, "{number}"),
            Self::From(number) => write!(f, ">={number}"),
            Self::Every(number) => write!(f, "%{number}"),
        }
    }
}

impl Line {
    pub(super) fn parse(words: &mut Words) -> Result<Self, SyntaxError> {
        let text = if words.has_string() {
            words.string()?
        } else {
            words.word("a line")?.into()
        };
        Self::read(&text).ok_or_else(|| words.error(PLACES))
    }

    pub fn read(text: &str) -> Option<Self> {
        let is_number = |text: &str| text.bytes().all(|it| it.is_ascii_digit());
        if !text.contains(':') {
            return Some(Self::Numbered(text.parse().ok()?, None));
        }
        let (before, last) = split_off_count(text)?;
        if is_number(before) {
            return Some(Self::Numbered(before.parse().ok()?, Some(last - 1)));
        }
        Some(match split_off_count(before) {
            Some((file, row)) if !is_number(file) => Self::Written(file.into(), row, Some(last)),
            _ => Self::Written(before.into(), last, None),
        })
    }
}

/// What comes before the last colon, and the number from 1 that comes after it.
fn split_off_count(text: &str) -> Option<(&str, usize)> {
    let (before, after) = text.rsplit_once(':')?;
    Some((before, after.parse().ok().filter(|&count| count > 0)?))
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbered(number, None) => write!(f, "{number}"),
            Self::Numbered(number, Some(statement)) => write!(f, "{number}:{}", statement + 1),
            Self::Written(file, row, None) => write!(f, "{file}:{row}"),
            Self::Written(file, row, Some(column)) => write!(f, "{file}:{row}:{column}"),
        }
    }
}

impl Target {
    /// None if no word for a target comes next.
    pub(super) fn parse(words: &mut Words) -> Result<Option<Self>, SyntaxError> {
        Ok(Some(if words.take_alone("line") {
            Self::Line(Line::parse(words)?)
        } else if words.take_alone("change") {
            Self::Change(words.bracketed_word("a variable or an address")?.into())
        } else if words.take_alone("code") {
            Self::Code(words.word("an address or a label")?.into())
        } else {
            return Ok(None);
        }))
    }
}

impl From<Target> for Request {
    fn from(target: Target) -> Self {
        Self {
            target,
            condition: None,
            hits: None,
            log: None,
        }
    }
}

impl Request {
    pub(super) fn with_hits(mut self, words: &mut Words) -> Result<Self, SyntaxError> {
        if words.take("hit") {
            let rule = words.word("a hit count")?.parse::<HitRule>();
            self.hits = Some(rule.map_err(|fault| words.error(fault))?);
        }
        Ok(self)
    }

    pub(super) fn with_condition(mut self, words: &mut Words) -> Result<Self, SyntaxError> {
        if words.take("if") {
            self.condition = Some(words.expression()?.into());
        }
        Ok(self)
    }
}

/// As it would be typed.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.target {
            Target::Line(line) => write!(f, "line {line}")?,
            Target::Change(name) => write!(f, "change {name}")?,
            Target::Code(address) => write!(f, "code {address}")?,
        }
        if let Some(rule) = self.hits {
            write!(f, " hit {rule}")?;
        }
        if let Some(text) = &self.log {
            write!(f, " log {}", super::quoted(text))?;
        }
        match &self.condition {
            Some(condition) => write!(f, " if {condition}"),
            None => Ok(()),
        }
    }
}
