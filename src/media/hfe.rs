//! The `.hfe` image format of HxC and Gotek drives: each track as the MFM cells that the head meets.

use super::crc::crc16;
use super::disc::{Disc, Track};

const SIGNATURE: &[u8; 8] = b"HXCPICFE";
const REVISION: u8 = 0;
const BLOCK: usize = 512;
/// A block holds so many bytes of side 0, then as many of side 1.
const HALF: usize = BLOCK / 2;
const KILOBITS_PER_SECOND: u16 = 250;
const REVOLUTIONS_PER_MINUTE: u16 = 300;
const MFM: u8 = 0;
const CPC_INTERFACE: u8 = 6;

const GAP: u8 = 0x4E;
/// The bytes that announce a mark, &C2 and &A1, as the cells they are written in: one clock is left out.
const INDEX_SYNC: u16 = 0x5224;
const SECTOR_SYNC: u16 = 0x4489;
/// The latter as it counts in a CRC.
const SECTOR_SYNC_BYTE: u8 = 0xA1;
const INDEX_MARK: u8 = 0xFC;
const ID_MARK: u8 = 0xFE;
const DATA_MARK: u8 = 0xFB;
/// Where the index mark's field starts on a track, and the data's in a sector.
const INDEX_FIELD: usize = 80;
const DATA_FIELD: usize = Track::DATA_OFFSET - Track::ID_OFFSET;

/// Sixteen cells to a byte: before each bit, a clock that is set between two zeros.
#[derive(Default)]
struct Cells(Vec<u16>);

impl Cells {
    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let data = (0..8).fold(0, |cells, bit| {
                cells | (u16::from(byte) >> bit & 1) << (2 * bit)
            });
            let previous = self.0.last().map_or(0, |last| last << 15);
            self.0
                .push(data | !(data << 1 | data >> 1 | previous) & 0xAAAA);
        }
    }

    fn gap_until(&mut self, offset: usize) {
        self.bytes(&vec![GAP; offset.saturating_sub(self.0.len())]);
    }

    fn mark(&mut self, sync: u16, mark: u8) {
        self.bytes(&[0; 12]);
        self.0.extend([sync; 3]);
        self.bytes(&[mark]);
    }

    fn field(&mut self, mark: u8, content: &[u8]) {
        self.mark(SECTOR_SYNC, mark);
        self.bytes(content);
        let checked = [&[SECTOR_SYNC_BYTE; 3][..], &[mark], content].concat();
        self.bytes(&crc16(&checked).to_be_bytes());
    }
}

/// One revolution, with the first cell in the lowest bit.
fn revolution(track: Option<&Track>) -> Vec<u8> {
    let mut cells = Cells::default();
    if let Some(track) = track {
        cells.gap_until(INDEX_FIELD);
        cells.mark(INDEX_SYNC, INDEX_MARK);
        for (sector, offset) in track.sectors.iter().zip(track.sector_offsets()) {
            cells.gap_until(offset);
            cells.field(ID_MARK, &sector.id.to_bytes());
            cells.gap_until(offset + DATA_FIELD);
            cells.field(DATA_MARK, sector.copy(0));
        }
    }
    cells.gap_until(Track::RAW_BYTES);
    let words = cells.0[..Track::RAW_BYTES].iter();
    words
        .flat_map(|cells| cells.reverse_bits().to_le_bytes())
        .collect()
}

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// For a disc in an ordinary format: marks of deletion and errors are not carried over.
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
        let [front, back] = [0, 1].map(|side| revolution(disc.track(cylinder, side)));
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
