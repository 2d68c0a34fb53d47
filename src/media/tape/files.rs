//! Files on a tape. Each 2 KB is a block: a header record, then a data record.

use super::record::{self, Record};
use super::{Signal, TapeError};
use crate::media::file::File;
use crate::media::header::{FileType, Header};
use crate::media::name::visible;

const BLOCK: usize = 2048;
const HEADER_SYNC: u8 = 0x2C;
const DATA_SYNC: u8 = 0x16;
pub(crate) const NAME_LENGTH: usize = 16;
/// In milliseconds. The firmware lets the motor run up for two seconds before it listens.
const GAP_BEFORE_TAPE: u32 = 3000;
const GAP_AFTER_HEADER: u32 = 16;
const GAP_AFTER_BLOCK: u32 = 2500;

/// What a header record says.
#[derive(Clone, Copy)]
struct Block {
    name: [u8; NAME_LENGTH],
    /// From 1.
    number: u8,
    is_first: bool,
    is_last: bool,
    length: u16,
    file_length: u16,
    /// With the address of this block.
    header: Header,
}

impl Block {
    fn to_bytes(self) -> Vec<u8> {
        let flag = |is_set| if is_set { 0xFF } else { 0 };
        [
            &self.name[..],
            &[self.number, flag(self.is_last), self.header.kind.0],
            &self.length.to_le_bytes(),
            &self.header.load.to_le_bytes(),
            &[flag(self.is_first)],
            &self.file_length.to_le_bytes(),
            &self.header.entry.to_le_bytes(),
        ]
        .concat()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&name, rest) = bytes.split_first_chunk()?;
        let fields: &[u8; 12] = rest.first_chunk()?;
        let word = |at: usize| u16::from_le_bytes([fields[at], fields[at + 1]]);
        Some(Self {
            name,
            number: fields[0],
            is_last: fields[1] != 0,
            length: word(3),
            is_first: fields[7] != 0,
            file_length: word(8),
            header: Header {
                kind: FileType(fields[2]),
                load: word(5),
                entry: word(10),
            },
        })
    }
}

/// Whether a name can be typed between quotes on the machine.
pub(crate) fn is_typable(name: &str) -> bool {
    name.bytes()
        .all(|it| matches!(it, b' '..=b'~') && it != b'"')
}

/// Why a tape cannot hold the file, if it cannot.
fn fault(name: &str, file: &File) -> Option<&'static str> {
    Some(match file.exact_content().len() {
        _ if !is_typable(name) => "its name cannot be typed on the machine",
        _ if name.len() > NAME_LENGTH => "its name has more than 16 characters",
        0 => "it is empty",
        0x10000.. if file.header.is_some() => "it is larger than the machine's 64 KB",
        length if length.div_ceil(BLOCK) > u8::MAX.into() => "it needs more than 255 blocks",
        _ => return None,
    })
}

/// Adds a file at the end of a tape, as `SAVE` would.
pub(crate) fn write(
    signal: &mut Signal,
    name: &str,
    file: &File,
    baud: u32,
) -> Result<(), TapeError> {
    if let Some(fault) = fault(name, file) {
        let name = name.into();
        return Err(TapeError::File { name, fault });
    }
    let content = file.exact_content();
    let mut header = file.header.unwrap_or(Header {
        kind: FileType::ASCII,
        load: 0,
        entry: 0,
    });
    // A zero and a one together take six halves of a zero.
    let half_zero = Signal::T_STATES_PER_SECOND.div_ceil(3 * baud);
    if signal.pulses().is_empty() {
        signal.push(false, GAP_BEFORE_TAPE * Signal::T_STATES_PER_MILLISECOND);
    }
    for (data, number) in content.chunks(BLOCK).zip(1..=u8::MAX) {
        let block = Block {
            name: std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0)),
            number,
            is_first: number == 1,
            is_last: usize::from(number) * BLOCK >= content.len(),
            length: data.len() as u16,
            file_length: file.header.map_or(0, |_| content.len() as u16),
            header,
        };
        for (sync, data, gap) in [
            (HEADER_SYNC, block.to_bytes(), GAP_AFTER_HEADER),
            (DATA_SYNC, data.to_vec(), GAP_AFTER_BLOCK),
        ] {
            Record {
                sync,
                data,
                half_zero,
            }
            .play(signal);
            signal.push(false, gap * Signal::T_STATES_PER_MILLISECOND);
        }
        header.load = header.load.wrapping_add(BLOCK as u16);
        if signal.pulses().len() > Signal::MOST_PULSES {
            return Err(TapeError::TooLong);
        }
    }
    Ok(())
}

