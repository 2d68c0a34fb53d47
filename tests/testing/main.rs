//! `gavial test`, `gavial new`, and `run`'s flags for studying a program.

mod action;
mod assertions;
#[path = "../common/mod.rs"]
mod common;
mod failures;
mod new;
mod studying;
mod suites;

use common::Folder;

/// A folder with `a.bas`, and `a.test`, which loads it and then has these commands.
fn project(listing: &str, commands: &str) -> Folder {
    let folder = Folder::with_listing(listing);
    folder.write("a.test", format!("load \"a.bas\"\n{commands}"));
    folder
}
