//! What the machine stores when a line is typed.
//!
//! The rules come from watching the genuine machine: see `tests/conformance/tokens.tsv` and
//! `tests/language/quirks.tsv`.

use std::ops::Range;

use super::glyph::{self, Glyph, GlyphKind};
use super::keyword::{self, Keyword};
use super::program::line_number;
use super::real::{DIGITS_READ, Real};
use super::{Version, token};

/// The characters that the line editor takes, number included.
pub(super) const LONGEST_LINE: usize = 255;
/// The tokens that fit BASIC's buffer, without the closing zero.
pub(super) const LONGEST_BODY: usize = 299;

/// A line's body, and what was noticed on the way. Places are offsets in the listing's text.
#[derive(Default)]
pub(super) struct Tokenized {
    pub body: Vec<u8>,
    /// For each byte of the body, where its token was typed.
    pub origins: Vec<usize>,
    pub remark_at: Option<usize>,
    /// Characters that the CPC lacks, in strings. Each has a byte of the body kept for it.
    pub foreign: Vec<(usize, char)>,
    /// Characters outside strings that the machine drops or lacks.
    pub dropped: Vec<Glyph>,
    /// A point where a line number is expected, on which BASIC 1.1 gives up.
    pub stray_point: Option<usize>,
    /// How many bytes came from escapes.
    pub escaped: usize,
}

/// What a digit starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    Number,
    /// After this keyword.
    LineNumber(Keyword),
    /// After a name, digits are stored as characters.
    Nothing,
}

struct Tokenizer<'a> {
    glyphs: &'a [Glyph],
    version: Version,
    next: usize,
    digits: Digits,
    out: Tokenized,
}

/// `glyphs` is what follows the line number and its one blank.
pub(super) fn tokenize(glyphs: &[Glyph], version: Version) -> Tokenized {
    let mut tokenizer = Tokenizer::new(glyphs, version);
    while tokenizer.next < glyphs.len() {
        tokenizer.token();
    }
    tokenizer.out
}

/// A run of letters, digits, points and underscores outside strings, remarks and `DATA`.
pub(crate) struct Word {
    /// In the line's text.
    pub span: Range<usize>,
    /// If a number here would be stored as a line number: the keyword that makes it one.
    pub after: Option<Keyword>,
    /// Whether the statement ends with it.
    pub is_last: bool,
    /// Whether a bracket or a suffix follows, as after an array or a typed variable.
    pub is_qualified: bool,
}

/// Offers each word of a line, keywords and decimal numbers too, to `replaces`. Where that returns
/// true, the rest is read as if the word were a number.
pub(crate) fn offer_words(text: &str, version: Version, mut replaces: impl FnMut(Word) -> bool) {
    let glyphs = glyph::glyphs(text, 0);
    let mut tokenizer = Tokenizer::new(&glyphs, version);
    while tokenizer.next < glyphs.len() {
        match tokenizer.word().map(|(word, end)| (replaces(word), end)) {
            Some((true, end)) => tokenizer.next = end,
            _ => tokenizer.token(),
        }
    }
}

fn is_name_character(code: u8) -> bool {
    code.is_ascii_alphanumeric() || code == b'.'
}

impl<'a> Tokenizer<'a> {
    fn new(glyphs: &'a [Glyph], version: Version) -> Self {
        Self {
            glyphs,
            version,
            next: 0,
            digits: Digits::Number,
            out: Tokenized {
                body: Vec::with_capacity(2 * glyphs.len()),
                origins: Vec::with_capacity(2 * glyphs.len()),
                ..Tokenized::default()
            },
        }
    }

    /// The word that starts here, if one does, and the glyph after it.
    fn word(&self) -> Option<(Word, usize)> {
        let is_inside = |code| is_name_character(code) || code == b'_';
        let end = self.skip(self.next, is_inside);
        if end == self.next || is_inside(self.code(self.next.wrapping_sub(1))) {
            return None;
        }
        let following = self.skip_blanks(end);
        let next_word = self.codes(following, self.skip(following, is_inside));
        let word = Word {
            span: self.glyphs[self.next].at..self.glyphs[end - 1].at + 1,
            after: match self.digits {
                Digits::LineNumber(keyword) => Some(keyword),
                _ => None,
            },
            is_last: following == self.glyphs.len()
                || matches!(self.code(following), b':' | b'\'')
                || next_word.eq_ignore_ascii_case(b"ELSE"),
            is_qualified: matches!(self.code(end), b'%' | b'$' | b'!')
                || matches!(self.code(following), b'(' | b'['),
        };
        Some((word, end))
    }

    /// 0 past the end, and for what is not a plain character.
    fn code(&self, index: usize) -> u8 {
        match self.glyphs.get(index).map(|glyph| glyph.kind) {
            Some(GlyphKind::Code(code)) => code,
            _ => 0,
        }
    }