pub(crate) struct TapeFile {
    /// Safe on a terminal. It may be empty.
    pub name: String,
    pub file: File,
    /// What could not be read. Zeros stand in for it.
    pub damage: Vec<String>,
}

/// A file whose blocks are being gathered.
struct PartialFile {
    first: Block,
    content: Vec<u8>,
    damage: Vec<String>,
    blocks: u8,
    is_whole: bool,
}

impl PartialFile {
    fn new(first: Block) -> Self {
        Self {
            first,
            content: Vec::new(),
            damage: Vec::new(),
            blocks: 0,
            is_whole: false,
        }
    }

    fn wants(&self, block: &Block) -> bool {
        !self.is_whole
            && !block.is_first
            && block.name == self.first.name
            && block.number > self.blocks
    }

    fn add(&mut self, block: &Block, data: Option<record::Found>) {
        let number = block.number;
        if !block.is_first && number > self.blocks.saturating_add(1) {
            self.damage
                .push(format!("what comes before block {number} is missing"));
            if self.blocks > 0 {
                let missing = usize::from(number - self.blocks - 1) * BLOCK;
                self.content.resize(self.content.len() + missing, 0);
            }
        }
        let (mut bytes, is_sound) =
            data.map_or((Vec::new(), false), |it| (it.record.data, it.is_sound));
        if !is_sound || bytes.len() < block.length.into() {
            self.damage
                .push(format!("block {number} cannot be read whole"));
        }
        // A header's word is not trusted for more zeros than a block can lack.
        bytes.resize(usize::from(block.length).min(bytes.len().max(BLOCK)), 0);
        self.content.extend(bytes);
        (self.blocks, self.is_whole) = (number, block.is_last);
    }

    fn finish(mut self) -> TapeFile {
        if !self.is_whole {
            self.damage
                .push(format!("what follows block {} is missing", self.blocks));
        }
        let name = self
            .first
            .name
            .split(|&it| it == 0)
            .next()
            .unwrap_or_default();
        let header = self.first.header;
        TapeFile {
            name: visible(name.trim_ascii_end()),
            file: File {
                header: (!header.kind.is_ascii()).then_some(header),
                content: self.content,
            },
            damage: self.damage,
        }
    }
}

/// The files that the firmware could load. What a program's own loader reads is passed over.
pub(crate) fn read(signal: &Signal) -> Vec<TapeFile> {
    /// More than a tape can hold. Only made-up block numbers ask for so many zeros.
    const MOST_BYTES: usize = 8 << 20;
    let (mut files, mut total) = (Vec::<PartialFile>::new(), 0);
    let mut records = record::find(signal).peekable();
    while let Some(found) = records.next().filter(|_| total < MOST_BYTES) {
        let is_header = found.record.sync == HEADER_SYNC && found.is_sound;
        let Some(block) = Block::from_bytes(&found.record.data).filter(|_| is_header) else {
            continue;
        };
        if !files.last().is_some_and(|file| file.wants(&block)) {
            files.push(PartialFile::new(block));
        }
        if let Some(file) = files.last_mut() {
            total -= file.content.len();
            file.add(&block, records.next_if(|it| it.record.sync == DATA_SYNC));
            total += file.content.len();
        }
    }
    files.into_iter().map(PartialFile::finish).collect()
}
