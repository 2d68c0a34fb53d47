//! Finding where a card has appeared, on a screen whose layout is unknown.
//!
//! A listing may scroll, show a key to the suits, or repeat the card in a message. So a card may
//! have several columns, and it is enough that one of them is right.

use std::collections::BTreeSet;

use crate::drive::Screen;
use crate::games::reference::eleusis::{Card, Suit};

/// A row and a column.
type Cell = (usize, usize);

/// Looks for one card on screen after screen.
pub(super) struct Search {
    card: Card,
    /// The cells that have held its suit's sign ever since it was typed.
    unchanged: BTreeSet<Cell>,
    /// Those that had its rank beside them already.
    named_before: BTreeSet<Cell>,
    /// The columns at which it was last seen: with its rank beside the sign, and as a sign alone.
    named: BTreeSet<usize>,
    bare: BTreeSet<usize>,
}

impl Search {
    pub fn new(card: Card, before: &Screen) -> Self {
        let (unchanged, named_before) = signs(card, before);
        Self {
            card,
            unchanged,
            named_before,
            named: BTreeSet::new(),
            bare: BTreeSet::new(),
        }
    }

    pub fn look(&mut self, screen: &Screen) {
        let (all, named) = signs(self.card, screen);
        self.unchanged.retain(|cell| all.contains(cell));
        let appeared = [
            (&mut self.named, named.difference(&self.named_before)),
            (&mut self.bare, all.difference(&self.unchanged)),
        ];
        for (known, cells) in appeared {
            let columns: BTreeSet<_> = cells.map(|&(_, column)| column).collect();
            if !columns.is_empty() {
                *known = columns;
            }
        }
    }

    /// None if it never appeared.
    pub fn columns(self) -> BTreeSet<usize> {
        if self.named.is_empty() {
            self.bare
        } else {
            self.named
        }
    }
}

/// The cells that hold the sign of a card's suit, and those of them that have its rank beside them.
fn signs(card: Card, screen: &Screen) -> (BTreeSet<Cell>, BTreeSet<Cell>) {
    let (mut all, mut named) = (BTreeSet::new(), BTreeSet::new());
    for (y, row) in screen.rows().iter().enumerate() {
        for (at, sign) in row.match_indices(card.suit.symbol()) {
            let (before, after) = (&row[..at], &row[at + sign.len()..]);
            let cell = (y, before.chars().count());
            all.insert(cell);
            let rank = card.rank_name();
            if before.trim_end().ends_with(rank) || after.trim_start().starts_with(rank) {
                named.insert(cell);
            }
        }
    }
    (all, named)
}

/// How many signs of any suit are on the screen.
pub(super) fn count(screen: &Screen) -> usize {
    let text = screen.to_string();
    text.matches(Suit::ALL.map(Suit::symbol)).count()
}
