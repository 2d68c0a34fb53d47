//! Telling the results, and writing the files that tests have made.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::styling::AnsiColor;

use super::suite::Job;
use super::{Args, Finished};
use crate::cli::files;
use crate::cli::output::{self, harmless};
use crate::source::shown;
use crate::testing::{Outcome, TestFailure};

const LONGEST_PICTURE_NAME: usize = 100;

pub(super) struct TestResult {
    pub file: String,
    pub name: String,
    pub time: Duration,
    pub output: String,
    pub problem: Option<Problem>,
}

pub(super) struct Problem {
    /// Whether the test ran. If not, it or its program cannot be used.
    pub has_run: bool,
    pub summary: String,
    pub explanation: String,
}

pub(super) struct Report<'a> {
    args: &'a Args,
    /// What no test may write over.
    inputs: &'a [PathBuf],
    /// With `--update`, the first test to use each stored file, and what it made of it, if anything.
    stored: HashMap<PathBuf, (String, Option<Vec<u8>>)>,
    pictures: HashSet<String>,
    pub results: Vec<TestResult>,
}

/// The tests go on, and the exit status tells how they went, even if nobody reads this.
fn print(text: &str) {
    let _ = output::print_styled(text);
}

fn coloured(word: &str, colour: AnsiColor) -> String {
    let style = colour.on_default().bold();
    format!("{style}{word}{style:#}")
}

impl<'a> Report<'a> {
    pub fn new(args: &'a Args, inputs: &'a [PathBuf]) -> Self {
        Self {
            args,
            inputs,
            stored: HashMap::new(),
            pictures: HashSet::new(),
            results: Vec::new(),
        }
    }

    pub fn add(&mut self, job: &Job, Finished { outcome, time }: Finished) {
        let outcome = outcome.and_then(|outcome| self.save(job, &outcome).map(|()| outcome));
        let (output, problem) = match outcome {
            Ok(outcome) => (
                outcome.output,
                outcome.failure.map(|it| self.explain(job, it)),
            ),
            Err(error) => {
                let problem = Problem {
                    has_run: false,
                    summary: harmless(format_args!("{error:#}")),
                    explanation: harmless(format_args!("{error:#}\n")),
                };
                (String::new(), Some(problem))
            }
        };
        let result = TestResult {
            file: harmless(job.shown_path()),
            name: harmless(&job.name).replace('\n', " "),
            time,
            output: harmless(output),
            problem,
        };
        let verdict = match result.problem {
            None => coloured("ok  ", AnsiColor::Green),
            Some(_) => coloured("FAIL", AnsiColor::Red),
        };
        let output = result.output.trim_end().lines();
        let output: String = output.map(|row| format!("     {row}\n")).collect();
        print(&format!("{verdict} {}\n{output}", result.name));
        self.results.push(result);
    }

    fn save(&mut self, job: &Job, outcome: &Outcome) -> Result<()> {
        let inputs = &self.inputs;
        let save = |path: &Path, bytes: &[u8]| {
            inputs
                .iter()
                .try_for_each(|input| files::ensure_distinct(input, path))?;
            files::write_making_folder(path, bytes)
        };
        for (name, png) in &outcome.screenshots {
            save(&job.beside(name), png)?;
        }
        if !self.args.update {
            return Ok(());
        }
        let (file, case) = job.test()?;
        for name in file.stored_names(case) {
            let (path, renewed) = (job.beside(name), outcome.renewed.get(name));
            // A test that has failed may not have got as far as this file.
            if renewed.is_none() && outcome.failure.is_some() {
                continue;
            }
            if let Some((first, made)) = self.stored.get(&path) {
                let path = path.display();
                ensure!(
                    made.as_ref() == renewed,
                    "{path} suits \"{first}\", and this test wants something else there"
                );
                continue;
            }
            if let Some(bytes) = renewed {
                save(&path, bytes)?;
                output::note(format_args!("wrote {}", path.display()));
            }
            self.stored
                .insert(path, (job.name.clone(), renewed.cloned()));
        }
        Ok(())
    }

    fn explain(&mut self, job: &Job, mut failure: TestFailure) -> Problem {
        let path = self.args.pictures.join(self.picture_name(&job.name));
        match files::write_making_folder(&path, &failure.png) {
            Ok(()) => failure.add("picture", shown(&path)),
            Err(error) => output::warn(format_args!("{error:#}")),
        }
        let place = format!("{}:{}", job.shown_path(), failure.row);
        Problem {
            has_run: true,
            summary: harmless(format_args!("{place}: {}", failure.summary)),
            explanation: harmless(format_args!("{place}: {}\n{failure}", failure.step)),
        }
    }

    /// Of letters, digits and dashes, and not that of another test.
    fn picture_name(&mut self, test: &str) -> String {
        let test = test.replacen(".test", "", 1).to_lowercase();
        let words = test.split(|it: char| !it.is_ascii_alphanumeric());
        let mut stem = words
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        stem.drain(..stem.len().saturating_sub(LONGEST_PICTURE_NAME));
        let stem = Some(stem.trim_start_matches('-')).filter(|it| !it.is_empty());
        let stem = stem.unwrap_or("test");
        let mut names = std::iter::once(format!("{stem}.png"))
            .chain((2u64..).map(|number| format!("{stem}-{number}.png")));
        names
            .find(|name| self.pictures.insert(name.clone()))
            .unwrap_or_default()
    }

    /// Explains the failures and sums up. Returns whether all passed.
    pub fn finish(&self, time: Duration) -> bool {
        let mut failed = 0;
        for result in &self.results {
            if let Some(problem) = &result.problem {
                let heading = coloured(&format!("FAIL {}", result.name), AnsiColor::Red);
                print(&format!("\n{heading}\n{}", problem.explanation));
                failed += 1;
            }
        }
        let (passed, seconds) = (self.results.len() - failed, time.as_secs_f64());
        print(&format!(
            "\n{passed} passed, {failed} failed in {seconds:.2} s\n"
        ));
        failed == 0
    }
}
