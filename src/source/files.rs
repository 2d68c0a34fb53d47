//! Reading files without knowing where they are kept.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Limit;
use super::path::normalized;

/// The host's files, those of a zip, or texts in an editor.
pub(crate) trait Files: Sync {
    fn open(&self, path: &Path) -> io::Result<OpenFile<'_>>;

    fn is_folder(&self, _path: &Path) -> bool {
        false
    }

    /// A path that is the same for all the ways to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        normalized(path, |_| false)
    }

    fn read(&self, path: &Path, limit: Limit) -> io::Result<Vec<u8>> {
        let file = self.open(path)?;
        limit.check(file.size.unwrap_or(0))?;
        limit.read(file.reader)
    }
}

pub(crate) struct OpenFile<'a> {
    pub reader: Box<dyn Read + 'a>,
    /// If it is known before reading.
    pub size: Option<u64>,
    /// Whether it is an ordinary file of the host's, which could be written too.
    pub is_on_host: bool,
}

/// Files that are held in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let held = |(path, content): (P, C)| (normalized(path.as_ref(), |_| false), content.into());
        Self(files.into_iter().map(held).collect())
    }
}

impl Files for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<OpenFile<'_>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such file");
        let content = self.0.get(&self.identity(path)).ok_or_else(missing)?;
        Ok(OpenFile {
            reader: Box::new(&content[..]),
            size: Some(content.len() as u64),
            is_on_host: false,
        })
    }
}
