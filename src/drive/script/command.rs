//! What a line of a script can say.

use std::ops::Range;

use super::condition::Subject;
use super::{Condition, Debugging, Predicate, SyntaxError, Words};
use crate::cpc::Keys;
use crate::drive::{Error, Machine, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Type(String),
    Press(String),
    Hold(String),
    Release,
    Run(String),
    Set(String, Value),
    Poke(u16, Vec<u8>),
    Seed(u32),
    Wait(f64),
    /// With the longest wait, in seconds.
    Until(Condition, f64),
    Expect(Condition),
    Stopwatch,
    Screen,
    Printer,
    Clock,
    Peek(Range<usize>),
    Crc(Range<usize>),
    Var(String),
    Screenshot(String),
    Debug(Debugging),
}

impl Command {
    /// The rest of a command, after its first word.
    pub(super) fn parse(verb: &str, words: &mut Words) -> Result<Self, SyntaxError> {
        if let Some(command) = Debugging::parse(verb, words)? {
            return Ok(Self::Debug(command));
        }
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
            "poke" => poke(words)?,
            "seed" => Self::Seed(words.whole_number("a seed", u32::MAX as usize)? as u32),
            "wait" => Self::Wait(words.seconds()?),
            "until" => Self::Until(Condition::parse(words)?, words.timeout()?),
            "expect" => Self::Expect(Condition::parse(words)?),
            "stopwatch" => Self::Stopwatch,
            "screen" => Self::Screen,
            "printer" => Self::Printer,
            "clock" => Self::Clock,
            "peek" => Self::Peek(words.memory()?),
            "crc" => Self::Crc(words.memory()?),
            "var" => Self::Var(words.variable()?),
            "screenshot" => Self::Screenshot(words.string()?),
            "load" | "play" | "source" | "model" | "test" => {
                let message = format!("`{verb}` is a line of its own in a file for `gavial test`");
                return Err(words.error(message));
            }
            _ => return Err(words.error(format!("there is no command {verb:?}"))),
        })
    }

    /// `until "TEXT" SECONDS`.
    pub fn until_text(text: &str, seconds: f64) -> Self {
        let condition = Condition {
            is_negated: false,
            predicate: Predicate::Contains(Subject::Screen, text.into()),
        };
        Self::Until(condition, seconds)
    }

    /// The keys that `type` or `press` strikes, one after another.
    pub fn strokes(&self, machine: &Machine) -> Result<Vec<Keys>, Error> {
        match self {
            Self::Type(text) => machine.strokes_for(text),
            Self::Press(names) => Ok(vec![machine.keys_named(names)?]),
            _ => Ok(Vec::new()),
        }
    }

    pub fn is_debugging(&self) -> bool {
        matches!(self, Self::Debug(_))
    }

    pub fn is_typing(&self) -> bool {
        matches!(self, Self::Type(_) | Self::Press(_))
    }

    /// Whether the machine's time moves, in either direction.
    pub fn takes_time(&self) -> bool {
        match self {
            Self::Type(_) | Self::Press(_) | Self::Run(_) | Self::Wait(_) | Self::Until(..) => true,
            Self::Debug(command) => command.goes_forwards() || command.goes_back(),
            _ => false,
        }
    }

    pub fn condition(&self) -> Option<&Condition> {
        match self {
            Self::Expect(condition) | Self::Until(condition, _) => Some(condition),
            _ => None,
        }
    }

    /// The file that it compares with, which the [`Runner`](super::Runner) has to be given.
    pub fn stored_name(&self) -> Option<&str> {
        self.condition()?.stored_name()
    }

    /// Whether it does something to the machine, other than wait for a condition.
    pub(super) fn acts(&self) -> bool {
        use Command::{Hold, Poke, Press, Release, Run, Seed, Set, Type, Wait};
        matches!(
            self,
            Type(_)
                | Press(_)
                | Hold(_)
                | Release
                | Run(_)
                | Set(..)
                | Poke(..)
                | Seed(_)
                | Wait(_)
        )
    }

    /// Whether it asks about the notes that have been played.
    pub fn needs_notes(&self) -> bool {
        let predicate = self.condition().map(|condition| &condition.predicate);
        matches!(predicate, Some(Predicate::Note(_)))
    }
}

fn poke(words: &mut Words) -> Result<Command, SyntaxError> {
    let (address, mut bytes) = (words.address()?, Vec::new());
    while bytes.is_empty() || !words.is_empty() {
        words.take(",");
        bytes.push(words.byte()?);
        if usize::from(address) + bytes.len() > 0x1_0000 {
            return Err(words.error("this byte would lie past &FFFF"));
        }
    }
    Ok(Command::Poke(address, bytes))
}
