//! A floppy disc, as the disc controller finds it: tracks of sectors with headers.

/// A sector's header: C, H, R and N in the controller's data sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SectorId {
    pub cylinder: u8,
    pub head: u8,
    pub record: u8,
    pub size: u8,
}

impl SectorId {
    pub fn from_bytes([cylinder, head, record, size]: [u8; 4]) -> Self {
        Self {
            cylinder,
            head,
            record,
            size,
        }
    }

    pub fn to_bytes(self) -> [u8; 4] {
        [self.cylinder, self.head, self.record, self.size]
    }

    /// The length that the size code stands for.
    pub fn length(self) -> usize {
        length_of(self.size)
    }
}

pub(super) fn length_of(size: u8) -> usize {
    128 << size.min(8)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sector {
    pub id: SectorId,
    /// The controller's ST1 and ST2 on reading it, which record damage and deleted marks.
    pub status1: u8,
    pub status2: u8,
    /// May be shorter than the header says, or hold several readings of a weak sector.
    pub data: Vec<u8>,
}

impl Sector {
    /// The status bit for a wrong CRC: in ST1, and in ST2 too if it is the data's.
    pub(super) const CRC_ERROR: u8 = 0x20;

    pub(super) fn has_crc_error(&self) -> bool {
        self.status1 & Self::CRC_ERROR != 0
    }

    pub fn is_data_damaged(&self) -> bool {
        self.status2 & Self::CRC_ERROR != 0
    }

    pub fn is_id_damaged(&self) -> bool {
        self.has_crc_error() && !self.is_data_damaged()
    }

    /// One reading of the sector. Those of a weak sector take turns.
    pub fn copy(&self, turn: usize) -> &[u8] {
        let length = self.id.length();
        match self.data.len() / length {
            copies @ 2.. if self.data.len().is_multiple_of(length) => {
                &self.data[turn % copies * length..][..length]
            }
            _ => &self.data,
        }
    }
}

/// With no sectors, it is unformatted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Track {
    /// The size code, gap and filler byte that it was formatted with.
    pub size: u8,
    pub gap: u8,
    pub filler: u8,
    /// In the order in which they pass the head.
    pub sectors: Vec<Sector>,
}

impl Track {
    /// What one revolution holds in double density, gaps and all.
    pub const RAW_BYTES: usize = 6250;
    /// From the index hole to the first sector.
    const LEAD_IN: usize = 146;
    /// From a sector's start to its C, H, R and N, and to its data.
    pub const ID_OFFSET: usize = 16;
    pub const DATA_OFFSET: usize = 60;
    /// A sector's bytes other than its data and the gap after it.
    pub const SECTOR_OVERHEAD: usize = Self::DATA_OFFSET + 2;
    /// As many as a disc image can describe.
    pub const MOST_SECTORS: usize = 29;

    /// Formatting on past the index hole wipes the sectors that were written first.
    pub fn formatted(ids: &[SectorId], size: u8, gap: u8, filler: u8) -> Self {
        let length = length_of(size);
        let pitch = length + Self::SECTOR_OVERHEAD + usize::from(gap);
        let fitting = ((Self::RAW_BYTES + usize::from(gap)) / pitch).clamp(1, Self::MOST_SECTORS);
        let sector = |&id: &SectorId| Sector {
            id,
            status1: 0,
            status2: 0,
            data: vec![filler; length.min(id.length()).min(Self::RAW_BYTES)],
        };
        let sectors = ids[ids.len().saturating_sub(fitting)..]
            .iter()
            .map(sector)
            .collect();
        Self {
            size,
            gap,
            filler,
            sectors,
        }
    }

    /// Where each sector starts, in bytes from the index hole. Images do not record this, so the
    /// gap shrinks, and then the sectors overlap, until all fit.
    pub fn sector_offsets(&self) -> Vec<usize> {
        let room = Self::RAW_BYTES - Self::LEAD_IN;
        let extent =
            |sector: &Sector| sector.data.len().min(sector.id.length()) + Self::SECTOR_OVERHEAD;
        let total: usize = self.sectors.iter().map(extent).sum();
        let spare = room.saturating_sub(total) / self.sectors.len().max(1);
        let gap = spare.min(self.gap.into());
        let mut next = 0;
        self.sectors
            .iter()
            .map(|sector| {
                let offset = Self::LEAD_IN + next * room / total.max(room);
                next += extent(sector) + gap;
                offset
            })
            .collect()
    }
}

/// A disc, ready to be put in a `Machine` or saved as a `.dsk` image.
#[derive(Clone, PartialEq, Eq)]
pub struct Disc {
    sides: u8,
    /// Cylinder by cylinder, each with all its sides.
    tracks: Vec<Track>,
}

impl Disc {
    /// As many as an extended image can describe.
    pub(crate) const MOST_TRACKS: usize = 204;

    /// `sides` is 1 or 2.
    pub(crate) fn from_tracks(sides: u8, mut tracks: Vec<Track>) -> Self {
        tracks.resize(
            tracks.len().next_multiple_of(sides.into()),
            Track::default(),
        );
        Self { sides, tracks }
    }

    pub(crate) fn sides(&self) -> u8 {
        self.sides
    }

    pub(crate) fn cylinders(&self) -> usize {
        self.tracks.len() / usize::from(self.sides)
    }

    pub(crate) fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    fn index(&self, cylinder: u8, side: u8) -> Option<usize> {
        let index = usize::from(cylinder) * usize::from(self.sides) + usize::from(side);
        (side < self.sides && index < Self::MOST_TRACKS).then_some(index)
    }

    pub(crate) fn track(&self, cylinder: u8, side: u8) -> Option<&Track> {
        self.tracks.get(self.index(cylinder, side)?)
    }

    /// A track past the last is added, unformatted.
    pub(crate) fn track_mut(&mut self, cylinder: u8, side: u8) -> Option<&mut Track> {
        let index = self.index(cylinder, side)?;
        let count = (index + 1).next_multiple_of(self.sides.into());
        self.tracks
            .resize(self.tracks.len().max(count), Track::default());
        self.tracks.get_mut(index)
    }
}

impl std::fmt::Debug for Disc {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "Disc({} cylinders, {} sides)",
            self.cylinders(),
            self.sides
        )
    }
}
