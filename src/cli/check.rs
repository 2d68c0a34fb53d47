//! `gavial check`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::machine::MachineArgs;
use super::output::{self, Reported};
use super::{destination, files};
use crate::build::games::Games;
use crate::check::{Check, Fault, Game, Progress};
use crate::media::disc::Disc;
use crate::testing::games;
use crate::testing::model::Failure;

/// Play the BASIC games on the emulator, and compare every step with the Rust reference
///
/// It types good moves, bad moves and nonsense, reads each answer from the screen, and times it.
/// A difference is shrunk to a short game and shown with its seed, its keys, both answers and the
/// screen; the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial check
  gavial check casse-code --exhaustive --model 464
  gavial check eleusis --disc mine.dsk --save bug.test
  gavial check eleusis --seed 17 --games 1")]
pub(super) struct Args {
    /// The game to check [default: both]
    game: Option<GameFlag>,
    /// Check this disc's games, not the built-in ones
    #[arg(long)]
    disc: Option<PathBuf>,
    /// How many games of chance to play [default: 60 of Eleusis, 42 of Casse-code]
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameFlag {
    Eleusis,
    CasseCode,
}

impl Progress for ProgressBar {
    fn expect(&self, games: u64) {
        self.set_length(games);
    }

    fn advance(&self, games: u64) {
        self.inc(games);
    }
}

pub(super) fn main(args: &Args) -> Result<()> {
    let setup = args.machine.setup()?;
    let disc = match &args.disc {
        Some(path) => files::read_disc(path)?,
        None => Games::BUILT_IN.disc()?,
    };
    let games: &[Game] = match args.game {
        None => &Game::ALL,
        Some(GameFlag::Eleusis) => &[Game::Eleusis],
        Some(GameFlag::CasseCode) => &[Game::CasseCode],
    };
    if let Some(test) = &args.save {
        let is_test = files::extension(test) == "test";
        ensure!(is_test, "{}: a test's name ends in .test", test.display());
    }
    for output in args.save.iter().chain(&args.coverage.lcov) {
        destination::check(output, &args.disc)?;
    }
    if let Some(path) = &args.disc {
        for game in games {
            let (shown, name) = (path.display(), game.program());
            ensure!(
                game.is_on(&disc),
                "{shown} has no {name}.BAS, which is {game}"
            );
        }
    }
    let coverage = (args.coverage.is_wanted().then(games::coverage)).unwrap_or_default();
    for &game in games {
        let bar = progress_bar(game);
        let check = Check {
            setup: &setup,
            disc: &disc,
            seed: args.seed,
            games: args.games.unwrap_or(game.default_games()),
            exhaustive: args.exhaustive,
            shrinks: true,
            coverage: &coverage,
            progress: &bar,
        };
        let result = check.run(game);
        bar.finish_and_clear();
        match result {
            Ok(tally) => output::print(format_args!("{game}: {tally}"))?,
            Err(fault) => return report(args, game, &fault, &disc),
        }
    }
    args.coverage.report(&coverage)
}

fn progress_bar(game: Game) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::no_length()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(game.to_string())
}

fn report(args: &Args, game: Game, fault: &Fault, disc: &Disc) -> Result<()> {
    // A reader that has gone must not turn a difference into a success.
    let _ = output::print(output::harmless(format_args!("{game}: {fault}\n")));
    output::error(&anyhow::anyhow!("{game} differs from the reference"));
    if let (Some(test), Fault::Differs(failure)) = (&args.save, fault) {
        save(failure, test, disc)?;
    }
    Err(Reported.into())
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
