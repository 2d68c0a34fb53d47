//! A picture's cells of 8 by 8 as `SYMBOL` statements.

use image::{Pixel, Rgba, RgbaImage};

use super::PictureError;
use crate::basic::symbol::symbol_lines;

const SIDE: u32 = 8;
const HALF: u8 = 0x80;

/// Lines of BASIC that define the cells, row by row, from the code `first`.
pub(in crate::project) fn symbols(
    picture: &RgbaImage,
    first: u8,
) -> Result<Vec<String>, PictureError> {
    let (width, height) = picture.dimensions();
    if width % SIDE != 0 || height % SIDE != 0 {
        return Err(PictureError::NotCells(width, height));
    }
    let (across, count) = (width / SIDE, width / SIDE * (height / SIDE));
    if u32::from(first) + count > 256 {
        return Err(PictureError::TooManyCells { count, first });
    }
    let is_ink = ink_test(picture);
    let rows = |cell: u32| {
        let (left, top) = (cell % across * SIDE, cell / across * SIDE);
        std::array::from_fn(|row| {
            let y = top + row as u32;
            let bits = (left..left + SIDE).map(|x| u8::from(is_ink(picture.get_pixel(x, y))));
            bits.fold(0, |row, bit| row << 1 | bit)
        })
    };
    let characters: Vec<_> = (first..=u8::MAX).zip((0..count).map(rows)).collect();
    Ok(symbol_lines(&characters))
}

/// On a transparent ground, all that is drawn is ink. Otherwise the lighter pixels are, as on the
/// screen.
fn ink_test(picture: &RgbaImage) -> impl Fn(&Rgba<u8>) -> bool {
    let has_ground = picture.pixels().any(|pixel| pixel[3] < HALF);
    let lightness = |pixel: &Rgba<u8>| pixel.to_luma()[0];
    let darkest = picture.pixels().map(lightness).min().unwrap_or(0);
    let lightest = picture.pixels().map(lightness).max().unwrap_or(0);
    let threshold = if darkest == lightest {
        HALF
    } else {
        darkest.midpoint(lightest)
    };
    move |pixel| {
        if has_ground {
            pixel[3] >= HALF
        } else {
            lightness(pixel) > threshold
        }
    }
}
