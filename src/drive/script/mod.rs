//! The script language: a command a line, for typing, waiting and looking.

mod transcript;
mod words;

use std::fmt::Write;
use std::ops::Range;

use super::{Error, Operator, Value};
use crate::basic::charset;
use crate::cpc::Picture;
pub(crate) use words::{SyntaxError, Words, quoted};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Type(String),
    Press(String),
    Hold(String),
    Release,
    Run(String),
    Set(String, Value),
    Seed(u32),
    Wait(f64),
    Until(String, f64),
    Expect(String),
    Screen,
    Printer,
    Clock,
    Peek(Range<usize>),
    Crc(Range<usize>),
    Var(String),
    Screenshot(String),
}

/// What a command has to show for itself.
pub(crate) enum Answer {
    Nothing,
    /// For standard output, as it is.
    Text(String),
    /// To be saved under this name.
    Picture(String, Picture),
}

impl Command {
    /// `None` for a blank line or a comment.
    pub fn parse(line: &str) -> Result<Option<Self>, SyntaxError> {
        let mut words = Words::new(line);
        let Some(verb) = words.verb() else {
            return Ok(None);
        };
        let command = Self::parse_arguments(&verb, &mut words)?;
        words.end().map(|()| Some(command))
    }

    /// The rest of a command, for languages that add verbs of their own to these.
    pub fn parse_arguments(verb: &str, words: &mut Words) -> Result<Self, SyntaxError> {
        Ok(match verb {
            "type" => Self::Type(words.string()?),
            "press" => Self::Press(words.keys()?),
            "hold" => Self::Hold(words.keys()?),
            "release" => Self::Release,
            "run" => Self::Run(words.string()?),
            "set" => {
                let name = words.variable()?;
                words.take("=");
                Self::Set(name, words.value()?)
            }
            "seed" => Self::Seed(words.whole_number("a seed", u32::MAX as usize)? as u32),
            "wait" => Self::Wait(words.seconds()?),
            "until" => Self::Until(words.string()?, words.patience()?),
            "expect" => Self::Expect(words.string()?),
            "screen" => Self::Screen,
            "printer" => Self::Printer,
            "clock" => Self::Clock,
            "peek" => Self::Peek(words.memory()?),
            "crc" => Self::Crc(words.memory()?),
            "var" => Self::Var(words.variable()?),
            "screenshot" => Self::Screenshot(words.string()?),
            _ => return Err(words.error(format!("there is no command {verb:?}"))),
        })
    }

    pub fn obey(&self, operator: &mut Operator) -> Result<Answer, Error> {
        let line = |text: String| Ok(Answer::Text(text + "\n"));
        let nothing = |()| Answer::Nothing;
        let machine = &mut *operator.machine;
        match self {
            Self::Type(text) => operator.type_text(text).map(nothing),
            Self::Press(keys) => operator.press(keys).map(nothing),
            Self::Hold(keys) => machine.hold(keys).map(nothing),
            Self::Release => {
                machine.release();
                Ok(Answer::Nothing)
            }
            Self::Run(name) => operator.start_program(name).map(nothing),
            Self::Set(name, value) => machine.set_variable(name, value.clone()).map(nothing),
            Self::Seed(seed) => {
                machine.seed(*seed);
                Ok(Answer::Nothing)
            }
            Self::Wait(seconds) => operator.wait(*seconds).map(nothing),
            Self::Until(text, seconds) => operator.until(text, *seconds).map(nothing),
            Self::Expect(text) => operator.until(text, 0.0).map(nothing),
            Self::Screen => line(machine.screen().rows().join("\n")),
            Self::Printer => Ok(Answer::Text(harmless(&machine.take_printed()))),
            Self::Clock => line(format!("{:.2}", machine.seconds())),
            Self::Peek(range) => line(hexadecimal(&machine.cpc.ram()[range.clone()])),
            Self::Crc(range) => line(format!(
                "{:08x}",
                crc32fast::hash(&machine.cpc.ram()[range.clone()])
            )),
            Self::Var(name) => line(machine.variable(name)?.to_string()),
            Self::Screenshot(name) => Ok(Answer::Picture(name.clone(), machine.cpc.photograph())),
        }
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

/// A printer's escape codes must not reach a terminal as its own.
fn harmless(printed: &str) -> String {
    printed.replace('\x1B', &charset::to_char(0x1B).to_string())
}
