//! Reading listings and programs from host files.

mod report;
mod tokenized;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
pub(super) use report::Report;
pub(super) use tokenized::{payload, tokenized_program};

use super::files::{self, Limit};
use super::machine::ModelFlag;
use super::output::Reported;
use crate::basic::Version;
use crate::basic::listing::{Encoding, Listing};
use crate::basic::program::{Program, Stored};
use crate::build::Item;
use crate::media::file::File;
use crate::media::header::Header;
use crate::media::name::FileName;

impl ValueEnum for Encoding {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Utf8, Self::Utf16, Self::Cpc, Self::Windows1252]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Utf8 => PossibleValue::new("utf-8").alias("utf8"),
            Self::Utf16 => PossibleValue::new("utf-16").alias("utf16"),
            Self::Cpc => PossibleValue::new("cpc"),
            Self::Windows1252 => PossibleValue::new("windows-1252").aliases([
                "cp1252",
                "latin1",
                "latin-1",
                "iso-8859-1",
            ]),
        })
    }
}

/// The flags that say how to read a listing.
#[derive(clap::Args)]
pub(super) struct ListingArgs {
    /// Which CPC: the 464 has BASIC 1.0, the others 1.1
    #[arg(long, default_value = "6128")]
    model: ModelFlag,
    /// How listings were saved [default: UTF-8 or UTF-16 if they are, else the CPC's own codes]
    #[arg(long, ignore_case = true)]
    pub encoding: Option<Encoding>,
}

impl ListingArgs {
    pub fn version(&self) -> Version {
        self.model.0.basic()
    }

    pub fn open(&self, path: &Path) -> Result<Source> {
        Source::open(path, self.encoding, self.version())
    }
}

/// A program in a host file.
pub(super) struct Source {
    /// Of a tokenized file, what `list` shows.
    pub listing: Listing,
    /// The file itself, if it is tokenized already.
    pub tokenized: Option<File>,
}

/// A listing or a tokenized program. What is wrong with it is shown, and may be an error.
pub(super) fn load(path: &Path, encoding: Option<Encoding>, version: Version) -> Result<Source> {
    let source = Source::open(path, encoding, version)?;
    source.accept(path)?;
    Ok(source)
}

impl Source {
    /// Shows nothing of what is wrong with a listing.
    pub fn open(path: &Path, encoding: Option<Encoding>, version: Version) -> Result<Self> {
        let name = path.display().to_string();
        Self::parse(
            &name,
            &files::read(path, Limit::LISTING)?,
            encoding,
            version,
        )
    }

    pub fn parse(
        name: &str,
        bytes: &[u8],
        encoding: Option<Encoding>,
        version: Version,
    ) -> Result<Self> {
        ensure!(
            !files::is_disc_or_tape(bytes),
            "{name} is a disc or a tape, not a listing"
        );
        let file = File::from_stored(bytes);
        Ok(match tokenized_program(name, &file)? {
            Some(Stored { program, .. }) => Self {
                listing: Listing::read(program.list(version).as_bytes(), None, version),
                tokenized: Some(File {
                    header: (file.header.filter(|it| it.kind.is_basic())).or(Some(Header::BASIC)),
                    ..file
                }),
            },
            None => Self {
                listing: Listing::read(&file.content, encoding, version),
                tokenized: None,
            },
        })
    }

    /// Shows what reading a listing found, and fails if that refuses it.
    pub fn accept(&self, path: &Path) -> Result<()> {
        if self.tokenized.is_none() {
            Report::new(path, &self.listing.text).tell(&self.listing.findings);
            ensure!(!self.listing.is_refused(), Reported);
        }
        Ok(())
    }

    /// Ready for a disc or a tape. A tokenized file stays as it is.
    pub fn item(&self, name: impl Into<String>) -> Item {
        match self.tokenized.clone() {
            Some(file) => Item {
                name: name.into(),
                file,
            },
            None => Item::program(name, &self.listing.program),
        }
    }

    /// The same without comments and blanks.
    pub fn stripped_item(&self, name: String) -> Result<Item> {
        let Some(file) = &self.tokenized else {
            return Ok(Item::program(name, &self.listing.program.stripped()));
        };
        let stored = Program::read(&file.content);
        if let Some(count) = payload(file, &stored) {
            bail!("it holds {count} more bytes after its last line, which --strip would lose");
        }
        let (header, content) = (file.header, stored.program.stripped().to_bytes());
        Ok(Item {
            name,
            file: File { header, content },
        })
    }
}

/// The last part of a path.
pub(super) fn file_name(path: &Path) -> Result<String> {
    let name = (path.file_name()).with_context(|| format!("{} is not a file", path.display()))?;
    Ok(name.to_string_lossy().into_owned())
}

/// A name that fits a disc, for a program whose own may not: `my game.bas` gives `MYGAME.BAS`.
pub(super) fn disc_name(path: &Path) -> FileName {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let letters = stem
        .bytes()
        .filter(|it| it.is_ascii_alphanumeric() || *it == b'-');
    let mut name = *b"        BAS";
    (name[..8].iter_mut().zip(letters)).for_each(|(place, it)| *place = it.to_ascii_uppercase());
    FileName(if name[0] == b' ' {
        *b"PROGRAM BAS"
    } else {
        name
    })
}
