//! PNG pictures as screens, inks and characters, and screens as pictures.

mod fit;
mod inks;
mod symbols;

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Rgb, RgbImage, RgbaImage};
pub(super) use symbols::symbols;

use crate::media::screen::{self, HEIGHT, Mode};

const LONGEST_SIDE: u32 = 8192;
/// The size at which the pixels of every mode have their true shape.
const SQUARE_SIZE: (usize, usize) = (640, 400);
/// The colours of the pens at power-on. The last two flash, and start with these.
pub(crate) const USUAL_INKS: [u8; 16] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 16];

#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("it is not a PNG that can be read: {0}")]
    Unreadable(#[from] image::ImageError),
    #[error("it is {0} by {1} pixels, which is over the limit of {LONGEST_SIDE} each way")]
    TooLarge(u32, u32),
    #[error("it is {0} by {1} pixels, which is no whole number of cells of 8 by 8")]
    NotCells(u32, u32),
    #[error("its {count} cells do not fit between code {first} and 255")]
    TooManyCells { count: u32, first: u8 },
}

/// The size is checked before the pixels are unpacked.
pub(crate) fn read_png(bytes: &[u8]) -> Result<RgbaImage, PictureError> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    match reader().into_dimensions()? {
        (width, height) if width.max(height) > LONGEST_SIDE => {
            Err(PictureError::TooLarge(width, height))
        }
        _ => Ok(reader().decode()?.into_rgba8()),
    }
}

/// A picture as the machine shows it.
pub(crate) struct Converted {
    /// The 16 KB from &C000.
    pub memory: Vec<u8>,
    /// The colour of each pen, the most used first.
    pub inks: Vec<u8>,
}

/// The mode for a picture of which none is given: the one whose size it has, or else the finest
/// that has enough pens for its colours.
pub(crate) fn suited_mode(picture: &RgbaImage) -> Mode {
    let size = (picture.width() as usize, picture.height() as usize);
    let mut finest_first = Mode::ALL.into_iter().rev();
    let by_size = Mode::ALL
        .into_iter()
        .find(|mode| size == (mode.width(), HEIGHT));
    let colours = inks::nearest_colours(picture.pixels().map(fit::over_black)).len();
    by_size
        .or_else(|| finest_first.find(|mode| mode.pens() >= colours))
        .unwrap_or(Mode::ALL[0])
}

pub(crate) fn convert(picture: &RgbaImage, mode: Mode, dithers: bool) -> Converted {
    let pixels = fit::to_screen(picture, mode);
    let (pens, inks) = inks::reduce(&pixels, mode, dithers);
    Converted {
        memory: mode.pack(&pens),
        inks,
    }
}

/// One line of BASIC that sets these inks.
pub(crate) fn ink_statements(inks: &[u8]) -> String {
    let statement = |(pen, colour)| format!("INK {pen},{colour}");
    let statements: Vec<String> = inks.iter().enumerate().map(statement).collect();
    statements.join(":")
}

/// Screen memory as a picture of 640 by 400.
pub(crate) fn show(memory: &[u8], mode: Mode, inks: &[u8; 16]) -> RgbImage {
    let (pens, (width, height)) = (mode.unpack(memory), SQUARE_SIZE);
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let (x, y) = (
            x as usize * mode.width() / width,
            y as usize * HEIGHT / height,
        );
        Rgb(screen::rgb(inks[usize::from(pens[y * mode.width() + x])]))
    })
}
