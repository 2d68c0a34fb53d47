//! Cassette tapes.

mod signal;

pub(crate) use signal::Signal;
