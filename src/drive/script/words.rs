//! The words of one line of a script: names, strings and numbers.

use std::ops::Range;

use crate::basic::{Version, charset};
use crate::cpc::Key;
use crate::drive::{Expression, Value, variables};
use crate::source::hex_digits;

pub(super) const DEFAULT_TIMEOUT: f64 = 60.0;
/// A year: no script means a longer wait.
const LONGEST_SECONDS: f64 = 32e6;
const ESCAPES: &str = r#"a string's only escapes are \n, \", \\ and a code from \{0} to \{255}"#;
const RAM: usize = 0x1_0000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct SyntaxError {
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
}

pub(crate) struct Words<'a> {
    line: &'a str,
    /// From the start of the latest word on, and from its end on.
    latest: &'a str,
    rest: &'a str,
    /// A test refuses a few checks that cannot fail, which a script may hold.
    pub is_of_test: bool,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        // Editors put a byte order mark first, and DOS put &1A last.
        let line = line
            .trim_start_matches('\u{FEFF}')
            .trim_end_matches('\x1A')
            .trim_end();
        Self {
            line,
            latest: line,
            rest: line,
            is_of_test: false,
        }
    }

    /// An error at the latest word.
    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        let before = &self.line[..self.line.len() - self.latest.len()];
        SyntaxError {
            column: before.chars().count() + 1,
            message: message.into(),
        }
    }

    /// The whole line, without the blanks around it.
    pub fn line(&self) -> &'a str {
        self.line.trim()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    fn begin(&mut self, wanted: &str) -> Result<&'a str, SyntaxError> {
        self.latest = self.rest.trim_start();
        match self.latest {
            "" => Err(self.error(format!("{wanted} is missing"))),
            text => Ok(text),
        }
    }

    /// The first word, as [`Self::verb`] gives it. A rare kind of line end is refused, or a comment
    /// would swallow the commands after it.
    pub fn first(&mut self) -> Result<Option<String>, SyntaxError> {
        const LINE_ENDS: [char; 5] = ['\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'];
        let text = self.line.trim_start();
        if let Some((at, end)) = text.match_indices(LINE_ENDS).next()
            && text.starts_with('#')
        {
            self.latest = &text[at..];
            return Err(self.error(format!("{end:?} is not a line end here: use LF or CR LF")));
        }
        Ok(self.verb())
    }

    /// The next word, in lower case; `None` for a blank line or a comment.
    pub fn verb(&mut self) -> Option<String> {
        let text = self
            .begin("a command")
            .ok()
            .filter(|text| !text.starts_with('#'))?;
        let end = text.find(|it: char| it.is_whitespace() || it == '"');
        let (verb, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        Some(verb.to_ascii_lowercase())
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str, SyntaxError> {
        let text = self.begin(wanted)?;
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        self.rest = rest;
        Ok(word)
    }

    /// Goes past this word, in any letter case, or this sign, if it comes next.
    pub fn take(&mut self, wanted: &str) -> bool {
        let text = self.rest.trim_start();
        let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
        match text.split_at_checked(wanted.len()) {
            Some((start, rest))
                if start.eq_ignore_ascii_case(wanted) && !(is_word(start) && is_word(rest)) =>
            {
                (self.latest, self.rest) = (text, rest);
                true
            }
            _ => false,
        }
    }

    /// The same for a word that a blank or the end of the line follows.
    pub fn take_alone(&mut self, wanted: &str) -> bool {
        let next = self.rest.split_whitespace().next();
        next.is_some_and(|word| word.eq_ignore_ascii_case(wanted)) && self.take(wanted)
    }

    /// A word, which may have blanks within its brackets.
    pub fn bracketed_word(&mut self, wanted: &str) -> Result<&'a str, SyntaxError> {
        let (text, mut depth) = (self.begin(wanted)?, 0);
        let end = text.find(|character: char| {
            depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
            character.is_whitespace() && depth <= 0
        });
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        Ok(word)
    }

    /// The rest of the line, which is an expression of BASIC.
    pub fn expression(&mut self) -> Result<&'a str, SyntaxError> {
        let text = self.begin("an expression")?;
        self.rest = "";
        // Which codes draw accents, and which BASIC it is for, is known only with the machine.
        let plain = text.replace(|it: char| !it.is_ascii(), "?");
        let parsed = Expression::parse(&plain, Version::V1_1);
        let parsed =
            parsed.or_else(|fault| Expression::parse(&plain, Version::V1_0).or(Err(fault)));
        parsed
            .map(|_| text)
            .map_err(|fault| self.error(fault.replacen(&plain, text, 1)))
    }

    /// The meaning of whichever of these words or signs comes next.
    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, SyntaxError> {
        let chosen = choices.iter().find(|(word, _)| self.take(word));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            self.latest = self.rest.trim_start();
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            self.error(format!("one of these is wanted here: {}", words.join(" ")))
        })
    }

    pub fn has_word(&self) -> bool {
        self.rest.trim_start().starts_with(char::is_alphabetic)
    }

    pub fn has_string(&self) -> bool {
        self.rest.trim_start().starts_with(['"', '“', '”', '\''])
    }

    /// Names joined by `+`. Which key has a character is known only with the ROM.
    pub fn keys(&mut self) -> Result<String, SyntaxError> {
        let names = self.word("a key's name")?;
        let is_key = |name: &&str| {
            name.len() == 1
                || Key::named(name).is_some()
                || name.len() == 2 && name.parse().is_ok_and(|it| Key::all().nth(it).is_some())
        };
        match names.split('+').find(|name| !is_key(name)) {
            Some(name) => Err(self.error(format!("no key is named {name:?}"))),
            None => Ok(names.into()),
        }
    }

    /// The name of a variable, with its subscripts.
    pub fn variable(&mut self) -> Result<String, SyntaxError> {
        let text = self.begin("a variable's name")?;
        let ends = |it: char| it.is_whitespace() || "([=<>\"".contains(it);
        let mut end = text.find(ends).unwrap_or(text.len());
        if text[end..].trim_start().starts_with(['(', '[']) {
            end = text.find([')', ']']).map_or(text.len(), |at| at + 1);
        }
        let (name, rest) = text.split_at(end);
        self.rest = rest;
        variables::check_name(name).map_err(|fault| self.error(fault))?;
        Ok(name.into())
    }

    pub fn value(&mut self) -> Result<Value, SyntaxError> {
        if self.has_string() {
            self.string().map(Value::Text)
        } else {
            self.number("a number or a string").map(Value::Number)
        }
    }

    /// How long `until` waits, which may be left out.
    pub fn timeout(&mut self) -> Result<f64, SyntaxError> {
        if self.is_empty() {
            Ok(DEFAULT_TIMEOUT)
        } else {
            self.seconds()
        }
    }

    pub fn string(&mut self) -> Result<String, SyntaxError> {
        let mut characters = self.begin("a string")?.chars();
        if characters.next() != Some('"') {
            return Err(self.error("a string in straight double quotes is wanted here"));
        }
        let mut string = String::new();
        while let Some(character) = characters.next() {
            string.push(match character {
                '"' => {
                    self.rest = characters.as_str();
                    return Ok(string);
                }
                '\\' => match characters.next() {
                    Some('n') => '\n',
                    Some(escaped @ ('"' | '\\')) => escaped,
                    Some('{') => {
                        let (code, rest) = self.code(characters.as_str())?;
                        characters = rest.chars();
                        charset::to_char(code)
                    }
                    _ => return Err(self.error(ESCAPES)),
                },
                _ => character,
            });
        }
        Err(self.error("the string has no closing quote"))
    }

    /// The code in an escape such as `\{240}`, from its digits on, and what follows the escape.
    fn code(&self, text: &'a str) -> Result<(u8, &'a str), SyntaxError> {
        let parts = text.split_once('}');
        let code = parts.and_then(|(digits, rest)| Some((digits.parse().ok()?, rest)));
        code.ok_or_else(|| self.error(ESCAPES))
    }

    /// Decimal, `&C000` or `0xC000`.
    pub fn number(&mut self, wanted: &str) -> Result<f64, SyntaxError> {
        let mut word = self.word(wanted)?;
        // A sign or a comma may follow with no blank between.
        if let Some(end @ 1..) = word.find([',', '=', '<', '>']) {
            (word, self.rest) = self.latest.split_at(end);
        }
        let number = match hex_digits(word) {
            // Here it would be the start of a comment, such as `#bad`.
            Some(_) if word.starts_with('#') => None,
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => word.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        number
            .ok_or_else(|| self.error(format!("{word:?} is not a number, and {wanted} is wanted")))
    }

    pub fn whole_number(&mut self, wanted: &str, most: usize) -> Result<usize, SyntaxError> {
        match self.number(wanted)? {
            number if number as usize as f64 == number && number as usize <= most => {
                Ok(number as usize)
            }
            _ => Err(self.error(format!("{wanted} is a whole number from 0 to {most}"))),
        }
    }

    pub fn number_from_1(&mut self, wanted: &str, most: usize) -> Result<usize, SyntaxError> {
        match self.number(wanted)? {
            number if number.fract() == 0.0 && (1.0..=most as f64).contains(&number) => {
                Ok(number as usize)
            }
            _ => Err(self.error(format!("{wanted} is a whole number from 1 to {most}"))),
        }
    }

    pub fn address(&mut self) -> Result<u16, SyntaxError> {
        Ok(self.whole_number("an address", RAM - 1)? as u16)
    }

    pub fn byte(&mut self) -> Result<u8, SyntaxError> {
        Ok(self.whole_number("a byte", u8::MAX.into())? as u8)
    }

    pub fn seconds(&mut self) -> Result<f64, SyntaxError> {
        match self.number("a time in seconds")? {
            seconds @ 0.0..=LONGEST_SECONDS => Ok(seconds),
            _ => Err(self.error(format!("a time is from 0 to {LONGEST_SECONDS} seconds"))),
        }
    }

    /// An address and a length, within the first 64 KB.
    pub fn memory(&mut self) -> Result<Range<usize>, SyntaxError> {
        let start = usize::from(self.address()?);
        Ok(start..start + self.whole_number("the length", RAM - start)?)
    }

    pub fn end(&mut self) -> Result<(), SyntaxError> {
        match self.word("") {
            Ok(word) => Err(self.error(format!("{word:?} is one word too many"))),
            Err(_) => Ok(()),
        }
    }
}

/// Text as a script's string.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', r#"\""#);
    format!("\"{}\"", escaped.replace('\n', r"\n"))
}

/// As in `1 row` and `2 rows`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
