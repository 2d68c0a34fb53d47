//! The one way from sources to what a machine is given: files in; a disc or a tape, messages and
//! the way back to the sources out.
//!
//! [`open`] takes whatever a user can name. Its [`Project`], from a manifest or from loose files,
//! is [built](Project::build) into [`Item`]s, which go on a [`disc`] or a [`tape`].

mod archive;
pub(crate) mod assembly;
mod build;
mod item;
pub(crate) mod listing;
mod manifest;
mod medium;
mod message;
mod open;
pub(crate) mod picture;
pub(crate) mod plain;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub(crate) use assembly::{AssemblySource, is_assembly};
pub(crate) use build::{Built, Purpose, Settings};
pub(crate) use item::{Item, StoreError, disc, fitted_name, tape};
pub(crate) use message::{Error, Message, Messages};
pub(crate) use open::{OpenDisc, Opened, open};

use crate::basic::listing::{Encoding, decode};
use crate::media::screen::Mode;
use crate::source::{self, Files, MemoryFiles};

pub(crate) const MANIFEST_NAME: &str = "gavial.toml";

/// The sources of one disc or tape.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    /// What new files are called after.
    pub name: String,
    /// What a user names it by: its manifest, its zip, or its first file.
    pub path: PathBuf,
    /// 464, 664 or 6128.
    pub model: Option<u16>,
    /// In the order of a tape.
    pub entries: Vec<Entry>,
    pub has_manifest: bool,
    /// All its files, if they came out of an archive.
    unpacked: Option<MemoryFiles>,
}

/// One source, and how it is to be stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub path: PathBuf,
    /// On the disc. By default it comes from the path.
    pub name: Option<String>,
    pub treatment: Treatment,
    pub load: Option<u16>,
    pub exec: Option<u16>,
    /// Whether a listing loses its remarks and blanks.
    pub strip: bool,
    /// Seconds of further silence after it on a tape.
    pub pause: u16,
    /// If the file has been read already, as a pipe can be only once.
    content: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Treatment {
    /// By its header, its extension and its content.
    #[default]
    Plain,
    Listing,
    Text,
    Assembly,
    Picture {
        /// By default, the one that suits it.
        mode: Option<Mode>,
        dithers: bool,
    },
}

impl Entry {
    pub fn loose(path: &Path) -> Self {
        let is_listing = source::extension(path) == "bas";
        Self {
            path: path.into(),
            treatment: if is_listing {
                Treatment::Listing
            } else {
                Treatment::Plain
            },
            ..Self::default()
        }
    }

    pub fn content(&self) -> Option<&[u8]> {
        self.content.as_deref()
    }

    pub fn with_content(self, content: Vec<u8>) -> Self {
        Self {
            content: Some(content),
            ..self
        }
    }
}

impl Project {
    /// A manifest or its folder, if that is the only path, and else loose files.
    pub fn named(
        files: &dyn Files,
        paths: &[PathBuf],
        messages: &mut Messages,
    ) -> Result<Self, Error> {
        match (
            paths.iter().find_map(|path| manifest_at(files, path)),
            paths,
        ) {
            (Some(manifest), [_]) => manifest::read(files, &manifest, messages),
            (Some(manifest), _) if manifest.ends_with(MANIFEST_NAME) => Err(Error::unusable(
                &manifest,
                "is a project, which has to be given alone",
            )),
            _ => Ok(Self::loose(
                paths.iter().map(|path| Entry::loose(path)).collect(),
            )),
        }
    }

    /// A manifest or its folder, and else a listing, whatever its name.
    pub fn named_listing(
        files: &dyn Files,
        path: &Path,
        messages: &mut Messages,
    ) -> Result<Self, Error> {
        if let Some(manifest) = manifest_at(files, path) {
            return manifest::read(files, &manifest, messages);
        }
        Ok(Self::loose(vec![Entry {
            treatment: Treatment::Listing,
            ..Entry::loose(path)
        }]))
    }

    pub fn loose(entries: Vec<Entry>) -> Self {
        let path = entries
            .first()
            .map(|it| it.path.clone())
            .unwrap_or_default();
        Self {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            path,
            model: None,
            entries,
            has_manifest: false,
            unpacked: None,
        }
    }
}

/// A manifest or a playlist. It should be UTF-8, but Notepad may have saved it otherwise.
fn host_text(bytes: &[u8]) -> String {
    let is_eight_bit = str::from_utf8(bytes).is_err() && !bytes.contains(&0);
    decode(bytes, is_eight_bit.then_some(Encoding::Windows1252)).text
}

/// The manifest that a path stands for, if it is a folder or a `.toml`.
fn manifest_at(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    if files.is_folder(path) {
        return Some(source::beside(&path.join(MANIFEST_NAME), MANIFEST_NAME));
    }
    (source::extension(path) == "toml").then(|| path.into())
}
