//! The flags that say what disc or tape to write, and writing it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::files;
use crate::media::filesystem::Format;
use crate::media::kind::FileKind;
use crate::project::{self, Item, Purpose};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum FormatFlag {
    /// 178 KB
    Data,
    /// 169 KB, with two tracks kept for CP/M
    System,
    /// 154 KB
    Ibm,
}

impl From<FormatFlag> for Format {
    fn from(flag: FormatFlag) -> Self {
        match flag {
            FormatFlag::Data => Self::Data,
            FormatFlag::System => Self::System,
            FormatFlag::Ibm => Self::Ibm,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Baud {
    #[value(name = "1000")]
    Safe = 1000,
    #[value(name = "2000")]
    Fast = 2000,
}

/// The disc or the tape to write.
#[derive(clap::Args)]
pub(super) struct Target {
    /// The .dsk, .hfe, .cdt, .csw or .wav to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// A disc's format
    #[arg(long, default_value = "data", ignore_case = true)]
    pub format: FormatFlag,
    /// A tape's speed
    #[arg(long, default_value = "2000")]
    baud: Baud,
}

impl Target {
    pub fn purpose(&self) -> Result<Purpose> {
        match FileKind::by_extension(&files::extension(&self.output)) {
            kind if kind.is_disc() => Ok(Purpose::Disc),
            kind if kind.is_tape() => Ok(Purpose::Tape),
            _ => bail!(
                "cannot tell what {} is to be: end it in .dsk, .hfe, .cdt, .csw or .wav",
                self.output.display()
            ),
        }
    }

    pub fn write(&self, items: &[Item]) -> Result<()> {
        let path = &self.output;
        let context = || format!("cannot build {}", path.display());
        if self.purpose()? == Purpose::Tape {
            let tape = project::tape(items, self.baud as u32).with_context(context)?;
            return files::write_tape(path, &tape);
        }
        let disc = project::disc(items, self.format.into()).with_context(context)?;
        files::write_disc(path, &disc)
    }
}
