//! Where two texts, two pictures or two files differ.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Rgb, RgbImage};

use crate::cpc::Picture;

const MOST_ROWS_SHOWN: usize = 25;
const GAP_BETWEEN_PICTURES: u32 = 16;
const MARK: Rgb<u8> = Rgb([0xFF, 0, 0xFF]);

/// The row that comes closest to holding `text`, if half of that is right.
pub(super) fn nearest_row<'a>(rows: &'a [String], text: &str) -> Option<(usize, &'a str)> {
    const LONGEST: usize = 256;
    let sought: Vec<char> = text.to_lowercase().chars().take(LONGEST).collect();
    // The fewest edits that make the text some part of the row.
    let edits = |row: &str| {
        let mut costs: Vec<usize> = (0..=sought.len()).collect();
        let mut fewest = sought.len();
        for character in row.to_lowercase().chars() {
            let mut diagonal = 0;
            for (at, &wanted) in sought.iter().enumerate() {
                let replaced = diagonal + usize::from(wanted != character);
                diagonal = costs[at + 1];
                costs[at + 1] = replaced.min(diagonal + 1).min(costs[at] + 1);
            }
            fewest = fewest.min(costs[sought.len()]);
        }
        fewest
    };
    // Of two that are as close, the lower was more likely printed last.
    let costs = rows.iter().enumerate().rev();
    let (fewest, index) = (costs.map(|(index, row)| (edits(row), index))).min_by_key(|it| it.0)?;
    (2 * fewest <= sought.len()).then(|| (index, rows[index].as_str()))
}

/// The rows that differ, each with its number, from 0.
pub(super) fn unlike_rows<'a>(one: &'a str, other: &'a str) -> Vec<(usize, &'a str, &'a str)> {
    let padded = |text: &'a str| text.split('\n').map(Some).chain(std::iter::repeat(None));
    let pairs = padded(one).zip(padded(other)).enumerate();
    pairs
        .take_while(|(_, pair)| *pair != (None, None))
        .map(|(index, (one, other))| (index, one.unwrap_or(""), other.unwrap_or("")))
        .filter(|(_, one, other)| one != other)
        .collect()
}

/// Each pair of rows, with marks under the characters that differ.
pub(super) fn show_rows(rows: &[(usize, &str, &str)]) -> String {
    let shown = rows.iter().take(MOST_ROWS_SHOWN).map(|(index, old, new)| {
        let [old_row, new_row] = [old, new].map(|row| row.chars().collect::<Vec<_>>());
        let mark = |at| match old_row.get(at).unwrap_or(&' ') == new_row.get(at).unwrap_or(&' ') {
            true => ' ',
            false => '^',
        };
        let marks: String = (0..old_row.len().max(new_row.len())).map(mark).collect();
        let (number, marks) = (index + 1, marks.trim_end());
        format!("{number:3} - {old}\n{number:3} + {new}\n      {marks}")
    });
    shown.collect::<Vec<_>>().join("\n")
}

/// The size is checked before the pixels are unpacked.
pub(super) fn read_png(bytes: &[u8]) -> Result<RgbImage, String> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unreadable = |error| format!("it is not a PNG that can be read: {error}");
    let (width, height) = (Picture::WIDTH as u32, 2 * Picture::HEIGHT as u32);
    match reader().into_dimensions().map_err(unreadable)? {
        size if size == (width, height) => Ok(reader().decode().map_err(unreadable)?.into_rgb8()),
        (x, y) => Err(format!("it is {x} by {y}, not {width} by {height}")),
    }
}

pub(super) fn write_png(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    (image.write_to(&mut bytes, ImageFormat::Png)).expect("memory takes a picture of a screen");
    bytes.into_inner()
}

/// The places at which two pictures of one size differ.
pub(super) fn unlike_pixels<'a>(
    one: &'a RgbImage,
    other: &'a RgbImage,
) -> impl Iterator<Item = (u32, u32)> + 'a {
    let pairs = one.enumerate_pixels().zip(other.pixels());
    pairs.filter_map(|((x, y, one), other)| (one != other).then_some((x, y)))
}

/// Both pictures, and then the second, dimmed, with the differences marked.
pub(super) fn side_by_side(one: &RgbImage, other: &RgbImage) -> RgbImage {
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
pub(super) fn point_out(mut image: RgbImage, (x, y): (usize, usize)) -> RgbImage {
    let (left, top) = Picture::DISPLAY_ORIGIN;
    let (x, y) = ((left + x) as u32, 2 * (top + y) as u32);
    for reach in 6..30 {
        for side in 0..2 {
            image.put_pixel(x - reach, y + side, MARK);
            image.put_pixel(x + reach, y + side, MARK);
            image.put_pixel(x + side, y - reach, MARK);
            image.put_pixel(x + side, y + reach, MARK);
        }
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_row_is_the_one_that_a_slip_has_spoilt() {
        let rows = ["Your score", "Score: 11 points", "", "GAME OVER"].map(String::from);
        assert_eq!(nearest_row(&rows, "Score: 10"), Some((1, &*rows[1])));
        assert_eq!(nearest_row(&rows, "game over"), Some((3, &*rows[3])));
        assert_eq!(nearest_row(&rows, "Welcome back"), None);
    }

    #[test]
    fn rows_that_differ_are_marked_where_they_do() {
        let rows = unlike_rows("same\nScore 10", "same\nScore 200\n\nmore");
        let shown =
            "  2 - Score 10\n  2 + Score 200\n            ^ ^\n  4 - \n  4 + more\n      ^^^^";
        assert_eq!(show_rows(&rows), shown);
    }
}
