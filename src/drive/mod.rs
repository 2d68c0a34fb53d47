//! Working a machine from outside, as a person would: by its keyboard and its screen, with a look
//! at BASIC's memory when that is wanted.
//!
//! Whatever takes time is a [`Task`], which gives way at the end of each frame.

mod activity;
pub(crate) mod addresses;
pub(crate) mod autostart;
mod basic_error;
mod ending;
mod error;
mod evaluate;
pub(crate) mod follow;
mod font;
mod layout;
mod machine;
mod model;
pub(crate) mod opcodes;
pub(crate) mod pictures;
mod random;
mod reset;
mod routine;
mod screen;
pub(crate) mod script;
mod setup;
mod snapshot;
mod stack;
mod task;
#[cfg(test)]
pub(crate) mod tests;
mod value;
mod variable_list;
mod variables;
mod watch;

pub(crate) use activity::Activity;
pub(crate) use addresses::FONT;
pub use basic_error::BasicError;
pub(crate) use ending::{ProgramEnd, SoundEnd};
pub use error::Error;
pub(crate) use evaluate::{Evaluator, Expression};
pub(crate) use font::UNKNOWN;
pub(crate) use layout::Layout;
pub use machine::Machine;
pub(crate) use machine::{Event, frames_in};
pub use model::Model;
pub(crate) use reset::Reset;
pub(crate) use routine::{KEY_FRAMES, Routine};
pub use screen::Screen;
pub use setup::Setup;
pub(crate) use setup::{FREE_DISC_ROM, free_system_rom};
pub(crate) use snapshot::had_disc_rom;
pub(crate) use stack::StackFrame;
pub(crate) use task::{FreeRun, Task, TimeLimit};
pub use value::Value;
pub(crate) use variable_list::Variable;
pub(crate) use watch::{Reading, WatchedName, letters_of};
