//! Which of the CPC's keys the host's keys stand for.
//!
//! By character, a key presses whatever types the same character on this CPC's ROM, with or without
//! SHIFT as that needs. By position, it presses the key in the same place, and modifiers are keys
//! like any other. Either way the CPC's key stays down for as long as the host's does.

use unicode_normalization::UnicodeNormalization;

use super::controls::{Control, control_of};
use super::typist::Typist;
use super::{HostKey, JoystickKeys, KeyEvent};
use crate::cpc::{Key, Keys};
use crate::drive::Layout;

/// More than a CPC's memory holds.
const LONGEST_PASTE: usize = 200_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct KeyMode {
    pub positional: bool,
    /// Whether the joystick's keys work it, and not the CPC's keyboard.
    pub joystick: bool,
    pub joystick_keys: JoystickKeys,
    /// Whether the accented letters of AZERTY's top row type their keys' digits, for a program
    /// that takes digits and no accents.
    pub french_digits: bool,
}

fn french_digit(character: char) -> char {
    match character {
        'é' | 'É' => '2',
        'è' | 'È' => '7',
        'ç' | 'Ç' => '9',
        'à' | 'À' => '0',
        _ => character,
    }
}

/// The CPC's key for one that means the same in both modes.
fn special(key: HostKey) -> Option<Key> {
    Key::named(match key {
        HostKey::Cpc(own) => return Some(own),
        HostKey::Up => "UP",
        HostKey::Down => "DOWN",
        HostKey::Left => "LEFT",
        HostKey::Right => "RIGHT",
        HostKey::Enter => "RETURN",
        HostKey::Escape => "ESC",
        HostKey::Tab => "TAB",
        HostKey::Backspace => "DEL",
        HostKey::Delete => "CLR",
        HostKey::End | HostKey::Insert => "COPY",
        HostKey::Keypad('\n') => "ENTER",
        HostKey::Keypad(sign) => return Key::named(&format!("F{sign}")),
        _ => return None,
    })
}

/// What a British CPC has in the place of a US keyboard's key.
fn in_same_place(key: HostKey) -> Option<Key> {
    Key::named(match key {
        HostKey::Char('=') => "^",
        HostKey::Char('[') => "@",
        HostKey::Char(']') => "[",
        HostKey::Char(';') => ":",
        HostKey::Char('\'') => ";",
        HostKey::Char('\\') => "]",
        HostKey::Char('`') => "\\",
        HostKey::Char(' ') => "SPACE",
        HostKey::CapsLock => "CAPS",
        HostKey::Char(character) => return Key::named(&character.to_string()),
        _ => return None,
    })
}

/// The CPC's key for one that is pressed with Ctrl. The host's control code says what is printed on
/// the key, whatever the layout; but X11 makes codes of digits and some signs too.
fn with_ctrl(key: Option<HostKey>, text: Option<char>, layout: &Layout) -> Option<Key> {
    let sign = match (key, text) {
        (Some(HostKey::Char(' ')), _) => return Key::named("SPACE"),
        (Some(HostKey::Char(sign @ ('0'..='9' | '/' | '`'))), _) => sign,
        (_, Some(code @ '\0'..' ')) => return layout.key_for_control_code(code as u8),
        (_, Some(sign)) | (Some(HostKey::Char(sign)), None) => sign,
        _ => return None,
    };
    let keys = layout.keys_for(sign.to_ascii_lowercase())?;
    keys.without(Key::MODIFIERS).iter().next()
}

/// The keys for a character, or for the plainer ones that can stand for it.
fn strokes(character: char, layout: &Layout) -> Option<Vec<Keys>> {
    if let Some(keys) = layout.keys_for(character) {
        return Some(vec![keys]);
    }
    let plainer: String = match character {
        '‘' | '’' | '´' => "'".into(),
        '“' | '”' => "\"".into(),
        // What a dead ^ makes of a digit that follows it.
        '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => {
            ['^'].into_iter().chain(character.nfkd()).collect()
        }
        _ => character.nfkd().filter(char::is_ascii).collect(),
    };
    let keys: Option<Vec<_>> = plainer.chars().map(|it| layout.keys_for(it)).collect();
    keys.filter(|keys| !keys.is_empty())
}

pub(super) struct Keyboard {
    pub mode: KeyMode,
    pub typist: Typist,
    down: Vec<HostKey>,
}

impl Keyboard {
    pub fn new(mode: KeyMode) -> Self {
        Self {
            mode,
            typist: Typist::default(),
            down: Vec::new(),
        }
    }

    fn is_down(&self, test: impl Fn(HostKey) -> bool) -> bool {
        self.down.iter().any(|&key| test(key))
    }

    fn switch(&self, key: HostKey, text: Option<char>) -> Option<Key> {
        let switch = self.mode.joystick_keys.switch(key, text);
        switch.filter(|_| self.mode.joystick)
    }

