//! Blank discs and system discs, in the three formats.

use gavial::Disc;

#[derive(Clone, Copy)]
pub struct Format {
    pub first_sector: u8,
    sectors: u8,
    pub directory_track: u8,
    /// What the catalogue of a blank disc ends with.
    pub free: &'static str,
}

pub const DATA_FORMAT: Format = Format {
    first_sector: 0xC1,
    sectors: 9,
    directory_track: 0,
    free: "178K free",
};
pub const SYSTEM_FORMAT: Format = Format {
    first_sector: 0x41,
    sectors: 9,
    directory_track: 2,
    free: "169K free",
};
pub const IBM_FORMAT: Format = Format {
    first_sector: 0x01,
    sectors: 8,
    directory_track: 1,
    free: "154K free",
};

pub fn blank(format: Format) -> Disc {
    formatted(format, &[])
}

/// A disc whose sectors start with these bytes, from the first one on.
pub fn formatted(format: Format, content: &[u8]) -> Disc {
    let mut tracks = content.chunks(512 * usize::from(format.sectors));
    let mut image = b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n".to_vec();
    image.resize(0x30, 0);
    image.extend([40, 1, 0, 1 + 2 * format.sectors]);
    image.resize(0x100, 0);
    for track in 0..40 {
        let mut info = b"Track-Info\r\n\0\0\0\0".to_vec();
        info.extend([track, 0, 0, 0, 2, format.sectors, 0x4E, 0xE5]);
        info.extend(
            (0..format.sectors).flat_map(|n| [track, 0, format.first_sector + n, 2, 0, 0, 0, 0]),
        );
        info.resize(0x100, 0);
        info.extend(tracks.next().unwrap_or_default());
        info.resize(0x100 + 512 * usize::from(format.sectors), 0xE5);
        image.extend(info);
    }
    Disc::from_dsk(&image).unwrap()
}
