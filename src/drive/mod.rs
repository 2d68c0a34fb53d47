//! Working a machine from outside, as a person would: by its keyboard and its screen, with a look
//! at BASIC's memory when that is wanted.

mod activity;
mod addresses;
mod basic_error;
mod error;
pub(crate) mod follow;
mod layout;
mod machine;
mod operator;
mod random;
mod screen;
pub(crate) mod script;
mod setup;
mod snapshot;
mod value;
mod variables;

pub(crate) use activity::Activity;
pub(crate) use addresses::FONT;
pub use basic_error::BasicError;
pub use error::Error;
pub(crate) use layout::Layout;
pub use machine::Machine;
pub(crate) use machine::frames_in;
pub(crate) use operator::{FRAMES_BETWEEN_LOOKS, Operator, Pace};
pub use screen::Screen;
pub(crate) use screen::UNKNOWN;
pub(crate) use setup::{FREE_DISC_ROM, free_system_rom};
pub use setup::{Model, Setup};
pub(crate) use snapshot::had_disc_rom;
pub use value::Value;
