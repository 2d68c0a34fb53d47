//! Pictures of the screen: as PNG files, and marked where they are wrong.

use std::io::Cursor;
use std::ops::Range;

use image::{ImageFormat, ImageReader, Rgb, RgbImage};

use super::Machine;
use crate::cpc::{Picture, Tube};

const GAP_BETWEEN_PICTURES: u32 = 16;
const MARK: Rgb<u8> = Rgb([0xFF, 0, 0xFF]);
/// How far from its middle each arm of a cross starts and ends. The border has room for that.
const ARM: Range<u32> = 6..30;

pub(crate) fn photograph(machine: &Machine) -> RgbImage {
    machine.cpc.photograph().to_image(Tube::Colour)
}

/// The size is checked before the pixels are unpacked.
pub(crate) fn read_png(bytes: &[u8]) -> Result<RgbImage, String> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unreadable = |error| format!("it is not a PNG that can be read: {error}");
    let (width, height) = (Picture::WIDTH as u32, 2 * Picture::HEIGHT as u32);
    match reader().into_dimensions().map_err(unreadable)? {
        size if size == (width, height) => Ok(reader().decode().map_err(unreadable)?.into_rgb8()),
        (x, y) => Err(format!("it is {x} by {y}, not {width} by {height}")),
    }
}

pub(crate) fn write_png(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::Png)
        .expect("memory takes a picture of a screen");
    bytes.into_inner()
}

/// The places at which two pictures of one size differ.
pub(crate) fn unlike<'a>(
    one: &'a RgbImage,
    other: &'a RgbImage,
) -> impl Iterator<Item = (u32, u32)> + 'a {
    let pairs = one.enumerate_pixels().zip(other.pixels());
    pairs.filter_map(|((x, y, one), other)| (one != other).then_some((x, y)))
}

/// Both pictures, and then the second, dimmed, with the differences marked.
pub(crate) fn side_by_side(one: &RgbImage, other: &RgbImage) -> RgbImage {
    let step = one.width() + GAP_BETWEEN_PICTURES;
    RgbImage::from_fn(2 * step + one.width(), one.height(), |x, y| {
        let (panel, x) = (x / step, x % step);
        let (Some(&old), Some(&new)) = (one.get_pixel_checked(x, y), other.get_pixel_checked(x, y))
        else {
            return Rgb([0xFF; 3]);
        };
        match panel {
            0 => old,
            1 => new,
            _ if old != new => MARK,
            _ => Rgb([new.0.iter().map(|level| level / 9).sum(); 3]),
        }
    })
}

/// With a cross whose arms point to a pixel of the display.
pub(crate) fn point_out(mut image: RgbImage, (x, y): (usize, usize)) -> RgbImage {
    let (left, top) = Picture::DISPLAY_ORIGIN;
    let (x, y) = ((left + x) as u32, 2 * (top + y) as u32);
    for reach in ARM {
        for side in 0..2 {
            image.put_pixel(x - reach, y + side, MARK);
            image.put_pixel(x + reach, y + side, MARK);
            image.put_pixel(x + side, y - reach, MARK);
            image.put_pixel(x + side, y + reach, MARK);
        }
    }
    image
}
