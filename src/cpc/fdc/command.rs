//! The controller's commands as bytes, and the bits of its status registers.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::cpc::exchange::Exchange;
use crate::media::disc::SectorId;

pub mod st0 {
    pub const NOT_READY: u8 = 0x08;
    pub const EQUIPMENT_CHECK: u8 = 0x10;
    pub const SEEK_END: u8 = 0x20;
    pub const ABNORMAL: u8 = 0x40;
    pub const INVALID: u8 = 0x80;
    pub const READY_CHANGED: u8 = 0xC0;
}

pub mod st1 {
    pub const MISSING_ADDRESS_MARK: u8 = 0x01;
    pub const NOT_WRITABLE: u8 = 0x02;
    pub const NO_DATA: u8 = 0x04;
    pub const OVERRUN: u8 = 0x10;
    pub const DATA_ERROR: u8 = 0x20;
    pub const END_OF_CYLINDER: u8 = 0x80;
}

pub mod st2 {
    pub const MISSING_DATA_MARK: u8 = 0x01;
    pub const BAD_CYLINDER: u8 = 0x02;
    pub const SCAN_NOT_SATISFIED: u8 = 0x04;
    pub const SCAN_EQUAL: u8 = 0x08;
    pub const WRONG_CYLINDER: u8 = 0x10;
    pub const DATA_FIELD_ERROR: u8 = 0x20;
    pub const CONTROL_MARK: u8 = 0x40;
}

pub mod st3 {
    pub const TWO_SIDED: u8 = 0x08;
    pub const TRACK_0: u8 = 0x10;
    pub const READY: u8 = 0x20;
    pub const WRITE_PROTECTED: u8 = 0x40;
}

/// What a command does with the disc under the head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    Read {
        deleted: bool,
    },
    Write {
        deleted: bool,
    },
    /// Satisfied by a sector that equals the processor's bytes, or else compares to them so.
    Scan(Ordering),
    ReadTrack,
    #[default]
    ReadId,
    Format,
}

/// The parameters of a command that accesses the disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub access: Access,
    pub unit: u8,
    pub head: u8,
    pub multi_track: bool,
    pub double_density: bool,
    pub skip_other_mark: bool,
    pub id: SectorId,
    /// The last sector's number; for `ReadTrack` and `Format`, how many sectors there are.
    pub end_of_track: u8,
    pub gap: u8,
    /// The length of a sector of size 0; for `Scan`, the step from one sector to the next; for
    /// `Format`, the byte to fill sectors with.
    pub last_parameter: u8,
}

impl Request {
    pub(in crate::cpc) fn exchange(&mut self, exchange: &mut Exchange) {
        let accesses = [
            Access::Read { deleted: false },
            Access::Read { deleted: true },
            Access::Write { deleted: false },
            Access::Write { deleted: true },
            Access::Scan(Less),
            Access::Scan(Equal),
            Access::Scan(Greater),
            Access::ReadTrack,
            Access::ReadId,
            Access::Format,
        ];
        exchange.choice(&mut self.access, &accesses);
        exchange.number(&mut self.unit, 3);
        exchange.number(&mut self.head, 1);
        exchange.flag(&mut self.multi_track);
        exchange.flag(&mut self.double_density);
        exchange.flag(&mut self.skip_other_mark);
        exchange_id(exchange, &mut self.id);
        exchange.byte(&mut self.end_of_track);
        exchange.byte(&mut self.gap);
        exchange.byte(&mut self.last_parameter);
    }
}

pub(in crate::cpc) fn exchange_id(exchange: &mut Exchange, id: &mut SectorId) {
    let mut bytes = id.to_bytes();
    for byte in &mut bytes {
        exchange.byte(byte);
    }
    *id = SectorId::from_bytes(bytes);
}

pub enum Command {
    Access(Request),
    Specify { step_rate: u8 },
    SenseDrive { unit_and_head: u8 },
    Recalibrate { unit: u8 },
    Seek { unit: u8, cylinder: u8 },
    SenseInterrupt,
    Invalid,
}

impl Command {
    /// The command that these bytes make, once there are enough of them.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let byte = |index: usize| bytes.get(index).copied();
        let first = byte(0)?;
        let request = |access: Access| {
            Some(Request {
                access,
                unit: byte(1)? & 3,
                head: byte(1)? >> 2 & 1,
                multi_track: first & 0x80 != 0,
                double_density: first & 0x40 != 0,
                skip_other_mark: first & 0x20 != 0,
                ..Request::default()
            })
        };
        let transfer = |access: Access| {
            Some(Self::Access(Request {
                id: SectorId::from_bytes([byte(2)?, byte(3)?, byte(4)?, byte(5)?]),
                end_of_track: byte(6)?,
                gap: byte(7)?,
                last_parameter: byte(8)?,
                ..request(access)?
            }))
        };
        Some(match first & 0x1F {
            0x02 => transfer(Access::ReadTrack)?,
            0x03 => byte(2).and(byte(1)).map(|rates| Self::Specify {
                step_rate: rates >> 4,
            })?,
            0x04 => Self::SenseDrive {
                unit_and_head: byte(1)? & 7,
            },
            0x05 => transfer(Access::Write { deleted: false })?,
            0x06 => transfer(Access::Read { deleted: false })?,
            0x07 => Self::Recalibrate { unit: byte(1)? & 3 },
            0x08 => Self::SenseInterrupt,
            0x09 => transfer(Access::Write { deleted: true })?,
            0x0A => Self::Access(request(Access::ReadId)?),
            0x0C => transfer(Access::Read { deleted: true })?,
            0x0D => Self::Access(Request {
                id: SectorId::from_bytes([0, 0, 0, byte(2)?]),
                end_of_track: byte(3)?,
                gap: byte(4)?,
                last_parameter: byte(5)?,
                ..request(Access::Format)?
            }),
            0x0F => Self::Seek {
                unit: byte(1)? & 3,
                cylinder: byte(2)?,
            },
            0x11 => transfer(Access::Scan(Equal))?,
            0x19 => transfer(Access::Scan(Less))?,
            0x1D => transfer(Access::Scan(Greater))?,
            _ => Self::Invalid,
        })
    }
}
