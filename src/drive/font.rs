//! Which character a cell of the screen shows: one of the ROM's, an accented letter as
//! `REM @accents` draws it, or one that the program has made with `SYMBOL`.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::addresses::FONT;
use super::{Layout, Machine, Model, Value};
use crate::basic::charset;
use crate::basic::listing::accents;

/// What a cell reads as if it is no known character.
pub(crate) const UNKNOWN: char = '¿';
/// Unicode has a wide twin of each of `!` to `~`, this far up.
const WIDE: u32 = 0xFEE0;

/// A glyph's eight rows, the top one first.
type Shape = u64;

static ACCENTED: LazyLock<HashMap<Shape, char>> = LazyLock::new(|| {
    // Of two that are drawn alike, the earlier wins.
    let letters = ('\u{A0}'..='\u{17F}').chain(['€']).rev();
    let shaped = |letter: char| Some((Shape::from_be_bytes(accents::shape(letter)?), letter));
    letters.filter_map(shaped).collect()
});

pub(super) fn is_accented(character: char) -> bool {
    !character.is_ascii() && accents::shape(character).is_some()
}

fn narrow(character: char) -> Option<char> {
    let code = u32::from(character).checked_sub(WIDE)?;
    char::from_u32(code).filter(char::is_ascii_graphic)
}

/// Whether any cell can read as this character.
pub(super) fn is_readable(character: char) -> bool {
    charset::from_char(character).is_some() || is_accented(character) || narrow(character).is_some()
}

/// Text with each character as the screen would give it back: `↑` is `^`, and `é` is in one piece.
pub(super) fn usual_spelling(text: &str) -> String {
    let usual = |character: char| match charset::from_char(character) {
        Some(code) if character != '\n' => charset::to_char(code),
        _ => character,
    };
    text.nfc().map(usual).collect()
}

/// What one cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    /// By the British ROM's characters alone.
    pub plain: char,
    /// With accents and the program's own characters too.
    pub full: char,
}

impl Cell {
    pub const BLANK: Self = Self::of(' ');
    const UNKNOWN: Self = Self::of(UNKNOWN);

    const fn of(character: char) -> Self {
        Self {
            plain: character,
            full: character,
        }
    }

    /// So `¿` stands for any character that is not the ROM's, and `A` for a redefined `A` too.
    pub fn is(self, character: char) -> bool {
        self.full == character || self.plain == character || narrow(self.full) == Some(character)
    }

    /// A program that draws its own accents has them in cells that do not read as such.
    pub fn may_be(self, character: char) -> bool {
        let is_home_made = self.plain == UNKNOWN && !is_accented(self.full);
        self.is(character) || is_home_made && is_accented(character)
    }
}

/// The characters that a program may define, from the first of them up to 255.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Symbols(Vec<Shape>);

impl Symbols {
    fn code_of(&self, shape: Shape) -> Option<u8> {
        let from_last = self.0.iter().rev().position(|&own| own == shape)?;
        Some(u8::MAX - from_last as u8)
    }

    /// An ASCII code reads as its wide twin, as the cell does not show the ROM's character.
    fn character(&self, shape: Shape) -> Option<char> {
        match self.code_of(shape)? {
            b' ' => None,
            code @ b'!'..=b'~' => char::from_u32(WIDE + u32::from(code)),
            code => Some(charset::to_char(code)),
        }
    }
}

/// Each of the ROM's glyphs, by its shape.
pub(super) struct Font(HashMap<Shape, Cell>);

impl Font {
    pub fn of(firmware: &[u8], layout: &Layout) -> Self {
        // Where two glyphs are alike, the ASCII one wins.
        let codes = (0..32).chain(127..=255).rev().chain(33..127);
        let letters = layout.national_letters();
        let glyph = |code: u8| {
            let rows = std::array::from_fn(|row| firmware[FONT + 8 * usize::from(code) + row]);
            let plain = charset::to_char(code);
            let letter = letters.iter().find(|&&(_, own)| own == code);
            let full = letter.map_or(plain, |&(letter, _)| letter);
            (Shape::from_be_bytes(rows), Cell { plain, full })
        };
        Self(codes.map(glyph).collect())
    }

    /// `planes` holds, for each bit of a pen number from the lowest, the pixels that have it.
    pub fn read(&self, planes: &[u64], symbols: &Symbols) -> Cell {
        let mut varied = planes.iter().filter(|&&plane| plane != 0 && plane != !0);
        let Some(&ink) = varied.next_back() else {
            return Cell::BLANK;
        };
        if varied.any(|&plane| plane != ink && plane != !ink) {
            return Cell::UNKNOWN;
        }
        // Either colour may be the ink. If both make a glyph, an ASCII one wins.
        let plain = self.0.get(&ink);
        let inverse = || self.0.get(&!ink);
        let is_ascii = |cell: &&Cell| cell.plain.is_ascii_graphic();
        let of_rom = plain
            .filter(is_ascii)
            .or_else(|| inverse().filter(is_ascii))
            .or(plain)
            .or_else(inverse);
        of_rom.copied().unwrap_or_else(|| {
            let shapes = [ink, !ink];
            let accented = shapes.iter().find_map(|shape| ACCENTED.get(shape).copied());
            let full = accented.or_else(|| shapes.iter().find_map(|&it| symbols.character(it)));
            Cell {
                plain: UNKNOWN,
                full: full.unwrap_or(UNKNOWN),
            }
        })
    }
}

impl Machine {
    /// The firmware keeps the first code, whether there is a table, and its address.
    pub(super) fn symbols(&self) -> Symbols {
        let record = match self.model() {
            Model::Cpc464 => 0xB294,
            Model::Cpc664 | Model::Cpc6128 => 0xB734,
        };
        let count = 256 - usize::from(self.peek(record));
        let start = usize::from(self.word(record + 2));
        let table = self.cpc.ram().get(start..start + 8 * count);
        let table = table.filter(|_| self.peek(record + 1) != 0);
        let shapes = table.unwrap_or_default().as_chunks().0.iter();
        Symbols(shapes.map(|&rows| Shape::from_be_bytes(rows)).collect())
    }

    /// Text as this machine's strings hold it: an accented letter is the code that draws it.
    pub(super) fn own_spelling(&self, text: &str) -> String {
        let (symbols, letters) = (self.symbols(), self.layout.national_letters());
        let code_of = |letter: char| {
            let drawn = symbols.code_of(Shape::from_be_bytes(accents::shape(letter)?));
            drawn.or_else(|| Some(letters.iter().find(|it| it.0 == letter)?.1))
        };
        let own = |character: char| code_of(character).map_or(character, charset::to_char);
        text.nfc().map(own).collect()
    }

    pub(crate) fn own_value(&self, value: &Value) -> Value {
        match value {
            Value::Text(text) => Value::Text(self.own_spelling(text)),
            Value::Number(_) => value.clone(),
        }
    }
}
