//! Host files: their names, reading them within a limit, and writing them whole or not at all.

mod images;
mod read;
mod write;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
pub(super) use images::{
    is_disc_or_tape, is_tape, names_tape, parse_disc, parse_tape, read_disc, read_recording,
    write_disc, write_png, write_tape,
};
pub(super) use read::{Limit, cannot_read, read, read_text};
pub(super) use write::{Pending, write};

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    (path.extension().unwrap_or_default().to_string_lossy()).to_ascii_lowercase()
}

/// Refuses to go on if writing `output` would destroy `input`, by whatever path it is reached.
pub(super) fn ensure_distinct(input: &Path, output: &Path) -> Result<()> {
    let paths = fs::canonicalize(input)
        .ok()
        .zip(fs::canonicalize(output).ok());
    ensure!(
        !paths.is_some_and(|(input, output)| input == output && input.is_file()),
        "{} is both an input and the output",
        output.display()
    );
    Ok(())
}

/// With the folders above it, if need be.
pub(super) fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

pub(super) fn write_making_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folder(&path.with_file_name(""))?;
    write(path, bytes)
}
