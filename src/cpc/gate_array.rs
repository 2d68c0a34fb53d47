//! The gate array's picture and interrupt logic: palette, screen mode, and the counter that
//! interrupts every 52 lines. Its ROM switches are in [`super::memory`].

/// The border's place in the palette, after the 16 pens.
pub(crate) const BORDER: usize = 16;
/// The hardware's number for black.
pub(super) const BLACK: u8 = 20;

// What the top two bits of a byte written to the gate array mean. The last is for the 6128's PAL.
pub(super) const SELECT_PEN: u8 = 0;
pub(super) const SET_COLOUR: u8 = 1;
pub(super) const SET_MODE_AND_ROMS: u8 = 2;
pub(super) const CONFIGURE_RAM: u8 = 3;

// The other bits of `SET_MODE_AND_ROMS`.
pub(super) const MODE: u8 = 0x03;
pub(super) const LOWER_ROM_OFF: u8 = 0x04;
pub(super) const UPPER_ROM_OFF: u8 = 0x08;
pub(super) const RESET_INTERRUPTS: u8 = 0x10;

/// The other bits of `CONFIGURE_RAM`.
pub(super) const RAM_CONFIGURATION: u8 = 0x3F;

const LINES_PER_INTERRUPT: u8 = 52;
/// The counter is brought into step with the frame this many lines into the vertical sync.
const RESYNC_LINE: u8 = 2;
/// The picture is black for this many lines from the start of the vertical sync.
pub(super) const BLANKED_LINES: u8 = 26;
/// With this bit of the counter set, the next interrupt is less than 32 lines after the last.
const COUNTER_TOP_BIT: u8 = 0x20;

/// The firmware's number (9 × green + 3 × red + blue, each 0 to 2) of each hardware colour.
const FIRMWARE_COLOURS: [u8; 32] = [
    13, 13, 19, 25, 1, 7, 10, 16, 7, 25, 24, 26, 6, 8, 15, 17, //
    1, 19, 18, 20, 0, 2, 9, 11, 4, 22, 21, 23, 3, 5, 12, 14,
];

/// The colour, 0 to 26 as `INK` numbers them, that a hardware colour number gives.
pub(crate) fn firmware_colour(hardware: u8) -> u8 {
    FIRMWARE_COLOURS[usize::from(hardware & 0x1F)]
}

/// The pen at each of the eight finest (mode 2) pixel positions of a byte of video memory.
pub(crate) fn pens(mode: u8, byte: u8) -> [u8; 8] {
    let bit = |n: usize| byte >> (7 - n) & 1;
    std::array::from_fn(|x| match mode {
        0 => bit(x / 4) | bit(x / 4 + 4) << 1 | bit(x / 4 + 2) << 2 | bit(x / 4 + 6) << 3,
        1 => bit(x / 2) | bit(x / 2 + 4) << 1,
        2 => bit(x),
        _ => bit(x / 4) | bit(x / 4 + 4) << 1,
    })
}

/// Where in RAM the two bytes of a character start, given the CRTC's address lines.
pub(crate) fn video_address(address: u16, raster: u8) -> usize {
    usize::from((address & 0x3000) << 2 | u16::from(raster & 7) << 11 | (address & 0x03FF) << 1)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GateArray {
    pub palette: [u8; 17],
    pub selected_pen: u8,
    /// The mode last written, which takes over at the next horizontal sync.
    pub next_mode: u8,
    pub mode: u8,
    pub line_counter: u8,
    /// Stops counting at [`BLANKED_LINES`].
    pub lines_since_vsync: u8,
    pub interrupt: bool,
}

impl GateArray {
    pub fn new() -> Self {
        Self {
            palette: [BLACK; 17],
            selected_pen: 0,
            next_mode: 0,
            mode: 0,
            line_counter: 0,
            lines_since_vsync: BLANKED_LINES,
            interrupt: false,
        }
    }

    pub fn select_pen(&mut self, value: u8) {
        self.selected_pen = (value & 0x1F).min(BORDER as u8);
    }

    pub fn selected_colour(&mut self) -> &mut u8 {
        &mut self.palette[usize::from(self.selected_pen)]
    }

    pub fn blanks(&self) -> bool {
        self.lines_since_vsync < BLANKED_LINES
    }

    pub fn lines_to_resync(&self) -> u8 {
        RESYNC_LINE.saturating_sub(self.lines_since_vsync)
    }

    pub fn vsync_began(&mut self) {
        self.lines_since_vsync = 0;
    }

    pub fn latch_mode(&mut self) {
        self.mode = self.next_mode;
    }

    /// Whether the end of the next horizontal sync interrupts.
    pub fn about_to_interrupt(&self) -> bool {
        let next = self.line_counter + 1;
        let resyncs = self.lines_since_vsync + 1 == RESYNC_LINE;
        next >= LINES_PER_INTERRUPT || resyncs && next & COUNTER_TOP_BIT != 0
    }

    /// How many lines can pass that only count, and are followed by one that does not interrupt.
    pub fn quiet_lines(&self) -> u8 {
        match self.lines_since_vsync {
            ..=RESYNC_LINE => 0,
            _ => (LINES_PER_INTERRUPT - 2).saturating_sub(self.line_counter),
        }
    }

    /// Passes up to [`Self::quiet_lines`] lines.
    pub fn skip_lines(&mut self, count: u8) {
        self.line_counter += count;
        self.lines_since_vsync = (self.lines_since_vsync + count).min(BLANKED_LINES);
    }

    pub fn hsync_ended(&mut self) {
        let interrupts = self.about_to_interrupt();
        self.interrupt |= interrupts;
        self.lines_since_vsync += u8::from(self.blanks());
        self.line_counter = if interrupts || self.lines_since_vsync == RESYNC_LINE {
            0
        } else {
            self.line_counter + 1
        };
    }

    /// Returns whether that moves the next interrupt.
    pub fn acknowledge(&mut self) -> bool {
        let late = self.line_counter & COUNTER_TOP_BIT != 0;
        self.interrupt = false;
        self.line_counter &= !COUNTER_TOP_BIT;
        late
    }

    pub fn reset_interrupts(&mut self) {
        self.interrupt = false;
        self.line_counter = 0;
    }
}
