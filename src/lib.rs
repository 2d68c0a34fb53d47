//! Write, run and test Amstrad CPC BASIC.

mod basic;
mod build;
mod check;
#[doc(hidden)]
pub mod cli;
mod cpc;
mod drive;
mod media;
mod reference;
mod testing;
mod window;
mod z80;

pub use drive::{BasicError, Error, Machine, Model, Screen, Setup, Value};
pub use media::disc::Disc;
pub use media::dsk::DskError;
pub use testing::model::{
    BuildError, Comparison, Difference, Failure, Player, Reference, build_disc, compare,
};
