//! Reading a listing as people save it, into the program that the machine would store.

mod accents;
mod decode;
mod layout;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(crate) use decode::{Encoding, decode};

use super::finding::{Finding, Severity};
use super::glyph::{self, Glyph, Kind};
use super::program::{Line, Program};
use super::token::{self, Token};
use super::tokenize::{LONGEST_BODY, LONGEST_LINE, Tokenized, tokenize};
use super::{Version, charset};
use layout::Numbered;

/// What a 464 with no disc drive has free, which is the most of any model.
const LARGEST_PROGRAM: usize = 43533;
/// Reading stops after this many findings: such a file is something else.
const MOST_FINDINGS: usize = 10_000;

/// Where a line of the program came from.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub place: Numbered,
    /// For each byte of the line's body, where its token is in the text.
    origins: Vec<usize>,
}

impl Source {
    /// The text of some bytes of the line's body.
    pub fn span(&self, bytes: Range<usize>) -> Range<usize> {
        let origin = |byte: usize| self.origins.get(byte).copied().unwrap_or(self.place.end);
        origin(bytes.start)..origin(bytes.end)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    /// In Unicode, with every line ending in LF.
    pub text: String,
    pub version: Version,
    /// Not to be used if the listing [is refused](Self::is_refused).
    pub program: Program,
    /// What reading it found, in the order of the text. `lint` finds more.
    pub findings: Vec<Finding>,
    pub(super) sources: BTreeMap<u16, Source>,
    /// Every numbered line, with those that a later one replaces.
    pub(super) numbered: Vec<Numbered>,
}

impl Listing {
    pub fn read(bytes: &[u8], encoding: Option<Encoding>, version: Version) -> Self {
        let mut decoded = decode(bytes, encoding);
        let mut findings = std::mem::take(&mut decoded.findings);
        let numbered = layout::numbered_lines(&decoded, &mut findings);
        let mut reader = Reader {
            text: &decoded.text,
            version,
            lines: BTreeMap::new(),
            findings,
        };
        let mut previous = 0;
        for place in &numbered {
            if reader.findings.len() > MOST_FINDINGS {
                let message = format!("reading stops here, after {MOST_FINDINGS} faults");
                reader.report(Severity::Refusal.of("too-many", place.digits.clone(), message));
                break;
            }
            reader.enter(place, std::mem::replace(&mut previous, place.number));
        }
        reader.give_accents_codes();
        reader.check_size();

        let (mut program, mut sources) = (Program::default(), BTreeMap::new());
        for (number, (place, Tokenized { body, origins, .. })) in reader.lines {
            program.lines.push(Line { number, body });
            sources.insert(number, Source { place, origins });
        }
        let mut findings = reader.findings;
        findings.sort_by_key(|finding| finding.span.start);
        Self {
            text: decoded.text,
            version,
            program,
            findings,
            sources,
            numbered,
        }
    }

    pub fn is_refused(&self) -> bool {
        (self.findings.iter()).any(|finding| finding.severity == Severity::Refusal)
    }

    /// The line of the file, from 1, that gave this line of the program.
    pub fn source_line(&self, number: u16) -> Option<usize> {
        self.sources.get(&number).map(|source| source.place.row)
    }
}

struct Reader<'a> {
    text: &'a str,
    version: Version,
    lines: BTreeMap<u16, (Numbered, Tokenized)>,
    findings: Vec<Finding>,
}

