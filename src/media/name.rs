//! File names on a disc: eight characters and three.

use std::fmt;
use std::str::FromStr;

/// What AMSDOS tries after a name with no extension, in order.
pub(crate) const IMPLIED_EXTENSIONS: [&str; 3] = ["", "BAS", "BIN"];
/// What AMSDOS allows besides letters and digits.
const PUNCTUATION: &str = "!#$&'+-@^`{}~";

#[derive(Debug, thiserror::Error)]
#[error("{name:?} cannot be a name on a disc: {fault}")]
pub(crate) struct NameError {
    name: String,
    fault: String,
}

/// As in a directory entry, padded with blanks, without the attribute bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileName(pub [u8; 11]);

impl FileName {
    pub fn stem(&self) -> &[u8] {
        unpadded(&self.0[..8])
    }

    pub fn extension(&self) -> &[u8] {
        unpadded(&self.0[8..])
    }

    /// Whether the name can be typed on the machine. Catalogue art cannot.
    pub fn is_typable(&self) -> bool {
        self.to_string()
            .parse()
            .is_ok_and(|name: Self| name == *self)
    }
}

fn unpadded(part: &[u8]) -> &[u8] {
    &part[..part
        .iter()
        .rposition(|&it| it != b' ')
        .map_or(0, |last| last + 1)]
}

impl FromStr for FileName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (stem, extension) = text.split_once('.').unwrap_or((text, ""));
        let allowed = |c: &char| c.is_ascii_alphanumeric() || PUNCTUATION.contains(*c);
        let fault = match stem.chars().chain(extension.chars()).find(|c| !allowed(c)) {
            Some(c) => format!("it holds {c:?}"),
            None if stem.is_empty() => "it has nothing before the dot".into(),
            None if stem.len() > 8 => "it has more than 8 characters before the dot".into(),
            None if extension.len() > 3 => "it has more than 3 characters after the dot".into(),
            None => {
                let padded = format!("{stem:8}{extension:3}").to_ascii_uppercase();
                return Ok(Self(std::array::from_fn(|at| padded.as_bytes()[at])));
            }
        };
        Err(NameError {
            name: text.into(),
            fault,
        })
    }
}

/// A name from a disc or a tape, with control codes as their pictures, so that it is safe on a
/// terminal.
pub(super) fn visible(name: &[u8]) -> String {
    let picture = |&byte: &u8| match byte & 0x7F {
        code @ 0..=31 => char::from_u32(0x2400 + u32::from(code)).unwrap_or('?'),
        127 => '␡',
        code => char::from(code),
    };
    name.iter().map(picture).collect()
}

/// `NAME.EXT`.
impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&visible(&[self.stem(), b".", self.extension()].concat()))
    }
}
