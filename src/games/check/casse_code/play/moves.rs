//! What the player of Casse-code does next: good moves, bad moves and side actions.

use super::{Play, Stage, Style, TIMEOUT, WRITING};
use crate::games::check::Tally;
use crate::games::check::casse_code::controls::{Button, Stroke};
use crate::games::check::casse_code::words;
use crate::games::check::habits::page_through_help;
use crate::games::reference::minimax::Code;
use crate::testing::model::{Difference, Player};

/// A silly player comes to their senses after this many rows, and a restless one leaves.
const SILLY_ROWS: usize = 4;
const RESTLESS_ROWS: usize = 2;
const ROWS_TYPED_AHEAD: usize = 3;
const HELP_PAGES: usize = 6;

/// What a player does besides getting on with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SideAction {
    Peg,
    Right,
    Left,
    Undo,
    ConfirmTooSoon,
    Repeat,
    Hint,
    Hold,
    Cross,
    Help,
    Menu,
    ColourTooHigh,
    DeadKey,
}

impl SideAction {
    const COMMON: [Self; 6] = [
        Self::Peg,
        Self::Peg,
        Self::Right,
        Self::Left,
        Self::Undo,
        Self::Hold,
    ];
    pub const ALL: [Self; 13] = [
        Self::Peg,
        Self::Right,
        Self::Left,
        Self::Undo,
        Self::ConfirmTooSoon,
        Self::Repeat,
        Self::Hint,
        Self::Hold,
        Self::Cross,
        Self::Help,
        Self::Menu,
        Self::ColourTooHigh,
        Self::DeadKey,
    ];
}

impl Play {
    pub fn step(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        if let Stage::Watching(since) = self.stage {
            return self.watch(since, player, tally);
        }
        let side_actions_in_ten = match self.plan.style {
            _ if self.plan.secret.is_some() => 0,
            Style::Restless | Style::Computer => 7,
            Style::Thoughtful => 6,
            Style::Hints | Style::Silly | Style::Hopeless => 3,
        };
        if player.choose(10) >= 10 - side_actions_in_ten {
            let kinds = if player.choose(3) == 2 {
                &SideAction::ALL[..]
            } else {
                &SideAction::COMMON
            };
            let kind = player.pick(kinds);
            self.untried.retain(|&it| it != kind);
            return self.side_action(kind, player, tally);
        }
        if let Some(kind) = self.untried.pop() {
            return self.side_action(kind, player, tally);
        }
        let rows = self.board.rows().len();
        match self.plan.style {
            Style::Restless if rows >= RESTLESS_ROWS => self.ask_for_menu(true, player, tally),
            Style::Hopeless if player.choose(3) == 2 => self.type_ahead(player, tally),
            Style::Silly if (1..=SILLY_ROWS).contains(&rows) => {
                self.hint(player, tally)?;
                self.play_row(player, tally)
            }
            _ => self.play_row(player, tally),
        }
    }

    /// The code to play by hand, or none to follow Indice.
    fn choose_code(&self, player: &mut Player) -> Option<Code> {
        let any = player.pick(self.plan.level.start().possible());
        match self.plan.style {
            Style::Computer => Some(self.secret),
            Style::Hints => None,
            Style::Thoughtful if player.choose(3) == 2 => None,
            Style::Thoughtful => Some(player.pick(self.board.possible())),
            Style::Silly if self.board.rows().len() >= SILLY_ROWS => None,
            Style::Silly => Some(self.silly_code(player, any)),
            Style::Hopeless | Style::Restless => Some(any),
        }
    }

    /// The last row again, or one of few colours where repeats are allowed.
    fn silly_code(&self, player: &mut Player, any: Code) -> Code {
        let rules = self.plan.level.rules();
        match (player.choose(4), self.board.rows().last()) {
            (3, Some(&(last, _))) => last,
            (colours @ (1 | 2), _) if rules.repeats => {
                let pegs = (0..rules.pegs).map(|hole| any.pegs()[hole % colours]);
                Code::new(&pegs.collect::<Vec<_>>())
            }
            _ => any,
        }
    }

