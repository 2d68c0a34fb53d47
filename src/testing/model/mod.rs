//! Comparing a BASIC program with a model of it in Rust.
