//! The Z80 assembler and disassembler.
//!
//! The dialect is a subset of pasmo's with `--alocal`: whatever is accepted here, pasmo assembles
//! to the same bytes (`tools/outside/pasmo` shows it). `docs/assembly.md` describes it. `build.rs`
//! includes this module by path, to assemble the free ROMs, so it uses `std` only.

pub mod assembler;
pub mod disassemble;
mod encode;
mod expr;
mod lexer;
mod operand;
pub mod source;
mod symbols;

use std::fmt;

/// A fault in a source file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub file: String,
    /// From 1, unless it is the whole file's fault.
    pub line: Option<usize>,
    pub cause: String,
}

impl Error {
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            line: None,
            cause: cause.to_string(),
        }
    }

    pub fn at(file: impl fmt::Display, line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(file, cause)
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// A result whose error is only a cause: the caller knows the line.
type Fallible<T> = Result<T, String>;
