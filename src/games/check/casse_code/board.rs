//! Casse-code's board, read from its pixels as a player reads it.
//!
//! A peg is known by its likeness, in shape and in colour, to the one on a colour's button. Places
//! are in BASIC's graphics coordinates, with y upwards and two to a line.

use std::collections::BTreeSet;

use super::controls::{Button, Panel};
use crate::drive::Screen;
use crate::games::check::colours::{BLACK, BRIGHT_BLUE, CYAN, NAVY, TEAL, WHITE, YELLOW};
use crate::games::reference::casse_code::{Draft, Level};
use crate::games::reference::minimax::{Code, Score};
use crate::testing::model::{Difference, compare};

/// The row being filled.
const LIT: u8 = BRIGHT_BLUE;
/// The pen that flashes.
const FRAME_PEN: u8 = 15;
/// Whatever a hole, a peg or a mark can lie on.
const BACKGROUNDS: [u8; 4] = [BLACK, NAVY, LIT, TEAL];

/// Sizes in pixels.
const PEG: (usize, usize) = (7, 11);
const MARK: (usize, usize) = (4, 7);
/// A pixel of mode 0, in graphics coordinates.
const PIXEL: (usize, usize) = (4, 2);

/// The tops of the secret's row, of the first guess's and, at most, of the last's.
const SECRET_TOP: usize = 390;
const FIRST_TOP: usize = 66;
const LAST_TOP: usize = 354;
/// How far below a row's top its pegs and its marks start, and its middle is.
const PEG_DROP: usize = 2;
const MARK_DROP: usize = 6;
const MIDDLE_DROP: usize = 12;
/// In pixels: what the holes share between them.
const HOLES_WIDTH: usize = 54;
const MOST_MARKS: usize = 6;
/// From the left of a colour's button to its peg.
const BUTTON_PEG: usize = 72;
/// From the top left of a colour's button to the foot of the stroke that crosses it out.
const STROKE_FOOT: (usize, usize) = (48, 24);
const EMPTY: char = '·';
const UNKNOWN: char = '?';

/// What stands out from the background in a small box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Figure {
    /// A bit a pixel, row by row from the top left.
    shape: u128,
    /// A bit a colour.
    colours: u32,
}

/// The peg on each colour's button, as a new board shows it.
#[derive(Clone, Debug)]
pub(super) struct Palette(Vec<Figure>);

impl Palette {
    /// Fails unless each has a shape and a colour of its own.
    pub fn read(screen: &Screen, level: Level) -> Result<Self, Difference> {
        let on_button = |colour| {
            let (x, y) = corner(Button::Colour(colour));
            figure(screen, x + BUTTON_PEG, y - PEG_DROP, PEG)
        };
        let pegs: Vec<Figure> = (1..=level.rules().colours).map(on_button).collect();
        let drawn = pegs.iter().filter(|peg| peg.shape != 0);
        let shapes: BTreeSet<_> = drawn.clone().map(|peg| peg.shape).collect();
        let colours: BTreeSet<_> = drawn.map(|peg| peg.colours).collect();
        compare(
            "the number of shapes on the buttons",
            pegs.len(),
            shapes.len(),
        )?;
        compare(
            "the number of colours on the buttons",
            pegs.len(),
            colours.len(),
        )?;
        Ok(Self(pegs))
    }
}

/// The board of one level on one screen.
pub(super) struct BoardView<'a> {
    screen: &'a Screen,
    level: Level,
    pegs: &'a [Figure],
}

impl<'a> BoardView<'a> {
    pub fn of(screen: &'a Screen, level: Level, palette: &'a Palette) -> Result<Self, Difference> {
        compare("the screen's mode", 0, screen.mode())?;
        Ok(Self {
            screen,
            level,
            pegs: &palette.0,
        })
    }

    /// Row 0 is the secret's, and the others count from the bottom.
    fn top(&self, row: usize) -> usize {
        let lines_apart = (LAST_TOP - FIRST_TOP) / PIXEL.1 / (self.level.rows() - 1);
        match row {
            0 => SECRET_TOP,
            _ => FIRST_TOP + (row - 1) * PIXEL.1 * lines_apart,
        }
    }

    /// The left of each hole.
    fn holes(&self) -> impl Iterator<Item = usize> + use<> {
        let pegs = self.level.rules().pegs;
        let pitch = HOLES_WIDTH / pegs;
        (0..pegs).map(move |hole| PIXEL.0 * (hole * pitch + pitch.div_ceil(2)))
    }

    fn is_lit(&self, row: usize) -> bool {
        colour(self.screen, 8, self.top(row) - MIDDLE_DROP) == LIT
    }

    /// On the lit row, a held peg is a black shape on its own colour.
    fn held_shape(&self, row: usize, x: usize) -> Option<u128> {
        let is_black = |colour| colour == BLACK;
        let seen = || figure_in(self.screen, (x, self.top(row) - PEG_DROP), PEG, is_black);
        self.is_lit(row)
            .then(|| seen().shape)
            .filter(|&shape| shape != 0)
    }

