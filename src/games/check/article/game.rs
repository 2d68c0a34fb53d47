//! One game on a listing: which cards to play, and what the article requires of each.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::effects::Observation;
use super::turn::{RunningListing, Turn};
use super::{Departure, signs};
use crate::drive::{Machine, Value};
use crate::games::check::Tally;
use crate::games::reference::eleusis::{Card, Suit, WINNING_RUN};
use crate::testing::model::{Difference, compare};

/// At most this many cards are taken at random, before the game is played to be won.
const MOST_RANDOM_CARDS: usize = 10;

pub(super) struct Session {
    listing: RunningListing,
    generator: Xoshiro256PlusPlus,
    left: Vec<Card>,
    run: usize,
    played: usize,
    /// The `CF$` for each `R()` and `CP$` so far.
    patterns: BTreeMap<([bool; 5], String), String>,
    /// The true card furthest to the right and the false one furthest to the left, by column.
    rightmost_true: Option<(usize, Card)>,
    leftmost_false: Option<(usize, Card)>,
}

impl Session {
    pub fn play(
        mut machine: Machine,
        seed: u64,
        opening: &str,
    ) -> Result<(Tally, Vec<Observation>), Box<Departure>> {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        // All 32 bits count: small seeds soon give the same numbers.
        machine.seed(generator.next_u32());
        let mut session = Self {
            listing: RunningListing::new(machine),
            generator,
            left: Card::deck().collect(),
            run: 0,
            played: 0,
            patterns: BTreeMap::new(),
            rightmost_true: None,
            leftmost_false: None,
        };
        if let Err(difference) = session.open(opening).and_then(|()| session.play_out()) {
            return Err(Box::new(Departure {
                seed: Some(seed),
                difference,
                screen: session.listing.machine.screen(),
                keys: session.listing.keys,
            }));
        }
        let mut tally = Tally::of_a_session();
        tally.steps = session.played as u64;
        tally.won = (session.run == WINNING_RUN).into();
        tally.left = 1 - tally.won;
        let observation = |((flags, last), pattern)| Observation {
            flags,
            last,
            pattern,
        };
        Ok((
            tally,
            session.patterns.into_iter().map(observation).collect(),
        ))
    }

    fn below(&mut self, count: usize) -> usize {
        (self.generator.next_u64() % count as u64) as usize
    }

    fn open(&mut self, opening: &str) -> Result<(), Difference> {
        self.listing.settle()?;
        for key in opening.chars() {
            self.listing.type_text(&key.to_string())?;
            self.listing.settle()?;
        }
        // If the program has laid the first card, any card of that kind may be the one.
        let laid = self.last_true();
        self.left.retain(|card| Some(card.digits()) != laid);
        Ok(())
    }

    /// Cards at random, and then true ones. One game in three breaks a run of five first.
    fn play_out(&mut self) -> Result<(), Difference> {
        let at_random = self.below(MOST_RANDOM_CARDS + 1);
        let mut breaks_a_run = self.below(3) == 0;
        while self.run < WINNING_RUN {
            let mut cards = self.left.clone();
            if self.played >= at_random
                && let Some(pattern) = self.expected()
            {
                let breaks = self.run + 1 == WINNING_RUN && std::mem::take(&mut breaks_a_run);
                cards.retain(|&card| fits(card, &pattern) != breaks);
            }
            // A card with the digits of the one before it would not show in CJ$.
            let before = self.listing.text("CJ$");
            if cards.iter().any(|card| Some(card.digits()) != before) {
                cards.retain(|card| Some(card.digits()) != before);
            }
            if cards.is_empty() {
                return match self.last_true() {
                    Some(_) => Ok(()),
                    None => Err(Difference::new(
                        "CP$",
                        "a true card's digits",
                        "none after 52 cards",
                    )),
                };
            }
            let card = cards[self.below(cards.len())];
            if !self.play_card(card)? {
                return Ok(());
            }
        }
        self.require_an_end()
    }

    fn last_true(&self) -> Option<String> {
        let digits = self.listing.text("CP$")?;
        Card::deck()
            .any(|card| card.digits() == digits)
            .then_some(digits)
    }

    /// What the next card will be judged by. If that is not known yet, a card is tried on a copy.
    fn expected(&self) -> Option<String> {
        let key = (self.flags().ok()?, self.last_true()?);
        let tried = || {
            self.listing
                .trial_copy()
                .play(*self.left.first()?)
                .ok()?
                .pattern
        };
        self.patterns.get(&key).cloned().or_else(tried)
    }

    fn flags(&self) -> Result<[bool; 5], Difference> {
        let mut flags = [false; 5];
        for (number, flag) in (1..).zip(&mut flags) {
            let name = format!("R({number})");
            *flag = match self.listing.machine.variable(&name) {
                Ok(Value::Number(0.0)) => false,
                Ok(Value::Number(1.0)) => true,
                Ok(other) => return Err(Difference::new(&name, "0 or 1", other)),
                Err(error) => return Err(Difference::new(&name, "0 or 1", error)),
            };
        }
        if !flags.contains(&true) {
            return Err(Difference::new(
                "R()",
                "one to five rules in force",
                "all 0",
            ));
        }
        Ok(flags)
    }

    /// Whether no card that is left fits the program's `CF$`.
    fn is_at_a_dead_end(&self) -> bool {
        let fits_none = |pattern: String| !self.left.iter().any(|&card| fits(card, &pattern));
        self.listing.text("CF$").is_some_and(fits_none)
    }

