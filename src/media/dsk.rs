//! The `.dsk` image format, standard and extended.

use std::ops::Range;

use super::disc::{Disc, Sector, SectorId, Track, length_of};
use super::image::Partial;

const STANDARD_SIGNATURE: &[u8; 34] = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n";
const EXTENDED_SIGNATURE: &[u8; 34] = b"EXTENDED CPC DSK File\r\nDisk-Info\r\n";
/// Tools vary the rest of a signature.
const FIXED_PART: usize = 8;
const TRACK_SIGNATURE: &[u8; 12] = b"Track-Info\r\n";
const CREATOR: &[u8] = b"gavial";

/// The size of the image's header and of each track's.
const BLOCK: usize = 256;
const CYLINDERS: usize = 0x30;
const SIDES: usize = 0x31;
const STANDARD_TRACK_SIZE: usize = 0x32;
const EXTENDED_TRACK_SIZES: usize = 0x34;
const TRACK_FIELDS: usize = 0x10;
const RATE_AND_MODE: usize = 0x12;
const SECTOR_LIST: usize = 0x18;
const LONGEST_TRACK: usize = 255 * BLOCK;
/// The standard format stores 6 KB of a sector that claims 8 KB or more.
const LONGEST_STANDARD_SECTOR: usize = 0x1800;

/// Why a `.dsk` image cannot be read. Its message gives the place.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct DskError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("not a disc image: it starts with neither \"MV - CPC\" nor \"EXTENDED\"")]
    Signature,
    #[error("the image is cut short inside its header, after {0} bytes")]
    NoHeader(usize),
    #[error("the header gives {0} cylinders and {1} sides, which no disc has")]
    Geometry(u8, u8),
    #[error("track {track}, at byte {offset}: {fault}")]
    Track {
        track: usize,
        offset: usize,
        fault: &'static str,
    },
}

/// What was read from an image.
pub(crate) struct Image {
    pub disc: Disc,
    /// If the file ends early: the first cylinder that is not whole.
    pub cut_short_at: Option<usize>,
}

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    has_signature(bytes, STANDARD_SIGNATURE) || has_signature(bytes, EXTENDED_SIGNATURE)
}

fn has_signature(bytes: &[u8], signature: &[u8]) -> bool {
    bytes
        .get(..FIXED_PART)
        .is_some_and(|start| start.eq_ignore_ascii_case(&signature[..FIXED_PART]))
}

/// Of an image that is cut short, every whole sector is kept.
pub(crate) fn read(bytes: &[u8]) -> Result<Image, DskError> {
    read_with_places(bytes).map(|(image, _)| image)
}