    fn skip(&self, mut index: usize, wanted: impl Fn(u8) -> bool) -> usize {
        while wanted(self.code(index)) {
            index += 1;
        }
        index
    }

    fn skip_blanks(&self, index: usize) -> usize {
        self.skip(index, |code| matches!(code, b' ' | b'\t' | b'\n'))
    }

    fn codes(&self, start: usize, end: usize) -> Vec<u8> {
        (start..end).map(|index| self.code(index)).collect()
    }

    /// The value of the digits from `start`, which stops growing when it is too large, and their end.
    fn whole(&self, start: usize, radix: u32) -> (u32, usize) {
        let digit = |code: u8| char::from(code).to_digit(radix);
        let end = self.skip(start, |code| digit(code).is_some());
        let digits = (start..end).filter_map(|index| digit(self.code(index)));
        let value = digits.fold(0, |sum, digit| (sum * radix + digit).min(1 << 20));
        (value, end)
    }

    /// Stores `bytes` for the glyphs up to `end`.
    fn emit(&mut self, bytes: &[u8], end: usize) {
        for &byte in bytes {
            self.out.body.push(byte);
            self.out.origins.push(self.glyphs[self.next].at);
        }
        self.next = end;
    }

    fn copy_until(&mut self, end: usize) {
        self.emit(&self.codes(self.next, end), end);
    }

    fn token(&mut self) {
        let code = self.code(self.next);
        if let Some((keyword, end)) = self.keyword() {
            return self.store_keyword(keyword, end);
        }
        match code {
            b'A'..=b'Z' | b'a'..=b'z' => self.name(),
            b'0'..=b'9' | b'.' => match self.digits {
                Digits::Number => self.decimal(),
                Digits::LineNumber(_) => self.line_number(),
                Digits::Nothing => self.character(),
            },
            b'&' => self.based_number(),
            b'"' => self.string(),
            b'|' => self.bar(),
            b':' => {
                self.emit(&[token::SEPARATOR], self.next + 1);
                self.digits = Digits::Number;
            }
            b'#' => {
                self.character();
                self.digits = Digits::Number;
            }
            // To BASIC 1.0, a control code is punctuation too.
            1..0x80 if code > b' ' || (code < b' ' && self.version == Version::V1_0) => {
                self.character();
                self.after_punctuation();
            }
            _ => self.character(),
        }
    }

    fn after_punctuation(&mut self) {
        if self.digits == Digits::Nothing {
            self.digits = Digits::Number;
        }
    }

    /// Outside strings, control codes become blanks and codes above 127 are dropped.
    fn character(&mut self) {
        let glyph = self.glyphs[self.next];
        match glyph.kind {
            GlyphKind::Code(code @ ..0x80) => self.emit(&[code.max(b' ')], self.next + 1),
            GlyphKind::Byte(_) => self.verbatim(),
            _ => {
                self.out.dropped.push(glyph);
                self.next += 1;
            }
        }
    }

    fn verbatim(&mut self) {
        let byte = match self.glyphs[self.next].kind {
            GlyphKind::Code(code) => code,
            GlyphKind::Byte(byte) => {
                self.out.escaped += 1;
                byte
            }
            GlyphKind::Foreign(character) => {
                if self.out.remark_at.is_none() {
                    self.out.foreign.push((self.out.body.len(), character));
                }
                glyph::nearest(character)
            }
        };
        self.emit(&[byte], self.next + 1);
    }

    fn string(&mut self) {
        self.verbatim();
        while self.next < self.glyphs.len() {
            self.verbatim();
            if self.code(self.next - 1) == b'"' {
                break;
            }
        }
    }

    /// Where a spelling ends, if it comes next. Its first character is known to.
    fn spelt(&self, spelling: &str) -> Option<usize> {
        let mut rest = spelling.as_bytes()[1..].iter();
        rest.try_fold(self.next + 1, |at, &letter| match letter {
            b' ' => Some(self.skip_blanks(at)),
            _ => (self.code(at).to_ascii_uppercase() == letter).then_some(at + 1),
        })
    }

    /// Only the longest match counts: in `ON BREAKS`, even `ON` is a name.
    fn keyword(&self) -> Option<(Keyword, usize)> {
        let mut spellings = keyword::starting_with(self.code(self.next), self.version);
        let (keyword, end) = spellings.find_map(|it| Some((it.keyword, self.spelt(it.text)?)))?;
        let runs_on = is_name_character(self.code(end - 1)) && is_name_character(self.code(end));
        (!runs_on || keyword == Keyword::Function).then_some((keyword, end))
    }

