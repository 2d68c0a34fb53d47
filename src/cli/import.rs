//! Host files other than listings, as files for the machine.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::listing::Report;
use crate::basic::listing::{Encoding, decode, to_ascii_file};
use crate::media::file::File;
use crate::media::header::Header;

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
