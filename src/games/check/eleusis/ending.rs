//! The end of a game of Eleusis: its figures, Prophète, and the secret as it is told.

use super::TIMEOUT;
use super::play::{End, Play};
use super::table::{read_card, row_holds};
use crate::drive::{Machine, Screen};
use crate::games::check::colours::RED;
use crate::games::check::habits::{FIRE_KEYS, any_case};
use crate::games::check::{Tally, as_read};
use crate::games::reference::eleusis::{Card, MASTER_LEVEL};
use crate::testing::model::{Difference, Player, compare};

const BANNER_ROW: usize = 16;
const OFFER_ROW: usize = 24;
const CARDS_TO_JUDGE: usize = 8;
const TRUE_AMONG_THEM: std::ops::RangeInclusive<usize> = 3..=5;
/// Prophète's question: its row, and the columns of the last true card and of the one to judge.
const QUESTION_ROW: usize = 20;
const QUESTION_COLUMNS: [usize; 2] = [8, 28];

pub(super) struct Ending<'a> {
    play: &'a mut Play,
    /// The fewest cards in a win at this level, this game included.
    best: Option<usize>,
    banner: String,
    is_told: bool,
}

impl<'a> Ending<'a> {
    /// Goes through the ending, and leaves the offer of another game unanswered. Returns the keys
    /// of the choices that are then on the screen.
    pub fn go_through(
        play: &'a mut Play,
        (end, best): (End, Option<usize>),
        player: &mut Player,
        tally: &mut Tally,
    ) -> Result<&'static str, Difference> {
        play.table.shorten();
        let (banner, count) = match end {
            End::Won => ("Bravo", &mut tally.won),
            End::Lost => ("Perdu : six de suite", &mut tally.lost),
            End::GaveUp => ("Perdu : tu abandonnes", &mut tally.left),
        };
        *count += 1;
        let mut ending = Self {
            play,
            best,
            banner: banner.into(),
            is_told: end != End::Won,
        };
        ending.await_offer(player, tally)?;
        let is_red = player.machine().screen().colour(0, 8 * BANNER_ROW) == Some(RED);
        compare("whether the banner is red", end != End::Won, is_red)?;
        ending.look_back(player, tally)?;
        if !ending.is_told {
            match player.choose(5) {
                0 | 1 => choose('R', "PRON", player)?,
                2 | 3 => {
                    choose('P', "PRON", player)?;
                    ending.prophesy(player, tally)?;
                }
                _ => return Ok("PRON"),
            }
            ending.is_told = true;
            ending.await_offer(player, tally)?;
        }
        Ok("ON")
    }

    fn look_back(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        for _ in 0..player.choose(self.play.table.overflow().min(3) + 1) {
            let (key, by) = player.pick(&[("UP", -1), ("JOYUP", -1), ("DOWN", 1)]);
            player.press(key)?;
            self.play.table.look(by);
            self.await_offer(player, tally)?;
        }
        Ok(())
    }

    /// Judges the eight cards, all rightly or with a few mistakes.
    fn prophesy(&mut self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        let (errs, mut right, mut true_cards) = (player.choose(2) == 1, 0, 0);
        let mut note = "";
        for turn in 1..=CARDS_TO_JUDGE {
            self.banner = format!("carte {turn} sur {CARDS_TO_JUDGE}");
            tally.steps += 1;
            player.wait_until(TIMEOUT, |machine| {
                self.card_to_judge(machine, note).map(drop)
            })?;
            let card = self.card_to_judge(player.machine(), note)?;
            let is_true = self.play.game.is_true(card);
            let is_right = !errs || player.choose(3) > 0;
            choose(if is_true == is_right { 'O' } else { 'N' }, "ON", player)?;
            if is_true {
                self.play.game.last_true = card;
            }
            self.play.table.lay(card, is_true);
            right += usize::from(is_right);
            true_cards += usize::from(is_true);
            note = if is_right { "Juste" } else { "Erreur" };
        }
        if !TRUE_AMONG_THEM.contains(&true_cards) {
            return Err(Difference::new(
                "Prophète's true cards",
                "3 to 5",
                true_cards,
            ));
        }
        let title = if right == CARDS_TO_JUDGE {
            "Vrai"
        } else {
            "Faux"
        };
        self.banner = as_read(&format!("{title} prophète : {right} sur {CARDS_TO_JUDGE}"));
        Ok(())
    }

    /// `note` is what was said of the last answer.
    fn card_to_judge(&self, machine: &Machine, note: &str) -> Result<Card, Difference> {
        let screen = machine.screen();
        let rows = screen.rows();
        row_holds("the banner", &rows, BANNER_ROW, &self.banner)?;
        row_holds("Prophète's note", &rows, BANNER_ROW + 2, note)?;
        row_holds("Prophète's choices", &rows, OFFER_ROW - 1, "N Non")?;
        self.play.table.compare(&screen, &rows)?;
        let cells: Vec<char> = rows[QUESTION_ROW].chars().collect();
        let [last, card] = QUESTION_COLUMNS.map(|x| read_card(&screen, &cells, x, QUESTION_ROW));
        compare(
            "Prophète's last true card",
            Some(self.play.game.last_true),
            last?,
        )?;
        card?.ok_or_else(|| Difference::new("Prophète's card", "a card", "none"))
    }

    fn await_offer(&self, player: &mut Player, tally: &mut Tally) -> Result<(), Difference> {
        tally.steps += 1;
        player.wait_until(TIMEOUT, |machine| self.compare(&machine.screen()))
    }

    fn compare(&self, screen: &Screen) -> Result<(), Difference> {
        let rows = screen.rows();
        row_holds("the banner", &rows, BANNER_ROW, &self.banner)?;
        row_holds("the question", &rows, OFFER_ROW, "autre partie")?;
        self.play.table.compare(screen, &rows)?;
        self.compare_figures(&rows)?;
        let mut expected = self.play.game.told();
        expected.retain(|_| self.is_told);
        let expected: Vec<String> = expected.iter().map(|line| as_read(line)).collect();
        let told = rows.iter().filter_map(|row| row.strip_prefix(" - "));
        let told: Vec<String> = told.map(String::from).collect();
        compare("the rule as told", &expected, &told).map_err(|difference| {
            match expected.iter().find(|line| !told.contains(line)) {
                Some(line) => difference.shown_by(line),
                None => difference,
            }
        })
    }

    fn compare_figures(&self, rows: &[String]) -> Result<(), Difference> {
        let number = self.play.number;
        let level = match number.level() {
            MASTER_LEVEL => as_read("Maître"),
            level => format!("Niveau {level}"),
        };
        let best = self.best.map_or("-".into(), |cards| cards.to_string());
        let figures = [
            ("the level", 2, level),
            (
                "the cards used",
                5,
                format!("Cartes : {}", self.play.played.len()),
            ),
            ("the record", 7, format!("Record : {best}")),
            ("the game's number", 12, number.to_string()),
        ];
        for (subject, row, figure) in figures {
            if !rows[row].ends_with(&figure) {
                return Err(Difference::new(subject, &figure, rows[row].trim()).shown_by(&figure));
            }
        }
        Ok(())
    }
}

/// Takes one of the choices, which have these keys and of which none is lit: by its key, or by
/// going to it.
pub(super) fn choose(key: char, keys: &str, player: &mut Player) -> Result<(), Difference> {
    let Some(place) = keys.find(key).filter(|_| player.choose(4) == 3) else {
        let key = any_case(player, &key.to_string());
        return player.type_text(&key);
    };
    go_to_choice(place, ["RIGHT", "JOYRIGHT"], player)
}

/// The first move lights the first choice.
pub(super) fn go_to_choice(
    place: usize,
    onward: [&str; 2],
    player: &mut Player,
) -> Result<(), Difference> {
    for _ in 0..=place {
        let key = player.pick(&onward);
        player.press(key)?;
    }
    let key = player.pick(&[&FIRE_KEYS[..], &["RETURN"]].concat());
    player.press(key)
}
