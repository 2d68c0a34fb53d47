//! The language of scripts and tests: a command a line, for typing, waiting and looking.
//!
//! A [`Reader`] turns lines into [`Step`]s, and a [`Runner`] obeys their commands.

mod command;
mod condition;
mod debugging;
mod judge;
mod notes;
mod printout;
mod reader;
pub(crate) mod rows;
mod runner;
mod stored;
#[cfg(test)]
mod tests;
mod transcript;
mod waiting;
mod words;

pub(crate) use command::Command;
pub(crate) use condition::{Claim, Condition};
pub(crate) use debugging::{Debugging, Line, Request, Stride, Target};
pub(crate) use judge::{Clue, Evidence};
pub(crate) use reader::{LineError, Reader, Step};
pub(crate) use runner::{Answer, Fault, Runner};
pub(crate) use words::{SyntaxError, Words, quoted};
