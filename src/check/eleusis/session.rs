//! Someone who plays Eleusis, with the reference at their elbow.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::table::{self, QUESTION, Remark, Table};
use crate::check::tally::Wait;
use crate::check::{Counting, Tally, any_case, dawdle, number_variable};
use crate::drive::Machine;
use crate::reference::eleusis::{Card, Game, Outcome, Rule, WINNING_RUN};
use crate::testing::model::{Difference, Player, Reference, compare};

/// How long an answer is waited for, before what is on the screen counts as wrong.
const PATIENCE: f64 = 5.0;
const DEALING_PATIENCE: f64 = 30.0;
const BAD_NUMBERS: [&str; 6] = ["0", "6", "x", "12", "-1", "2.5"];
const BAD_RANKS: [&str; 9] = ["", "0", "11", "x", "c", "14", "vd", "2c", "1,0"];
const BAD_SUITS: [&str; 6] = ["", "x", "2", "tk", "?", "d"];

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

#[derive(Clone, Debug)]
enum Scene {
    Title,
    Question,
    Playing(Play),
    Over,
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Session {
    scene: Scene,
    games_left: usize,
    last_rule: Option<Rule>,
    /// The rules that are worth playing out, and how many parts to ask for.
    seeking: Option<(Arc<BTreeSet<Rule>>, usize)>,
    tally: Tally,
}

impl Session {
    /// From the title. Some go on to a second game.
    pub fn of_chance(seed: u64) -> Self {
        Self {
            scene: Scene::Title,
            games_left: if seed.is_multiple_of(4) { 2 } else { 1 },
            last_rule: None,
            seeking: None,
            tally: Tally::of_a_session(),
        }
    }

    /// From the question: one deal of this size, which is played only under one of these rules.
    pub fn seeking(rules: Arc<BTreeSet<Rule>>, size: usize) -> Self {
        Self {
            scene: Scene::Question,
            games_left: 1,
            last_rule: None,
            seeking: Some((rules, size)),
            tally: Tally::default(),
        }
    }

    fn leave_title(&mut self, player: &mut Player) -> Result<Scene, Difference> {
        player.expect("ELEUSIS")?;
        player.wait_for("une touche", PATIENCE)?;
        dawdle(player)?;
        let key = player.pick(&["SPACE", "RETURN", "a", "FIRE1"]);
        player.press(key)?;
        self.await_question(player, None)
    }

    fn await_question(
        &mut self,
        player: &mut Player,
        remark: Option<Remark>,
    ) -> Result<Scene, Difference> {
        self.tally.steps += 1;
        player.wait_until(PATIENCE, |machine| {
            table::compare_question(QUESTION, remark, &machine.screen().rows())
        })?;
        Ok(Scene::Question)
    }

    fn answer_question(&mut self, player: &mut Player) -> Result<Scene, Difference> {
        if let Some((_, size)) = self.seeking {
            return self.deal(player, Some(size));
        }
        dawdle(player)?;
        match player.choose(7) {
            size @ 0..5 => self.deal(player, Some(size + 1)),
            5 => self.deal(player, None),
            _ => {
                let nonsense = player.pick(&BAD_NUMBERS);
                player.type_text(&format!("{nonsense}\n"))?;
                self.await_question(player, Some(Remark::BadNumber))
            }
        }
    }

    fn deal(&mut self, player: &mut Player, size: Option<usize>) -> Result<Scene, Difference> {
        player.type_text(&size.map_or("\n".into(), |size| format!("{size}\n")))?;
        player.wait_for("Hauteur", DEALING_PATIENCE)?;
        let rule = secret_rule(player.machine())?;
        let game = Game::new(rule, table::first_card(&player.machine().screen())?);
        let asked = size.unwrap_or(rule.size().max(1));
        compare("the number of rules", asked, rule.size())?;
        if self.last_rule.replace(rule) == Some(rule) {
            return Err(Difference::new("the rule", "a new one", "the last game's"));
        }
        if !game.is_fair() {
            let found = format!("{} under {rule:?}", game.last_true);
            return Err(Difference::new("the deal", "one that can be won", found));
        }
        if (self.seeking.as_ref()).is_some_and(|(rules, _)| !rules.contains(&rule)) {
            return Ok(Scene::Done);
        }
        self.tally.rules.insert(rule);
        let play = Play::new(game, Aim::choose(player));
        play.await_screen(player, Remark::YourTurn, &mut self.tally)?;
        Ok(Scene::Playing(play))
    }

    /// Any key but O and N is ignored.
    fn answer_offer(&mut self, player: &mut Player) -> Result<Scene, Difference> {
        self.games_left -= 1;
        if self.seeking.is_some() {
            return Ok(Scene::Done);
        }
        dawdle(player)?;
        let stray_key = player.pick(&["", "x"]);
        let answer = any_case(player, if self.games_left > 0 { "o" } else { "n" });
        player.type_text(&format!("{stray_key}{answer}"))?;
        if self.games_left > 0 {
            return self.await_question(player, None);
        }
        player.wait_for("Ready", PATIENCE).map(|()| Scene::Done)
    }
}

impl Reference for Session {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        self.scene = match std::mem::replace(&mut self.scene, Scene::Done) {
            Scene::Title => self.leave_title(player)?,
            Scene::Question => self.answer_question(player)?,
            Scene::Playing(mut play) => match play.step(player, &mut self.tally)? {
                remark if remark.ends_the_game() => Scene::Over,
                _ => Scene::Playing(play),
            },
            Scene::Over => self.answer_offer(player)?,
            Scene::Done => Scene::Done,
        };
        Ok(())
    }

    fn is_over(&self) -> bool {
        matches!(self.scene, Scene::Done)
    }
}

