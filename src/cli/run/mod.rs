//! `gavial run`, and all of `gavial play` but its disc.

mod capture;
mod discs;
mod driver;
mod follow;
mod media;
mod options;
mod outputs;
mod panel;
mod record;
mod saving;
mod session;
mod start;
mod tape;
mod to_end;
mod watch;
mod window;

use std::path::PathBuf;

use anyhow::{Result, ensure};
pub(super) use driver::Driver;
use media::LoadFlags;
pub(super) use media::Media;
pub(super) use options::Options;
use session::Session;
use watch::Watcher;
use window::OpenWindow;

use super::addresses::AddressArgs;
use super::files::{self, HostFiles};
use super::script::Script;
use super::{output, signals};
use crate::debug::Sources;
use crate::drive::Error;
use crate::drive::autostart::Start;

/// Run a CPC with a project, a listing, a disc, a tape or a snapshot in it
///
/// A project or a listing is put on a disc, with any further files, and run. A disc or a tape
/// starts by itself, unless there is a script. In the window, F1 lists the function keys.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial run --watch                       this folder's project, again at every save
  gavial run game.bas code.bin title.scr   loose files on one disc
  gavial run game.dsk --start LEVEL2       choose the file to start
  gavial run side-a.dsk side-b.dsk         F10 changes the disc
  gavial run --model 464 game.cdt
  gavial run game.bas --record play.test   play, and keep the game as a test
  gavial run --headless --profile sums.bas  where the time goes
  gavial run --headless sums.bas           print the screen when the program ends
  gavial run --headless --script keys.txt game.dsk")]
pub(super) struct Args {
    #[command(flatten)]
    launch: Launch,
    /// Start again whenever one of its files changes, and never write to it
    #[arg(long, conflicts_with_all = ["write", "record"])]
    watch: bool,
}

// What `run` and the debugger share. Clap would show a doc comment here as the command's own.
#[derive(clap::Args)]
pub(super) struct Launch {
    /// A project, loose files, discs, a tape, a snapshot, a ROM, or a .zip, .gz or .m3u of them.
    /// Further discs wait beside the drive [default: this folder's project, if it has one]
    media: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    addresses: AddressArgs,
    /// The file to start, in place of the obvious one; or a command such as '|CPM'
    #[arg(long, value_name = "NAME")]
    start: Option<String>,
}

impl Launch {
    fn load(&self, files: &HostFiles, paths: &[PathBuf], lints: bool) -> Result<Media> {
        let flags = LoadFlags {
            model: self.options.machine.given_model(),
            addresses: self.addresses,
            lints,
        };
        let mut media = Media::load(files, paths, flags)?;
        self.options.refuse_to_overwrite(&files.paths())?;
        if let Some(name) = &self.start {
            media.start = Some(start::named(&media, name)?);
        }
        Ok(media)
    }
}

pub(super) fn main(args: &Args) -> Result<()> {
    let (args, watch) = (&args.launch, args.watch);
    let paths = files::or_current_project(&args.media);
    if paths.is_empty() && (watch || args.start.is_some()) {
        super::wrong_usage("--watch and --start need MEDIA, or a gavial.toml in this folder");
    }
    let load = |files: &HostFiles| args.load(files, &paths, watch);
    args.options.refuse_to_overwrite(&paths)?;
    if !watch {
        return launch(&args.options, load(&HostFiles::default())?);
    }
    let mut watcher = Watcher::new(&paths, &load)?;
    let (mut media, mut window) = (watcher.load_now_or_later(), None);
    loop {
        (media, window) = match run(&args.options, media, None, window, Some(&mut watcher))? {
            Some((media, window)) => (media, Some(window)),
            None if args.options.headless => (watcher.wait(), None),
            None => return Ok(()),
        };
    }
}

pub(super) fn launch(options: &Options, media: Media) -> Result<()> {
    run(options, media, None, None, None).map(drop)
}

/// A run under a debugger, which is given the program's sources. A run that can go back in time saves
/// no disc unless that is asked for.
pub(super) fn debug(
    mut launch: Launch,
    driver: impl FnOnce(Sources) -> Box<dyn Driver>,
) -> Result<()> {
    let paths = files::or_current_project(&launch.media);
    if paths.is_empty() {
        super::wrong_usage("MEDIA is needed, or a gavial.toml in this folder");
    }
    let options = &mut launch.options;
    ensure!(
        options.script.is_none() && options.record.is_none(),
        "--script and --record are for `gavial run`, whose scripts have the debugger's commands too"
    );
    options.read_only = !options.write;
    options.refuse_to_overwrite(&paths)?;
    let media = launch.load(&HostFiles::default(), &paths, false)?;
    let driver = driver(media.sources.clone());
    run(&launch.options, media, Some(driver), None, None).map(drop)
}

/// One run. If it ends because the watched files are saved, it returns what they hold now, and its
/// window for the next run.
fn run(
    options: &Options,
    media: Media,
    debugger: Option<Box<dyn Driver>>,
    window: Option<OpenWindow>,
    watcher: Option<&mut Watcher>,
) -> Result<Option<(Media, OpenWindow)>> {
    let open = |path| Script::open(path, options.monitor, !options.headless, &media.sources);
    let script = options.script.as_deref().map(open).transpose()?;
    let start = match (&media.start, &script) {
        (Some(start), _) => start.clone(),
        (None, Some(_)) => Start::Nothing,
        (None, None) => start::obvious(&media),
    };
    let mut driver = debugger.or(script.map(|script| Box::new(script) as Box<dyn Driver>));
    let _signals = signals::Deferred::new();
    let is_watched = watcher.is_some();
    let mut session = Session::new(options, media, &start, is_watched)?;
    if session.media.are_games && !options.headless && driver.is_none() && options.record.is_none()
    {
        start::wait_at_random(&mut session.machine);
    }
    let mut starting = start.routine(&session.machine);
    // A test begins when the tape has loaded, so a recording does too, and so does debugging.
    let is_debugged = driver.is_some() && options.script.is_none();
    if (options.record.is_some() || is_debugged) && matches!(start, Start::Tape(_)) {
        starting = starting.await_tape();
    }
    let mut outcome = match session.perform(starting) {
        // The screen says what went wrong, and there is someone to see it.
        Ok(Err(Error::NotStarted(_))) if !options.headless && driver.is_none() && !is_watched => {
            Ok(())
        }
        Ok(started) => started.map_err(|error| session.media.explain(error)),
        Err(halt) => Err(halt.into()),
    };
    session.start_clock(options.time_limit(driver.is_some()));
    if options.headless {
        outcome = outcome.and_then(|()| match &mut driver {
            Some(driver) => match session.perform(&mut **driver) {
                Ok(ended) => ended.map_err(|error| session.place_reset(error)),
                Err(halt) => Err(session.explain(halt, Some(&**driver))),
            },
            None => to_end::run(&mut session),
        });
    }
    // Under --watch, a failure is told, and the next save is awaited.
    if is_watched && outcome.is_err() {
        output::finish(std::mem::replace(&mut outcome, Ok(())));
        driver = None;
    }
    if !options.headless && outcome.is_ok() {
        let window = match window {
            Some(window) => Ok(window.reused_for(&session)),
            None => OpenWindow::open(options, &session),
        };
        match window {
            Ok(window) => return window.show(session, driver, watcher),
            Err(error) => outcome = Err(error),
        }
    }
    session.finish(outcome, None).map(|()| None)
}
