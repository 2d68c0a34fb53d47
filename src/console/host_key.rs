//! The keys of the keyboard that the person has, and what happens to them.

use crate::cpc::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostKey {
    /// A letter, a digit, a sign or the space bar, by what it types alone on a US keyboard.
    Char(char),
    /// A key of the keypad: a digit, one of `. + - * /`, or a line feed for its Enter.
    Keypad(char),
    /// F1 to F12.
    Function(u8),
    Shift(Side),
    Ctrl(Side),
    Alt(Side),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    CapsLock,
    /// One that stands for this key of the CPC's in any mode: on a touch screen, or a gamepad.
    Cpc(Key),
    /// Any other, by a number of the host's choosing.
    Other(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyEvent {
    /// With the character that it types, which with Ctrl may be a control code. It comes again
    /// when the host repeats the key.
    Down(HostKey, Option<char>),
    Up(HostKey),
    /// A character from no key that is known.
    Text(char),
    /// Keys that go up from now on may not be heard of.
    FocusLost,
}

/// The signs and digits of a US keyboard, and what Shift makes of each.
const US_PLAIN: &str = r"`1234567890-=[];'\,./";
const US_SHIFTED: &str = r#"~!@#$%^&*()_+{}:"|<>?"#;

impl HostKey {
    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift(_) | Self::Ctrl(_) | Self::Alt(_))
    }

    /// What this key stands for when it types a character. That is the character itself, unless it
    /// is a letter of another alphabet, such as Russian's: then it is what a US keyboard has there.
    pub fn latin_for(self, character: char) -> char {
        // Greek comes next after the Latin letters and their marks, and the signs after the rest.
        let is_foreign = character.is_alphabetic() && ('\u{370}'..'\u{1D00}').contains(&character);
        match self {
            Self::Char(plain) if is_foreign && character.is_uppercase() => {
                let place = US_PLAIN.find(plain);
                let sign = place.and_then(|place| US_SHIFTED.chars().nth(place));
                sign.unwrap_or(plain.to_ascii_uppercase())
            }
            Self::Char(plain) if is_foreign => plain,
            _ => character,
        }
    }
}
