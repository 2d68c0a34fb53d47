//! The picture at the size of the host's window.
//!
//! Each of the host's pixels takes the colour of the CPC's pixel that it lies in, and is a mix
//! only where it straddles two. So edges are sharp and strokes are even at any size.

use crate::cpc::{Picture, Tube};

/// How much of its brightness the lower half of a scanline loses.
const SCANLINE_SHADE: f64 = 0.4;
/// A share of one.
const WHOLE: u32 = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub tube: Tube,
    pub scanlines: bool,
}

/// What one column or row of the host's is made of.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    second: usize,
    second_share: u32,
    /// The share that lies in the lower half of a pixel.
    lower_half: f64,
}

fn taps(source: usize, target: usize) -> Vec<Tap> {
    let step = source as f64 / target as f64;
    let lower_halves = |to: f64| to.floor() / 2.0 + (to.fract() - 0.5).max(0.0);
    let tap = |n: usize| {
        let [from, to] = [n, n + 1].map(|edge| (edge * source) as f64 / target as f64);
        Tap {
            first: from as usize,
            second: (from as usize + 1).min(source - 1),
            second_share: ((to - from.floor() - 1.0).max(0.0) / step * f64::from(WHOLE)) as u32,
            lower_half: (lower_halves(to) - lower_halves(from)) / step,
        }
    };
    (0..target).map(tap).collect()
}

fn mix(first: u32, second: u32, second_share: u32) -> u32 {
    let part = |mask: u32| {
        ((first & mask) * (WHOLE - second_share) + (second & mask) * second_share) >> 8 & mask
    };
    part(0xFF_00FF) | part(0x00_FF00)
}

#[derive(Default)]
pub(crate) struct Canvas {
    size: (usize, usize),
    look: Look,
    /// Where the picture starts, inside black bars.
    corner: (usize, usize),
    columns: Vec<Tap>,
    rows: Vec<Tap>,
    painted: Option<Picture>,
    /// Each of the picture's lines, at the host's width.
    lines: Vec<Vec<u32>>,
    pixels: Vec<u32>,
}

impl Canvas {
    /// The size at which the picture has its true shape with nothing mixed.
    pub const NATURAL_SIZE: (usize, usize) = (Picture::WIDTH, 2 * Picture::HEIGHT);

    fn new((width, height): (usize, usize), look: Look) -> Self {
        let (natural_width, natural_height) = Self::NATURAL_SIZE;
        let used_width = width.min(height * natural_width / natural_height);
        let used_height = used_width * natural_height / natural_width;
        Self {
            size: (width, height),
            look,
            corner: ((width - used_width) / 2, (height - used_height) / 2),
            columns: taps(Picture::WIDTH, used_width),
            rows: taps(Picture::HEIGHT, used_height),
            painted: None,
            lines: vec![vec![0; used_width]; Picture::HEIGHT],
            pixels: vec![0; width * height],
        }
    }

    /// Row by row, as `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Paints the lines that differ from last time. Returns whether there were any.
    pub fn paint(&mut self, picture: &Picture, size: (usize, usize), look: Look) -> bool {
        if (size, look) != (self.size, self.look) || self.lines.is_empty() {
            *self = Self::new(size, look);
        }
        let changed: Vec<bool> = match &self.painted {
            Some(old) if old == picture => return false,
            Some(old) => old
                .rows()
                .zip(picture.rows())
                .map(|(old, new)| old != new)
                .collect(),
            None => vec![true; Picture::HEIGHT],
        };
        self.painted
            .get_or_insert_with(Picture::black)
            .copy_from(picture);

        let palette = look
            .tube
            .palette()
            .map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        let lines = self.lines.iter_mut().zip(picture.rows());
        for ((line, source), _) in lines.zip(&changed).filter(|(_, changed)| **changed) {
            let colour = |x: usize| palette[usize::from(source[x]) % palette.len()];
            for (pixel, tap) in line.iter_mut().zip(&self.columns) {
                *pixel = mix(colour(tap.first), colour(tap.second), tap.second_share);
            }
        }
        for (y, tap) in (self.corner.1..).zip(&self.rows) {
            if changed[tap.first] || changed[tap.second] {
                let shade = if look.scanlines {
                    SCANLINE_SHADE * tap.lower_half
                } else {
                    0.0
                };
                let shade = (shade * f64::from(WHOLE)) as u32;
                let sources = self.lines[tap.first].iter().zip(&self.lines[tap.second]);
                let row = &mut self.pixels[y * size.0 + self.corner.0..];
                for (pixel, (&first, &second)) in row.iter_mut().zip(sources) {
                    *pixel = mix(mix(first, second, tap.second_share), 0, shade);
                }
            }
        }
        true
    }

    /// The picture's pixel that is shown at this place in the window.
    pub fn place_in_picture(&self, x: usize, y: usize) -> Option<(usize, usize)> {
        let column = self.columns.get(x.checked_sub(self.corner.0)?)?;
        let row = self.rows.get(y.checked_sub(self.corner.1)?)?;
        Some((column.first, row.first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: u8 = 11;

    fn with_dot(x: usize, y: usize) -> Picture {
        let mut picture = Picture::black();
        picture.row_mut(y).unwrap()[x] = WHITE;
        picture
    }

    fn painted(picture: &Picture, size: (usize, usize), scanlines: bool) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.paint(
            picture,
            size,
            Look {
                scanlines,
                ..Look::default()
            },
        );
        canvas
    }

    fn lit(canvas: &Canvas) -> Vec<(usize, usize, u32)> {
        let pixels = canvas
            .pixels
            .iter()
            .enumerate()
            .filter(|(_, pixel)| **pixel != 0);
        pixels
            .map(|(at, pixel)| (at % canvas.size.0, at / canvas.size.0, pixel & 0xFF))
            .collect()
    }

    #[test]
    fn a_pixel_is_twice_as_high_as_wide_and_centred_between_bars() {
        let canvas = painted(&with_dot(5, 7), (968, 544), false);
        assert_eq!(lit(&canvas), [(105, 14, 255), (105, 15, 255)]);
        assert_eq!(canvas.place_in_picture(105, 15), Some((5, 7)));
        assert_eq!(canvas.place_in_picture(99, 15), None);
    }

    #[test]
    fn scanlines_darken_the_lower_half_of_each_line() {
        let canvas = painted(&with_dot(5, 7), Canvas::NATURAL_SIZE, true);
        assert_eq!(lit(&canvas), [(5, 14, 255), (5, 15, 153)]);
    }

    #[test]
    fn at_an_odd_size_every_pixel_gets_the_same_light() {
        for x in 100..108 {
            let canvas = painted(&with_dot(x, x), (1000, 900), false);
            let light: u32 = lit(&canvas).iter().map(|&(.., level)| level).sum();
            assert!((850..875).contains(&light), "{light} at {x}");
        }
    }

    #[test]
    fn painting_the_changes_gives_the_whole_picture_at_any_size() {
        for size in [(0, 0), (1, 1), (300, 2000), (1111, 777)] {
            let mut canvas = painted(&with_dot(3, 3), size, false);
            assert!(canvas.paint(&with_dot(767, 271), size, Look::default()));
            assert!(!canvas.paint(&with_dot(767, 271), size, Look::default()));
            assert!(canvas.pixels == painted(&with_dot(767, 271), size, false).pixels);
        }
    }
}