    fn store_keyword(&mut self, keyword: Keyword, end: usize) {
        match keyword.code().to_be_bytes() {
            [_, code] if keyword.brings_separator() => {
                self.emit(&[token::SEPARATOR, code], end);
            }
            [0, code] => self.emit(&[code], end),
            function => self.emit(&function, end),
        }
        if keyword.takes_line_numbers() {
            self.digits = Digits::LineNumber(keyword);
        } else if keyword.is_word() {
            self.digits = Digits::Number;
        } else {
            self.after_punctuation();
        }
        if keyword.starts_remark() {
            self.out.remark_at = Some(self.glyphs[end - 1].at);
            while self.next < self.glyphs.len() {
                self.verbatim();
            }
        } else if keyword.takes_raw_text() {
            while self.next < self.glyphs.len() {
                match self.code(self.next) {
                    b':' => break,
                    b'"' => self.string(),
                    _ if self.version == Version::V1_0 => self.verbatim(),
                    _ => self.character(),
                }
            }
        }
    }

    /// Stores `prefix` and then the letters in `place`, for the glyphs up to `end`.
    fn store_name(&mut self, prefix: &[u8], place: Range<usize>, end: usize) {
        self.emit(prefix, self.next);
        for index in place {
            self.emit(&[self.code(index)], self.next);
        }
        if let Some(last) = self.out.body.last_mut() {
            *last |= token::LAST;
        }
        self.next = end;
    }

    fn name(&mut self) {
        let end = self.skip(self.next, is_name_character);
        match token::SUFFIXES.iter().find(|it| it.1 == self.code(end)) {
            Some(&(first, _)) => self.store_name(&[first, 0, 0], self.next..end, end + 1),
            None => self.store_name(&[token::PLAIN_NAME, 0, 0], self.next..end, end),
        }
        self.digits = Digits::Nothing;
    }

    fn bar(&mut self) {
        let end = self.skip(self.next + 1, is_name_character);
        let letters = self.codes(self.next + 1, end).to_ascii_uppercase();
        self.store_name(&[b"|\0", &letters[..]].concat(), end..end, end);
        self.digits = Digits::Number;
    }

    fn line_number(&mut self) {
        let (value, end) = self.whole(self.next, 10);
        match u16::try_from(value) {
            _ if end == self.next => {
                if self.version == Version::V1_1 {
                    self.out.stray_point.get_or_insert(self.glyphs[end].at);
                }
                self.character();
            }
            Ok(number @ 1..) => self.emit(&line_number(number), end),
            _ => self.copy_until(end),
        }
    }

    fn based_number(&mut self) {
        let letter = self.skip_blanks(self.next + 1);
        let (radix, first, start) = match self.code(letter).to_ascii_uppercase() {
            b'X' => (2, token::BINARY, self.skip_blanks(letter + 1)),
            b'H' => (16, token::HEX, self.skip_blanks(letter + 1)),
            _ => (16, token::HEX, letter),
        };
        let (value, end) = self.whole(start, radix);
        match u16::try_from(value).map(u16::to_le_bytes) {
            Ok([low, high]) if end > start => self.emit(&[first, low, high], end),
            _ => self.copy_until(end),
        }
    }

    /// Blanks between the digits do not count.
    fn decimal(&mut self) {
        let (mut digits, mut power, mut has_point, mut has_digit) = (0u64, 0, false, false);
        let mut end = self.next;
        loop {
            let at = self.skip_blanks(end);
            match self.code(at) {
                b'.' if !has_point => has_point = true,
                digit @ b'0'..=b'9' => {
                    has_digit = true;
                    power -= i32::from(has_point);
                    if digits < 10u64.pow(DIGITS_READ as u32 - 1) {
                        digits = digits * 10 + u64::from(digit - b'0');
                    } else {
                        power += 1;
                    }
                }
                _ => break,
            }
            end = at + 1;
        }
        if !has_digit {
            return self.character();
        }
        let exponent = self.exponent(end);
        let (scale, end) = exponent.unwrap_or((0, end));
        let [low, high, ..] = digits.to_le_bytes();
        match digits {
            0x8000.. => {}
            _ if has_point || exponent.is_some() => {}
            0..10 => return self.emit(&[token::DIGIT_ZERO + low], end),
            10..0x100 => return self.emit(&[token::BYTE, low], end),
            _ => return self.emit(&[token::WORD, low, high], end),
        }
        match Real::from_decimal(digits, power + scale) {
            Some(Real(real)) => self.emit(&[&[token::REAL], &real[..]].concat(), end),
            None => self.copy_until(end),
        }
    }

    fn exponent(&self, start: usize) -> Option<(i32, usize)> {
        let letter = self.skip_blanks(start);
        if !self.code(letter).eq_ignore_ascii_case(&b'E') {
            return None;
        }
        let sign = self.skip_blanks(letter + 1);
        let (factor, first) = match self.code(sign) {
            b'-' => (-1, self.skip_blanks(sign + 1)),
            b'+' => (1, self.skip_blanks(sign + 1)),
            _ => (1, sign),
        };
        let (value, end) = self.whole(first, 10);
        // Any exponent of three digits is read as this one.
        let value = if value > 99 { 127 } else { value as i32 };
        (end > first).then_some((factor * value, end))
    }
}
