//! The execution phase of a command that accesses the disc, one sector at a time: find it as it
//! comes round, pass its bytes at the disc's pace, then decide what follows.

use super::command::{Access, Request, exchange_id, st0, st1, st2};
use super::drive::{BYTE, Drive, REVOLUTION, next_index};
use crate::cpc::exchange::Exchange;
use crate::cpc::time::Micros;
use crate::media::disc::{Sector, SectorId, Track};

const CRC_BYTES: u64 = 2;
/// A byte has to be taken or given within this time: the data sheet's 13 µs, at half its clock.
const SERVICE_TIME: Micros = Micros(26);
/// What follows a sector's data when more is read than there is.
const GAP_BYTE: u8 = 0x4E;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Execution {
    request: Request,
    status: [u8; 3],
    /// The bytes to pass, how many have been, and when the first is due.
    buffer: Vec<u8>,
    passed: usize,
    first_byte: Micros,
    /// When the sector has gone by, or the search for it is given up.
    ends: Micros,
    /// Its place on the track. With none, the command is over at `ends`.
    sector: Option<usize>,
    /// The headers given to `Format` so far.
    formatted: Vec<SectorId>,
}

impl Execution {
    pub fn start(request: Request, drive: &Drive, ready: bool, now: Micros) -> Self {
        let mut execution = Self {
            request,
            first_byte: now,
            ends: now,
            ..Self::default()
        };
        let writes = matches!(request.access, Access::Write { .. } | Access::Format);
        if !ready {
            execution.status[0] = st0::ABNORMAL | st0::NOT_READY;
        } else if writes && drive.write_protected {
            execution.fail(st1::NOT_WRITABLE, 0);
        } else {
            if matches!(request.access, Access::ReadTrack | Access::Format) {
                execution.ends = next_index(now);
            }
            if request.access == Access::ReadTrack {
                execution.request.id.record = 1;
            }
            execution.begin_sector(drive);
        }
        execution
    }

    pub fn exchange(&mut self, exchange: &mut Exchange) {
        self.request.exchange(exchange);
        for status in &mut self.status {
            exchange.byte(status);
        }
        exchange.list(&mut self.buffer, Exchange::byte);
        exchange.number(&mut self.passed, u16::MAX.into());
        exchange.time(&mut self.first_byte);
        exchange.time(&mut self.ends);
        exchange.option(&mut self.sector, |exchange, index| {
            exchange.number(index, u16::MAX.into())
        });
        exchange.list(&mut self.formatted, exchange_id);
    }

    pub fn unit(&self) -> u8 {
        self.request.unit
    }

    pub fn sends_to_processor(&self) -> bool {
        let access = self.request.access;
        matches!(
            access,
            Access::Read { .. } | Access::ReadTrack | Access::ReadId
        )
    }

    fn byte_due(&self) -> Option<Micros> {
        (self.passed < self.buffer.len()).then(|| self.first_byte + BYTE * self.passed as u64)
    }

    /// Nothing happens before this time.
    pub fn next_change(&self) -> Micros {
        self.byte_due().unwrap_or(self.ends)
    }

    /// The byte that the processor must now read or write, if there is one.
    pub fn pending_byte(&mut self, now: Micros) -> Option<&mut u8> {
        self.byte_due().filter(|&due| due <= now)?;
        self.buffer.get_mut(self.passed)
    }

    pub fn byte_passed(&mut self) {
        self.passed += 1;
    }

    /// The drive has stopped being ready. Only the interrupt code says so: the "not ready" bit is
    /// for a command that is given to a drive in that state.
    pub fn abandon(&mut self, now: Micros) {
        if self.status[0] & st0::NOT_READY == 0 {
            self.status[0] |= st0::READY_CHANGED;
        }
        (self.sector, self.ends) = (None, now);
        self.buffer.clear();
    }

    /// Returns the seven result bytes once the command is over.
    pub fn catch_up(&mut self, drive: &mut Drive, now: Micros) -> Option<[u8; 7]> {
        loop {
            if self.byte_due().is_some_and(|due| now > due + SERVICE_TIME) {
                self.fail(st1::OVERRUN, 0);
                self.buffer.truncate(self.passed);
            }
            if now < self.ends || self.byte_due().is_some() {
                return None;
            }
            let Some(sector) = self.sector.take() else {
                let [st0, st1, st2] = self.status;
                let [c, h, r, n] = self.request.id.to_bytes();
                let st0 = st0 | self.request.head << 2 | self.request.unit;
                return Some([st0, st1, st2, c, h, r, n]);
            };
            let goes_on = self.end_sector(drive, sector);
            self.buffer.clear();
            if goes_on {
                self.begin_sector(drive);
            }
        }
    }

