//! The monitor: follows the beam and keeps the last whole picture. It is no part of the machine's
//! state, and is attached only while someone wants to see.
//!
//! Like the real one it has oscillators of its own, which the syncs pull into step: a moved
//! horizontal sync bends the picture over some lines, and a missing vertical one lets it roll.

use super::crtc::Crtc;
use super::gate_array::{BLACK, BORDER, GateArray, pens, video_address};
use super::memory::BANK;
use super::picture::Picture;
use super::video::Beam;

/// Pixels to a character, and to a line of 64 µs.
const CHARACTER: usize = 16;
const LINE: usize = 64 * CHARACTER;
/// The beam flies back on reaching `FLYBACK`, to about one line before that.
const FLYBACK: usize = LINE + 4 * CHARACTER;
/// Where the middle of the sync pulse belongs. The picture starts 10 µs later.
const SYNC_MIDDLE: usize = FLYBACK - 3 * CHARACTER;
const LEFT_EDGE: usize = SYNC_MIDDLE + 10 * CHARACTER - LINE;
/// The most that a sync can stretch or shorten one line, in pixels.
const PULL: isize = 2 * CHARACTER as isize;

/// In lines after the vertical sync: the first one seen, and the range in which it can lock.
const TOP_EDGE: usize = 36;
const SHORTEST_FRAME: usize = 256;
const LONGEST_FRAME: usize = 352;

/// The colours of the eight pixels of each byte, worked out when first needed.
#[derive(Clone)]
struct Inks {
    mode: u8,
    palette: [u8; 17],
    known: [bool; 256],
    pixels: [[u8; 8]; 256],
}

impl Inks {
    fn follow(&mut self, gate_array: &GateArray) {
        if self.mode != gate_array.mode || self.palette[..BORDER] != gate_array.palette[..BORDER] {
            (self.mode, self.palette) = (gate_array.mode, gate_array.palette);
            self.known = [false; 256];
        }
    }

    #[inline]
    fn of(&mut self, byte: u8) -> [u8; 8] {
        let index = usize::from(byte);
        if !self.known[index] {
            self.learn(byte);
        }
        self.pixels[index]
    }

    #[cold]
    fn learn(&mut self, byte: u8) {
        self.known[usize::from(byte)] = true;
        self.pixels[usize::from(byte)] =
            pens(self.mode, byte).map(|pen| self.palette[usize::from(pen)]);
    }
}

/// What half a character was made from.
#[derive(Clone, Copy)]
enum HalfCharacter {
    Blank,
    Border,
    Byte(u8),
}

#[derive(Clone)]
pub(super) struct Monitor {
    x: usize,
    y: usize,
    /// How far from its place this line's nearest sync pulse was.
    sync_error: Option<isize>,
    /// A monitor that has just been attached takes the first syncs as they come.
    locked_horizontally: bool,
    locked_vertically: bool,
    latest: HalfCharacter,
    line: [u8; FLYBACK + CHARACTER],
    inks: Inks,
    drawing: Picture,
    pub picture: Picture,
    /// How many whole pictures there have been.
    pub frames: u64,
}

impl Monitor {
    pub fn new() -> Self {
        Self {
            x: LEFT_EDGE,
            y: 0,
            sync_error: None,
            locked_horizontally: false,
            locked_vertically: false,
            latest: HalfCharacter::Blank,
            line: [BLACK; FLYBACK + CHARACTER],
            inks: Inks {
                mode: 0,
                palette: [BLACK; 17],
                known: [false; 256],
                pixels: [[BLACK; 8]; 256],
            },
            drawing: Picture::black(),
            picture: Picture::black(),
            frames: 0,
        }
    }

    /// Pixels reach the screen a microsecond after the CRTC addresses them, so a new colour
    /// already shows in the second half of the character before.
    pub fn palette_changed(&mut self, gate_array: &GateArray) {
        self.line[self.x - 8..self.x].copy_from_slice(&match self.latest {
            HalfCharacter::Blank => [BLACK; 8],
            HalfCharacter::Border => [gate_array.palette[BORDER]; 8],
            HalfCharacter::Byte(byte) => {
                pens(gate_array.mode, byte).map(|pen| gate_array.palette[usize::from(pen)])
            }
        });
    }

