//! Where text comes from: files behind a trait, places that know their file, and what is wrong
//! there. Nothing here knows a language.

mod file;
mod files;
mod finding;
mod limit;
mod map;
mod number;
mod path;
mod slip;

pub(crate) use file::{Diagnostic, Location, SourceFile};
pub(crate) use files::{Files, MemoryFiles, OpenFile};
pub(crate) use finding::{Finding, Severity};
pub(crate) use limit::Limit;
pub(crate) use map::{Composer, SourceMap};
pub(crate) use number::{hex_digits, parse_address};
pub(crate) use path::{beside, extension, normalized, shown};
pub(crate) use slip::is_one_slip;
