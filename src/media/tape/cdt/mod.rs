//! The `.cdt` image format, which is the ZX Spectrum's TZX: a list of blocks that describe pulses.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

const SIGNATURE: &[u8; 8] = b"ZXTape!\x1A";
/// Lengths in an image are in T-states of the Spectrum's clock.
const CLOCK: u64 = 3_500_000;

/// The kinds of block.
mod id {
    pub const STANDARD: u8 = 0x10;
    pub const TURBO: u8 = 0x11;
    pub const TONE: u8 = 0x12;
    pub const PULSES: u8 = 0x13;
    pub const DATA: u8 = 0x14;
    pub const SAMPLES: u8 = 0x15;
    pub const SQUARE_WAVE: u8 = 0x18;
    pub const GENERALIZED: u8 = 0x19;
    pub const PAUSE: u8 = 0x20;
    pub const GROUP: u8 = 0x21;
    pub const GROUP_END: u8 = 0x22;
    pub const JUMP: u8 = 0x23;
    pub const LOOP: u8 = 0x24;
    pub const LOOP_END: u8 = 0x25;
    pub const CALL: u8 = 0x26;
    pub const RETURN: u8 = 0x27;
    pub const SELECT: u8 = 0x28;
    pub const LEVEL: u8 = 0x2B;
    pub const TEXT: u8 = 0x30;
    pub const MESSAGE: u8 = 0x31;
    pub const ARCHIVE: u8 = 0x32;
    pub const HARDWARE: u8 = 0x33;
    pub const EMULATION: u8 = 0x34;
    pub const CUSTOM: u8 = 0x35;
    pub const SNAPSHOT: u8 = 0x40;
    /// The signature of a second image, joined to the first.
    pub const GLUE: u8 = b'Z';
}

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}
