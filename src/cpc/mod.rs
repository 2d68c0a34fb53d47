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
mod fdc;
mod gate_array;
mod idle;
mod keyboard;
mod memory;
mod monitor;
mod picture;
mod ppi;
mod printer;
mod psg;
mod resampler;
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
pub(crate) use fdc::Drive;
use fdc::Fdc;
pub(crate) use gate_array::{firmware_colour, pens, video_address};
use idle::IdleSearch;
pub(crate) use keyboard::{Key, Keys};
pub(crate) use memory::BANK;
use memory::{Memory, Paging};
use monitor::Monitor;
pub(crate) use picture::{Picture, Tube};
pub(crate) use sound::SAMPLE_RATE;
use sound::Sound;
pub(crate) use time::Micros;
use video::Video;
pub(crate) use watch::Hit;

use crate::z80::{self, System, Z80};

/// An instruction sees an interrupt if it lasts this many T-states into the microsecond in which
/// that is raised. So `DEC DE` and `LD A,I` just miss it, as SHAKER and the acid tests show.
const INTERRUPT_SETUP: u64 = 3;

/// What a machine is built from.
pub(crate) struct Parts<'a> {
    /// The firmware, then BASIC.
    pub system_rom: &'a [u8; 2 * BANK],
    /// With it comes the disc controller.
    pub disc_rom: Option<&'a [u8; BANK]>,
    pub has_128k: bool,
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
        let ram_size = if parts.has_128k { 8 * BANK } else { 4 * BANK };
        let mut board = Box::new(Board {
            memory: Memory::new(ram_size, parts.system_rom, parts.disc_rom),
            video: Video::new(parts.crtc, Micros(0)),
            chips: Peripherals {
                ppi: ppi::Ppi::new(),
                psg: psg::Psg::default(),
                keys: Keys::NONE,
                fdc: parts.disc_rom.map(|_| Fdc::default()),
                cassette: Cassette::default(),
                printer: printer::Printer::default(),
            },
            deadline: 0,
            monitor: None,
            sound: None,
            watch: watch::Watch::default(),
        });
        board.chips.control_cassette(Micros(0));
        Self {
            cpu: Z80::default(),
            now: 0,
            board,
            idle: IdleSearch::new(),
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

    /// The latest microsecond whose interrupt the instruction that has just ended can have seen.
    fn sampled(&self) -> Micros {
        Micros::at(self.now.saturating_sub(INTERRUPT_SETUP))
    }

    /// Runs to the end of the instruction that reaches `end`, or until a watch is hit.
    pub fn run_until(&mut self, end: Micros) -> Option<Hit> {
        while self.now < end.t_states() {
            let sampled = self.sampled();
            if sampled >= self.board.video.due() {
                self.board.catch_up_video(sampled);
                self.board.video.schedule();
                self.board.set_traps();
            }
            let deadline = end
                .t_states()
                .min(self.board.video.due().t_states() + INTERRUPT_SETUP);
            if self.board.video.gate_array.interrupt && self.cpu.iff1 {
                match self.cpu.accepts_interrupt() {
                    true => self.take_interrupt(),
                    false => self.run_guarded(0),
                }
            } else if self.cpu.halted {
                let fetches = deadline.saturating_sub(self.now).div_ceil(4).max(1);
                self.cpu.skip_fetches(fetches);
                self.now += 4 * fetches;
            } else if self.board.watch.guards_roms {
                self.run_guarded(deadline);
            } else {
                self.run_or_skip(deadline);
            }
            if let Some(hit) = self.board.watch.hit.take() {
                return Some(hit);
            }
        }
        None
    }

    /// Runs at least one instruction, and may stop short of the deadline.
    fn run_processor(&mut self, deadline: u64) {
        self.board.deadline = deadline.min(self.now + z80::LONGEST_RUN);
        self.now = z80::run(self, self.now);
    }

    /// Goes an instruction at a time while a ROM is in view, and stops short of running it.
    fn run_guarded(&mut self, deadline: u64) {
        let (paging, watch) = (self.board.memory.paging(), &mut self.board.watch);
        if watch.guards_roms && paging.shows_rom_at(self.cpu.pc) {
            watch.guards_roms = false;
            // Any ROM can be entered at its start.
            watch.hit = (self.cpu.pc != 0).then_some(Hit::RomEntered);
        } else if paging.lower_rom || paging.upper_rom {
            self.run_processor(0);
        } else {
            self.run_processor(deadline);
        }
    }

    fn take_interrupt(&mut self) {
        self.idle.interrupted(&self.cpu);
        let (cpu, bus) = self.parts(self.now);
        let now = cpu.interrupt(bus);
        self.now = now;
    }

    /// Brings every chip up to the processor's time.
    pub fn catch_up(&mut self) {
        let now = self.sampled();
        self.board.catch_up_video(now);
        self.board.catch_up_sound(now);
        self.board.chips.cassette.catch_up(now);
        if let Some(fdc) = &mut self.board.chips.fdc {
            fdc.catch_up(now);
        }
    }

    /// Ends runs after an `RST` at any of these addresses, and after a write to this one.
    pub fn watch(&mut self, restarts: &[u16], write: Option<u16>) {
        self.board.watch.restarts = restarts.to_vec();
        self.board.watch.write = write;
        self.board.set_traps();
    }

    /// Ends a run before the processor obeys any ROM, unless it starts that ROM afresh.
    pub fn guard_roms(&mut self, wanted: bool) {
        self.board.watch.guards_roms = wanted;
    }

    /// A copy that draws no picture and makes no sound.
    pub fn unobserved(&self) -> Self {
        let mut board = Box::new(Board {
            memory: self.board.memory.clone(),
            video: self.board.video.clone(),
            chips: self.board.chips.clone(),
            deadline: 0,
            monitor: None,
            sound: None,
            watch: self.board.watch.clone(),
        });
        board.set_traps();
        Self {
            board,
            idle: self.idle.clone(),
            ..*self
        }
    }

    pub fn cpu(&self) -> &Z80 {
        &self.cpu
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
        (self.board.chips.fdc.as_ref()).map_or(&[], |fdc| &fdc.drives)
    }

    pub fn drives_mut(&mut self) -> &mut [Drive] {
        (self.board.chips.fdc.as_mut()).map_or(&mut [], |fdc| &mut fdc.drives)
    }

    pub fn disc_motor(&self) -> bool {
        self.board.chips.fdc.as_ref().is_some_and(Fdc::motor)
    }

    pub fn cassette(&self) -> &Cassette {
        &self.board.chips.cassette
    }

    pub fn cassette_mut(&mut self) -> &mut Cassette {
        self.catch_up();
        &mut self.board.chips.cassette
    }

    /// Starts or stops drawing.
    pub fn show(&mut self, wanted: bool) {
        if wanted != self.board.monitor.is_some() {
            self.catch_up();
            self.board.monitor = wanted.then(|| Box::new(Monitor::new()));
            self.board.set_traps();
        }
    }

    /// While drawing: how many whole pictures there have been, and the latest.
    pub fn picture(&self) -> Option<(u64, &Picture)> {
        (self.board.monitor.as_ref()).map(|monitor| (monitor.frames, &monitor.picture))
    }

    /// The next whole picture, from a copy of the machine that is run on to draw it.
    pub fn photograph(&self) -> Picture {
        let mut copy = self.unobserved();
        copy.watch(&[], None);
        copy.show(true);
        loop {
            copy.run_until(copy.now() + Micros(1024));
            copy.catch_up();
            if let Some((1.., picture)) = copy.picture() {
                return picture.clone();
            }
        }
    }

    /// Starts or stops making samples.
    pub fn listen(&mut self, wanted: bool) {
        if wanted != self.board.sound.is_some() {
            self.board.sound = wanted.then(|| Box::new(Sound::new(self.now())));
        }
    }

    /// The sound since the last call, left and right, at [`SAMPLE_RATE`].
    pub fn take_samples(&mut self) -> Vec<[i16; 2]> {
        self.catch_up();
        (self.board.sound.as_mut()).map_or(Vec::new(), |sound| sound.output.take())
    }
}
