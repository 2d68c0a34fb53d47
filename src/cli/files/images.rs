//! Discs, tapes and pictures in host files.

use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{HostFiles, Limit, Pending, change, extension, write};
use crate::cli::{output, report};
use crate::drive::pictures;
use crate::media::disc::Disc;
use crate::media::image::{self, Partial};
use crate::media::kind::FileKind;
use crate::media::tape::Signal;
use crate::project::{self, Opened};

/// Whatever the file holds. What is wrong with it is shown.
pub(in crate::cli) fn open(path: &Path) -> Result<Opened> {
    report::telling(|messages| project::open(&HostFiles::default(), &[path.into()], messages))
}

/// One disc, in any container.
pub(in crate::cli) fn read_disc(path: &Path) -> Result<Disc> {
    match open(path)? {
        Opened { tape: Some(_), .. } => bail!("{} is a tape, not a disc", path.display()),
        Opened { discs, .. } if discs.len() == 1 => Ok(Disc::clone(&discs[0].disc)),
        _ => bail!("{} is not one disc image", path.display()),
    }
}

fn told<T>(path: &Path, Partial { value, loss }: Partial<T>) -> T {
    if let Some(loss) = loss {
        output::warn(format_args!("{}: {loss}", path.display()));
    }
    value
}

/// As an `.hfe` if the path ends so, and else as a `.dsk`.
pub(in crate::cli) fn write_disc(path: &Path, disc: &Disc) -> Result<()> {
    let kind = FileKind::by_extension(&extension(path));
    write(path, &told(path, image::write_disc(kind, disc)))
}

/// The image `old`, which was read from `path`, with this disc in it and all else that it held.
pub(in crate::cli) fn rewritten(path: &Path, old: &[u8], disc: &Disc) -> Result<Vec<u8>> {
    let image = image::rewrite(old, disc).with_context(|| path.display().to_string())?;
    Ok(told(path, image))
}

/// Changes the disc in an image, while no other command of ours can.
pub(in crate::cli) fn change_disc(
    path: &Path,
    edit: impl FnOnce(&mut Disc) -> Result<()>,
) -> Result<()> {
    change(path, Limit::DISC, |old| {
        let (kind, name) = (FileKind::of(old, &extension(path)), path.display());
        ensure!(
            kind.is_disc() || kind == FileKind::Plain,
            "{name} is {}, not a disc: only a .dsk or an .hfe can be changed",
            kind.description()
        );
        let mut disc = told(
            path,
            image::read_disc(kind, old).with_context(|| name.to_string())?,
        );
        edit(&mut disc)?;
        rewritten(path, old, &disc)
    })
}

/// A `.wav` or a `.csw` if the path ends so, and else a `.cdt`.
pub(in crate::cli) fn tape_kind(path: &Path) -> FileKind {
    Some(FileKind::by_extension(&extension(path)))
        .filter(|it| it.is_tape())
        .unwrap_or(FileKind::Cdt)
}

pub(in crate::cli) fn write_tape(path: &Path, signal: &Signal) -> Result<()> {
    let (kind, mut pending) = (tape_kind(path), Pending::create(path)?);
    image::write_tape(kind, signal, BufWriter::new(pending.file()))
        .with_context(|| super::write::cannot_write(path))?;
    pending.commit()
}

pub(in crate::cli) fn write_png(path: &Path, image: &::image::RgbImage) -> Result<()> {
    write(path, &pictures::write_png(image))
}
