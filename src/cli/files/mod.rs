//! Host files: their names, reading them within a limit, and writing them whole or not at all.

mod images;
mod read;
mod replace;
mod write;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub(super) use images::{
    change_disc, open, read_disc, rewritten, tape_kind, write_disc, write_png, write_tape,
};
pub(super) use read::{HostFiles, Stamp, cannot_read, read, read_text, stamp};
pub(super) use replace::Output;
pub(super) use write::{Pending, change, discard_pending, write};

use crate::project::MANIFEST_NAME;
pub(super) use crate::source::{Limit, extension};

/// Whether the path is `-`, which stands for standard input or output.
pub(super) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The paths that were given, or else the current folder's manifest if it has one.
pub(super) fn or_current_project(paths: &[PathBuf]) -> Vec<PathBuf> {
    let manifest = PathBuf::from(MANIFEST_NAME);
    if paths.is_empty() && manifest.exists() {
        return vec![manifest];
    }
    paths.to_vec()
}

/// Refuses to go on if writing `output` would destroy `input`, by whatever path it is reached.
pub(super) fn ensure_distinct(input: &Path, output: &Path) -> Result<()> {
    ensure!(
        is_standard(output) || !is_same_file(input, output),
        "{} is both an input and the output",
        output.display()
    );
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|file| (file.dev(), file.ino())).ok()
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| fs::canonicalize(path).ok();
    one.is_file() && identity(one) == identity(other)
}

/// With the folders above it, if need be.
pub(super) fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

pub(super) fn write_making_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folder(&path.with_file_name(""))?;
    write(path, bytes)
}
