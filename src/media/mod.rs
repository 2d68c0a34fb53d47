//! The containers that CPC software comes in. They store bytes, and know nothing of their meaning.

mod crc;
pub(crate) mod disc;
pub(crate) mod dsk;
pub(crate) mod file;
pub(crate) mod filesystem;
pub(crate) mod header;
mod hfe;
pub(crate) mod image;
pub(crate) mod kind;
pub(crate) mod name;
pub(crate) mod rom;
pub(crate) mod screen;
pub(crate) mod snapshot;
pub(crate) mod tape;
#[cfg(test)]
mod tests;
