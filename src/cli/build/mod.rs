//! `gavial build`.

mod page;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::disc::FormatFlag;
use super::files::{self, HostFiles};
use super::listing::{self, AddressArgs, ListingArgs};
use super::report;
use crate::games::Games;
use crate::media::kind::Kind;
use crate::project::{self, Built, Item, Project, Purpose, Settings};

/// Put a project, or listings and other files, on a disc, on a tape or in a web page
///
/// A project is a folder with a gavial.toml. Of loose files, a .bas is tokenized, and one with an
/// AMSDOS header keeps it. Text in a .txt, .asc, .csv, .tsv or .dat is stored as ASCII. Anything
/// else is stored as a binary that loads at &4000, or at &C000 if it is a .scr.
///
/// A page is one .html file with a whole CPC in it, on the free ROMs. It can also be made of discs
/// or a tape.
#[derive(clap::Args)]
#[command(mut_arg("output", |it| it.help("The .dsk, .hfe, .cdt, .csw, .wav or .html to write")))]
#[command(after_help = "Examples:
  gavial build -o game.dsk                       this folder's project, or else the games
  gavial build -o games.wav --baud 1000          the same, to play into a 464
  gavial build -o games.html                     the same, to play in a browser
  gavial build menu.bas game.bas title.scr -o mine.dsk
  gavial build code.bin --load 0x8000 --exec 0x8000 -o code.cdt
  gavial build game.bas --strip --strict --model 464 -o mine.cdt")]
pub(super) struct Args {
    /// A project, or files in the order for a tape [default: this folder's project, or the games]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    addresses: AddressArgs,
    /// Leave out comments and needless blanks
    #[arg(long)]
    strip: bool,
    /// Build nothing if lint finds an error
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Baud {
    #[value(name = "1000")]
    Safe = 1000,
    #[value(name = "2000")]
    Fast = 2000,
}

/// The disc or the tape to write.
#[derive(clap::Args)]
pub(super) struct Target {
    /// The .dsk, .hfe, .cdt, .csw or .wav to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// A disc's format
    #[arg(long, default_value = "data", ignore_case = true)]
    format: FormatFlag,
    /// A tape's speed
    #[arg(long, default_value = "2000")]
    baud: Baud,
}

impl Target {
    pub fn purpose(&self) -> Result<Purpose> {
        match Kind::by_extension(&files::extension(&self.output)) {
            kind if kind.is_disc() => Ok(Purpose::Disc),
            kind if kind.is_tape() => Ok(Purpose::Tape),
            _ => bail!(
                "cannot tell what {} is to be: end it in .dsk, .hfe, .cdt, .csw or .wav",
                self.output.display()
            ),
        }
    }

    pub fn write(&self, items: &[Item]) -> Result<()> {
        let path = &self.output;
        let context = || format!("cannot build {}", path.display());
        if self.purpose()? == Purpose::Tape {
            let tape = project::tape(items, self.baud as u32).with_context(context)?;
            return files::write_tape(path, &tape);
        }
        let disc = project::disc(items, self.format.into()).with_context(context)?;
        files::write_disc(path, &disc)
    }
}

pub(super) fn main(args: &Args) -> Result<()> {
    let sources = listing::or_current_project(&args.sources);
    args.check_inputs(&sources)?;
    if matches!(&*files::extension(&args.target.output), "html" | "htm") {
        return page::write(args, &sources);
    }
    let purpose = args
        .target
        .purpose()
        .map_err(|error| anyhow!("{error}, or in .html"))?;
    if sources.is_empty() {
        return args.target.write(&Games::BUILT_IN.items()?);
    }
    let files = HostFiles::default();
    let mut project = report::telling(|messages| Project::named(&files, &sources, messages))?;
    let built = args.build(&mut project, &files, purpose)?;
    args.check_inputs(&files.paths())?;
    args.target.write(&built.items)
}

impl Args {
    fn check_inputs(&self, paths: &[PathBuf]) -> Result<()> {
        let mut paths = paths.iter();
        paths.try_for_each(|path| files::ensure_distinct(path, &self.target.output))
    }

    fn build(&self, project: &mut Project, files: &HostFiles, purpose: Purpose) -> Result<Built> {
        give_addresses(project, self.addresses)?;
        let settings = Settings {
            strip: self.strip,
            is_strict: self.strict,
            lints: true,
            ..self.listing.settings(project, purpose)
        };
        report::telling(|messages| project.build(files, settings, messages))
    }
}

/// `--load` and `--exec` are for the one binary among loose files.
pub(super) fn give_addresses(project: &mut Project, addresses: AddressArgs) -> Result<()> {
    if addresses.load.is_none() && addresses.exec.is_none() {
        return Ok(());
    }
    ensure!(
        !project.has_manifest,
        "a project has its addresses in its manifest, as `load` and `exec`"
    );
    let is_binary = |path: &Path| {
        !["bas", "txt", "asc", "csv", "tsv"].contains(&files::extension(path).as_str())
    };
    let mut binaries: Vec<_> = project
        .entries
        .iter_mut()
        .filter(|it| is_binary(&it.path))
        .collect();
    // A screen has its own address.
    if binaries.len() > 1 {
        binaries.retain(|it| files::extension(&it.path) != "scr");
    }
    let count = binaries.len();
    let [binary] = &mut binaries[..] else {
        bail!(
            "--load and --exec are for one binary, and there are {count}: a gavial.toml gives each file its own"
        );
    };
    (binary.load, binary.exec) = (addresses.load, addresses.exec);
    Ok(())
}
