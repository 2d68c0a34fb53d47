//! What JavaScript asks of a module: a line of words, and then any bytes.

use std::str::FromStr;

/// Bytes, or a message that says what is wrong.
pub(super) type Answer = Result<Vec<u8>, String>;

pub(super) struct Request<'a> {
    pub verb: &'a str,
    arguments: Vec<&'a str>,
    pub body: &'a [u8],
}

impl<'a> Request<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let mut words = text(parts.next().unwrap_or_default())?.split(' ');
        Ok(Self {
            verb: words.next().unwrap_or_default(),
            arguments: words.collect(),
            body: parts.next().unwrap_or_default(),
        })
    }

    /// Counted from 0, after the verb.
    pub fn word(&self, index: usize) -> Result<&'a str, String> {
        let word = self.arguments.get(index);
        word.copied().ok_or_else(|| self.unknown())
    }

    pub fn argument<T: FromStr>(&self, index: usize) -> Result<T, String> {
        self.word(index)?.parse().map_err(|_| self.unknown())
    }

    pub fn text(&self) -> Result<&'a str, String> {
        text(self.body)
    }

    pub fn unknown(&self) -> String {
        format!("the request `{}` is not understood", self.verb)
    }
}

fn text(bytes: &[u8]) -> Result<&str, String> {
    str::from_utf8(bytes).map_err(|error| error.to_string())
}
