//! One game of Casse-code: what each key should do, and how long it may take.

mod aids;
mod computer;
mod moves;

use std::collections::BTreeSet;

use super::board::{BoardView, Palette};
use super::controls::{Button, Panel, Stroke};
use super::words::{self, Figures, Record, counted};
use crate::drive::Machine;
use crate::games::check::tally::Wait;
use crate::games::check::{Tally, number_variable, text_variable};
use crate::games::reference::casse_code::{Board, Draft, Level, Number, Refusal};
use crate::games::reference::minimax::Code;
use crate::testing::model::{Difference, Player, compare};
use moves::SideAction;

/// How long an answer is waited for, before what is on the screen counts as wrong.
pub(super) const TIMEOUT: f64 = 15.0;
/// After the last thing that is compared, the game may draw for this long.
const SETTLING: f64 = 0.1;
/// A message is written within this time.
const WRITING: f64 = 1.0;
/// The computer plays a whole game unseen within this time.
const COMPUTER_TIMEOUT: f64 = 40.0;

/// How a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// The computer guesses.
    Computer,
    /// Nothing but Indice.
    Hints,
    /// Codes that are still possible, and now and then Indice.
    Thoughtful,
    /// Rows that tell little, each followed by a look at Indice; then its advice.
    Silly,
    /// Anything but the secret, to the last row.
    Hopeless,
    /// Much ado with the buttons, and then back to the menu.
    Restless,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub level: Level,
    pub style: Style,
    /// With a secret given, the game is played straight, with no side actions.
    pub secret: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Filling,
    /// The computer plays; its last row appeared then, or it was asked then.
    Watching(f64),
    Ended,
    /// For the menu, in mid-game.
    Left,
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    plan: Plan,
    pub stage: Stage,
    /// When the computer guesses: what the player means to build.
    secret: Code,
    /// When the player guesses.
    number: Option<Number>,
    pub record: Record,
    hints: usize,
    crossed: BTreeSet<u8>,
    palette: Palette,
    board: Board,
    draft: Draft,
    panel: Panel,
    message: Vec<String>,
    /// Whether keys are typed without waiting for the screen.
    hurried: bool,
    /// What a restless player has yet to try before playing a row.
    untried: Vec<SideAction>,
}

