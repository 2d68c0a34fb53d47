//! Whether a claim about a machine is true, and what is there if it is not.

use std::borrow::Cow;

use image::RgbImage;

use super::condition::{Claim, Condition, Point, Relation, Shade, Subject};
use super::notes::Pitch;
use super::runner::Records;
use super::{quoted, rows};
use crate::basic::charset;
use crate::drive::font::{Cell, usual_spelling};
use crate::drive::pictures::{self, photograph};
use crate::drive::{Activity, Error, Machine, UNKNOWN, Value};
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::name::FileName;

const MOST_NOTES_SHOWN: usize = 16;
const MOST_CHARACTERS_SHOWN: usize = 400;

/// The wrong value, for whoever wants to find the line that made it.
#[derive(Clone)]
pub(crate) enum Clue {
    Variable(String),
    /// On the screen.
    Text(String),
    /// As a [`Screen`](crate::drive::Screen) counts.
    Pixel((usize, usize)),
}

/// What there is to say about a claim that has gone the wrong way.
#[derive(Default)]
pub(crate) struct Evidence {
    pub found: String,
    /// Rows that differ.
    pub difference: Option<String>,
    pub clue: Option<Clue>,
    pub picture: Option<RgbImage>,
}

impl From<String> for Evidence {
    fn from(found: String) -> Self {
        Self {
            found,
            ..Self::default()
        }
    }
}

/// With each CR LF as one line end, and every other code as its look-alike.
fn file_text(codes: &[u8]) -> String {
    charset::to_text(codes).replace(&charset::to_text(b"\r\n"), "\n")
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

/// A machine, with what a script has kept of its past.
pub(crate) struct Judge<'a> {
    pub(super) machine: &'a Machine,
    pub(super) records: &'a Records,
}

