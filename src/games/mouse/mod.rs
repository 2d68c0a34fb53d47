//! The mouse in the built-in games: a click becomes the keys that would do the same.
//!
//! What can be clicked is read from the running program's own variables. Anywhere else, a click on
//! a label that starts with a key's name, such as `H : retour`, presses that key.

mod casse_code;
mod eleusis;
#[cfg(test)]
mod tests;

use crate::cpc::{Keys, Picture};
use crate::drive::{Machine, Screen, Value};

/// Long enough for a game to obey the keys that it has been given already.
const SETTLING_SECONDS: f64 = 2.0;

/// For a click on this pixel of the picture.
pub(crate) fn keys_for_click(machine: &Machine, x: usize, y: usize) -> Vec<Keys> {
    let (left, top) = Picture::DISPLAY_ORIGIN;
    let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(top));
    if x >= Screen::SIZE.0 || y >= Screen::SIZE.1 {
        return Vec::new();
    }
    let mut settled = machine.unfollowed();
    settled.cpc.hold(Keys::NONE);
    settled.wait(SETTLING_SECONDS);
    let (now, settled) = (RunningGame(machine), RunningGame(&settled));
    let point = (x as i32, y as i32);
    let keys = if now.number("asking").is_some() {
        eleusis::keys_for_click(&now, &settled, point)
    } else if now.number("scene").is_some() {
        casse_code::keys_for_click(&now, &settled, point)
    } else {
        now.menu_entry_at(point).or_else(|| now.label_at(point))
    };
    keys.unwrap_or_default()
}

/// From the top left of the display: x to 639 in any mode, and y to 199.
type Point = (i32, i32);

/// Whichever program a machine runs.
struct RunningGame<'a>(&'a Machine);

impl RunningGame<'_> {
    fn number(&self, name: &str) -> Option<i32> {
        match self.0.variable(name) {
            Ok(Value::Number(number)) => Some(number as i32),
            _ => None,
        }
    }

    fn element(&self, array: &str, index: i32) -> Option<i32> {
        self.number(&format!("{array}({index})"))
    }

    fn text(&self, name: &str) -> Option<String> {
        self.0.variable(name).ok().map(|it| it.to_string())
    }

    fn typing(&self, text: &str) -> Option<Vec<Keys>> {
        text.chars().map(|it| self.0.layout.keys_for(it)).collect()
    }

    fn pressing(&self, name: &str) -> Option<Vec<Keys>> {
        Some(vec![self.0.layout.named(name).ok()?])
    }

    /// The disc's menu has a box for each of its files.
    fn menu_entry_at(&self, (x, y): Point) -> Option<Vec<Keys>> {
        let covers = |game: &i32| (48..592).contains(&x) && (-20..=20).contains(&(y - 48 * game));
        let game = (1..=3).find(covers)?;
        self.text(&format!("file$({game})"))?;
        self.typing(&game.to_string())
    }

    /// The key that the label at this place names. Labels on one row are three blanks or more apart.
    fn label_at(&self, (x, y): Point) -> Option<Vec<Keys>> {
        let screen = self.0.screen();
        let (rows, column) = (screen.rows(), x as usize / screen.cell_width());
        let mut start = 0;
        let label = rows.get(y as usize / 8)?.split("   ").find(|label| {
            let cells = start..start + label.chars().count();
            start = cells.end + 3;
            cells.contains(&column)
        })?;
        match label.split_whitespace().collect::<Vec<_>>()[..] {
            ["ESPACE", ":", ..] => self.typing(" "),
            [key, ":", ..] if key.len() == 1 => self.typing(&key.to_ascii_lowercase()),
            _ => None,
        }
    }
}
