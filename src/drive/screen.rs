//! Reading the screen from video memory, as text and as pixels, whatever put it there.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::addresses::FONT;
use crate::basic::charset;
use crate::cpc::{self, Cpc, Display};

/// What a cell reads as if it is no character of the ROM's.
pub(crate) const UNKNOWN: char = '¿';
/// Each line of a character lies in a block of video memory of its own.
const BLOCK: usize = 0x800;

/// The code of each of the ROM's glyphs, by its eight rows.
pub(super) struct Font(HashMap<u64, u8>);

impl Font {
    pub fn of(firmware: &[u8]) -> Self {
        // Where two glyphs are alike, the ASCII one wins.
        let codes = (0..32).chain(127..=255).rev().chain(33..127);
        let glyph = |code: u8| {
            let rows = std::array::from_fn(|row| firmware[FONT + 8 * usize::from(code) + row]);
            (u64::from_be_bytes(rows), code)
        };
        Self(codes.map(glyph).collect())
    }

    /// `planes` holds, for each bit of a pen number from the lowest, the pixels that have it.
    fn read(&self, planes: &[u64]) -> char {
        let mut varied = planes.iter().filter(|&&plane| plane != 0 && plane != !0);
        let Some(&ink) = varied.next_back() else {
            return ' ';
        };
        if varied.any(|&plane| plane != ink && plane != !ink) {
            return UNKNOWN;
        }
        // Either colour may be the ink. If both make a glyph, an ASCII one wins.
        let plain = self.0.get(&ink);
        let inverse = || self.0.get(&!ink);
        let code = (plain.filter(|code| code.is_ascii_graphic()))
            .or_else(|| inverse().filter(|code| code.is_ascii_graphic()))
            .or(plain)
            .or_else(inverse);
        code.map_or(UNKNOWN, |&code| charset::to_char(code))
    }
}

/// What a machine showed at one moment. Its [`Display`](fmt::Display) is the text, a line a row.
#[derive(Clone)]
pub struct Screen {
    display: Display,
    /// The picture's bytes, line by line.
    bytes: Vec<u8>,
    font: Arc<Font>,
}

impl Screen {
    /// The size of the usual display, as [`Self::pen`] counts.
    pub(crate) const SIZE: (usize, usize) = (640, 200);

    pub(super) fn of(cpc: &Cpc, font: Arc<Font>) -> Self {
        let (display, ram) = (cpc.display(), cpc.ram());
        let width = 2 * usize::from(display.columns);
        let mut bytes = Vec::with_capacity(width * 8 * usize::from(display.rows));
        for row in 0..u16::from(display.rows) {
            let address = display
                .start_address
                .wrapping_add(row * u16::from(display.columns));
            for raster in 0..8 {
                // A line that runs off the end of its 2 KB wraps round to the start.
                let start = cpc::video_address(address, raster);
                let (before, from) = ram[start - start % BLOCK..][..BLOCK].split_at(start % BLOCK);
                bytes.extend(&from[..width.min(from.len())]);
                bytes.extend(&before[..width.saturating_sub(from.len())]);
            }
        }
        Self {
            display,
            bytes,
            font,
        }
    }

    /// The screen mode, 0 to 2. The hardware's mode 3 counts as 0, whose pixels it has.
    pub fn mode(&self) -> u8 {
        self.display.mode % 3
    }

    /// How many of [`Self::pen`]'s steps in `x` a character is wide.
    pub(crate) fn cell_width(&self) -> usize {
        32 >> self.mode()
    }

    /// In bytes.
    fn width(&self) -> usize {
        2 * usize::from(self.display.columns)
    }

    /// Whether the text and the pens are the same, whatever the colours.
    pub(crate) fn has_same_pixels(&self, other: &Self) -> bool {
        (self.mode(), self.width()) == (other.mode(), other.width()) && self.bytes == other.bytes
    }

    /// The character at byte `x` of these eight lines. In modes 1 and 0, each bit of a pen is
    /// gathered from the cell's two or four bytes into a plane that looks like a cell of mode 2.
    fn cell(&self, lines: &[u8], x: usize) -> char {
        const EACH_ROW: u64 = 0x0101_0101_0101_0101;
        let width = self.width();
        let column = |x: usize| u64::from_be_bytes(std::array::from_fn(|y| lines[y * width + x]));
        match self.mode() {
            2 => self.font.read(&[column(x)]),
            1 => {
                let (left, right, mask) = (column(x), column(x + 1), 0xF0 * EACH_ROW);
                self.font
                    .read(&[0, 4].map(|at| left << at & mask | (right << at & mask) >> 4))
            }
            _ => {
                let (columns, mask) = ([0, 1, 2, 3].map(|n| column(x + n)), 0xC0 * EACH_ROW);
                self.font.read(&[0, 4, 2, 6].map(|at| {
                    (0..4).fold(0, |plane, n| plane | (columns[n] << at & mask) >> (2 * n))
                }))
            }
        }
    }

    /// Each row's text, without trailing blanks. A cell of one colour is a space; a cell of two
    /// that matches the ROM's font, in either order, is that character; any other is `¿`.
    pub fn rows(&self) -> Vec<String> {
        let (width, cell_bytes) = (self.width(), self.cell_width() / 8);
        let row = |number: usize| {
            let lines = &self.bytes[number * 8 * width..];
            let cells = (0..width / cell_bytes).map(|cell| self.cell(lines, cell * cell_bytes));
            let mut text: String = cells.collect();
            text.truncate(text.trim_end_matches(' ').len());
            text
        };
        (0..self.display.rows.into()).map(row).collect()
    }

    /// Whether one row holds this text.
    pub fn contains(&self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    /// The pen of a pixel. In every mode, `x` runs from 0 at the left to 639, and `y` from 0 at
    /// the top to 199. There is none outside the display.
    pub fn pen(&self, x: usize, y: usize) -> Option<u8> {
        let byte = self.bytes.chunks(self.width().max(1)).nth(y)?.get(x / 8)?;
        Some(cpc::pens(self.display.mode, *byte)[x % 8])
    }

    /// The colour of a pixel, 0 to 26 as `INK` numbers them.
    pub fn colour(&self, x: usize, y: usize) -> Option<u8> {
        let pen = self.pen(x, y)?;
        Some(cpc::firmware_colour(self.display.palette[usize::from(pen)]))
    }
}

/// Without the empty rows at the bottom.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.rows().join("\n").trim_end_matches('\n'))
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}