    /// A character a hole.
    fn pegs_of(&self, row: usize) -> String {
        let peg = |x| {
            let seen = figure(self.screen, x, self.top(row) - PEG_DROP, PEG);
            let held = self.held_shape(row, x);
            if held.is_none() && seen.shape == 0 {
                return EMPTY;
            }
            let is_it = |peg: &Figure| held.map_or(*peg == seen, |shape| peg.shape == shape);
            let known = ('1'..).zip(self.pegs).find(|it| is_it(it.1));
            known.map_or(UNKNOWN, |it| it.0)
        };
        self.holes().map(peg).collect()
    }

    fn marks_of(&self, row: usize) -> String {
        let middle_line = |shape: u128| (shape >> (MARK.0 * (MARK.1 / 2))) & 0b1111;
        let mark = |slot: usize| {
            let seen = figure(
                self.screen,
                mark_left(slot),
                self.top(row) - MARK_DROP,
                MARK,
            );
            match middle_line(seen.shape) {
                0 => ' ',
                0b1111 if seen.colours == 1 << WHITE => '●',
                0b1001 if seen.colours == 1 << CYAN => '○',
                _ => UNKNOWN,
            }
        };
        (0..MOST_MARKS)
            .map(mark)
            .collect::<String>()
            .trim_end()
            .into()
    }

    fn compare_pegs(&self, subject: &str, row: usize, pegs: &str) -> Result<(), Difference> {
        let found = self.pegs_of(row);
        let mut holes = self.holes().zip(pegs.chars().zip(found.chars()));
        let Some((x, (wanted, _))) = holes.find(|(_, (wanted, found))| wanted != found) else {
            return Ok(());
        };
        let y = self.top(row) - MIDDLE_DROP;
        let difference = on_row(subject, row, pegs, &found);
        let Some(peg) = wanted.to_digit(10).map(|it| self.pegs[it as usize - 1]) else {
            return Err(self.ruling_out(difference, x + 2 * PIXEL.0, y));
        };
        // A saved test expects the first pixel of the peg's middle line.
        let first = (peg.shape >> (PEG.0 * (PEG.1 / 2))).trailing_zeros() as usize;
        let (x, ink) = (x + PIXEL.0 * first, peg.colours.trailing_zeros());
        Err(difference.asserting(format!("pixel {x} {y} colour {ink}")))
    }

    fn compare_marks(&self, subject: &str, row: usize, marks: &str) -> Result<(), Difference> {
        let found = self.marks_of(row);
        let Some(slot) = (0..MOST_MARKS).find(|&it| marks.chars().nth(it) != found.chars().nth(it))
        else {
            return Ok(());
        };
        let difference = on_row(subject, row, marks, &found);
        Err(self.ruling_out(difference, mark_left(slot), self.top(row) - MIDDLE_DROP))
    }

    /// Makes a saved test fail for as long as this pixel keeps its wrong colour.
    fn ruling_out(&self, difference: Difference, x: usize, y: usize) -> Difference {
        let wrong = colour(self.screen, x, y);
        difference.asserting(format!("no pixel {x} {y} colour {wrong}"))
    }

    pub fn compare_score(&self, row: usize, score: Score) -> Result<(), Difference> {
        let marks = "●".repeat(score.dots.into()) + &"○".repeat(score.rings.into());
        self.compare_marks("a score", row, &marks)
    }

    pub fn compare_guess(&self, row: usize, guess: Code) -> Result<(), Difference> {
        self.compare_pegs("a guess", row, &guess.to_string())
    }

    pub fn compare_scored_rows(&self, rows: &[(Code, Score)]) -> Result<(), Difference> {
        rows.iter()
            .enumerate()
            .rev()
            .try_for_each(|(index, (guess, score))| {
                self.compare_guess(index + 1, *guess)?;
                self.compare_score(index + 1, *score)
            })
    }

    pub fn compare_empty_rows(&self, first: usize) -> Result<(), Difference> {
        let empty: String = self.holes().map(|_| EMPTY).collect();
        (first..=self.level.rows()).try_for_each(|row| {
            self.compare_pegs("a row not yet played", row, &empty)?;
            self.compare_marks("a row not yet played", row, "")
        })
    }

    /// `None` while the cover is on.
    pub fn compare_secret(&self, secret: Option<Code>) -> Result<(), Difference> {
        let covered = || self.holes().map(|_| UNKNOWN).collect();
        let expected = secret.map_or_else(covered, |secret| secret.to_string());
        self.compare_pegs("the secret's row", 0, &expected)
    }

    pub fn compare_draft(&self, row: usize, draft: &Draft) -> Result<(), Difference> {
        let peg = |hole: &Option<u8>| hole.map_or(EMPTY, |colour| char::from(b'0' + colour));
        let pegs: String = draft.holes().iter().map(peg).collect();
        self.compare_pegs("the row being filled", row, &pegs)?;
        let held = self.holes().map(|x| self.held_shape(row, x).is_some());
        compare(
            "the pegs that are held",
            draft.held(),
            &held.collect::<Vec<_>>(),
        )
    }