    fn fail(&mut self, st1: u8, st2: u8) {
        self.status[0] |= st0::ABNORMAL;
        self.status[1] |= st1;
        self.status[2] |= st2;
    }

    fn overran(&self) -> bool {
        self.status[1] & st1::OVERRUN != 0
    }

    fn begin_sector(&mut self, drive: &Drive) {
        self.passed = 0;
        if self.request.access == Access::Format {
            let length = self.request.id.length() + Track::SECTOR_OVERHEAD;
            self.buffer = vec![0; 4];
            self.first_byte = self.ends + BYTE * Track::ID_OFFSET as u64;
            self.ends += BYTE * (length as u64 + u64::from(self.request.gap));
            self.sector = Some(self.formatted.len());
        } else if let Some((index, sector, header)) = self.find(drive) {
            self.open(index, sector, header);
        }
    }

    /// Waits for the header that the command wants, and fails after two index pulses.
    fn find<'a>(&mut self, drive: &'a Drive) -> Option<(usize, &'a Sector, Micros)> {
        let request = self.request;
        let any = matches!(request.access, Access::ReadId | Access::ReadTrack);
        let track = drive.track(request.head).filter(|_| request.double_density);
        let (mut st1, mut st2) = (st1::MISSING_ADDRESS_MARK, 0);
        if let Some(track) = track {
            for (index, header) in drive.passing(request.head, self.ends) {
                let sector = &track.sectors[index];
                if any || sector.id == request.id {
                    return Some((index, sector, header));
                }
                st1 = st1::NO_DATA;
                if sector.id.record == request.id.record {
                    st2 |= match sector.id.cylinder {
                        cylinder if cylinder == request.id.cylinder => 0,
                        0xFF => st2::BAD_CYLINDER | st2::WRONG_CYLINDER,
                        _ => st2::WRONG_CYLINDER,
                    };
                }
            }
        }
        self.ends = next_index(self.ends) + REVOLUTION;
        self.fail(st1, st2);
        None
    }

    /// Sets up the transfer of a sector whose header starts to pass at `header`.
    fn open(&mut self, index: usize, sector: &Sector, header: Micros) {
        let request = self.request;
        let length = request.id.length();
        self.first_byte = header + BYTE * Track::DATA_OFFSET as u64;
        self.ends = header + BYTE * (Track::ID_OFFSET as u64 + 4 + CRC_BYTES);
        match request.access {
            Access::ReadId => return self.request.id = sector.id,
            Access::ReadTrack => {}
            _ if sector.is_id_damaged() => return self.fail(st1::DATA_ERROR, 0),
            Access::Write { .. } => {}
            _ if sector.status2 & st2::MISSING_DATA_MARK != 0 => {
                return self.fail(st1::MISSING_ADDRESS_MARK, st2::MISSING_DATA_MARK);
            }
            _ => {}
        }
        self.sector = Some(index);
        self.ends = self.first_byte + BYTE * (length as u64 + CRC_BYTES);
        if !(self.has_other_mark(sector) && request.skip_other_mark) {
            // A weak sector reads differently each time it comes round.
            self.buffer = sector.copy((header.0 / REVOLUTION.0) as usize).to_vec();
            let wanted = match (request.id.size, request.access) {
                (1.., _) | (_, Access::Scan(_)) => length,
                _ => length.min(request.last_parameter.into()),
            };
            self.buffer.resize(wanted, GAP_BYTE);
        }
    }

    fn has_other_mark(&self, sector: &Sector) -> bool {
        let is_deleted = sector.status2 & st2::CONTROL_MARK != 0;
        match self.request.access {
            Access::Read { deleted } => is_deleted != deleted,
            Access::Scan(_) | Access::ReadTrack => is_deleted,
            _ => false,
        }
    }

    /// Returns whether the command goes on to another sector.
    fn end_sector(&mut self, drive: &mut Drive, index: usize) -> bool {
        let request = self.request;
        match request.access {
            Access::Format => return self.end_format(drive),
            Access::Write { deleted } => self.end_write(drive, index, deleted),
            _ => {
                let track = drive.track(request.head);
                let sector = track.and_then(|track| track.sectors.get(index));
                if self.overran() || !sector.is_some_and(|sector| self.end_read(sector)) {
                    return false;
                }
            }
        }
        !self.overran() && self.next_record()
    }

    fn end_write(&mut self, drive: &mut Drive, index: usize, deleted: bool) {
        let track = drive.track_mut(self.request.head);
        if let Some(sector) = track.and_then(|track| track.sectors.get_mut(index)) {
            sector.data = std::mem::take(&mut self.buffer);
            sector.data.resize(sector.id.length(), 0);
            sector.status1 = 0;
            sector.status2 = if deleted { st2::CONTROL_MARK } else { 0 };
        }
    }

    /// Returns whether nothing about the sector ends the command.
    fn end_read(&mut self, sector: &Sector) -> bool {
        let request = self.request;
        let damaged = sector.is_data_damaged();
        let other_mark = self.has_other_mark(sector);
        if other_mark {
            self.status[2] |= st2::CONTROL_MARK;
            if request.skip_other_mark {
                return true;
            }
        }
        if request.access == Access::ReadTrack {
            if sector.id != request.id {
                self.fail(st1::NO_DATA, 0);
            }
            if damaged || sector.id.size != request.id.size {
                self.fail(st1::DATA_ERROR, st2::DATA_FIELD_ERROR);
            }
            return true;
        }
        if damaged {
            self.fail(st1::DATA_ERROR, st2::DATA_FIELD_ERROR);
        } else if let Access::Scan(wanted) = request.access {
            // &FF on either side matches anything.
            let order = (sector.copy(0).iter().zip(&self.buffer))
                .filter(|&(&disc, &given)| disc != 0xFF && given != 0xFF)
                .map(|(disc, given)| disc.cmp(given))
                .find(|order| order.is_ne());
            self.status[2] &= !st2::SCAN_NOT_SATISFIED;
            self.status[2] |= match order {
                None => st2::SCAN_EQUAL,
                Some(order) if order == wanted => 0,
                Some(_) => st2::SCAN_NOT_SATISFIED,
            };
            return self.status[2] & st2::SCAN_NOT_SATISFIED != 0 && !other_mark;
        }
        !damaged && !other_mark
    }

    /// The CPC never signals a terminal count, so even a good transfer ends by running off the end
    /// of the cylinder. Returns whether there is another sector.
    fn next_record(&mut self) -> bool {
        let request = &mut self.request;
        let step = match request.access {
            Access::Scan(_) => request.last_parameter.clamp(1, 2),
            _ => 1,
        };
        if request.id.record != request.end_of_track {
            request.id.record = request.id.record.wrapping_add(step);
            return true;
        }
        if request.multi_track && request.id.head & 1 == 0 {
            (request.head, request.id.record) = (1, 1);
            request.id.head ^= 1;
            return true;
        }
        if !matches!(request.access, Access::Scan(_)) {
            self.fail(st1::END_OF_CYLINDER, 0);
        }
        false
    }

    /// Returns whether there is another header to take.
    fn end_format(&mut self, drive: &mut Drive) -> bool {
        if let Ok(bytes) = self.buffer[..].try_into() {
            self.formatted.push(SectorId::from_bytes(bytes));
        }
        let request = self.request;
        if !self.overran() && self.formatted.len() as u8 != request.end_of_track {
            return true;
        }
        if let Some(track) = drive.track_mut(request.head) {
            *track = formatted_track(&request, &self.formatted);
        }
        self.request.id = self.formatted.last().copied().unwrap_or(request.id);
        self.ends = next_index(self.ends);
        false
    }
}

fn formatted_track(request: &Request, ids: &[SectorId]) -> Track {
    // A sector longer than the track comes round and wipes its own header.
    let is_readable = request.double_density && request.id.length() < Track::RAW_BYTES;
    let ids = if is_readable { ids } else { &[] };
    let mut track = Track::formatted(ids, request.id.size, request.gap, request.last_parameter);
    // A header that gives the wrong size sends a reader to the wrong place for the checksum.
    for sector in track
        .sectors
        .iter_mut()
        .filter(|it| it.id.size != request.id.size)
    {
        (sector.status1, sector.status2) = (st1::DATA_ERROR, st2::DATA_FIELD_ERROR);
    }
    track
}
