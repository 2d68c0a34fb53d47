//! `gavial run` and `gavial play`, headless, through the binary.

#[path = "../common/mod.rs"]
mod common;
mod discs;
mod interruptions;
mod listings;
mod scripts;
mod snapshots;
mod sound;
mod tapes;

use common::Folder;

/// A disc or a tape of listings, each of which prints its name.
fn build(folder: &Folder, output: &str, names: &[&str]) {
    for name in names {
        let listing = format!("10 PRINT\"this is {name}\"\n");
        folder.write(&format!("{name}.bas"), listing);
    }
    let sources = names.join(".bas ");
    folder.succeeds(&format!("build {sources}.bas -o {output}"));
}
