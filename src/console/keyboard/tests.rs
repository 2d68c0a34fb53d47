//! Host events in, and what the firmware makes of them out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::console::Side;
use crate::drive::Machine;
use crate::drive::tests::genuine_setup;
use crate::{Model, Setup};

const SHIFT: HostKey = HostKey::Shift(Side::Left);
const CTRL: HostKey = HostKey::Ctrl(Side::Left);

struct Harness {
    keyboard: Keyboard,
    machine: Machine,
}

impl Harness {
    fn on(setup: &Setup, mode: KeyMode) -> Self {
        let mut machine = setup.boot().unwrap();
        // Amstrad's firmware can be at its prompt before it first looks at the keys.
        machine.wait(0.2);
        let keyboard = Keyboard::new(mode);
        Self { keyboard, machine }
    }

    fn new(mode: KeyMode) -> Self {
        Self::on(&Setup::new(Model::Cpc6128), mode)
    }

    /// Returns the names of the keys that are down after that many frames.
    fn after(&mut self, events: &[KeyEvent], frames: u32) -> Vec<&'static str> {
        for &event in events {
            self.keyboard.take(event, &self.machine.layout);
        }
        for _ in 0..frames {
            let keys = self.keyboard.typist.next_frame(self.machine.activity());
            self.machine.cpc.hold(keys);
            self.machine.frame();
        }
        self.machine.cpc.keys().iter().map(Key::name).collect()
    }

    /// The text since the last `Ready`, once all is typed.
    fn typed(&mut self) -> String {
        while !self.keyboard.typist.is_idle() {
            self.after(&[], 1);
        }
        self.after(&[], 10);
        let screen = self.machine.screen().rows().concat();
        screen.rsplit("Ready").next().unwrap().into()
    }
}

fn down(key: HostKey, text: Option<char>) -> KeyEvent {
    KeyEvent::Down(key, text)
}

fn up(key: HostKey) -> KeyEvent {
    KeyEvent::Up(key)
}

