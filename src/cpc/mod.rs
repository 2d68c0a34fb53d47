//! The Amstrad CPC 464, 664 and 6128.
//!
//! A [`Cpc`] is a plain value that knows no ROM, no file and no clock. Its Z80 runs whole
//! instructions up to the next interrupt; every other chip catches up when it is touched. The
//! picture and the sound are made only on request, and making them changes nothing else.

mod board;
mod bus;
mod cassette;
mod crtc;
mod exchange;
mod expansion;
mod fdc;
mod gate_array;
mod idle;
mod inspect;
mod keyboard;
mod memory;
mod monitor;
mod observe;
mod picture;
mod ppi;
mod printer;
mod psg;
mod resampler;
mod run;
mod snapshot;
mod sound;
#[cfg(test)]
mod tests;
mod time;
mod video;
mod watch;

use board::{Board, Peripherals};
pub(crate) use cassette::Cassette;
pub(crate) use crtc::CrtcType;
pub(crate) use expansion::RomSlots;
pub(crate) use fdc::Drive;
use fdc::Fdc;
pub(crate) use gate_array::{firmware_colour, pens, video_address};
use idle::IdleSearch;
pub(crate) use keyboard::{Key, Keys};
pub(crate) use memory::{BANK, BLOCK, DISC_ROM_NUMBER};
use memory::{Memory, Paging};
pub(crate) use picture::{Picture, Tube};
pub(crate) use sound::SAMPLE_RATE;
pub(crate) use time::Micros;
use video::Video;
pub(crate) use watch::Hit;

use crate::z80::Z80;

/// What a machine is built from.
pub(crate) struct Parts<'a> {
    /// The firmware, then BASIC.
    pub system_rom: &'a [u8; 2 * BANK],
    /// With it comes the disc controller.
    pub disc_rom: Option<&'a [u8; BANK]>,
    pub expansion_roms: &'a RomSlots,
    /// Blocks of 64 KB beyond the first: 0, 1, 4 or 8.
    pub extra_blocks: usize,
    pub crtc: CrtcType,
}

/// How the video chips are set to lay memory out on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Display {
    pub mode: u8,
    /// In CRTC characters: two bytes wide, and usually eight lines high.
    pub columns: u8,
    pub rows: u8,
    pub start_address: u16,
    /// Hardware colour numbers: 16 pens, then the border.
    pub palette: [u8; 17],
}

#[derive(Clone)]
pub(crate) struct Cpc {
    cpu: Z80,
    /// In T-states since power-on.
    now: u64,
    board: Box<Board>,
    idle: IdleSearch,
}

impl Cpc {
    pub fn new(parts: &Parts) -> Self {
        let mut board = Box::new(Board {
            memory: Memory::new(parts),
            video: Video::new(parts.crtc, Micros(0)),
            chips: Peripherals {
                ppi: ppi::Ppi::new(),
                psg: psg::Psg::default(),
                keys: Keys::NONE,
                fdc: parts.disc_rom.map(|_| Fdc::default()),
                cassette: Cassette::default(),
                printer: printer::Printer::default(),
            },
            run: bus::Run::default(),
            monitor: None,
            sound: None,
            watch: watch::Watch::default(),
        });
        board.chips.control_cassette(Micros(0));
        Self {
            cpu: Z80::default(),
            now: 0,
            board,
            idle: IdleSearch::default(),
        }
    }

    /// Pulls the reset line. RAM, the media and the clock carry on.
    pub fn reset(&mut self) {
        self.catch_up();
        let now = self.now();
        let board = &mut *self.board;
        self.cpu = Z80::default();
        board.memory.repage(|paging| *paging = Paging::AT_RESET);
        board.video = Video::new(board.video.crtc.kind, now);
        board.chips.ppi = ppi::Ppi::new();
        board.chips.psg = psg::Psg::default();
        board.chips.control_cassette(now);
        board.chips.fdc = board.chips.fdc.take().map(|fdc| Fdc::new(fdc.drives));
    }

    pub fn now(&self) -> Micros {
        Micros::at(self.now)
    }

    pub fn cpu(&self) -> &Z80 {
        &self.cpu
    }

    /// The two bytes at PC.
    #[cfg(test)]
    pub fn upcoming(&self) -> [u8; 2] {
        [0, 1].map(|n| self.board.memory.read(self.cpu.pc.wrapping_add(n)))
    }

    /// The first 64 KB, whatever is paged in.
    pub fn ram(&self) -> &[u8; 4 * BANK] {
        self.board.memory.base_ram()
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.catch_up();
        for (offset, &byte) in bytes.iter().enumerate() {
            self.board.memory.ram_mut()[usize::from(address.wrapping_add(offset as u16))] = byte;
        }
    }

    /// The firmware, then BASIC.
    pub fn system_rom(&self) -> &[u8] {
        self.board.memory.system_rom()
    }

    pub fn disc_rom(&self) -> Option<&[u8]> {
        self.board.memory.disc_rom()
    }

    pub fn expansion_roms(&self) -> &RomSlots {
        self.board.memory.expansion_roms()
    }

    /// In bytes, with any expansion.
    pub fn total_ram(&self) -> usize {
        self.board.memory.total_ram()
    }

    pub fn display(&self) -> Display {
        let Video {
            crtc, gate_array, ..
        } = &self.board.video;
        Display {
            mode: gate_array.next_mode,
            columns: crtc.registers[crtc::HORIZONTAL_DISPLAYED],
            rows: crtc.registers[crtc::VERTICAL_DISPLAYED],
            start_address: crtc.start_address(),
            palette: gate_array.palette,
        }
    }

    pub fn sound_registers(&self) -> &[u8; 16] {
        &self.board.chips.psg.registers
    }

    pub fn is_silent(&self) -> bool {
        self.board.chips.psg.is_silent()
    }

    /// These keys are down from now on, and no others.
    pub fn hold(&mut self, keys: Keys) {
        self.board.chips.keys = keys;
    }

    pub fn keys(&self) -> Keys {
        self.board.chips.keys
    }

    /// What has reached the printer since the last call.
    pub fn take_printed(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.board.chips.printer.printed)
    }

    /// Drives A and B, or none without a disc interface.
    pub fn drives(&self) -> &[Drive] {
        self.board.chips.fdc.as_ref().map_or(&[], |fdc| &fdc.drives)
    }

    pub fn drives_mut(&mut self) -> &mut [Drive] {
        let now = self.sampled();
        let Some(fdc) = &mut self.board.chips.fdc else {
            return &mut [];
        };
        // What has passed the head by now belongs to the disc that is in the drive now.
        fdc.catch_up(now);
        &mut fdc.drives
    }

    pub fn disc_motor(&self) -> bool {
        self.board.chips.fdc.as_ref().is_some_and(Fdc::motor)
    }

    pub fn is_disc_working(&self) -> bool {
        self.board.chips.fdc.as_ref().is_some_and(Fdc::is_working)
    }

    pub fn cassette(&self) -> &Cassette {
        &self.board.chips.cassette
    }

    pub fn cassette_mut(&mut self) -> &mut Cassette {
        self.catch_up();
        &mut self.board.chips.cassette
    }
}
