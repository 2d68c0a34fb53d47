//! AMSDOS's file system, which is CP/M 2.2's: 64 directory entries and blocks of 1 KB.

mod check;
mod directory;
mod format;

pub(crate) use check::faults;
pub(crate) use directory::Entry;
use directory::{Directory, Extent};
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
/// Those that CP/M has. `|USER` can give a file a higher number, which some programs use to hide it.
const USERS: u8 = 16;
/// Fills a fresh disc, and marks a free directory entry.
pub(crate) const UNUSED: u8 = 0xE5;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("track 0 is in none of the DATA, SYSTEM and IBM formats, so the disc has no catalogue")]
    UnknownFormat,
    #[error("it seems to be in {0}, and only the CPC's DATA, SYSTEM and IBM formats are known")]
    OtherFormat(&'static str),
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

fn is_whole(sector: &Sector, record: u8) -> bool {
    sector.id.record == record && sector.data.len() >= SECTOR
}

fn sector(disc: &Disc, (track, record): (u8, u8)) -> Result<&Sector, FileError> {
    disc.track(track, 0)
        .and_then(|track| track.sectors.iter().find(|it| is_whole(it, record)))
        .ok_or(FileError::MissingSector(track, record))
}

fn write_block(disc: &mut Disc, format: Format, block: u8, bytes: &[u8]) -> Result<(), FileError> {
    for ((track, record), half) in format.places(block).into_iter().zip(bytes.chunks(SECTOR)) {
        let sector = disc
            .track_mut(track, 0)
            .and_then(|track| track.sectors.iter_mut().find(|it| is_whole(it, record)))
            .ok_or(FileError::MissingSector(track, record))?;
        sector.data[..half.len()].copy_from_slice(half);
    }
    Ok(())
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
        let Some(block) = entry.block_at(start) else {
            damage.push(FileError::Hole(start));
            continue;
        };
        for (half, place) in part.chunks_mut(SECTOR).zip(format.places(block)) {
            match sector(disc, place) {
                Ok(sector) => {
                    half.copy_from_slice(&sector.data[..half.len()]);
                    damage.extend(
                        sector
                            .has_crc_error()
                            .then_some(FileError::BadSector(place.0, place.1)),
                    );
                }
                Err(error) => damage.push(error),
            }
        }
    }
    Ok((stored, damage))
}

/// A file of user 0, as it is stored.
pub(crate) fn read(disc: &Disc, name: FileName) -> Result<Vec<u8>, FileError> {
    let entry = catalogue(disc)?
        .into_iter()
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
    let mut directory = Directory::read_to_change(disc)?;
    if directory.extents.iter().any(|it| it.belongs_to(user, name)) {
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
    let mut directory = Directory::read_to_change(disc)?;
    for extent in &mut directory.extents {
        if extent.belongs_to(user, name) {
            extent.erase();
        }
    }
    directory.write(disc)
}
