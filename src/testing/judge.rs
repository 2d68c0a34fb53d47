//! Whether a claim about a machine is true, and what is there if it is not.

use image::RgbImage;

use super::blame::Clue;
use super::condition::{Claim, Point, Relation, Shade, Subject};
use super::notes::Pitch;
use super::pictures::{self, photograph};
use super::rows;
use super::run::Run;
use crate::basic::charset;
use crate::drive::script::quoted;
use crate::drive::{Activity, Error, Value};
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::name::FileName;

const MOST_NOTES_SHOWN: usize = 16;
const MOST_CHARACTERS_SHOWN: usize = 400;

/// What there is to say about a claim that has gone the wrong way.
#[derive(Default)]
pub(super) struct Evidence {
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

fn abridged(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS_SHOWN) {
        Some((end, _)) => format!("{} and more", quoted(&text[..end])),
        None => quoted(text),
    }
}

impl Run<'_> {
    /// An error says why the claim is neither true nor false.
    pub(super) fn is_true(&self, claim: &Claim) -> Result<bool, String> {
        let machine = &self.machine;
        Ok(match claim {
            Claim::Contains(Subject::Screen, text) => machine.screen().contains(text),
            Claim::Contains(subject, text) => self.text_of(*subject)?.contains(text),
            Claim::Matches(subject, name) => self.compare(*subject, name, false)?.is_none(),
            Claim::Exists(name) => self.catalogue()?.contains(name),
            Claim::Variable(name, relation, value) => self.relates(name, *relation, value)?,
            Claim::Pixel(point, shade, number) => self.shade(*point, *shade)? == *number,
            Claim::Note(pitch) => self.first_note(*pitch).is_some(),
            Claim::Time(relation, seconds) => relation.allows(self.seconds().total_cmp(seconds)),
            Claim::Error(pattern) => machine.error().is_some_and(|error| pattern.fits(error)),
            Claim::End => machine.activity() == Activity::AtPrompt,
            Claim::Input => machine.activity() == Activity::AwaitingInput || machine.is_polling(),
        })
    }

    pub(super) fn evidence(&self, claim: &Claim) -> Result<Evidence, String> {
        self.is_true(claim)?;
        let machine = &self.machine;
        Ok(match claim {
            Claim::Contains(Subject::Screen, text) => self.nearest_text(text),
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
            Claim::Error(_) | Claim::End | Claim::Input => self.state().into(),
        })
    }

    fn state(&self) -> String {
        let machine = &self.machine;
        String::from(match (machine.error(), machine.activity()) {
            (Some(error), _) => return error.to_string(),
            (_, Activity::AtPrompt) => "the program has ended, with no error",
            (_, Activity::AwaitingInput) => "the program waits for input",
            _ if machine.is_polling() => "the program waits for a key",
            (_, Activity::Running) => "the program is running",
        })
    }

    fn nearest_text(&self, text: &str) -> Evidence {
        let rows = self.machine.screen().rows();
        let exact = rows.iter().rposition(|row| row.contains(text));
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
        let order = found.order(value).ok_or_else(|| match found {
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
        let heard = self.ear.heard();
        (heard.iter()).position(|&period| pitch.is_none_or(|pitch| pitch.fits(period)))
    }

    fn notes_heard(&self) -> String {
        let heard = self.ear.heard();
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

    pub(super) fn text_of(&self, subject: Subject) -> Result<String, String> {
        Ok(match subject {
            Subject::Screen => self.machine.screen().to_string(),
            Subject::Printer => {
                let rows = self.printed.split(|&code| code == b'\n');
                rows.map(charset::to_text).collect::<Vec<_>>().join("\n")
            }
            Subject::File(name) => file_text(self.file(name)?.exact_content()),
        })
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
