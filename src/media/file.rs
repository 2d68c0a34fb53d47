//! A file, apart from the disc or tape that holds it.

use super::header::{self, Header};
use super::name::FileName;

/// Ends a text file.
pub(crate) const END_OF_TEXT: u8 = 0x1A;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct File {
    /// Text has none.
    pub header: Option<Header>,
    pub content: Vec<u8>,
}

impl File {
    /// From the form that it has on a disc. A protected file is unscrambled.
    pub fn from_stored(stored: &[u8]) -> Self {
        let (header, content) = Header::split(stored);
        let content = header::scramble(header, content);
        Self { header, content }
    }

    pub fn is_basic(&self) -> bool {
        self.header.is_some_and(|header| header.kind.is_basic())
    }

    /// The form that it has on a disc.
    pub fn to_stored(&self, name: FileName) -> Vec<u8> {
        let content = header::scramble(self.header, &self.content);
        match self.header {
            Some(header) => header.join(name, &content),
            None => content,
        }
    }

    /// The content, without the end mark and the padding if it is text.
    pub fn exact_content(&self) -> &[u8] {
        let end = self.content.iter().position(|&it| it == END_OF_TEXT);
        let Some((text, padding)) = end.map(|end| self.content.split_at(end)) else {
            return &self.content;
        };
        // Data that is not text may hold the mark too, by chance.
        let is_text = !text.contains(&0)
            && (text.ends_with(b"\n")
                || padding.iter().all(|&it| it == END_OF_TEXT)
                || text
                    .iter()
                    .all(|it| matches!(it, b' '..=b'~' | b'\t' | b'\r' | b'\n')));
        if self.header.is_none() && is_text && padding.len() <= header::SIZE {
            text
        } else {
            &self.content
        }
    }
}
