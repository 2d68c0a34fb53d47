//! Running one test.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::blame::Tracker;
use super::failure::TestFailure;
use super::file::{Case, TestFile};
use super::guard::Guard;
use crate::cpc::Tube;
use crate::debug::{Commands, Coverage, Sources};
use crate::drive::script::{Answer, Command, Fault, Predicate, Runner, Step, WrongValue};
use crate::drive::{Machine, Task, pictures};

/// A test, with all that it needs.
pub(crate) struct Test<'a> {
    pub file: &'a TestFile,
    pub case: &'a Case,
    /// The machine as the test begins.
    pub start: Machine,
    pub sources: Sources,
    /// Where to count the statements that run.
    pub coverage: &'a [Arc<Coverage>],
    /// Those of the files to compare with that exist.
    pub stored: &'a HashMap<&'a str, Vec<u8>>,
    /// Whether `expect` renews a stored file that differs, in place of failing.
    pub updates: bool,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub failure: Option<TestFailure>,
    /// What `screen`, `var` and their like have printed.
    pub output: String,
    /// Files to write, by the names that the test gives them.
    pub screenshots: Vec<(String, Vec<u8>)>,
    pub renewed: HashMap<String, Vec<u8>>,
}

impl Test<'_> {
    pub fn run(&self) -> Outcome {
        let mut run = Run::new(self, self.coverage);
        for index in 0..run.steps.len() {
            if let Err(fault) = run.step(index) {
                run.outcome.failure = Some(run.explain(index, &fault));
                break;
            }
        }
        run.outcome
    }

    /// Runs again, through the step that failed.
    pub(super) fn run_again(&self, failed: usize, wrong_value: Option<WrongValue>) -> Tracker {
        let tracker = Tracker::new(wrong_value, &self.sources.listings);
        let (mut run, wrong_value) = (Run::new(self, &[]), tracker.wrong_value.as_ref());
        run.machine.follow(tracker.clone());
        for index in 0..=failed {
            let _known_already = run.step(index);
            match *run.steps[index].command {
                Command::Set(..) | Command::Poke(..) => {
                    tracker.observed().ignore_change(wrong_value, &run.machine)
                }
                _ => tracker.observed().look(wrong_value, &run.machine),
            }
        }
        tracker
    }
}

/// A test under way.
pub(super) struct Run<'a> {
    pub test: &'a Test<'a>,
    pub steps: Vec<&'a Step>,
    pub machine: Machine,
    pub commands: Commands,
    guard: Guard,
    /// The stored files that have been compared with, which are not renewed a second time.
    settled: HashSet<&'a str>,
    pub outcome: Outcome,
}

impl<'a> Run<'a> {
    pub fn new(test: &'a Test<'a>, coverage: &[Arc<Coverage>]) -> Self {
        let mut machine = test.start.clone();
        let mut runner = Runner::new(&machine).giving_up_at_standstill();
        for (name, content) in test.stored {
            runner.store(name, content);
        }
        let steps = test.file.steps(test.case);
        if steps.iter().any(|step| step.command.needs_notes()) {
            runner.listen(&mut machine);
        }
        if !coverage.is_empty() {
            machine.cover(coverage);
        }
        let is_debugged = steps.iter().any(|step| step.command.is_debugging());
        let sources = is_debugged.then(|| test.sources.clone());
        Self {
            test,
            guard: Guard::new(&machine),
            steps,
            commands: Commands::new(runner, sources, true, &machine),
            machine,
            settled: HashSet::new(),
            outcome: Outcome::default(),
        }
    }

    pub fn step(&mut self, index: usize) -> Result<(), Fault> {
        let command: &'a Command = &self.steps[index].command;
        if self.test.updates {
            self.renew(command);
        }
        self.commands.begin(command, &mut self.machine);
        let answer = loop {
            let stop = self.commands.advance(&mut self.machine);
            self.outcome.output += &self.commands.take_log();
            match stop {
                Some(stop) => break stop?,
                None => self.guard.check(&self.machine, &self.steps, index)?,
            }
        };
        // The debugger can stop in the very frame of an error.
        if command.is_debugging() && command.takes_time() {
            self.guard.check(&self.machine, &self.steps, index)?;
        }
        match answer {
            Answer::Nothing => {}
            Answer::Text(text) => self.outcome.output += &text,
            Answer::Picture(name, picture) => {
                let png = pictures::write_png(&picture.to_image(Tube::Colour));
                self.outcome.screenshots.push((name, png));
            }
        }
        Ok(())
    }

    /// Makes the stored file of an `expect ... matches` hold what is there now.
    fn renew(&mut self, command: &'a Command) {
        if let Command::Expect(condition) = command
            && let Predicate::Matches(subject, name) = &condition.predicate
            && !condition.is_negated
            && self.settled.insert(name)
            && !self.commands.runner.is_met(condition, &mut self.machine)
            && let Some(content) = self
                .commands
                .runner
                .checker(&self.machine)
                .to_stored(*subject, name)
        {
            self.commands.runner.store(name, &content);
            self.outcome.renewed.insert(name.clone(), content);
        }
    }
}

#[test]
fn a_step_that_fails_keeps_what_its_log_points_have_printed() {
    let text = "load \"a.bas\"\nbreak 20 log \"x is {x}\"\ncontinue";
    let file = TestFile::parse(text, &[]).unwrap();
    let test = Test {
        file: &file,
        case: &file.cases[0],
        start: crate::drive::tests::running("10 x=1\n20 x=2\n30 NEXT\n"),
        sources: Sources::default(),
        coverage: &[],
        stored: &HashMap::new(),
        updates: false,
    };
    let outcome = test.run();
    assert_eq!(outcome.failure.unwrap().summary, "Unexpected NEXT in 30");
    assert_eq!(outcome.output, "x is 1\n");
}
