//! The check that both the disc controller and the tape firmware use.

/// CRC-16 with the CCITT's polynomial, starting from all ones.
pub(super) fn crc16(bytes: &[u8]) -> u16 {
    const POLYNOMIAL: u16 = 0x1021;
    let shift = |crc: u16, _| (crc << 1) ^ ((crc >> 15) * POLYNOMIAL);
    bytes.iter().fold(0xFFFF, |crc, &byte| {
        (0..8).fold(crc ^ (u16::from(byte) << 8), shift)
    })
}

#[test]
fn gives_the_published_check_value() {
    assert_eq!(crc16(b"123456789"), 0x29B1);
}
