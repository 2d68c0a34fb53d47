//! Reading files without knowing where they are kept, and never past a limit.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// The host's files, those of a zip, or texts in an editor.
pub(crate) trait Files: Sync {
    fn open(&self, path: &Path) -> io::Result<OpenFile<'_>>;

    fn is_folder(&self, _path: &Path) -> bool {
        false
    }

    /// A path that is the same for all the ways to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        normalized(path)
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
        let held = |(path, content): (P, C)| (normalized(path.as_ref()), content.into());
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

/// Without `.` and `folder/..`.
fn normalized(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        match (part, direct.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(direct.pop()),
            _ => direct.push(part),
        }
    }
    direct
}

/// The file that one file names. A `\` parts folders on every system.
pub(crate) fn beside(file: &Path, name: &str) -> PathBuf {
    let path = file.with_file_name("").join(name.replace('\\', "/"));
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// As messages call a file: with `/` on every system.
pub(crate) fn shown(path: &Path) -> String {
    let text = path.display().to_string();
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

/// The most that a kind of input may hold, well above real ones.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    kind: &'static str,
    megabytes: u64,
}

impl Limit {
    pub const DISC: Self = Self::new("a disc image", 16);
    pub const LISTING: Self = Self::new("a listing or a program", 2);
    pub const ASSEMBLY: Self = Self::new("an assembly source", 2);
    pub const MANIFEST: Self = Self::new("a manifest or a playlist", 1);
    pub const PICTURE: Self = Self::new("a picture", 32);
    pub const FILE: Self = Self::new("a file to store", 2);
    pub const TAPE: Self = Self::new("a tape image", 16);
    pub const RECORDING: Self = Self::new("a recording", 1024);
    pub const ROM: Self = Self::new("a ROM", 1);
    pub const SCRIPT: Self = Self::new("a script", 16);
    pub const SNAPSHOT: Self = Self::new("a snapshot", 16);
    pub const ARCHIVE: Self = Self::new("a zip or gzip file", 256);
    pub const STORED: Self = Self::new("a file to compare with", 16);

    const fn new(kind: &'static str, megabytes: u64) -> Self {
        Self { kind, megabytes }
    }

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    pub fn check(self, size: u64) -> io::Result<()> {
        let Self { kind, megabytes } = self;
        if size > self.bytes() {
            let message = format!("it is over the limit of {megabytes} MB for {kind}");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(())
    }

    /// Reads no more than it takes to know that the limit is passed.
    pub fn read(self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.guard(source).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A reader that fails when the limit is passed.
    pub fn guard(self, source: impl Read) -> impl Read {
        Guard {
            source: source.take(self.bytes() + 1),
            limit: self,
        }
    }
}

struct Guard<R> {
    source: io::Take<R>,
    limit: Limit,
}

impl<R: Read> Read for Guard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.limit
            .check(self.limit.bytes() + 1 - self.source.limit())?;
        Ok(count)
    }
}
