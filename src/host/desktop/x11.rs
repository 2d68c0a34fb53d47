//! What minifb misses on X11, heard through a second connection.
//!
//! It looks at the mouse button only between frames, which loses a quick click. It names keys by
//! their symbols and not their places. And a key whose symbol it does not know, such as those of
//! AZERTY's top row, gives a character but is never said to go up, so it could not be held.
//! Nor does it notice that its window has been destroyed.

use std::collections::VecDeque;

use minifb::Key;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux, EventMask, KeyPressEvent,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

use super::keys::{Input, host_key};
use crate::console::{HostKey, KeyEvent};

const LEFT_BUTTON: u8 = 1;
/// No host repeats a key sooner than this many milliseconds after it goes down.
const SHORTEST_REPEAT_DELAY: u32 = 100;

/// Runs of key codes, and what a US keyboard has there.
#[rustfmt::skip]
const PLACES: [(u8, &[Key]); 6] = {
    use Key::*;
    [
        (9, &[
            Escape, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal, Backspace,
            Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
            LeftCtrl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote,
            LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
            NumPadAsterisk, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
        ]),
        (79, &[NumPad7, NumPad8, NumPad9, NumPadMinus, NumPad4, NumPad5, NumPad6, NumPadPlus]),
        (87, &[NumPad1, NumPad2, NumPad3, NumPad0, NumPadDot]),
        (95, &[F11, F12]),
        (104, &[NumPadEnter, RightCtrl]),
        (110, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
    ]
};

fn key_at(code: u8) -> Option<Key> {
    let in_run =
        |&(first, keys): &(u8, &[Key])| keys.get(usize::from(code.checked_sub(first)?)).copied();
    PLACES.iter().find_map(in_run)
}

pub(super) struct Listener {
    connection: RustConnection,
    window: u32,
    /// The keys of the main block that have gone down, and that minifb has not told of yet.
    unmatched: VecDeque<u8>,
    /// The keys that are down, oldest first, each with the time at which it went down.
    down: Vec<(u8, u32)>,
}

impl Listener {
    pub fn on(window: u32) -> Option<Self> {
        let (connection, _) = RustConnection::connect(None).ok()?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let keys = ChangeWindowAttributesAux::new().event_mask(keys);
        connection
            .change_window_attributes(window, &keys)
            .ok()?
            .check()
            .ok()?;
        // Only one client can hear a window's clicks, so an unseen window of ours lies over it.
        let (cover, size) = (connection.generate_id().ok()?, i16::MAX as u16);
        let clicks = CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS);
        let class = WindowClass::INPUT_ONLY;
        connection
            .create_window(0, cover, window, 0, 0, size, size, 0, class, 0, &clicks)
            .ok()?;
        connection.map_window(cover).ok()?.check().ok()?;
        Some(Self {
            connection,
            window,
            unmatched: VecDeque::new(),
            down: Vec::new(),
        })
    }

    pub fn is_window_gone(&self) -> bool {
        let answer = self.connection.get_geometry(self.window);
        !answer.is_ok_and(|cookie| cookie.reply().is_ok())
    }

    /// Adds what has been heard here to minifb's events, or puts it in their place.
    pub fn complete(&mut self, mut events: Vec<KeyEvent>, positional: bool) -> Vec<Input> {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let named = |code: u8| key_at(code).filter(|_| positional).map(host_key);
        let mut any_went_down = false;
        let mut pressed = 0;
        let mut heard = self.pending().into_iter().peekable();
        while let Some(event) = heard.next() {
            match event {
                XEvent::ButtonPress(click) if click.detail == LEFT_BUTTON => {
                    after.push(Input::Click(click.event_x as usize, click.event_y as usize));
                }
                XEvent::KeyPress(key) => {
                    self.down.retain(|&(code, _)| code != key.detail);
                    self.down.push((key.detail, key.time));
                    any_went_down = true;
                    if types_text(key.detail) {
                        self.unmatched.push_back(key.detail);
                        pressed += 1;
                    }
                    before.extend(named(key.detail).map(|key| KeyEvent::Down(key, None)));
                }
                XEvent::KeyRelease(key)
                    if heard.next_if(|next| self.repeats(&key, next)).is_none() =>
                {
                    self.down.retain(|&(code, _)| code != key.detail);
                    before.push(KeyEvent::Up(
                        named(key.detail).unwrap_or(HostKey::Other(key.detail.into())),
                    ));
                }
                XEvent::FocusOut(_) => {
                    self.down.clear();
                    after.push(Input::Key(KeyEvent::FocusLost));
                }
                _ => {}
            }
        }
        if positional {
            events.clear();
        }
        self.make_latin(&mut events);
        // minifb is at most one call behind, and tells nothing of some keys, such as dead ones.
        let stale = self.unmatched.len().saturating_sub(pressed);
        self.unmatched.drain(..stale);
        self.attribute_text(&mut events, any_went_down);
        let keys = before.into_iter().chain(events).map(Input::Key);
        keys.chain(after).collect()
    }

    /// minifb gives no key with a letter of another alphabet, so each takes the next that was heard.
    fn make_latin(&mut self, events: &mut [KeyEvent]) {
        for event in events {
            match event {
                KeyEvent::Text(character) => {
                    let repeated = self.down.last().map(|&(code, _)| code);
                    if let Some(key) = self.unmatched.pop_front().or(repeated).and_then(key_at) {
                        *character = host_key(key).latin_for(*character);
                    }
                }
                KeyEvent::Down(HostKey::Char(sign), _) if *sign != ' ' => {
                    self.unmatched.pop_front();
                }
                _ => {}
            }
        }
    }

    /// A character that came last, and with no key, is that of the key that went down last. If
    /// that key has only been repeating, so are the same characters before it.
    fn attribute_text(&self, events: &mut [KeyEvent], any_went_down: bool) {
        if let (Some(&last @ KeyEvent::Text(character)), Some(&(code, _))) =
            (events.last(), self.down.last())
            && types_text(code)
        {
            let own = events.iter_mut().rev().take_while(|event| **event == last);
            for event in own.take(if any_went_down { 1 } else { usize::MAX }) {
                *event = KeyEvent::Down(HostKey::Other(code.into()), Some(character));
            }
        }
    }

    /// All that the server has sent up to now, which is at least what minifb has seen.
    fn pending(&self) -> Vec<XEvent> {
        let _ = self
            .connection
            .get_input_focus()
            .map(|cookie| cookie.reply());
        std::iter::from_fn(|| self.connection.poll_for_event().ok()?).collect()
    }

    /// The host repeats a key by letting it up and down again at the same instant.
    fn repeats(&self, release: &KeyPressEvent, next: &XEvent) -> bool {
        let is_long_held = |&(code, since): &(u8, u32)| {
            code == release.detail && release.time.wrapping_sub(since) > SHORTEST_REPEAT_DELAY
        };
        matches!(next, XEvent::KeyPress(it) if (it.detail, it.time) == (release.detail, release.time))
            && self.down.iter().any(is_long_held)
    }
}

/// Whether this key is in the main block, and is no modifier.
fn types_text(code: u8) -> bool {
    matches!(code, 10..=21 | 24..=35 | 38..=49 | 51..=61 | 94)
}
