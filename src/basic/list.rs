//! Tokens back to text.
//!
//! A line is shown as `LIST` shows it, if typing that back gives the same line. Otherwise it is
//! shown as it must have been typed, and what cannot be typed goes in an escape.

use std::fmt::Write;

use super::glyph::{self, ESCAPE_CLOSE, ESCAPE_OPEN, PIN};
use super::keyword::Keyword;
use super::program::{Line, Program};
use super::token::{self, Token};
use super::tokenize::{LONGEST_BODY, LONGEST_LINE, Tokenized, tokenize};
use super::{Version, charset};

/// A line that needs more escapes than this is not BASIC, and is escaped whole.
const MOST_TRIES: usize = 40;

fn spell(token: Token) -> String {
    match token {
        Token::Blank => " ".into(),
        Token::Colon => ":".into(),
        Token::Keyword(keyword) => keyword.name().into(),
        Token::Name(name) => name.to_string(),
        Token::Bar(name) => format!("|{name}"),
        Token::Decimal(value) | Token::LineNumber(value) => value.to_string(),
        Token::Hex(value) | Token::LinePointer(value) => format!("&{value:X}"),
        Token::Binary(value) => format!("&X{value:b}"),
        Token::Real(real) => real.to_string(),
        Token::Text(codes) | Token::Raw(codes) => charset::to_text(codes),
        Token::Char(code) => charset::to_char(code).into(),
        Token::Unknown => char::REPLACEMENT_CHARACTER.into(),
    }
}

/// Whether `LIST` keeps what comes before and after the token apart from it.
fn wants_blanks(token: Token) -> (bool, bool) {
    match token {
        Token::Keyword(keyword) => (
            keyword.is_word(),
            keyword.name().ends_with(char::is_alphanumeric) && keyword != Keyword::Function,
        ),
        Token::Name(name) => (true, name.suffix.is_none()),
        Token::Bar(_) => (false, true),
        Token::Char(code) => (
            matches!(code, b'!' | b'$' | b'%' | b'.' | b'0'..=b'9'),
            false,
        ),
        Token::Blank | Token::Colon | Token::Text(_) | Token::Raw(_) | Token::Unknown => {
            (false, false)
        }
        _ => (true, true),
    }
}

/// As `LIST` shows it.
pub(super) fn plain(body: &[u8]) -> String {
    let (mut text, mut is_open) = (String::new(), false);
    for (_, token) in token::tokens(body) {
        let (before, after) = wants_blanks(token);
        if is_open && before {
            text.push(' ');
        }
        text += &spell(token);
        is_open = after;
    }
    text
}

fn fits(number: u16, text: &str, typed: &Tokenized) -> bool {
    let length = glyph::glyphs(text, 0).len() - typed.escaped;
    let is_whole = typed.dropped.is_empty() && typed.foreign.is_empty();
    number.to_string().len() + 1 + length <= LONGEST_LINE && is_whole && typed.stray_point.is_none()
}

/// A token, or a character of a string or remark.
struct Piece<'a> {
    bytes: &'a [u8],
    text: String,
    is_escaped: bool,
}

/// `is_short` spells `PRINT` as `?` and `0.5` as `.5`, for a line that is too long otherwise.
fn pieces(body: &[u8], is_short: bool) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for (place, token) in token::tokens(body) {
        let mut push = |bytes, text| {
            pieces.push(Piece {
                bytes,
                text,
                is_escaped: token == Token::Unknown,
            });
        };
        match token {
            Token::Text(codes) | Token::Raw(codes) => {
                for code in codes.chunks(1) {
                    push(code, charset::to_text(code));
                }
            }
            Token::Keyword(Keyword::Print) if is_short => push(&body[place], "?".into()),
            Token::Real(real) if is_short && real.to_string().starts_with("0.") => {
                push(&body[place], real.to_string().split_off(1));
            }
            _ => push(&body[place], spell(token)),
        }
    }
    pieces
}

fn join(pieces: &[Piece]) -> String {
    let mut text = String::new();
    for run in pieces.chunk_by(|a, b| a.is_escaped && b.is_escaped) {
        if run[0].is_escaped {
            let bytes = run.iter().flat_map(|piece| piece.bytes);
            let numbers: Vec<_> = bytes.map(u8::to_string).collect();
            text.extend([ESCAPE_OPEN, &numbers.join(","), ESCAPE_CLOSE]);
        } else {
            text += &run[0].text;
        }
    }
    text
}

/// Text that gives exactly the line's bytes, with few escapes.
fn exact(line: &Line, version: Version, is_short: bool) -> String {
    // A number alone would delete the line.
    if line.body.is_empty() {
        return ":".into();
    }
    let (mut pieces, mut tries) = (pieces(&line.body, is_short), 0..MOST_TRIES);
    // Past what the machine takes there is nothing worth reading, and trying would be slow.
    if line.body.len() > LONGEST_BODY {
        for piece in &mut pieces {
            piece.is_escaped = true;
        }
    }
    loop {
        let text = join(&pieces);
        let typed = tokenize(&glyph::glyphs(&text, 0), version);
        let is_blank = text.trim_matches(' ').is_empty();
        if typed.body == line.body && fits(line.number, &text, &typed) && !is_blank {
            return text;
        }
        // Escape the last piece that starts no later than the first wrong byte.
        let same = line
            .body
            .iter()
            .zip(&typed.body)
            .take_while(|(a, b)| a == b);
        let (same, mut start) = (same.count(), 0);
        let reached = pieces.iter_mut().take_while(|piece| {
            start += piece.bytes.len();
            start - piece.bytes.len() <= same
        });
        let to_escape = reached.filter(|piece| !piece.is_escaped).last();
        match tries.next().and(to_escape) {
            Some(piece) => piece.is_escaped = true,
            None => {
                for piece in &mut pieces {
                    piece.is_escaped = true;
                }
                return join(&pieces);
            }
        }
    }
}

/// The line without its number.
fn body_text(line: &Line, version: Version) -> String {
    let text = plain(&line.body);
    let typed = tokenize(&glyph::glyphs(&text, 0), version);
    let fits = fits(line.number, &text, &typed);
    let is_sound = fits && typed.body.len() <= LONGEST_BODY && !text.trim_matches(' ').is_empty();
    if is_sound && plain(&typed.body) == text {
        text
    } else {
        exact(
            line,
            version,
            "65535 ".len() + text.chars().count() > LONGEST_LINE,
        )
    }
}

impl Program {
    /// Text from which `version` of BASIC gets the same program back.
    pub fn list(&self, version: Version) -> String {
        let mut text = String::new();
        let mut highest = 0;
        for line in &self.lines {
            let pin = if line.number > highest { "" } else { PIN };
            highest = highest.max(line.number);
            let _ = writeln!(text, "{pin}{} {}", line.number, body_text(line, version));
        }
        text
    }
}
