//! Typing one card, and watching what the listing's variables do while it is judged.
//!
//! A listing may make `CF$` before the card is typed or after, and may wipe it at once. Only a look
//! between its statements shows which one the card was judged by.

use std::collections::BTreeSet;

use super::signs::Search;
use crate::cpc::{Key, Keys, Micros};
use crate::drive::KEY_FRAMES;
use crate::drive::{Activity, Error, Machine};
use crate::games::reference::eleusis::Card;
use crate::testing::model::Difference;

pub(super) const ANYTHING: &str = "****";
/// Less than half of what any assignment takes.
const BETWEEN_LOOKS: Micros = Micros(200);
/// A program that draws while it polls never looks as if it waits. It is given this many seconds
/// the first time, and from then on the second number.
const TIMEOUTS: [f64; 2] = [30.0, 4.0];
const SECONDS_BETWEEN_POLLS: f64 = 0.1;

/// What was seen of a card, from its suit's RETURN until the program waited again.
pub(super) struct Turn {
    /// Whether `CJ$` held the card's digits at some time.
    pub was_played: bool,
    /// Whether `CP$` changed to them.
    pub became_last_true: bool,
    /// The `CF$` that judged it, if there was one of four characters.
    pub pattern: Option<String>,
    pub columns: BTreeSet<usize>,
}

/// A machine that runs the listing, and what has been typed on it.
#[derive(Clone)]
pub(super) struct RunningListing {
    pub machine: Machine,
    pub keys: String,
    timeout: f64,
}

impl RunningListing {
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            keys: String::new(),
            timeout: TIMEOUTS[0],
        }
    }

    /// A copy to try something on, which no coverage counts.
    pub fn trial_copy(&self) -> Self {
        Self {
            machine: self.machine.unfollowed(),
            keys: String::new(),
            timeout: self.timeout,
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.machine.activity() == Activity::AtPrompt
    }

    /// A string variable, unless it is unset.
    pub fn text(&self, name: &str) -> Option<String> {
        text(&self.machine, name)
    }

    /// Runs until the program waits for a key, or has ended.
    pub fn settle(&mut self) -> Result<(), Difference> {
        let deadline = self.machine.seconds() + self.timeout;
        while self.machine.activity() == Activity::Running && !self.machine.is_polling() {
            if self.machine.seconds() >= deadline {
                self.timeout = TIMEOUTS[1];
                break;
            }
            self.machine.wait(SECONDS_BETWEEN_POLLS);
        }
        match self.machine.error() {
            Some(error) => Err(Error::Basic(error.clone()).into()),
            None => Ok(()),
        }
    }

    /// Nothing is typed at BASIC's prompt, where a rank would delete a line.
    pub fn type_text(&mut self, text: &str) -> Result<(), Difference> {
        if self.has_stopped() {
            return Ok(());
        }
        self.keys += text;
        Ok(self.machine.type_text(text)?)
    }

    pub fn play(&mut self, card: Card) -> Result<Turn, Difference> {
        self.type_text(&format!("{}\n", card.rank_name()))?;
        self.settle()?;
        self.type_text(&card.suit.letter().to_string())?;
        let before = self.machine.unfollowed();
        self.type_text("\n")?;
        self.settle()?;
        Ok(watch(before, card, self.machine.cpc.now()))
    }
}

fn text(machine: &Machine, name: &str) -> Option<String> {
    machine.variable(name).ok().map(|value| value.to_string())
}

fn is_pattern(text: &str) -> bool {
    text.len() == 4 && text.chars().all(|it| it.is_ascii_graphic())
}

/// Presses RETURN on a copy of the machine, and follows it closely until `end`.
fn watch(mut machine: Machine, card: Card, end: Micros) -> Turn {
    let digits = Some(card.digits());
    let pattern = |machine: &Machine| text(machine, "CF$").filter(|it| is_pattern(it));
    let (was_last_true, held) = (text(&machine, "CP$") == digits, pattern(&machine));
    let mut search = Search::new(card, &machine.screen());
    let (mut was_played, mut became_last_true) = (false, false);
    // The latest CF$ up to the verdict, and the latest to be made that asks for anything.
    let (mut latest, mut made) = (held.clone(), None);

    let mut last_seen = None;

    let released = machine.cpc.now() + Micros::FRAME * KEY_FRAMES;
    machine.cpc.hold(Keys::NONE.with(Key::RETURN));
    while machine.cpc.now() < end {
        let frame = machine.frames();
        machine.cpc.run_until(machine.cpc.now() + BETWEEN_LOOKS);
        if machine.cpc.now() >= released {
            machine.cpc.hold(Keys::NONE);
        }
        if machine.frames() != frame {
            search.look(&machine.screen());
        }
        // A look in the middle of an assignment sees nonsense, which is gone at the next.
        let seen = ["CJ$", "CP$", "CF$"].map(|name| text(&machine, name));
        if last_seen.replace(seen.clone()) != Some(seen) {
            continue;
        }
        was_played |= text(&machine, "CJ$") == digits;
        if !became_last_true {
            let now = pattern(&machine);
            if now.is_some() && now != latest {
                made = now.clone().filter(|it| it != ANYTHING).or(made);
                latest = now;
            }
            became_last_true = !was_last_true && text(&machine, "CP$") == digits;
        }
    }
    search.look(&machine.screen());

    // A CF$ that asks for nothing may have been wiped since it judged.
    let was_refused = !was_last_true && !became_last_true;
    let wiped = made.or(held.filter(|_| was_refused));
    Turn {
        was_played,
        became_last_true,
        pattern: latest
            .clone()
            .filter(|it| it != ANYTHING)
            .or(wiped)
            .or(latest),
        columns: search.columns(),
    }
}
