//! Finding Amstrad's ROMs among the files of a disc or a tape, so that no page is made of them.

use super::kept::PageMedia;
use crate::cpc::BANK;
use crate::media::file::File;
use crate::media::{filesystem, tape};

/// The CRC-32 of the British firmware and BASIC of the 464, the 664 and the 6128, and of AMSDOS.
pub(super) const CHECKSUMS: [u32; 7] = [
    0x8157_52DF,
    0x7D9A_3BAC,
    0x3F5A_6DC4,
    0x32FE_E492,
    0x0219_BB74,
    0xCA6A_F63D,
    0x1FE2_2ECD,
];

/// The name of the first file that holds a ROM with one of these checksums.
pub(super) fn file_with_rom(media: &PageMedia, checksums: &[u32]) -> Option<String> {
    let mut files = Vec::new();
    for disc in &media.discs {
        for entry in filesystem::catalogue(disc).unwrap_or_default() {
            let (stored, _) = filesystem::rescue(disc, &entry).unwrap_or_default();
            files.push((entry.name.to_string(), File::from_stored(&stored)));
        }
    }
    let on_tape = tape::files::read(&media.tape).into_iter();
    files.extend(on_tape.map(|it| (it.name, it.file)));
    let is_rom = |bank: &[u8]| checksums.contains(&crc32fast::hash(bank));
    let mut files = files.into_iter();
    let (name, _) = files.find(|(_, file)| file.content.chunks_exact(BANK).any(is_rom))?;
    Some(name)
}
