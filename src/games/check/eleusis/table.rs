//! Eleusis's table and its question: what they should show, and reading what they do.

use std::collections::BTreeSet;
use std::fmt;

use crate::drive::Screen;
use crate::games::check::colours::{BLACK, RED, WHITE};
use crate::games::reference::eleusis::{Card, Suit};
use crate::testing::model::{Difference, compare};

/// Cards lie on every other row of text from this one, and are three cells wide.
const FIRST_ROW: usize = 2;
const ROWS_IN_PLAY: usize = 10;
const ROWS_AT_THE_END: usize = 7;
const TRUE_COLUMN: usize = 1;
const FALSE_COLUMNS: [usize; 5] = [5, 9, 13, 17, 21];
const MESSAGE_ROW: usize = 22;
const PROMPT_ROW: usize = 23;

/// What the program last said, while it goes on asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Remark {
    YourTurn,
    True,
    False,
    BadLevel,
    BadRank,
    BadSuit,
    Gone,
}

impl Remark {
    pub fn compare(self, rows: &[String]) -> Result<(), Difference> {
        let words = match self {
            Self::YourTurn => "quelle carte",
            Self::True => "est vraie",
            Self::False => "est fausse",
            Self::BadLevel => "5, M, ou un",
            Self::BadRank => "V, D, R ou A",
            Self::BadSuit => "C, T, P ou K",
            Self::Gone => "sortie",
        };
        row_holds("the message", rows, MESSAGE_ROW, words)
    }
}

/// A true card and the false ones that failed to follow it. More of those go on rows of their own.
#[derive(Clone, Default, PartialEq)]
struct Row {
    true_card: Option<Card>,
    false_cards: Vec<Card>,
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.true_card
            .iter()
            .try_for_each(|it| write!(f, "{it} "))?;
        f.write_str("|")?;
        self.false_cards
            .iter()
            .try_for_each(|it| write!(f, " {it}"))
    }
}

/// The cards as they lie, and those of them that are in view.
#[derive(Clone, Debug)]
pub(super) struct Table {
    rows: Vec<Row>,
    /// How many rows have gone off the top.
    hidden: usize,
    room: usize,
}

impl Table {
    pub fn new(first: Card) -> Self {
        let mut table = Self {
            rows: Vec::new(),
            hidden: 0,
            room: ROWS_IN_PLAY,
        };
        table.lay(first, true);
        table
    }

    /// The view goes back to the last row.
    pub fn lay(&mut self, card: Card, is_true: bool) {
        match self.rows.last_mut() {
            Some(row) if !is_true && row.false_cards.len() < FALSE_COLUMNS.len() => {
                row.false_cards.push(card);
            }
            _ => self.rows.push(Row {
                true_card: is_true.then_some(card),
                false_cards: (!is_true).then_some(card).into_iter().collect(),
            }),
        }
        self.hidden = self.overflow();
    }

    /// The ending takes the foot of the screen.
    pub fn shorten(&mut self) {
        self.room = ROWS_AT_THE_END;
        self.hidden = self.overflow();
    }

    /// How many rows cannot be in view.
    pub fn overflow(&self) -> usize {
        self.rows.len().saturating_sub(self.room)
    }

    pub fn is_looked_back(&self) -> bool {
        self.hidden < self.overflow()
    }

    /// Down if positive, as far as there are rows.
    pub fn look(&mut self, by: isize) {
        self.hidden = self.hidden.saturating_add_signed(by).min(self.overflow());
    }

    pub fn compare(&self, screen: &Screen, rows: &[String]) -> Result<(), Difference> {
        row_holds("the headings", rows, 0, "VRAI  FAUX")?;
        let found = read_cards(screen, rows, self.room)?;
        let expected = &self.rows[self.hidden..self.rows.len().min(self.hidden + self.room)];
        compare("the cards", expected, &found).map_err(|difference| {
            let cards = |row: &Row| [row.true_card.as_slice(), &row.false_cards].concat();
            let mut names = expected.iter().flat_map(cards).map(|card| card.to_string());
            match names.find(|name| !screen.contains(name)) {
                Some(name) => difference.shown_by(&name),
                None => difference,
            }
        })?;
        let arrows = ['▲', '▼'].map(|arrow| rows[0].contains(arrow));
        let has_more = [self.hidden > 0, self.is_looked_back()];
        compare("the arrows for rows above and below", has_more, arrows)
    }
}

pub(super) fn row_holds(
    subject: &str,
    rows: &[String],
    row: usize,
    text: &str,
) -> Result<(), Difference> {
    let found = rows.get(row).map_or("", |it| it.trim());
    if found.contains(text) {
        return Ok(());
    }
    Err(Difference::new(subject, format!("{text:?}"), format!("{found:?}")).shown_by(text))
}

/// Whether a question waits with nothing typed yet.
pub(super) fn compare_question(question: &str, rows: &[String]) -> Result<(), Difference> {
    row_holds("the question", rows, PROMPT_ROW, question)?;
    row_holds("the question", rows, PROMPT_ROW, " ? _")
}

fn read_cards(screen: &Screen, rows: &[String], room: usize) -> Result<Vec<Row>, Difference> {
    let mut found = Vec::new();
    let card_rows = rows.iter().enumerate().skip(FIRST_ROW).step_by(2);
    for (y, text) in card_rows.take(room) {
        let cells: Vec<char> = text.chars().collect();
        let card = |x: usize| read_card(screen, &cells, x, y).transpose();
        found.push(Row {
            true_card: card(TRUE_COLUMN).transpose()?,
            false_cards: FALSE_COLUMNS
                .into_iter()
                .filter_map(card)
                .collect::<Result<_, _>>()?,
        });
    }
    while found.pop_if(|row| *row == Row::default()).is_some() {}
    Ok(found)
}

/// A card in the wrong colours is a difference.
pub(super) fn read_card(
    screen: &Screen,
    cells: &[char],
    x: usize,
    y: usize,
) -> Result<Option<Card>, Difference> {
    let Some(&[tens, units, symbol]) = cells.get(x..x + 3) else {
        return Ok(None);
    };
    let rank = String::from_iter([tens, units]);
    let suit = Suit::ALL.into_iter().find(|suit| suit.symbol() == symbol);
    let card = Card::deck().find(|it| Some(it.suit) == suit && it.rank_name() == rank.trim());
    let Some(card) = card else {
        return Ok(None);
    };
    // A diagonal of the symbol's cell, in mode 1, meets both its ink and its paper.
    let across_the_suit = (0..8).filter_map(|n| screen.colour(16 * (x + 2) + 2 * n, 8 * y + n));
    let ink = if card.suit.is_red() { RED } else { BLACK };
    let expected = BTreeSet::from([ink, WHITE]);
    compare("a card's colours", expected, across_the_suit.collect()).map(|()| Some(card))
}