    pub fn compare_crossed(&self, crossed: &BTreeSet<u8>) -> Result<(), Difference> {
        let is_crossed = |&peg: &u8| {
            let (x, y) = corner(Button::Colour(peg));
            colour(self.screen, x + STROKE_FOOT.0, y - STROKE_FOOT.1) == WHITE
        };
        let found = (1..=self.level.rules().colours).filter(is_crossed);
        compare("the colours crossed out", crossed, &found.collect())
    }

    /// Whether this row alone is lit, with a flashing frame round this hole alone.
    pub fn compare_selection(&self, selection: Option<(usize, usize)>) -> Result<(), Difference> {
        let rows = 0..=self.level.rows();
        let lit = rows.clone().filter(|&row| self.is_lit(row));
        let expected = selection.map(|(row, _)| row);
        compare("the lit rows", Vec::from_iter(expected), lit.collect())?;
        let framed = rows.flat_map(|row| {
            let line = line_of(self.top(row) - PEG_DROP);
            let has_frame = move |x| self.screen.pen(x - PIXEL.0, line) == Some(FRAME_PEN);
            let holes = (1..).zip(self.holes()).filter(move |&(_, x)| has_frame(x));
            holes.map(move |(hole, _)| (row, hole))
        });
        let expected = Vec::from_iter(selection.map(|(row, hole)| (row, hole + 1)));
        let verdict = compare("the selected (row, hole)", expected, framed.collect());
        let left = selection.and_then(|(_, hole)| self.holes().nth(hole));
        verdict.map_err(|difference| match selection.zip(left) {
            Some(((row, _), left)) => {
                let (x, y) = (left - PIXEL.0, self.top(row) - PEG_DROP);
                difference.asserting(format!("no pixel {x} {y} colour {LIT}"))
            }
            None => difference,
        })
    }

    pub fn compare_panel(&self, panel: &Panel, rows: &[String]) -> Result<(), Difference> {
        let is_lit = |&button: &Button| {
            let (x, y) = corner(button);
            colour(self.screen, x + 8, y) == YELLOW
        };
        let lit = panel.buttons.iter().copied().filter(is_lit).collect();
        compare("the button in focus", vec![panel.focus()], lit)?;
        let labels = [
            (Button::Hint, "Indice"),
            (Button::Undo, "Annuler"),
            (Button::Again, "Rejouer"),
        ];
        let offered = labels.iter().filter(|it| panel.buttons.contains(&it.0));
        let shown = labels
            .iter()
            .filter(|it| rows.iter().any(|row| row.contains(it.1)));
        let names = |it: &(Button, &'static str)| it.1;
        compare(
            "the buttons",
            Vec::from_iter(offered.map(names)),
            shown.map(names).collect(),
        )
    }
}

/// The left of a row's mark, counted from 0.
fn mark_left(slot: usize) -> usize {
    236 + 20 * slot
}

fn on_row(subject: &str, row: usize, expected: &str, found: &str) -> Difference {
    let placed = |text: &str| format!("[{text}] on row {row}");
    Difference::new(subject, placed(expected), placed(found))
}

/// Counted from the top, as [`Screen`] does.
fn line_of(y: usize) -> usize {
    Screen::SIZE.1 - 1 - y / PIXEL.1
}

fn colour(screen: &Screen, x: usize, y: usize) -> u8 {
    screen.colour(x, line_of(y)).unwrap_or(BLACK)
}

fn figure(screen: &Screen, left: usize, top: usize, size: (usize, usize)) -> Figure {
    figure_in(screen, (left, top), size, |colour| {
        !BACKGROUNDS.contains(&colour)
    })
}

fn figure_in(
    screen: &Screen,
    (left, top): (usize, usize),
    (width, height): (usize, usize),
    is_ink: impl Fn(u8) -> bool,
) -> Figure {
    let mut figure = Figure::default();
    for pixel in 0..width * height {
        let (across, down) = (pixel % width, pixel / width);
        let colour = colour(screen, left + PIXEL.0 * across, top - PIXEL.1 * down);
        if is_ink(colour) {
            figure.shape |= 1 << pixel;
            figure.colours |= 1 << colour;
        }
    }
    figure
}

/// The top left of one of the board's buttons.
fn corner(button: Button) -> (usize, usize) {
    let (column, row) = match button {
        Button::Colour(colour) => {
            let index = usize::from(colour) - 1;
            (13 + 4 * (index / 4), 5 + 2 * (index % 4))
        }
        Button::Hint => (13, 16),
        Button::Undo | Button::Again => (13, 18),
        Button::Hold => (13, 20),
        Button::Cross => (17, 20),
        Button::Help => (13, 22),
        Button::Menu => (17, 22),
        _ => (13, 14),
    };
    // Those are the label's, as `LOCATE` counts. The button starts 2 pixels left of it and 3 above.
    (32 * column - 40, 422 - 16 * row)
}