impl Counting for Session {
    fn tally(self) -> Tally {
        self.tally
    }
}

fn secret_rule(machine: &Machine) -> Result<Rule, Difference> {
    let mut variants = [0; 5];
    for (part, variant) in (1..).zip(&mut variants) {
        if number_variable(machine, &format!("R({part})"))? != 0 {
            *variant = number_variable(machine, &format!("V({part})"))?;
        }
    }
    let unknown = || Difference::new("V()", "variants that exist", format!("{variants:?}"));
    Rule::from_variants(variants).ok_or_else(unknown)
}

impl Aim {
    fn choose(player: &mut Player) -> Self {
        let (kind, cards) = (player.choose(8), player.choose(12));
        match kind {
            0..4 => Self::Win(cards),
            4 => Self::GiveUp(cards),
            5 => Self::Blunder(9 + cards),
            _ => Self::Exhaust,
        }
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
struct Play {
    game: Game,
    table: Table,
    aim: Aim,
    played: Vec<Card>,
}

impl Play {
    fn new(game: Game, aim: Aim) -> Self {
        let mut table = Table::default();
        table.lay(game.last_true, true);
        Self {
            game,
            table,
            aim,
            played: Vec::new(),
        }
    }

    /// Types one thing, and returns what the program had to say to it.
    fn step(&mut self, player: &mut Player, tally: &mut Tally) -> Result<Remark, Difference> {
        let remark = match (self.aim, player.choose(24)) {
            (Aim::GiveUp(cards), _) if self.played.len() >= cards => {
                enter(player, "?")?;
                tally.left += 1;
                Remark::GaveUp
            }
            (_, 21) => {
                let nonsense = player.pick(&BAD_RANKS);
                enter(player, nonsense).map(|_| Remark::BadRank)?
            }
            (_, 22) => {
                let (card, nonsense) = (player.pick(&self.game.left), player.pick(&BAD_SUITS));
                enter_card(player, card, nonsense).map(|_| Remark::BadSuit)?
            }
            (_, 23) => {
                let gone = Card::deck().filter(|card| !self.game.left.contains(card));
                let card = player.pick(&gone.collect::<Vec<_>>());
                return self.play(player, card, tally);
            }
            _ => {
                let card = self.choose_card(player);
                return self.play(player, card, tally);
            }
        };
        self.await_screen(player, remark, tally).map(|()| remark)
    }

    fn choose_card(&self, player: &mut Player) -> Card {
        let (game, played) = (&self.game, self.played.len());
        let wants_true = match self.aim {
            Aim::Win(cards) | Aim::GiveUp(cards) if played < cards => player.choose(2) == 0,
            Aim::Blunder(cards) if played < cards => false,
            Aim::Exhaust => game.run + 1 < WINNING_RUN,
            _ => true,
        };
        let suits_the_aim = |card: &Card| game.rule.allows(game.last_true, *card) == wants_true;
        let cards: Vec<Card> = game.left.iter().copied().filter(suits_the_aim).collect();
        player.pick(if cards.is_empty() { &game.left } else { &cards })
    }

    fn play(
        &mut self,
        player: &mut Player,
        card: Card,
        tally: &mut Tally,
    ) -> Result<Remark, Difference> {
        let entered = enter_card(player, card, &card.suit.letter().to_string())?;
        let verdict = self.game.play(card);
        if let Some(is_true) = verdict {
            self.table.lay(card, is_true);
            self.played.push(card);
        }
        let remark = match (self.game.outcome(), verdict) {
            (Some(Outcome::Won), _) => Remark::Won,
            (Some(Outcome::NoTrueCardLeft), _) => Remark::NoCardLeft,
            (None, Some(true)) => Remark::True,
            (None, Some(false)) => Remark::False,
            (None, None) => Remark::Gone,
        };
        self.await_screen(player, remark, tally)?;
        match remark {
            Remark::Won => tally.won += 1,
            Remark::NoCardLeft => tally.lost += 1,
            _ => tally.waited(Wait::Verdict, player.machine().seconds() - entered)?,
        }
        Ok(remark)
    }

    fn await_screen(
        &self,
        player: &mut Player,
        remark: Remark,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        tally.steps += 1;
        player.wait_until(PATIENCE, |machine| {
            self.table.compare(&self.game, remark, &machine.screen())
        })?;
        if remark.ends_the_game() {
            return Ok(());
        }
        let last_true = self.game.last_true;
        let last_played = self.played.last().map(|card| card.digits());
        player.expect_variable("CJ$", last_played.unwrap_or_default().as_str())?;
        player.expect_variable("CP$", last_true.digits().as_str())?;
        player.expect_variable("CF$", self.game.rule.pattern(last_true).as_str())
    }
}

/// Returns when the last RETURN went down.
fn enter_card(player: &mut Player, card: Card, suit: &str) -> Result<f64, Difference> {
    let is_ace_as_one = card.rank == 1 && player.choose(2) == 1;
    enter(player, if is_ace_as_one { "1" } else { card.rank_name() })?;
    player.wait_until(PATIENCE, |machine| {
        table::compare_question("Couleur", None, &machine.screen().rows())
    })?;
    enter(player, suit)
}

/// Types a line, now and then with blanks or a slip. Returns when RETURN went down.
fn enter(player: &mut Player, text: &str) -> Result<f64, Difference> {
    let text = any_case(player, text);
    match player.choose(16) {
        14 => player.type_text(
            &text
                .chars()
                .flat_map(|it| [' ', it, ' '])
                .collect::<String>(),
        )?,
        15 => {
            player.type_text(&format!("{text}z"))?;
            player.press("DEL")?;
        }
        _ => player.type_text(&text)?,
    }
    let entered = player.machine().seconds();
    player.type_text("\n").map(|()| entered)
}
