//! What a file is: by its signature, or failing that by its name.

use std::io::{self, Read};

use super::header::Header;
use super::snapshot::Snapshot;
use super::tape::{cdt, csw, wav};
use super::{dsk, hfe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Dsk,
    Hfe,
    Cdt,
    Csw,
    Wav,
    Snapshot,
    Zip,
    Gzip,
    Playlist,
    Png,
    Gif,
    /// Something that is known and cannot be used, in words.
    Unsupported(&'static str),
    /// Anything else: a listing, text, or a file for the machine.
    Plain,
}

const CARTRIDGE: &str = "a CPC Plus cartridge";
const IPF: &str = "an IPF or CT-RAW disc image";
const FLUX: &str = "a flux image of a disc";
const ARCHIVE: &str = "an archive other than a .zip or a .gz";
const SOUND: &str = "sound in another format than .wav";
const PICTURE: &str = "a picture in another format than PNG";

/// Each with where its signature stands. All hold a byte or a phrase that no listing starts with.
const UNSUPPORTED: [(usize, &[u8], &str); 21] = [
    (8, b"AMS!cb", CARTRIDGE),
    (8, b"Ams!cb", CARTRIDGE),
    (0, b"CAPS\0\0\0", IPF),
    (0, b"HXCMFM\0", "an HxC .mfm disc image"),
    (0, b"RW - SNR", "a WinAPE session recording"),
    (0, b"7z\xBC\xAF\x27\x1C", ARCHIVE),
    (0, b"Rar!\x1A\x07", ARCHIVE),
    (0, b"\xFD7zXZ\0", ARCHIVE),
    (0, b"\x28\xB5\x2F\xFD", ARCHIVE),
    (4, b"1AY&SY", ARCHIVE),
    (2, b"-lh5-", ARCHIVE),
    (257, b"ustar", ARCHIVE),
    (0, b"Creative Voice File\x1A", SOUND),
    (0, b"fLaC\0", SOUND),
    (0, b"OggS\0", SOUND),
    (0, b"ID3\x03", SOUND),
    (0, b"ID3\x04", SOUND),
    (8, b"AIFFCOMM", SOUND),
    (0, b"\xFF\xD8\xFF", PICTURE),
    (8, b"WEBPVP8", PICTURE),
    (0, b"%PDF-", "a PDF document"),
];

impl FileKind {
    /// Enough of a file's start to hold any signature.
    const SIGNATURE_BYTES: u64 = 512;

    /// Reads as much of a file as tells what it is.
    pub fn read_start(file: &mut dyn Read) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        file.take(Self::SIGNATURE_BYTES).read_to_end(&mut start)?;
        Ok(start)
    }

    /// With no signature, the extension decides what the file is, or fails to be.
    pub fn of(start: &[u8], extension: &str) -> Self {
        match Self::by_signature(start) {
            Self::Plain if Header::parse(start).is_none() => Self::by_extension(extension),
            kind => kind,
        }
    }

    pub fn by_signature(start: &[u8]) -> Self {
        let has =
            |at: usize, signature: &[u8]| start.get(at..at + signature.len()) == Some(signature);
        match start {
            _ if Header::parse(start).is_some() => Self::Plain,
            _ if dsk::is_image(start) => Self::Dsk,
            _ if hfe::is_image(start) => Self::Hfe,
            _ if cdt::is_image(start) => Self::Cdt,
            _ if csw::is_image(start) => Self::Csw,
            _ if wav::is_recording(start) => Self::Wav,
            _ if Snapshot::has_signature(start) => Self::Snapshot,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0x1F, 0x8B, 8, ..] => Self::Gzip,
            _ if has(0, b"\x89PNG\r\n\x1A\n") => Self::Png,
            _ if has(0, b"GIF89a") || has(0, b"GIF87a") => Self::Gif,
            _ if has(0, b"#EXTM3U") => Self::Playlist,
            _ => UNSUPPORTED
                .iter()
                .find(|(at, signature, _)| has(*at, signature))
                .map_or(Self::Plain, |(.., what)| Self::Unsupported(what)),
        }
    }

    /// The extension is in lower case.
    pub fn by_extension(extension: &str) -> Self {
        match extension {
            "dsk" | "edsk" => Self::Dsk,
            "hfe" => Self::Hfe,
            "cdt" | "tzx" => Self::Cdt,
            "csw" => Self::Csw,
            "wav" => Self::Wav,
            "sna" => Self::Snapshot,
            "zip" => Self::Zip,
            "gz" => Self::Gzip,
            "m3u" | "m3u8" => Self::Playlist,
            "png" => Self::Png,
            "gif" => Self::Gif,
            "cpr" => Self::Unsupported(CARTRIDGE),
            "ipf" | "ctr" => Self::Unsupported(IPF),
            "scp" => Self::Unsupported(FLUX),
            "td0" => Self::Unsupported("a Teledisk image"),
            "tap" => Self::Unsupported("a tape image for another machine"),
            "mp3" | "m4a" => Self::Unsupported(SOUND),
            "bmp" => Self::Unsupported(PICTURE),
            _ => Self::Plain,
        }
    }

    pub fn is_disc(self) -> bool {
        matches!(self, Self::Dsk | Self::Hfe)
    }

    pub fn is_tape(self) -> bool {
        matches!(self, Self::Cdt | Self::Csw | Self::Wav)
    }

    /// In words, with an article.
    pub fn description(self) -> &'static str {
        match self {
            Self::Dsk | Self::Hfe => "a disc image",
            Self::Cdt | Self::Csw => "a tape image",
            Self::Wav => "a sound recording",
            Self::Snapshot => "a snapshot",
            Self::Zip => "a zip file",
            Self::Gzip => "a gzip file",
            Self::Playlist => "a playlist",
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF picture",
            Self::Unsupported(what) => what,
            Self::Plain => "a plain file",
        }
    }
}
