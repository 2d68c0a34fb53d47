//! The secrets of Maître, which tie one property to another or use the rank.
//!
//! None lets two cards follow each other back and forth with any ease, which is what copying needs.
//! `simulation` measures that.

use super::card::{Card, digit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Property {
    Odd,
    Red,
    Figure,
    High,
}

impl Property {
    fn holds_for(self, card: Card) -> bool {
        match self {
            Self::Odd => card.is_odd(),
            Self::Red => card.suit.is_red(),
            Self::Figure => card.is_figure(),
            Self::High => card.is_high(),
        }
    }
}

/// The next card has `effect` exactly when the last has `cause`; or, flipped, when it has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tie {
    pub cause: Property,
    pub effect: Property,
    pub is_flipped: bool,
}

impl Tie {
    fn allows(self, last: Card, card: Card) -> bool {
        self.effect.holds_for(card) == (self.cause.holds_for(last) != self.is_flipped)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    Up,
    Down,
    /// Up after a card that has the property and down after any other; or, flipped, the reverse.
    Tied {
        cause: Property,
        is_flipped: bool,
    },
}

/// The rank moves by `least` to `most`, and goes round from the Roi to the ace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RankStep {
    pub least: u8,
    pub most: u8,
    pub way: Way,
}

impl RankStep {
    fn allows(self, last: Card, card: Card) -> bool {
        let goes_up = match self.way {
            Way::Up => true,
            Way::Down => false,
            Way::Tied { cause, is_flipped } => cause.holds_for(last) != is_flipped,
        };
        let (from, to) = if goes_up { (last, card) } else { (card, last) };
        (self.least..=self.most).contains(&((13 + to.rank - from.rank) % 13))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Master {
    pub ties: [Option<Tie>; 2],
    pub step: Option<RankStep>,
}

impl Master {
    /// Each is as likely as any other, and has two or four variants.
    pub(super) const FAMILIES: usize = 12;

    /// A family ignores the variant that it has no use for.
    pub(super) fn new(family: usize, is_flipped: bool, is_downward: bool) -> Self {
        use Property::{Figure, High, Odd, Red};
        let way = if is_downward { Way::Down } else { Way::Up };
        let step = |least, most, way| Some(RankStep { least, most, way });
        let tie = |cause, effect, is_flipped| {
            Some(Tie {
                cause,
                effect,
                is_flipped,
            })
        };
        let (ties, step) = match family {
            0..4 => {
                let (least, most) = [(1, 3), (1, 5), (2, 4), (3, 6)][family];
                ([None, None], step(least, most, way))
            }
            4..7 => {
                let (one, other) = [(Odd, Red), (Odd, High), (Red, High)][family - 4];
                let ties = [tie(one, other, is_flipped), tie(other, one, !is_flipped)];
                (ties, None)
            }
            7..9 => {
                let cause = [Odd, Red][family - 7];
                ([None, None], step(1, 4, Way::Tied { cause, is_flipped }))
            }
            _ => {
                let (cause, effect) = [(Odd, Red), (Figure, Red), (Red, Odd)][family - 9];
                ([tie(cause, effect, is_flipped), None], step(1, 6, way))
            }
        };
        Self { ties, step }
    }

    #[cfg(test)]
    pub(super) fn all() -> Vec<Self> {
        let variants = 0..4 * Self::FAMILIES;
        let mut all: Vec<_> = variants
            .map(|n| Self::new(n / 4, n & 1 != 0, n & 2 != 0))
            .collect();
        all.sort();
        all.dedup();
        all
    }

    pub(super) fn allows(&self, last: Card, card: Card) -> bool {
        self.ties.iter().flatten().all(|tie| tie.allows(last, card))
            && self.step.is_none_or(|step| step.allows(last, card))
    }

    /// As `CF$` holds it: the parity and the colour, if all the cards that may follow agree on them.
    pub(super) fn pattern(&self, last: Card) -> String {
        let shared = |property: Property| {
            let followers = Card::deck().filter(|&card| self.allows(last, card));
            let mut values = followers.map(|card| property.holds_for(card));
            let first = values.next()?;
            values.all(|value| value == first).then_some(digit(first))
        };
        let digits = [shared(Property::Odd), shared(Property::Red), None, None];
        digits.map(|it| it.unwrap_or('*')).into_iter().collect()
    }
}

#[test]
fn a_step_goes_round_from_the_roi_to_the_ace() {
    let one_to_three_higher = Master::new(0, false, false);
    let allowed = ["D♠", "R♠", "A♦", "2♣", "3♣"]
        .map(|name| one_to_three_higher.allows(Card::named("D♥"), Card::named(name)));
    assert_eq!(allowed, [false, true, true, true, false]);
}
