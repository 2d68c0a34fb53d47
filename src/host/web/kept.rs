//! What the CPC has saved, as the text that a browser keeps between visits.
//!
//! The text is the format's version, a full stop, and packed sections: a `DISC` with a `.dsk` image
//! for each of the page's discs, and a `TAPE` with the signal that has been recorded.

use std::sync::Arc;

use super::packing::{self, MOST_MEDIA_BYTES, Name, PackingError, Sections};
use crate::media::disc::Disc;
use crate::media::tape::Signal;

const DISC: Name = *b"DISC";
const TAPE: Name = *b"TAPE";

/// Discs and a tape.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PageMedia {
    pub discs: Vec<Arc<Disc>>,
    pub tape: Arc<Signal>,
}

impl PageMedia {
    pub(super) fn to_sections(&self) -> Sections {
        let mut sections = Sections::default();
        for disc in &self.discs {
            sections.add(DISC, disc.to_dsk());
        }
        sections.add(TAPE, packing::signal_to_bytes(&self.tape));
        sections
    }

    pub(super) fn from_sections(sections: &Sections) -> Result<Self, PackingError> {
        let discs = sections
            .all(DISC)
            .map(|it| Disc::from_dsk(it).map(Arc::new));
        let tape = packing::read_signal(sections.first(TAPE).unwrap_or_default());
        Ok(Self {
            discs: discs
                .collect::<Result<_, _>>()
                .map_err(|_| PackingError::Damaged)?,
            tape: Arc::new(tape),
        })
    }
}

pub(super) fn write(media: &PageMedia) -> String {
    format!("1.{}", packing::pack(&media.to_sections().to_bytes()))
}

pub(super) fn read(text: &str) -> Result<PageMedia, PackingError> {
    let (version, packed) = text.split_once('.').ok_or(PackingError::Damaged)?;
    packing::check_version(version)?;
    let bytes = packing::unpack(packed, MOST_MEDIA_BYTES)?;
    PageMedia::from_sections(&Sections::read(&bytes)?)
}

/// The name under which a browser keeps the changes to these media. It follows from their content,
/// so a page that is moved, or is built again from the same sources, finds them.
pub(super) fn name_for(media: &PageMedia) -> String {
    let checksum = crc32fast::hash(&media.to_sections().to_bytes());
    format!("gavial-{checksum:08x}")
}
