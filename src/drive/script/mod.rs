//! The language of scripts and tests: a command a line, for typing, waiting and looking.
//!
//! A [`Reader`] turns lines into [`Step`]s, and a [`Runner`] obeys their commands.

mod checker;
mod command;
mod condition;
mod debugging;
mod mismatch;
mod notes;
mod printout;
mod reader;
mod request;
pub(crate) mod rows;
mod runner;
mod stored;
#[cfg(test)]
mod tests;
mod transcript;
mod waiting;
mod words;

pub(crate) use command::Command;
pub(crate) use condition::{Condition, Predicate};
pub(crate) use debugging::{Debugging, Stride};
pub(crate) use mismatch::{Mismatch, WrongValue};
pub(crate) use reader::{LineError, Reader, Step};
pub(crate) use request::{Line, Request, Target};
pub(crate) use runner::{Answer, Fault, Runner};
pub(crate) use words::{SyntaxError, Words, counted, quoted};
