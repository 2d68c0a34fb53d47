//! Write, run and test Amstrad CPC BASIC.

mod basic;
#[doc(hidden)]
pub mod cli;
mod cpc;
mod drive;
mod media;
#[allow(dead_code)]
mod reference;
mod z80;

pub use drive::{BasicError, Error, Machine, Model, Screen, Setup, Value};
pub use media::disc::Disc;
pub use media::dsk::DskError;
