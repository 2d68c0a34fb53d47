//! A session at Casse-code: from the menu, through a game or two.

use super::controls::{Button, Panel, Stroke};
use super::play::{Plan, Play, Stage, Style, TIMEOUT};
use super::words::Record;
use crate::games::check::habits::{has_second_game, on_french_row, wait_at_random};
use crate::games::check::{Counting, Tally};
use crate::games::reference::casse_code::{Level, Number};
use crate::testing::model::{Difference, Player, Reference};

/// The menu's last strokes are drawn within this time of its words.
const MENU_SECONDS: f64 = 1.0;

/// What games of chance are played for, in turn. Their number has no factor in common with that
/// of the levels, so seeds that follow each other bring every pair.
const STYLES: [Style; 7] = [
    Style::Thoughtful,
    Style::Computer,
    Style::Hopeless,
    Style::Hints,
    Style::Silly,
    Style::Computer,
    Style::Restless,
];

#[derive(Clone, Debug)]
enum Scene {
    Menu,
    Playing(Box<Play>),
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Session {
    scene: Scene,
    plan: Plan,
    has_second_game: bool,
    /// By level.
    records: [Record; 3],
    tally: Tally,
}

pub(super) fn await_menu(player: &mut Player) -> Result<(), Difference> {
    player.wait_for("Facile", TIMEOUT)?;
    player.wait(MENU_SECONDS)
}

impl Session {
    pub fn of_chance(seed: u64) -> Self {
        let plan = Plan {
            level: Level::ALL[(seed % Level::ALL.len() as u64) as usize],
            style: STYLES[(seed % STYLES.len() as u64) as usize],
            secret: None,
        };
        Self {
            has_second_game: has_second_game(seed),
            ..Self::planned(plan)
        }
    }

    pub fn planned(plan: Plan) -> Self {
        Self {
            scene: Scene::Menu,
            plan,
            has_second_game: false,
            records: Default::default(),
            tally: Tally::of_a_session(),
        }
    }

    fn start_from_menu(&mut self, player: &mut Player) -> Result<Scene, Difference> {
        let mut panel = Panel::menu();
        let by_cursor = self.plan.secret.is_none() && player.choose(3) == 2;
        let mut press = |button: Button, player: &mut Player| {
            if !by_cursor {
                return button.shortcut(player).strike(player);
            }
            while let Some(stroke) = panel.step_towards(button, player) {
                stroke.strike(player)?;
            }
            player.wait(2.0 * MENU_SECONDS)?;
            Stroke::fire_or_return(player).strike(player)
        };
        if let Some(number) = self.number_to_type(player) {
            press(Button::Numbered, player)?;
            let asked = type_number(number, player)?;
            return self.start(player, (asked, Some(number)));
        }
        press(Button::Level(self.plan.level), player)?;
        player.wait(MENU_SECONDS)?;
        wait_at_random(player)?;
        let asked = match self.plan.style {
            Style::Computer => press(Button::ComputerGuesses, player)?,
            _ => press(Button::IGuess, player)?,
        };
        self.start(player, (asked, None))
    }

    /// That of a secret that is planned, and now and then any other.
    fn number_to_type(&self, player: &mut Player) -> Option<Number> {
        let (level, codes) = (self.plan.level, self.plan.level.start().possible().len());
        let number = |serial| Number { level, serial };
        match self.plan.secret {
            _ if self.plan.style == Style::Computer => None,
            Some(secret) => (0..codes).map(number).find(|it| it.secret() == secret),
            None => (player.choose(4) == 3).then(|| number(player.choose(codes))),
        }
    }

    fn start(
        &mut self,
        player: &mut Player,
        asked: (f64, Option<Number>),
    ) -> Result<Scene, Difference> {
        let record = self.records[self.plan.level as usize];
        let play = Play::start(self.plan, record, asked, player, &mut self.tally)?;
        Ok(Scene::Playing(Box::new(play)))
    }

    /// Goes on to the second game, by Rejouer or by the menu.
    fn after(&mut self, mut play: Box<Play>, player: &mut Player) -> Result<Scene, Difference> {
        if !std::mem::take(&mut self.has_second_game) {
            return Ok(Scene::Done);
        }
        self.records[self.plan.level as usize] = play.record;
        if play.stage == Stage::Ended {
            let button = player.pick(&[Button::Again, Button::Menu]);
            player.wait(MENU_SECONDS)?;
            let asked = play.reach(button, player, &mut self.tally)?;
            if button == Button::Again {
                return self.start(player, (asked, None));
            }
        }
        await_menu(player)?;
        self.plan.level = player.pick(&Level::ALL);
        self.plan.style = player.pick(&[Style::Hints, Style::Computer]);
        Ok(Scene::Menu)
    }
}

/// Now and then after a number that no game has, or unshifted. Returns when RETURN went down.
fn type_number(number: Number, player: &mut Player) -> Result<f64, Difference> {
    let mut digits = number.to_string();
    match player.choose(4) {
        2 => digits = on_french_row(player, &digits),
        3 => {
            let unknown = player.pick(&["1360", "7", "0", "216807", "4000", "3262144", "10"]);
            player.type_text(&format!("{unknown}\n"))?;
        }
        _ => {}
    }
    player.type_text(&digits)?;
    player.wait_for(&format!(" {number}_"), TIMEOUT)?;
    let asked = player.machine().seconds();
    player.type_text("\n").map(|()| asked)
}

impl Reference for Session {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        self.scene = match std::mem::replace(&mut self.scene, Scene::Done) {
            Scene::Menu => self.start_from_menu(player)?,
            Scene::Playing(play) if matches!(play.stage, Stage::Ended | Stage::Left) => {
                self.after(play, player)?
            }
            Scene::Playing(mut play) => {
                play.step(player, &mut self.tally)?;
                Scene::Playing(play)
            }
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
