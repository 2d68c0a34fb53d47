//! `gavial check`.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};

use super::listing::ListingArgs;
use super::machine::MachineArgs;
use super::output::{self, Reported};
use super::{destination, files};
use crate::drive::Setup;

use crate::games::check::{Check, Fault, Progress, article, default_games};
use crate::games::{self, Game, Games};
use crate::media::disc::Disc;
use crate::media::filesystem::{self, Format};
use crate::project::{self, Item};
use crate::testing::model::Failure;

/// Play the BASIC games on the emulator, and compare every step with the Rust reference
///
/// It types good moves, bad moves and nonsense, reads each answer from the screen, and times it.
/// A difference is shrunk to a short game and shown with its seed, its keys, both answers and the
/// screen; the exit status is then 1.
///
/// With --listing it checks anyone's Eleusis, knowing only what the magazine's article fixes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial check
  gavial check casse-code --exhaustive --model 464
  gavial check eleusis --disc mine.dsk --save bug.test
  gavial check eleusis --seed 17 --games 1
  gavial check eleusis --listing original.bas --opening '\\n'")]
pub(super) struct Args {
    /// The game to check [default: all]
    game: Option<Game>,
    /// Check this disc's games, not the built-in ones
    #[arg(long)]
    disc: Option<PathBuf>,
    /// Check this listing of Eleusis against the magazine's article
    #[arg(long, value_name = "FILE", conflicts_with_all = ["disc", "exhaustive", "save", "coverage", "lcov"])]
    listing: Option<PathBuf>,
    /// Keys to type once that listing first waits, with \n for RETURN
    #[arg(
        long,
        value_name = "KEYS",
        requires = "listing",
        allow_hyphen_values = true
    )]
    opening: Option<String>,
    /// How many games of chance to play [default: 60 of each Eleusis, 42 of Casse-code]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,
    /// The first game's seed; each game has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also play every Eleusis rule, every Facile secret, and 300 secrets at each other level
    #[arg(long)]
    exhaustive: bool,
    /// Save a difference as a test for `gavial test`, with a copy of the disc beside it
    #[arg(long, value_name = "FILE.test")]
    save: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    coverage: super::coverage::Args,
}

impl clap::ValueEnum for Game {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()))
    }
}

impl Progress for ProgressBar {
    fn expect(&self, games: u64) {
        self.inc_length(games);
    }

    fn advance(&self, games: u64) {
        self.inc(games);
    }
}

pub(super) fn main(args: &Args) -> Result<()> {
    let setup = args.machine.setup()?;
    if let Some(path) = &args.listing {
        return check_listing(args, path, &setup);
    }
    let mut games = args.game.map_or(Game::ALL.into(), |game| vec![game]);
    let disc = match &args.disc {
        Some(path) => files::read_disc(path)?,
        None => Games::BUILT_IN.disc()?,
    };
    // A disc need not hold the magazine's listing, unless that is asked for.
    games.retain(|&game| game != Game::Js49 || args.game.is_some() || holds(&disc, game));
    if let Some(path) = &args.disc
        && let Some(game) = games.iter().find(|&&game| !holds(&disc, game))
    {
        let (path, name) = (path.display(), game.program());
        bail!("{path} has no {name}.BAS, which is {game}");
    }
    if let Some(test) = &args.save {
        let is_test = files::extension(test) == "test";
        ensure!(is_test, "{}: a test's name ends in .test", test.display());
    }
    for output in args.save.iter().chain(&args.coverage.lcov) {
        destination::check(output, &args.disc)?;
    }
    let coverage = args
        .coverage
        .is_wanted()
        .then(games::coverage)
        .unwrap_or_default();
    let (bar, is_abandoned) = (progress_bar(), AtomicBool::new(false));
    let run = |game| {
        let check = Check {
            setup: &setup,
            disc: &disc,
            seed: args.seed,
            games: args.games.unwrap_or(default_games(game)),
            exhaustive: args.exhaustive,
            shrinks: true,
            coverage: &coverage,
            progress: &bar,
            is_abandoned: &is_abandoned,
        };
        check.run(game)
    };
    // Side by side, so that one game has the cores that the other leaves idle.
    let told = thread::scope(|scope| {
        let runs: Vec<_> = games
            .iter()
            .map(|&game| scope.spawn(move || run(game)))
            .collect();
        let mut told = Ok(());
        for (&game, run) in games.iter().zip(runs) {
            match run.join().unwrap_or_else(|panic| resume_unwind(panic)) {
                // A reader that has gone must not hide a difference in the next game.
                Ok(tally) => {
                    told = told.and(bar.suspend(|| output::print(format_args!("{game}: {tally}"))));
                }
                Err(fault) => {
                    is_abandoned.store(true, Relaxed);
                    bar.finish_and_clear();
                    return Err(report(args, game, &fault, &disc));
                }
            }
        }
        Ok(told)
    })?;
    bar.finish_and_clear();
    args.coverage.report(&coverage).and(told)
}

fn holds(disc: &Disc, game: Game) -> bool {
    let name = format!("{}.BAS", game.program()).parse();
    name.is_ok_and(|name| filesystem::read(disc, name).is_ok())
}

fn check_listing(args: &Args, path: &Path, setup: &Setup) -> Result<()> {
    if args.game == Some(Game::CasseCode) {
        let message = "--listing is for Eleusis; check another Casse-code with --disc\n";
        clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
    }
    let (shown, name) = (path.display(), Game::Eleusis.program());
    let source = ListingArgs::for_model(args.machine.model()).load(path)?;
    let missing = article::missing_variables(&source.listing.program).join(", ");
    ensure!(
        missing.is_empty(),
        "{shown} lacks {missing}, which the article's program has"
    );
    let disc = project::disc(
        &[Item::new(format!("{name}.BAS"), source.file())],
        Format::Data,
    )?;
    let bar = progress_bar();
    let check = Check {
        setup,
        disc: &disc,
        seed: args.seed,
        games: args.games.unwrap_or(default_games(Game::Eleusis)),
        exhaustive: false,
        shrinks: false,
        coverage: &[],
        progress: &bar,
        is_abandoned: &AtomicBool::new(false),
    };
    let opening = args.opening.as_deref().unwrap_or("").replace("\\n", "\n");
    let checked = check.run_listing(name, &opening);
    bar.finish_and_clear();
    match checked {
        Ok(tally) => output::print(output::harmless(format_args!("{shown}: {tally}"))),
        Err(fault) => {
            // A reader that has gone must not turn a difference into a success.
            let _ = output::print(output::harmless(format_args!("{shown}: {fault}\n")));
            bail!("{shown} differs from the article")
        }
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn report(args: &Args, game: Game, fault: &Fault, disc: &Disc) -> anyhow::Error {
    // A reader that has gone must not turn a difference into a success.
    let _ = output::print(output::harmless(format_args!("{game}: {fault}\n")));
    output::error(&anyhow::anyhow!("{game} differs from the reference"));
    let saved = match (&args.save, fault) {
        (Some(test), Fault::Differs(failure)) => save(failure, test, disc),
        _ => Ok(()),
    };
    saved.err().unwrap_or(Reported.into())
}

/// The disc's name is one that no other file is likely to have.
fn save(failure: &Failure, test: &Path, disc: &Disc) -> Result<()> {
    let copy = test.with_extension("test.dsk");
    let name = copy.file_name().unwrap_or_default().to_string_lossy();
    files::write(&copy, &disc.to_dsk())?;
    files::write(test, failure.to_test(&name).as_bytes())?;
    output::note(format_args!(
        "saved {} and {}",
        test.display(),
        copy.display()
    ));
    Ok(())
}