impl Judge<'_> {
    pub fn is_met(&self, condition: &Condition) -> bool {
        self.is_true(&condition.claim) == Ok(!condition.is_negated)
    }

    /// An error says why the claim is neither true nor false.
    pub(super) fn is_true(&self, claim: &Claim) -> Result<bool, String> {
        let machine = self.machine;
        Ok(match claim {
            Claim::Contains(Subject::Screen, text) => self.shows(text, None)?,
            Claim::TextAt(text, place) => self.shows(text, Some(*place))?,
            Claim::Contains(subject, text) => self.text_of(*subject)?.contains(&self.spelt(text)),
            Claim::Peek(address, relation, byte) => {
                relation.allows(machine.peek(*address).cmp(byte))
            }
            Claim::Reset => machine.observer.resets.latest > self.records.expected_reset,
            Claim::Matches(subject, name) => self.compare(*subject, name, false)?.is_none(),
            Claim::Exists(name) => self.catalogue()?.contains(name),
            Claim::Variable(name, relation, value) => self.relates(name, *relation, value)?,
            Claim::Pixel(point, shade, number) => self.shade(*point, *shade)? == *number,
            Claim::Note(pitch) => self.first_note(*pitch).is_some(),
            Claim::Time(relation, seconds) => relation.allows(self.seconds().total_cmp(seconds)),
            Claim::Error(pattern) => machine.error().is_some_and(|error| pattern.fits(error)),
            Claim::Line(number) => self.running_line() == Some(*number),
            Claim::End => machine.activity() == Activity::AtPrompt,
            Claim::Input => machine.activity() == Activity::AwaitingInput || machine.is_polling(),
        })
    }

    /// What is there in place of a condition that is not met.
    pub fn evidence(&self, condition: &Condition) -> Evidence {
        self.find_evidence(&condition.claim)
            .unwrap_or_else(Into::into)
    }

    fn find_evidence(&self, claim: &Claim) -> Result<Evidence, String> {
        self.is_true(claim)?;
        let machine = self.machine;
        Ok(match claim {
            Claim::Contains(Subject::Screen, text) => self.nearest_text(text),
            Claim::TextAt(text, place) => self.text_at(text, *place),
            Claim::Peek(address, ..) => format!("{0} (&{0:02X})", machine.peek(*address)).into(),
            Claim::Reset => match machine.unasked_reset() {
                Some(reset) if self.is_true(claim)? => reset.to_string().into(),
                _ => self.state().into(),
            },
            Claim::Contains(subject, _) => abridged(&self.text_of(*subject)?).into(),
            Claim::Matches(subject, name) => {
                (self.compare(*subject, name, true)?).unwrap_or(String::from("it does").into())
            }
            Claim::Exists(_) => {
                let names: Vec<_> = self.catalogue()?.iter().map(|it| it.to_string()).collect();
                let files = count(names.len(), "file");
                format!("{files} on the disc: {}", names.join(" ")).into()
            }
            Claim::Variable(name, ..) => Evidence {
                clue: Some(Clue::Variable(name.clone())),
                ..format!("{name} = {}", self.variable(name)?.literal()).into()
            },
            Claim::Pixel(point, ..) => {
                let [pen, colour] = [Shade::Pen, Shade::Colour].map(|it| self.shade(*point, it));
                let place = point.on_screen();
                Evidence {
                    clue: Some(Clue::Pixel(place)),
                    picture: Some(pictures::point_out(photograph(machine), place)),
                    ..format!("pen {}, colour {}", pen?, colour?).into()
                }
            }
            Claim::Note(_) => self.notes_heard().into(),
            Claim::Time(..) => format!("time = {:.2} s", self.seconds()).into(),
            Claim::Line(_) => match self.running_line() {
                Some(number) => format!("it is in line {number}").into(),
                None => self.state().into(),
            },
            Claim::Error(_) | Claim::End | Claim::Input => self.state().into(),
        })
    }

    fn running_line(&self) -> Option<u16> {
        let is_running = self.machine.activity() != Activity::AtPrompt;
        self.machine.line().filter(|_| is_running)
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

    /// As the printer, a file or a string would hold it.
    pub(super) fn spelt(&self, text: &str) -> String {
        usual_spelling(&self.machine.own_spelling(text))
    }

    fn seconds(&self) -> f64 {
        (self.machine.cpc.now() - self.records.stopwatch).seconds()
    }

    fn shows(&self, text: &str, place: Option<(usize, usize)>) -> Result<bool, String> {
        let screen = self.machine.screen();
        let start = place.map(|(column, row)| (column - 1, row - 1));
        if !screen.find(text, start, Cell::is).is_empty() {
            return Ok(true);
        }
        let (columns, rows) = screen.size_in_cells();
        let length = usual_spelling(text).chars().count();
        if start.is_some_and(|(column, row)| column + length > columns || row >= rows) {
            return Err(format!(
                "no room for it there: the screen has {columns} columns and {rows} rows"
            ));
        }
        if !text.is_ascii()
            && let Some(&index) = screen.find(text, start, Cell::may_be).last()
        {
            let row = quoted(screen.text_rows()[index].trim());
            return Err(format!(
                "{row} in row {}, whose accents, if it has any, are the program's own: write \
                 them as they read here, or as ¿",
                index + 1
            ));
        }
        Ok(false)
    }

    fn text_at(&self, text: &str, (column, row): (usize, usize)) -> Evidence {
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
        Evidence {
            clue: inked.map(Clue::Pixel),
            ..found.into()
        }
    }

    fn nearest_text(&self, text: &str) -> Evidence {
        let screen = self.machine.screen();
        let rows = screen.text_rows();
        let exact = screen.find(text, None, Cell::is).pop();
        let exact = exact.map(|index| (index, rows[index].as_str()));
        let Some((index, row)) = exact.or_else(|| rows::nearest(&rows, text)) else {
            return String::from("nothing like it").into();
        };
        let row = row.trim();
        Evidence {
            clue: Some(Clue::Text(exact.map_or(row, |_| text).into())),
            ..format!("{} in row {}", quoted(row), index + 1).into()
        }
    }

    fn variable(&self, name: &str) -> Result<Value, String> {
        self.machine.variable(name).map_err(|error| match error {
            Error::Variable { name, fault } => format!("no {name}: {fault}"),
            other => other.to_string(),
        })
    }

    fn relates(&self, name: &str, relation: Relation, value: &Value) -> Result<bool, String> {
        let found = self.variable(name)?;
        let value = self.machine.own_value(value);
        let order = found.order(&value).ok_or_else(|| match found {
            Value::Text(_) => format!("a string, {}", found.literal()),
            Value::Number(_) => format!("a number, {found}"),
        })?;
        Ok(relation.allows(order))
    }

    fn shade(&self, point: Point, shade: Shade) -> Result<u8, String> {
        let (screen, (x, y)) = (self.machine.screen(), point.on_screen());
        let number = match shade {
            Shade::Pen => screen.pen(x, y),
            Shade::Colour => screen.colour(x, y),
        };
        number.ok_or("the display has been made too small to have that pixel".into())
    }

    /// Its place among those heard.
    pub(super) fn first_note(&self, pitch: Option<Pitch>) -> Option<usize> {
        let heard = self.records.listener.heard();
        heard
            .iter()
            .position(|&period| pitch.is_none_or(|pitch| pitch.fits(period)))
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

    fn catalogue(&self) -> Result<Vec<FileName>, String> {
        let disc = self.machine.disc().ok_or("no disc")?;
        let entries = filesystem::catalogue(disc).map_err(|it| it.to_string())?;
        let own = entries.into_iter().filter(|entry| entry.user == 0);
        Ok(own.map(|entry| entry.name).collect())
    }

    pub(super) fn file(&self, name: FileName) -> Result<File, String> {
        let disc = self.machine.disc().ok_or("no disc")?;
        let stored = filesystem::read(disc, name).map_err(|it| it.to_string())?;
        Ok(File::from_stored(&stored))
    }

    pub(super) fn text_of(&self, subject: Subject) -> Result<Cow<'_, str>, String> {
        Ok(match subject {
            Subject::Screen => self.machine.screen().text().into(),
            Subject::Printer => self.records.printout.text().into(),
            Subject::File(name) => file_text(self.file(name)?.exact_content()).into(),
        })
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
