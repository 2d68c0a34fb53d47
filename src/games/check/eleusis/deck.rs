//! The deck beside the table: which cards are marked as gone, and the cursor that picks one.

use crate::drive::Screen;
use crate::games::check::colours::WHITE;
use crate::games::reference::eleusis::{Card, Suit};
use crate::testing::model::{Difference, Player, compare};

/// Thirteen ranks, and then the buttons.
const ROWS: u8 = 14;
const COLUMNS: u8 = 4;

/// A card or a button, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    row: u8,
    column: u8,
}

impl Place {
    pub const LOOK_UP: Self = Self::button(0);
    pub const LOOK_DOWN: Self = Self::button(1);
    pub const HELP: Self = Self::button(2);
    pub const GIVE_UP: Self = Self::button(3);

    const fn button(column: u8) -> Self {
        let row = ROWS - 1;
        Self { row, column }
    }

    pub fn of(card: Card) -> Self {
        let (row, column) = (card.rank - 1, card.suit as u8);
        Self { row, column }
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Self { row, column }))
    }

    /// Its top left pixel.
    fn corner(self) -> (usize, usize) {
        let (row, column) = (usize::from(self.row), usize::from(self.column));
        (416 + 56 * column, 9 + 12 * row)
    }

    fn is_white(self, screen: &Screen) -> bool {
        let (x, y) = self.corner();
        screen.colour(x, y) == Some(WHITE)
    }

    /// The frame's left side is drawn last.
    fn is_framed(self, screen: &Screen) -> bool {
        let (x, y) = self.corner();
        screen.colour(x - 2, y) == Some(WHITE)
    }
}

/// It keeps its place from game to game, and shows only while it is in use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    place: Place,
    pub is_shown: bool,
}

impl Cursor {
    pub fn new() -> Self {
        Self {
            place: Place::of(Card {
                rank: 7,
                suit: Suit::Diamonds,
            }),
            is_shown: false,
        }
    }

    /// Presses a cursor key or moves the joystick, unless the cursor is there. The first key only
    /// shows it.
    pub fn step_towards(&mut self, goal: Place, player: &mut Player) -> Result<bool, Difference> {
        let (mut next, ahead) = (self.place, (goal.row + ROWS - self.place.row) % ROWS);
        let way = match (ahead, (goal.column + COLUMNS - next.column) % COLUMNS) {
            (0, 0) if self.is_shown => return Ok(false),
            (0, 3) => {
                next.column = (next.column + COLUMNS - 1) % COLUMNS;
                "LEFT"
            }
            (0, _) => {
                next.column = (next.column + 1) % COLUMNS;
                "RIGHT"
            }
            _ if 2 * ahead > ROWS => {
                next.row = (next.row + ROWS - 1) % ROWS;
                "UP"
            }
            _ => {
                next.row = (next.row + 1) % ROWS;
                "DOWN"
            }
        };
        if std::mem::replace(&mut self.is_shown, true) {
            self.place = next;
        }
        let device = player.pick(&["", "JOY"]);
        player.press(&format!("{device}{way}")).map(|()| true)
    }

    /// Whether the cursor is where it should be, and the other white cards are those that are left.
    pub fn compare(&self, left: &[Card], screen: &Screen) -> Result<(), Difference> {
        let shown = self.is_shown.then_some(self.place);
        let framed = Place::all().filter(|place| place.is_framed(screen));
        compare("the deck's cursor", Vec::from_iter(shown), framed.collect())?;
        let cards = || Card::deck().filter(|&card| Some(Place::of(card)) != shown);
        let gone = cards().filter(|card| !left.contains(card));
        let marked = cards().filter(|&card| !Place::of(card).is_white(screen));
        compare(
            "the cards that are gone",
            Vec::from_iter(gone),
            marked.collect(),
        )
    }
}
