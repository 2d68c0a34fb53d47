//! The 6845 CRTC: counts characters, lines and rows, and from them makes the syncs, the display
//! enable and the video address. One character lasts 1 µs.
//!
//! Every comparison is for equality, so a register set below its counter lets the counter run all
//! the way round; split screens and ruptures are built on that. Sources: the HD6845S and UM6845R
//! data sheets, and Longshot's "Amstrad CPC CRTC Compendium". Left out: the cursor, the light pen,
//! the half-line delay of an interlaced field's sync, and types 2 to 4.

use super::exchange::Exchange;

/// The maker's variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CrtcType {
    /// Type 0. Decides at the start of a line whether it is the frame's last, takes the start
    /// address once a frame, has a programmable vertical sync and display skew.
    Hd6845s,
    /// Type 1. Takes the start address on every line of the first row, always syncs for 16 lines,
    /// and has a status register.
    #[default]
    Um6845r,
}

impl CrtcType {
    /// In the order of their numbers.
    pub const ALL: [Self; 2] = [Self::Hd6845s, Self::Um6845r];
}

const HORIZONTAL_TOTAL: usize = 0;
pub(super) const HORIZONTAL_DISPLAYED: usize = 1;
const HSYNC_POSITION: usize = 2;
const SYNC_WIDTHS: usize = 3;
const VERTICAL_TOTAL: usize = 4;
const VERTICAL_ADJUST: usize = 5;
pub(super) const VERTICAL_DISPLAYED: usize = 6;
const VSYNC_POSITION: usize = 7;
const INTERLACE_AND_SKEW: usize = 8;
const MAXIMUM_RASTER: usize = 9;
const START_HIGH: usize = 12;
const START_LOW: usize = 13;

const REGISTER_MASKS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];
const ADDRESS_MASK: u16 = 0x3FFF;

/// The gate array passes characters 2 to 5 of the horizontal sync on to the monitor.
const MONITOR_SYNC_START: u8 = 2;
const MONITOR_SYNC_END: u8 = 6;

/// What happened between one character and the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    /// The monitor's sync pulse ended, having lasted this many characters.
    pub monitor_sync_ended: Option<u8>,
    pub hsync_ended: bool,
    pub vsync_began: bool,
}

/// The counters and outputs describe the character now being sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Crtc {
    pub kind: CrtcType,
    pub registers: [u8; 16],
    pub selected: u8,
    pub column: u8,
    pub raster: u8,
    pub row: u8,
    /// Lines of vertical adjust done, while that lasts.
    pub adjust: Option<u8>,
    /// Characters of horizontal sync done, while that lasts.
    pub hsync: Option<u8>,
    /// Lines of vertical sync done, while that lasts.
    pub vsync: Option<u8>,
    pub address: u16,
    /// Where the next line starts.
    pub row_address: u16,
    pub horizontal_border: bool,
    pub vertical_border: bool,
    /// Type 0's early decision that this line ends the frame.
    pub last_line: bool,
    pub odd_field: bool,
}

impl Crtc {
    /// The registers are undefined at power-on. These give a steady picture until they are set.
    pub fn new(kind: CrtcType) -> Self {
        Self {
            kind,
            registers: [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0, 0, 0],
            ..Self::default()
        }
    }

    /// Takes a snapshot's registers, and guesses the addresses and borders from the counters.
    pub fn resume(&mut self, registers: &[u8]) {
        self.registers = std::array::from_fn(|n| registers[n] & REGISTER_MASKS[n]);
        let columns = self.registers[HORIZONTAL_DISPLAYED];
        let rows_done = u16::from(self.row) * u16::from(columns);
        self.row_address = (self.start_address() + rows_done) & ADDRESS_MASK;
        self.address = (self.row_address + u16::from(self.column)) & ADDRESS_MASK;
        self.horizontal_border = self.column >= columns;
        self.vertical_border = self.row >= self.registers[VERTICAL_DISPLAYED];
        self.last_line = self.on_last_line();
    }