fn free() -> Setup {
    Setup::new(Model::Cpc6128).without_disc_drive()
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn amstrads_firmware_follows_the_typist_too() {
    let setup = genuine_setup(Model::Cpc6128).without_disc_drive();
    all_characters_are_typed(&setup);
    fast_typing_is_followed(&setup);
    a_pasted_program_runs(&setup);
    ctrl_gives_control_codes(&setup);
}

#[test]
fn every_printable_character_can_be_typed_at_once() {
    all_characters_are_typed(&free());
}

fn all_characters_are_typed(setup: &Setup) {
    let mut harness = Harness::on(setup, KeyMode::default());
    let text: String = ('!'..='~').collect();
    harness.after(&text.chars().map(KeyEvent::Text).collect::<Vec<_>>(), 0);
    assert_eq!(harness.typed(), text);
}

#[test]
fn fast_typing_loses_and_doubles_nothing() {
    fast_typing_is_followed(&free());
}

/// The host's Shift has nothing to do with the CPC's, and each key may overlap the next.
fn fast_typing_is_followed(setup: &Setup) {
    let config = ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(464),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let stroke = ("[aA1!2\"@~:*]", any::<[bool; 2]>(), 0..3u32, 0..3u32);
    proptest!(config, |(strokes in prop::collection::vec(stroke, 1..40))| {
        let mut harness = Harness::on(setup, KeyMode::default());
        let keys = [HostKey::Char('a'), HostKey::Char('b')];
        for ((text, [shift, overlap], held, gap), key) in strokes.iter().zip(keys.iter().cycle()) {
            let shift = if *shift { down(SHIFT, None) } else { up(SHIFT) };
            harness.after(&[shift, up(*key), down(*key, text.chars().next())], *held);
            harness.after(&[up(*key)][..usize::from(!overlap)], *gap);
        }
        harness.after(&keys.map(up), 0);
        let text: String = strokes.iter().map(|(text, ..)| text.as_str()).collect();
        prop_assert_eq!(harness.typed(), text);
    });
}

#[test]
fn ctrl_with_a_letter_or_a_bracket_gives_its_code() {
    ctrl_gives_control_codes(&free());
}

fn ctrl_gives_control_codes(setup: &Setup) {
    let mut harness = Harness::on(setup, KeyMode::default());
    let program = "1 a$=INKEY$:IF a$>\"\"THEN k=ASC(a$)\n2 GOTO 1\nRUN\n";
    harness.machine.type_text(program).unwrap();
    for sign in ('a'..='z').chain(['[', '\\', ']']) {
        let (key, code) = (HostKey::Char(sign), sign as u8 & 0x1F);
        // Not every host gives the code with the key.
        for text in [None, Some(char::from(code))] {
            let _ = harness.machine.set_variable("k", 0);
            harness.after(&[down(CTRL, None), down(key, text), up(key), up(CTRL)], 15);
            assert_eq!(harness.machine.variable("k"), Ok(i32::from(code).into()));
        }
    }
}

#[test]
fn with_the_joystick_on_shift_is_still_shift() {
    let mut harness = Harness::new(KeyMode {
        joystick: true,
        ..KeyMode::default()
    });
    harness.after(&[down(SHIFT, None)], 10);
    let quote = HostKey::Char('\'');
    harness.after(&[down(quote, Some('"')), up(quote), up(SHIFT)], 0);
    assert_eq!(harness.typed(), "\"");
}

#[test]
fn chosen_keys_work_the_joystick_by_what_is_printed_on_them() {
    let mut harness = Harness::new(KeyMode {
        joystick: true,
        joystick_keys: "z,s,q,d,ctrl,shift".parse().unwrap(),
        ..KeyMode::default()
    });
    let azerty_z = down(HostKey::Char('w'), Some('\x1A'));
    let events = [
        down(CTRL, None),
        azerty_z,
        down(SHIFT, None),
        down(HostKey::Up, None),
    ];
    assert_eq!(harness.after(&events, 9), ["UP", "JOYUP", "FIRE2", "FIRE1"]);
}

#[test]
fn azertys_top_row_can_type_digits() {
    for (french_digits, typed) in [(true, "2790"), (false, "eeca")] {
        let mut harness = Harness::new(KeyMode {
            french_digits,
            ..KeyMode::default()
        });
        harness.after(&['é', 'è', 'ç', 'à'].map(KeyEvent::Text), 0);
        assert_eq!(harness.typed(), typed);
    }
}

#[test]
fn a_held_key_stays_down_through_the_hosts_repeats() {
    let mut harness = Harness::new(KeyMode::default());
    let z = down(HostKey::Char('z'), Some('z'));
    assert_eq!(harness.after(&[z], 1), ["Z"]);
    assert_eq!(
        harness.after(&[z, z, down(HostKey::Up, None)], 50),
        ["UP", "Z"]
    );
    assert_eq!(harness.after(&[up(HostKey::Char('z'))], 1), ["UP"]);
}

#[test]
fn nothing_sticks_when_the_focus_leaves() {
    let mut harness = Harness::new(KeyMode::default());
    let events = [
        KeyEvent::Down(SHIFT, None),
        down(HostKey::Char('a'), Some('A')),
    ];
    assert_eq!(harness.after(&events, 9), ["SHIFT", "A"]);
    assert_eq!(harness.after(&[KeyEvent::FocusLost], 3), [""; 0]);
}

#[test]
fn by_position_a_key_is_the_one_in_its_place() {
    let mut harness = Harness::new(KeyMode {
        positional: true,
        ..KeyMode::default()
    });
    let events = [
        KeyEvent::Down(SHIFT, None),
        down(HostKey::Char('['), Some('{')),
    ];
    assert_eq!(harness.after(&events, 5), ["SHIFT", "@"]);
}

#[test]
fn the_cursor_keys_can_be_the_joystick() {
    let mut harness = Harness::new(KeyMode {
        joystick: true,
        ..KeyMode::default()
    });
    let events = [
        down(HostKey::Left, None),
        down(HostKey::Ctrl(Side::Right), None),
    ];
    assert_eq!(harness.after(&events, 3), ["JOYLEFT", "FIRE2"]);
}

#[test]
fn a_french_rom_gets_the_keys_of_its_own_table() {
    let mut rom = *crate::drive::free_system_rom(Model::Cpc6128);
    let table = rom
        .windows(4)
        .position(|it| it[0] == b'q' && it[2] == b'a' && it[1] == 9)
        .unwrap();
    rom.swap(table, table + 2);
    let setup = Setup::new(Model::Cpc6128).with_system_rom(&rom).unwrap();
    let mut harness = Harness::on(&setup, KeyMode::default());
    assert_eq!(
        harness.after(&[down(HostKey::Char('a'), Some('a'))], 3),
        ["Q"]
    );
    harness.after(&[up(HostKey::Char('a')), KeyEvent::Text('q')], 0);
    assert_eq!(harness.typed(), "aq");
}

#[test]
fn a_pasted_program_waits_for_basic_after_each_line() {
    a_pasted_program_runs(&free());
}

fn a_pasted_program_runs(setup: &Setup) {
    let mut harness = Harness::on(setup, KeyMode::default());
    let text = "FOR i=1 TO 1500:NEXT\r\n10 total=1000+200+30+4:PRINT total\r\nRUN\r\n";
    harness
        .keyboard
        .paste(text, &harness.machine.layout)
        .unwrap();
    harness.typed();
    assert!(
        harness.machine.screen().contains(" 1234"),
        "{:?}",
        harness.machine.screen()
    );
}

#[test]
fn pasted_text_is_made_plain_or_refused_whole() {
    let mut harness = Harness::new(KeyMode::default());
    let layout = harness.machine.layout.clone();
    assert_eq!(
        harness.keyboard.paste("a日", &layout),
        Err("no key types U+65E5".into())
    );
    harness.keyboard.paste("“déjà”\tx²", &layout).unwrap();
    assert_eq!(harness.typed(), "\"deja\" x^2");
}
