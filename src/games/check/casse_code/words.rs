//! What Casse-code says in the ROM's letters: its message, and the figures at the end of a game.

use crate::games::reference::casse_code::Number;
use crate::testing::model::{Difference, compare};

const MESSAGE_ROWS: std::ops::Range<usize> = 23..25;
/// Where the figures of one or two digits start, and the game's number at the earliest.
const FIGURE_COLUMN: usize = 18;
const NUMBER_COLUMN: usize = 13;
const COMPUTER_ROW: usize = 8;

pub(super) const WORKING: &str = "Je cherche";
pub(super) const REPEATED: &str = "deux fois";
pub(super) const NO_PEG: &str = "Aucun pion";
pub(super) const WHICH_COLOUR: &str = "Quelle couleur";
pub(super) const ASKING: &str = "Quitter la partie";

/// The phrases of the message that carry an answer: `360 codes`, `Bravo`, `en 1 essai`.
pub(super) fn phrases(rows: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for row in rows.get(MESSAGE_ROWS).unwrap_or_default() {
        let fixed = [
            "Bravo",
            "Perdu",
            REPEATED,
            NO_PEG,
            WHICH_COLOUR,
            ASKING,
            WORKING,
        ];
        found.extend(
            fixed
                .into_iter()
                .filter(|it| row.contains(it))
                .map(String::from),
        );
        match row.split_whitespace().collect::<Vec<_>>()[..] {
            ["en", count, unit, ..] if unit.starts_with("essai") => {
                found.push(format!("en {count} {unit}"));
            }
            ["Il", "manque", count, unit] => found.push(format!("manque {count} {unit}")),
            [count, unit, ..] if unit.starts_with("code") => found.push(format!("{count} {unit}")),
            _ => {}
        }
    }
    found
}

pub(super) fn compare_phrases(expected: &[String], found: &[String]) -> Result<(), Difference> {
    let missing = expected.iter().find(|it| !found.contains(it));
    compare("the message", expected, found).map_err(|difference| match missing {
        Some(text) => difference.shown_by(text),
        None => difference,
    })
}

/// `1 code`, `2 codes`.
pub(super) fn counted(count: usize, unit: &str) -> String {
    format!("{count} {unit}{}", if count > 1 { "s" } else { "" })
}

/// What is kept of a level from game to game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// The fewest guesses in a win.
    pub best: Option<usize>,
    pub wins_in_a_row: usize,
}

/// The end of a game in which the player guessed.
pub(super) struct Figures {
    pub guesses: usize,
    pub hints: usize,
    pub record: Record,
    pub number: Number,
}

impl Figures {
    pub fn compare(&self, rows: &[String]) -> Result<(), Difference> {
        let best = self.record.best.map_or("-".into(), |it| it.to_string());
        let figures = [
            ("the guesses used", 4, self.guesses.to_string()),
            ("the hints used", 6, self.hints.to_string()),
            ("the record", 10, best),
            ("the run of wins", 12, self.record.wins_in_a_row.to_string()),
        ];
        for (subject, row, figure) in figures {
            compare(subject, figure, text_from(rows, row, FIGURE_COLUMN))?;
        }
        let number = text_from(rows, 15, NUMBER_COLUMN);
        compare("the game's number", self.number.to_string(), number)
    }
}

/// It comes after the other figures, once the computer has played the game.
pub(super) fn compare_computers_guesses(guesses: usize, rows: &[String]) -> Result<(), Difference> {
    let found = text_from(rows, COMPUTER_ROW, FIGURE_COLUMN);
    compare("what the computer needs", guesses.to_string(), found)
}

fn text_from(rows: &[String], row: usize, column: usize) -> String {
    let cells = rows.get(row).into_iter().flat_map(|it| it.chars());
    cells.skip(column).collect::<String>().trim().into()
}
