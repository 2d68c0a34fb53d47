//! Discs and tapes, through `build` and `disc`.

#[path = "../common/mod.rs"]
mod common;
mod containers;
mod data_loss;
mod discs;
mod tapes;

/// Bytes with no short period, and with &1A among them.
fn pattern(length: usize) -> Vec<u8> {
    (0..length)
        .map(|at| (at * 7 + at / 251 + 0x1A) as u8)
        .collect()
}

/// The first word of each line.
fn names(listing: &str) -> Vec<&str> {
    listing
        .lines()
        .filter_map(|row| row.split(' ').next())
        .collect()
}
