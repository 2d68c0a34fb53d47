//! Watching the computer break the player's code.

use super::{Play, Stage};
use crate::games::check::casse_code::board::BoardView;
use crate::games::check::casse_code::words::{self, counted};
use crate::games::check::tally::Wait;
use crate::games::check::{Tally, text_variable};
use crate::testing::model::{Difference, Player, compare};

/// For how long each of the computer's moves is on show, and how much less is still "about" that.
const SHOW: f64 = 1.0;
const SHORTEST_SHOW: f64 = 0.8;

impl Play {
    /// One move. Its wait is counted from the last row's appearing, at `since`, to its own.
    pub(super) fn watch(
        &mut self,
        since: f64,
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<(), Difference> {
        let (is_first, last_message) = (self.board.rows().is_empty(), self.message.clone());
        let held = text_variable(player.machine(), "SECRET$");
        let guess = self.board.computers_move();
        self.add_row(guess, tally);
        if self.stage != Stage::Ended {
            self.message = vec![counted(self.board.possible().len(), "code")];
        }
        let (row, shown_from) = (self.board.rows().len(), player.machine().seconds());
        let (mut shown_until, mut still_shown, mut appeared) = (shown_from, !is_first, None);
        self.await_watching(player, tally, |machine| {
            let (screen, now) = (machine.screen(), machine.seconds());
            still_shown &= words::phrases(&screen.rows()).starts_with(&last_message);
            if still_shown {
                shown_until = now;
            }
            let view = BoardView::of(&screen, self.plan.level, &self.palette);
            if view.and_then(|it| it.compare_guess(row, guess)).is_ok() {
                appeared.get_or_insert(now);
            }
        })?;
        if !is_first {
            compare("SECRET$", self.secret.to_string(), held?)?;
            if shown_until - shown_from < SHORTEST_SHOW {
                let found = format!("{:.2} s before move {row}", shown_until - shown_from);
                return Err(Difference::new(
                    "the pause between moves",
                    "about 1 s",
                    found,
                ));
            }
        }
        let appeared = appeared.unwrap_or(player.machine().seconds());
        if self.stage != Stage::Ended {
            self.stage = Stage::Watching(appeared);
        }
        let show = if is_first { 0.0 } else { SHOW };
        tally.waited(
            Wait::Move(self.plan.level),
            (appeared - since - show).max(0.0),
        )
    }
}
