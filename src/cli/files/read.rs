//! Reading host files within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The most that a kind of input may hold, well above real ones.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Limit {
    kind: &'static str,
    megabytes: u64,
}

impl Limit {
    pub const DISC: Self = Self::new("a disc image", 16);
    pub const LISTING: Self = Self::new("a listing or a program", 2);
    pub const FILE: Self = Self::new("a file to store", 2);
    pub const TAPE: Self = Self::new("a tape image", 16);
    pub const RECORDING: Self = Self::new("a recording", 1024);
    pub const ROM: Self = Self::new("a ROM", 1);
    pub const SCRIPT: Self = Self::new("a script", 16);
    pub const SNAPSHOT: Self = Self::new("a snapshot", 16);
    pub const ARCHIVE: Self = Self::new("a zip file", 256);
    pub const STORED: Self = Self::new("a file to compare with", 16);

    const fn new(kind: &'static str, megabytes: u64) -> Self {
        Self { kind, megabytes }
    }

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    pub fn check(self, size: u64) -> Result<()> {
        let Self { kind, megabytes } = self;
        ensure!(
            size <= self.bytes(),
            "it is over the limit of {megabytes} MB for {kind}"
        );
        Ok(())
    }

    /// Reads no more than it takes to know that the limit is passed.
    pub fn read(self, source: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(self.bytes() + 1).read_to_end(&mut bytes)?;
        self.check(bytes.len() as u64).map(|()| bytes)
    }
}

pub(super) fn open(path: &Path, limit: Limit) -> Result<File> {
    let open = || {
        let file = File::open(path)?;
        limit.check(file.metadata()?.len()).map(|()| file)
    };
    open().with_context(|| cannot_read(path))
}

pub(in crate::cli) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    (limit.read(open(path, limit)?)).with_context(|| cannot_read(path))
}

pub(in crate::cli) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// A script or a test as editors save them: UTF-8, or UTF-16 with its mark; any line ends.
pub(in crate::cli) fn read_text(path: &Path, limit: Limit) -> Result<String> {
    let bytes = read(path, limit)?;
    // Windows-1252 has the CPC's pound sign where the CPC has it. A mark overrules this choice.
    let encoding = match str::from_utf8(&bytes) {
        Ok(_) => encoding_rs::UTF_8,
        Err(_) => encoding_rs::WINDOWS_1252,
    };
    let (text, ..) = encoding.decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
