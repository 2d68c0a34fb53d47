//! A listing's bytes as Unicode text, however they were saved.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{END_OF_TEXT, warnings};
use crate::basic::charset;
use crate::source::Finding;

/// macOS and some web pages store `é` as `e` and one of these.
const COMBINING_ACCENTS: std::ops::Range<char> = '\u{300}'..'\u{370}';
/// What is left after the end of a file in its last record on a disc is at most this long.
const RECORD: usize = 128;
/// What Unicode has for ending a line besides CR and LF.
const OTHER_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf16,
    Cpc,
    Windows1252,
}

/// Text whose lines all end in LF.
#[derive(Default)]
pub(crate) struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    /// Whether more follows a &1A than the rest of a disc's record, and more than padding.
    pub has_hidden_data: bool,
    /// The LFs that had no CR, in a file whose other lines have one. In order.
    pub(super) lone_feeds: Vec<usize>,
    pub findings: Vec<Finding>,
    pub has_returns: bool,
    /// Whether there is text after a &1A, or characters that may have been misread.
    pub is_lossy: bool,
}

impl Decoded {
    pub fn has_mixed_ends(&self) -> bool {
        !self.lone_feeds.is_empty()
    }
}

/// For text whose lines end in LF already.
impl From<String> for Decoded {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

/// The byte order, if the bytes have a mark or the zeros of UTF-16.
fn utf16_order(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => Some(encoding_rs::UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => Some(encoding_rs::UTF_16BE),
        _ => None,
    }
}

/// Without an encoding: UTF-16 or UTF-8 if the bytes are that, and else the CPC's own codes.
pub(crate) fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Decoded {
    let order = utf16_order(bytes);
    let before_end = bytes.split(|&it| it == END_OF_TEXT).next().unwrap_or(bytes);
    let is_utf8 = bytes.starts_with(UTF8_MARK) || str::from_utf8(before_end).is_ok();
    let chosen = encoding.unwrap_or(match order {
        Some(_) => Encoding::Utf16,
        None if is_utf8 => Encoding::Utf8,
        None => Encoding::Cpc,
    });
    let cpc = |&code: &u8| match code {
        ..0x80 => char::from(code),
        _ => charset::to_char(code),
    };
    let whole = match chosen {
        Encoding::Utf8 => encoding_rs::UTF_8.decode_without_bom_handling(bytes).0,
        Encoding::Utf16 => order.unwrap_or(encoding_rs::UTF_16LE).decode(bytes).0,
        Encoding::Windows1252 => encoding_rs::WINDOWS_1252.decode(bytes).0,
        Encoding::Cpc => bytes.iter().map(cpc).collect(),
    };
    let (text, after_end) = whole
        .split_once(char::from(END_OF_TEXT))
        .unwrap_or((&whole, ""));
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\0');
    let mut text = Cow::from(text);
    if has_combining_accents(&text) {
        text = text.nfc().collect();
    }
    if text.contains(OTHER_LINE_ENDS) {
        text = with_usual_line_ends(&text).into();
    }
    let mut decoded = unify_line_ends(&text);
    if encoding.is_none() && chosen == Encoding::Cpc {
        decoded
            .findings
            .extend(warnings::of_encoding(&decoded.text, before_end));
    }
    decoded
        .findings
        .extend(warnings::of_end(&decoded.text, after_end));
    decoded.is_lossy = !decoded.findings.is_empty()
        || after_end.contains(char::is_alphanumeric)
        || text.contains(char::REPLACEMENT_CHARACTER);
    decoded
        .findings
        .extend(warnings::of_line_ends(&decoded.text));
    decoded.encoding = chosen;
    let hidden = after_end.trim_end_matches(['\0', char::from(END_OF_TEXT)]);
    decoded.has_hidden_data = hidden.chars().count() > RECORD && hidden.contains('\0');
    decoded
}

fn with_usual_line_ends(text: &str) -> String {
    let end = if text.contains('\r') { "\r\n" } else { "\n" };
    // Among other line ends, U+0085 is more often one of the CPC's graphics that was saved wrongly.
    if text.trim_end().contains(['\r', '\n']) {
        text.replace(&OTHER_LINE_ENDS[1..], end)
    } else {
        text.replace(OTHER_LINE_ENDS, end)
    }
}

fn has_combining_accents(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.is_ascii());
    lines.any(|line| line.contains(|it| COMBINING_ACCENTS.contains(&it)))
}

fn unify_line_ends(text: &str) -> Decoded {
    let mut decoded = Decoded::default();
    if !text.contains('\r') {
        decoded.text = text.into();
        return decoded;
    }
    decoded.has_returns = true;
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|it| matches!(it, b'\r' | b'\n')) {
        decoded.text += &rest[..at];
        if rest[at..].starts_with('\n') {
            decoded.lone_feeds.push(decoded.text.len());
        }
        decoded.text.push('\n');
        rest = rest[at..].strip_prefix("\r\n").unwrap_or(&rest[at + 1..]);
    }
    decoded.text += rest;
    decoded
}
