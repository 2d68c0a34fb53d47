//! Casse-code's buttons, and all the ways to press them.

use crate::games::check::habits::{FIRE_KEYS, any_case, on_french_row};
use crate::games::reference::casse_code::Level;
use crate::testing::model::{Difference, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Colour(u8),
    /// Vérifier, or Valider le code.
    Confirm,
    Hint,
    Undo,
    /// Garder.
    Hold,
    /// Barrer.
    Cross,
    Again,
    Help,
    Menu,
    Level(Level),
    IGuess,
    Numbered,
    ComputerGuesses,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Typed(String),
    Named(String),
}

impl Stroke {
    fn one_of(player: &mut Player, names: &[&str]) -> Self {
        Self::Named(player.pick(names).into())
    }

    /// With the cursor keys or the joystick: the first way if `by` is negative, else the second.
    fn steer(player: &mut Player, ways: [&str; 2], by: isize) -> Self {
        let way = ways[usize::from(by >= 0)];
        Self::one_of(player, &[way, &format!("JOY{way}")])
    }

    /// Along the holes.
    pub fn horizontal(player: &mut Player, by: isize) -> Self {
        Self::steer(player, ["LEFT", "RIGHT"], by)
    }

    pub fn fire(player: &mut Player) -> Self {
        Self::one_of(player, &FIRE_KEYS)
    }

    /// Before a game and after it, RETURN presses the lit button too.
    pub fn fire_or_return(player: &mut Player) -> Self {
        Self::one_of(player, &[&FIRE_KEYS[..], &["RETURN", "ENTER"]].concat())
    }

    pub fn letter(player: &mut Player, letter: &str) -> Self {
        Self::Typed(any_case(player, letter))
    }

    pub fn digit(player: &mut Player, digit: u8) -> Self {
        match player.choose(6) {
            4 => Self::Named(format!("F{digit}")),
            5 => Self::Typed(on_french_row(player, &digit.to_string())),
            _ => Self::Typed(digit.to_string()),
        }
    }

    /// Returns when the key went down.
    pub fn strike(&self, player: &mut Player) -> Result<f64, Difference> {
        let struck = player.machine().seconds();
        match self {
            Self::Typed(text) => player.type_text(text)?,
            Self::Named(name) => player.press(name)?,
        }
        Ok(struck)
    }
}

impl Button {
    /// Those that are not on offer while a secret is built.
    pub const AIDS: [Self; 3] = [Self::Hint, Self::Hold, Self::Cross];

    /// One of its own keys.
    pub fn shortcut(self, player: &mut Player) -> Stroke {
        match self {
            Self::Colour(colour) => Stroke::digit(player, colour),
            Self::Level(level) => Stroke::digit(player, level as u8 + 1),
            Self::Confirm => Stroke::one_of(player, &["RETURN", "ENTER"]),
            Self::Undo => Stroke::Named("DEL".into()),
            Self::Hint => Stroke::letter(player, "i"),
            Self::Hold => Stroke::letter(player, "g"),
            Self::Cross => Stroke::letter(player, "b"),
            Self::Numbered => Stroke::letter(player, "n"),
            Self::Again => Stroke::letter(player, "r"),
            Self::Help => Stroke::letter(player, "h"),
            Self::Menu => Stroke::letter(player, "m"),
            Self::IGuess => Stroke::letter(player, "j"),
            Self::ComputerGuesses => Stroke::letter(player, "o"),
            Self::Quit => Stroke::letter(player, "q"),
        }
    }
}

/// The buttons on offer, in the order that the cursor goes round them, and the one that it is on.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub buttons: Vec<Button>,
    at: usize,
}

impl Panel {
    pub fn menu() -> Self {
        let rest = [
            Button::IGuess,
            Button::ComputerGuesses,
            Button::Help,
            Button::Numbered,
            Button::Quit,
        ];
        Self {
            buttons: Level::ALL
                .map(Button::Level)
                .into_iter()
                .chain(rest)
                .collect(),
            at: Level::ALL.len(),
        }
    }

    pub fn filling(level: Level, is_guess: bool) -> Self {
        let colours = (1..=level.rules().colours).map(Button::Colour);
        let actions = [
            Button::Confirm,
            Button::Hint,
            Button::Undo,
            Button::Hold,
            Button::Cross,
            Button::Help,
            Button::Menu,
        ];
        let actions = actions
            .into_iter()
            .filter(|it| is_guess || !Button::AIDS.contains(it));
        Self::of(colours.chain(actions).collect())
    }

    pub fn watching() -> Self {
        Self::of(vec![Button::Help, Button::Menu])
    }

    pub fn ended() -> Self {
        Self::of(vec![Button::Again, Button::Help, Button::Menu])
    }

    fn of(buttons: Vec<Button>) -> Self {
        Self { buttons, at: 0 }
    }

    pub fn focus(&self) -> Button {
        self.buttons[self.at]
    }

    /// Moves the focus one button along the shorter way to this one, and returns the key for that.
    pub fn step_towards(&mut self, button: Button, player: &mut Player) -> Option<Stroke> {
        let count = self.buttons.len();
        let goal = self.buttons.iter().position(|&it| it == button)?;
        let by = match (goal + count - self.at) % count {
            0 => return None,
            ahead if 2 * ahead <= count => 1,
            _ => -1,
        };
        self.at = (self.at + count).saturating_add_signed(by) % count;
        Some(Stroke::steer(player, ["UP", "DOWN"], by))
    }
}
