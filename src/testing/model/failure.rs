//! A game that went wrong, as a report and as a test.

use std::fmt;

use super::player::Action;
use super::{Choices, Difference, Player};
use crate::drive::script::quoted;

/// A game in which the program and its reference differ.
///
/// It displays the difference, the seed, the keys and the screen; so does `unwrap`.
#[derive(Clone)]
pub struct Failure(Box<(Player, Difference)>);

impl Failure {
    pub(super) fn new(player: Player, difference: Difference) -> Self {
        Self(Box::new((player, difference)))
    }

    fn player(&self) -> &Player {
        &self.0.0
    }

    pub(super) fn choices(&self) -> &Choices {
        &self.player().chooser.made
    }

    /// What differed.
    pub fn difference(&self) -> &Difference {
        &self.0.1
    }

    /// How many steps the game has, with the one that failed; 0 if it failed before the first.
    pub fn steps(&self) -> usize {
        self.choices().len()
    }

    /// The text of a `.test` file that plays the game again, key for key and frame for frame.
    /// `disc` is the path of the disc's image, from the folder that the test is saved in.
    pub fn to_test(&self, disc: &str) -> String {
        let (player, difference) = (self.player(), self.difference());
        let mut lines = vec![
            format!("model {}", player.machine().model()),
            format!("load {}", quoted(disc)),
        ];
        lines.extend(player.script.iter().map(Action::to_string));
        lines.extend(difference.assertion.clone());
        let heading = self.heading();
        let comment = heading.lines().map(|line| format!("# {line}"));
        comment.chain(lines).map(|line| line + "\n").collect()
    }

    fn heading(&self) -> String {
        let (seed, difference) = (self.player().chooser.seed, self.difference());
        match self.steps() {
            0 => format!("before the first step, a difference in {difference}"),
            step => format!("seed {seed}, step {step}: a difference in {difference}"),
        }
    }

    /// What was typed, pressed, held and set, without the waits between.
    fn keys(&self) -> String {
        let (mut words, mut typed) = (Vec::new(), String::new());
        for action in &self.player().script {
            let word = match action {
                Action::Type(text) => {
                    typed += text;
                    continue;
                }
                Action::Press(keys) => keys.clone(),
                Action::Set(..) | Action::Hold(_) | Action::Release => format!("({action})"),
                _ => continue,
            };
            words.extend((!typed.is_empty()).then(|| quoted(&std::mem::take(&mut typed))));
            words.push(word);
        }
        words.extend((!typed.is_empty()).then(|| quoted(&typed)));
        words.join(" ")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let screen = self.player().machine().screen().text();
        write_report(f, &self.heading(), &self.keys(), &screen)
    }
}

/// What differed, the keys that led there, and the screen's text.
pub(crate) fn write_report(
    f: &mut fmt::Formatter,
    heading: &str,
    keys: &str,
    screen: &str,
) -> fmt::Result {
    write!(f, "{heading}\nkeys: {keys}\nscreen:")?;
    screen.lines().try_for_each(|row| write!(f, "\n  |{row}"))
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
