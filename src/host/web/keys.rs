//! The keys of a browser, by the names that a keyboard event has as its `code`.

use crate::console::{HostKey, Side};
use crate::cpc::Key;

/// The console rewinds while this key is held.
const REWIND: HostKey = HostKey::Function(4);

/// Two more names are the page's own: `Rewind`, and `Cpc` before the name of a key of the CPC's.
pub(super) fn named(code: &str) -> HostKey {
    let character = |prefix: &str| code.strip_prefix(prefix)?.parse::<char>().ok();
    if let Some(character) = character("Key").or(character("Digit")) {
        return HostKey::Char(character.to_ascii_lowercase());
    }
    if let Some(digit) = character("Numpad") {
        return HostKey::Keypad(digit);
    }
    if let Some(key) = code.strip_prefix("Cpc").and_then(Key::named) {
        return HostKey::Cpc(key);
    }
    match code {
        "Rewind" => REWIND,
        "Space" => HostKey::Char(' '),
        "Backquote" => HostKey::Char('`'),
        "Minus" => HostKey::Char('-'),
        "Equal" => HostKey::Char('='),
        "BracketLeft" => HostKey::Char('['),
        "BracketRight" => HostKey::Char(']'),
        "Backslash" => HostKey::Char('\\'),
        "Semicolon" => HostKey::Char(';'),
        "Quote" => HostKey::Char('\''),
        "Comma" => HostKey::Char(','),
        "Period" => HostKey::Char('.'),
        "Slash" => HostKey::Char('/'),
        "NumpadDecimal" => HostKey::Keypad('.'),
        "NumpadEnter" => HostKey::Keypad('\n'),
        "ShiftLeft" => HostKey::Shift(Side::Left),
        "ShiftRight" => HostKey::Shift(Side::Right),
        "ControlLeft" => HostKey::Ctrl(Side::Left),
        "ControlRight" => HostKey::Ctrl(Side::Right),
        "AltLeft" => HostKey::Alt(Side::Left),
        "AltRight" => HostKey::Alt(Side::Right),
        "ArrowUp" => HostKey::Up,
        "ArrowDown" => HostKey::Down,
        "ArrowLeft" => HostKey::Left,
        "ArrowRight" => HostKey::Right,
        "Enter" => HostKey::Enter,
        "Escape" => HostKey::Escape,
        "Tab" => HostKey::Tab,
        "Backspace" => HostKey::Backspace,
        "Delete" => HostKey::Delete,
        "Insert" => HostKey::Insert,
        "End" => HostKey::End,
        "PageDown" => HostKey::PageDown,
        // Such a key goes by its character. Its number only has to tell it from the others.
        _ => HostKey::Other(crc32fast::hash(code.as_bytes()) as u16),
    }
}
