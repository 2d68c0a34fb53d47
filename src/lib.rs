//! Write, run and test Amstrad CPC BASIC.
