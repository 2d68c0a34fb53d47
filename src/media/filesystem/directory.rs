//! The directory: the entries that give each file's name and blocks.

use std::collections::BTreeMap;

use super::{
    BLOCK, BLOCKS_PER_EXTENT, DIRECTORY_BLOCKS, EXTENT, FileError, Format, RECORD, SECTOR, UNUSED,
    USERS, sector, write_block,
};
use crate::media::disc::Disc;
use crate::media::name::FileName;

// Where things are in an entry.
const USER: usize = 0;
const NAME: usize = 1;
const EXTENSION: usize = 9;
const NUMBER: usize = 12;
const LAST_BYTES: usize = 13;
const RECORDS: usize = 15;
const BLOCKS: usize = 16;

/// The top bit of each letter of a name.
const ATTRIBUTE: u8 = 0x80;

/// A directory entry: up to 16 KB of a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent([u8; 32]);

impl Extent {
    pub fn new(user: u8, name: FileName, number: u8, length: usize, blocks: &[u8]) -> Self {
        let mut bytes = [0; 32];
        (bytes[USER], bytes[NUMBER]) = (user, number);
        bytes[RECORDS] = length.div_ceil(RECORD) as u8;
        bytes[NAME..NUMBER].copy_from_slice(&name.0);
        bytes[BLOCKS..][..blocks.len()].copy_from_slice(blocks);
        Self(bytes)
    }

    pub fn erase(&mut self) {
        self.0[USER] = UNUSED;
    }

    pub fn belongs_to(&self, user: u8, name: FileName) -> bool {
        (self.user(), self.name()) == (user, name)
    }

    pub fn user(&self) -> u8 {
        self.0[USER]
    }

    /// With a number that CP/M has no user for, it may be a label, a time stamp or chance, and has to
    /// look like a file's.
    pub fn is_file(&self, format: Format) -> bool {
        let count = usize::from(self.0[RECORDS]).div_ceil(BLOCK / RECORD);
        let is_sound = |(index, block): (usize, &u8)| {
            if index < count {
                (DIRECTORY_BLOCKS..format.blocks()).contains(block)
            } else {
                *block == 0
            }
        };
        self.user() < USERS
            || (self.user() != UNUSED
                && (1..=BLOCKS_PER_EXTENT).contains(&count)
                && self.blocks().iter().enumerate().all(is_sound))
    }

    pub fn name(&self) -> FileName {
        FileName(std::array::from_fn(|at| self.0[NAME + at] & !ATTRIBUTE))
    }

    /// Whether it is read-only, and hidden: the top bits of the extension's first two letters.
    fn attributes(&self) -> [bool; 2] {
        [0, 1].map(|at| self.0[EXTENSION + at] & ATTRIBUTE != 0)
    }

    pub fn start(&self) -> usize {
        usize::from(self.0[NUMBER] & 0x1F) * EXTENT
    }

    /// CP/M 3 and cpmtools note how much of the last record is used. AMSDOS leaves that at 0.
    fn end(&self) -> usize {
        let length = (RECORD * usize::from(self.0[RECORDS])).min(EXTENT);
        let unused = match usize::from(self.0[LAST_BYTES]) {
            used @ 1..RECORD => RECORD - used,
            _ => 0,
        };
        self.start() + length.saturating_sub(unused)
    }

    /// 0 stands for none.
    pub fn blocks(&self) -> &[u8] {
        &self.0[BLOCKS..]
    }
}

/// A file in the catalogue.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub user: u8,
    pub name: FileName,
    pub read_only: bool,
    pub hidden: bool,
    /// As it is stored: with its header, and padded unless the directory says otherwise.
    pub size: usize,
    extents: Vec<Extent>,
}

impl Entry {
    /// The block that holds this byte of the file.
    pub(super) fn block_at(&self, offset: usize) -> Option<u8> {
        let extent = self
            .extents
            .iter()
            .find(|it| it.start() == offset / EXTENT * EXTENT)?;
        Some(extent.blocks()[offset / BLOCK % BLOCKS_PER_EXTENT]).filter(|&block| block != 0)
    }
}

pub(super) struct Directory {
    pub format: Format,
    /// Those of a missing sector count as free.
    pub extents: Vec<Extent>,
    pub missing: Vec<FileError>,
}

impl Directory {
    pub fn read(disc: &Disc) -> Result<Self, FileError> {
        let (format, mut bytes, mut missing) = (Format::of(disc)?, Vec::new(), Vec::new());
        for place in (0..DIRECTORY_BLOCKS).flat_map(|block| format.places(block)) {
            match sector(disc, place) {
                Ok(sector) => bytes.extend(&sector.data[..SECTOR]),
                Err(error) => {
                    bytes.extend([UNUSED; SECTOR]);
                    missing.push(error);
                }
            }
        }
        if missing.len() * SECTOR == bytes.len() {
            return Err(missing.swap_remove(0));
        }
        let extents = bytes.as_chunks().0.iter().copied().map(Extent).collect();
        Ok(Self {
            format,
            extents,
            missing,
        })
    }

    /// Fails unless it is known to give every block that is in use.
    pub fn read_to_change(disc: &Disc) -> Result<Self, FileError> {
        let mut directory = Self::read(disc)?;
        directory.missing.pop().map_or(Ok(directory), Err)
    }

    pub fn write(&self, disc: &mut Disc) -> Result<(), FileError> {
        let bytes: Vec<u8> = self.extents.iter().flat_map(|extent| extent.0).collect();
        let mut blocks = (0..).zip(bytes.chunks(BLOCK));
        blocks.try_for_each(|(block, bytes)| write_block(disc, self.format, block, bytes))
    }

    pub fn files(&self) -> Vec<Entry> {
        let mut extents: Vec<_> = self
            .extents
            .iter()
            .filter(|it| it.is_file(self.format))
            .collect();
        extents.sort_by_key(|extent| extent.start());
        let mut files = BTreeMap::new();
        for extent in extents {
            let (user, name, [read_only, hidden]) =
                (extent.user(), extent.name(), extent.attributes());
            let file = files.entry((user, name)).or_insert(Entry {
                user,
                name,
                read_only,
                hidden,
                size: 0,
                extents: Vec::new(),
            });
            // Of two entries for the same part, the machine finds the first.
            if file
                .extents
                .last()
                .is_none_or(|last| last.start() != extent.start())
            {
                file.size = extent.end();
                file.extents.push(*extent);
            }
        }
        files.into_values().collect()
    }

    /// The blocks that no entry claims and that can be written.
    pub fn free_blocks(&self, disc: &Disc) -> Vec<u8> {
        let mut is_claimed = [false; 256];
        let claims = self.extents.iter().filter(|extent| extent.user() != UNUSED);
        for &block in claims.flat_map(Extent::blocks) {
            is_claimed[usize::from(block)] = true;
        }
        let is_sound = |place| sector(disc, place).is_ok_and(|it| !it.has_crc_error());
        (DIRECTORY_BLOCKS..self.format.blocks())
            .filter(|&block| !is_claimed[usize::from(block)])
            .filter(|&block| self.format.places(block).into_iter().all(is_sound))
            .collect()
    }
}
