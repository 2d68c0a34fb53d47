//! Warnings that a file's bytes may not have been read as they were meant.

use super::guess::starts_like_statement;
use super::{END_OF_TEXT, accents};
use crate::basic::{charset, glyph};
use crate::source::{Finding, Severity};

/// For 8-bit `bytes` that were read as the CPC's own codes, and gave `text`.
pub(super) fn of_encoding(text: &str, bytes: &[u8]) -> Option<Finding> {
    let (at, message, help) = if let Some((at, meant)) = utf8_character(bytes) {
        let message = format!(
            "this looks like '{meant}' in UTF-8, but other bytes of the file are not UTF-8, \
             so all are read as the CPC's own codes"
        );
        (
            at,
            message,
            "save the file in one encoding, or settle it with --encoding",
        )
    } else {
        let at = windows_character(bytes)?;
        let (meant, ..) = encoding_rs::WINDOWS_1252.decode(&bytes[at..=at]);
        let message = format!(
            "this looks like Windows-1252, where code &{:02X} is '{meant}', \
             but it is read as the CPC's own codes",
            bytes[at]
        );
        (
            at,
            message,
            "settle it with --encoding windows-1252 or --encoding cpc",
        )
    };
    let earlier = bytes[..at].iter().filter(|&&it| it == bytes[at]).count();
    let place = text.match_indices(charset::to_char(bytes[at])).nth(earlier);
    let start = place.map_or(0, |(start, _)| start);
    Some(
        Severity::Warning
            .of("encoding", start..start, message)
            .help(help),
    )
}

/// The first sound sequence of UTF-8 whose character a listing could use.
fn utf8_character(bytes: &[u8]) -> Option<(usize, char)> {
    let is_usable = |it: char| {
        !it.is_ascii()
            && (charset::from_char(it).is_some()
                || accents::shape(it).is_some()
                || glyph::plain(it).is_some()
                || glyph::is_curly_quote(it))
    };
    let mut start = 0;
    for chunk in bytes.utf8_chunks() {
        if let Some((at, character)) = chunk.valid().char_indices().find(|it| is_usable(it.1)) {
            return Some((start + at, character));
        }
        start += chunk.valid().len() + chunk.invalid().len();
    }
    None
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

fn starts_as_numbered_line(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    rest.len() < text.len() && starts_like_statement(rest.trim_start())
}

/// `after` is what follows the &1A that ends `text`.
pub(super) fn of_end(text: &str, after: &str) -> Option<Finding> {
    /// So many lines are looked at, as each is searched for in the whole text.
    const MOST_LINES: usize = 50;
    let warning = |message| Severity::Warning.of("end-of-text", text.len()..text.len(), message);
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    if last_line.matches('"').count() % 2 == 1 && after.contains('"') {
        let finding = warning("code &1A in this string ends the file, as it does on the machine");
        return Some(finding.help("write it as ␚ to keep it and what follows"));
    }
    // The rest of a disc's record often holds earlier lines of the same file, which are no loss.
    let is_listing = text.lines().any(starts_as_numbered_line);
    let mut lines = after
        .split(['\r', '\n', char::from(END_OF_TEXT)])
        .take(MOST_LINES);
    let is_lost = |line: &str| {
        let is_words = line.contains(char::is_alphanumeric) && !line.contains(char::is_control);
        let is_line = if is_listing {
            starts_as_numbered_line(line)
        } else {
            is_words && after.contains(['\r', '\n'])
        };
        is_line && !text.contains(line.trim_end_matches('\0'))
    };
    lines.any(is_lost).then(|| {
        warning("code &1A ends the file here, as it does on the machine, and more lines follow it")
            .help("if two files were joined, take the &1A out")
    })
}

/// A control code that some programs end a line with, where a numbered line seems to follow it.
pub(super) fn of_line_ends(text: &str) -> Option<Finding> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let mut is_quoted = false;
        let indent = line.len() - line.trim_start().len();
        for (at, code) in line.bytes().enumerate().skip(indent) {
            is_quoted ^= code == b'"';
            if !is_quoted
                && matches!(code, 0x0B | 0x0C | 0x1C..=0x1F)
                && starts_as_numbered_line(&line[at + 1..line.floor_char_boundary(at + 16)])
            {
                let message = format!(
                    "code {code} does not end a line, so what follows is a part of this one"
                );
                let finding =
                    Severity::Warning.of("line-feed", start + at..start + at + 1, message);
                return Some(
                    finding.help("if a new line starts here, put a line end in its place"),
                );
            }
        }
        start += line.len();
    }
    None
}