    fn play_row(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        match self.choose_code(player) {
            Some(code) => self.build(code, player, tally)?,
            None => self.hint(player, tally)?,
        }
        // A peg that is held earlier is mostly overwritten before the row is played.
        let may_hold = self.plan.secret.is_none() && !self.computer_guesses() && !self.hurried;
        if may_hold && player.choose(4) == 3 {
            self.hold(player, tally)?;
        }
        self.confirm(player, tally)
    }

    /// Makes the row this code, whatever it holds.
    fn build(
        &mut self,
        code: Code,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        let wanted: Vec<_> = code.pegs().iter().copied().map(Some).collect();
        while self.draft.holes() != wanted {
            let (hole, colour) = (self.draft.selected(), code.pegs()[self.draft.selected()]);
            if self.draft.holes()[hole] == Some(colour) {
                self.select(1, player, tally)?;
            } else {
                self.put(colour, player, tally)?;
            }
        }
        Ok(())
    }

    /// Several rows as fast as keys can be typed, and only then a look at the screen.
    fn type_ahead(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        self.hurried = true;
        for _ in 0..ROWS_TYPED_AHEAD {
            if self.stage == Stage::Filling {
                self.play_row(player, tally)?;
            }
        }
        self.hurried = false;
        self.await_settled(player, tally)
    }

    fn side_action(
        &mut self,
        kind: SideAction,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        let colours = self.plan.level.rules().colours;
        match kind {
            SideAction::Peg => {
                let colour = 1 + player.choose(colours.into()) as u8;
                self.put(colour, player, tally)
            }
            SideAction::Right => self.select(1, player, tally),
            SideAction::Left => self.select(-1, player, tally),
            SideAction::Undo => self.undo(player, tally),
            SideAction::ConfirmTooSoon => {
                while !self.draft.holes().contains(&None) {
                    self.undo(player, tally)?;
                }
                self.confirm(player, tally)
            }
            SideAction::Repeat => self.repeat_a_colour(player, tally),
            SideAction::Hint | SideAction::Hold | SideAction::Cross if self.computer_guesses() => {
                let key = player.pick(&["i", "g", "b"]);
                self.press_a_dead_key(key, player, tally)
            }
            SideAction::Hint => self.hint(player, tally),
            SideAction::Hold => self.hold(player, tally),
            SideAction::Cross => self.cross(player, tally),
            SideAction::Help => self.read_help(player, tally),
            SideAction::Menu => self.ask_for_menu(false, player, tally),
            SideAction::ColourTooHigh => {
                self.press_a_dead_key(&(colours + 1).to_string(), player, tally)
            }
            SideAction::DeadKey => {
                let key = player.pick(&["x", "0", "j", "o", "r", "q", "n"]);
                self.press_a_dead_key(key, player, tally)
            }
        }
    }

    /// Offers a full row with one colour twice, which only Facile refuses.
    fn repeat_a_colour(
        &mut self,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        let mut pegs = player
            .pick(self.plan.level.start().possible())
            .pegs()
            .to_vec();
        let (from, apart) = (player.choose(pegs.len()), player.choose(pegs.len() - 1));
        let to = (from + 1 + apart) % pegs.len();
        pegs[to] = pegs[from];
        self.build(Code::new(&pegs), player, tally)?;
        self.confirm(player, tally)
    }

    /// A key that means nothing here.
    fn press_a_dead_key(
        &mut self,
        key: &str,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        player.type_text(key)?;
        player.wait(WRITING / 2.0)?;
        self.await_screen(player, tally)
    }

    /// Reads some pages or all. The game then goes on unchanged.
    fn read_help(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        self.reach(Button::Help, player, tally)?;
        let label = |page| format!("{page}/{HELP_PAGES}");
        page_through_help(player, HELP_PAGES, &label, TIMEOUT)?;
        self.await_settled(player, tally)
    }

    fn ask_for_menu(
        &mut self,
        leaves: bool,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        self.reach(Button::Menu, player, tally)?;
        let message = std::mem::replace(&mut self.message, vec![words::ASKING.into()]);
        self.await_screen(player, tally)?;
        self.message = message;
        Stroke::letter(player, if leaves { "o" } else { "n" }).strike(player)?;
        if leaves {
            self.stage = Stage::Left;
            tally.left += 1;
            if !self.board.rows().is_empty() {
                self.record.wins_in_a_row = 0;
            }
            return Ok(());
        }
        player.wait(WRITING)?;
        self.await_screen(player, tally)
    }
}
