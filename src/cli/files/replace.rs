//! An output never replaces a file of another kind, as it would if a flag's value were forgotten.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, bail};

use super::extension;
use crate::media::kind::FileKind;
use crate::project::plain::Content;

/// What people write by hand.
const SOURCES: [&str; 6] = ["bas", "asm", "z80", "test", "toml", "m3u"];

/// What a file holds, as far as replacing it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Output {
    /// Whatever has a signature of its own.
    Signed(FileKind),
    Xml,
    Lcov,
    Text,
    Bytes,
}

impl Output {
    /// By the start of the file.
    pub(super) fn of(start: &[u8]) -> Self {
        match FileKind::by_signature(start) {
            FileKind::Plain if start.starts_with(b"<?xml") => Self::Xml,
            FileKind::Plain if start.starts_with(b"TN:") => Self::Lcov,
            FileKind::Plain if Content::of(start) > Content::Binary => Self::Text,
            FileKind::Plain => Self::Bytes,
            kind => Self::Signed(kind),
        }
    }

    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Signed(one), Self::Signed(other)) if one.is_disc() => other.is_disc(),
            _ => self == other,
        }
    }

    /// Whether such a file usually has this extension.
    fn suits(self, extension: &str) -> bool {
        match self {
            Self::Signed(_) => self.is_like(Self::Signed(FileKind::by_extension(extension))),
            Self::Xml => extension == "xml",
            Self::Lcov => matches!(extension, "info" | "lcov"),
            Self::Text | Self::Bytes => true,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Signed(kind) => kind.description(),
            Self::Xml => "XML",
            Self::Lcov => "an lcov tracefile",
            Self::Text => "text",
            Self::Bytes => "a binary file",
        }
    }

    /// Fails if `path` holds something that an output of this kind must not replace.
    pub fn check_replaces(self, path: &Path) -> Result<()> {
        let start = Some(path).filter(|it| it.is_file()).and_then(|it| {
            File::open(it)
                .and_then(|mut file| FileKind::read_start(&mut file))
                .ok()
        });
        let Some(old) = start.filter(|it| !it.is_empty()).map(|it| Self::of(&it)) else {
            return Ok(());
        };
        let extension = extension(path);
        let may = match old {
            _ if self.is_like(old) => true,
            Self::Text if SOURCES.contains(&extension.as_str()) => false,
            // With no signature, the name tells what it was meant to be.
            Self::Text | Self::Bytes => self.suits(&extension),
            _ => false,
        };
        if !may {
            bail!(
                "{} is {}, and is not replaced by {}: give another name, or remove it first",
                path.display(),
                old.description(),
                self.description()
            );
        }
        Ok(())
    }
}
