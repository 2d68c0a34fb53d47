//! Disc and tape images of any kind: reading one, writing one, and changing one.

use std::io::{self, BufRead, Write};

use super::disc::Disc;
use super::kind::FileKind;
use super::tape::{Signal, TapeError, cdt, csw, wav};
use super::{dsk, hfe};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImageError {
    #[error(transparent)]
    Dsk(#[from] dsk::DskError),
    #[error(transparent)]
    Hfe(#[from] hfe::HfeError),
    #[error(transparent)]
    Tape(#[from] TapeError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A result that lacks something which the user should hear of.
pub(crate) struct Partial<T> {
    pub value: T,
    pub loss: Option<String>,
}

/// `kind` is [`FileKind::Hfe`] or else taken for [`FileKind::Dsk`].
pub(crate) fn read_disc(kind: FileKind, bytes: &[u8]) -> Result<Partial<Disc>, ImageError> {
    let dsk::Image { disc, cut_short_at } = match kind {
        FileKind::Hfe => hfe::read(bytes)?,
        _ => dsk::read(bytes)?,
    };
    let loss = |track| format!("the image is incomplete: it is cut short at track {track}");
    Ok(Partial {
        value: disc,
        loss: cut_short_at.map(loss),
    })
}

pub(crate) fn write_disc(kind: FileKind, disc: &Disc) -> Partial<Vec<u8>> {
    match kind {
        FileKind::Hfe => Partial {
            value: hfe::write(disc),
            loss: hfe::loss(disc),
        },
        _ => Partial {
            value: disc.to_dsk(),
            loss: None,
        },
    }
}

/// The image `old` with a disc that may have changed. All else that the image held stays.
pub(crate) fn rewrite(old: &[u8], disc: &Disc) -> Result<Partial<Vec<u8>>, ImageError> {
    Ok(match FileKind::by_signature(old) {
        FileKind::Hfe => hfe::rewrite(old, disc)?,
        _ => dsk::rewrite(old, disc)?,
    })
}

/// `kind` is [`FileKind::Wav`], [`FileKind::Csw`] or else taken for [`FileKind::Cdt`]. A recording
/// is not held in memory, as it may be large.
pub(crate) fn read_tape(
    kind: FileKind,
    mut source: impl BufRead,
) -> Result<Partial<Signal>, ImageError> {
    let whole = |value| Ok(Partial { value, loss: None });
    if kind == FileKind::Wav {
        return whole(wav::read(source)?);
    }
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    if kind == FileKind::Csw {
        return whole(csw::read(&bytes)?);
    }
    let image = cdt::read(&bytes)?;
    let loss = |block| format!("the image is incomplete: it is cut short in block {block}");
    Ok(Partial {
        value: image.signal,
        loss: image.cut_short_at.map(loss),
    })
}

pub(crate) fn write_tape(kind: FileKind, signal: &Signal, mut out: impl Write) -> io::Result<()> {
    match kind {
        FileKind::Wav => wav::write(signal, out),
        FileKind::Csw => out
            .write_all(&csw::write(signal))
            .and_then(|()| out.flush()),
        _ => out
            .write_all(&cdt::write(signal))
            .and_then(|()| out.flush()),
    }
}