    fn fly_back(&mut self) {
        if let Some(row) = self.drawing.row_mut(self.y.wrapping_sub(TOP_EDGE)) {
            row.copy_from_slice(&self.line[LEFT_EDGE..][..Picture::WIDTH]);
        }
        let error = self.sync_error.take().unwrap_or(0);
        let pull = (error / 3 + error.signum()).clamp(-PULL, PULL);
        self.x = (self.x - LINE).saturating_add_signed(-pull);
        self.y += 1;
        if self.y == LONGEST_FRAME {
            self.end_frame();
        }
    }

    fn end_frame(&mut self) {
        if self.locked_vertically {
            for y in self.y.saturating_sub(TOP_EDGE)..Picture::HEIGHT {
                self.drawing.row_mut(y).unwrap_or_default().fill(BLACK);
            }
            std::mem::swap(&mut self.drawing, &mut self.picture);
            self.frames += 1;
        }
        self.locked_vertically = true;
        self.y = 0;
    }
}

/// A monitor, with the memory that the picture comes from.
pub(super) struct Scan<'a> {
    pub monitor: &'a mut Monitor,
    pub ram: &'a [u8; 4 * BANK],
}

impl Beam for Scan<'_> {
    fn characters(&mut self, crtc: &Crtc, gate_array: &GateArray, count: u16) {
        let monitor = &mut *self.monitor;
        let border = gate_array.palette[BORDER];
        let (mut address, mut left) = (crtc.address, usize::from(count));
        while left > 0 {
            let run = left.min((FLYBACK - monitor.x).div_ceil(CHARACTER));
            let pixels = &mut monitor.line[monitor.x..][..run * CHARACTER];
            if crtc.hsync.is_some() || gate_array.blanks() {
                pixels.fill(BLACK);
                monitor.latest = HalfCharacter::Blank;
            } else if !crtc.displays() {
                pixels.fill(border);
                monitor.latest = HalfCharacter::Border;
            } else {
                monitor.inks.follow(gate_array);
                let raster = crtc.raster_address();
                for (character, offset) in pixels.chunks_exact_mut(CHARACTER).zip(0..) {
                    let at = video_address(address + offset, raster);
                    character[..8].copy_from_slice(&monitor.inks.of(self.ram[at]));
                    character[8..].copy_from_slice(&monitor.inks.of(self.ram[at | 1]));
                }
                let last = video_address(address + run as u16 - 1, raster);
                monitor.latest = HalfCharacter::Byte(self.ram[last | 1]);
                if run == left && crtc.ends_in_border_byte(count) {
                    pixels[run * CHARACTER - 8..].fill(border);
                    monitor.latest = HalfCharacter::Border;
                }
            }
            (address, left) = (address + run as u16, left - run);
            monitor.x += run * CHARACTER;
            if monitor.x >= FLYBACK {
                monitor.fly_back();
            }
        }
    }

    fn hsync(&mut self, length: u8) {
        let monitor = &mut *self.monitor;
        let half = usize::from(length) * CHARACTER / 2;
        if length == 0 {
            return;
        }
        if !std::mem::replace(&mut monitor.locked_horizontally, true) {
            monitor.x = SYNC_MIDDLE + half;
        }
        let late = (monitor.x + 2 * LINE + LINE / 2 - half - SYNC_MIDDLE) % LINE;
        let error = late as isize - LINE as isize / 2;
        if monitor
            .sync_error
            .is_none_or(|other| error.abs() < other.abs())
        {
            monitor.sync_error = Some(error);
        }
    }

    fn vsync(&mut self) {
        if self.monitor.y >= SHORTEST_FRAME || !self.monitor.locked_vertically {
            self.monitor.end_frame();
        }
    }
}
