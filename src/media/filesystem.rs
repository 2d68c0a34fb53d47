//! AMSDOS's file system, which is CP/M 2.2's: 64 directory entries and blocks of 1 KB.

use std::collections::BTreeMap;

use super::disc::{Disc, SectorId, Track};
use super::name::FileName;

const CYLINDERS: u8 = 40;
const SECTOR: usize = 512;
const BLOCK: usize = 1024;
const RECORD: usize = 128;
const ENTRY: usize = 32;
const DIRECTORY_BLOCKS: u8 = 2;
const BLOCKS_PER_EXTENT: usize = 16;
/// Fills a fresh disc, and marks a free directory entry.
const UNUSED: u8 = 0xE5;
/// Fills a file's last record: to a text file, it is the end.
const END_OF_TEXT: u8 = 0x1A;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Data,
    System,
    Ibm,
}

impl Format {
    fn first_sector(self) -> u8 {
        match self {
            Self::Data => 0xC1,
            Self::System => 0x41,
            Self::Ibm => 0x01,
        }
    }

    fn reserved_tracks(self) -> usize {
        match self {
            Self::Data => 0,
            Self::System => 2,
            Self::Ibm => 1,
        }
    }

    /// The sectors of a track, from 0, in the order that lets AMSDOS read them without waiting.
    fn interleave(self) -> &'static [u8] {
        match self {
            Self::Ibm => &[0, 1, 2, 3, 4, 5, 6, 7],
            _ => &[0, 5, 1, 6, 2, 7, 3, 8, 4],
        }
    }

    fn blocks(self) -> u8 {
        let tracks = usize::from(CYLINDERS) - self.reserved_tracks();
        (tracks * self.interleave().len() * SECTOR / BLOCK) as u8
    }

    /// The track and the sector number of each half of a block.
    fn places(self, block: u8) -> [(u8, u8); 2] {
        let per_track = self.interleave().len();
        [0, 1].map(|half| {
            let sector = 2 * usize::from(block) + half;
            let track = self.reserved_tracks() + sector / per_track;
            (
                track as u8,
                self.first_sector() + (sector % per_track) as u8,
            )
        })
    }

    /// AMSDOS goes by the sector numbers on the first track.
    pub fn of(disc: &Disc) -> Result<Self, FileError> {
        let sectors = disc.track(0, 0).map_or(&[][..], |track| &track.sectors);
        [Self::Data, Self::System, Self::Ibm]
            .into_iter()
            .find(|format| {
                sectors
                    .iter()
                    .any(|it| it.id.record == format.first_sector())
            })
            .ok_or(FileError::UnknownFormat)
    }

    /// An empty disc.
    pub fn blank(self) -> Disc {
        let track = |cylinder: u8| {
            let id =
                |sector: &u8| SectorId::from_bytes([cylinder, 0, self.first_sector() + sector, 2]);
            let ids: Vec<_> = self.interleave().iter().map(id).collect();
            Track::formatted(&ids, 2, 0x52, UNUSED)
        };
        Disc::from_tracks(1, (0..CYLINDERS).map(track).collect())
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("track 0 is in none of the DATA, SYSTEM and IBM formats, so the disc has no catalogue")]
    UnknownFormat,
    #[error("track {0} has no whole sector &{1:02X}")]
    MissingSector(u8, u8),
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

/// A file in the catalogue.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub user: u8,
    pub name: FileName,
    pub hidden: bool,
    /// In whole records of 128 bytes.
    pub size: usize,
    blocks: Vec<u8>,
}