impl Play {
    /// The key that starts it went down at `asked`, after this number if one was typed.
    pub fn start(
        plan: Plan,
        record: Record,
        (asked, typed): (f64, Option<Number>),
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<Self, Difference> {
        let (level, computer) = (plan.level, plan.style == Style::Computer);
        player.wait_until(TIMEOUT, |machine| {
            let is_shown = machine.screen().contains("Annuler");
            compare("whether Annuler shows", true, is_shown).map_err(|it| it.shown_by("Annuler"))
        })?;
        let mut play = Self {
            plan,
            stage: Stage::Filling,
            secret: plan
                .secret
                .unwrap_or_else(|| player.pick(level.start().possible())),
            number: None,
            record,
            hints: 0,
            crossed: BTreeSet::new(),
            palette: Palette::read(&player.machine().screen(), level)?,
            board: Board::new(level),
            draft: Draft::new(level.rules()),
            panel: Panel::filling(level, !computer),
            message: Vec::new(),
            hurried: false,
            untried: Vec::from_iter(
                SideAction::ALL
                    .into_iter()
                    .filter(|_| plan.style == Style::Restless),
            ),
        };
        play.await_screen(player, tally)?;
        tally.waited(Wait::Board, player.machine().seconds() - asked)?;
        player.wait(SETTLING)?;
        if !computer {
            let number = typed.map_or_else(|| number_drawn(player.machine(), level), Ok)?;
            (play.number, play.secret) = (Some(number), number.secret());
            let held = text_variable(player.machine(), "SECRET$")?;
            compare("SECRET$", play.secret.to_string(), held)?;
        }
        Ok(play)
    }

    fn computer_guesses(&self) -> bool {
        self.plan.style == Style::Computer
    }

    /// The row being filled, 0 being the secret's.
    fn row(&self) -> usize {
        if self.computer_guesses() {
            0
        } else {
            self.board.rows().len() + 1
        }
    }

    /// What changes most is looked at first, as this is asked after every frame.
    fn compare(&self, machine: &Machine) -> Result<(), Difference> {
        let screen = machine.screen();
        let view = BoardView::of(&screen, self.plan.level, &self.palette)?;
        let (filling, scored) = (self.stage == Stage::Filling, self.board.rows());
        view.compare_scored_rows(scored)?;
        if filling {
            view.compare_draft(self.row(), &self.draft)?;
        }
        let rows = screen.rows();
        let mut phrases = words::phrases(&rows);
        phrases.retain(|it| it != words::WORKING || !matches!(self.stage, Stage::Watching(_)));
        words::compare_phrases(&self.message, &phrases)?;
        view.compare_selection(filling.then(|| (self.row(), self.draft.selected())))?;
        view.compare_panel(&self.panel, &rows)?;
        match self.figures() {
            Some(figures) => figures.compare(&rows)?,
            None => view.compare_crossed(&self.crossed)?,
        }
        match (filling, self.computer_guesses()) {
            (true, true) => view.compare_empty_rows(1),
            (true, false) => view
                .compare_secret(None)
                .and(view.compare_empty_rows(self.row() + 1)),
            (false, _) => {
                view.compare_secret(Some(self.secret))?;
                view.compare_empty_rows(scored.len() + 1)
            }
        }
    }

    /// Once a game is over in which the player guessed.
    fn figures(&self) -> Option<Figures> {
        Some(Figures {
            number: self.number.filter(|_| self.stage == Stage::Ended)?,
            guesses: self.board.rows().len(),
            hints: self.hints,
            record: self.record,
        })
    }

    fn await_screen(&self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        self.await_watching(player, tally, |_| {})
    }

    /// `watch` sees each frame until the screen agrees.
    fn await_watching(
        &self,
        player: &mut Player,
        tally: &mut Tally,
        mut watch: impl FnMut(&Machine),
    ) -> Result<(), Difference> {
        if self.hurried {
            return Ok(());
        }
        tally.steps += 1;
        player.wait_until(TIMEOUT, |machine| {
            watch(machine);
            self.compare(machine)
        })
    }

    /// Times a part of the screen, from `since`.
    fn time(
        &self,
        (wait, since): (Wait, f64),
        player: &mut Player,
        tally: &mut Tally,
        agrees: impl Fn(&BoardView) -> Result<(), Difference>,
    ) -> Result<(), Difference> {
        if self.hurried {
            return Ok(());
        }
        player.wait_until(TIMEOUT, |machine| {
            agrees(&BoardView::of(
                &machine.screen(),
                self.plan.level,
                &self.palette,
            )?)
        })?;
        tally.waited(wait, player.machine().seconds() - since)
    }

    fn settle(&self, player: &mut Player) -> Result<(), Difference> {
        if self.hurried {
            Ok(())
        } else {
            player.wait(SETTLING)
        }
    }

    fn await_settled(&self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        self.await_screen(player, tally)?;
        self.settle(player)
    }

    /// Presses a button by its key, or by going to it. Returns when the last key went down.
    pub fn reach(
        &mut self,
        button: Button,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<f64, Difference> {
        let is_roving = self.plan.style == Style::Restless || self.stage == Stage::Ended;
        let odds = if is_roving { 3 } else { 24 };
        if self.plan.secret.is_some() || self.hurried || player.choose(odds) < odds - 1 {
            return button.shortcut(player).strike(player);
        }
        while let Some(stroke) = self.panel.step_towards(button, player) {
            stroke.strike(player)?;
            self.await_settled(player, tally)?;
        }
        if self.stage == Stage::Ended {
            return Stroke::fire_or_return(player).strike(player);
        }
        Stroke::fire(player).strike(player)
    }

    /// A refusal stays until the row is changed.
    fn withdraw_refusal(&mut self) {
        let refusals = ["manque", words::REPEATED, words::NO_PEG];
        self.message
            .retain(|phrase| !refusals.iter().any(|it| phrase.starts_with(it)));
    }

    fn put(
        &mut self,
        colour: u8,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        let struck = self.reach(Button::Colour(colour), player, tally)?;
        self.draft.put(colour);
        self.withdraw_refusal();
        self.time((Wait::Peg, struck), player, tally, |view| {
            view.compare_draft(self.row(), &self.draft)
        })?;
        self.await_settled(player, tally)
    }

    fn select(
        &mut self,
        by: isize,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        Stroke::horizontal(player, by).strike(player)?;
        self.draft.step(by);
        self.await_settled(player, tally)
    }

    fn undo(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        self.reach(Button::Undo, player, tally)?;
        if self.draft.undo() {
            self.withdraw_refusal();
        }
        self.await_settled(player, tally)
    }

    fn confirm(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        let struck = self.reach(Button::Confirm, player, tally)?;
        match self.draft.code() {
            Err(Refusal::Incomplete(missing)) => {
                self.message = vec![format!("manque {}", counted(missing, "pion"))]
            }
            Err(Refusal::Repeat) => self.message = vec![words::REPEATED.into()],
            Ok(secret) if self.computer_guesses() => {
                (self.secret, self.panel) = (secret, Panel::watching());
                self.stage = Stage::Watching(struck);
                self.message.clear();
                return Ok(());
            }
            Ok(guess) => {
                let (row, score) = (self.row(), guess.score(&self.secret));
                self.time((Wait::Score, struck), player, tally, |view| {
                    view.compare_score(row, score)
                })?;
                self.add_row(guess, tally);
                if self.stage == Stage::Ended && !self.hurried {
                    return self.await_ending(player, tally);
                }
            }
        }
        self.await_screen(player, tally)?;
        // Two refusals look the same, though the second takes as long to write.
        if self.draft.code().is_err() && !self.message.is_empty() && !self.hurried {
            player.wait(WRITING)?;
        }
        self.settle(player)
    }

    /// A key pressed twice must not wipe it. One player in four does not wait for the computer's
    /// figure, and so cuts its search short.
    fn await_ending(&self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        let habit = player.choose(4);
        if habit == 2 {
            Stroke::fire_or_return(player).strike(player)?;
        }
        self.await_settled(player, tally)?;
        if habit == 3 {
            return Ok(());
        }
        let guesses = Board::computer_needs(self.plan.level, self.secret);
        player.wait_until(COMPUTER_TIMEOUT, |machine| {
            words::compare_computers_guesses(guesses, &machine.screen().rows())
        })
    }

    fn add_row(&mut self, guess: Code, tally: &mut Tally) {
        self.board.add(guess, guess.score(&self.secret));
        self.draft = self.draft.next();
        self.message.clear();
        if !self.board.is_over() {
            return;
        }
        (self.stage, self.panel) = (Stage::Ended, Panel::ended());
        let guesses = self.board.rows().len();
        if !self.board.is_won() {
            tally.lost += 1;
            self.record.wins_in_a_row = 0;
            return self.message.push("Perdu".into());
        }
        tally.won += 1;
        if self.computer_guesses() {
            *tally.guesses.entry((self.plan.level, guesses)).or_default() += 1;
        } else {
            self.record.wins_in_a_row += 1;
            self.record.best = Some(self.record.best.map_or(guesses, |it| it.min(guesses)));
            self.message.push("Bravo".into());
        }
        self.message
            .push(format!("en {}", counted(guesses, "essai")));
    }
}

/// The screen only gives it at the end.
fn number_drawn(machine: &Machine, level: Level) -> Result<Number, Difference> {
    let (serial, codes) = (
        number_variable(machine, "serial!")?,
        level.start().possible().len(),
    );
    if serial >= codes {
        return Err(Difference::new(
            "the game's serial",
            format!("less than {codes}"),
            serial,
        ));
    }
    Ok(Number { level, serial })
}
