//! The `.hfe` image format of HxC and Gotek drives: each track as the MFM cells that the head meets.

mod mfm;

use super::disc::{Disc, Sector, Track};
use super::dsk::Image;
use super::image::Partial;

const SIGNATURE: &[u8; 8] = b"HXCPICFE";
/// Version 3 mixes opcodes for the drive among the cells.
const SIGNATURE_3: &[u8; 8] = b"HXCHFEV3";
const REVISION: u8 = 0;
const BLOCK: usize = 512;
/// A block holds so many bytes of side 0, then as many of side 1.
const HALF: usize = BLOCK / 2;
const KILOBITS_PER_SECOND: u16 = 250;
const REVOLUTIONS_PER_MINUTE: u16 = 300;
const MFM: u8 = 0;
const CPC_INTERFACE: u8 = 6;

// Where things are in the header.
const CYLINDERS: usize = 9;
const SIDES: usize = 10;
const TRACK_LIST: usize = 18;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HfeError {
    #[error("not an .hfe image: it does not start with \"HXCPICFE\" and a whole header")]
    Header,
    #[error("the header gives {0} cylinders and {1} sides, which no disc has")]
    Geometry(u8, u8),
}

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) || bytes.starts_with(SIGNATURE_3)
}

pub(crate) fn write(disc: &Disc) -> Vec<u8> {
    let cylinders = disc.cylinders() as u8;
    let mut image = SIGNATURE.to_vec();
    image.extend([REVISION, cylinders, disc.sides(), MFM]);
    image.extend(
        [KILOBITS_PER_SECOND, REVOLUTIONS_PER_MINUTE]
            .map(u16::to_le_bytes)
            .concat(),
    );
    // Then an unused byte, and the block of the track list. &FF leaves the rest at its defaults.
    image.extend([CPC_INTERFACE, 1, 1, 0]);
    image.resize(BLOCK, 0xFF);

    let length = 4 * Track::RAW_BYTES;
    let first = 1 + (4 * disc.cylinders()).div_ceil(BLOCK);
    for cylinder in 0..disc.cylinders() {
        let entry = [first + cylinder * length.div_ceil(BLOCK), length];
        image.extend(entry.map(|it| (it as u16).to_le_bytes()).concat());
    }
    image.resize(first * BLOCK, 0xFF);
    for cylinder in 0..cylinders {
        let [front, back] = [0, 1].map(|side| mfm::encode(disc.track(cylinder, side)));
        for half in front
            .chunks(HALF)
            .zip(back.chunks(HALF))
            .flat_map(<[_; 2]>::from)
        {
            image.extend(half);
            image.resize(image.len().next_multiple_of(HALF), 0);
        }
    }
    image
}

/// Where in an image each byte of each track's cells is, or would be if the image were whole.
fn places(
    image: &[u8],
) -> Result<(u8, Vec<impl Iterator<Item = usize> + Clone + use<>>), HfeError> {
    let header: &[u8; BLOCK] = image
        .first_chunk()
        .filter(|_| is_image(image))
        .ok_or(HfeError::Header)?;
    let (cylinders, sides) = (header[CYLINDERS], header[SIDES]);
    if !(1..=2).contains(&sides) || usize::from(cylinders) * usize::from(sides) > Disc::MOST_TRACKS
    {
        return Err(HfeError::Geometry(cylinders, sides));
    }
    let word = |at: usize| match image.get(at..at + 2) {
        Some(&[low, high]) => usize::from(u16::from_le_bytes([low, high])),
        _ => usize::from(u16::MAX),
    };
    let mut tracks = Vec::new();
    for entry in (word(TRACK_LIST) * BLOCK..)
        .step_by(4)
        .take(cylinders.into())
    {
        for side in 0..usize::from(sides) {
            let start = word(entry) * BLOCK + side * HALF;
            tracks.push(
                (0..word(entry + 2) / 2).map(move |it| start + it / HALF * BLOCK + it % HALF),
            );
        }
    }
    Ok((sides, tracks))
}

