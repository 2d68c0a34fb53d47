//! Reads a top file and its includes into one list of tokenized lines.

use super::Error;
use super::lexer::{Token, tokenize};
use std::fmt;
use std::rc::Rc;

const DEEPEST_INCLUDES: usize = 16;
/// Of all the files together, counting each as often as it is included.
const MOST_BYTES: usize = 8 << 20;
/// What each file counts for at least, so that empty ones cannot be included without end.
const LEAST_BYTES: usize = 1024;

/// Gives a file's content by the name an `include` or `incbin` uses for it.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

#[derive(Clone)]
pub(super) struct Place {
    pub file: Rc<str>,
    pub line: usize,
}

impl Place {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::at(&self.file, self.line, cause)
    }
}

#[derive(Clone)]
pub(super) struct Line {
    pub place: Place,
    pub tokens: Vec<Token>,
}

/// A source as editors and the CPC save them, with every line ending in LF. Only comments can hold
/// more than ASCII, so an 8-bit encoding need not be known.
pub fn text_of(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into(),
    };
    let text = text
        .trim_start_matches('\u{FEFF}')
        .trim_end_matches(['\0', '\x1A']);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// As in pasmo, a file is read even when its `include` is in a false `if`.
pub(super) fn read(top: &str, files: ReadFile) -> Result<Vec<Line>, Error> {
    let text = files(top).map_err(|cause| Error::new(top, cause))?;
    let mut reader = Reader {
        files,
        lines: Vec::new(),
        bytes: 0,
    };
    reader.append(top, &text, 0)?;
    Ok(reader.lines)
}

struct Reader<'a> {
    files: ReadFile<'a>,
    lines: Vec<Line>,
    bytes: usize,
}

impl Reader<'_> {
    fn append(&mut self, name: &str, content: &[u8], depth: usize) -> Result<(), Error> {
        let file: Rc<str> = name.into();
        self.bytes += content.len().max(LEAST_BYTES);
        for (text, line) in text_of(content).lines().zip(1..) {
            let place = Place {
                file: file.clone(),
                line,
            };
            let tokens = tokenize(text).map_err(|cause| place.error(cause))?;
            match tokens.as_slice() {
                [] => {}
                [Token::Word("include"), Token::Text(name)] => {
                    if depth == DEEPEST_INCLUDES {
                        return Err(place.error("includes are nested too deeply"));
                    }
                    if self.bytes > MOST_BYTES {
                        return Err(place.error("the includes are over the limit of 8 MB in all"));
                    }
                    let name = String::from_utf8_lossy(name);
                    let content = (self.files)(&name);
                    let content =
                        content.map_err(|cause| place.error(format!("{name}: {cause}")))?;
                    self.append(&name, &content, depth + 1)?;
                }
                _ => self.lines.push(Line { place, tokens }),
            }
        }
        Ok(())
    }
}
