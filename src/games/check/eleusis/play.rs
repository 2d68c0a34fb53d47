//! One game of Eleusis: which card is played next, and what the program should make of it.

use super::TIMEOUT;
use super::deck::{Cursor, Place};
use super::table::{self, Remark, Table};
use crate::drive::Machine;
use crate::games::check::Tally;
use crate::games::check::habits::{FIRE_KEYS, any_case, on_french_row, page_through_help};
use crate::games::check::tally::Wait;
use crate::games::reference::eleusis::{Card, Game, Number, Outcome, WINNING_RUN};
use crate::testing::model::{Difference, Player};

const BAD_RANKS: [&str; 10] = ["", "0", "11", "x", "c", "14", "vd", "2x", "1,0", "0c"];
const BAD_SUITS: [&str; 6] = ["", "x", "2", "tk", "?", "d"];
const HELP_PAGES: usize = 3;
/// The line under a question is printed within this time of it.
const HINT_SECONDS: f64 = 0.2;

/// What a game is played for.
#[derive(Clone, Copy, Debug)]
enum Aim {
    /// After so many cards taken at random.
    Win(usize),
    GiveUp(usize),
    /// To use up the true cards without ever winning.
    Exhaust,
    /// False cards by the rowful, and then a win.
    Blunder(usize),
}