/// Of an image that is cut short, the tracks that are there are kept.
pub(crate) fn read(image: &[u8]) -> Result<Image, HfeError> {
    let (sides, places) = places(image)?;
    let (mut tracks, mut cut_short_at) = (Vec::new(), None);
    for (index, place) in places.into_iter().enumerate() {
        let cells: Option<Vec<u8>> = place.map(|at| image.get(at).copied()).collect();
        if cells.is_none() {
            cut_short_at.get_or_insert(index / usize::from(sides));
        }
        let cells = cells.unwrap_or_default();
        tracks.push(if image.starts_with(SIGNATURE_3) {
            mfm::decode(&without_opcodes(&cells))
        } else {
            mfm::decode(&cells)
        });
    }
    let disc = Disc::from_tracks(sides, tracks);
    Ok(Image { disc, cut_short_at })
}

/// The cells of a track of version 3. An opcode is a byte that starts with four ones, as no MFM does.
fn without_opcodes(mut bytes: &[u8]) -> Vec<u8> {
    const SET_RATE: u8 = 0xF2u8.reverse_bits();
    const SKIP_CELLS: u8 = 0xF3u8.reverse_bits();
    const RANDOM: u8 = 0xF4u8.reverse_bits();
    let mut cells = Vec::new();
    let mut add = |byte: u8, first: u8| cells.extend((first..8).map(|bit| byte >> bit & 1));
    loop {
        bytes = match bytes {
            [] => break,
            [SET_RATE, _, rest @ ..] => rest,
            [SKIP_CELLS, count, byte, rest @ ..] => {
                add(*byte, count.reverse_bits());
                rest
            }
            [opcode, rest @ ..] if opcode & 0x0F == 0x0F && *opcode != RANDOM => rest,
            [byte, rest @ ..] => {
                add(*byte, 0);
                rest
            }
        };
    }
    let byte = |eight: &[u8]| eight.iter().rev().fold(0, |byte, cell| byte << 1 | cell);
    cells.chunks(8).map(byte).collect()
}

/// What [`write`] cannot carry over, if anything.
pub(super) fn loss(disc: &Disc) -> Option<String> {
    let content = |it: &Sector| (it.id, it.data.clone());
    let survives = |track: &Track| {
        let again = mfm::decode(&mfm::encode(Some(track)));
        again
            .sectors
            .iter()
            .map(content)
            .eq(track.sectors.iter().map(content))
    };
    let track =
        disc.tracks().iter().position(|track| !survives(track))? / usize::from(disc.sides());
    Some(format!(
        "track {track} has weak, overlapping or incomplete sectors, which an .hfe does not keep as they are"
    ))
}

/// The image `old` with a disc that may have changed. Only the tracks that have are written anew.
pub(super) fn rewrite(old: &[u8], disc: &Disc) -> Result<Partial<Vec<u8>>, HfeError> {
    let (before, (_, places)) = (read(old)?, places(old)?);
    let mut image = old.to_vec();
    let mut fits =
        before.cut_short_at.is_none() && before.disc.tracks().len() == disc.tracks().len();
    for ((was, track), place) in before.disc.tracks().iter().zip(disc.tracks()).zip(places) {
        if fits && was.sectors != track.sectors {
            // The gap at the end of the track takes up any difference in length.
            let cells = mfm::encode(Some(track));
            let gap = cells[cells.len() - 2..].iter().cycle();
            let cells: Vec<u8> = cells
                .iter()
                .chain(gap)
                .take(place.clone().count())
                .copied()
                .collect();
            fits = mfm::decode(&cells).sectors == track.sectors;
            for (at, cell) in place.zip(cells) {
                image[at] = cell;
            }
        }
    }
    if fits {
        return Ok(Partial {
            value: image,
            loss: None,
        });
    }
    let anew = "it is written anew, as the disc no longer fits its tracks";
    Ok(Partial {
        value: write(disc),
        loss: Some(loss(disc).unwrap_or(anew.into())),
    })
}
