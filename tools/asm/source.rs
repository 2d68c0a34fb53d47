//! Reads a top file and its includes into one list of tokenized lines.

use super::Error;
use super::lexer::{Token, tokenize};
use std::fmt;
use std::rc::Rc;

const MAX_INCLUDE_DEPTH: usize = 16;

/// Gives a file's content by the name an `include` or `incbin` uses for it.
pub type Files<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

#[derive(Clone)]
pub(super) struct Place {
    pub file: Rc<str>,
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone)]
pub(super) struct Line {
    pub place: Place,
    pub tokens: Vec<Token>,
}

/// As in pasmo, a file is read even when its `include` is in a false `if`.
pub(super) fn read(top: &str, files: Files) -> Result<Vec<Line>, Error> {
    let text = files(top).map_err(|cause| Error::new(top, cause))?;
    let mut lines = Vec::new();
    append(top, &text, files, 0, &mut lines)?;
    Ok(lines)
}

fn append(
    name: &str,
    text: &[u8],
    files: Files,
    depth: usize,
    lines: &mut Vec<Line>,
) -> Result<(), Error> {
    let file: Rc<str> = name.into();
    let text = String::from_utf8_lossy(text);
    for (index, text) in text.trim_start_matches('\u{FEFF}').lines().enumerate() {
        let place = Place {
            file: file.clone(),
            line: index + 1,
        };
        let tokens = tokenize(text).map_err(|cause| Error::new(&place, cause))?;
        match tokens.as_slice() {
            [] => {}
            [Token::Word("include"), Token::Text(name)] => {
                if depth == MAX_INCLUDE_DEPTH {
                    return Err(Error::new(place, "includes are nested too deeply"));
                }
                let name = String::from_utf8_lossy(name);
                let text =
                    files(&name).map_err(|cause| Error::new(&place, format!("{name}: {cause}")))?;
                append(&name, &text, files, depth + 1, lines)?;
            }
            _ => lines.push(Line { place, tokens }),
        }
    }
    Ok(())
}
