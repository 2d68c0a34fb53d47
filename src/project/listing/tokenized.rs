//! Telling a tokenized program from text, with or without a header to go by.

use std::path::Path;

use crate::basic::program::{Program, Stored};
use crate::media::file::{END_OF_TEXT, File};
use crate::project::{Error, Messages};

/// No text holds a chain of lines, each as long as it says and ending in a zero.
fn is_surely_tokens(content: &[u8], stored: &Stored) -> bool {
    let lines = &stored.program.lines;
    let is_whole = stored.damaged_at.is_none() && (!lines.is_empty() || content == [0, 0]);
    // The zeros of UTF-16 can pass for a few lines, but not for a whole program.
    let is_utf16 =
        content.len() > 16 && content.iter().skip(1).step_by(2).take(8).all(|&it| it == 0);
    // No line that can be typed takes 512 bytes.
    let starts_short = content.get(1).is_some_and(|&high| high < 2);
    (is_whole || (lines.len() > 1 && !is_utf16)) && starts_short && !stored.is_disguised
}

/// Tokens have a zero among their first bytes: in a line's length, or at its end. A long line with a
/// false length has none, but then its length's high byte is a code that no text holds.
fn starts_as_text(content: &[u8]) -> bool {
    let mut start = content.iter().take(64).take_while(|&&it| it != END_OF_TEXT);
    let first = content.trim_ascii_start().first();
    let has_length = content.get(1).is_some_and(|&high| high < b'\t');
    !has_length && first.is_some_and(|&it| it != 0) && start.all(|&it| it != 0)
}

/// The program in a file, unless that is text.
pub(crate) fn program(
    path: &Path,
    file: &File,
    messages: &mut Messages,
) -> Result<Option<Stored>, Error> {
    let (stored, name) = (Program::read(&file.content), path.display());
    match file.header {
        _ if is_surely_tokens(&file.content, &stored) => {}
        None => return Ok(None),
        Some(_) if starts_as_text(&file.content) => return Ok(None),
        Some(header) if header.kind.is_basic() => {}
        Some(_) => {
            return Err(Error::unusable(
                path,
                "is a binary file, not a BASIC program",
            ));
        }
    }
    if stored.program.size() > u16::MAX.into() {
        return Err(Error::unusable(
            path,
            "is a program larger than the machine's 64 KB",
        ));
    }
    if stored.is_disguised {
        messages.note(format_args!(
            "{name} gives false lengths for some lines, to defeat LIST: it is read as RUN reads it"
        ));
    }
    if let Some(at) = stored.damaged_at {
        let Some(last) = stored.program.lines.last() else {
            return Err(Error::unusable(
                path,
                "is damaged: it does not start with a line of BASIC",
            ));
        };
        let number = last.number;
        messages.warn(format_args!(
            "{name} is damaged or cut short at byte {at}: nothing can be read after line {number}"
        ));
    }
    Ok(Some(stored))
}

/// How many bytes follow the last line, if they are more than padding: often, machine code.
pub(crate) fn payload(file: &File, stored: &Stored) -> Option<usize> {
    let rest = &file.content[file.content.len() - stored.trailing..];
    (file.header.is_some() && rest.iter().any(|&it| it != 0)).then_some(rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_first_line_with_a_false_length_is_not_text() {
        let remark = [&[0x4B, 0x02, 0xFF, 0xFF, 0x01, 0xC0][..], &[b'x'; 70], &[0]].concat();
        assert!(!starts_as_text(&remark));
        assert!(starts_as_text(b"1\tREM\r\n"));
    }
}
