//! How much of each kind of input is read.

use std::io::{self, Read};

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
