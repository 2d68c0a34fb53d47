//! Reading a `.test` file: what it loads, and its tests.

use std::collections::HashSet;

use crate::drive::Model;
use crate::drive::script::{Command, LineError, Reader, Step, SyntaxError, Words};

const MOST_TESTS: usize = 10_000;
const NO_PROGRAM: &str = r#"a test begins by naming its program, as in: load "game.bas""#;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TestedProgram {
    /// A disc, or a listing and the other files for its disc.
    Files(Vec<String>),
    /// This program of the built-in disc, or else its menu.
    Game(Option<&'static str>),
}

#[derive(Debug)]
pub(crate) struct Case {
    /// None for the one test of a file that has no `test` line.
    pub name: Option<String>,
    row: usize,
    steps: Vec<Step>,
}

#[derive(Debug)]
pub(crate) struct TestFile {
    pub program: TestedProgram,
    /// The listings that a disc was built from.
    pub sources: Vec<String>,
    pub models: Vec<Model>,
    /// What comes before the first `test`, and is done for each.
    prelude: Vec<Step>,
    pub cases: Vec<Case>,
}

/// A file that has been read in part.
#[derive(Default)]
struct Draft {
    program: Option<TestedProgram>,
    sources: Vec<String>,
    models: Vec<Model>,
    prelude: Vec<Step>,
    cases: Vec<Case>,
    reader: Reader,
}

impl TestFile {
    /// `games` has the words that `play` takes, each with its program.
    pub fn parse(text: &str, games: &[(&str, &'static str)]) -> Result<Self, LineError> {
        let mut draft = Draft::default();
        for (line, row) in text.lines().zip(1..) {
            draft.add(line, row, games)?;
        }
        draft.reader.finish()?;
        let program = draft.program.ok_or_else(|| LineError::at(1, NO_PROGRAM))?;
        if draft.cases.is_empty() {
            draft.cases.push(Case {
                name: None,
                row: 1,
                steps: std::mem::take(&mut draft.prelude),
            });
        }
        if let Some(case) = draft.cases.iter().find(|case| case.steps.is_empty()) {
            return Err(LineError::at(case.row, "the test has no commands"));
        }
        Ok(Self {
            program,
            sources: draft.sources,
            models: draft.models,
            prelude: draft.prelude,
            cases: draft.cases,
        })
    }

    pub(super) fn steps<'a>(&'a self, case: &'a Case) -> Vec<&'a Step> {
        self.prelude.iter().chain(&case.steps).collect()
    }

    /// Whether a test has a `run` line, so that a tape is not to be started for it.
    pub fn starts_by_hand(&self, case: &Case) -> bool {
        let mut steps = self.prelude.iter().chain(&case.steps);
        steps.any(|step| matches!(*step.command, Command::Run(_)))
    }

    /// The files that a test compares with.
    pub fn stored_names<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = &'a str> {
        let mut seen = HashSet::new();
        let steps = self.steps(case).into_iter();
        let names = steps.filter_map(|step| step.command.stored_name());
        names.filter(move |name| seen.insert(*name))
    }
}

impl Draft {
    fn add(
        &mut self,
        line: &str,
        row: usize,
        games: &[(&str, &'static str)],
    ) -> Result<(), LineError> {
        let mut words = Words::new(line);
        words.is_of_test = true;
        let Some(verb) = words.first().map_err(|fault| LineError { row, fault })? else {
            return Ok(());
        };
        if verb == "test" {
            self.reader.finish()?;
        }
        let added = self.add_words(&verb, &mut words, row, games);
        added.map_err(|fault| LineError { row, fault })
    }

    fn add_words(
        &mut self,
        verb: &str,
        words: &mut Words,
        row: usize,
        games: &[(&str, &'static str)],
    ) -> Result<(), SyntaxError> {
        let has_begun = !(self.prelude.is_empty() && self.cases.is_empty());
        match verb {
            "load" | "play" | "source" | "model" if has_begun => {
                return Err(words.error(format!("`{verb}` goes before the file's first command")));
            }
            "load" | "play" if self.program.is_some() => {
                return Err(words.error("a file tests one program, and has named it already"));
            }
            "load" => self.program = Some(TestedProgram::Files(strings(words)?)),
            "play" if words.is_empty() => self.program = Some(TestedProgram::Game(None)),
            "play" => {
                self.program = Some(TestedProgram::Game(Some(words.one_of(games)?)));
            }
            "source" => self.sources.extend(strings(words)?),
            "model" => self.add_models(words)?,
            _ if self.program.is_none() => return Err(words.error(NO_PROGRAM)),
            "test" => self.add_case(words, row)?,
            _ => {
                let steps = self.reader.read_words(verb, words, row)?;
                match self.cases.last_mut() {
                    Some(case) => case.steps.extend(steps),
                    None => self.prelude.extend(steps),
                }
            }
        }
        words.end()
    }

    fn add_models(&mut self, words: &mut Words) -> Result<(), SyntaxError> {
        loop {
            let model = words.one_of(&Model::ALL.map(|model| (model.number(), model)))?;
            if !self.models.contains(&model) {
                self.models.push(model);
            }
            if words.is_empty() {
                return Ok(());
            }
        }
    }

    fn add_case(&mut self, words: &mut Words, row: usize) -> Result<(), SyntaxError> {
        let name = Some(words.string()?);
        if let Some(other) = self.cases.iter().find(|case| case.name == name) {
            return Err(words.error(format!("the test in line {} has this name", other.row)));
        }
        if self.cases.len() == MOST_TESTS {
            return Err(words.error(format!("a file has at most {MOST_TESTS} tests")));
        }
        let steps = Vec::new();
        self.cases.push(Case { name, row, steps });
        Ok(())
    }
}

/// One or more.
fn strings(words: &mut Words) -> Result<Vec<String>, SyntaxError> {
    let mut strings = vec![words.string()?];
    while !words.is_empty() {
        strings.push(words.string()?);
    }
    Ok(strings)
}

#[cfg(test)]
mod tests;
