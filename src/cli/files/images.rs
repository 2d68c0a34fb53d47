//! Discs, tapes and pictures in host files.

use std::io::{BufReader, BufWriter, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::read::open;
use super::write::write_with;
use super::{Limit, extension, read, write};
use crate::cli::output;
use crate::media::disc::Disc;
use crate::media::tape::{Signal, cdt, wav};
use crate::media::{dsk, hfe};
use crate::testing::pictures;

pub(in crate::cli) fn is_tape(bytes: &[u8]) -> bool {
    cdt::is_image(bytes) || wav::is_recording(bytes)
}

/// Whether the path ends as the tapes that can be written do.
pub(in crate::cli) fn names_tape(path: &Path) -> bool {
    matches!(extension(path).as_str(), "cdt" | "wav")
}

pub(in crate::cli) fn is_disc_or_tape(bytes: &[u8]) -> bool {
    dsk::is_image(bytes) || hfe::is_image(bytes) || is_tape(bytes)
}

/// `name` is how messages call the image.
pub(in crate::cli) fn parse_disc(name: &Path, bytes: &[u8]) -> Result<Disc> {
    let name = name.display();
    ensure!(!is_tape(bytes), "{name} is a tape, not a disc");
    ensure!(
        !hfe::is_image(bytes),
        "{name} is an .hfe, which can be written but not read: use a .dsk"
    );
    let image = dsk::read(bytes).with_context(|| name.to_string())?;
    if let Some(track) = image.cut_short_at {
        output::warn(format_args!(
            "{name}: the image is incomplete: it is cut short at track {track}"
        ));
    }
    Ok(image.disc)
}

pub(in crate::cli) fn read_disc(path: &Path) -> Result<Disc> {
    parse_disc(path, &read(path, Limit::DISC)?)
}

/// As an `.hfe` if the path ends so, and else as a `.dsk`.
pub(in crate::cli) fn write_disc(path: &Path, disc: &Disc) -> Result<()> {
    match extension(path).as_str() {
        "hfe" => write(path, &hfe::write(disc)),
        _ => write(path, &disc.to_dsk()),
    }
}

/// A `.cdt` or a `.wav`, told by its content. `name` is how messages call it.
pub(in crate::cli) fn parse_tape(name: &Path, bytes: &[u8]) -> Result<Signal> {
    let context = || name.display().to_string();
    if wav::is_recording(bytes) {
        return wav::read(bytes).with_context(context);
    }
    let image = cdt::read(bytes).with_context(context)?;
    if let Some(block) = image.cut_short_at {
        let name = name.display();
        output::warn(format_args!(
            "{name}: the image is incomplete: it is cut short in block {block}"
        ));
    }
    Ok(image.signal)
}

/// A `.wav`, which is not held in memory, as it may be large.
pub(in crate::cli) fn read_recording(path: &Path) -> Result<Signal> {
    let file = open(path, Limit::RECORDING)?.take(Limit::RECORDING.bytes());
    wav::read(BufReader::new(file)).with_context(|| path.display().to_string())
}

/// As a `.wav` if the path ends so, and else as a `.cdt`.
pub(in crate::cli) fn write_tape(path: &Path, signal: &Signal) -> Result<()> {
    match extension(path).as_str() {
        "wav" => write_with(path, |file| Ok(wav::write(signal, BufWriter::new(file))?)),
        _ => write(path, &cdt::write(signal)),
    }
}

pub(in crate::cli) fn write_png(path: &Path, image: &image::RgbImage) -> Result<()> {
    write(path, &pictures::write_png(image))
}
