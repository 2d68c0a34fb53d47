//! Whether a condition holds for a machine.

use std::borrow::Cow;

use super::condition::{Condition, Point, Predicate, Relation, Shade, Subject};
use super::notes::Pitch;
use super::quoted;
use super::runner::Records;
use crate::basic::charset;
use crate::drive::font::{Cell, usual_spelling};
use crate::drive::{Activity, Error, Machine, Value};
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::name::FileName;

/// With each CR LF as one line end, and every other code as its look-alike.
fn file_text(codes: &[u8]) -> String {
    charset::to_text(codes).replace(&charset::to_text(b"\r\n"), "\n")
}

/// A machine, with what a script has kept of its past.
pub(crate) struct Checker<'a> {
    pub(super) machine: &'a Machine,
    pub(super) records: &'a Records,
}

impl Checker<'_> {
    pub fn is_met(&self, condition: &Condition) -> bool {
        self.is_true(&condition.predicate) == Ok(!condition.is_negated)
    }

    /// An error says why the predicate is neither true nor false.
    pub(super) fn is_true(&self, predicate: &Predicate) -> Result<bool, String> {
        let machine = self.machine;
        Ok(match predicate {
            Predicate::Contains(Subject::Screen, text) => self.shows(text, None)?,
            Predicate::TextAt(text, place) => self.shows(text, Some(*place))?,
            Predicate::Contains(subject, text) => {
                self.text_of(*subject)?.contains(&self.spelt(text))
            }
            Predicate::Peek(address, relation, byte) => {
                relation.allows(machine.peek(*address).cmp(byte))
            }
            Predicate::Reset => machine.observer.resets.latest > self.records.expected_reset,
            Predicate::Matches(subject, name) => self.compare(*subject, name, false)?.is_none(),
            Predicate::Exists(name) => self.catalogue()?.contains(name),
            Predicate::Variable(name, relation, value) => self.relates(name, *relation, value)?,
            Predicate::Pixel(point, shade, number) => self.shade(*point, *shade)? == *number,
            Predicate::Note(pitch) => self.first_note(*pitch).is_some(),
            Predicate::Time(relation, seconds) => {
                relation.allows(self.seconds().total_cmp(seconds))
            }
            Predicate::Error(pattern) => machine.error().is_some_and(|error| pattern.fits(error)),
            Predicate::Line(number) => self.running_line() == Some(*number),
            Predicate::End => machine.activity() == Activity::AtPrompt,
            Predicate::Input => {
                machine.activity() == Activity::AwaitingInput || machine.is_polling()
            }
        })
    }

    pub(super) fn running_line(&self) -> Option<u16> {
        let is_running = self.machine.activity() != Activity::AtPrompt;
        self.machine.line().filter(|_| is_running)
    }

    /// As the printer, a file or a string would hold it.
    pub(super) fn spelt(&self, text: &str) -> String {
        usual_spelling(&self.machine.own_spelling(text))
    }

    pub(super) fn seconds(&self) -> f64 {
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

    pub(super) fn variable(&self, name: &str) -> Result<Value, String> {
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

    pub(super) fn shade(&self, point: Point, shade: Shade) -> Result<u8, String> {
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

    pub(super) fn catalogue(&self) -> Result<Vec<FileName>, String> {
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
