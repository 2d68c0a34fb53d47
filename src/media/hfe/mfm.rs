//! A track as the MFM cells that the head meets, the first in the lowest bit of a byte.

use crate::media::crc::crc16;
use crate::media::disc::{Sector, SectorId, Track};

const GAP: u8 = 0x4E;
/// The bytes that announce a mark, &C2 and &A1, as the cells they are written in: one clock is left out.
const INDEX_SYNC: u16 = 0x5224;
const SECTOR_SYNC: u16 = 0x4489;
/// The latter as it counts in a CRC.
const SECTOR_SYNC_BYTE: u8 = 0xA1;
const INDEX_MARK: u8 = 0xFC;
const ID_MARK: u8 = 0xFE;
const DATA_MARK: u8 = 0xFB;
const DELETED_MARK: u8 = 0xF8;
/// The controller's status bits: no data field, in both ST1 and ST2; and deleted data, in ST2.
const NO_DATA: u8 = 0x01;
const DELETED: u8 = 0x40;
/// How many bytes after its header a sector's data can start.
const LATEST_DATA: usize = 60;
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

    fn field(&mut self, mark: u8, content: &[u8], is_damaged: bool) {
        self.mark(SECTOR_SYNC, mark);
        self.bytes(content);
        self.bytes(&(field_crc(mark, content) ^ u16::from(is_damaged)).to_be_bytes());
    }
}

fn field_crc(mark: u8, content: &[u8]) -> u16 {
    crc16(&[&[SECTOR_SYNC_BYTE; 3][..], &[mark], content].concat())
}

/// One revolution.
pub(super) fn encode(track: Option<&Track>) -> Vec<u8> {
    let mut cells = Cells::default();
    if let Some(track) = track {
        cells.gap_until(INDEX_FIELD);
        cells.mark(INDEX_SYNC, INDEX_MARK);
        for (sector, offset) in track.sectors.iter().zip(track.sector_offsets()) {
            cells.gap_until(offset);
            let is_data_damaged = sector.is_data_damaged();
            let is_id_damaged = sector.is_id_damaged();
            cells.field(ID_MARK, &sector.id.to_bytes(), is_id_damaged);
            if sector.status2 & NO_DATA == 0 {
                let mark = if sector.status2 & DELETED == 0 {
                    DATA_MARK
                } else {
                    DELETED_MARK
                };
                cells.gap_until(offset + DATA_FIELD);
                cells.field(mark, sector.copy(0), is_data_damaged);
            }
        }
    }
    cells.gap_until(Track::RAW_BYTES);
    let words = cells.0[..Track::RAW_BYTES].iter();
    words
        .flat_map(|cells| cells.reverse_bits().to_le_bytes())
        .collect()
}

/// The cells of one revolution, which go round and round.
struct Revolution<'a>(&'a [u8]);

impl Revolution<'_> {
    fn cell(&self, index: usize) -> u8 {
        self.0[index / 8 % self.0.len()] >> (index % 8) & 1
    }

    /// The bytes whose cells start here.
    fn bytes(&self, start: usize, count: usize) -> Vec<u8> {
        let byte =
            |first: usize| (0..8).fold(0, |byte, bit| byte << 1 | self.cell(first + 2 * bit + 1));
        (0..count).map(|index| byte(start + 16 * index)).collect()
    }

    /// Each mark, with the cell at which its content starts.
    fn marks(&self) -> Vec<(u8, usize)> {
        const SYNCS: u64 = SECTOR_SYNC as u64 * 0x1_0001_0001;
        let (mut recent, mut marks) = (0u64, Vec::new());
        for index in 0..8 * self.0.len() {
            recent = recent << 1 | u64::from(self.cell(index));
            if recent & 0xFFFF_FFFF_FFFF == SYNCS {
                marks.push((self.bytes(index + 1, 1)[0], index + 17));
            }
        }
        marks
    }

    /// The content of a field, and whether its CRC is wrong.
    fn field(&self, (mark, start): (u8, usize), length: usize) -> (Vec<u8>, bool) {
        let mut content = self.bytes(start, length + 2);
        let crc = content.split_off(length);
        let is_damaged = crc != field_crc(mark, &content).to_be_bytes();
        (content, is_damaged)
    }

    /// The sector whose header has the first of these marks.
    fn sector(&self, marks: &[(u8, usize)]) -> Sector {
        let (id, is_id_damaged) = self.field(marks[0], 4);
        let mut sector = Sector {
            id: SectorId::from_bytes([id[0], id[1], id[2], id[3]]),
            status1: if is_id_damaged { Sector::CRC_ERROR } else { 0 },
            status2: 0,
            data: Vec::new(),
        };
        match marks
            .get(1)
            .filter(|next| next.1 - marks[0].1 <= 16 * LATEST_DATA)
        {
            Some(&field @ (mark @ (DATA_MARK | DELETED_MARK), _)) => {
                let (data, is_damaged) =
                    self.field(field, sector.id.length().min(Track::RAW_BYTES));
                let error = if is_damaged { Sector::CRC_ERROR } else { 0 };
                sector.status1 |= error;
                sector.status2 = error | if mark == DELETED_MARK { DELETED } else { 0 };
                sector.data = data;
            }
            _ => (sector.status1, sector.status2) = (sector.status1 | NO_DATA, NO_DATA),
        }
        sector
    }
}

pub(super) fn decode(cells: &[u8]) -> Track {
    /// What AMSDOS formats with. The cells do not tell.
    const FILLER: u8 = 0xE5;
    let revolution = Revolution(cells);
    let marks = revolution.marks();
    let headers: Vec<usize> = (0..marks.len())
        .filter(|&it| marks[it].0 == ID_MARK)
        .take(Track::MOST_SECTORS)
        .collect();
    let sectors: Vec<Sector> = headers
        .iter()
        .map(|&index| revolution.sector(&marks[index..]))
        .collect();
    let Some(first) = sectors.first() else {
        return Track::default();
    };
    let pitch = headers.get(1).map_or(usize::MAX, |&second| {
        (marks[second].1 - marks[headers[0]].1) / 16
    });
    let gap = pitch.saturating_sub(first.id.length() + Track::SECTOR_OVERHEAD);
    Track {
        size: first.id.size,
        gap: gap.try_into().unwrap_or(GAP),
        filler: FILLER,
        sectors,
    }
}
