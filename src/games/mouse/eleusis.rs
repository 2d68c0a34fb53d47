//! The mouse in Eleusis: its choices, the deck and its buttons, and the arrows over the table.

use super::{Point, RunningGame};
use crate::cpc::Keys;
use crate::games::reference::eleusis::{Card, Suit};

// What the listing's `asking` holds.
const LEVEL: i32 = 1;
const RANK: i32 = 2;
const SUIT: i32 = 3;
const CHOICE: i32 = 4;
const ANY_KEY: i32 = 5;

/// The top left of the deck, and the room that each of its cards has.
const DECK: Point = (412, 8);
const CARD: Point = (56, 12);
/// The row under the kings.
const BUTTONS: i32 = 13;
/// The columns of the heading's two arrows, counted from 0.
const ARROWS: [i32; 2] = [14, 15];
const LOOK: [&str; 2] = ["SHIFT+UP", "SHIFT+DOWN"];

/// A click is dropped if the question is about to change, as after the first of a double click.
pub(super) fn keys_for_click(
    now: &RunningGame,
    settled: &RunningGame,
    point: Point,
) -> Option<Vec<Keys>> {
    match (now.number("asking")?, settled.number("asking")?) {
        (LEVEL, LEVEL) => answer(settled, &choice_at(settled, point)?),
        (RANK | SUIT, RANK | SUIT) => arrow_at(now, point).or_else(|| in_deck(settled, point)),
        (CHOICE, CHOICE) => {
            arrow_at(now, point).or_else(|| now.typing(&choice_at(settled, point)?))
        }
        (ANY_KEY, ANY_KEY) => now.label_at(point).or_else(|| now.typing(" ")),
        _ => None,
    }
}

/// Types a whole line, after CLR if one is begun or a cursor would take the RETURN.
fn answer(game: &RunningGame, text: &str) -> Option<Vec<Keys>> {
    let is_clear = game.number("asking")? == RANK && game.text("answer$")?.is_empty();
    let clear = if is_clear {
        Vec::new()
    } else {
        game.pressing("CLR")?
    };
    Some([clear, game.typing(&format!("{text}\n"))?].concat())
}

/// The key of the choice here. A choice is its label's cells, and a margin around them.
fn choice_at(game: &RunningGame, (x, y): Point) -> Option<String> {
    let covers = |choice: i32| {
        let left = 16 * (game.element("column", choice)? - 1);
        let top = 8 * (game.element("tier", choice)? - 1);
        let width = 16 * game.text(&format!("label$({choice})"))?.chars().count() as i32;
        Some((left - 8..left + width + 8).contains(&x) && (top - 4..top + 12).contains(&y))
    };
    let keys = game.text("keys$")?;
    let (key, _) = keys
        .chars()
        .zip(1..)
        .find(|it| covers(it.1) == Some(true))?;
    Some(key.to_ascii_lowercase().into())
}

fn arrow_at(game: &RunningGame, (x, y): Point) -> Option<Vec<Keys>> {
    let way = ARROWS.iter().position(|&it| y < 8 && it == x / 16)?;
    game.pressing(LOOK[way])
}

/// A card that is gone does nothing, so that a double click plays a card once.
fn in_deck(game: &RunningGame, (x, y): Point) -> Option<Vec<Keys>> {
    let column = usize::try_from((x - DECK.0).div_euclid(CARD.0)).ok()?;
    let suit = *Suit::ALL.get(column)?;
    match ((y - DECK.1).div_euclid(CARD.1), column) {
        (BUTTONS, 0 | 1) => game.pressing(LOOK[column]),
        (BUTTONS, 2) => answer(game, "h"),
        (BUTTONS, _) => answer(game, "?"),
        (row @ 0..BUTTONS, _) if game.element("deck", column as i32 + 1)? >> row & 1 == 1 => {
            let rank = row as u8 + 1;
            let name = format!("{}{}", Card { rank, suit }.rank_name(), suit.letter());
            answer(game, &name.to_ascii_lowercase())
        }
        _ => None,
    }
}
