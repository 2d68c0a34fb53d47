//! Running a test on two machines, to find where they part.
//!
//! ROMs differ in speed, so the same step catches two machines at different moments. What is
//! compared is therefore the text that each screen comes to rest with, as a copy of the machine
//! shows.

use super::failure::{TestFailure, framed};
use super::run::{Outcome, Run, Test};
use crate::drive::pictures::{self, photograph, write_png};
use crate::drive::script::{Command, Debugging, Fault, Step, rows};
use crate::drive::{Machine, frames_in};

/// A screen is at rest when it has not changed for a second, which it has this many to do.
const SECONDS_TO_SETTLE: u64 = 10;

/// None if the program goes on changing the screen.
fn at_rest(machine: &Machine) -> Option<Machine> {
    let mut later = machine.unfollowed();
    for _ in 0..SECONDS_TO_SETTLE {
        let before = later.screen();
        let is_still = (0..frames_in(1.0)).fold(true, |is_still, _| {
            later.frame();
            is_still && later.screen().has_same_pixels(&before)
        });
        if is_still {
            return Some(later);
        }
    }
    None
}

/// A row of the screen, and what was in its place as the test began.
struct Row {
    number: usize,
    text: String,
    at_start: Vec<char>,
}

/// Each machine signs on in its own words, so those are left out, wherever they have scrolled to.
fn own_rows(machine: &Machine, start: &Machine) -> Vec<Row> {
    let old = start.screen().text_rows();
    let rows = machine.screen().text_rows().into_iter().enumerate();
    rows.filter(|(_, text)| !text.is_empty() && !old.contains(text))
        .map(|(number, text)| Row {
            number,
            text,
            at_start: old
                .get(number)
                .map_or(Vec::new(), |it| it.chars().collect()),
        })
        .collect()
}

/// What is left of the sign-on beside a program's text may differ.
fn are_alike(rows: [&Row; 2]) -> bool {
    let texts = rows.map(|row| row.text.chars().collect::<Vec<_>>());
    (0..texts[0].len().max(texts[1].len())).all(|column| {
        let at = |text: &[char]| text.get(column).copied().unwrap_or(' ');
        let is_old = |side: usize| at(&texts[side]) == at(&rows[side].at_start);
        at(&texts[0]) == at(&texts[1]) || is_old(0) && is_old(1)
    })
}

/// The first rows that differ, shown.
fn unlike_rows(machines: [&Machine; 2], starts: [&Machine; 2]) -> Option<String> {
    let [one, other] = [0, 1].map(|side| own_rows(machines[side], starts[side]));
    (0..one.len().max(other.len())).find_map(|index| match [one.get(index), other.get(index)] {
        [Some(one), Some(other)] if are_alike([one, other]) => None,
        rows => {
            let [old, new] = rows.map(|row| row.map_or("", |row| row.text.as_str()));
            let number = rows.into_iter().flatten().next()?.number;
            Some(rows::show(&[(number, old, new)]))
        }
    })
}

/// Runs both tests, which differ only in their machines, in step. Those have these names.
pub(crate) fn run_against(tests: [&Test; 2], names: [&str; 2]) -> Outcome {
    let mut runs = tests.map(|test| Run::new(test, test.coverage));
    let failure = (0..runs[0].steps.len()).find_map(|index| compare_step(&mut runs, index, names));
    let [first, _] = runs;
    Outcome {
        failure,
        ..first.outcome
    }
}

fn compare_step(runs: &mut [Run; 2], index: usize, names: [&str; 2]) -> Option<TestFailure> {
    let told = runs.each_ref().map(|run| run.outcome.output.len());
    let faults = runs.each_mut().map(|run| run.step(index).err());
    let pair = Pair { runs, index, names };
    pair.explain(&faults)
        .or_else(|| pair.compare_answers(told))
        .or_else(|| pair.compare_screens())
}

/// Both runs, just after the same step.
struct Pair<'a> {
    runs: &'a [Run<'a>; 2],
    index: usize,
    names: [&'a str; 2],
}

impl Pair<'_> {
    fn step(&self) -> &Step {
        self.runs[0].steps[self.index]
    }

    fn machines(&self) -> [&Machine; 2] {
        self.runs.each_ref().map(|run| &run.machine)
    }

    fn explain(&self, faults: &[Option<Fault>; 2]) -> Option<TestFailure> {
        let (side, fault) = (0..2).find_map(|side| Some((side, faults[side].as_ref()?)))?;
        let mut failure = self.runs[side].explain(self.index, fault);
        let [this, other] = [self.names[side], self.names[1 - side]];
        let verdict = if faults[1 - side].is_some() {
            format!("it fails on both; this is {this}")
        } else {
            failure.add("the other", framed(&self.machines()[1 - side].screen()));
            failure.png = write_png(&side_by_side(self.machines()));
            format!("they part here: it passes on {other}, and fails on {this}")
        };
        failure.summary = format!("{verdict}: {}", failure.summary);
        failure.facts.insert(0, ("against".into(), verdict));
        Some(failure)
    }

    /// `told` is how much output each run had before the step.
    fn compare_answers(&self, told: [usize; 2]) -> Option<TestFailure> {
        use Command::{Crc, Peek, Printer, Var};
        use Debugging::{Print, Vars};
        let (Var(_) | Printer | Peek(_) | Crc(_) | Command::Debug(Print(_) | Vars(_))) =
            *self.step().command
        else {
            return None;
        };
        let [one, other] = [0, 1].map(|side| &self.runs[side].outcome.output[told[side]..]);
        let unlike = rows::unlike(one, other);
        (!unlike.is_empty())
            .then(|| self.parted("the answer", rows::show(&unlike), self.machines()))
    }

    /// Where the test looks at the machine, and at its end.
    fn compare_screens(&self) -> Option<TestFailure> {
        let command = &*self.step().command;
        let looks = command.condition().is_some() || *command == Command::Screen;
        if !looks && self.index + 1 < self.runs[0].steps.len() {
            return None;
        }
        let [one, other] = self.machines();
        let rested = [&at_rest(one)?, &at_rest(other)?];
        let rows = unlike_rows(rested, self.runs.each_ref().map(|run| &run.test.start))?;
        Some(self.parted("the screen", rows, rested))
    }

    fn parted(&self, what: &str, rows: String, machines: [&Machine; 2]) -> TestFailure {
        let [one, other] = self.names;
        let summary = format!("they part here: {what} differs between {one} (-) and {other} (+)");
        let mut failure = TestFailure::at(self.step(), summary.clone(), &side_by_side(machines));
        failure.add("against", summary);
        failure.add("", rows);
        for (side, sign) in ["-", "+"].into_iter().enumerate() {
            if let Some((label, line)) = self.runs[side].current_line() {
                failure.add(format!("{label} ({sign})"), line);
            }
            failure.add(format!("screen ({sign})"), framed(&machines[side].screen()));
        }
        failure
    }
}

fn side_by_side([one, other]: [&Machine; 2]) -> image::RgbImage {
    pictures::side_by_side(&photograph(one), &photograph(other))
}
