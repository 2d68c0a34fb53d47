//! Telling what a file holds: by its signature, or else by its name.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::files::{self, Limit};
use crate::media::dsk;
use crate::media::snapshot::Snapshot;
use crate::media::tape::{cdt, wav};

/// Enough to hold any signature.
const SIGNATURE_BYTES: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Disc,
    Tape,
    Recording,
    Snapshot,
    Archive,
    Program,
}

impl Kind {
    pub fn by_name(path: &Path) -> Option<Self> {
        Some(match files::extension(path).as_str() {
            "dsk" => Self::Disc,
            "cdt" | "tzx" => Self::Tape,
            "wav" => Self::Recording,
            "sna" => Self::Snapshot,
            "zip" => Self::Archive,
            "bas" => Self::Program,
            _ => return None,
        })
    }

    /// With no signature, the name decides what the file fails to be.
    fn of(path: &Path, start: &[u8]) -> Self {
        match start {
            _ if dsk::is_image(start) => Self::Disc,
            _ if cdt::is_image(start) => Self::Tape,
            _ if wav::is_recording(start) => Self::Recording,
            _ if Snapshot::has_signature(start) => Self::Snapshot,
            [b'P', b'K', 3, 4, ..] => Self::Archive,
            _ => Self::by_name(path).unwrap_or(Self::Program),
        }
    }

    pub fn limit(self) -> Limit {
        match self {
            Self::Disc => Limit::DISC,
            Self::Tape => Limit::TAPE,
            Self::Recording => Limit::RECORDING,
            Self::Snapshot => Limit::SNAPSHOT,
            Self::Archive => Limit::ARCHIVE,
            Self::Program => Limit::LISTING,
        }
    }
}

/// A file's kind and its content, which may be as large as that kind's limit.
pub(super) fn read(path: &Path) -> Result<(Kind, Vec<u8>)> {
    let read = || {
        let (mut file, mut start) = (std::fs::File::open(path)?, Vec::new());
        (&mut file).take(SIGNATURE_BYTES).read_to_end(&mut start)?;
        let kind = Kind::of(path, &start);
        kind.limit().check(file.metadata()?.len())?;
        anyhow::Ok((kind, kind.limit().read(start.chain(file))?))
    };
    read().with_context(|| files::cannot_read(path))
}
