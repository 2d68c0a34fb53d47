//! Host files other than listings, as files for the machine.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::files::{self, Limit};
use super::listing::Report;
use super::output;
use crate::basic::listing::{Encoding, decode, to_ascii_file};
use crate::media::file::File;
use crate::media::header::{self, Header};

/// As it would be stored on a disc, with its header if it has one.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = files::read(path, Limit::FILE)?;
    if let Some(shortfall) = header::shortfall(&bytes) {
        output::warn(format_args!("{} is cut short: {shortfall}", path.display()));
    }
    Ok(bytes)
}

/// Host text as an ASCII file for the machine.
pub(super) fn text_file(path: &Path, bytes: &[u8], encoding: Option<Encoding>) -> Result<File> {
    let decoded = decode(Header::split(bytes).1, encoding);
    Report::new(path, &decoded.text).tell(&decoded.findings);
    let content = to_ascii_file(&decoded.text).map_err(|(line, character)| {
        anyhow!(
            "{}:{line}: the CPC has no character {character:?}",
            path.display()
        )
    })?;
    Ok(File {
        header: None,
        content,
    })
}
