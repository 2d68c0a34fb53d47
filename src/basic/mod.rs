//! Locomotive BASIC as a language: its characters, numbers and keywords, and programs as text and
//! as tokens.

pub(crate) mod charset;
pub(crate) mod class;
pub(crate) mod format;
mod glyph;
mod help;
pub(crate) mod keyword;
pub(crate) mod lint;
mod list;
pub(crate) mod listing;
pub(crate) mod program;
pub(crate) mod real;
pub(crate) mod renum;
mod strip;
pub(crate) mod symbol;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod token;
pub(crate) mod tokenize;
pub(crate) mod types;

/// The 464 has BASIC 1.0; the 664 and the 6128 have 1.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Version {
    V1_0,
    V1_1,
}

/// Where a program's first line is in memory.
pub(crate) const PROGRAM_START: u16 = 0x170;
