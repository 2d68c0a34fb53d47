//! The AMSDOS header: 128 bytes in front of a file that is not plain text.

use super::name::FileName;

pub(crate) const SIZE: usize = 128;

const NAME: usize = 1;
const KIND: usize = 18;
const LOAD: usize = 21;
const LOGICAL_LENGTH: usize = 24;
const ENTRY: usize = 26;
const FILE_LENGTH: usize = 64;
const CHECKSUM: usize = 67;

/// The file type byte, which tapes use too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileType(pub u8);

impl FileType {
    pub const BASIC: Self = Self(0x00);
    pub const BINARY: Self = Self(0x02);
    pub const ASCII: Self = Self(0x16);

    /// The bits that tell what the file holds.
    const CONTENTS: u8 = 0x0E;

    fn is(self, other: Self) -> bool {
        (self.0 ^ other.0) & Self::CONTENTS == 0
    }

    pub fn is_protected(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_basic(self) -> bool {
        self.is(Self::BASIC)
    }

    pub fn is_ascii(self) -> bool {
        self.is(Self::ASCII)
    }

    pub fn is_binary(self) -> bool {
        self.is(Self::BINARY)
    }
}

/// What the machine needs to know to load a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: FileType,
    pub load: u16,
    pub entry: u16,
}

impl Header {
    /// For a binary whose address nobody gave: above a small program, and clear of the system.
    pub const USUAL_LOAD: u16 = 0x4000;
    /// For a tokenized program, which lies in memory from &170.
    pub const BASIC: Self = Self {
        kind: FileType::BASIC,
        load: 0x170,
        entry: 0,
    };

    /// For a binary with no entry address.
    pub fn binary(load: u16) -> Self {
        Self {
            kind: FileType::BINARY,
            load,
            entry: 0,
        }
    }

    /// Whether this is machine code that `RUN` can start.
    pub fn has_entry(self) -> bool {
        self.kind.is_binary() && self.entry != 0
    }

    /// Whether `RUN` can start the file.
    pub fn is_program(self) -> bool {
        self.kind.is_basic() || self.has_entry()
    }

    /// The header of a stored file, if it has one, and the length that it gives the content.
    pub fn parse(stored: &[u8]) -> Option<(Self, usize)> {
        let header = stored.first_chunk::<SIZE>()?;
        let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        // Zeros add up to a valid checksum, and so can text, which has no zero at all.
        let is_plausible = word(CHECKSUM) != 0 && header.contains(&0);
        if word(CHECKSUM) != checksum(header) || !is_plausible {
            return None;
        }
        let length =
            match usize::from(word(FILE_LENGTH)) | usize::from(header[FILE_LENGTH + 2]) << 16 {
                0 => word(LOGICAL_LENGTH).into(),
                length => length,
            };
        let header = Self {
            kind: FileType(header[KIND]),
            load: word(LOAD),
            entry: word(ENTRY),
        };
        Some((header, length))
    }

    /// The header of a stored file, if it has one, and the content at its exact length.
    pub fn split(stored: &[u8]) -> (Option<Self>, &[u8]) {
        match Self::parse(stored) {
            Some((header, length)) => {
                (Some(header), &stored[SIZE..stored.len().min(SIZE + length)])
            }
            None => (None, stored),
        }
    }

    /// The file as it is stored: this header, then the content.
    pub fn join(self, name: FileName, content: &[u8]) -> Vec<u8> {
        let length = (content.len() as u32).to_le_bytes();
        let mut header = [0; SIZE];
        let mut put = |at: usize, bytes: &[u8]| header[at..][..bytes.len()].copy_from_slice(bytes);
        put(NAME, &name.0);
        put(KIND, &[self.kind.0]);
        put(LOAD, &self.load.to_le_bytes());
        put(LOGICAL_LENGTH, &length[..2]);
        put(ENTRY, &self.entry.to_le_bytes());
        put(FILE_LENGTH, &length[..3]);
        let sum = checksum(&header);
        header[CHECKSUM..][..2].copy_from_slice(&sum.to_le_bytes());
        [&header, content].concat()
    }
}

/// In words, if a stored file holds less than its header gives.
pub(crate) fn shortfall(stored: &[u8]) -> Option<String> {
    let (_, length) = Header::parse(stored)?;
    let held = stored.len() - SIZE;
    (held < length).then(|| format!("its header gives {length} bytes, and it holds {held}"))
}

fn checksum(header: &[u8; SIZE]) -> u16 {
    header[..CHECKSUM].iter().map(|&byte| u16::from(byte)).sum()
}

/// AMSDOS hides a protected file by XOR with a pad that starts again at each record, so doing it
/// twice undoes it. The pad, as a save of known bytes shows, is the XOR of two shorter ones.
pub(super) fn scramble(header: Option<Header>, content: &[u8]) -> Vec<u8> {
    const PADS: [&[u8]; 2] = [
        b"\xE2\x9D\xDB\x1A\x42\x29\x39\xC6\xB3\xC6\x90\x45\x8A",
        b"\x49\xB1\x36\xF0\x2E\x1E\x06\x2A\x28\x19\xEA",
    ];
    if !header.is_some_and(|header| header.kind.is_protected()) {
        return content.to_vec();
    }
    let hide = |(at, &byte): (usize, &u8)| {
        PADS.iter()
            .fold(byte, |byte, pad| byte ^ pad[at % SIZE % pad.len()])
    };
    content.iter().enumerate().map(hide).collect()
}
