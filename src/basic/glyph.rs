//! A line of Unicode text as the characters that would be typed on the machine.

use unicode_normalization::UnicodeNormalization;

use super::charset;

/// Between these, bytes are given in decimal with commas, and stored as they are: `\{209,0}`.
pub(super) const ESCAPE_OPEN: &str = r"\{";
pub(super) const ESCAPE_CLOSE: &str = "}";

/// In front of a line's number, keeps the line where it is, even if the number is 0 or out of order.
pub(super) const PIN: &str = r"\#";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GlyphKind {
    Code(u8),
    /// From an escape.
    Byte(u8),
    /// A character that the CPC lacks.
    Foreign(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub kind: GlyphKind,
    /// Its offset in the text.
    pub at: usize,
    /// What a word processor or a web page had put in its place.
    pub typographic: Option<char>,
}

/// What was typed before a word processor improved it.
pub(super) fn plain(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => " ",
        '’' | '′' => "'",
        '‐'..='—' | '−' => "-",
        '…' => "...",
        _ => return None,
    })
}

pub(super) fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '″')
}

/// Byte order marks, zero-width spaces, soft hyphens, and the selectors that make `♥` an emoji.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' | '\u{FE0E}' | '\u{FE0F}'
    )
}

/// The bytes of an escape whose text starts `rest`, and the length of that text.
fn escape(rest: &str) -> Option<(Vec<u8>, usize)> {
    let is_inside = |it: char| it.is_ascii_digit() || it == ',';
    let inside = rest.strip_prefix(ESCAPE_OPEN)?;
    let (digits, after) = inside.split_at(inside.find(|it| !is_inside(it))?);
    let after = after.strip_prefix(ESCAPE_CLOSE)?;
    let bytes = digits.split(',').map(|number| number.parse::<u8>().ok());
    Some((bytes.collect::<Option<_>>()?, rest.len() - after.len()))
}

/// `offset` is where `text` starts in its listing.
pub(super) fn glyphs(text: &str, offset: usize) -> Vec<Glyph> {
    // Nearly every line is such, and has no need of the rules below.
    if text.is_ascii() && !text.contains('\\') {
        let glyph = |(code, at)| Glyph {
            kind: GlyphKind::Code(code),
            at,
            typographic: None,
        };
        return text
            .bytes()
            .zip(offset..offset + text.len())
            .map(glyph)
            .collect();
    }
    let mut glyphs = Vec::with_capacity(text.len());
    let last_straight_quote = text.rfind('"');
    let (mut at, mut opening_quote) = (0, None);
    while let Some(character) = text[at..].chars().next() {
        let mut push = |kind, typographic| {
            glyphs.push(Glyph {
                kind,
                at: offset + at,
                typographic,
            });
        };
        let mut length = character.len_utf8();
        // Inside a string that a straight quote will close, a curly one was meant as it is.
        let is_nested = opening_quote == Some('"') && last_straight_quote > Some(at);
        if character.is_ascii() && !matches!(character, '"' | '\\') {
            push(GlyphKind::Code(character as u8), None);
        } else if character == '"' || (is_curly_quote(character) && !is_nested) {
            opening_quote = opening_quote.xor(Some(character));
            push(
                GlyphKind::Code(b'"'),
                (character != '"').then_some(character),
            );
        } else if character == '‘' && opening_quote.is_none() {
            push(GlyphKind::Code(b'\''), Some(character));
        } else if let Some((bytes, escape_length)) = escape(&text[at..]) {
            for byte in bytes {
                push(GlyphKind::Byte(byte), None);
            }
            length = escape_length;
        } else if let Some(code) = charset::from_char(character) {
            push(GlyphKind::Code(code), None);
        } else if let Some(plain) = plain(character) {
            for code in plain.bytes() {
                push(GlyphKind::Code(code), Some(character));
            }
        } else if !is_invisible(character) {
            push(GlyphKind::Foreign(character), None);
        }
        at += length;
    }
    glyphs
}

/// What a comment holds in place of a character that the CPC lacks: `e` for `é`.
pub(super) fn nearest(character: char) -> u8 {
    match character.nfkd().next() {
        Some(base @ ' '..='~') => base as u8,
        _ if matches!(character, '«' | '»') || is_curly_quote(character) => b'"',
        _ => b'?',
    }
}
