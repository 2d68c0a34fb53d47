//! `gavial fmt`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::files::{self, Limit};
use super::listing::ListingArgs;
use super::output::{self, Reported, harmless};
use crate::basic::listing::{Encoding, decode};
use crate::media::kind::FileKind;
use crate::project::listing::formatted;

/// Tidy listings in place, without changing what they do
///
/// Keywords go into capitals, and blanks at the ends of lines go. A listing with no numbers is
/// indented under its labels and in its loops.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial fmt game.bas
  gavial fmt --check *.bas      only name those that would change
  gavial fmt -                  from standard input to standard output")]
pub(super) struct Args {
    /// Listings, in UTF-8
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing; the exit status is 1 if a file is not tidy
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    listing: ListingArgs,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let mut has_failed = false;
    for path in &args.files {
        let outcome = tidy(args, path);
        has_failed |= outcome.is_err();
        output::finish(outcome);
    }
    ensure!(!has_failed, Reported);
    Ok(())
}

fn tidy(args: &Args, path: &Path) -> Result<()> {
    let (old, name) = (files::read(path, Limit::LISTING)?, path.display());
    let decoded = decode(&old, args.listing.encoding);
    let is_plain = FileKind::by_signature(&old) == FileKind::Plain && !old.contains(&0);
    ensure!(
        is_plain
            && decoded.encoding == Encoding::Utf8
            && !decoded.is_lossy
            && !decoded.has_mixed_ends(),
        "{name} is not plain UTF-8 text with one kind of line end, so rewriting it could lose something"
    );
    let text = formatted(&decoded.text, args.listing.version());
    if args.check && text != decoded.text {
        // The status tells, even if nobody reads this.
        let _ = output::print(harmless(format_args!("{name}\n")));
        return Err(Reported.into());
    }
    if args.check || (text == decoded.text && !files::is_standard(path)) {
        return Ok(());
    }
    let end = if decoded.has_returns { "\r\n" } else { "\n" };
    files::write(path, text.replace('\n', end).as_bytes())
}
