//! `gavial list`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::files::HostFiles;
use super::listing::ListingArgs;
use super::output::{self, Reported};
use super::report;
use super::volume::Volume;
use crate::media::file::File;
use crate::project::listing::tokenized;
use crate::project::{self, Opened};

/// Show a tokenized or ASCII program as LIST would, in UTF-8
///
/// Protected programs too. Bytes that could not be typed back are shown as an escape, such as
/// \{31,0}, which `tokenize` and `build` take.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial list GAME.BAS
  gavial list game.dsk DISC.BAS > menu.bas
  gavial list game.sna                       the program in its memory
  gavial list game.cdt ELEUSIS --model 464")]
pub(super) struct Args {
    /// A program, or a disc, a tape, a snapshot, a project or a zip that holds it
    file: PathBuf,
    /// Its name there
    name: Option<String>,
    #[command(flatten)]
    listing: ListingArgs,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let (path, files) = (&args.file, HostFiles::default());
    let opened =
        report::telling(|messages| project::open(&files, std::slice::from_ref(path), messages))?;
    if let (None, Some((name, bytes))) = (&args.name, lone_file(&opened)) {
        return list(args, name, &File::from_stored(bytes));
    }
    let is_image = !opened.discs.is_empty() || opened.tape.is_some();
    let volume = Volume::of(path, opened, &args.listing)?;
    let mut programs = volume.members.iter().filter(|it| it.file.is_basic());
    let member = match (&args.name, programs.next(), programs.next()) {
        (Some(name), ..) => volume.find(name, &["BAS"])?,
        (None, Some(only), None) if !is_image => only,
        (None, ..) => {
            let names: Vec<_> = volume.members.iter().map(|it| it.name.as_str()).collect();
            bail!(
                "say which file of {} to list. It holds: {}",
                volume.name,
                names.join(" ")
            );
        }
    };
    let is_whole = member.is_whole();
    let listed = list(
        args,
        format!("{}:{}", volume.name, member.name).as_ref(),
        &member.file,
    );
    // A closed pipe must not hide the damage.
    ensure!(
        is_whole || listed.as_ref().is_err_and(|it| !output::is_closed_pipe(it)),
        Reported
    );
    listed
}

/// The name and the content, if one loose file is all that was opened.
fn lone_file(opened: &Opened) -> Option<(&Path, &[u8])> {
    let project = opened.project.as_ref()?;
    match &project.entries[..] {
        [only] => Some((&only.path, only.content()?)),
        _ => None,
    }
}

fn list(args: &Args, name: &Path, file: &File) -> Result<()> {
    let version = args.listing.version();
    let Some(stored) = report::telling(|messages| tokenized::program(name, file, messages))? else {
        let compiled = args.listing.compile(name, &file.content)?;
        return output::print(compiled.listing.program.list(version));
    };
    if let Some(count) = tokenized::payload(file, &stored) {
        output::note(format_args!(
            "{} holds {count} more bytes after its last line, which are not shown",
            name.display()
        ));
    }
    output::print(stored.program.list(version))
}
