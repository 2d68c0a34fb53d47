//! The programs under test. Each is read once, built once for each BASIC, and started once on each
//! machine.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::suite::Job;
use super::{Args, sources};
use crate::basic::Version;
use crate::cli::files::HostFiles;
use crate::cli::{debug_sources, machine, report};
use crate::debug::{Assemblies, Coverage};
use crate::drive::autostart::Start;
use crate::drive::{Machine, Model, Setup};
use crate::games::{self, Games};
use crate::host::launch;
use crate::project::{self, Messages, OpenDisc, Opened, Purpose, Settings};
use crate::testing::TestedProgram;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct MachineChoice {
    pub model: Model,
    pub roms: Option<PathBuf>,
}

impl fmt::Display for MachineChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.roms {
            Some(folder) => write!(f, "the {} of {}", self.model, folder.display()),
            None => write!(f, "the free {}", self.model),
        }
    }
}

/// What a test file loads, in paths from the current folder.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Inputs {
    game: Option<&'static str>,
    files: Vec<PathBuf>,
    sources: Vec<PathBuf>,
}

impl Inputs {
    fn of(job: &Job) -> Result<Self> {
        let (file, _) = job.test()?;
        let paths = |names: &[String]| names.iter().map(|name| job.beside(name)).collect();
        let (game, files) = match &file.program {
            TestedProgram::Game(name) => (Some(name.unwrap_or(games::MENU)), Vec::new()),
            TestedProgram::Files(names) => (None, paths(names)),
        };
        let sources = paths(&file.sources);
        Ok(Self {
            game,
            files,
            sources,
        })
    }
}

/// How a test begins.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Beginning {
    inputs: Inputs,
    choice: MachineChoice,
    /// Whether a tape is started for it.
    plays_tape: bool,
}

impl Beginning {
    fn of(job: &Job, choice: &MachineChoice) -> Result<Self> {
        let (file, case) = job.test()?;
        Ok(Self {
            inputs: Inputs::of(job)?,
            choice: choice.clone(),
            plays_tape: !file.starts_by_hand(case),
        })
    }
}

/// Inputs, ready for a machine.
struct Loaded {
    opened: Opened,
    start: Option<Start>,
    listings: Vec<Arc<Coverage>>,
    assemblies: Assemblies,
}

#[derive(Default)]
pub(super) struct Programs {
    files: HostFiles,
    booted: HashMap<MachineChoice, (Setup, Machine)>,
    opened: HashMap<Inputs, Result<Opened>>,
    loaded: HashMap<(Inputs, Version), Result<Loaded>>,
    /// Those with which more than one test begins.
    started: HashMap<Beginning, Result<Machine>>,
    /// So that what several tests load has its warnings shown once.
    told: HashSet<String>,
}

fn copy_of(error: &anyhow::Error) -> anyhow::Error {
    anyhow!("{error:#}")
}

impl Programs {
    /// Fails for ROMs that cannot be used. A program that cannot be read fails only its own tests.
    pub fn read(jobs: &[Job], args: &Args) -> Result<Self> {
        let (mut programs, mut counts) = (Self::default(), HashMap::<Beginning, usize>::new());
        for job in jobs {
            if let Ok(inputs) = Inputs::of(job) {
                programs.open(inputs);
            }
            let (own, other) = args.machines(programs.model(job));
            for choice in [own].into_iter().chain(other) {
                if let Entry::Vacant(entry) = programs.booted.entry(choice.clone()) {
                    let setup = machine::setup(choice.model, choice.roms.as_deref(), true)?;
                    let setup = args.machine.expansions.fit(setup)?;
                    let machine = setup.boot().with_context(|| choice.to_string())?;
                    entry.insert((setup, machine));
                }
                if let Ok(beginning) = Beginning::of(job, &choice) {
                    programs.load(&beginning.inputs, choice.model.basic());
                    *counts.entry(beginning).or_default() += 1;
                }
            }
        }
        // On all cores. Otherwise one of those tests would do it, while the others waited.
        let shared = counts.into_par_iter().filter(|(_, count)| *count > 1);
        programs.started = shared
            .map(|(beginning, _)| (beginning.clone(), programs.start_anew(&beginning)))
            .collect();
        Ok(programs)
    }

    /// The one that the test or the flag names, or else the one that its program asks for.
    pub fn model(&self, job: &Job) -> Model {
        let opened = Inputs::of(job)
            .ok()
            .and_then(|it| self.opened.get(&it)?.as_ref().ok());
        job.model
            .or(opened.and_then(launch::own_model))
            .unwrap_or_default()
    }

