//! `gavial disc get`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::files;
use crate::cli::output::{self, Reported};
use crate::cli::volume::{Member, Volume};
use crate::media::name::IMPLIED_EXTENSIONS;

/// Copy a file, or all of them, from a disc or a tape
///
/// Of a damaged file, what can be read is written, with zeros for the rest; the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial disc get game.dsk TITLE.SCR -o title.scr
  gavial disc get game.dsk 3:NOTES.TXT -o notes.txt     a file of user 3
  gavial disc get game.cdt --all --keep-header -o files")]
pub(super) struct Args {
    /// A disc, a tape, or anything else that `run` takes
    disc: PathBuf,
    /// As `disc ls` shows it, in any letter case
    #[arg(required_unless_present = "all")]
    name: Option<String>,
    /// Every file, into the folder OUT
    #[arg(long, conflicts_with = "name")]
    all: bool,
    /// The file to write, a folder to write it in, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The file as it is stored: with its AMSDOS header, or text with its &1A and padding
    #[arg(long)]
    keep_header: bool,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let volume = Volume::open(&args.disc)?;
    let members = match &args.name {
        Some(name) => vec![volume.find(name, &IMPLIED_EXTENSIONS)?],
        None => {
            ensure!(
                !files::is_standard(&args.output),
                "--all fills a folder, and - is standard output"
            );
            files::make_folder(&args.output)?;
            volume.members.iter().collect()
        }
    };
    let mut taken = HashSet::new();
    let paths: Vec<_> = members
        .iter()
        .map(|member| {
            if args.output.is_dir() {
                args.output.join(host_name(member, &mut taken))
            } else {
                args.output.clone()
            }
        })
        .collect();
    paths
        .iter()
        .try_for_each(|path| files::ensure_distinct(&args.disc, path))?;
    let mut are_whole = true;
    for (member, path) in members.iter().zip(&paths) {
        are_whole &= member.is_whole();
        // A closed pipe must not hide the damage.
        match write(args, member, path) {
            Err(error) if output::is_closed_pipe(&error) => {}
            written => written?,
        }
    }
    ensure!(are_whole, Reported);
    Ok(())
}

fn write(args: &Args, member: &Member, path: &Path) -> Result<()> {
    let bytes = if args.keep_header {
        &member.stored
    } else {
        member.file.exact_content()
    };
    files::write(path, bytes)
}

/// A plain file name on any system, and not one of `taken`, even where letter case does not count.
fn host_name(member: &Member, taken: &mut HashSet<String>) -> String {
    const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
    let safe = |it: char| {
        if it.is_ascii_alphanumeric() || ".-_+#!&@".contains(it) {
            it
        } else {
            '_'
        }
    };
    let mut name: String = member
        .name
        .trim_end_matches('.')
        .chars()
        .map(safe)
        .collect();
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .to_ascii_uppercase();
    let is_device = DEVICES.contains(&stem.trim_end_matches(|it: char| it.is_ascii_digit()));
    if stem.is_empty() || stem.starts_with('-') || is_device {
        name.insert(0, '_');
    }
    if member.user() != 0 {
        name = format!("user{}-{name}", member.user());
    }
    let (mut unique, mut count) = (name.clone(), 1);
    while !taken.insert(unique.to_ascii_uppercase()) {
        count += 1;
        unique = format!("{name}~{count}");
    }
    unique
}
