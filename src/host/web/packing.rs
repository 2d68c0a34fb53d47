//! Bytes as text that a link, a page or the browser's storage can hold; and several things as bytes.
//!
//! Packed text is a zlib stream in unpadded URL-safe Base64. Its checksum shows any damage.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::media::tape::Signal;

/// The longest tape, and the most discs, with room to spare.
pub(super) const MOST_MEDIA_BYTES: usize = 384 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum PackingError {
    #[error("it is damaged")]
    Damaged,
    #[error("it is too large")]
    TooLarge,
    #[error("it was made by a later version of gavial")]
    Newer,
}

pub(super) fn pack(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let stream = encoder.write_all(bytes).and_then(|()| encoder.finish());
    URL_SAFE_NO_PAD.encode(stream.expect("a vector takes any bytes"))
}

/// It stops as soon as there are more than `most` bytes.
pub(super) fn unpack(text: &str, most: usize) -> Result<Vec<u8>, PackingError> {
    let stream = URL_SAFE_NO_PAD
        .decode(text)
        .map_err(|_| PackingError::Damaged)?;
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(&stream[..]).take(most as u64 + 1);
    decoder
        .read_to_end(&mut bytes)
        .map_err(|_| PackingError::Damaged)?;
    if bytes.len() > most {
        return Err(PackingError::TooLarge);
    }
    Ok(bytes)
}

/// Accepts the one version of a format that there is so far.
pub(super) fn check_version(version: &str) -> Result<(), PackingError> {
    match version.parse::<u32>() {
        Ok(1) => Ok(()),
        Ok(2..) => Err(PackingError::Newer),
        _ => Err(PackingError::Damaged),
    }
}

pub(super) type Name = [u8; 4];

/// Each is stored as its name, its length in four bytes with the lowest first, and its content.
#[derive(Default)]
pub(super) struct Sections(Vec<(Name, Vec<u8>)>);

impl Sections {
    pub fn add(&mut self, name: Name, content: impl Into<Vec<u8>>) {
        self.0.push((name, content.into()));
    }

    pub fn all(&self, name: Name) -> impl Iterator<Item = &[u8]> {
        let named = self.0.iter().filter(move |(own, _)| *own == name);
        named.map(|(_, content)| &content[..])
    }

    pub fn first(&self, name: Name) -> Option<&[u8]> {
        self.all(name).next()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (name, content) in &self.0 {
            bytes.extend(name);
            bytes.extend((content.len() as u32).to_le_bytes());
            bytes.extend(content);
        }
        bytes
    }

    pub fn read(mut bytes: &[u8]) -> Result<Self, PackingError> {
        let mut sections = Self::default();
        while !bytes.is_empty() {
            let (name, rest) = bytes.split_first_chunk().ok_or(PackingError::Damaged)?;
            let (length, rest) = rest.split_first_chunk().ok_or(PackingError::Damaged)?;
            let length = u32::from_le_bytes(*length) as usize;
            let (content, rest) = rest.split_at_checked(length).ok_or(PackingError::Damaged)?;
            sections.add(*name, content);
            bytes = rest;
        }
        Ok(sections)
    }
}

/// The length of each level in four bytes. Unlike a tape image, that is exact to the T-state.
pub(super) fn signal_to_bytes(signal: &Signal) -> Vec<u8> {
    let pulses = signal.pulses().iter();
    pulses.flat_map(|length| length.to_le_bytes()).collect()
}

pub(super) fn read_signal(bytes: &[u8]) -> Signal {
    let mut signal = Signal::default();
    for (index, length) in bytes.as_chunks().0.iter().enumerate() {
        signal.push(Signal::is_high(index), u32::from_le_bytes(*length));
    }
    signal
}
