//! Files that are ready for the machine, and putting them on a disc or a tape.

use std::path::Path;

use crate::basic::program::Program;
use crate::media::disc::Disc;
use crate::media::file::File;
use crate::media::filesystem::{self, FileError, Format};
use crate::media::header::Header;
use crate::media::name::{FileName, NameError};
use crate::media::tape::{self, Signal, TapeError};

/// A file, and the name that it has on a disc.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: String,
    pub file: File,
    /// Seconds of further silence after it on a tape.
    pub pause: u16,
    /// Whether it has its whole name on a tape too.
    pub keeps_name: bool,
}

impl Item {
    pub fn new(name: impl Into<String>, file: File) -> Self {
        Self {
            name: name.into(),
            file,
            pause: 0,
            keeps_name: false,
        }
    }

    /// On a tape, a program goes without its `.BAS`.
    pub fn tape_name(&self) -> String {
        let name = self.name.to_ascii_uppercase();
        let stem = name.strip_suffix(".BAS").filter(|_| !self.keeps_name);
        stem.unwrap_or(&name).into()
    }

    pub fn is_basic(&self) -> bool {
        self.file.is_basic()
    }

    /// Whether `RUN` can start it.
    pub fn is_program(&self) -> bool {
        self.file.header.is_some_and(Header::is_program)
    }
}

pub(super) fn program_file(program: &Program) -> File {
    File {
        header: Some(Header::BASIC),
        content: program.to_bytes(),
    }
}

/// A name that fits a disc, for a file whose own may not: `my game.bas` gives `MYGAME.BAS`.
pub(crate) fn fitted_name(path: &Path, extension: &str) -> FileName {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let fitted = |part: &str, room| -> String {
        let letters = part
            .chars()
            .filter(|it| it.is_ascii_alphanumeric() || *it == '-');
        letters.take(room).collect()
    };
    let extension = fitted(extension, 3);
    let stems = [stem.to_string(), fitted(&stem, 8), "PROGRAM".into()];
    let name = stems
        .iter()
        .find_map(|stem| format!("{stem}.{extension}").parse().ok());
    name.unwrap_or(FileName(*b"PROGRAM    "))
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Tape(#[from] TapeError),
}

pub(crate) fn disc(items: &[Item], format: Format) -> Result<Disc, StoreError> {
    let mut disc = format.blank();
    for item in items {
        let name = item.name.parse()?;
        filesystem::write(&mut disc, name, &item.file.to_stored(name))?;
    }
    Ok(disc)
}

pub(crate) fn tape(items: &[Item], baud: u32) -> Result<Signal, StoreError> {
    let mut signal = Signal::default();
    for item in items {
        tape::files::write(&mut signal, &item.tape_name(), &item.file, baud)?;
        if item.pause > 0 {
            signal.push(false, u32::from(item.pause) * Signal::T_STATES_PER_SECOND);
        }
    }
    Ok(signal)
}