impl Aim {
    fn choose(player: &mut Player) -> Self {
        let (kind, cards) = (player.choose(8), player.choose(12));
        match kind {
            0..4 => Self::Win(cards),
            4 => Self::GiveUp(cards),
            5 => Self::Blunder(6 + cards),
            _ => Self::Exhaust,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Won,
    Lost,
    GaveUp,
}

/// A game in progress.
#[derive(Clone, Debug)]
pub(super) struct Play {
    pub number: Number,
    pub game: Game,
    pub table: Table,
    pub played: Vec<Card>,
    pub cursor: Cursor,
    remark: Remark,
    aim: Aim,
}

impl Play {
    /// The program has just dealt the game that has this number.
    pub fn start(
        number: Number,
        cursor: Cursor,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<Self, Difference> {
        let game = number.deal();
        let mut play = Self {
            number,
            table: Table::new(game.first),
            game,
            played: Vec::new(),
            cursor,
            remark: Remark::YourTurn,
            aim: Aim::choose(player),
        };
        play.cursor.is_shown = false;
        play.await_question(player, tally)?;
        Ok(play)
    }

    /// Does one thing, and says if the game has ended with it.
    pub fn step(
        &mut self,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<Option<End>, Difference> {
        match (self.aim, player.choose(32)) {
            (Aim::GiveUp(cards), _) if self.played.len() >= cards => {
                self.ask_for("?", Place::GIVE_UP, player, tally)?;
                return Ok(Some(End::GaveUp));
            }
            (_, 23..26) if self.table.overflow() > 0 => self.look_back(player, tally)?,
            (_, 26) => self.read_help(player, tally)?,
            (_, 27) => {
                let unfinished = player.pick(&["7", "7\n", "7\nc"]);
                self.put_cursor_away(player)?;
                player.type_text(unfinished)?;
                player.press("CLR")?;
                player.wait(5.0 * HINT_SECONDS)?;
            }
            (_, 28) => {
                let nonsense = player.pick(&BAD_RANKS);
                self.enter(nonsense, player)?;
                self.remark = Remark::BadRank;
            }
            (_, 29) => {
                let (card, nonsense) = (player.pick(&self.game.left), player.pick(&BAD_SUITS));
                self.enter_in_two_steps(card, nonsense, player)?;
                self.remark = Remark::BadSuit;
            }
            (_, 30) => {
                let gone = Card::deck().filter(|card| !self.game.left.contains(card));
                let card = player.pick(&gone.collect::<Vec<_>>());
                return self.play(card, player, tally);
            }
            _ => {
                let card = self.choose_card(player);
                return self.play(card, player, tally);
            }
        }
        self.await_question(player, tally).map(|()| None)
    }

    fn choose_card(&self, player: &mut Player) -> Card {
        let (game, played) = (&self.game, self.played.len());
        let wants_true = match self.aim {
            Aim::Win(cards) | Aim::GiveUp(cards) if played < cards => player.choose(2) == 0,
            Aim::Blunder(cards) if played < cards => false,
            Aim::Exhaust => game.run + 1 < WINNING_RUN,
            _ => true,
        };
        let suits_the_aim = |card: &Card| game.is_true(*card) == wants_true;
        let cards: Vec<Card> = game.left.iter().copied().filter(suits_the_aim).collect();
        player.pick(if cards.is_empty() { &game.left } else { &cards })
    }

    fn play(
        &mut self,
        card: Card,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<Option<End>, Difference> {
        let suit = card.suit.letter().to_string();
        let entered = match player.choose(8) {
            0..5 => self.enter_in_two_steps(card, &suit, player)?,
            5 | 6 => self.enter(&format!("{}{suit}", card.rank_name()), player)?,
            _ => self.pick(Place::of(card), player, tally)?,
        };
        let Some(is_true) = self.game.play(card) else {
            self.remark = Remark::Gone;
            return self.await_question(player, tally).map(|()| None);
        };
        // Drawing the table's last rows again is no part of the verdict.
        let is_timed = !self.table.is_looked_back();
        self.table.lay(card, is_true);
        self.played.push(card);
        self.remark = if is_true { Remark::True } else { Remark::False };
        player.wait_until(TIMEOUT, |machine| self.compare_verdict(machine))?;
        let judged = player.machine().seconds();
        let outcome = self.game.outcome();
        if is_timed {
            tally.waited(Wait::Verdict, judged - entered)?;
        }
        if outcome.is_none() {
            self.await_question(player, tally)?;
            let asked = player.machine().seconds() - HINT_SECONDS;
            if is_timed {
                tally.waited(Wait::Question, asked - entered)?;
            }
        }
        Ok(outcome.map(|outcome| match outcome {
            Outcome::Won => End::Won,
            Outcome::Lost => End::Lost,
        }))
    }

    /// Up the table and part of the way down again, by the keys or by the buttons.
    fn look_back(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        let by_button = player.choose(3) == 2;
        let ways = [
            (-1, "SHIFT+UP", Place::LOOK_UP),
            (1, "SHIFT+DOWN", Place::LOOK_DOWN),
        ];
        for (by, key, button) in ways {
            for _ in 0..=player.choose(self.table.overflow() + 1) {
                if by_button {
                    self.pick(button, player, tally)?;
                } else {
                    player.press(key)?;
                }
                self.table.look(by);
                self.await_question(player, tally)?;
            }
        }
        Ok(())
    }

    /// Reads some pages or all. The game then goes on unchanged.
    fn read_help(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        self.ask_for("h", Place::HELP, player, tally)?;
        let label = |page| format!("page {page} sur {HELP_PAGES}");
        page_through_help(player, HELP_PAGES, &label, TIMEOUT)?;
        self.remark = Remark::YourTurn;
        Ok(())
    }

    /// Types an answer, or presses the button that stands for it.
    fn ask_for(
        &mut self,
        answer: &str,
        button: Place,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<f64, Difference> {
        if player.choose(3) == 2 {
            self.pick(button, player, tally)
        } else {
            self.enter(answer, player)
        }
    }

    /// Goes there with the cursor and presses it. Returns when that key went down.
    fn pick(
        &mut self,
        place: Place,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<f64, Difference> {
        while self.cursor.step_towards(place, player)? {
            self.await_question(player, tally)?;
        }
        let key = player.pick(&[&FIRE_KEYS[..], &["RETURN"]].concat());
        let pressed = player.machine().seconds();
        player.press(key).map(|()| pressed)
    }

    /// While the cursor shows, SPACE and RETURN press what it is on. Any character hides it.
    fn put_cursor_away(&mut self, player: &mut Player) -> Result<(), Difference> {
        if std::mem::take(&mut self.cursor.is_shown) {
            player.type_text("z")?;
            player.press("DEL")?;
        }
        Ok(())
    }

    fn enter_in_two_steps(
        &mut self,
        card: Card,
        suit: &str,
        player: &mut Player,
    ) -> Result<f64, Difference> {
        let is_ace_as_one = card.rank == 1 && player.choose(2) == 1;
        self.enter(if is_ace_as_one { "1" } else { card.rank_name() }, player)?;
        player.wait_until(TIMEOUT, |machine| {
            table::compare_question("Couleur", &machine.screen().rows())
        })?;
        self.enter(suit, player)
    }

    /// Types a line, now and then with blanks, a slip or a French keyboard's unshifted digits.
    /// Returns when RETURN went down.
    fn enter(&mut self, text: &str, player: &mut Player) -> Result<f64, Difference> {
        self.put_cursor_away(player)?;
        let text = any_case(player, text);
        match player.choose(16) {
            12 | 13 => {
                let unshifted = on_french_row(player, &text);
                player.type_text(&unshifted)?;
            }
            14 => {
                let spaced: String = text.chars().flat_map(|it| [' ', it, ' ']).collect();
                player.type_text(&spaced)?;
            }
            15 => {
                player.type_text(&format!("{text}z"))?;
                player.press("DEL")?;
            }
            _ => player.type_text(&text)?,
        }
        let entered = player.machine().seconds();
        player.type_text("\n").map(|()| entered)
    }

    /// The message, the run and the table.
    fn compare_verdict(&self, machine: &Machine) -> Result<(), Difference> {
        let screen = machine.screen();
        let rows = screen.rows();
        self.remark.compare(&rows)?;
        let run = format!(": {} sur {WINNING_RUN}", self.game.run);
        table::row_holds("the run", &rows, 0, &run)?;
        self.table.compare(&screen, &rows)
    }

    fn await_question(&self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        tally.steps += 1;
        player.wait_until(TIMEOUT, |machine| {
            let screen = machine.screen();
            table::compare_question("Hauteur", &screen.rows())?;
            self.compare_verdict(machine)?;
            self.cursor.compare(&self.game.left, &screen)
        })?;
        let last_true = self.game.last_true;
        let last_played = self.played.last().map(|card| card.digits());
        player.expect_variable("CJ$", last_played.unwrap_or_default())?;
        player.expect_variable("CP$", last_true.digits())?;
        player.expect_variable("CF$", self.game.secret.pattern(last_true))?;
        player.wait(HINT_SECONDS)
    }
}
