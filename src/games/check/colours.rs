//! The colours that the games use, as `INK` numbers them.

pub(super) const BLACK: u8 = 0;
pub(super) const NAVY: u8 = 1;
pub(super) const BRIGHT_BLUE: u8 = 2;
pub(super) const RED: u8 = 6;
pub(super) const TEAL: u8 = 10;
pub(super) const CYAN: u8 = 20;
pub(super) const YELLOW: u8 = 24;
pub(super) const WHITE: u8 = 26;