    fn shift(&self) -> bool {
        self.is_down(|key| matches!(key, HostKey::Shift(_)))
    }

    fn alt(&self) -> bool {
        self.is_down(|key| matches!(key, HostKey::Alt(_)))
    }

    /// Ctrl and Alt together are AltGr on Windows.
    fn ctrl(&self) -> bool {
        self.is_down(|key| matches!(key, HostKey::Ctrl(_))) && !self.alt()
    }

    pub fn rewinds(&self) -> bool {
        self.is_down(|key| control_of(key, false) == Some(Control::Rewind)) && !self.alt()
    }

    pub fn let_go(&mut self) {
        for key in self.down.drain(..) {
            self.typist.release(key);
        }
        self.typist.set_modifiers(Keys::NONE);
    }

    /// Returns what a function key asks for.
    pub fn take(&mut self, event: KeyEvent, layout: &Layout) -> Option<Control> {
        match event {
            KeyEvent::Down(key, _) if self.down.contains(&key) => {}
            KeyEvent::Down(key, text) => {
                self.down.push(key);
                self.follow_modifiers();
                return self.press(key, text.map(|it| key.latin_for(it)), layout);
            }
            KeyEvent::Up(key) if self.down.contains(&key) => {
                self.down.retain(|&other| other != key);
                self.typist.release(key);
                self.follow_modifiers();
            }
            KeyEvent::Up(_) => {}
            KeyEvent::Text(character) if self.ctrl() && !self.mode.positional => {
                if let Some(key) = with_ctrl(None, Some(character), layout) {
                    self.typist.tap(self.modifiers().with(key));
                }
            }
            KeyEvent::Text(character) => self.type_character(None, character, layout),
            KeyEvent::FocusLost => self.let_go(),
        }
        None
    }

    /// The CPC's, for those of the host's that do not work the joystick.
    fn modifiers(&self) -> Keys {
        let modifier = |&key: &HostKey| match key {
            _ if self.switch(key, None).is_some() => None,
            HostKey::Shift(_) => Some(Key::SHIFT),
            HostKey::Ctrl(_) if self.ctrl() => Some(Key::CTRL),
            _ => None,
        };
        self.down.iter().filter_map(modifier).collect()
    }

    fn follow_modifiers(&mut self) {
        self.typist.set_modifiers(self.modifiers());
    }

    fn press(&mut self, key: HostKey, text: Option<char>, layout: &Layout) -> Option<Control> {
        // With Alt, these keys are the desktop's.
        if self.alt() && matches!(key, HostKey::Tab | HostKey::Function(_)) {
            return None;
        }
        if let Some(control) = control_of(key, self.shift()) {
            return Some(control);
        }
        if key == HostKey::Escape && self.typist.is_behind() {
            self.typist.forget_queue();
        }
        match self.key_in_place_of(key, text, layout) {
            Some(own) => self.typist.press(key, own),
            None => self.type_character(Some(key), text?, layout),
        }
        None
    }

    /// The CPC's key for a key that is not taken by its character.
    fn key_in_place_of(&self, key: HostKey, text: Option<char>, layout: &Layout) -> Option<Key> {
        if let Some(own) = self.switch(key, text).or_else(|| special(key)) {
            Some(own)
        } else if self.mode.positional {
            in_same_place(key)
        } else if self.ctrl() {
            with_ctrl(Some(key), text, layout)
        } else {
            None
        }
    }

    fn type_character(&mut self, holder: Option<HostKey>, mut character: char, layout: &Layout) {
        if self.mode.french_digits {
            character = french_digit(character);
        }
        // Tools that type for a person send a line feed for RETURN.
        let is_text = !self.mode.positional && (character == '\n' || !character.is_control());
        let strokes = strokes(character, layout).filter(|_| is_text);
        match (holder, strokes.unwrap_or_default().as_slice()) {
            (Some(holder), &[keys]) => self.typist.hold(holder, keys),
            (_, strokes) => strokes.iter().for_each(|&keys| self.typist.tap(keys)),
        }
    }

    /// Types all of a text, or none of it.
    pub fn paste(&mut self, text: &str, layout: &Layout) -> Result<(), String> {
        if text.len() > LONGEST_PASTE {
            return Err(format!(
                "the text is over the limit of {LONGEST_PASTE} bytes"
            ));
        }
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let mut all = Vec::new();
        for character in text.replace('\r', "\n").replace('\t', " ").chars() {
            let strokes =
                strokes(character, layout).filter(|_| character >= ' ' || character == '\n');
            all.extend(
                strokes.ok_or_else(|| format!("no key types U+{:04X}", u32::from(character)))?,
            );
        }
        all.into_iter().for_each(|keys| self.typist.tap(keys));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
