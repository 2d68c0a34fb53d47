//! Discs, tapes and pictures in host files.

use std::io::{BufReader, BufWriter, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::read::open;
use super::write::write_with;
use super::{Limit, extension, read, write};
use crate::cli::output;
use crate::media::disc::Disc;
use crate::media::dsk;
use crate::media::tape::{Signal, cdt, wav};

/// `name` is how messages call the image.
pub(in crate::cli) fn parse_disc(name: &Path, bytes: &[u8]) -> Result<Disc> {
    let image = dsk::read(bytes).with_context(|| name.display().to_string())?;
    if let Some(track) = image.cut_short_at {
        let name = name.display();
        output::warn(format_args!(
            "{name}: the image is incomplete: it is cut short at track {track}"
        ));
    }
    Ok(image.disc)
}

pub(in crate::cli) fn read_disc(path: &Path) -> Result<Disc> {
    parse_disc(path, &read(path, Limit::DISC)?)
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
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png)?;
    write(path, bytes.get_ref())
}
