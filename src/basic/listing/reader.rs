//! Entering a listing's lines one by one, as if they were typed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::guess::starts_like_statement;
use super::layout::Numbered;
use super::{LARGEST_PROGRAM, MOST_FINDINGS, accents};
use crate::basic::Version;
use crate::basic::glyph::{self, Glyph, GlyphKind};
use crate::basic::token::{self, Token};
use crate::basic::tokenize::{LONGEST_BODY, LONGEST_LINE, Tokenized, tokenize};
use crate::source::{Finding, Severity};

/// Reading stops with this many lines, which is already too many for memory.
const MOST_LINES: usize = 10_000;

pub(super) struct Reader<'a> {
    text: &'a str,
    version: Version,
    /// By number and 0. A pinned line has the number of the line before it, and its own row.
    pub lines: BTreeMap<(u16, usize), (Numbered, Tokenized)>,
    pub findings: Vec<Finding>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, version: Version, findings: Vec<Finding>) -> Self {
        Self {
            text,
            version,
            lines: BTreeMap::new(),
            findings,
        }
    }

    fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    fn character_at(&self, at: usize) -> Range<usize> {
        at..self.text.ceil_char_boundary(at + 1)
    }

    pub fn enter_all(&mut self, numbered: &[Numbered]) {
        let mut previous = 0;
        for place in numbered {
            if self.findings.len() > MOST_FINDINGS {
                let message = format!("reading stops here, after {MOST_FINDINGS} faults");
                return self.report(Severity::Refusal.of(
                    "too-many",
                    place.digits.clone(),
                    message,
                ));
            }
            if self.lines.len() > MOST_LINES {
                return;
            }
            self.enter(place, previous);
            if !place.is_pinned {
                previous = place.number;
            }
        }
    }

    /// What follows the line's number.
    fn text_of(&mut self, place: &Numbered) -> &'a str {
        let text = &self.text[place.digits.end..place.end];
        let (before, after) = text.split_once('\0').unwrap_or((text, ""));
        if !after.trim_matches('\0').is_empty() {
            let message = "code 0 ends the line here, as it does on the machine";
            let span = self.character_at(place.digits.end + before.len());
            self.report(Severity::Warning.of("zero-byte", span, message));
        }
        before
    }

    /// Does what the machine does when the line is typed.
    fn enter(&mut self, place: &Numbered, previous: u16) {
        let text = self.text_of(place);
        let key = if place.is_pinned {
            (previous, place.row)
        } else {
            (place.number, 0)
        };
        let old_row = self.lines.remove(&key).map(|(old, _)| old.row);
        self.findings
            .extend(order_fault(place, text, old_row, previous));
        if !text.trim().is_empty()
            && let Some(typed) = self.tokenize(place, text)
        {
            self.lines.insert(key, (place.clone(), typed));
        }
    }

    fn tokenize(&mut self, place: &Numbered, text: &str) -> Option<Tokenized> {
        let too_long = |span, message: String| {
            let finding = Severity::Refusal.of("line-too-long", span, message);
            finding.help("split it into two lines")
        };
        let number = place.number;
        // Even escaped, no line that fits in memory is longer.
        if text.len() > 4 * LARGEST_PROGRAM {
            let message = format!(
                "line {number} is far longer than the {LONGEST_LINE} characters that the machine takes"
            );
            self.report(too_long(place.digits.clone(), message));
            return None;
        }
        let glyphs = glyph::glyphs(text, place.digits.end);
        let has_blank = glyphs
            .first()
            .is_some_and(|it| it.kind == GlyphKind::Code(b' '));
        let typed = tokenize(&glyphs[usize::from(has_blank)..], self.version);
        // The number's indentation and zeros make no difference to the result, so they are free.
        let room = LONGEST_LINE - number.to_string().len();
        let mut characters = glyphs
            .iter()
            .filter(|it| !matches!(it.kind, GlyphKind::Byte(_)));
        if glyphs.len() > room
            && let Some(first) = characters.nth(room)
        {
            let length = LONGEST_LINE + 1 + characters.count();
            let message = format!(
                "line {number} is too long: it has {length} characters, and the machine takes {LONGEST_LINE}"
            );
            self.report(too_long(first.at..place.end, message));
        } else if typed.body.len() > LONGEST_BODY && typed.escaped == 0 {
            let message = format!(
                "line {number} is too long: its tokens take {} bytes, and the machine has room for {LONGEST_BODY}",
                typed.body.len()
            );
            self.report(too_long(typed.origins[LONGEST_BODY]..place.end, message));
        }
        self.check_characters(&glyphs, &typed);
        Some(typed)
    }

    fn check_characters(&mut self, glyphs: &[Glyph], typed: &Tokenized) {
        let mut code = glyphs
            .iter()
            .take_while(|it| typed.remark_at.is_none_or(|at| it.at <= at));
        if let Some((glyph, character)) = code.find_map(|it| Some((it, it.typographic?))) {
            let what = match glyph.kind {
                GlyphKind::Code(b' ') => "no-break or special space is read as a plain one",
                GlyphKind::Code(b'"' | b'\'') => "typographic quote is read as a straight one",
                _ => "typographic character is read as its plain form",
            };
            let message = format!("this {what} (it is U+{:04X})", u32::from(character));
            self.report(Severity::Warning.of("typography", self.character_at(glyph.at), message));
        }
        let foreign = typed
            .dropped
            .iter()
            .find(|it| matches!(it.kind, GlyphKind::Foreign(_)));
        if let Some(glyph) = foreign.or(typed.dropped.first()) {
            let span = self.character_at(glyph.at);
            self.report(match glyph.kind {
                GlyphKind::Foreign(character) if accents::shape(character).is_some() => {
                    lacking(character, span).help("accents can only be used between quotes")
                }
                GlyphKind::Foreign(character) => lacking(character, span),
                _ => {
                    let message = "the machine drops this character, as it is not between quotes";
                    Severity::Warning.of("dropped", span, message)
                }
            });
        }
        if let Some(at) = typed.stray_point {
            let message = "BASIC 1.1 refuses a line with a point where it expects a line number";
            self.report(Severity::Refusal.of("line-number", self.character_at(at), message));
        }
    }

    /// The line that holds `REM @accents` alone, and the first code that it gives.
    fn directive(&self) -> Option<(Numbered, u8)> {
        self.lines.values().find_map(|(place, typed)| {
            typed.remark_at.filter(|_| !place.is_pinned)?;
            let mut tokens = token::tokens(&typed.body).filter(|it| it.1 != Token::Blank);
            match (tokens.next()?.1, tokens.next()?.1) {
                (first, Token::Raw(remark)) if first.starts_remark() => {
                    Some((place.clone(), accents::directive(remark)?))
                }
                _ => None,
            }
        })
    }

    /// The codes that strings hold, which accents must leave alone.
    fn codes_in_use(&self) -> BTreeSet<u8> {
        let may_hold_some = |(place, _): &&(Numbered, Tokenized)| {
            let text = &self.text[place.digits.end..place.end];
            text.bytes().any(|it| it > b'~') || text.contains(glyph::ESCAPE_OPEN)
        };
        let tokens = self
            .lines
            .values()
            .filter(may_hold_some)
            .flat_map(|(_, typed)| {
                let code = token::tokens(&typed.body).map(|(_, token)| token);
                code.take_while(|token| !token.starts_remark())
            });
        let codes = tokens.flat_map(|token| match token {
            Token::Text(codes) | Token::Raw(codes) => codes,
            _ => &[],
        });
        codes.copied().filter(|&code| code > b'~').collect()
    }

    pub fn give_accents_codes(&mut self) {
        let foreign = self.lines.values().flat_map(|(_, typed)| &typed.foreign);
        let used: BTreeSet<char> = foreign.map(|&(_, character)| character).collect();
        if used.is_empty() {
            return;
        }
        let directive = self.directive();
        let mut codes = BTreeMap::new();
        if let Some((place, first)) = &directive {
            let taken = self.codes_in_use();
            let free = (*first.max(&(b'~' + 1))..=u8::MAX).filter(|code| !taken.contains(code));
            let drawable = used.iter().filter(|&&it| accents::shape(it).is_some());
            codes.extend(drawable.copied().zip(free));
            self.define(place, &codes);
        }
        let mut refused = Vec::new();
        for (_, typed) in self.lines.values_mut() {
            let lacks = typed.foreign.iter().find(|(_, it)| !codes.contains_key(it));
            refused.extend(lacks.map(|&(byte, character)| (typed.origins[byte], character)));
            for (byte, character) in &typed.foreign {
                typed.body[*byte] = codes.get(character).copied().unwrap_or(b'?');
            }
        }
        for (at, character) in refused {
            let finding = lacking(character, self.character_at(at));
            self.report(match (accents::shape(character), &directive) {
                (None, _) => finding,
                (_, None) => finding
                    .help("for accents, add the line `REM @accents` where the program starts"),
                _ => finding.help(
                    "no code is left for it: use `SYMBOL AFTER 200`, then `REM @accents 200`",
                ),
            });
        }
    }

    /// Puts the definitions on the directive's line and those after it.
    fn define(&mut self, place: &Numbered, codes: &BTreeMap<char, u8>) {
        for (text, step) in accents::definitions(codes).iter().zip(0..) {
            let mut typed = tokenize(&glyph::glyphs(text, 0), self.version);
            typed.origins.fill(place.digits.end);
            match place.number.checked_add(step) {
                Some(number) if step == 0 || !self.lines.contains_key(&(number, 0)) => {
                    self.lines.insert((number, 0), (place.clone(), typed));
                }
                _ => {
                    let message =
                        format!("the accents need {step} more free line numbers after this one");
                    return self.report(Severity::Refusal.of(
                        "accents",
                        place.digits.clone(),
                        message,
                    ));
                }
            }
        }
    }
}

