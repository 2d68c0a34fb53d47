//! AMSDOS's file system, which is CP/M 2.2's: 64 directory entries and blocks of 1 KB.

mod check;
mod format;

use std::collections::BTreeMap;

pub(crate) use check::faults;
pub(crate) use format::Format;

use super::disc::{Disc, Sector};
use super::file::END_OF_TEXT;
use super::name::FileName;

const SECTOR: usize = 512;
const BLOCK: usize = 1024;
const RECORD: usize = 128;
const DIRECTORY_BLOCKS: u8 = 2;
const BLOCKS_PER_EXTENT: usize = 16;
const EXTENT: usize = BLOCKS_PER_EXTENT * BLOCK;
const USERS: u8 = 16;
/// Fills a fresh disc, and marks a free directory entry.
const UNUSED: u8 = 0xE5;
/// The disc controller's status bit for a wrong CRC.
const DATA_ERROR: u8 = 0x20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("track 0 is in none of the DATA, SYSTEM and IBM formats, so the disc has no catalogue")]
    UnknownFormat,
    #[error("track {0} has no whole sector &{1:02X}")]
    MissingSector(u8, u8),
    #[error("sector &{1:02X} of track {0} was imaged with a data error")]
    BadSector(u8, u8),
    #[error("the directory gives no place for the kilobyte at byte {0}")]
    Hole(usize),
    #[error("{0} is not on the disc")]
    NotFound(FileName),
    #[error("{0} is on the disc already")]
    Exists(FileName),
    #[error("the disc is full: {name} needs {needed} KB, and {free} KB are free")]
    DiscFull {
        name: FileName,
        needed: usize,
        free: usize,
    },
    #[error("the directory is full: its 64 entries leave no room for {0}")]
    DirectoryFull(FileName),
}

/// A directory entry: up to 16 KB of a file.
#[derive(Clone, Copy, Debug)]
struct Extent([u8; 32]);

impl Extent {
    fn new(user: u8, name: FileName, number: u8, length: usize, blocks: &[u8]) -> Self {
        let mut bytes = [0; 32];
        let counts = [number, 0, 0, length.div_ceil(RECORD) as u8];
        let fields = [&[user][..], &name.0, &counts, blocks].concat();
        bytes[..fields.len()].copy_from_slice(&fields);
        Self(bytes)
    }

    fn user(&self) -> u8 {
        self.0[0]
    }

    fn name(&self) -> FileName {
        FileName(std::array::from_fn(|at| self.0[1 + at] & 0x7F))
    }

    /// Whether it is read-only, and hidden: the top bits of the extension's first two letters.
    fn attributes(&self) -> [bool; 2] {
        [9, 10].map(|at| self.0[at] & 0x80 != 0)
    }

    fn start(&self) -> usize {
        usize::from(self.0[12] & 0x1F) * EXTENT
    }

    /// CP/M 3 and cpmtools note how much of the last record is used. AMSDOS leaves that at 0.
    fn end(&self) -> usize {
        let length = (RECORD * usize::from(self.0[15])).min(EXTENT);
        let unused = match usize::from(self.0[13]) {
            used @ 1..RECORD => RECORD - used,
            _ => 0,
        };
        self.start() + length.saturating_sub(unused)
    }

