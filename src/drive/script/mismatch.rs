//! What is there in place of a condition that is not met.

use image::RgbImage;

use super::checker::Checker;
use super::condition::{Condition, Predicate, Shade, Subject};
use super::notes::Pitch;
use super::{counted, quoted, rows};
use crate::basic::charset;
use crate::drive::font::{Cell, usual_spelling};
use crate::drive::pictures::{self, photograph};
use crate::drive::{Activity, UNKNOWN};

const MOST_NOTES_SHOWN: usize = 16;
const MOST_CHARACTERS_SHOWN: usize = 400;

/// For whoever wants to find the line that made it.
#[derive(Clone)]
pub(crate) enum WrongValue {
    Variable(String),
    /// On the screen.
    Text(String),
    /// As a [`Screen`](crate::drive::Screen) counts.
    Pixel((usize, usize)),
}

/// All that there is to say about it.
#[derive(Default)]
pub(crate) struct Mismatch {
    pub found: String,
    /// Rows that differ.
    pub difference: Option<String>,
    pub wrong_value: Option<WrongValue>,
    pub picture: Option<RgbImage>,
}

impl From<String> for Mismatch {
    fn from(found: String) -> Self {
        Self {
            found,
            ..Self::default()
        }
    }
}

/// In quotes, and then again with escapes if it has characters that are hard to type.
fn with_codes(text: &str) -> String {
    let plain = quoted(text);
    let escaped = |character: char| match charset::from_char(character) {
        Some(code) if !character.is_ascii() && character != UNKNOWN => format!("\\{{{code}}}"),
        _ => character.into(),
    };
    match plain.chars().map(escaped).collect::<String>() {
        codes if codes == plain => plain,
        codes => format!("{plain} ({codes})"),
    }
}

fn abridged(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS_SHOWN) {
        Some((end, _)) => format!("{} and more", quoted(&text[..end])),
        None => quoted(text),
    }
}

impl Checker<'_> {
    pub fn mismatch(&self, condition: &Condition) -> Mismatch {
        self.find_mismatch(&condition.predicate)
            .unwrap_or_else(Into::into)
    }

    fn find_mismatch(&self, predicate: &Predicate) -> Result<Mismatch, String> {
        self.is_true(predicate)?;
        let machine = self.machine;
        Ok(match predicate {
            Predicate::Contains(Subject::Screen, text) => self.nearest_text(text),
            Predicate::TextAt(text, place) => self.text_at(text, *place),
            Predicate::Peek(address, ..) => {
                format!("{0} (&{0:02X})", machine.peek(*address)).into()
            }
            Predicate::Reset => match machine.unasked_reset() {
                Some(reset) if self.is_true(predicate)? => reset.to_string().into(),
                _ => self.state().into(),
            },
            Predicate::Contains(subject, _) => abridged(&self.text_of(*subject)?).into(),
            Predicate::Matches(subject, name) => self
                .compare(*subject, name, true)?
                .unwrap_or(String::from("it does").into()),
            Predicate::Exists(_) => {
                let names: Vec<_> = self.catalogue()?.iter().map(|it| it.to_string()).collect();
                let files = counted(names.len(), "file");
                format!("{files} on the disc: {}", names.join(" ")).into()
            }
            Predicate::Variable(name, ..) => Mismatch {
                wrong_value: Some(WrongValue::Variable(name.clone())),
                ..format!("{name} = {}", self.variable(name)?.literal()).into()
            },
            Predicate::Pixel(point, ..) => {
                let [pen, colour] = [Shade::Pen, Shade::Colour].map(|it| self.shade(*point, it));
                let place = point.on_screen();
                Mismatch {
                    wrong_value: Some(WrongValue::Pixel(place)),
                    picture: Some(pictures::point_out(photograph(machine), place)),
                    ..format!("pen {}, colour {}", pen?, colour?).into()
                }
            }
            Predicate::Note(_) => self.notes_heard().into(),
            Predicate::Time(..) => format!("time = {:.2} s", self.seconds()).into(),
            Predicate::Line(_) => match self.running_line() {
                Some(number) => format!("it is in line {number}").into(),
                None => self.state().into(),
            },
            Predicate::Error(_) | Predicate::End | Predicate::Input => self.state().into(),
        })
    }

    fn state(&self) -> String {
        let machine = self.machine;
        String::from(match (machine.error(), machine.activity()) {
            (Some(error), _) => return error.to_string(),
            (_, Activity::AtPrompt) => "the program has ended, with no error",
            (_, Activity::AwaitingInput) => "the program waits for input",
            _ if machine.is_polling() => "the program waits for a key",
            (_, Activity::Running) => "the program is running",
        })
    }

    fn text_at(&self, text: &str, (column, row): (usize, usize)) -> Mismatch {
        let screen = self.machine.screen();
        let rows = screen.text_rows();
        let padded = rows[row - 1].chars().chain(std::iter::repeat(' '));
        let length = usual_spelling(text).chars().count();
        let there: String = padded.skip(column - 1).take(length).collect();
        let elsewhere = rows.iter().zip(1..).find_map(|(line, number)| {
            let before = &line[..line.find(text)?];
            Some((before.chars().count() + 1, number))
        });
        let mut found = with_codes(&there);
        if let Some((x, y)) = elsewhere.filter(|&place| place != (column, row)) {
            found += &format!(" there, and {} at {x},{y}", quoted(text));
        }
        // The same characters may be in many places, so a pixel of these ones is followed.
        let left = (column - 1) * screen.cell_width();
        let (across, top) = (left..left + length * screen.cell_width(), 8 * (row - 1));
        let mut pixels = across.flat_map(|x| (top..top + 8).map(move |y| (x, y)));
        let inked = pixels.find(|&(x, y)| screen.pen(x, y).is_some_and(|pen| pen != 0));
        Mismatch {
            wrong_value: inked.map(WrongValue::Pixel),
            ..found.into()
        }
    }

    fn nearest_text(&self, text: &str) -> Mismatch {
        let screen = self.machine.screen();
        let rows = screen.text_rows();
        let exact = screen.find(text, None, Cell::is).pop();
        let exact = exact.map(|index| (index, rows[index].as_str()));
        let Some((index, row)) = exact.or_else(|| rows::nearest(&rows, text)) else {
            return String::from("nothing like it").into();
        };
        let row = row.trim();
        Mismatch {
            wrong_value: Some(WrongValue::Text(exact.map_or(row, |_| text).into())),
            ..format!("{} in row {}", quoted(row), index + 1).into()
        }
    }

    fn notes_heard(&self) -> String {
        let heard = self.records.listener.heard();
        let first = heard.iter().take(MOST_NOTES_SHOWN);
        let names: Vec<_> = first.map(|&it| Pitch::Period(it).to_string()).collect();
        match heard.len() {
            0 => "no note".into(),
            1..=MOST_NOTES_SHOWN => names.join(", "),
            all => format!("{}, and {} more", names.join(", "), all - names.len()),
        }
    }
}
