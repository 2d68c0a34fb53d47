//! Files that are not converted: text, binaries, and files that have their header already.

use std::path::Path;

use super::{Error, Messages, is_assembly};
use crate::basic::listing::{Encoding, decode, looks_like_listing, to_ascii_file};
use crate::media::file::File;
use crate::media::header::{self, Header};
use crate::media::kind::FileKind;
use crate::media::screen;
use crate::source::{self, Severity, SourceFile};

/// Files with these extensions are text, unless their content is not.
const TEXT_EXTENSIONS: [&str; 4] = ["txt", "asc", "csv", "tsv"];
/// Files with these are not, whatever their content.
const BINARY_EXTENSIONS: [&str; 4] = ["bin", "scr", "com", "rom"];

pub(crate) fn has_text_extension(path: &Path) -> bool {
    TEXT_EXTENSIONS.contains(&source::extension(path).as_str())
}

/// What a file's content says of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    Binary,
    /// Text with the CPC's control codes, or bytes that happen to have no zero.
    Codes,
    /// Text in some 8-bit encoding.
    EightBit,
    Text,
}

impl Content {
    pub fn of(bytes: &[u8]) -> Self {
        let decoded = decode(bytes, None);
        let is_odd = |it: char| it.is_control() && !"\t\n\x0B\x0C".contains(it);
        let high = bytes.iter().filter(|it| !it.is_ascii()).count();
        match decoded.encoding {
            _ if decoded.text.contains('\0') || decoded.has_hidden_data => Self::Binary,
            _ if decoded.text.contains(is_odd) => Self::Codes,
            Encoding::Utf8 | Encoding::Utf16 => Self::Text,
            _ if 4 * high < bytes.len() => Self::EightBit,
            _ => Self::Codes,
        }
    }
}

/// Host text as an ASCII file for the machine.
pub(crate) fn text_file(
    path: &Path,
    bytes: &[u8],
    encoding: Option<Encoding>,
    messages: &mut Messages,
) -> Result<File, Error> {
    let mut decoded = decode(Header::split(bytes).1, encoding);
    let content = to_ascii_file(&decoded.text, &mut decoded.findings);
    let file = SourceFile::new(source::shown(path), decoded.text);
    let diagnostics = decoded.findings.into_iter().map(|it| it.in_file(&file));
    messages.add_or_refuse(diagnostics.collect(), Severity::Refusal)?;
    Ok(File {
        header: None,
        content,
    })
}

pub(crate) fn warn_if_cut_short(path: &Path, bytes: &[u8], messages: &mut Messages) {
    if let Some(shortfall) = header::shortfall(bytes) {
        messages.warn(format_args!("{} is cut short: {shortfall}", path.display()));
    }
}

/// Whether a file with no header is stored as ASCII. Any text is if `by_content`, and else only
/// that whose extension says so.
pub(super) fn is_text(path: &Path, bytes: &[u8], by_content: bool) -> bool {
    let least = match source::extension(path).as_str() {
        extension if BINARY_EXTENSIONS.contains(&extension) => return false,
        extension if by_content || TEXT_EXTENSIONS.contains(&extension) => Content::Codes,
        // It is as likely to be binary.
        "dat" => Content::Text,
        _ => return false,
    };
    Content::of(bytes) >= least
}

/// For a binary of which no address is given.
pub(super) fn usual_header(path: &Path) -> Header {
    Header::binary(match source::extension(path).as_str() {
        "scr" => screen::ADDRESS,
        _ => Header::USUAL_LOAD,
    })
}

/// Why storing a file as a binary may not be what was meant. `for_text` says how to store text.
pub(crate) fn doubt(path: &Path, bytes: &[u8], for_text: &str) -> Option<String> {
    let (name, extension) = (path.display(), source::extension(path));
    let kind = FileKind::by_signature(bytes);
    let (what, remedy) = match extension.as_str() {
        _ if is_assembly(path) => (
            "assembly",
            "to have it assembled, list it in a gavial.toml or use `gavial asm`",
        ),
        _ if kind == FileKind::Png => (
            "a picture",
            "to have it converted, list it in a gavial.toml or use `gavial picture`",
        ),
        _ if kind.is_disc() || kind.is_tape() || matches!(kind, FileKind::Zip | FileKind::Gzip) => {
            (
                kind.description(),
                "`gavial convert` makes a disc or a tape of what it holds",
            )
        }
        _ if kind != FileKind::Plain => (kind.description(), "the machine cannot use that"),
        _ if has_text_extension(path) && Content::of(bytes) == Content::Binary => {
            ("not text", "it holds zeros, or data after a &1A")
        }
        _ if bytes.is_empty() || Content::of(bytes) < Content::EightBit => return None,
        _ if looks_like_listing(bytes) => (
            "a listing",
            "to have it tokenized, end its name in .bas and build it",
        ),
        _ if BINARY_EXTENSIONS.contains(&extension.as_str()) => return None,
        _ => ("text", for_text),
    };
    Some(format!(
        "{name} is {what}, and is stored as it is, as a binary: {remedy}"
    ))
}
