//! What goes into the machine: a project, discs, a tape, a snapshot or ROMs; and the machine that
//! suits them.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::{Options, saving};
use crate::basic::program::Program;
use crate::cli::addresses::AddressArgs;
use crate::cli::files::HostFiles;
use crate::cli::{debug_sources, machine, report};
use crate::debug::{Source, Sources};
use crate::drive::autostart::Start;
use crate::drive::{self, Error, Machine, Model, Reset};
use crate::host::launch;
use crate::media::disc::Disc;
use crate::project::{self, OpenDisc, Opened, Purpose, Settings};

#[derive(Default)]
pub(in crate::cli) struct Media {
    /// That of the first file.
    name: PathBuf,
    /// All that were named, if a test that loads them gets the same: no flag gives an address.
    pub(super) paths: Vec<PathBuf>,
    /// What the window and new files are called after.
    title: PathBuf,
    /// Its first disc is in drive A.
    pub(super) opened: Opened,
    model: Option<Model>,
    /// Those of a project.
    pub(super) sources: Sources,
    /// What to start whether or not there is a script.
    pub(super) start: Option<Start>,
    /// What starts when `--start` is not given.
    pub(super) own_start: Option<Start>,
    pub(super) are_games: bool,
}

/// What the flags say of how to load.
#[derive(Clone, Copy, Default)]
pub(super) struct LoadFlags {
    pub model: Option<Model>,
    pub addresses: AddressArgs,
    /// Whether lint's findings are shown for loose files too, as they are for a project.
    pub lints: bool,
}

impl Media {
    /// The built-in games, starting with this one of their programs.
    pub fn games(disc: Disc, program: &str) -> Self {
        let name = PathBuf::from("games");
        Self {
            start: Some(Start::Basic(program.into())),
            are_games: true,
            opened: Opened {
                discs: vec![OpenDisc::unsaved(&name, disc)],
                ..Opened::default()
            },
            title: name.clone(),
            name,
            ..Self::default()
        }
    }

    pub(super) fn load(files: &HostFiles, paths: &[PathBuf], flags: LoadFlags) -> Result<Self> {
        let mut opened = report::telling(|messages| project::open(files, paths, messages))?;
        let name = paths.first().cloned().unwrap_or_else(|| "gavial".into());
        let (model, mut title) = (flags.model.or(launch::own_model(&opened)), name.clone());
        let mut settings = Settings::new(model.unwrap_or_default().basic(), Purpose::Run);
        if let Some(project) = &mut opened.project {
            flags.addresses.give_to(project)?;
            settings.lints = flags.lints || project.has_manifest;
            if project.has_manifest {
                title = format!("{}.toml", project.name.replace(['/', '\\'], "")).into();
            }
        }
        let built = report::telling(|messages| opened.build(files, settings, messages))?;
        let start = built.as_ref().and_then(launch::project_start);
        Ok(Self {
            name,
            paths: if flags.addresses.are_given() {
                Vec::new()
            } else {
                paths.to_vec()
            },
            title,
            model,
            opened,
            sources: built.as_ref().map(debug_sources::of).unwrap_or_default(),
            own_start: start.clone(),
            start,
            are_games: false,
        })
    }

    /// For the window's title, and for the names of new files.
    pub(super) fn stem(&self) -> String {
        saving::stem(&self.title)
    }

    /// The author's file and line, if this line of the program in memory is a listing's. Otherwise
    /// the file that was run.
    pub(super) fn place_of(&self, machine: &Machine, line: Option<u16>) -> String {
        self.place_in(&machine.program(), line)
    }

    /// The same for a reset, which has wiped the program.
    pub(super) fn place_of_reset(&self, reset: &Reset) -> String {
        self.place_in(&reset.program, reset.line)
    }

    fn place_in(&self, program: &Program, line: Option<u16>) -> String {
        let place = line.and_then(|line| Source::place_of(&self.sources.listings, program, line));
        place.unwrap_or_else(|| self.name.display().to_string())
    }

    /// Names the file in the errors that are about it.
    pub(super) fn explain(&self, error: Error) -> anyhow::Error {
        match error {
            Error::NotStarted(_) | Error::Snapshot(_) => {
                anyhow!(error).context(self.name.display().to_string())
            }
            _ => error.into(),
        }
    }

    /// Just switched on, or resumed, with the tape in it. The discs are the session's to insert.
    pub(super) fn machine(&self, options: &Options) -> Result<Machine> {
        let snapshot = self.opened.snapshot.as_ref().map(|(_, snapshot)| snapshot);
        let model = self.model.unwrap_or(options.machine.model());
        let wants_drive = !self.opened.discs.is_empty()
            || options.drive_b.is_some()
            // A test's machine always has one.
            || options.record.is_some()
            || snapshot.is_some_and(drive::had_disc_rom);
        let setup = machine::setup(model, options.machine.roms(), wants_drive)?;
        let setup = options.machine.expansions.fit(setup)?;
        let mut machine = machine::switched_on(setup, &self.opened, options.crtc)?;
        if let Some((_, tape)) = &self.opened.tape {
            machine.cpc.cassette_mut().insert(tape.clone());
        }
        Ok(machine)
    }
}
