//! The labels and variables of this release's free ROMs, under their names in `roms-free/`.

/// A name's value on the 464, the 664 and the 6128.
#[derive(Clone, Copy)]
pub(super) struct Symbol(pub [u16; 3]);

include!(concat!(env!("OUT_DIR"), "/symbols.rs"));
