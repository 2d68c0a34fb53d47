//! `gavial list`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::files::{self, Limit};
use super::listing::{self, ListingArgs, Report};
use super::output::{self, Reported};
use super::volume::Volume;
use crate::basic::listing::Listing;
use crate::media::file::File;

/// Show a tokenized or ASCII program as LIST would, in UTF-8
///
/// Protected programs too. Bytes that could not be typed back are shown as an escape, such as
/// \{31,0}, which `tokenize` and `build` take.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial list GAME.BAS
  gavial list game.dsk DISC.BAS > menu.bas
  gavial list game.cdt ELEUSIS --model 464")]
pub(super) struct Args {
    /// A program, or a disc or a tape that holds it
    file: PathBuf,
    /// Its name on the disc or the tape
    name: Option<String>,
    #[command(flatten)]
    listing: ListingArgs,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let path = args.file.display().to_string();
    if let Some(name) = &args.name {
        let volume = Volume::open(&args.file)?;
        let member = volume.find(name, &["BAS"])?;
        let is_whole = member.is_whole();
        list(args, &format!("{path}:{}", member.name), &member.file)?;
        ensure!(is_whole, Reported);
        return Ok(());
    }
    let is_volume = files::extension(&args.file) == "dsk" || files::names_tape(&args.file);
    let bytes = match is_volume {
        true => Vec::new(),
        false => files::read(&args.file, Limit::LISTING)?,
    };
    if is_volume || files::is_disc_or_tape(&bytes) {
        let volume = Volume::open(&args.file)?;
        let names: Vec<_> = volume.members.iter().map(|it| it.name.as_str()).collect();
        bail!(
            "say which file of {path} to list. It holds: {}",
            names.join(" ")
        );
    }
    list(args, &path, &File::from_stored(&bytes))
}

fn list(args: &Args, name: &str, file: &File) -> Result<()> {
    let version = args.listing.version();
    if let Some(stored) = listing::tokenized_program(name, file)? {
        if let Some(count) = listing::payload(file, &stored) {
            output::note(format_args!(
                "{name} holds {count} more bytes after its last line, which are not shown"
            ));
        }
        return output::print(stored.program.list(version));
    }
    let listing = Listing::read(&file.content, args.listing.encoding, version);
    Report::new(name.as_ref(), &listing.text).tell(&listing.findings);
    ensure!(!listing.is_refused(), Reported);
    output::print(listing.program.list(version))
}
