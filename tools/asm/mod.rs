//! A small Z80 assembler, and the recipe that turns `roms-free/` into ROM images.
//!
//! The dialect is a subset of pasmo's with `--alocal`: whatever is accepted here, pasmo assembles
//! to the same bytes (`tools/outside/pasmo` shows it). `README.md` beside this file describes it.
//! `build.rs`, the `asm` example and the tests each include this module by path, so it uses `std` only.

pub mod assembler;
mod encode;
mod expr;
pub mod font;
mod lexer;
mod operand;
pub mod roms;
pub mod source;
mod symbols;

use std::fmt;

/// A fault in a source file, or a ROM that does not fit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// `file:line`, or only a file.
    pub place: String,
    pub cause: String,
}

impl Error {
    pub fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            place: place.to_string(),
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)
    }
}

impl std::error::Error for Error {}

/// A result whose error is only a cause: the caller knows the line.
type Fallible<T> = Result<T, String>;
