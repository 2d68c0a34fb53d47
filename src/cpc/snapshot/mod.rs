//! A machine's state to and from a snapshot. Discs and tapes are no part of it.
//!
//! The header holds what every emulator understands. Chunks of our own hold the rest, so that a
//! resumed machine goes on exactly as the original does.

mod chunks;

use super::crtc::{Crtc, CrtcType};
use super::gate_array::{
    BLANKED_LINES, GateArray, LOWER_ROM_OFF, MODE, RAM_CONFIGURATION, SET_MODE_AND_ROMS,
    UPPER_ROM_OFF,
};
use super::memory::Paging;
use super::video::Video;
use super::{Cpc, ppi, psg};
use crate::media::snapshot::{Snapshot, SnapshotError, field};
use crate::z80::{Z80, flag};

const IN_VSYNC: u8 = 0x01;
const IN_HSYNC: u8 = 0x02;
const IN_ADJUST: u8 = 0x80;

fn pairs(cpu: &mut Z80) -> [(usize, &mut u16); 11] {
    [
        (field::BC, &mut cpu.bc),
        (field::DE, &mut cpu.de),
        (field::HL, &mut cpu.hl),
        (field::IX, &mut cpu.ix),
        (field::IY, &mut cpu.iy),
        (field::SP, &mut cpu.sp),
        (field::PC, &mut cpu.pc),
        (field::AF_ALT, &mut cpu.af_alt),
        (field::BC_ALT, &mut cpu.bc_alt),
        (field::DE_ALT, &mut cpu.de_alt),
        (field::HL_ALT, &mut cpu.hl_alt),
    ]
}

impl CrtcType {
    /// The one that a snapshot was made with, if it says and that is emulated.
    pub fn of(snapshot: &Snapshot) -> Option<Self> {
        let kind = Self::ALL.get(usize::from(snapshot.header[field::CRTC_TYPE]));
        kind.copied().filter(|_| snapshot.has_counters())
    }
}

impl Cpc {
    pub fn snapshot(&self) -> Snapshot {
        let mut copy = self.unobserved();
        copy.catch_up();
        let mut snapshot = Snapshot::new(&copy.board.memory.all_ram());
        save_processor(copy.cpu, &mut snapshot);
        save_video(&copy.board.video, &mut snapshot);
        copy.save_ports(&mut snapshot);
        copy.save_chunks(&mut snapshot);
        snapshot
    }

    /// This machine, with its ROMs and its media, in the state of a snapshot.
    pub fn resumed(&self, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut cpc = self.unobserved();
        cpc.reset();
        cpc.board.memory.load_ram(&snapshot.ram);
        cpc.cpu = load_processor(snapshot);
        load_video(&mut cpc.board.video, snapshot);
        cpc.load_ports(snapshot);
        cpc.load_chunks(snapshot)?;
        Ok(cpc)
    }

    fn save_ports(&self, snapshot: &mut Snapshot) {
        let (chips, paging) = (&self.board.chips, self.board.memory.paging());
        let mode = self.board.video.gate_array.next_mode;
        let roms = flag(LOWER_ROM_OFF, !paging.lower_rom) | flag(UPPER_ROM_OFF, !paging.upper_rom);
        snapshot.header[field::MODE_AND_ROMS] = SET_MODE_AND_ROMS << 6 | roms | mode;
        snapshot.header[field::RAM_CONFIGURATION] = paging.ram_configuration;
        snapshot.header[field::UPPER_ROM] = paging.upper_rom_number;
        snapshot.put(field::PPI_PORTS, &chips.ppi.latches);
        snapshot.header[field::PPI_CONTROL] = chips.ppi.control;
        snapshot.header[field::PSG_SELECTED] = chips.psg.selected;
        snapshot.put(field::PSG_REGISTERS, &chips.psg.registers);
        snapshot.header[field::PRINTER] = chips.printer.latch;
        snapshot.header[field::DISC_MOTOR] = self.disc_motor().into();
        for (at, drive) in (field::CYLINDERS..).zip(self.drives()) {
            snapshot.header[at] = drive.cylinder;
        }
    }

    fn load_ports(&mut self, snapshot: &Snapshot) {
        let (header, now) = (&snapshot.header, self.now());
        self.board.memory.repage(|paging| {
            *paging = Paging {
                lower_rom: header[field::MODE_AND_ROMS] & LOWER_ROM_OFF == 0,
                upper_rom: header[field::MODE_AND_ROMS] & UPPER_ROM_OFF == 0,
                upper_rom_number: header[field::UPPER_ROM],
                ram_configuration: header[field::RAM_CONFIGURATION] & RAM_CONFIGURATION,
            }
        });
        let chips = &mut self.board.chips;
        chips.ppi = ppi::Ppi {
            latches: std::array::from_fn(|port| header[field::PPI_PORTS + port]),
            control: header[field::PPI_CONTROL] | ppi::MODE_SET,
        };
        for (selected, &value) in (0..psg::REGISTERS).zip(&header[field::PSG_REGISTERS..]) {
            chips.psg.selected = selected;
            chips.psg.write(value);
        }
        chips.psg.selected = header[field::PSG_SELECTED];
        chips.printer.latch = header[field::PRINTER];
        chips.control_cassette(now);
        if let Some(fdc) = &mut chips.fdc {
            let cylinders = [0, 1].map(|drive| header[field::CYLINDERS + drive]);
            fdc.resume(header[field::DISC_MOTOR] != 0, cylinders);
        }
    }
}

