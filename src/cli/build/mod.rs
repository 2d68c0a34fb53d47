//! `gavial build`.

mod page;

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::addresses::AddressArgs;
use super::files::{self, HostFiles};
use super::listing::ListingArgs;
use super::report;
use super::target::Target;
use crate::games::Games;
use crate::project::{Built, Project, Purpose, Settings};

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

pub(super) fn main(args: &Args) -> Result<()> {
    let sources = files::or_current_project(&args.sources);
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
        self.addresses.give_to(project)?;
        let settings = Settings {
            strip: self.strip,
            is_strict: self.strict,
            lints: true,
            ..self.listing.settings(project, purpose)
        };
        report::telling(|messages| project.build(files, settings, messages))
    }
}
