//! A session at Eleusis: from the title, through a game or two.

use std::collections::BTreeMap;

use super::TIMEOUT;
use super::deck::Cursor;
use super::ending::{self, Ending};
use super::play::{End, Play};
use super::table::{self, Remark};
use crate::drive::Machine;
use crate::games::check::habits::{any_case, has_second_game, wait_at_random};
use crate::games::check::{Counting, Tally, number_variable};
use crate::games::reference::eleusis::{MASTER_LEVEL, Number, Rule, Secret};
use crate::testing::model::{Difference, Player, Reference, compare};

const DEALING_TIMEOUT: f64 = 40.0;
const BAD_LEVELS: [&str; 9] = ["0", "6", "x", "12", "-1", "2.5", "70000", "09999", "1234x"];

#[derive(Clone, Debug)]
enum Scene {
    Title,
    Question,
    Playing(Box<Play>),
    Ending(Box<Play>, End),
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Session {
    scene: Scene,
    games_left: usize,
    /// The game to ask for, if that is not left to chance.
    wanted: Option<Number>,
    last: Option<Number>,
    /// By level.
    best: BTreeMap<usize, usize>,
    cursor: Cursor,
    tally: Tally,
}

impl Session {
    /// Some go on to a second game.
    pub fn of_chance(seed: u64) -> Self {
        Self {
            scene: Scene::Title,
            games_left: if has_second_game(seed) { 2 } else { 1 },
            wanted: None,
            last: None,
            best: BTreeMap::new(),
            cursor: Cursor::new(),
            tally: Tally::of_a_session(),
        }
    }

    pub fn numbered(number: Number) -> Self {
        Self {
            games_left: 1,
            wanted: Some(number),
            ..Self::of_chance(0)
        }
    }

    fn leave_title(&mut self, player: &mut Player) -> Result<Scene, Difference> {
        player.expect("ELEUSIS")?;
        player.wait_for("une touche", TIMEOUT)?;
        wait_at_random(player)?;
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
        player.wait_until(TIMEOUT, |machine| {
            let rows = machine.screen().rows();
            remark.map_or(Ok(()), |remark| remark.compare(&rows))?;
            table::compare_question("Nombre de", &rows)
        })?;
        Ok(Scene::Question)
    }

    fn answer_question(&mut self, player: &mut Player) -> Result<Scene, Difference> {
        wait_at_random(player)?;
        // Half of second games are the first again.
        let again = self.last.filter(|_| player.choose(2) == 1);
        if let Some(number) = self.wanted.or(again) {
            player.type_text(&format!("{number}\n"))?;
            compare("the game's number", number, await_deal(player)?)?;
            return self.start(number, player);
        }
        // Maître has a quarter of the games.
        let level = match player.choose(9) {
            parts @ 0..5 => Some(parts + 1),
            5 | 6 => Some(MASTER_LEVEL),
            7 => None,
            _ => {
                let nonsense = player.pick(&BAD_LEVELS);
                player.type_text(&format!("{nonsense}\n"))?;
                return self.await_question(player, Some(Remark::BadLevel));
            }
        };
        ask_for(level, player)?;
        let number = await_deal(player)?;
        let asked = level.unwrap_or(number.level().min(MASTER_LEVEL - 1));
        compare("the level", asked, number.level())?;
        if self.last.map(|it| it.deal().secret) == Some(number.deal().secret) {
            return Err(Difference::new("the rule", "a new one", "the last game's"));
        }
        self.start(number, player)
    }

    fn start(&mut self, number: Number, player: &mut Player) -> Result<Scene, Difference> {
        let secret = number.deal().secret;
        let rule = match secret {
            Secret::Rule(rule) => rule,
            Secret::Master(_) => Rule::default(),
        };
        compare("R() and V()", rule, flagged_rule(player.machine())?)?;
        self.last = Some(number);
        self.tally.secrets.insert(secret);
        let play = Play::start(number, self.cursor, player, &mut self.tally)?;
        Ok(Scene::Playing(Box::new(play)))
    }

    fn finish(
        &mut self,
        play: &mut Play,
        end: End,
        player: &mut Player,
    ) -> Result<Scene, Difference> {
        let (level, cards) = (play.number.level(), play.played.len());
        if end == End::Won {
            let best = self.best.entry(level).or_insert(cards);
            *best = cards.min(*best);
        }
        self.cursor = play.cursor;
        let best = self.best.get(&level).copied();
        let keys = Ending::go_through(play, (end, best), player, &mut self.tally)?;
        self.games_left -= 1;
        if self.games_left == 0 {
            return Ok(Scene::Done);
        }
        wait_at_random(player)?;
        let stray_key = player.pick(&["", "x", "\n"]);
        player.type_text(stray_key)?;
        ending::choose('O', keys, player)?;
        self.await_question(player, None)
    }
}

impl Reference for Session {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        self.scene = match std::mem::replace(&mut self.scene, Scene::Done) {
            Scene::Title => self.leave_title(player)?,
            Scene::Question => self.answer_question(player)?,
            Scene::Playing(mut play) => match play.step(player, &mut self.tally)? {
                Some(end) => Scene::Ending(play, end),
                None => Scene::Playing(play),
            },
            Scene::Ending(mut play, end) => self.finish(&mut play, end, player)?,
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

/// Types a level or goes to it. With none, it is left to chance, which is the last choice.
fn ask_for(level: Option<usize>, player: &mut Player) -> Result<(), Difference> {
    if player.choose(4) == 3 {
        let place = level.map_or(MASTER_LEVEL, |level| level - 1);
        return ending::go_to_choice(place, ["DOWN", "JOYDOWN"], player);
    }
    let answer = match level {
        Some(MASTER_LEVEL) => any_case(player, "m"),
        Some(parts) => parts.to_string(),
        None => String::new(),
    };
    player.type_text(&format!("{answer}\n"))
}

/// The number of the game that is dealt. The screen only gives it at the end.
fn await_deal(player: &mut Player) -> Result<Number, Difference> {
    player.wait_for("Hauteur", DEALING_TIMEOUT)?;
    let level = number_variable(player.machine(), "level")?;
    let serial = number_variable(player.machine(), "serial")?;
    let found = || format!("level {level}, serial {serial}");
    Number::new(level, serial)
        .ok_or_else(|| Difference::new("the game's number", "five digits", found()))
}

fn flagged_rule(machine: &Machine) -> Result<Rule, Difference> {
    let mut variants = [0; 5];
    for (part, variant) in (1..).zip(&mut variants) {
        if number_variable(machine, &format!("R({part})"))? != 0 {
            *variant = number_variable(machine, &format!("V({part})"))?;
        }
    }
    let unknown = || Difference::new("V()", "variants that exist", format!("{variants:?}"));
    Rule::from_variants(variants).ok_or_else(unknown)
}