/// With where each track is in the image, or would be if that were whole.
fn read_with_places(bytes: &[u8]) -> Result<(Image, Vec<Range<usize>>), DskError> {
    if !is_image(bytes) {
        return Err(DskError(Cause::Signature));
    }
    let header: &[u8; BLOCK] = bytes
        .first_chunk()
        .ok_or(DskError(Cause::NoHeader(bytes.len())))?;
    let extended = has_signature(bytes, EXTENDED_SIGNATURE);
    // Some tools flag a track's data rate in the top bits of the number of sides.
    let (cylinders, sides) = (header[CYLINDERS], header[SIDES] & 3);
    let count = usize::from(cylinders) * usize::from(sides);
    if !(1..=2).contains(&sides) || count > Disc::MOST_TRACKS {
        return Err(DskError(Cause::Geometry(cylinders, header[SIDES])));
    }
    let (mut tracks, mut offset, mut cut_short_at) = (Vec::new(), BLOCK, None);
    let mut places = Vec::new();
    for index in 0..count {
        let size = if extended {
            usize::from(header[EXTENDED_TRACK_SIZES + index]) * BLOCK
        } else {
            word(header, STANDARD_TRACK_SIZE)
        };
        let cylinder = index / usize::from(sides);
        let block = &bytes[offset.min(bytes.len())..(offset + size).min(bytes.len())];
        if block.len() < size {
            cut_short_at.get_or_insert(cylinder);
        }
        tracks.push(read_track(block, extended).map_err(|fault| {
            DskError(Cause::Track {
                track: cylinder,
                offset,
                fault,
            })
        })?);
        places.push(offset..offset + size);
        offset += size;
    }
    let disc = Disc::from_tracks(sides, tracks);
    Ok((Image { disc, cut_short_at }, places))
}

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn read_track(block: &[u8], extended: bool) -> Result<Track, &'static str> {
    let Some((header, mut data)) = block.split_first_chunk::<BLOCK>() else {
        return Ok(Track::default());
    };
    if !header.starts_with(&TRACK_SIGNATURE[..10]) {
        return if header.iter().all(|&byte| byte == header[0]) {
            Ok(Track::default())
        } else {
            Err("\"Track-Info\" is missing, so the image is damaged")
        };
    }
    let [size, count, gap, filler] = [4, 5, 6, 7].map(|field| header[TRACK_FIELDS + field]);
    if usize::from(count) > Track::MOST_SECTORS {
        return Err("it claims more than the 29 sectors that an image can list");
    }
    let mut sectors = Vec::new();
    for entry in header[SECTOR_LIST..].chunks_exact(8).take(count.into()) {
        let id = SectorId::from_bytes([entry[0], entry[1], entry[2], entry[3]]);
        let slot = if extended {
            word(entry, 6)
        } else {
            length_of(size).min(LONGEST_STANDARD_SECTOR)
        };
        let Some((stored, rest)) = data.split_at_checked(slot) else {
            break;
        };
        let length = if extended {
            slot
        } else {
            slot.min(id.length())
        };
        sectors.push(Sector {
            id,
            status1: entry[4],
            status2: entry[5],
            data: stored[..length].to_vec(),
        });
        data = rest;
    }
    Ok(Track {
        size,
        gap,
        filler,
        sectors,
    })
}

fn stored_size(track: &Track) -> usize {
    let data: usize = track.sectors.iter().map(|sector| sector.data.len()).sum();
    match track.sectors.len() {
        0 => 0,
        _ => (BLOCK + data).next_multiple_of(BLOCK).min(LONGEST_TRACK),
    }
}

/// Whether all its sectors have the track's size, which is all that a standard image can tell.
fn is_regular(track: &Track) -> bool {
    let length = length_of(track.size);
    length <= LONGEST_STANDARD_SECTOR
        && track
            .sectors
            .iter()
            .all(|it| it.id.size == track.size && it.data.len() == length)
}

fn write_track(image: &mut Vec<u8>, track: &Track, [cylinder, side]: [u8; 2], extended: bool) {
    let start = image.len();
    image.extend(TRACK_SIGNATURE);
    image.resize(start + TRACK_FIELDS, 0);
    let count = track.sectors.len() as u8;
    image.extend([
        cylinder,
        side,
        0,
        0,
        track.size,
        count,
        track.gap,
        track.filler,
    ]);
    for sector in &track.sectors {
        let length = if extended { sector.data.len() } else { 0 };
        image.extend(sector.id.to_bytes());
        image.extend([sector.status1, sector.status2]);
        image.extend((length as u16).to_le_bytes());
    }
    image.resize(start + BLOCK, 0);
    for sector in &track.sectors {
        image.extend(&sector.data);
    }
    image.resize(start + stored_size(track), 0);
}

