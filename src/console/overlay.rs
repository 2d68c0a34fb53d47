//! What is written over the picture: the list of keys, messages, a panel of text, the drive light
//! and the tape counter. All but the list stay in the border.

use core::time::Duration;

use super::JoystickKeys;
use super::controls::CONTROLS;
use crate::basic::charset;
use crate::cpc::{Cpc, Micros, Picture};
use crate::drive::{FONT, Model, free_system_rom};

const MESSAGE_TIME: Duration = Duration::from_secs(4);
/// A character's size, and a line's with the space around it.
const GLYPH: usize = 8;
const LINE: usize = 10;
const COLUMNS: usize = Picture::WIDTH / GLYPH;
const MARGIN: usize = 2;
/// What the upper border has room for, and a row in the lower.
const MESSAGE_ROWS: usize = 3;
const LAMP_ROW: usize = Picture::HEIGHT / LINE - 2;
/// The rows of both borders, but for that of the lamps.
const PANEL_ROWS: [usize; 5] = [0, 1, 2, LAMP_ROW - 1, LAMP_ROW + 1];

// Hardware colour numbers.
const BLACK: u8 = 20;
const WHITE: u8 = 11;
const YELLOW: u8 = 10;
const RED: u8 = 12;

const KEY_NOTES: [&str; 2] = [
    "COPY is End or Insert. CLR is Delete. DEL is Backspace.",
    "The keypad is f0 to f9 and ENTER.",
];

#[derive(Default)]
pub(super) struct Overlay {
    pub help: bool,
    pub recording: bool,
    /// Where a paused program is, and its variables.
    pub panel: Vec<String>,
    /// With the time at which it was first drawn.
    message: Option<(String, Option<Duration>)>,
}

impl Overlay {
    pub fn say(&mut self, message: String) {
        self.message = Some((message, None));
    }

    /// `state` is a word for how the machine is being run, if not as usual.
    pub fn draw(&mut self, picture: &mut Picture, now: Duration, cpc: &Cpc, state: Option<&str>) {
        self.draw_panel(picture);
        self.draw_message(picture, now);
        self.draw_lamps(picture, cpc, state);
    }

    fn draw_panel(&self, picture: &mut Picture) {
        const WIDTH: usize = COLUMNS - 2 * MARGIN - 2;
        for (index, (line, row)) in self.panel.iter().zip(PANEL_ROWS).enumerate() {
            let place = (MARGIN, row);
            let ink = if index == 0 { YELLOW } else { WHITE };
            write(
                picture,
                place,
                &format!("{line:WIDTH$.WIDTH$}"),
                (ink, BLACK),
            );
        }
    }

    fn draw_message(&mut self, picture: &mut Picture, now: Duration) {
        self.message
            .take_if(|(_, since)| now > *since.get_or_insert(now) + MESSAGE_TIME);
        let characters: Vec<char> = self.message.iter().flat_map(|it| it.0.chars()).collect();
        let lines = characters.chunks(COLUMNS - 2 * MARGIN - 2);
        for (row, line) in lines.take(MESSAGE_ROWS).map(String::from_iter).enumerate() {
            write(picture, (MARGIN, row), &line, (WHITE, BLACK));
        }
    }

    fn draw_lamps(&self, picture: &mut Picture, cpc: &Cpc, state: Option<&str>) {
        let (played, length) = cpc.cassette().counter();
        let counter = || format!("tape {} / {}", minutes(played), minutes(length));
        let is_playing = cpc.cassette().is_playing();
        let lamps = [
            cpc.disc_motor().then(|| ("disc".to_owned(), RED)),
            (length > Micros(0)).then(|| (counter(), if is_playing { RED } else { BLACK })),
            self.recording.then(|| ("GIF".to_owned(), RED)),
            state.map(|state| (state.to_owned(), BLACK)),
        ];
        let mut column = COLUMNS - MARGIN;
        for (text, paper) in lamps.into_iter().flatten() {
            column = column.saturating_sub(text.len() + 3);
            write(picture, (column, LAMP_ROW), &text, (WHITE, paper));
        }
    }
}

fn minutes(time: Micros) -> String {
    let seconds = time.seconds() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn draw_help(picture: &mut Picture, joystick: &JoystickKeys) {
    const WIDTH: usize = 64;
    let keys = CONTROLS
        .iter()
        .zip(1..)
        .map(|(((_, plain), shifted), number)| {
            let (name, shifted) = (format!("F{number}"), shifted.map_or("", |(_, text)| text));
            (format!("{name:5}{plain:30}{shifted}"), WHITE)
        });
    let blank = || (String::new(), WHITE);
    let lines = [
        blank(),
        (format!("{:5}{:30}With Shift", "Key", "Alone"), YELLOW),
    ]
    .into_iter()
    .chain(keys)
    .chain([blank()])
    .chain(KEY_NOTES.map(|note| (note.to_owned(), YELLOW)))
    .chain([
        (format!("Joystick: {}.", joystick.describe()), YELLOW),
        blank(),
    ]);
    for (row, (line, ink)) in (4..).zip(lines) {
        let place = ((COLUMNS - WIDTH) / 2 - 1, row);
        write(
            picture,
            place,
            &format!("  {line:0$}", WIDTH - 2),
            (ink, BLACK),
        );
    }
}

/// With a blank at each end. The font is always the free one, whose characters are known.
fn write(picture: &mut Picture, (column, row): (usize, usize), text: &str, (ink, paper): (u8, u8)) {
    let font = &free_system_rom(Model::default())[FONT..];
    let code = |character: char| charset::from_char(character).unwrap_or(b'?');
    let codes: Vec<u8> = format!(" {text} ").chars().map(code).collect();
    for y in 0..LINE {
        let line = picture.row_mut(MARGIN + row * LINE + y).unwrap_or_default();
        for (cell, &code) in line.chunks_exact_mut(GLYPH).skip(column).zip(&codes) {
            let glyph = &font[GLYPH * usize::from(code)..][..GLYPH];
            let bits = glyph.get(y.wrapping_sub(1)).unwrap_or(&0);
            for (x, pixel) in cell.iter_mut().enumerate() {
                *pixel = if bits << x & 0x80 != 0 { ink } else { paper };
            }
        }
    }
}
