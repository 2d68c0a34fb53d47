//! Reading host files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::output;
use crate::media::disc::Disc;
use crate::media::dsk;
use crate::media::tape::{Signal, cdt, wav};

/// The most that a kind of input may hold, well above real ones.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub kind: &'static str,
    pub megabytes: u64,
}

impl Limit {
    pub const DISC: Self = Self {
        kind: "a disc image",
        megabytes: 16,
    };
    pub const LISTING: Self = Self {
        kind: "a listing or a program",
        megabytes: 2,
    };
    pub const FILE: Self = Self {
        kind: "a file to store",
        megabytes: 2,
    };
    pub const TAPE: Self = Self {
        kind: "a tape image",
        megabytes: 16,
    };
    pub const RECORDING: Self = Self {
        kind: "a recording",
        megabytes: 1024,
    };
    pub const ROM: Self = Self {
        kind: "a ROM",
        megabytes: 1,
    };
    pub const SCRIPT: Self = Self {
        kind: "a script",
        megabytes: 16,
    };

    pub fn bytes(self) -> u64 {
        self.megabytes << 20
    }

    pub fn check(self, size: u64) -> Result<()> {
        let Self { kind, megabytes } = self;
        ensure!(
            size <= self.bytes(),
            "it is over the limit of {megabytes} MB for {kind}"
        );
        Ok(())
    }

    /// Reads no more than it takes to know that the limit is passed.
    pub fn read(self, source: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(self.bytes() + 1).read_to_end(&mut bytes)?;
        self.check(bytes.len() as u64).map(|()| bytes)
    }
}

fn open(path: &Path, limit: Limit) -> Result<File> {
    let open = || {
        let file = File::open(path)?;
        limit.check(file.metadata()?.len()).map(|()| file)
    };
    open().with_context(|| cannot_read(path))
}

pub(super) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    (limit.read(open(path, limit)?)).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// `name` is how messages call the image.
pub(super) fn parse_disc(name: &Path, bytes: &[u8]) -> Result<Disc> {
    let image = dsk::read(bytes).with_context(|| name.display().to_string())?;
    if let Some(track) = image.cut_short_at {
        let name = name.display();
        output::warn(format_args!(
            "{name}: the image is incomplete: it is cut short at track {track}"
        ));
    }
    Ok(image.disc)
}

pub(super) fn read_disc(path: &Path) -> Result<Disc> {
    parse_disc(path, &read(path, Limit::DISC)?)
}

/// A `.cdt` or a `.wav`, told by its content. `name` is how messages call it.
pub(super) fn parse_tape(name: &Path, bytes: &[u8]) -> Result<Signal> {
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

/// A recording is not held in memory, as it may be large.
pub(super) fn read_tape(path: &Path) -> Result<Signal> {
    if extension(path) != "wav" {
        return parse_tape(path, &read(path, Limit::TAPE)?);
    }
    let file = open(path, Limit::RECORDING)?.take(Limit::RECORDING.bytes());
    wav::read(BufReader::new(file)).with_context(|| path.display().to_string())
}

/// As a `.wav` if the path ends so, and else as a `.cdt`.
pub(super) fn write_tape(path: &Path, signal: &Signal) -> Result<()> {
    match extension(path).as_str() {
        "wav" => write_with(path, |file| Ok(wav::write(signal, BufWriter::new(file))?)),
        _ => write(path, &cdt::write(signal)),
    }
}

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    (path.extension().unwrap_or_default().to_string_lossy()).to_ascii_lowercase()
}

/// Refuses to go on if writing `output` would destroy `input`, by whatever path it is reached.
pub(super) fn ensure_distinct(input: &Path, output: &Path) -> Result<()> {
    let paths = fs::canonicalize(input)
        .ok()
        .zip(fs::canonicalize(output).ok());
    ensure!(
        !paths.is_some_and(|(input, output)| input == output && input.is_file()),
        "{} is both an input and the output",
        output.display()
    );
    Ok(())
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Fills a new file beside `path`, which then takes its place in one step.
pub(super) fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let mut pending = Pending::create(path)?;
    fill(pending.file()).with_context(|| cannot_write(path))?;
    pending.commit()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file being written. Dropped without [`Pending::commit`], it leaves no trace.
pub(super) enum Pending {
    Replacing(tempfile::NamedTempFile, std::path::PathBuf),
    /// A device or a pipe, such as `/dev/stdout`, which must not be replaced.
    Direct(File),
}

impl Pending {
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            let old = fs::metadata(path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Ok(Self::Direct(File::create(path)?));
            }
            let permissions = old.map(|old| old.permissions());
            ensure!(
                !permissions.as_ref().is_some_and(|it| it.readonly()),
                "it is read-only"
            );
            // A link stays a link: the file that it points to is replaced.
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = target.parent().context("it is not in a folder")?;
            let create = |path: &Path| {
                File::options()
                    .read(true)
                    .write(true)
                    .create_new(true)
                    .open(path)
            };
            let file = tempfile::Builder::new()
                .prefix(".gavial")
                .make_in(folder, create)?;
            if let Some(permissions) = permissions {
                file.as_file().set_permissions(permissions)?;
            }
            Ok(Self::Replacing(file, target))
        };
        create().with_context(|| cannot_write(path))
    }

    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Replacing(file, _) => file.as_file_mut(),
            Self::Direct(file) => file,
        }
    }

    pub fn commit(self) -> Result<()> {
        if let Self::Replacing(file, target) = self {
            let context = || cannot_write(&target);
            file.as_file().sync_data().with_context(context)?;
            file.persist(&target)
                .map_err(|it| it.error)
                .with_context(context)?;
        }
        Ok(())
    }
}

pub(super) fn write_png(path: &Path, image: &image::RgbImage) -> Result<()> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png)?;
    write(path, bytes.get_ref())
}

/// A script or a test as editors save them: UTF-8, or UTF-16 with its mark; any line ends.
pub(super) fn read_text(path: &Path, limit: Limit) -> Result<String> {
    let bytes = read(path, limit)?;
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes
                .as_chunks()
                .0
                .iter()
                .map(|&it| unit(it))
                .collect::<Vec<_>>(),
        )
    };
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        // What is not UTF-8 is taken for Latin-1, which has the CPC's pound sign.
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|it| it.as_bytes().iter().map(|&it| char::from(it)).collect()),
    };
    Ok(text
        .trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
