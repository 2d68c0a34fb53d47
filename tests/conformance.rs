//! Runs every case in `tests/conformance/`, and compares with what Amstrad's ROMs made of it.
//!
//! `GAVIAL_CASES=files/merge cargo test --test conformance` runs those whose path holds that text.
