//! Finding test files, and choosing the tests to run.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use super::Args;
use crate::cli::files::{self, Limit};
use crate::cli::output;
use crate::drive::Model;
use crate::games::Game;
use crate::source::{normalized, shown};
use crate::testing::{Case, TestFile};

#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            let count = count.parse().ok().filter(|&count| index < count)?;
            Some(Self { index, count })
        });
        shard.ok_or("I/N is wanted, with I from 1 to N, as in 2/4")
    }
}

/// Each file, with its tests or with why it cannot be read.
pub(super) struct Suite(Vec<(PathBuf, Result<TestFile>)>);

/// One test on one model.
pub(super) struct Job<'a> {
    pub name: String,
    pub path: &'a Path,
    /// Unless the test and the flags leave it to the program.
    pub model: Option<Model>,
    test: Result<(&'a TestFile, &'a Case), &'a anyhow::Error>,
}

impl<'a> Job<'a> {
    pub fn test(&self) -> Result<(&'a TestFile, &'a Case)> {
        self.test.map_err(|error| anyhow!("{error:#}"))
    }

    pub fn shown_path(&self) -> String {
        shown(self.path)
    }

    /// A file that the test names.
    pub fn beside(&self, name: &str) -> PathBuf {
        direct_path(&self.path.with_file_name("").join(name))
    }
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

impl Suite {
    pub fn find(roots: &[PathBuf]) -> Result<Self> {
        let (mut paths, mut seen) = (Vec::new(), HashSet::new());
        for root in roots {
            let cannot_read = || files::cannot_read(root);
            if !root.metadata().with_context(cannot_read)?.is_dir() {
                paths.push(direct_path(root));
                continue;
            }
            for entry in WalkDir::new(root)
                .follow_links(true)
                .into_iter()
                .filter_entry(|it| !is_hidden(it))
            {
                let path = match entry {
                    Ok(entry) => entry.into_path(),
                    // What a link leads back to is being searched already.
                    Err(error) if error.loop_ancestor().is_some() => continue,
                    Err(error) => match error.path().filter(|it| it.is_symlink() && !it.exists()) {
                        Some(link) if files::extension(link) == "test" => link.into(),
                        Some(link) => {
                            output::warn(format_args!(
                                "{} is a link that leads nowhere",
                                link.display()
                            ));
                            continue;
                        }
                        None => return Err(error).with_context(cannot_read),
                    },
                };
                if files::extension(&path) == "test" && (path.is_file() || !path.exists()) {
                    paths.push(direct_path(&path));
                }
            }
        }
        paths.sort_by_cached_key(|path| shown(path));
        paths.retain(|path| seen.insert(std::path::absolute(path).ok()));
        let roots: Vec<_> = roots.iter().map(|root| shown(root)).collect();
        ensure!(
            !paths.is_empty(),
            "there is no .test file in {}. `gavial new NAME` makes a project that has one",
            roots.join(" or ")
        );
        let read = |path: PathBuf| {
            let file = files::read_text(&path, Limit::SCRIPT).and_then(|text| {
                TestFile::parse(&text, &Game::ALL.map(|game| (game.word(), game.program())))
                    .map_err(|error| anyhow!("{}:{error}", shown(&path)))
            });
            (path, file)
        };
        Ok(Self(paths.into_iter().map(read).collect()))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(path, _)| path.as_path())
    }

    /// A file that cannot be read is one job, which no filter leaves out: its names are unknown.
    pub fn jobs(&self, args: &Args) -> Result<Vec<Job<'_>>> {
        let (mut jobs, flag) = (Vec::new(), args.machine.given_model());
        for (path, file) in &self.0 {
            let job = |name, model, test| Job {
                name,
                path,
                model,
                test,
            };
            let file = match file {
                Ok(file) => file,
                Err(error) => {
                    jobs.push(job(shown(path), flag, Err(error)));
                    continue;
                }
            };
            for case in &file.cases {
                let name = case
                    .name
                    .as_ref()
                    .map_or(shown(path), |name| format!("{}: {name}", shown(path)));
                if file.models.is_empty() {
                    jobs.push(job(name.clone(), flag, Ok((file, case))));
                }
                let is_chosen = |model: &&Model| flag.is_none_or(|it| it == **model);
                for &model in file.models.iter().filter(is_chosen) {
                    jobs.push(job(
                        format!("{name} [{model}]"),
                        Some(model),
                        Ok((file, case)),
                    ));
                }
            }
        }
        ensure!(
            !jobs.is_empty(),
            "no test is for the {}",
            args.machine.model()
        );
        let all = jobs.len();
        jobs.retain(|job| {
            let holds = |text: &String| job.name.to_lowercase().contains(&text.to_lowercase());
            args.filter.is_empty() || job.test.is_err() || args.filter.iter().any(holds)
        });
        ensure!(
            !jobs.is_empty(),
            "no test has {} in its name; --list shows all {all}",
            args.filter.join(" or ")
        );
        if let Some(Shard { index, count }) = args.shard {
            let chosen = jobs.len();
            jobs = jobs.into_iter().skip(index).step_by(count).collect();
            if jobs.is_empty() {
                output::note(format_args!(
                    "the {chosen} tests all fall to earlier shards"
                ));
            }
        }
        Ok(jobs)
    }
}

/// Without the `.` and `folder/..` that joining paths leaves, where that is the same file.
fn direct_path(path: &Path) -> PathBuf {
    let direct = normalized(path, Path::is_symlink);
    if direct.as_os_str().is_empty() {
        ".".into()
    } else {
        direct
    }
}
