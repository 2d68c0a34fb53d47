//! A failed test, explained.

use std::fmt;

use image::RgbImage;

use super::blame::Placed;
use super::run::Run;
use crate::basic::program::Program;
use crate::drive::pictures::{photograph, write_png};
use crate::drive::script::{Fault, Mismatch, Step};
use crate::drive::{Activity, Screen};

pub(crate) struct TestFailure {
    /// The test's line, from 1, and its text.
    pub row: usize,
    pub step: String,
    /// In one line.
    pub summary: String,
    /// Labels and texts, which may take several lines.
    pub facts: Vec<(String, String)>,
    /// Its picture, packed on the test's own thread so that no report has to.
    pub png: Vec<u8>,
}

impl TestFailure {
    pub(super) fn at(step: &Step, summary: String, picture: &RgbImage) -> Self {
        let text = &step.text;
        Self {
            row: step.row,
            step: match step.round {
                Some(round) => format!("{text}  (in round {round} of the repeat)"),
                None => text.to_string(),
            },
            summary,
            facts: Vec::new(),
            png: write_png(picture),
        }
    }

    pub fn add(&mut self, label: impl Into<String>, text: impl Into<String>) {
        self.facts.push((label.into(), text.into()));
    }
}

/// The facts, with their labels lined up.
impl fmt::Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self
            .facts
            .iter()
            .map(|(label, _)| label.len() + 1)
            .fold(0, usize::max);
        for (label, text) in &self.facts {
            let mut label = if label.is_empty() {
                String::new()
            } else {
                format!("{label}:")
            };
            for row in text.lines() {
                let row = format!("  {:>width$} {row}", std::mem::take(&mut label));
                writeln!(f, "{}", row.trim_end())?;
            }
        }
        Ok(())
    }
}

/// In a frame, without the empty rows at the bottom.
pub(super) fn framed(screen: &Screen) -> String {
    let (text, width) = (screen.text(), Screen::SIZE.0 / screen.cell_width());
    let width = text
        .lines()
        .map(|row| row.chars().count())
        .fold(width, usize::max);
    let rows: String = text
        .lines()
        .map(|row| format!("│{row:width$}│\n"))
        .collect();
    format!("┌{0}┐\n{rows}└{0}┘", "─".repeat(width))
}

impl Run<'_> {
    pub(super) fn explain(&self, index: usize, fault: &Fault) -> TestFailure {
        let (step, machine) = (self.steps[index], &self.machine);
        let mut mismatch = Mismatch::default();
        let mut facts = Vec::new();
        let summary = match (fault, step.command.condition()) {
            (Fault::Unmet { waited }, Some(condition)) => {
                mismatch = self.commands.runner.checker(machine).mismatch(condition);
                facts.push(("expected", condition.to_string()));
                facts.push(("found", mismatch.found.clone()));
                facts.extend(mismatch.difference.take().map(|rows| ("", rows)));
                facts.extend(waited.map(|seconds| ("gave up", self.why_given_up(seconds))));
                format!("expected {condition}, found {}", mismatch.found)
            }
            _ => {
                let why = self.commands.runner.explain(&step.command, fault, machine);
                facts.push(("error", why.clone()));
                if let Fault::Reset(_) = fault {
                    facts.push(("", "if that is meant, say so with `until reset`".into()));
                }
                why
            }
        };

        let tracker = self.test.run_again(index, mismatch.wrong_value);
        let observed = tracker.observed();
        if let Some(wrong_value) = &tracker.wrong_value {
            facts.extend(observed.lines_at_fault(wrong_value));
        }
        facts.extend(self.current_line());
        facts.extend(observed.last_lines());
        facts.push(("screen", framed(&machine.screen())));

        let picture = mismatch.picture.unwrap_or_else(|| photograph(machine));
        let mut failure = TestFailure::at(step, summary, &picture);
        facts
            .into_iter()
            .for_each(|(label, text)| failure.add(label, text));
        failure
    }

    fn why_given_up(&self, seconds: f64) -> String {
        let machine = &self.machine;
        let why = match machine.activity() {
            Activity::AtPrompt if machine.error().is_some() => "the program has stopped",
            Activity::AtPrompt => "BASIC is at its prompt, and no program runs",
            Activity::AwaitingInput => "the program waits for input that never comes",
            Activity::Running if machine.is_polling() => {
                "the program waits for a key that never comes"
            }
            Activity::Running => "the program is still running",
        };
        format!("after {seconds:.1} s: {why}")
    }

    /// The BASIC line that is running, or that an error has stopped in.
    pub(super) fn current_line(&self) -> Option<(&'static str, String)> {
        let machine = &self.machine;
        let reset = self.commands.runner.unexpected_reset(machine);
        let (label, number) = match (machine.error(), machine.activity()) {
            _ if let Some(line) = reset.and_then(|reset| reset.line) => ("reset in", line),
            (Some(error), _) => ("stopped in", error.line?),
            (_, Activity::AtPrompt) => return None,
            (_, Activity::AwaitingInput) => ("waiting in", machine.line()?),
            _ if machine.is_polling() => ("waiting in", machine.line()?),
            (_, Activity::Running) => ("running", machine.line()?),
        };
        let program = match reset.filter(|reset| reset.line.is_some()) {
            Some(reset) => Program::clone(&reset.program),
            None => machine.program(),
        };
        let program = Placed::new(&self.test.sources.listings, program);
        let shows_values = machine.error().is_some();
        Some((
            label,
            program.describe_number(number, machine, shows_values),
        ))
    }
}
