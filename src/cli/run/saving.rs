//! Naming new files, and finding a place for what must not be lost.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::output;

const LONGEST_STEM: usize = 60;

/// A file's name without its extension, and with nothing that a title or a new name should not have.
pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_plain = |it: &char| !it.is_control() && !r#"\/:*?"<>|"#.contains(*it);
    stem.chars().filter(is_plain).take(LONGEST_STEM).collect()
}

/// The first of `STEM-1.EXT`, `STEM-2.EXT` and so on that does not exist.
pub(super) fn unused_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    names
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

/// Writes a new file in the current folder, or else in the temporary one. Returns its name.
pub(super) fn write_new(
    stem: &str,
    extension: &str,
    write: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let write_in = |folder: &Path| {
        let path = unused_name(folder, stem, extension);
        write(&path).map(|()| path)
    };
    write_in(Path::new("")).or_else(|error| write_in(&std::env::temp_dir()).map_err(|_| error))
}

/// Writes to `file`. If there is none, or that fails, a new file is written and takes its place.
/// `what` is how the note about that calls the content.
pub(super) fn keep(
    what: &str,
    file: &mut Option<PathBuf>,
    (stem, extension): (&str, &str),
    write: impl Fn(&Path) -> Result<()>,
) -> Result<()> {
    match file.as_deref().map(&write) {
        Some(Ok(())) => return Ok(()),
        Some(Err(error)) => output::warn(format_args!("{error:#}")),
        None => {}
    }
    let path = file.insert(write_new(stem, extension, write)?);
    output::note(format_args!("{what} is saved as {}", path.display()));
    Ok(())
}
