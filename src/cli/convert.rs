//! `gavial convert`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::files;
use super::listing::ListingArgs;
use super::output::{self, Reported};
use super::target::Target;
use super::volume::{Member, Volume};
use crate::basic::Version;
use crate::basic::program::Program;
use crate::basic::syntax::Statement;
use crate::drive::autostart::{self, Start};
use crate::media::kind::FileKind;
use crate::media::name::{FileName, IMPLIED_EXTENSIONS};
use crate::media::tape;
use crate::project::{Item, Purpose, fitted_name};

/// Turn a disc or a tape into another image, or put the files of one on the other
///
/// From disc to disc and from tape to tape, all is kept. Between the two, the files are copied: on a
/// tape, the one that starts the disc comes first, and then what it loads.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial convert game.dsk -o game.hfe      for a Gotek
  gavial convert game.cdt -o game.wav      to play into a 464
  gavial convert game.cdt -o game.dsk      the tape's files on a disc
  gavial convert game.zip -o game.cdt --baud 1000")]
pub(super) struct Args {
    /// A disc, a tape, or anything else that `run` takes
    #[arg(value_name = "IN")]
    input: PathBuf,
    #[command(flatten)]
    target: Target,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let (input, output) = (&args.input, &args.target.output);
    files::ensure_distinct(input, output)?;
    let (purpose, opened) = (args.target.purpose()?, files::open(input)?);
    let count = opened.discs.len() + usize::from(opened.tape.is_some());
    ensure!(
        count <= 1,
        "{} holds {count} images: convert one at a time",
        input.display()
    );
    match (purpose, opened.discs.first(), &opened.tape) {
        (Purpose::Tape, _, Some((_, signal))) => return files::write_tape(output, signal),
        (Purpose::Disc, Some(open), _) => {
            let kind = FileKind::by_extension(&files::extension(output));
            return match open
                .image
                .as_ref()
                .filter(|it| FileKind::by_signature(it) == kind)
            {
                Some(image) => files::write(output, image),
                None => files::write_disc(output, &open.disc),
            };
        }
        _ => {}
    }
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();
    let first = opened
        .discs
        .first()
        .and_then(|it| autostart::obvious_file(&it.disc, &stem));
    let volume = Volume::of(input, opened, &ListingArgs::default())?;
    ensure!(
        !volume.members.is_empty(),
        "{} holds no file that the firmware could load, so only a copy of its own kind can be made",
        volume.name
    );
    let damaged = volume
        .members
        .iter()
        .filter(|member| !member.is_whole())
        .count();
    args.target.write(&match purpose {
        Purpose::Tape => for_tape(&volume.members, first),
        _ => for_disc(&volume.members),
    })?;
    ensure!(damaged == 0, Reported);
    Ok(())
}

/// Each file gets a name of 8 and 3 characters that no other has.
fn for_disc(members: &[Member]) -> Vec<Item> {
    let (mut items, mut taken) = (Vec::new(), HashSet::new());
    for member in members {
        let is_basic = member.file.is_basic();
        let own = match member.name.as_str() {
            name if is_basic && !name.contains('.') => format!("{name}.BAS"),
            name => name.into(),
        };
        let path = PathBuf::from(own.replace(['/', '\\'], ""));
        let mut name = fitted_name(&path, &files::extension(&path));
        let (stem, mut count) = (String::from_utf8_lossy(name.stem()).into_owned(), 1);
        while !taken.insert(name.to_string()) {
            count += 1;
            let number = count.to_string();
            let numbered = format!("{stem:.0$}{number}", 8 - number.len());
            name = fitted_name(
                Path::new(&numbered),
                &String::from_utf8_lossy(name.extension()),
            );
        }
        if own.parse::<FileName>().ok() != Some(name) {
            output::warn(format_args!("{} is stored as {name}", member.name));
        }
        items.push(Item::new(name.to_string(), member.file.clone()));
    }
    items
}

/// The names that a BASIC program loads, in the order of its text.
fn loaded_names(member: &Member) -> Vec<String> {
    if !member.file.is_basic() {
        return Vec::new();
    }
    let lines = Program::read(&member.file.content)
        .program
        .parse(Version::V1_1);
    let statements = lines.iter().flat_map(|line| line.all_statements());
    statements.filter_map(Statement::opened_name).collect()
}

/// A tape is read in order, and by exact names. So each file comes after the one that loads it, and
/// under the name that is used there.
fn for_tape(members: &[Member], first: Option<Start>) -> Vec<Item> {
    let mut left: Vec<&Member> = members.iter().collect();
    left.retain(|member| {
        let fits = tape::files::is_typable(&member.name) && !member.file.exact_content().is_empty();
        if !fits {
            output::warn(format_args!(
                "{} is left out: a tape takes no empty file, and only a name that can be typed",
                member.name
            ));
        }
        fits
    });
    let mut wanted: Vec<String> = match first {
        Some(Start::Basic(name)) => vec![name],
        Some(Start::Command(command)) => {
            Vec::from_iter(command.split('"').nth(1).map(str::to_ascii_uppercase))
        }
        _ => Vec::new(),
    };
    let asked: HashSet<String> = members.iter().flat_map(loaded_names).collect();
    let mut items = Vec::new();
    while let Some(next) = left.first() {
        let name = wanted.pop().unwrap_or(next.name.clone());
        let is_it = |it: &&Member| {
            it.name == name
                || IMPLIED_EXTENSIONS
                    .iter()
                    .any(|extension| it.name == format!("{name}.{extension}"))
        };
        let Some(member) = left.iter().position(is_it).map(|index| left.remove(index)) else {
            continue;
        };
        wanted.extend(loaded_names(member).into_iter().rev());
        let mut item = Item::new(name.trim_end_matches('.'), member.file.clone());
        item.keeps_name = asked.contains(&name);
        items.push(item);
    }
    items
}