/// The image `old` with a disc that may have changed. Tracks that keep their sectors are changed where
/// they lie, so nothing else is touched.
pub(super) fn rewrite(old: &[u8], disc: &Disc) -> Result<Partial<Vec<u8>>, DskError> {
    let (Image { disc: before, .. }, places) = read_with_places(old)?;
    let layout = |track: &Track| {
        let sectors = track.sectors.iter().map(|it| (it.id, it.data.len()));
        (track.size, sectors.collect::<Vec<_>>())
    };
    let pairs = || before.tracks().iter().zip(disc.tracks());
    let is_alike = (before.sides(), before.cylinders()) == (disc.sides(), disc.cylinders())
        && pairs().all(|(old, new)| layout(old) == layout(new));
    if !is_alike {
        return Ok(rebuild(old, &before, &places, disc));
    }
    let (mut image, extended) = (old.to_vec(), has_signature(old, EXTENDED_SIGNATURE));
    for ((_, track), place) in pairs().zip(places).filter(|((old, new), _)| old != new) {
        let block = &mut image[place.start..];
        block[TRACK_FIELDS + 6..][..2].copy_from_slice(&[track.gap, track.filler]);
        let mut at = BLOCK;
        for (sector, entry) in track.sectors.iter().zip((SECTOR_LIST..).step_by(8)) {
            block[entry + 4..][..2].copy_from_slice(&[sector.status1, sector.status2]);
            block[at..][..sector.data.len()].copy_from_slice(&sector.data);
            at += if extended {
                sector.data.len()
            } else {
                length_of(track.size).min(LONGEST_STANDARD_SECTOR)
            };
        }
    }
    Ok(Partial {
        value: image,
        loss: None,
    })
}

/// For a disc that has been formatted anew in part. The maker's name, each other track's data rate
/// and recording mode, and what follows the tracks are carried over.
fn rebuild(old: &[u8], before: &Disc, places: &[Range<usize>], disc: &Disc) -> Partial<Vec<u8>> {
    let mut image = disc.to_dsk();
    image[EXTENDED_SIGNATURE.len()..CYLINDERS]
        .copy_from_slice(&old[EXTENDED_SIGNATURE.len()..CYLINDERS]);
    let mut start = BLOCK;
    for (index, track) in disc.tracks().iter().enumerate() {
        let ids = |track: &Track| Vec::from_iter(track.sectors.iter().map(|it| it.id));
        if !track.sectors.is_empty() && before.tracks().get(index).map(ids) == Some(ids(track)) {
            let fields = &old[places[index].start + RATE_AND_MODE..][..2];
            image[start + RATE_AND_MODE..][..2].copy_from_slice(fields);
        }
        start += stored_size(track);
    }
    let rest = old
        .get(places.last().map_or(BLOCK, |last| last.end)..)
        .unwrap_or_default();
    // That list has an entry for each sector, and would now give them to the wrong ones.
    if rest.starts_with(b"Offset-Info") {
        let loss = "its Offset-Info is dropped, as a track was formatted anew";
        return Partial {
            value: image,
            loss: Some(loss.into()),
        };
    }
    image.extend(rest);
    Partial {
        value: image,
        loss: None,
    }
}

impl Disc {
    /// Reads a standard or extended `.dsk` image. Of one that is cut short, it keeps every whole sector.
    pub fn from_dsk(bytes: &[u8]) -> Result<Self, DskError> {
        read(bytes).map(|image| image.disc)
    }

    /// A `.dsk` image: a standard one, unless only an extended one can describe the disc.
    pub fn to_dsk(&self) -> Vec<u8> {
        let track_size = self.tracks().first().map_or(0, stored_size);
        let standard = track_size > 0
            && self
                .tracks()
                .iter()
                .all(|it| stored_size(it) == track_size && is_regular(it));
        let mut image = if standard {
            [STANDARD_SIGNATURE, CREATOR].concat()
        } else {
            [EXTENDED_SIGNATURE, CREATOR].concat()
        };
        image.resize(BLOCK, 0);
        (image[CYLINDERS], image[SIDES]) = (self.cylinders() as u8, self.sides());
        if standard {
            image[STANDARD_TRACK_SIZE..][..2].copy_from_slice(&(track_size as u16).to_le_bytes());
        }
        for (index, track) in (0..).zip(self.tracks()) {
            if !standard {
                image[EXTENDED_TRACK_SIZES + usize::from(index)] =
                    (stored_size(track) / BLOCK) as u8;
            }
            let place = [index / self.sides(), index % self.sides()];
            write_track(&mut image, track, place, !standard);
        }
        image
    }
}
