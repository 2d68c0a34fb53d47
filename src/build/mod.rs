//! Programs and files, put together on a disc or a tape.

pub(crate) mod games;

use crate::basic::program::Program;
use crate::media::disc::Disc;
use crate::media::file::File;
use crate::media::filesystem::{self, FileError, Format};
use crate::media::header::Header;
use crate::media::name::NameError;

/// A file, and the name that it has on a disc.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: String,
    pub file: File,
}

impl Item {
    pub fn program(name: impl Into<String>, program: &Program) -> Self {
        let file = File {
            header: Some(Header::BASIC),
            content: program.to_bytes(),
        };
        let name = name.into();
        Self { name, file }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BuildError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{name}:{line}: {message}")]
    Listing {
        name: &'static str,
        line: usize,
        message: String,
    },
}

pub(crate) fn disc(items: &[Item], format: Format) -> Result<Disc, BuildError> {
    let mut disc = format.blank();
    for item in items {
        let name = item.name.parse()?;
        filesystem::write(&mut disc, name, &item.file.to_stored(name))?;
    }
    Ok(disc)
}
