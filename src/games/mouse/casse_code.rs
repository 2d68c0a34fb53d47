//! The mouse in Casse-code: its buttons and the holes of the row being filled.

use super::{Point, RunningGame};
use crate::basic::charset;
use crate::cpc::Keys;

/// The listing's `scene` while a row is being filled, and from which on it shows no buttons.
const FILLING_A_ROW: i32 = 2;
const ASKING: i32 = 5;
/// "Valider le code" takes two more rows than the other buttons.
const TALL_BUTTON: i32 = 12;

/// A click is dropped if the scene is about to change, as after the first of a double click.
pub(super) fn keys_for_click(
    now: &RunningGame,
    game: &RunningGame,
    point: Point,
) -> Option<Vec<Keys>> {
    let scene = game
        .number("scene")
        .filter(|&it| now.number("scene") == Some(it))?;
    if scene >= ASKING {
        return now.label_at(point);
    }
    let offer = game.text("offer$")?;
    let mut buttons = offer.chars().filter_map(charset::from_char).map(i32::from);
    if let Some(button) = buttons.find(|&it| button_covers(game, it, point) == Some(true)) {
        return Some(vec![keys_of(game, game.element("does", button)?)?]);
    }
    let hole = hole_at(game, point).filter(|_| scene == FILLING_A_ROW)?;
    let selected = game.number("hole")?;
    let direction = if hole < selected {
        "leftward"
    } else {
        "rightward"
    };
    let keys = keys_of(game, game.number(direction)?)?;
    Some(vec![keys; hole.abs_diff(selected) as usize])
}

/// A button starts a little above and to the left of its label.
fn button_covers(game: &RunningGame, button: i32, (x, y): Point) -> Option<bool> {
    let left = 32 * game.element("column", button)? - 40;
    let top = 8 * game.element("tier", button)? - 12;
    let height = if button == TALL_BUTTON { 32 } else { 16 };
    let right = left + game.element("wide", button)?;
    Some((left..=right).contains(&x) && (top..top + height).contains(&y))
}

/// The game keeps the top left corner of each hole's frame, in graphics coordinates.
fn hole_at(game: &RunningGame, (x, y): Point) -> Option<i32> {
    let below_top = game.element("top", game.number("row")?)? - (399 - 2 * y);
    let covers = |left: i32| (-2..26).contains(&below_top) && (left - 4..left + 32).contains(&x);
    (1..=game.number("pegs")?).find(|&hole| game.element("across", hole).is_some_and(covers))
}

/// A key that means this action: a letter, a digit or a key of its own, before any other.
fn keys_of(game: &RunningGame, action: i32) -> Option<Keys> {
    let codes = (b'0'..=b'9')
        .chain(b'a'..=b'z')
        .chain(127..=255)
        .chain(1..127);
    codes
        .filter(|&code| game.element("means", code.into()) == Some(action))
        .find_map(|code| game.0.layout.keys_for_code(code))
}
