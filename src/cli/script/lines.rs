//! The lines of a stream as editors save them, each given out as soon as it has ended.

use std::io::{BufRead, Bytes};

use anyhow::{Result, ensure};

/// A stream has no end to put a limit on.
const LONGEST_LINE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    /// UTF-8, or else Windows-1252, which has the CPC's pound sign where the CPC has it.
    Bytes,
    Utf16LittleEndian,
    Utf16BigEndian,
}

pub(in crate::cli) struct Lines<R> {
    bytes: Bytes<R>,
    /// Known from the first byte, which starts a byte order mark in UTF-16.
    width: Option<Width>,
    follows_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(stream: R) -> Self {
        Self {
            bytes: stream.bytes(),
            width: None,
            follows_return: false,
        }
    }

    fn unit(&mut self) -> Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else {
            return Ok(None);
        };
        let width = *self.width.get_or_insert(match first {
            0xFF => Width::Utf16LittleEndian,
            0xFE => Width::Utf16BigEndian,
            _ => Width::Bytes,
        });
        if width == Width::Bytes {
            return Ok(Some(first.into()));
        }
        let pair = [first, self.bytes.next().transpose()?.unwrap_or(0)];
        Ok(Some(match width {
            Width::Utf16BigEndian => u16::from_be_bytes(pair),
            _ => u16::from_le_bytes(pair),
        }))
    }

    /// A line ends with LF, with CR, or with both.
    fn line(&mut self) -> Result<Option<String>> {
        const RETURN: u16 = 0x0D;
        const LINE_FEED: u16 = 0x0A;
        let mut units = Vec::new();
        while let Some(unit) = self.unit()? {
            let follows_return = std::mem::replace(&mut self.follows_return, unit == RETURN);
            match unit {
                LINE_FEED if follows_return => {}
                LINE_FEED | RETURN => return Ok(Some(self.decode(&units))),
                _ => units.push(unit),
            }
            ensure!(
                units.len() < LONGEST_LINE,
                "the line is over the limit of 1 MB"
            );
        }
        Ok((!units.is_empty()).then(|| self.decode(&units)))
    }

    fn decode(&self, units: &[u16]) -> String {
        if self.width != Some(Width::Bytes) {
            return String::from_utf16_lossy(units);
        }
        let bytes = units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8(bytes).unwrap_or_else(|error| {
            let (text, ..) = encoding_rs::WINDOWS_1252.decode(error.as_bytes());
            text.into_owned()
        })
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        self.line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).map(Result::unwrap).collect()
    }

    #[test]
    fn every_line_end_and_encoding_gives_the_same_lines() {
        for end in ["\n", "\r\n", "\r"] {
            let text = ["# é", "", "type \"£\""].join(end);
            let expected = ["# é", "", "type \"£\""];
            assert_eq!(lines(text.as_bytes()), expected);
            assert_eq!(lines(&encoding_rs::WINDOWS_1252.encode(&text).0), expected);
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let marked = format!("\u{FEFF}{text}{end}");
                let bytes: Vec<u8> = marked.encode_utf16().flat_map(to_bytes).collect();
                assert_eq!(lines(&bytes), ["\u{FEFF}# é", "", "type \"£\""]);
            }
        }
    }

    #[test]
    fn a_line_with_no_end_is_refused() {
        let endless = std::io::BufReader::new(std::io::repeat(b'a'));
        assert!(Lines::new(endless).next().unwrap().is_err());
    }
}
