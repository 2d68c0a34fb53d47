//! Choosing a picture's inks from the machine's 27 colours, and a pen for each pixel.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::media::screen::{self, COLOURS, Mode, nearest_colour};

/// How far each of red, green and blue may be from a CPC colour and still be meant as it. Painting
/// programs and emulators put half brightness anywhere from &66 to &99.
const TOLERANCE: u8 = 32;
/// How much the eye makes of an error in red, green and blue.
const WEIGHTS: [i32; 3] = [3, 4, 2];

fn distance(pixel: [i32; 3], colour: u8) -> u64 {
    let rgb = screen::rgb(colour);
    let part = |gun: usize| WEIGHTS[gun] * (pixel[gun] - i32::from(rgb[gun])).pow(2);
    (0..3).map(part).sum::<i32>() as u64
}

pub(super) fn nearest_colours(pixels: impl Iterator<Item = [u8; 3]>) -> BTreeSet<u8> {
    pixels.map(nearest_colour).collect()
}

fn is_cpc_colour(pixel: &[u8; 3]) -> bool {
    let mut guns = pixel.iter().zip(screen::rgb(nearest_colour(*pixel)));
    guns.all(|(&level, exact)| level.abs_diff(exact) <= TOLERANCE)
}

/// The pen of each pixel, and the colour of each pen. Pen 0 is the most used, as it is the paper.
pub(super) fn reduce(pixels: &[[u8; 3]], mode: Mode, dithers: bool) -> (Vec<u8>, Vec<u8>) {
    let present = nearest_colours(pixels.iter().copied());
    let is_exact = present.len() <= mode.pens() && (!dithers || pixels.iter().all(is_cpc_colour));
    let colours: Vec<u8> = if is_exact {
        pixels.iter().copied().map(nearest_colour).collect()
    } else {
        assign(pixels, mode.width(), &choose(pixels, mode.pens()), dithers)
    };
    let mut counts = [0usize; COLOURS as usize];
    for &colour in &colours {
        counts[usize::from(colour)] += 1;
    }
    let mut inks: Vec<u8> = (0..COLOURS)
        .filter(|&it| counts[usize::from(it)] > 0)
        .collect();
    inks.sort_by_key(|&colour| Reverse(counts[usize::from(colour)]));
    let pen = |colour: &u8| inks.iter().position(|ink| ink == colour).unwrap_or(0) as u8;
    (colours.iter().map(pen).collect(), inks)
}

/// The colours that leave the least error, as far as changing one at a time can find.
fn choose(pixels: &[[u8; 3]], count: usize) -> Vec<u8> {
    // Pixels are counted in 16 levels a gun, each with its distance from every colour.
    let mut histogram: BTreeMap<[u8; 3], u64> = BTreeMap::new();
    for pixel in pixels {
        *histogram.entry(pixel.map(|level| level >> 4)).or_default() += 1;
    }
    let costs: Vec<[u64; COLOURS as usize]> = histogram
        .iter()
        .map(|(levels, weight)| {
            let pixel = levels.map(|level| i32::from(level) * 17);
            std::array::from_fn(|colour| weight * distance(pixel, colour as u8))
        })
        .collect();
    let best_to_add = |chosen: &[u8]| {
        let least = |cost: &[u64; _]| chosen.iter().map(|&it| cost[usize::from(it)]).min();
        let so_far: Vec<u64> = costs
            .iter()
            .map(|it| least(it).unwrap_or(u64::MAX))
            .collect();
        let error = |&colour: &u8| -> u64 {
            let pairs = costs.iter().zip(&so_far);
            pairs
                .map(|(cost, &least)| least.min(cost[usize::from(colour)]))
                .sum()
        };
        let others = (0..COLOURS).filter(|colour| !chosen.contains(colour));
        others.min_by_key(error).unwrap_or(0)
    };
    const ROUNDS: usize = 4;
    let mut chosen = Vec::new();
    for _ in 0..ROUNDS * count {
        if chosen.len() == count {
            chosen.remove(0);
        }
        chosen.push(best_to_add(&chosen));
    }
    chosen
}

/// The nearest of `inks` for each pixel. Dithering hands each pixel's error on to its neighbours, in
/// Floyd and Steinberg's shares.
fn assign(pixels: &[[u8; 3]], width: usize, inks: &[u8], dithers: bool) -> Vec<u8> {
    // In sixteenths, with a spare column on each side.
    let mut errors = vec![[0; 3]; width + 2];
    let mut colours = Vec::with_capacity(pixels.len());
    for row in pixels.chunks(width) {
        let mut below = vec![[0; 3]; width + 2];
        for (x, pixel) in row.iter().enumerate() {
            let wanted: [i32; 3] = std::array::from_fn(|gun| {
                (i32::from(pixel[gun]) + errors[x + 1][gun] / 16).clamp(0, 255)
            });
            let nearest = inks.iter().min_by_key(|&&ink| distance(wanted, ink));
            let colour = nearest.copied().unwrap_or(0);
            colours.push(colour);
            for gun in (0..3).filter(|_| dithers) {
                let error = wanted[gun] - i32::from(screen::rgb(colour)[gun]);
                errors[x + 2][gun] += 7 * error;
                below[x][gun] += 3 * error;
                below[x + 1][gun] += 5 * error;
                below[x + 2][gun] += error;
            }
        }
        errors = below;
    }
    colours
}
