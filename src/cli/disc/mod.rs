//! `gavial disc`.

mod get;
mod put;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::target::FormatFlag;
use super::volume::{self, Member, Volume};
use super::{files, output};
use crate::media::disc::Disc;
use crate::media::filesystem::{self, Format};
use crate::media::kind::FileKind;

/// Look into discs and tapes, and change discs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial disc ls game.dsk
  gavial disc get game.dsk TITLE.SCR -o title.scr
  gavial disc put game.dsk code.bin --load 0x8000")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the files of a disc or a tape: name, bytes, kind
    #[command(after_help = "Examples:\n  gavial disc ls game.dsk\n  gavial disc ls game.cdt")]
    Ls {
        /// A disc, a tape, or anything else that `run` takes
        disc: PathBuf,
    },
    Get(get::Args),
    Put(put::Args),
    /// Erase a file from a disc
    #[command(after_help = "Example:\n  gavial disc rm game.dsk GAME.BAK")]
    Rm {
        /// The .dsk or .hfe to change
        disc: PathBuf,
        /// As `disc ls` shows it; 3:NAME is user 3's
        name: String,
        /// Even if it is read-only
        #[arg(long)]
        force: bool,
    },
    /// Make an empty disc
    #[command(after_help = "Example:\n  gavial disc new work.dsk --format system")]
    New {
        /// The .dsk or .hfe to write
        disc: PathBuf,
        /// Its format
        #[arg(long, default_value = "data", ignore_case = true)]
        format: FormatFlag,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Explain any damage to a disc or a tape; the exit status is 1 if there is some
    #[command(after_help = "Example:\n  gavial disc check old.dsk")]
    Check {
        /// A disc, a tape, or anything else that `run` takes
        disc: PathBuf,
    },
}

pub(super) fn main(args: &Args) -> Result<()> {
    match &args.command {
        Command::Ls { disc } => output::print(
            Volume::open(disc)?
                .members
                .iter()
                .map(row)
                .collect::<String>(),
        ),
        Command::Get(args) => get::main(args),
        Command::Put(args) => put::main(args),
        Command::Rm { disc, name, force } => remove(disc, name, *force),
        Command::New {
            disc,
            format,
            force,
        } => create(disc, Format::from(*format), *force),
        Command::Check { disc } => check(&Volume::open(disc)?),
    }
}

fn row(member: &Member) -> String {
    let header = member.file.header;
    let content = member.file.exact_content();
    let mut words = vec![match header {
        None if content.contains(&0) => "no header".into(),
        None => "ASCII".into(),
        Some(header) if header.kind.is_basic() => "BASIC".into(),
        Some(header) if header.kind.is_binary() => format!(
            "binary, load &{:04X}, exec &{:04X}",
            header.load, header.entry
        ),
        Some(header) => format!("type &{:02X}", header.kind.0),
    }];
    let entry = member.entry.as_ref();
    let marks = [
        (header.is_some_and(|it| it.kind.is_protected()), "protected"),
        (member.user() != 0, &format!("user {}", member.user())),
        (entry.is_some_and(|it| it.read_only), "read-only"),
        (entry.is_some_and(|it| it.hidden), "hidden"),
        (!member.damage.is_empty(), "damaged"),
    ];
    words.extend(marks.iter().filter(|it| it.0).map(|it| it.1.into()));
    let width = if entry.is_some() { 12 } else { 16 };
    format!(
        "{:width$} {:6}  {}\n",
        member.name,
        content.len(),
        words.join(", ")
    )
}

fn create(path: &Path, format: Format, force: bool) -> Result<()> {
    let shown = path.display();
    ensure!(
        !FileKind::by_extension(&files::extension(path)).is_tape(),
        "{shown} is the name of a tape: end a disc's in .dsk or .hfe"
    );
    let holds_something = path.metadata().is_ok_and(|old| old.len() > 0);
    ensure!(
        force || !holds_something,
        "{shown} exists already: --force replaces it"
    );
    files::write_disc(path, &format.blank())
}

fn remove(path: &Path, name: &str, force: bool) -> Result<()> {
    files::change_disc(path, |disc| {
        let shown = path.display().to_string();
        let volume = Volume {
            members: volume::disc_members(&shown, disc).context(shown.clone())?,
            name: shown,
            discs: Vec::new(),
            is_tape: false,
        };
        let entry = volume
            .find(name, &[])?
            .entry
            .as_ref()
            .context("it is not on a disc")?;
        ensure!(
            force || !entry.read_only,
            "{} is read-only: --force erases it",
            entry.name
        );
        filesystem::erase(disc, entry.user, entry.name).context(volume.name.clone())
    })
}

fn describe(disc: &Disc) -> Result<String> {
    let (format, free) = (Format::of(disc)?, filesystem::free_kilobytes(disc)?);
    Ok(format!("{format} format, {free} KB free"))
}

fn check(volume: &Volume) -> Result<()> {
    let (name, count) = (&volume.name, volume.members.len());
    let (mut faults, mut parts) = (Vec::new(), Vec::new());
    for disc in &volume.discs {
        faults.extend(filesystem::faults(disc)?);
        parts.push(describe(disc)?);
    }
    parts.extend(volume.is_tape.then(|| "a tape".into()));
    for member in volume.members.iter().filter(|it| it.entry.is_none()) {
        faults.extend(
            member
                .damage
                .iter()
                .map(|damage| format!("{} is damaged: {damage}", member.name)),
        );
    }
    parts.push(format!(
        "{count} {}",
        if count == 1 { "file" } else { "files" }
    ));
    parts.extend(faults.is_empty().then(|| "no damage".into()));
    let lines: String = faults.iter().flat_map(|it| [it, "\n"]).collect();
    let printed = output::print(output::harmless(format_args!(
        "{name}: {}\n{lines}",
        parts.join(", ")
    )));
    // A closed pipe must not hide the damage.
    ensure!(
        faults.is_empty(),
        "{name} is damaged: `gavial disc get --all` rescues what can be read"
    );
    printed
}
