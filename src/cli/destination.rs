//! Making sure, before a long run, that its results have somewhere to go.

use std::path::Path;

use anyhow::Result;

use super::files::{self, Output, Pending};

/// Fails if `output` is one of `inputs`, or cannot be written.
pub(super) fn check(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    inputs
        .into_iter()
        .try_for_each(|input| files::ensure_distinct(input.as_ref(), output))?;
    // A pipe's reader would take a trial for the real thing.
    let is_pipe_or_device = output
        .metadata()
        .is_ok_and(|it| !it.is_file() && !it.is_dir());
    if !is_pipe_or_device {
        Pending::create(output)?;
    }
    Ok(())
}

/// It also fails if `output` holds something that one of this kind must not replace.
pub(super) fn check_for(
    kind: Output,
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    check(output, inputs)?;
    kind.check_replaces(output)
}
