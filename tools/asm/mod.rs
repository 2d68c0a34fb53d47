//! The recipe that turns `roms-free/` into ROM images, with gavial's assembler.
//!
//! `build.rs`, the `asm` example and the firmware's tests each include this module by path.

pub mod font;
pub mod roms;
mod symbols;
#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../../src/asm/mod.rs"]
mod z80;

pub use z80::{Error, assembler};