    /// Returns whether the game took the card. The article does not say when a game is lost, so
    /// it may end after any false card, and when no card is left that could be true.
    fn play_card(&mut self, card: Card) -> Result<bool, Difference> {
        let (last, played_before) = (self.last_true(), self.listing.text("CJ$"));
        let flags_before = self.flags();
        let may_have_ended = self.run == 0 || self.is_at_a_dead_end();
        let turn = self.listing.play(card)?;
        let played = self.listing.text("CJ$");
        let is_ignored =
            played == played_before && turn.columns.is_empty() && !turn.became_last_true;
        let has_begun = self.played > 0;
        if has_begun && may_have_ended && (is_ignored || flags_before.is_err()) {
            return Ok(false);
        }
        if has_begun && is_ignored {
            let found = format!("after {} in a row, {card} was not taken", self.run);
            return Err(wrong_end(found));
        }
        if !turn.was_played {
            let mut found = played.map_or("it is not set".into(), |it| format!("{it:?}"));
            if self.played == 0 {
                found += "; if the listing asks for something else first, give that with --opening";
            }
            return Err(Difference::new(
                "CJ$",
                format!("{:?} for {card}", card.digits()),
                found,
            ));
        }
        self.left.retain(|&left| left != card);
        self.played += 1;
        // The rules may be drawn once the first card is typed, and again once the last is judged.
        let flags = flags_before.or_else(|_| self.flags())?;
        let is_true = match last {
            Some(last) => self.judge(card, &turn, (flags, last))?,
            None => turn.became_last_true,
        };
        self.run = if is_true { self.run + 1 } else { 0 };
        if is_true && self.run < WINNING_RUN {
            self.flags()?;
        }
        self.place(card, is_true, &turn).map(|()| true)
    }

    /// Whether a card is true, once its `CF$` and what became of `CP$` are found to agree.
    fn judge(
        &mut self,
        card: Card,
        turn: &Turn,
        key: ([bool; 5], String),
    ) -> Result<bool, Difference> {
        let Some(pattern) = &turn.pattern else {
            let found = self
                .listing
                .text("CF$")
                .map_or("it is not set".into(), |it| format!("{it:?}"));
            return Err(Difference::new("CF$", "four characters", found));
        };
        let (last, is_true) = (key.1.clone(), fits(card, pattern));
        let earlier = self.patterns.entry(key).or_insert(pattern.clone());
        compare(
            &format!("CF$, for the same R() and CP$ = {last:?}"),
            &*earlier,
            pattern,
        )?;
        let digits = card.digits();
        if digits != last && is_true != turn.became_last_true {
            let (fit, [expected, found]) = if is_true {
                ("fits", [&digits, &last])
            } else {
                ("does not fit", [&last, &digits])
            };
            let expected = format!("{expected:?}, as {card} ({digits}) {fit} CF$ = {pattern:?}");
            return Err(Difference::new("CP$", expected, format!("{found:?}")));
        }
        Ok(is_true)
    }

    fn place(&mut self, card: Card, is_true: bool, turn: &Turn) -> Result<(), Difference> {
        let (Some(&first), Some(&last)) = (turn.columns.first(), turn.columns.last()) else {
            let expected = format!("{card}, with the sign CHR$({})", 226 + card.suit as u8);
            return Err(Difference::new(
                "the card on the screen",
                expected,
                "no such new sign",
            ));
        };
        if is_true {
            self.rightmost_true = self.rightmost_true.max(Some((first, card)));
        } else if self.leftmost_false.is_none_or(|(column, _)| last < column) {
            self.leftmost_false = Some((last, card));
        }
        match (self.rightmost_true, self.leftmost_false) {
            (Some((x, one)), Some((false_x, other))) if x >= false_x => {
                let (x, false_x) = (x + 1, false_x + 1);
                let found = format!("true {one} in column {x}, false {other} in column {false_x}");
                Err(Difference::new(
                    "the cards' places",
                    "true ones left of all false ones",
                    found,
                ))
            }
            _ => Ok(()),
        }
    }

    /// The game has ended unless its cards are still there and it takes one more.
    fn require_an_end(&mut self) -> Result<(), Difference> {
        let key = self.flags().ok().zip(self.last_true());
        let has_these_rules =
            key.is_some_and(|(flags, _)| self.patterns.keys().any(|it| it.0 == flags));
        let is_in_place =
            has_these_rules && signs::count(&self.listing.machine.screen()) >= WINNING_RUN;
        let before = self.listing.text("CJ$");
        let another = self.left.iter().find(|card| Some(card.digits()) != before);
        let Some(&card) = another.filter(|_| is_in_place) else {
            return Ok(());
        };
        if self
            .listing
            .trial_copy()
            .play(card)
            .is_ok_and(|turn| turn.was_played)
        {
            return Err(wrong_end(format!("after six, {card} is still taken")));
        }
        Ok(())
    }
}

fn wrong_end(found: String) -> Difference {
    Difference::new("the end of the game", "at six true cards in a row", found)
}

/// The article has digits and `*`. A suit's letter, as our full game uses it, means any other suit.
fn fits(card: Card, pattern: &str) -> bool {
    let is_other_suit = |letter| {
        Suit::ALL
            .iter()
            .any(|&it| it.letter() == letter && it != card.suit)
    };
    let digits = card.digits();
    let mut pairs = pattern.chars().zip(digits.chars());
    pairs.all(|(wanted, digit)| wanted == '*' || wanted == digit || is_other_suit(wanted))
}