fn read_block(disc: &Disc, format: Format, block: u8) -> Result<Vec<u8>, FileError> {
    let halves = format.places(block).map(|(track, record)| {
        (disc.track(track, 0))
            .and_then(|track| track.sectors.iter().find(|it| it.id.record == record))
            .and_then(|sector| sector.data.get(..SECTOR))
            .ok_or(FileError::MissingSector(track, record))
    });
    Ok(halves.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

fn write_block(disc: &mut Disc, format: Format, block: u8, bytes: &[u8]) -> Result<(), FileError> {
    for ((track, record), half) in format.places(block).into_iter().zip(bytes.chunks(SECTOR)) {
        let data = (disc.track_mut(track, 0))
            .and_then(|track| track.sectors.iter_mut().find(|it| it.id.record == record))
            .and_then(|sector| sector.data.get_mut(..half.len()));
        data.ok_or(FileError::MissingSector(track, record))?
            .copy_from_slice(half);
    }
    Ok(())
}

fn directory(disc: &Disc, format: Format) -> Result<Vec<u8>, FileError> {
    Ok([read_block(disc, format, 0)?, read_block(disc, format, 1)?].concat())
}

/// The files, by user number and then by name.
pub(crate) fn catalogue(disc: &Disc) -> Result<Vec<Entry>, FileError> {
    let directory = directory(disc, Format::of(disc)?)?;
    let mut extents: Vec<_> = directory.chunks(ENTRY).filter(|it| it[0] < 16).collect();
    extents.sort_by_key(|extent| extent[12]);
    let mut files = BTreeMap::new();
    for extent in extents {
        let (user, name) = (
            extent[0],
            FileName(std::array::from_fn(|at| extent[1 + at] & 0x7F)),
        );
        let file = files.entry((user, name)).or_insert(Entry {
            user,
            name,
            hidden: extent[10] & 0x80 != 0,
            size: 0,
            blocks: Vec::new(),
        });
        file.size += RECORD * usize::from(extent[15].min(0x80));
        file.blocks
            .extend(extent[16..].iter().filter(|&&block| block != 0));
    }
    Ok(files.into_values().collect())
}

/// A file of user 0, as it is stored: with its header, in whole records.
pub(crate) fn read(disc: &Disc, name: FileName) -> Result<Vec<u8>, FileError> {
    let format = Format::of(disc)?;
    let entry = (catalogue(disc)?.into_iter())
        .find(|entry| (entry.user, entry.name) == (0, name))
        .ok_or(FileError::NotFound(name))?;
    let mut stored = Vec::new();
    for block in entry.blocks {
        stored.extend(read_block(disc, format, block)?);
    }
    stored.truncate(entry.size);
    Ok(stored)
}

/// Adds a file for user 0. On an error the disc is unchanged.
pub(crate) fn write(disc: &mut Disc, name: FileName, stored: &[u8]) -> Result<(), FileError> {
    let (format, files) = (Format::of(disc)?, catalogue(disc)?);
    if files
        .iter()
        .any(|entry| (entry.user, entry.name) == (0, name))
    {
        return Err(FileError::Exists(name));
    }
    let free: Vec<u8> = (DIRECTORY_BLOCKS..format.blocks())
        .filter(|block| !files.iter().any(|entry| entry.blocks.contains(block)))
        .collect();
    let needed = stored.len().div_ceil(BLOCK);
    let blocks = free.get(..needed).ok_or(FileError::DiscFull {
        name,
        needed,
        free: free.len(),
    })?;

    let mut directory = directory(disc, format)?;
    let mut slots = directory.chunks_mut(ENTRY).filter(|slot| slot[0] == UNUSED);
    for extent in 0..needed.div_ceil(BLOCKS_PER_EXTENT).max(1) {
        let slot = slots.next().ok_or(FileError::DirectoryFull(name))?;
        let first = extent * BLOCKS_PER_EXTENT;
        let own = &blocks[first..needed.min(first + BLOCKS_PER_EXTENT)];
        slot.fill(0);
        slot[1..12].copy_from_slice(&name.0);
        slot[12] = extent as u8;
        slot[15] = (stored.len() - first * BLOCK).div_ceil(RECORD).min(0x80) as u8;
        slot[16..][..own.len()].copy_from_slice(own);
    }

    let mut padded = stored.to_vec();
    padded.resize(stored.len().next_multiple_of(RECORD), END_OF_TEXT);
    let mut changed = disc.clone();
    let content = blocks.iter().copied().zip(padded.chunks(BLOCK));
    for (block, bytes) in content.chain((0..).zip(directory.chunks(BLOCK))) {
        write_block(&mut changed, format, block, bytes)?;
    }
    *disc = changed;
    Ok(())
}
