//! The free firmware and disc ROM, called as a machine-code program calls them, and their assembler.
//!
//! Nearly every test of a ROM has a second one on Amstrad's, which shows that what it expects is
//! what programs expect. Those are ignored unless they are asked for.

#[path = "../../tools/asm/mod.rs"]
pub mod asm;

mod assembler;
mod bench;
#[path = "../common/mod.rs"]
mod common;
mod contracts;
mod cpm;
mod disc;
mod drives;
mod entries;
mod expansions;
mod font;
mod formats;
mod kernel;
mod keys;
mod maths;
mod registers;
mod setups;
mod sound;
mod start;
mod sweep;
mod tape_speeds;
mod typing;
mod video;