    /// What [`Self::resume`] has to guess.
    pub fn exchange(&mut self, exchange: &mut Exchange) {
        exchange.number(&mut self.address, ADDRESS_MASK.into());
        exchange.number(&mut self.row_address, ADDRESS_MASK.into());
        exchange.flag(&mut self.horizontal_border);
        exchange.flag(&mut self.vertical_border);
        exchange.flag(&mut self.last_line);
        exchange.flag(&mut self.odd_field);
    }

    fn is_type_0(&self) -> bool {
        self.kind == CrtcType::Hd6845s
    }

    pub fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.registers[START_HIGH], self.registers[START_LOW]])
    }

    fn hsync_width(&self) -> u8 {
        self.registers[SYNC_WIDTHS] & 0x0F
    }

    /// In lines, where 0 means 16.
    fn vsync_width(&self) -> u8 {
        match self.kind {
            CrtcType::Hd6845s => self.registers[SYNC_WIDTHS] >> 4,
            CrtcType::Um6845r => 0,
        }
    }

    /// In interlaced video a field shows every other raster.
    fn skips_rasters(&self) -> bool {
        self.registers[INTERLACE_AND_SKEW] & 3 == 3
    }

    pub fn raster_address(&self) -> u8 {
        if self.skips_rasters() {
            self.raster << 1 | u8::from(self.odd_field)
        } else {
            self.raster
        }
    }

    fn on_last_raster(&self) -> bool {
        self.raster == self.registers[MAXIMUM_RASTER] >> u8::from(self.skips_rasters())
    }

    fn on_last_line(&self) -> bool {
        self.on_last_raster() && self.row == self.registers[VERTICAL_TOTAL]
    }

    /// By how many characters type 0 delays the display enable. At 3 there is no display.
    fn skew(&self) -> u8 {
        match self.kind {
            CrtcType::Hd6845s => self.registers[INTERLACE_AND_SKEW] >> 4 & 3,
            CrtcType::Um6845r => 0,
        }
    }

    /// Whether this character is picture rather than border.
    pub fn displays(&self) -> bool {
        let no_rows = !self.is_type_0() && self.registers[VERTICAL_DISPLAYED] == 0;
        let shown = match self.skew() {
            0 => !self.horizontal_border,
            3 => false,
            skew => self
                .column
                .checked_sub(skew)
                .is_some_and(|column| column < self.registers[HORIZONTAL_DISPLAYED]),
        };
        shown && !self.vertical_border && !no_rows
    }

    /// On a line that never reaches its border, type 0 shows half a character of it at the end.
    pub fn ends_in_border_byte(&self, count: u16) -> bool {
        let last = u16::from(self.column) + count - 1;
        self.is_type_0() && self.skew() == 0 && last == u16::from(self.registers[HORIZONTAL_TOTAL])
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register & 0x1F;
    }

    pub fn read(&self) -> u8 {
        match usize::from(self.selected) {
            register @ (START_HIGH | START_LOW) if self.is_type_0() => self.registers[register],
            register @ (14 | 15) => self.registers[register],
            31 if !self.is_type_0() => 0xFF,
            _ => 0,
        }
    }

    /// Type 1 reports vertical blanking; type 0 leaves the bus alone.
    pub fn status(&self) -> Option<u8> {
        (!self.is_type_0()).then_some(u8::from(self.vertical_border) << 5)
    }

    /// Writes the selected register, which takes effect within the current character.
    /// Returns whether that starts a vertical sync.
    pub fn write(&mut self, value: u8) -> bool {
        let register = usize::from(self.selected);
        let Some(mask) = REGISTER_MASKS.get(register) else {
            return false;
        };
        if std::mem::replace(&mut self.registers[register], value & mask) == value & mask {
            return false;
        }
        match register {
            HORIZONTAL_DISPLAYED => self.compare_displayed(),
            HSYNC_POSITION => self.compare_hsync(),
            VERTICAL_TOTAL | MAXIMUM_RASTER if self.column < 2 => {
                self.last_line = self.on_last_line();
            }
            VERTICAL_DISPLAYED if value != 0 || self.is_type_0() => {
                self.vertical_border |= self.row == self.registers[VERTICAL_DISPLAYED];
            }
            // Type 0 misses a match made in the first two characters of a line.
            VSYNC_POSITION if self.column >= 2 || !self.is_type_0() => return self.compare_vsync(),
            _ => {}
        }
        false
    }

    fn compare_displayed(&mut self) {
        if self.column == self.registers[HORIZONTAL_DISPLAYED] {
            self.horizontal_border = true;
            if self.on_last_raster() {
                self.row_address = self.address;
            }
        }
    }

    fn compare_hsync(&mut self) {
        if self.column == self.registers[HSYNC_POSITION] && self.hsync_width() != 0 {
            self.hsync.get_or_insert(0);
        }
    }

    fn compare_vsync(&mut self) -> bool {
        let begins = self.row == self.registers[VSYNC_POSITION] && self.vsync.is_none();
        if begins {
            self.vsync = Some(0);
        }
        begins
    }

    /// How many characters, this one included, pass with no change but to the counts.
    pub fn steady_characters(&self) -> u16 {
        let until = |column: u8| column.wrapping_sub(self.column).wrapping_sub(1);
        let mut more = (self.registers[HORIZONTAL_TOTAL].wrapping_sub(self.column))
            .min(until(self.registers[HORIZONTAL_DISPLAYED]))
            .min(until(self.registers[HSYNC_POSITION]));
        if let Some(done) = self.hsync {
            let until = |width: u8| width.wrapping_sub(done + 1) & 0x0F;
            more = more.min(until(self.hsync_width()));
            more = more.min(until(MONITOR_SYNC_END));
        }
        if self.skew() != 0 {
            more = 0;
        }
        u16::from(more) + 1
    }

    /// Moves on by 1 to [`Self::steady_characters`] characters.
    pub fn advance(&mut self, count: u16) -> Edges {
        let mut edges = Edges::default();
        self.column = self.column.wrapping_add((count - 1) as u8);
        if self.column == self.registers[HORIZONTAL_TOTAL] {
            edges.vsync_began = self.next_line();
        } else {
            self.column = self.column.wrapping_add(1);
            self.address = (self.address + count) & ADDRESS_MASK;
        }
        self.compare_displayed();
        if let Some(done) = self.hsync {
            let done = (done + count as u8) & 0x0F;
            // Type 1 runs one sync into the next; type 0 needs a gap between them.
            let restarts = !self.is_type_0() && self.column == self.registers[HSYNC_POSITION];
            edges.hsync_ended = done == self.hsync_width() && !restarts;
            self.hsync = (!edges.hsync_ended).then_some(done);
            if done == MONITOR_SYNC_END || edges.hsync_ended && done < MONITOR_SYNC_END {
                edges.monitor_sync_ended = done.checked_sub(MONITOR_SYNC_START);
            }
        } else {
            self.compare_hsync();
        }
        edges
    }

    /// At the start of a line that holds exactly one whole horizontal sync: its length.
    pub fn plain_line(&self) -> Option<u16> {
        let (total, position) = (
            u16::from(self.registers[HORIZONTAL_TOTAL]),
            u16::from(self.registers[HSYNC_POSITION]),
        );
        let plain = self.column == 0
            && self.hsync.is_none()
            && position != 0
            && self.hsync_width() >= MONITOR_SYNC_START
            && position + u16::from(self.hsync_width()) <= total;
        plain.then_some(total + 1)
    }

    /// How far into a [`Self::plain_line`] its sync ends.
    pub fn hsync_end(&self) -> u16 {
        u16::from(self.registers[HSYNC_POSITION]) + u16::from(self.hsync_width())
    }

    /// How many plain lines, this one included, change nothing but the counters and the address.
    pub fn calm_lines(&self) -> u16 {
        let last_raster = self.registers[MAXIMUM_RASTER];
        if self.adjust.is_some()
            || self.last_line
            || self.skips_rasters()
            || self.raster > last_raster
        {
            return 0;
        }
        let lines = u16::from(last_raster - self.raster)
            + u16::from(self.calm_rows()) * u16::from(last_raster + 1);
        match self.vsync {
            Some(done) => lines.min((self.vsync_width().wrapping_sub(done + 1) & 0x0F).into()),
            None => lines,
        }
    }

    /// How many rows follow this one that match no register, each a row's width after the last.
    fn calm_rows(&self) -> u8 {
        let displayed = self.registers[HORIZONTAL_DISPLAYED];
        let moves_on_evenly = (1..=self.registers[HORIZONTAL_TOTAL]).contains(&displayed)
            && self.address == self.row_address
            && (self.is_type_0() || self.row != 0);
        if !moves_on_evenly || self.row == self.registers[VERTICAL_TOTAL] {
            return 0;
        }
        let before = |row: u8| row.wrapping_sub(self.row).wrapping_sub(1) & 0x7F;
        before(0)
            .min(before(self.registers[VERTICAL_TOTAL]))
            .min(before(self.registers[VERTICAL_DISPLAYED]))
            .min(before(self.registers[VSYNC_POSITION]))
    }

    /// Passes from one to [`Self::calm_lines`] lines.
    pub fn skip_lines(&mut self, count: u8) {
        let (lines, row_height) = (self.raster + count, self.registers[MAXIMUM_RASTER] + 1);
        let rows = lines / row_height;
        (self.row, self.raster) = (self.row + rows, lines % row_height);
        let characters = u16::from(rows) * u16::from(self.registers[HORIZONTAL_DISPLAYED]);
        self.row_address = (self.row_address + characters) & ADDRESS_MASK;
        self.vsync = self.vsync.map(|done| (done + count) & 0x0F);
        self.load_address();
        self.last_line = self.on_last_line();
    }

    fn load_address(&mut self) {
        if !self.is_type_0() && self.row == 0 {
            self.row_address = self.start_address();
        }
        self.address = self.row_address;
    }

    /// Passes a whole [`Self::plain_line`]. Returns whether a vertical sync begins after it.
    pub fn skip_line(&mut self) -> bool {
        let displayed = self.registers[HORIZONTAL_DISPLAYED];
        if (1..=self.registers[HORIZONTAL_TOTAL]).contains(&displayed) && self.on_last_raster() {
            self.row_address = (self.address + u16::from(displayed)) & ADDRESS_MASK;
        }
        let vsync_began = self.next_line();
        self.compare_displayed();
        vsync_began
    }

    /// Returns whether a vertical sync begins.
    fn next_line(&mut self) -> bool {
        self.column = 0;
        self.horizontal_border = false;
        // Type 0's vertical logic needs a second character to work in.
        if self.is_type_0() && self.registers[HORIZONTAL_TOTAL] == 0 {
            self.address = self.row_address;
            return false;
        }
        if let Some(done) = self.vsync {
            let width = self.vsync_width();
            self.vsync = Some((done + 1) & 0x0F).filter(|&done| done != width);
        }
        let row_before = self.row;
        let new_row = self.count_line();
        self.load_address();
        self.last_line = self.on_last_line();
        if new_row {
            self.vertical_border |= self.row == self.registers[VERTICAL_DISPLAYED];
        }
        // A match that never ended starts no second sync, so frames of one row can run on.
        self.row != row_before && self.compare_vsync()
    }

    /// Returns whether a new row begins.
    fn count_line(&mut self) -> bool {
        let ends_rows = match self.kind {
            CrtcType::Hd6845s => self.last_line,
            CrtcType::Um6845r => self.on_last_line(),
        };
        let was_adjusting = self.adjust.is_some();
        self.adjust = match self.adjust {
            Some(done) => Some((done + 1) & 0x1F),
            None => ends_rows.then_some(0),
        };
        let interlace_line = self.registers[INTERLACE_AND_SKEW] & 1 & u8::from(!self.odd_field);
        if self.adjust == Some((self.registers[VERTICAL_ADJUST] + interlace_line) & 0x1F) {
            (self.adjust, self.row, self.raster) = (None, 0, 0);
            self.row_address = self.start_address();
            self.vertical_border = false;
            self.odd_field = !self.odd_field;
            return true;
        }
        // Type 0 counts the lines of the adjust in the raster counter, all in one row.
        let new_row = match self.kind {
            CrtcType::Hd6845s => !was_adjusting && (ends_rows || self.on_last_raster()),
            CrtcType::Um6845r => self.on_last_raster(),
        };
        if new_row {
            (self.row, self.raster) = ((self.row + 1) & 0x7F, 0);
        } else {
            self.raster = (self.raster + 1) & 0x1F;
        }
        new_row
    }
}
