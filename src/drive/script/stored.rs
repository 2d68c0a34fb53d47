//! Comparing the screen, the printer or a file with one that has been stored.

use image::RgbImage;

use super::checker::Checker;
use super::condition::Subject;
use super::{Mismatch, WrongValue, counted, rows};
use crate::basic::listing::decode;
use crate::cpc::Picture;
use crate::drive::pictures::{self, photograph};

/// What a [`Subject`] holds, in the form in which it is stored and compared.
enum Content {
    Text(String),
    Bytes(Vec<u8>),
    Picture(RgbImage),
}

impl Content {
    fn to_stored(&self) -> Vec<u8> {
        match self {
            Self::Text(text) => format!("{text}\n").into(),
            Self::Bytes(bytes) => bytes.clone(),
            Self::Picture(image) => pictures::write_png(image),
        }
    }
}

/// Editors add and drop line ends at the end of a file, and blanks at the end of a line.
fn tidied(text: &str) -> String {
    let rows: Vec<_> = text.lines().map(|row| row.trim_end_matches(' ')).collect();
    rows.join("\n").trim_end_matches('\n').into()
}

impl Checker<'_> {
    /// What a stored file of this name would have to hold, to match.
    pub fn to_stored(&self, subject: Subject, name: &str) -> Option<Vec<u8>> {
        Some(self.content(subject, name).ok()?.to_stored())
    }

    /// In the form for a stored file of this name.
    fn content(&self, subject: Subject, name: &str) -> Result<Content, String> {
        Ok(match subject {
            Subject::Screen if name.to_ascii_lowercase().ends_with(".png") => {
                Content::Picture(photograph(self.machine))
            }
            Subject::File(name)
                if let file = self.file(name)?
                    && file.header.is_some() =>
            {
                Content::Bytes(file.content)
            }
            _ => Content::Text(tidied(&self.text_of(subject)?)),
        })
    }

    /// None if they are the same. A picture of the difference is made only if it is wanted.
    pub(super) fn compare(
        &self,
        subject: Subject,
        name: &str,
        draws: bool,
    ) -> Result<Option<Mismatch>, String> {
        let content = self.content(subject, name)?;
        let stored = self.records.stored.get(name);
        let stored = stored
            .ok_or_else(|| format!("there is no {name}; `gavial test --update` writes it"))?;
        Ok(match content {
            Content::Text(mut text) => {
                let stored = tidied(&decode(stored, None).text);
                if subject == Subject::Screen {
                    // A screen may be stored with ¿ for each of the program's own characters.
                    text = tidied(&self.machine.screen().rows_spelt_as(&stored).join("\n"));
                }
                compare_texts(&stored, &text, subject)
            }
            Content::Bytes(bytes) => compare_bytes(stored, &bytes),
            Content::Picture(found) => {
                let stored = pictures::read_png(stored).map_err(|it| format!("{name}: {it}"))?;
                compare_pictures(&stored, &found, draws)
            }
        })
    }
}

fn compare_texts(stored: &str, found: &str, subject: Subject) -> Option<Mismatch> {
    let rows = rows::unlike(stored, found);
    let new_row = rows.iter().map(|it| it.2.trim()).find(|it| !it.is_empty());
    (!rows.is_empty()).then(|| Mismatch {
        difference: Some(rows::show(&rows)),
        wrong_value: new_row
            .filter(|_| subject == Subject::Screen)
            .map(|row| WrongValue::Text(row.into())),
        ..format!(
            "a difference in {} (- stored, + found)",
            counted(rows.len(), "row")
        )
        .into()
    })
}

fn compare_bytes(stored: &[u8], found: &[u8]) -> Option<Mismatch> {
    let text = match stored.iter().zip(found).position(|(old, new)| old != new) {
        Some(at) => format!("&{:02X} for &{:02X} at offset {at}", found[at], stored[at]),
        None if stored.len() == found.len() => return None,
        None => format!("{} for {}", counted(found.len(), "byte"), stored.len()),
    };
    Some(text.into())
}

fn compare_pictures(stored: &RgbImage, found: &RgbImage, draws: bool) -> Option<Mismatch> {
    let (x, y) = pictures::unlike(stored, found).next()?;
    let pixels = pictures::unlike(stored, found).count();
    let (left, top) = Picture::DISPLAY_ORIGIN;
    let place = (x as usize)
        .checked_sub(left)
        .zip((y as usize / 2).checked_sub(top));
    Some(Mismatch {
        wrong_value: place.map(WrongValue::Pixel),
        picture: draws.then(|| pictures::side_by_side(stored, found)),
        ..format!(
            "a difference in {} of the picture",
            counted(pixels, "pixel")
        )
        .into()
    })
}