impl Reader<'_> {
    fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    fn character_at(&self, at: usize) -> Range<usize> {
        at..self.text.ceil_char_boundary(at + 1)
    }

    /// Does what the machine does when the line is typed.
    fn enter(&mut self, place: &Numbered, previous: u16) {
        let (number, digits) = (place.number, place.digits.clone());
        let mut text = &self.text[digits.end..place.end];
        if let Some((before, after)) = text.split_once('\0') {
            if !after.trim_matches('\0').is_empty() {
                let message = "code 0 ends the line here, as it does on the machine";
                let span = self.character_at(digits.end + before.len());
                self.report(Severity::Warning.of("zero-byte", span, message));
            }
            text = before;
        }
        let is_bare = text.trim().is_empty();
        let old_row = self.lines.remove(&number).map(|(old, _)| old.row);
        let help = "if this is the rest of a wrapped line, join the two";
        if is_bare && old_row.is_none() {
            let message = format!(
                "a number alone deletes a line, and line {number} does not exist: the machine stops loading here"
            );
            return self.report(
                Severity::Refusal
                    .of("line-order", digits, message)
                    .help(help),
            );
        }
        let warning = match old_row {
            Some(row) if is_bare => Some(format!(
                "this deletes line {number}, given on line {row} of the file"
            )),
            Some(row) => Some(format!(
                "line {number} is given again, and replaces the one on line {row} of the file"
            )),
            None if number < previous => Some(format!(
                "line {number} is out of order: it comes after line {previous}"
            )),
            None => None,
        };
        if let Some(message) = warning {
            self.report(
                Severity::Warning
                    .of("line-order", digits.clone(), message)
                    .help(help),
            );
        }
        if !is_bare && let Some(typed) = self.tokenize(place, text) {
            self.lines.insert(number, (place.clone(), typed));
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
        let has_blank = glyphs.first().is_some_and(|it| it.kind == Kind::Code(b' '));
        let typed = tokenize(&glyphs[usize::from(has_blank)..], self.version);
        // The number's indentation and zeros make no difference to the result, so they are free.
        let room = LONGEST_LINE - number.to_string().len();
        let mut characters = glyphs.iter().filter(|it| !matches!(it.kind, Kind::Byte(_)));
        if let Some(first) = characters.nth(room) {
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
        let mut code =
            (glyphs.iter()).take_while(|it| typed.remark_at.is_none_or(|at| it.at <= at));
        if let Some((glyph, character)) = code.find_map(|it| Some((it, it.typographic?))) {
            let what = match glyph.kind {
                Kind::Code(b' ') => "no-break or special space is read as a plain one",
                Kind::Code(b'"' | b'\'') => "typographic quote is read as a straight one",
                _ => "typographic character is read as its plain form",
            };
            let message = format!("this {what} (it is U+{:04X})", u32::from(character));
            self.report(Severity::Warning.of("typography", self.character_at(glyph.at), message));
        }
        let foreign = (typed.dropped.iter()).find(|it| matches!(it.kind, Kind::Foreign(_)));
        if let Some(glyph) = foreign.or(typed.dropped.first()) {
            let span = self.character_at(glyph.at);
            self.report(match glyph.kind {
                Kind::Foreign(character) if accents::shape(character).is_some() => {
                    lacking(character, span).help("accents can only be used between quotes")
                }
                Kind::Foreign(character) => lacking(character, span),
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
            typed.remark_at?;
            let mut tokens = token::tokens(&typed.body).filter(|it| it.1 != Token::Blank);
            match (tokens.next()?.1, tokens.next()?.1) {
                (Token::Keyword("REM" | "'"), Token::Raw(remark)) => {
                    Some((place.clone(), accents::directive(remark)?))
                }
                _ => None,
            }
        })
    }

    /// The codes that strings hold, which accents must leave alone.
    fn codes_in_use(&self) -> BTreeSet<u8> {
        let tokens = (self.lines.values()).flat_map(|(_, typed)| {
            let code = token::tokens(&typed.body).map(|(_, token)| token);
            code.take_while(|token| !matches!(token, Token::Keyword("REM" | "'")))
        });
        let codes = tokens.flat_map(|token| match token {
            Token::Text(codes) | Token::Raw(codes) => codes,
            _ => &[],
        });
        codes.copied().filter(|&code| code > b'~').collect()
    }

    fn give_accents_codes(&mut self) {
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
            let lacks = (typed.foreign.iter()).find(|(_, it)| !codes.contains_key(it));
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
                Some(number) if step == 0 || !self.lines.contains_key(&number) => {
                    self.lines.insert(number, (place.clone(), typed));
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

    fn check_size(&mut self) {
        let mut size = 0;
        let sizes = self.lines.values().map(|(place, typed)| {
            size += typed.body.len() + 5;
            (place, size)
        });
        let over: Vec<_> = sizes.filter(|&(_, size)| size > LARGEST_PROGRAM).collect();
        if let Some((place, _)) = over.first() {
            let message = format!(
                "the program is too large for memory from here: it takes {size} bytes, and no CPC has more than {LARGEST_PROGRAM} free"
            );
            self.report(Severity::Refusal.of("too-large", place.digits.clone(), message));
        }
    }
}

fn lacking(character: char, span: Range<usize>) -> Finding {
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

/// Text for the machine to read: its own codes, CRLF, and the closing &1A. An error is the line
/// and the character that the CPC lacks.
pub(crate) fn to_ascii_file(text: &str) -> Result<Vec<u8>, (usize, char)> {
    let mut bytes = Vec::new();
    for (line, row) in text.split_inclusive('\n').zip(1..) {
        for character in line.chars().filter(|&it| !glyph::is_invisible(it)) {
            match character {
                '\n' => bytes.extend(b"\r\n"),
                _ => bytes.push(charset::from_char(character).ok_or((row, character))?),
            }
        }
    }
    bytes.push(0x1A);
    Ok(bytes)
}
