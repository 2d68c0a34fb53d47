//! What the test suites share: a folder to run the binary in, the two ROM sets, and kinds of files.

#![allow(dead_code, unused_imports, reason = "each suite uses a part of it")]

mod files;
mod folder;
mod roms;

pub use files::{utf16, zipped};
pub use folder::{Folder, Outcome};
pub use roms::Roms;

/// What `gavial list` makes of a listing or a tokenized program, with any message after it.
#[track_caller]
pub fn listed(program: impl AsRef<[u8]>) -> String {
    Folder::with_listing(program).succeeds("list a.bas")
}

#[track_caller]
pub fn assert_contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