fn save_processor(mut cpu: Z80, snapshot: &mut Snapshot) {
    // The header cannot say that the processor is halted, so others find it at the HALT again.
    cpu.pc = cpu.pc.wrapping_sub(cpu.halted.into());
    for (at, pair) in pairs(&mut cpu) {
        snapshot.put(at, &pair.to_le_bytes());
    }
    snapshot.put(field::AF, &cpu.af().to_le_bytes());
    snapshot.header[field::R] = cpu.r();
    snapshot.header[field::I] = cpu.i;
    snapshot.header[field::IFF1] = cpu.iff1.into();
    snapshot.header[field::IFF2] = cpu.iff2.into();
    snapshot.header[field::INTERRUPT_MODE] = cpu.interrupt_mode;
}

fn load_processor(snapshot: &Snapshot) -> Z80 {
    let header = &snapshot.header;
    let mut cpu = Z80 {
        i: header[field::I],
        iff1: header[field::IFF1] & 1 != 0,
        iff2: header[field::IFF2] & 1 != 0,
        interrupt_mode: header[field::INTERRUPT_MODE].min(2),
        ..Z80::default()
    };
    for (at, pair) in pairs(&mut cpu) {
        *pair = snapshot.word(at);
    }
    cpu.set_af(snapshot.word(field::AF));
    cpu.set_r(header[field::R]);
    cpu
}

fn save_video(video: &Video, snapshot: &mut Snapshot) {
    let (crtc, gate_array) = (&video.crtc, &video.gate_array);
    snapshot.put(field::PALETTE, &gate_array.palette);
    snapshot.put(field::CRTC_REGISTERS, &crtc.registers);
    let flags = flag(IN_VSYNC, crtc.vsync.is_some())
        | flag(IN_HSYNC, crtc.hsync.is_some())
        | flag(IN_ADJUST, crtc.adjust.is_some());
    for (at, value) in [
        (field::SELECTED_PEN, gate_array.selected_pen),
        (field::CRTC_SELECTED, crtc.selected),
        (field::CRTC_TYPE, crtc.kind as u8),
        (field::COLUMN, crtc.column),
        (field::ROW, crtc.row),
        (field::RASTER, crtc.raster),
        (field::ADJUST_COUNT, crtc.adjust.unwrap_or(0)),
        (field::HSYNC_COUNT, crtc.hsync.unwrap_or(0)),
        (field::VSYNC_COUNT, crtc.vsync.unwrap_or(0)),
        (field::CRTC_FLAGS, flags),
        (field::VSYNC_DELAY, gate_array.lines_to_resync()),
        (field::LINE_COUNTER, gate_array.line_counter),
        (field::INTERRUPT, gate_array.interrupt.into()),
    ] {
        snapshot.header[at] = value;
    }
}

fn load_video(video: &mut Video, snapshot: &Snapshot) {
    let header = &snapshot.header;
    let counting = |flag: u8, at: usize, mask: u8| {
        (header[field::CRTC_FLAGS] & flag != 0).then_some(header[at] & mask)
    };
    video.crtc = Crtc {
        selected: header[field::CRTC_SELECTED] & 0x1F,
        column: header[field::COLUMN],
        row: header[field::ROW] & 0x7F,
        raster: header[field::RASTER] & 0x1F,
        adjust: counting(IN_ADJUST, field::ADJUST_COUNT, 0x1F),
        hsync: counting(IN_HSYNC, field::HSYNC_COUNT, 0x0F),
        vsync: counting(IN_VSYNC, field::VSYNC_COUNT, 0x0F),
        ..Crtc::new(video.crtc.kind)
    };
    video.crtc.resume(&header[field::CRTC_REGISTERS..]);
    let mode = header[field::MODE_AND_ROMS] & MODE;
    video.gate_array = GateArray {
        palette: std::array::from_fn(|pen| header[field::PALETTE + pen] & 0x1F),
        selected_pen: 0,
        next_mode: mode,
        mode,
        line_counter: header[field::LINE_COUNTER] & 0x3F,
        lines_since_vsync: video.crtc.vsync.unwrap_or(BLANKED_LINES),
        interrupt: header[field::INTERRUPT] != 0,
    };
    video.gate_array.select_pen(header[field::SELECTED_PEN]);
}
