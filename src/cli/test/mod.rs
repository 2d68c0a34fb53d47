//! `gavial test`.

mod junit;
mod program;
mod report;
mod sources;
mod suite;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use program::{MachineChoice, Programs};
use rayon::prelude::*;
use report::Report;
use suite::{Job, Shard, Suite};

use super::files::{self, Limit, Output};
use super::machine::{MachineArgs, ModelFlag};
use super::output::{self, Reported};
use super::{coverage, destination};
use crate::debug::Sources;
use crate::drive::Model;
use crate::testing::{self, Outcome, Test};

/// Run tests of BASIC programs
///
/// A .test file names a project, a listing, a disc or a tape, works it as a script does, and says what to expect.
/// `gavial new` makes a project with one to start from.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  gavial test                           every .test file in and below this folder
  gavial test tests/ --filter score     those with "score" in their names
  gavial test --update                  write the stored screens and files anew
  gavial test --coverage --lcov lcov.info
  gavial test --shard 2/4 --junit results.xml
  gavial test --against ~/choice-roms      where the free ROMs and those part
  gavial test --against 464

A test:
  load "game.bas"
  until "Your name?"
  type "ADA\n"
  until "Hello, ADA"
  expect var score = 0"#)]
pub(super) struct Args {
    /// Test files, and folders to search for *.test
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Only the tests whose names hold this text, in any letter case
    #[arg(short = 'k', long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Only the Ith of N equal parts of the suite, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the tests' names, and run none
    #[arg(long)]
    list: bool,
    /// Write anew each stored file that `expect ... matches` finds missing or different
    #[arg(long, conflicts_with = "against")]
    update: bool,
    /// Run each test on a second machine too: a folder of ROMs, "free", 464, 664 or 6128
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where the pictures of failures go
    #[arg(long, value_name = "DIR", default_value = "test-failures")]
    pictures: PathBuf,
    #[command(flatten)]
    coverage: coverage::Args,
    #[command(flatten)]
    machine: MachineArgs,
}

/// A test that has been run, or why it could not be.
struct Finished {
    outcome: Result<Outcome>,
    time: Duration,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let began = Instant::now();
    let suite = Suite::find(&args.paths)?;
    let jobs = suite.jobs(args)?;
    if args.list {
        return jobs
            .iter()
            .try_for_each(|job| output::print(output::harmless(format_args!("{}\n", job.name))));
    }
    let programs = Programs::read(&jobs, args)?;
    let inputs: Vec<PathBuf> = suite
        .paths()
        .map(PathBuf::from)
        .chain(programs.paths())
        .collect();
    for (output, kind) in [
        (&args.junit, Output::Xml),
        (&args.coverage.lcov, Output::Lcov),
    ] {
        output
            .iter()
            .try_for_each(|path| destination::check_for(kind, path, &inputs))?;
    }

    let mut report = Report::new(args, &inputs);
    let run = |job: &Job| run(job, &programs, args);
    let mut waiting = Vec::new();
    // With --update, a stored file is written only when no test is reading it any more.
    in_order(&jobs, run, |job, finished| {
        if args.update {
            waiting.push((job, finished));
        } else {
            report.add(job, finished);
        }
    });
    for (job, finished) in waiting {
        report.add(job, finished);
    }
    let has_passed = report.finish(began.elapsed());
    if let Some(path) = &args.junit {
        files::write(path, junit::xml(&report.results)?.as_bytes())?;
    }
    let told = args.coverage.report(&programs.coverage());
    // A closed pipe must not hide a failure.
    ensure!(has_passed, Reported);
    told
}

/// Runs on all cores, each of which takes the next job when it is free, and hands on each result
/// as soon as those before it are in.
fn in_order<'a>(
    jobs: &'a [Job],
    run: impl Fn(&Job) -> Finished + Sync,
    mut take: impl FnMut(&'a Job, Finished),
) {
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let numbered = jobs.iter().enumerate().par_bridge();
            numbered.try_for_each_with(sender, |sender, (index, job)| {
                sender.send((index, run(job))).ok()
            })
        });
        let (mut early, mut next) = (HashMap::new(), 0);
        for (index, finished) in results {
            early.insert(index, finished);
            while let Some(finished) = early.remove(&next) {
                take(&jobs[next], finished);
                next += 1;
            }
        }
    });
}

impl Args {
    /// The machine for a test on this model, and the one to compare it with.
    fn machines(&self, model: Model) -> (MachineChoice, Option<MachineChoice>) {
        let roms = self.machine.roms().map(PathBuf::from);
        let own = MachineChoice { model, roms };
        let other = self.against.as_ref().map(|against| {
            let (word, mut other) = (against.to_string_lossy(), own.clone());
            match <ModelFlag as clap::ValueEnum>::from_str(&word, false) {
                Ok(ModelFlag(model)) => other.model = model,
                Err(_) => other.roms = (word != "free").then(|| against.clone()),
            }
            other
        });
        (own, other)
    }
}

fn run(job: &Job, programs: &Programs, args: &Args) -> Finished {
    let began = Instant::now();
    Finished {
        outcome: try_to_run(job, programs, args),
        time: began.elapsed(),
    }
}

fn try_to_run(job: &Job, programs: &Programs, args: &Args) -> Result<Outcome> {
    let (file, case) = job.test()?;
    let mut stored = HashMap::new();
    for name in file.stored_names(case) {
        let path = job.beside(name);
        if path.exists() {
            stored.insert(name, files::read(&path, Limit::STORED)?);
        }
    }
    let test = |choice: &MachineChoice, counts: bool| {
        let (start, listings, assemblies) =
            programs.start(job, choice).context(job.shown_path())?;
        anyhow::Ok(Test {
            file,
            case,
            start,
            sources: Sources {
                listings: listings.iter().map(|it| it.source.clone()).collect(),
                assemblies: assemblies.clone(),
            },
            coverage: if counts { listings } else { &[] },
            stored: &stored,
            updates: args.update,
        })
    };
    let (own, other) = args.machines(programs.model(job));
    let first = test(&own, args.coverage.is_wanted())?;
    Ok(match other {
        None => first.run(),
        Some(other) => {
            let names = [own.to_string(), other.to_string()];
            testing::run_against([&first, &test(&other, false)?], [&names[0], &names[1]])
        }
    })
}
