//! The matrix of 80 keys, ten lines of eight, which includes the first joystick.

/// A place in the matrix, numbered as the firmware numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u8);

/// As on the British keyboard.
#[rustfmt::skip]
const NAMES: [&str; 80] = [
    "UP", "RIGHT", "DOWN", "F9", "F6", "F3", "ENTER", "F.",
    "LEFT", "COPY", "F7", "F8", "F5", "F1", "F2", "F0",
    "CLR", "[", "RETURN", "]", "F4", "SHIFT", "\\", "CTRL",
    "^", "-", "@", "P", ";", ":", "/", ".",
    "0", "9", "O", "I", "L", "K", "M", ",",
    "8", "7", "U", "Y", "H", "J", "N", "SPACE",
    "6", "5", "R", "T", "G", "F", "B", "V",
    "4", "3", "E", "W", "S", "D", "C", "X",
    "1", "2", "ESC", "Q", "TAB", "A", "CAPS", "Z",
    "JOYUP", "JOYDOWN", "JOYLEFT", "JOYRIGHT", "FIRE2", "FIRE1", "FIRE3", "DEL",
];

impl Key {
    pub const RETURN: Self = Self(18);
    pub const SHIFT: Self = Self(21);
    pub const CTRL: Self = Self(23);

    pub const MODIFIERS: Keys = Keys(1 << Self::SHIFT.0 | 1 << Self::CTRL.0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len() as u8).map(Self)
    }

    /// In either letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        NAMES[self.number()]
    }

    pub fn number(self) -> usize {
        self.0.into()
    }
}

/// A bit for each key that is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys(u128);

impl Keys {
    pub const NONE: Self = Self(0);

    pub fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, key: Key) -> bool {
        self.0 >> key.0 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::all().filter(move |&key| self.contains(key))
    }

    /// One line as the sound chip's port reads it: a key that is down gives 0.
    pub(super) fn line(self, line: u8) -> u8 {
        !((self.0 >> (8 * (line & 0x0F))) as u8)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}
