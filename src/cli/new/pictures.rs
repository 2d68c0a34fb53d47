//! The pictures of a new game, drawn here so that they can bear its name.

use image::{Rgb, RgbImage};

use crate::drive::{FONT, Model, free_system_rom};
use crate::media::screen::rgb;

const BLACK: u8 = 0;
const ORANGE: u8 = 15;
const YELLOW: u8 = 24;
const WHITE: u8 = 26;
/// A ship and a rock, row by row.
const SPRITES: [[u8; 8]; 2] = [
    [0xC0, 0x70, 0x7C, 0x3F, 0x3F, 0x7C, 0x70, 0xC0],
    [0x38, 0x7E, 0xF7, 0xFF, 0xDF, 0xFE, 0x76, 0x1C],
];

fn draw(picture: &mut RgbImage, rows: &[u8], (left, top): (u32, u32), scale: u32, colour: u8) {
    for (y, x) in (0..8 * scale).flat_map(|y| (0..8 * scale).map(move |x| (y, x))) {
        if rows[(y / scale) as usize] << (x / scale) & 0x80 != 0 {
            picture.put_pixel(left + x, top + y, Rgb(rgb(colour)));
        }
    }
}

/// Two cells of 8 by 8.
pub(super) fn sprites() -> RgbImage {
    let mut picture = RgbImage::from_pixel(16, 8, Rgb(rgb(BLACK)));
    for (rows, left) in SPRITES.iter().zip([0, 8]) {
        draw(&mut picture, rows, (left, 0), 1, WHITE);
    }
    picture
}

/// A screen for mode 1. `name` is ASCII, and has at most 8 characters.
pub(super) fn title(name: &str) -> RgbImage {
    let mut picture = RgbImage::from_pixel(320, 200, Rgb(rgb(BLACK)));
    let font = &free_system_rom(Model::Cpc464)[FONT..];
    let first = 160 - 16 * name.len() as u32;
    for (code, left) in name.to_ascii_uppercase().bytes().zip((first..).step_by(32)) {
        draw(
            &mut picture,
            &font[8 * usize::from(code)..],
            (left, 32),
            4,
            YELLOW,
        );
    }
    draw(&mut picture, &SPRITES[0], (72, 108), 2, WHITE);
    for (place, scale) in [((168, 92), 1), ((204, 124), 2), ((252, 98), 1)] {
        draw(&mut picture, &SPRITES[1], place, scale, ORANGE);
    }
    picture
}
