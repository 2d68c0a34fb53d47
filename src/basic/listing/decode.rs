//! A listing's bytes as Unicode text, however they were saved.

use unicode_normalization::UnicodeNormalization;

use super::END_OF_TEXT;
use crate::basic::charset;
use crate::basic::finding::{Finding, Severity};

/// macOS and some web pages store `é` as `e` and one of these.
const COMBINING_ACCENTS: std::ops::Range<char> = '\u{300}'..'\u{370}';
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16,
    Cpc,
    Windows1252,
}

/// Text whose lines all end in LF.
#[derive(Default)]
pub(crate) struct Decoded {
    pub text: String,
    /// The LFs that had no CR, in a file whose other lines have one. In order.
    pub(super) lone_feeds: Vec<usize>,
    pub findings: Vec<Finding>,
    pub(super) has_returns: bool,
    /// Whether there is text after a &1A, or characters that may have been misread.
    pub(super) is_lossy: bool,
}

/// The byte order, if the bytes have a mark or the zeros of UTF-16.
fn utf16_order(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => Some(encoding_rs::UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => Some(encoding_rs::UTF_16BE),
        _ => None,
    }
}

/// Accented letters inside words, or Windows' quotes or no-break spaces next to one.
fn windows_character(bytes: &[u8]) -> Option<usize> {
    const COMMON: &[u8] =
        b"\x92\x93\x94\xA0\xC0\xC7\xC9\xD1\xDF\xE0\xE1\xE2\xE4\xE7\xE8\xE9\xEA\xEB\
                            \xED\xEE\xEF\xF1\xF3\xF4\xF6\xF9\xFA\xFB\xFC";
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    (0..bytes.len()).find(|&at| {
        bytes[at] > 0x7F
            && COMMON.contains(&bytes[at])
            && (is_letter(at.wrapping_sub(1)) || is_letter(at + 1))
    })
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
    let (text, after_end) = (whole.split_once(char::from(END_OF_TEXT))).unwrap_or((&whole, ""));
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\0');
    let mut decoded = match has_combining_accents(text) {
        true => unify_line_ends(&text.nfc().collect::<String>()),
        false => unify_line_ends(text),
    };
    if let (None, Encoding::Cpc, Some(at)) = (encoding, chosen, windows_character(before_end)) {
        decoded.warn_of_windows(before_end, at);
    }
    let last_line = decoded.text.rsplit('\n').next().unwrap_or_default();
    if last_line.matches('"').count() % 2 == 1 && after_end.contains('"') {
        let end = decoded.text.len();
        let message = "code &1A in this string ends the file, as it does on the machine";
        let finding = Severity::Warning.of("end-of-text", end..end, message);
        (decoded.findings).push(finding.help("write it as ␚ to keep it and what follows"));
    }
    decoded.is_lossy = !decoded.findings.is_empty()
        || after_end.contains(char::is_alphanumeric)
        || text.contains(char::REPLACEMENT_CHARACTER);
    decoded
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

impl Decoded {
    fn warn_of_windows(&mut self, bytes: &[u8], at: usize) {
        let code = bytes[at];
        let earlier = bytes[..at].iter().filter(|&&it| it == code).count();
        let shown = charset::to_char(code);
        let place = self.text.match_indices(shown).nth(earlier);
        let start = place.map_or(0, |(start, _)| start);
        let (meant, ..) = encoding_rs::WINDOWS_1252.decode(&bytes[at..=at]);
        let message = format!(
            "this looks like Windows-1252, where code &{code:02X} is '{meant}', \
             but it is read as the CPC's own codes"
        );
        let finding = Severity::Warning.of("encoding", start..start, message);
        (self.findings)
            .push(finding.help("settle it with --encoding windows-1252 or --encoding cpc"));
    }
}