/// `old_row` is that of an earlier line with the same number, and `previous` the number above.
fn order_fault(
    place: &Numbered,
    text: &str,
    old_row: Option<usize>,
    previous: u16,
) -> Option<Finding> {
    let (number, text) = (place.number, text.trim());
    let (severity, message) = match (old_row, text.is_empty()) {
        (None, true) => (
            Severity::Refusal,
            format!(
                "a number alone deletes a line, and line {number} does not exist: the machine stops loading here"
            ),
        ),
        (Some(row), true) => (
            Severity::Warning,
            format!("this deletes line {number}, given on line {row} of the file"),
        ),
        (Some(row), false) => (
            Severity::Warning,
            format!("line {number} is given again, and replaces the one on line {row} of the file"),
        ),
        (None, false) if number < previous && !place.is_pinned => (
            Severity::Warning,
            format!("line {number} is out of order: it comes after line {previous}"),
        ),
        (None, false) => return None,
    };
    let finding = severity.of("line-order", place.digits.clone(), message);
    // What follows the number in a wrapped line is seldom the start of a statement.
    if starts_like_statement(text) {
        return Some(finding);
    }
    Some(finding.help("if this is the rest of a wrapped line, join the two"))
}

pub(super) fn lacking(character: char, span: Range<usize>) -> Finding {
    let message = match character {
        char::REPLACEMENT_CHARACTER => {
            "a character was lost here, by being read or saved in the wrong encoding".into()
        }
        _ => format!(
            "the CPC has no character '{character}' (U+{:04X})",
            u32::from(character)
        ),
    };
    Severity::Refusal.of("character", span, message)
}
