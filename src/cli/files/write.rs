//! Writing host files whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub(in crate::cli) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Fills a new file beside `path`, which then takes its place in one step.
pub(super) fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let mut pending = Pending::create(path)?;
    fill(pending.file()).with_context(|| cannot_write(path))?;
    pending.commit()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file being written. Dropped without [`Pending::commit`], it leaves no trace.
pub(in crate::cli) enum Pending {
    Replacing(tempfile::NamedTempFile, PathBuf),
    /// A device or a pipe, such as `/dev/stdout`, which must not be replaced.
    Direct(File),
}

impl Pending {
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            let old = fs::metadata(path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Ok(Self::Direct(File::create(path)?));
            }
            let permissions = old.map(|old| old.permissions());
            ensure!(
                !permissions.as_ref().is_some_and(|it| it.readonly()),
                "it is read-only"
            );
            // A link stays a link: the file that it points to is replaced.
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = target.parent().context("it is not in a folder")?;
            let create = |path: &Path| {
                File::options()
                    .read(true)
                    .write(true)
                    .create_new(true)
                    .open(path)
            };
            let file = tempfile::Builder::new()
                .prefix(".gavial")
                .make_in(folder, create)?;
            if let Some(permissions) = permissions {
                file.as_file().set_permissions(permissions)?;
            }
            Ok(Self::Replacing(file, target))
        };
        create().with_context(|| cannot_write(path))
    }

    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Replacing(file, _) => file.as_file_mut(),
            Self::Direct(file) => file,
        }
    }

    pub fn commit(self) -> Result<()> {
        if let Self::Replacing(file, target) = self {
            let context = || cannot_write(&target);
            file.as_file().sync_data().with_context(context)?;
            file.persist(&target)
                .map_err(|it| it.error)
                .with_context(context)?;
        }
        Ok(())
    }
}
