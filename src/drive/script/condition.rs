//! What `expect` and `until` can ask for.

use std::cmp::Ordering;
use std::fmt;

use super::notes::Pitch;
use super::{SyntaxError, Words, quoted};
use crate::drive::font::{is_readable, usual_spelling};
use crate::drive::{BasicError, Screen, Value};
use crate::media::name::FileName;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    /// After `no`.
    pub is_negated: bool,
    pub predicate: Predicate,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Predicate {
    Contains(Subject, String),
    /// On the screen, from this column and row on, counted from 1 as by `LOCATE`.
    TextAt(String, (usize, usize)),
    /// The stored file of this name.
    Matches(Subject, String),
    Exists(FileName),
    Variable(String, Relation, Value),
    Peek(u16, Relation, u8),
    Pixel(Point, Shade, u8),
    Note(Option<Pitch>),
    Time(Relation, f64),
    Error(ErrorPattern),
    /// The running line.
    Line(u16),
    Reset,
    End,
    Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Screen,
    Printer,
    File(FileName),
}

/// As `PLOT` counts: 640 by 400, from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point(pub usize, pub usize);

impl Point {
    const RIGHT: usize = Screen::SIZE.0 - 1;
    const TOP: usize = 2 * Screen::SIZE.1 - 1;

    /// As a [`Screen`] counts.
    pub fn on_screen(self) -> (usize, usize) {
        (self.0, (Self::TOP - self.1) / 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shade {
    Pen,
    Colour,
}

/// One of BASIC's signs of comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relation(&'static str);

impl Relation {
    fn parse(words: &mut Words) -> Result<Self, SyntaxError> {
        words.one_of(&["=", "<>", "<=", ">=", "<", ">"].map(|sign| (sign, Self(sign))))
    }

    pub fn allows(self, order: Ordering) -> bool {
        self.0.contains(match order {
            Ordering::Less => '<',
            Ordering::Equal => '=',
            Ordering::Greater => '>',
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ErrorPattern {
    message: Option<String>,
    line: Option<u16>,
}

impl ErrorPattern {
    pub fn fits(&self, error: &BasicError) -> bool {
        self.message
            .as_ref()
            .is_none_or(|it| it.eq_ignore_ascii_case(&error.message))
            && (self.line.is_none() || self.line == error.line)
    }
}

type Parser = fn(&mut Words) -> Result<Predicate, SyntaxError>;

const PREDICATES: [(&str, Parser); 13] = [
    ("screen", |words| content(Subject::Screen, words)),
    ("printer", |words| content(Subject::Printer, words)),
    ("file", file),
    ("var", variable),
    ("peek", peek),
    ("pixel", pixel),
    ("note", note),
    ("time", time),
    ("error", error),
    ("line", |words| Ok(Predicate::Line(line_number(words)?))),
    ("reset", |_| Ok(Predicate::Reset)),
    ("end", |_| Ok(Predicate::End)),
    ("input", |_| Ok(Predicate::Input)),
];

impl Condition {
    pub fn parse(words: &mut Words) -> Result<Self, SyntaxError> {
        let is_negated = words.take("no");
        let predicate = if words.has_string() {
            text(Subject::Screen, words)?
        } else {
            let parse = words.one_of(&PREDICATES).map_err(|mut error| {
                error.message += ", or a text in double quotes";
                error
            })?;
            parse(words)?
        };
        Ok(Self {
            is_negated,
            predicate,
        })
    }

    pub fn stored_name(&self) -> Option<&str> {
        match &self.predicate {
            Predicate::Matches(_, name) => Some(name),
            _ => None,
        }
    }
}

/// A text that would be found nowhere is a slip, and its absence would be a check that cannot fail.
fn text(subject: Subject, words: &mut Words) -> Result<Predicate, SyntaxError> {
    let text = words.string()?;
    if text.is_empty() && words.is_of_test {
        return Err(words.error("an empty text is found anywhere"));
    }
    if text.contains('\n') && subject == Subject::Screen {
        return Err(words.error(r"a text is looked for in one row of the screen, so it has no \n"));
    }
    check_characters(&text, words)?;
    if subject != Subject::Screen || !words.take("at") {
        return Ok(Predicate::Contains(subject, text));
    }
    let column = words.number_from_1("a column", u8::MAX.into())?;
    words.take(",");
    let row = words.number_from_1("a row", u8::MAX.into())?;
    Ok(Predicate::TextAt(text, (column, row)))
}

fn check_characters(text: &str, words: &Words) -> Result<(), SyntaxError> {
    if let Some(foreign) = usual_spelling(text).chars().find(|&it| !is_readable(it)) {
        let code = u32::from(foreign);
        return Err(words.error(format!("the CPC has no {foreign:?} (U+{code:04X})")));
    }
    Ok(())
}

fn content(subject: Subject, words: &mut Words) -> Result<Predicate, SyntaxError> {
    if words.one_of(&[("contains", true), ("matches", false)])? {
        text(subject, words)
    } else {
        Ok(Predicate::Matches(subject, words.string()?))
    }
}

fn file(words: &mut Words) -> Result<Predicate, SyntaxError> {
    let name = words.string()?.parse::<FileName>();
    let name = name.map_err(|error| words.error(error.to_string()))?;
    if words.has_word() {
        content(Subject::File(name), words)
    } else {
        Ok(Predicate::Exists(name))
    }
}

fn variable(words: &mut Words) -> Result<Predicate, SyntaxError> {
    let name = words.variable()?;
    let relation = Relation::parse(words)?;
    let value = words.value()?;
    if let Value::Text(text) = &value {
        check_characters(text, words)?;
    }
    Ok(Predicate::Variable(name, relation, value))
}

fn peek(words: &mut Words) -> Result<Predicate, SyntaxError> {
    let address = words.address()?;
    Ok(Predicate::Peek(
        address,
        Relation::parse(words)?,
        words.byte()?,
    ))
}

fn pixel(words: &mut Words) -> Result<Predicate, SyntaxError> {
    let x = words.whole_number("x", Point::RIGHT)?;
    let y = words.whole_number("y", Point::TOP)?;
    let colour = (Shade::Colour, "a colour", 26);
    let pen = (Shade::Pen, "a pen", 15);
    let (shade, wanted, most) =
        words.one_of(&[("colour", colour), ("color", colour), ("pen", pen)])?;
    let number = words.whole_number(wanted, most)?;
    Ok(Predicate::Pixel(Point(x, y), shade, number as u8))
}

fn note(words: &mut Words) -> Result<Predicate, SyntaxError> {
    if words.is_empty() || words.take("any") {
        return Ok(Predicate::Note(None));
    }
    let pitch = Pitch::parse(words.word("a note")?).map(|pitch| Predicate::Note(Some(pitch)));
    pitch
        .ok_or_else(|| words.error("a note is a period from 1 to 4095, a name such as F#4, or any"))
}

fn time(words: &mut Words) -> Result<Predicate, SyntaxError> {
    Ok(Predicate::Time(Relation::parse(words)?, words.seconds()?))
}

fn line_number(words: &mut Words) -> Result<u16, SyntaxError> {
    Ok(words.whole_number("a line number", u16::MAX.into())? as u16)
}

fn error(words: &mut Words) -> Result<Predicate, SyntaxError> {
    let message = words.has_string().then(|| words.string()).transpose()?;
    let line = words.take("in").then(|| line_number(words)).transpose()?;
    Ok(Predicate::Error(ErrorPattern { message, line }))
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Screen => f.write_str("the screen"),
            Self::Printer => f.write_str("what was printed"),
            Self::File(name) => name.fmt(f),
        }
    }
}

impl fmt::Display for Shade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Pen => "pen",
            Self::Colour => "colour",
        })
    }
}

/// What is expected, in words.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let either = |plain, negated| if self.is_negated { negated } else { plain };
        let (no, not, a) = (either("", "no "), either("", "not "), either("a", "no"));
        match &self.predicate {
            Predicate::Contains(Subject::Screen, text) => {
                write!(f, "{no}{} on the screen", quoted(text))
            }
            Predicate::TextAt(text, (column, row)) => {
                write!(f, "{no}{} at {column},{row}", quoted(text))
            }
            Predicate::Peek(address, relation, byte) => {
                write!(f, "{not}peek &{address:04X} {} {byte}", relation.0)
            }
            Predicate::Reset => write!(f, "{a} reset"),
            Predicate::Contains(subject, text) => write!(f, "{no}{} in {subject}", quoted(text)),
            Predicate::Matches(subject, name) => write!(f, "{subject} {not}to match {name}"),
            Predicate::Exists(name) => write!(f, "{no}{name} on the disc"),
            Predicate::Variable(name, relation, value) => {
                write!(f, "{not}{name} {} {}", relation.0, value.literal())
            }
            Predicate::Pixel(Point(x, y), shade, number) => {
                write!(f, "{not}{shade} {number} at {x},{y}")
            }
            Predicate::Note(Some(pitch)) => write!(f, "{a} note of {pitch}"),
            Predicate::Note(None) => write!(f, "{a} note"),
            Predicate::Time(relation, seconds) => write!(f, "{not}time {} {seconds} s", relation.0),
            Predicate::Error(ErrorPattern { message, line }) => {
                match message {
                    Some(message) => write!(f, "{no}{message}")?,
                    None => write!(f, "{a} BASIC error")?,
                }
                line.map_or(Ok(()), |line| write!(f, " in {line}"))
            }
            Predicate::Line(number) => write!(f, "the program {not}to be in line {number}"),
            Predicate::End => write!(f, "the program {not}to have ended"),
            Predicate::Input => write!(f, "the program {not}to wait for input"),
        }
    }
}