    /// Does some of the project's work, and shows what is new of what it has to tell.
    fn telling<T>(
        &mut self,
        work: impl FnOnce(&HostFiles, &mut Messages) -> Result<T, project::Error>,
    ) -> Result<T> {
        let mut messages = Messages::default();
        let result = work(&self.files, &mut messages);
        messages
            .0
            .retain(|message| self.told.insert(message.to_string()));
        report::tell(&messages);
        Ok(result?)
    }

    fn open(&mut self, inputs: Inputs) {
        if !self.opened.contains_key(&inputs) {
            let opened =
                self.telling(|files, messages| project::open(files, &inputs.files, messages));
            self.opened.insert(inputs, opened);
        }
    }

    fn load(&mut self, inputs: &Inputs, version: Version) {
        let key = (inputs.clone(), version);
        if !self.loaded.contains_key(&key) {
            let loaded = self.load_anew(inputs, version);
            self.loaded.insert(key, loaded);
        }
    }

    fn load_anew(&mut self, inputs: &Inputs, version: Version) -> Result<Loaded> {
        let mut opened = self.opened[inputs].as_ref().map_err(copy_of)?.clone();
        let settings = Settings::new(version, Purpose::Test);
        let built = self.telling(|files, messages| opened.build(files, settings, messages))?;
        let mut start = built.as_ref().and_then(launch::project_start);
        let mut listings = Vec::new();
        if let Some(program) = inputs.game {
            opened
                .discs
                .push(OpenDisc::unsaved("games".as_ref(), Games::BUILT_IN.disc()?));
            start = Some(Start::Basic(program.into()));
            listings = games::coverage();
        }
        ensure!(
            opened.discs.len() <= 2,
            "a test has two drives, and so loads two discs at most"
        );
        let named = self
            .telling(|files, messages| sources::read(files, &inputs.sources, version, messages))?;
        sources::check_current(&named, &opened, version)?;
        let own = built.as_ref().map(debug_sources::of).unwrap_or_default();
        let named = named.iter().flat_map(debug_sources::listings);
        listings.extend(own.listings.into_iter().chain(named).map(Coverage::new));
        Ok(Loaded {
            opened,
            start,
            listings,
            assemblies: own.assemblies,
        })
    }

    fn loaded(&self, beginning: &Beginning) -> Result<&Loaded> {
        let key = (beginning.inputs.clone(), beginning.choice.model.basic());
        self.loaded[&key].as_ref().map_err(copy_of)
    }

    /// The machine as a test begins, and the sources of what it runs.
    pub fn start(
        &self,
        job: &Job,
        choice: &MachineChoice,
    ) -> Result<(Machine, &[Arc<Coverage>], &Assemblies)> {
        let beginning = Beginning::of(job, choice)?;
        let machine = match self.started.get(&beginning) {
            Some(started) => started.as_ref().cloned().map_err(copy_of),
            None => self.start_anew(&beginning),
        };
        let (machine, loaded) = (machine?, self.loaded(&beginning)?);
        Ok((machine, &loaded.listings, &loaded.assemblies))
    }

    fn start_anew(&self, beginning: &Beginning) -> Result<Machine> {
        let (Loaded { opened, start, .. }, (setup, booted)) =
            (self.loaded(beginning)?, &self.booted[&beginning.choice]);
        let mut machine = booted.clone();
        if opened.snapshot.is_some() || !opened.roms.is_empty() {
            machine = machine::switched_on(setup.clone(), opened, None)?;
        }
        for (drive, open) in machine.cpc.drives_mut().iter_mut().zip(&opened.discs) {
            drive.disc = Some(open.disc.clone());
        }
        let mut start = start.clone();
        if let Some((_, tape)) = &opened.tape {
            machine.cpc.cassette_mut().insert(tape.clone());
            if beginning.plays_tape && opened.discs.is_empty() && opened.snapshot.is_none() {
                start = Some(Start::Tape(String::new()));
            }
        }
        machine.autostart(&start.unwrap_or(Start::Nothing))?;
        Ok(machine)
    }

    /// Every file that is read.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.paths()
    }

    pub fn coverage(&self) -> Vec<Arc<Coverage>> {
        let loaded = self.loaded.values().flatten();
        loaded.flat_map(|it| &it.listings).cloned().collect()
    }
}