    /// 0 stands for none.
    fn blocks(&self) -> &[u8] {
        &self.0[16..]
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

fn sector(disc: &Disc, (track, record): (u8, u8)) -> Result<&Sector, FileError> {
    (disc.track(track, 0))
        .and_then(|track| track.sectors.iter().find(|it| it.id.record == record))
        .filter(|sector| sector.data.len() >= SECTOR)
        .ok_or(FileError::MissingSector(track, record))
}

fn write_block(disc: &mut Disc, format: Format, block: u8, bytes: &[u8]) -> Result<(), FileError> {
    for ((track, record), half) in format.places(block).into_iter().zip(bytes.chunks(SECTOR)) {
        let sector = (disc.track_mut(track, 0))
            .and_then(|track| track.sectors.iter_mut().find(|it| it.id.record == record))
            .filter(|sector| sector.data.len() >= SECTOR)
            .ok_or(FileError::MissingSector(track, record))?;
        sector.data[..half.len()].copy_from_slice(half);
    }
    Ok(())
}

struct Directory {
    format: Format,
    /// Those of a missing sector count as free.
    extents: Vec<Extent>,
    missing: Vec<FileError>,
}

impl Directory {
    fn read(disc: &Disc) -> Result<Self, FileError> {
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

    fn write(&self, disc: &mut Disc) -> Result<(), FileError> {
        let bytes: Vec<u8> = self.extents.iter().flat_map(|extent| extent.0).collect();
        let mut blocks = (0..).zip(bytes.chunks(BLOCK));
        blocks.try_for_each(|(block, bytes)| write_block(disc, self.format, block, bytes))
    }

    fn files(&self) -> Vec<Entry> {
        let mut extents: Vec<_> = self.extents.iter().filter(|it| it.user() < USERS).collect();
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
    fn free_blocks(&self, disc: &Disc) -> Vec<u8> {
        let mut is_claimed = [false; 256];
        let claims = self.extents.iter().filter(|extent| extent.user() != UNUSED);
        (claims.flat_map(Extent::blocks)).for_each(|&block| is_claimed[usize::from(block)] = true);
        let is_sound = |place| sector(disc, place).is_ok_and(|it| it.status1 & DATA_ERROR == 0);
        (DIRECTORY_BLOCKS..self.format.blocks())
            .filter(|&block| !is_claimed[usize::from(block)])
            .filter(|&block| self.format.places(block).into_iter().all(is_sound))
            .collect()
    }
}

/// The files, by user number and then by name.
pub(crate) fn catalogue(disc: &Disc) -> Result<Vec<Entry>, FileError> {
    Ok(Directory::read(disc)?.files())
}

/// The sectors of the directory that are missing, and so may hide files.
pub(crate) fn directory_damage(disc: &Disc) -> Result<Vec<FileError>, FileError> {
    Ok(Directory::read(disc)?.missing)
}

pub(crate) fn free_kilobytes(disc: &Disc) -> Result<usize, FileError> {
    Ok(Directory::read(disc)?.free_blocks(disc).len())
}

/// A file as it is stored, with zeros for what cannot be read, and why it cannot.
pub(crate) fn rescue(disc: &Disc, entry: &Entry) -> Result<(Vec<u8>, Vec<FileError>), FileError> {
    let (format, mut stored, mut damage) = (Format::of(disc)?, vec![0; entry.size], Vec::new());
    for (part, start) in stored.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
        let extent = (entry.extents.iter()).find(|it| it.start() == start / EXTENT * EXTENT);
        let block = extent.map_or(0, |extent| extent.blocks()[start % EXTENT / BLOCK]);
        if block == 0 {
            damage.push(FileError::Hole(start));
            continue;
        }
        for (half, place) in part.chunks_mut(SECTOR).zip(format.places(block)) {
            match sector(disc, place) {
                Ok(sector) => {
                    half.copy_from_slice(&sector.data[..half.len()]);
                    let is_bad = sector.status1 & DATA_ERROR != 0;
                    damage.extend(is_bad.then_some(FileError::BadSector(place.0, place.1)));
                }
                Err(error) => damage.push(error),
            }
        }
    }
    Ok((stored, damage))
}

/// A file of user 0, as it is stored.
pub(crate) fn read(disc: &Disc, name: FileName) -> Result<Vec<u8>, FileError> {
    let entry = (catalogue(disc)?.into_iter())
        .find(|entry| (entry.user, entry.name) == (0, name))
        .ok_or(FileError::NotFound(name))?;
    let (stored, damage) = rescue(disc, &entry)?;
    damage.into_iter().next().map_or(Ok(stored), Err)
}

/// Adds a file for user 0. On an error the disc is unchanged.
pub(crate) fn write(disc: &mut Disc, name: FileName, stored: &[u8]) -> Result<(), FileError> {
    write_for(disc, 0, name, stored)
}

/// On an error the disc is unchanged.
pub(crate) fn write_for(
    disc: &mut Disc,
    user: u8,
    name: FileName,
    stored: &[u8],
) -> Result<(), FileError> {
    let mut directory = Directory::read(disc)?;
    if let Some(missing) = directory.missing.pop() {
        return Err(missing);
    }
    if (directory.extents.iter()).any(|it| (it.user(), it.name()) == (user, name)) {
        return Err(FileError::Exists(name));
    }
    let (free, needed) = (directory.free_blocks(disc), stored.len().div_ceil(BLOCK));
    let blocks = free.get(..needed).ok_or(FileError::DiscFull {
        name,
        needed,
        free: free.len(),
    })?;
    let mut slots = directory
        .extents
        .iter_mut()
        .filter(|it| it.user() == UNUSED);
    for number in 0..stored.len().div_ceil(EXTENT).max(1) {
        let own = blocks
            .chunks(BLOCKS_PER_EXTENT)
            .nth(number)
            .unwrap_or_default();
        let length = (stored.len() - number * EXTENT).min(EXTENT);
        *slots.next().ok_or(FileError::DirectoryFull(name))? =
            Extent::new(user, name, number as u8, length, own);
    }
    let mut padded = stored.to_vec();
    padded.resize(stored.len().next_multiple_of(RECORD), END_OF_TEXT);
    for (&block, bytes) in blocks.iter().zip(padded.chunks(BLOCK)) {
        write_block(disc, directory.format, block, bytes)?;
    }
    directory.write(disc)
}

/// On an error the disc is unchanged.
pub(crate) fn erase(disc: &mut Disc, user: u8, name: FileName) -> Result<(), FileError> {
    let mut directory = Directory::read(disc)?;
    if let Some(missing) = directory.missing.pop() {
        return Err(missing);
    }
    for extent in &mut directory.extents {
        if (extent.user(), extent.name()) == (user, name) {
            extent.0[0] = UNUSED;
        }
    }
    directory.write(disc)
}
