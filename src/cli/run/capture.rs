//! Recording a run's sound and picture to files.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::saving::unused_name;
use crate::cli::files::Pending;
use crate::cpc::{Picture, SAMPLE_RATE, Tube};

/// A WAV file counts its bytes in 32 bits.
const LONGEST_WAV_HOURS: u32 = 6;

/// A file that takes its name when it is finished, and a way to write to it until then.
fn begin(path: &Path) -> Result<(Pending, BufWriter<File>)> {
    let mut pending = Pending::create(path)?;
    let writer = BufWriter::with_capacity(1 << 16, pending.file().try_clone()?);
    Ok((pending, writer))
}

pub(super) struct Wav {
    writer: hound::WavWriter<BufWriter<File>>,
    pending: Pending,
    path: PathBuf,
}

impl Wav {
    pub fn create(path: &Path) -> Result<Self> {
        let (pending, file) = begin(path)?;
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            writer: hound::WavWriter::new(file, format)?,
            pending,
            path: path.into(),
        })
    }

    pub fn add(&mut self, samples: &[[i16; 2]]) -> Result<()> {
        let name = self.path.display();
        ensure!(
            self.writer.duration() < LONGEST_WAV_HOURS * 3600 * SAMPLE_RATE,
            "{name} has reached the limit of {LONGEST_WAV_HOURS} hours"
        );
        let mut block = self.writer.get_i16_writer(2 * samples.len() as u32);
        for &sample in samples.as_flattened() {
            block.write_sample(sample);
        }
        block
            .flush()
            .with_context(|| format!("cannot write {name}"))
    }

    pub fn finish(self) -> Result<()> {
        let name = self.path.display();
        self.writer
            .finalize()
            .with_context(|| format!("cannot write {name}"))?;
        self.pending.commit()
    }
}

/// Takes every other frame, as viewers play no faster, and of each only the lines that changed.
pub(super) struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    pending: Pending,
    pub path: PathBuf,
    /// The last picture written, and the one that waits to learn how many frames it lasts.
    written: Option<Picture>,
    waiting: (Picture, u16),
}

impl Gif {
    /// GIF counts time in hundredths of a second.
    const DELAY_PER_FRAME: u16 = 2;

    pub fn create(stem: &str, first: &Picture, tube: Tube) -> Result<Self> {
        let path = unused_name(Path::new(""), stem, "gif");
        let (pending, file) = begin(&path)?;
        let (width, height) = (Picture::WIDTH as u16, 2 * Picture::HEIGHT as u16);
        let mut encoder = gif::Encoder::new(file, width, height, tube.palette().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            pending,
            path,
            written: None,
            waiting: (first.clone(), 1),
        })
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let (waiting, frames) = &self.waiting;
        let is_full = *frames >= u16::MAX / Self::DELAY_PER_FRAME;
        if is_full || frames.is_multiple_of(2) && picture != waiting {
            self.write_waiting()?;
            let (old, _) = std::mem::replace(&mut self.waiting, (picture.clone(), 0));
            self.written = Some(old);
        }
        self.waiting.1 += 1;
        Ok(())
    }

    fn write_waiting(&mut self) -> Result<()> {
        let (picture, frames) = &self.waiting;
        let is_new = |y: &usize| {
            self.written
                .as_ref()
                .is_none_or(|old| old.rows().nth(*y) != picture.rows().nth(*y))
        };
        let top = (0..Picture::HEIGHT).find(is_new).unwrap_or(0);
        let count = (0..Picture::HEIGHT).rfind(is_new).unwrap_or(0) + 1 - top;
        let rows: Vec<_> = picture
            .rows()
            .skip(top)
            .take(count)
            .flat_map(|row| [row; 2])
            .collect();
        let frame = gif::Frame {
            delay: frames * Self::DELAY_PER_FRAME,
            dispose: gif::DisposalMethod::Keep,
            top: 2 * top as u16,
            width: Picture::WIDTH as u16,
            height: rows.len() as u16,
            buffer: Cow::Owned(rows.concat()),
            ..gif::Frame::default()
        };
        self.encoder
            .write_frame(&frame)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn finish(mut self) -> Result<PathBuf> {
        self.write_waiting()?;
        self.encoder.into_inner()?.flush()?;
        self.pending.commit().map(|()| self.path)
    }
}
