//! Studying a running program from outside, without changing it or its timing: the debugger,
//! coverage, profiles and traces.

mod assembly;
mod backward;
mod branch;
mod breakpoint;
mod code;
mod commands;
mod coverage;
mod debugger;
mod forward;
mod history;
mod inputs;
mod outline;
mod panel;
mod profile;
mod registers;
mod report;
mod resolve;
mod source;
mod statement;
#[cfg(test)]
mod tests;
mod trace;
mod view;
mod walker;

pub(crate) use assembly::{Assemblies, Assembly};
pub(crate) use commands::Commands;
pub(crate) use coverage::{Coverage, CoveredLine};
pub(crate) use debugger::{Debugger, Settings, Sources, Stop};
pub(crate) use inputs::Input;
pub(crate) use profile::Profile;
pub(crate) use registers::{flags, register_pairs, with_register};
pub(crate) use report::dimensioned;
pub(crate) use source::{Position, Source};
pub(crate) use statement::{is_name_of, listed};
pub(crate) use trace::Trace;
pub(crate) use view::Level;
