//! Write, run and test Amstrad CPC BASIC.

#[allow(dead_code)]
mod reference;
