//! What goes into the machine: a project, discs, a tape, a snapshot or ROMs; and the machine that
//! suits them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::{Options, saving};
use crate::basic::program::Program;
use crate::cli::build::give_addresses;
use crate::cli::files::HostFiles;
use crate::cli::listing::{AddressArgs, model_of};
use crate::cli::{machine, output, report};
use crate::cpc::CrtcType;
use crate::debug::{Assemblies, Assembly, Source, Sources};
use crate::drive::autostart::Start;
use crate::drive::{self, Error, Machine, Model, Reset};
use crate::media::disc::Disc;
use crate::media::snapshot::Snapshot;
use crate::media::tape::Signal;
use crate::project::{self, Built, OpenDisc, Opened, Purpose, Settings};

#[derive(Default)]
pub(in crate::cli) struct Media {
    /// That of the first file.
    name: PathBuf,
    /// All that were named, if a test that loads them gets the same: no flag gives an address.
    pub(super) paths: Vec<PathBuf>,
    /// What the window and new files are called after.
    title: PathBuf,
    /// The first is in drive A.
    pub(super) discs: Vec<OpenDisc>,
    pub(super) tape: Option<Arc<Signal>>,
    pub(super) snapshot: Option<(PathBuf, Snapshot)>,
    roms: Vec<(PathBuf, Vec<u8>)>,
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
pub(super) struct Loading {
    pub model: Option<Model>,
    pub addresses: AddressArgs,
    /// Whether lint's findings are shown for loose files too, as they are for a project.
    pub lints: bool,
}

/// The model that what was opened asks for.
pub(in crate::cli) fn own_model(opened: &Opened) -> Option<Model> {
    let of_snapshot = opened
        .snapshot
        .as_ref()
        .map(|(_, snapshot)| Model::of(snapshot));
    of_snapshot.or(opened.project.as_ref().and_then(model_of))
}

/// How a project is started.
pub(in crate::cli) fn start_of(built: &Built) -> Option<Start> {
    built.first_program().map(|item| {
        let name = item.name.to_ascii_uppercase();
        if item.is_basic() {
            Start::Basic(name)
        } else {
            Start::Command(format!("run\"{name}"))
        }
    })
}

/// A project's listings. A tokenized file has no lines that an editor could show.
pub(in crate::cli) fn sources_of(built: &Built) -> Vec<Arc<Source>> {
    let texts = built.programs.iter().filter(|it| it.is_text());
    texts
        .map(|it| Source::mapped(it.name.clone(), &it.listing, Some(&it.map)))
        .collect()
}

pub(in crate::cli) fn assemblies_of(built: &Built) -> Assemblies {
    let assembled = built.routines.iter().filter_map(|routine| {
        let (stem, program) = (routine.stem.clone(), routine.program.clone()?);
        Some(Assembly { stem, program })
    });
    Assemblies(assembled.collect())
}

impl Media {
    /// The built-in games, starting with this one of their programs.
    pub fn games(disc: Disc, program: &str) -> Self {
        let name = PathBuf::from("games");
        Self {
            start: Some(Start::Basic(program.into())),
            are_games: true,
            discs: vec![OpenDisc {
                disc: Arc::new(disc),
                name: name.clone(),
                image: None,
            }],
            title: name.clone(),
            name,
            ..Self::default()
        }
    }

    pub(super) fn load(files: &HostFiles, paths: &[PathBuf], loading: Loading) -> Result<Self> {
        let mut opened = report::telling(|messages| project::open(files, paths, messages))?;
        let name = paths.first().cloned().unwrap_or_else(|| "gavial".into());
        let (model, mut title) = (loading.model.or(own_model(&opened)), name.clone());
        let mut settings = Settings::new(model.unwrap_or_default().basic(), Purpose::Run);
        if let Some(project) = &mut opened.project {
            give_addresses(project, loading.addresses)?;
            settings.lints = loading.lints || project.has_manifest;
            if project.has_manifest {
                title = format!("{}.toml", project.name.replace(['/', '\\'], "")).into();
            }
        }
        let built = report::telling(|messages| opened.build(files, settings, messages))?;
        Ok(Self {
            name,
            paths: if loading.addresses.load.or(loading.addresses.exec).is_none() {
                paths.to_vec()
            } else {
                Vec::new()
            },
            title,
            model,
            discs: opened.discs,
            tape: opened.tape.map(|(_, signal)| signal),
            snapshot: opened.snapshot,
            roms: opened.roms,
            sources: Sources {
                listings: built.iter().flat_map(sources_of).collect(),
                assemblies: built.as_ref().map(assemblies_of).unwrap_or_default(),
            },
            start: built.as_ref().and_then(start_of),
            own_start: built.as_ref().and_then(start_of),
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
        let snapshot = self.snapshot.as_ref().map(|(_, snapshot)| snapshot);
        let model = self.model.unwrap_or(options.machine.model());
        let wants_drive = !self.discs.is_empty()
            || options.drive_b.is_some()
            // A test's machine always has one.
            || options.record.is_some()
            || snapshot.is_some_and(drive::had_disc_rom);
        let setup = machine::setup(model, options.machine.roms(), wants_drive)?;
        let mut setup = options.machine.expansions.fit(setup)?;
        setup.crtc = options
            .crtc
            .or(snapshot.and_then(CrtcType::of))
            .unwrap_or_default();
        let mut machine = switched_on(setup, &self.roms, self.snapshot.as_ref())?;
        if let Some(tape) = &self.tape {
            machine.cpc.cassette_mut().insert(tape.clone());
        }
        Ok(machine)
    }
}

/// With these expansion ROMs, and resumed if there is a snapshot.
pub(in crate::cli) fn switched_on(
    mut setup: drive::Setup,
    roms: &[(PathBuf, Vec<u8>)],
    snapshot: Option<&(PathBuf, Snapshot)>,
) -> Result<Machine> {
    let name = |path: &Path| path.display().to_string();
    for (path, image) in roms {
        setup = setup
            .with_rom_in_free_slot(image)
            .with_context(|| name(path))?;
    }
    let Some((path, snapshot)) = snapshot else {
        return Ok(setup.power_on());
    };
    let machine = setup.suited_to(snapshot).power_on();
    let machine = machine.resumed(snapshot).with_context(|| name(path))?;
    if machine.was_adapted_to(snapshot) {
        output::note(format!(
            "{} was made on other ROMs, and goes on with the free ones. If it goes wrong, give \
             its own with --roms",
            name(path)
        ));
    }
    Ok(machine)
}
