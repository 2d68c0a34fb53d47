//! Which keys type a character, by the key tables of the ROM in use.

use crate::basic::charset;
use crate::cpc::{Key, Keys};

const KEYS: usize = 80;
/// For a firmware whose tables cannot be found: the British keyboard's characters, by key number.
const BRITISH: [&[u8; KEYS]; 2] = [
    b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0[\r]\0\0\\\0^-@p;:/.09oilkm,87uyhjn 65rtgfbv43ewsdcx12\0q\ta\0z\0\0\0\0\0\0\0\x7F",
    b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0{\r}\0\0`\0\xA3=|P+*?>_)OILKM<('UYHJN &%RTGFBV$#EWSDCX!\"\0Q\tA\0Z\0\0\0\0\0\0\0\x7F",
];
/// The joystick's line repeats some characters, and is never typed on.
const JOYSTICK: std::ops::Range<usize> = 72..79;

/// National ROMs show these letters in place of these ASCII codes.
const FRENCH_LETTERS: &[(char, u8)] = &[
    ('à', b'@'),
    ('ç', b'\\'),
    ('é', b'{'),
    ('ù', b'|'),
    ('è', b'}'),
];
const SPANISH_LETTERS: &[(char, u8)] = &[('Ñ', 0xA1), ('ñ', 0xAB)];

pub(crate) struct Layout {
    /// What each key gives alone, with SHIFT and with CTRL.
    tables: [[u8; KEYS]; 3],
}

impl Layout {
    /// Every firmware's tables give the cursor keys and COPY the same codes, which finds them.
    pub fn of(firmware: &[u8]) -> Self {
        let table = |shift: usize| {
            let up = 0xF0 + 4 * shift as u8;
            let is_table =
                |it: &&[u8]| it[..3] == [up, up + 3, up + 1] && it[8..10] == [up + 2, 0xE0];
            let found = firmware.windows(KEYS).find(is_table);
            found
                .and_then(|table| table.try_into().ok())
                .unwrap_or_else(|| BRITISH.get(shift).map_or([0; KEYS], |table| **table))
        };
        Self {
            tables: [0, 1, 2].map(table),
        }
    }

    pub fn keys_for_code(&self, code: u8) -> Option<Keys> {
        let modifiers = [
            Keys::NONE,
            Keys::NONE.with(Key::SHIFT),
            Keys::NONE.with(Key::CTRL),
        ];
        self.tables
            .iter()
            .zip(modifiers)
            .find_map(|(table, modifier)| {
                let gives =
                    |key: &Key| table[key.number()] == code && !JOYSTICK.contains(&key.number());
                Key::all().find(gives).map(|key| modifier.with(key))
            })
    }

    /// The key that gives this code with CTRL.
    pub fn key_for_control_code(&self, code: u8) -> Option<Key> {
        // RETURN, ENTER and TAB give their codes with CTRL too, and a letter is what is wanted.
        let is_plain = |key: &Key| self.tables[0][key.number()].is_ascii_graphic();
        let mut keys = Key::all().filter(is_plain);
        keys.find(|key| self.tables[2][key.number()] == code)
    }

    /// The letters that a national ROM shows in place of other characters, each with its code.
    pub fn national_letters(&self) -> &'static [(char, u8)] {
        if Key::named("Q").is_some_and(|key| self.tables[0][key.number()] == b'a') {
            FRENCH_LETTERS
        } else if self.keys_for_code(SPANISH_LETTERS[0].1).is_some() {
            SPANISH_LETTERS
        } else {
            &[]
        }
    }

    pub fn keys_for(&self, character: char) -> Option<Keys> {
        let letters = self.national_letters();
        let code = match letters.iter().find(|&&(letter, _)| letter == character) {
            Some(&(_, code)) => code,
            None if character == '\n' => return Some(Keys::NONE.with(Key::RETURN)),
            // Higher codes in the tables are function keys and cursor movements, not characters.
            None => {
                charset::from_char(character).filter(|code| matches!(code, 1..0x80 | 0xA0..0xE0))?
            }
        };
        self.keys_for_code(code)
    }

    /// Keys as scripts name them: `RETURN`, `a`, `CTRL+C`. A key's own character counts first, so
    /// that `A` is the key that types it on a French CPC too. Two digits are a key's number.
    pub fn named(&self, names: &str) -> Result<Keys, String> {
        let key = |name: &str| match name.as_bytes() {
            [character] => Key::all()
                .filter(|key| !JOYSTICK.contains(&key.number()))
                .find(|key| self.tables[0][key.number()] == character.to_ascii_lowercase())
                .or_else(|| Key::named(name)),
            [b'0'..=b'9', b'0'..=b'9'] => Key::all().nth(name.parse().ok()?),
            _ => Key::named(name),
        };
        names
            .split('+')
            .map(|name| key(name).ok_or_else(|| name.to_owned()))
            .collect()
    }

    /// What [`Self::named`] takes for these keys.
    pub fn names(&self, keys: Keys) -> String {
        let name = |key: Key| {
            let own = char::from(self.tables[0][key.number()]).to_ascii_uppercase();
            let own = own.is_ascii_graphic().then(|| own.to_string());
            let is_it = |name: &String| self.named(name) == Ok(Keys::NONE.with(key));
            let long = Some(key.name().to_owned()).filter(|name| name.len() > 1);
            long.into_iter()
                .chain(own)
                .find(is_it)
                .unwrap_or(format!("{:02}", key.number()))
        };
        let mut keys: Vec<_> = keys.iter().collect();
        keys.sort_by_key(|&key| !Key::MODIFIERS.contains(key));
        keys.into_iter().map(name).collect::<Vec<_>>().join("+")
    }
}
