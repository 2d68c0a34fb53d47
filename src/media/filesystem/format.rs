//! Where each of AMSDOS's formats puts the blocks.

use std::fmt;

use super::{BLOCK, FileError, SECTOR, UNUSED};
use crate::media::disc::{Disc, Sector, SectorId, Track};

const CYLINDERS: u8 = 40;
/// The controller's code for sectors of 512 bytes, and the gap that AMSDOS formats between them.
const SIZE_CODE: u8 = 2;
const GAP: u8 = 0x52;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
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

    pub(super) fn blocks(self) -> u8 {
        let tracks = usize::from(CYLINDERS) - self.reserved_tracks();
        (tracks * self.interleave().len() * SECTOR / BLOCK) as u8
    }

    /// The track and the sector number of each half of a block.
    pub(super) fn places(self, block: u8) -> [(u8, u8); 2] {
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
        let has = |format: Self, count: usize| {
            let records = format.first_sector()..format.first_sector() + count as u8;
            sectors.iter().any(|it| records.contains(&it.id.record))
        };
        let all = [Self::Data, Self::System, Self::Ibm].into_iter();
        // Failing the first sector, any other tells.
        let format = all.clone().find(|&format| has(format, 1)).or_else(|| {
            all.clone()
                .find(|&format| has(format, format.interleave().len()))
        });
        match format {
            Some(format) if !format.is_outgrown_by(sectors) => Ok(format),
            _ => Err(other_format(disc, sectors)
                .map_or(FileError::UnknownFormat, FileError::OtherFormat)),
        }
    }

    /// Whether the first track has more sectors than the IBM format that it passes for, or others.
    /// The blocks are then in other places.
    fn is_outgrown_by(self, sectors: &[Sector]) -> bool {
        let beyond = self.first_sector() + self.interleave().len() as u8;
        let is_foreign = |it: &Sector| it.id.record == beyond || it.id.size != SIZE_CODE;
        self == Self::Ibm && sectors.iter().any(is_foreign)
    }

    /// An empty disc.
    pub fn blank(self) -> Disc {
        let track = |cylinder: u8| {
            let id = |sector: &u8| {
                SectorId::from_bytes([cylinder, 0, self.first_sector() + sector, SIZE_CODE])
            };
            let ids: Vec<_> = self.interleave().iter().map(id).collect();
            Track::formatted(&ids, SIZE_CODE, GAP, UNUSED)
        };
        Disc::from_tracks(1, (0..CYLINDERS).map(track).collect())
    }
}

/// What a disc that AMSDOS cannot read is likely to be, going by the `sectors` of its first track.
fn other_format(disc: &Disc, sectors: &[Sector]) -> Option<&'static str> {
    let first = sectors.iter().min_by_key(|it| it.id.record)?;
    let is_single = disc.sides() == 1 && disc.cylinders() < 2 * usize::from(CYLINDERS);
    Some(match (first.id.record, &first.data[..]) {
        // A jump in 8086 code, and then 512 as the size of a sector.
        (1, [0xEB | 0xE9, _, _, _, _, _, _, _, _, _, _, 0, 2, ..]) => {
            "a format of MS-DOS or the MSX"
        }
        // The disc's own description: its type, its sides, its tracks, and its 9 sectors of 512 bytes.
        (1, [0 | 3, _, _, 9, 2, ..]) => "a format of the Spectrum +3 or the PCW",
        (1, _) if is_single && sectors.len() == 9 => "the format of the Spectrum +3 and the PCW",
        (1, _) if first.id.size == SIZE_CODE => "a format of ROMDOS, Vortex or the PCW",
        (0x11 | 0x21 | 0x31, _) => "a format of ROMDOS",
        (0x51 | 0x81 | 0x91 | 0xA1, _) => "a format of ParaDOS",
        _ => return None,
    })
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Data => "DATA",
            Self::System => "SYSTEM",
            Self::Ibm => "IBM",
        })
    }
}
