//! Testing BASIC programs.

pub(crate) mod model;
