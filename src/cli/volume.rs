//! The files of a disc, a tape, a snapshot or a project, seen alike.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::files::{self, HostFiles};
use super::listing::ListingArgs;
use super::{output, report};
use crate::basic::PROGRAM_START;
use crate::basic::program::Program;
use crate::media::disc::Disc;
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::header::{self, Header};
use crate::media::name::FileName;
use crate::media::snapshot::Snapshot;
use crate::media::tape::{self, Signal};
use crate::project::{Opened, Purpose, Settings};

pub(super) struct Member {
    /// Safe on a terminal.
    pub name: String,
    pub file: File,
    /// As a disc holds it, header and all.
    pub stored: Vec<u8>,
    /// For a file on a disc.
    pub entry: Option<filesystem::Entry>,
    /// What could not be read.
    pub damage: Vec<String>,
}

impl Member {
    /// For a file that is not on a disc.
    fn new(name: String, file: File, damage: Vec<String>) -> Self {
        Self {
            stored: file.to_stored(name.parse().unwrap_or(FileName([b' '; 11]))),
            name: if name.is_empty() {
                "UNNAMED".into()
            } else {
                name
            },
            file,
            entry: None,
            damage,
        }
    }

    pub fn user(&self) -> u8 {
        self.entry.as_ref().map_or(0, |entry| entry.user)
    }

    /// Tells of any damage, and returns whether there is none.
    pub fn is_whole(&self) -> bool {
        if let Some(first) = self.damage.first() {
            let more = if self.damage.len() > 1 {
                ", among other faults"
            } else {
                ""
            };
            let name = &self.name;
            output::warn(format_args!(
                "{name} is damaged: {first}{more}. What could be read is rescued"
            ));
        }
        self.damage.is_empty()
    }
}

pub(super) struct Volume {
    /// How messages call it.
    pub name: String,
    pub members: Vec<Member>,
    /// Of a set of discs, all.
    pub discs: Vec<Arc<Disc>>,
    pub is_tape: bool,
}

impl Volume {
    pub fn open(path: &Path) -> Result<Self> {
        Self::of(path, files::open(path)?, &ListingArgs::default())
    }

    /// A project is built as `listing` says.
    pub fn of(path: &Path, opened: Opened, listing: &ListingArgs) -> Result<Self> {
        let (name, mut members) = (path.display().to_string(), Vec::new());
        if let Some(project) = &opened.project {
            if project.path == project.entries[0].path {
                bail!(
                    "{name} is not a disc image, a tape, a snapshot, a project or an archive of them"
                );
            }
            let settings = Settings {
                lints: false,
                ..listing.settings(project, Purpose::Disc)
            };
            let built = report::telling(|messages| {
                project.build(&HostFiles::default(), settings, messages)
            })?;
            let items = built.items.into_iter();
            members.extend(items.map(|it| {
                Member::new(
                    output::harmless(it.name.to_ascii_uppercase()),
                    it.file,
                    Vec::new(),
                )
            }));
        }
        for of_image in image_members(&opened) {
            members.extend(of_image?);
        }
        if !opened.roms.is_empty() {
            bail!("{name} is an expansion ROM, which holds no files");
        }
        Ok(Self {
            name,
            members,
            is_tape: opened.tape.is_some(),
            discs: opened.discs.into_iter().map(|it| it.disc).collect(),
        })
    }

    /// The file that `ls` shows so, in any letter case, after an optional `USER:`. Failing that,
    /// the name is tried with each of `extensions`.
    pub fn find(&self, wanted: &str, extensions: &[&str]) -> Result<&Member> {
        let (user, name) = split_user(wanted);
        let is_named = |member: &Member, name: &str| {
            user.is_none_or(|user| user == member.user())
                && member
                    .name
                    .trim_end_matches('.')
                    .eq_ignore_ascii_case(name.trim_end_matches('.'))
        };
        let extended = extensions
            .iter()
            .map(|extension| format!("{name}.{extension}"));
        let mut names: Vec<String> = [name.into()].into_iter().chain(extended).collect();
        if self.is_tape {
            names.extend(
                name.to_ascii_uppercase()
                    .strip_suffix(".BAS")
                    .map(String::from),
            );
        }
        for name in &names {
            let mut found: Vec<_> = self
                .members
                .iter()
                .filter(|it| is_named(it, name))
                .collect();
            found.sort_by_key(|member| (member.user(), member.name != *name));
            match found[..] {
                [] => {}
                [first, .., last] if first.user() != 0 && first.user() != last.user() => {
                    bail!(
                        "several users have {name} on {}: say which, as in {}:{name}",
                        self.name,
                        first.user()
                    )
                }
                [first, ..] => return Ok(first),
            }
        }
        bail!(
            "{wanted} is not on {0}: `gavial disc ls {0}` shows what is",
            self.name
        )
    }
}

/// `3:NAME` is user 3's.
pub(super) fn split_user(name: &str) -> (Option<u8>, &str) {
    match name
        .split_once(':')
        .map(|(user, name)| (user.parse(), name))
    {
        Some((Ok(user), name)) if user != filesystem::UNUSED => (Some(user), name),
        _ => (None, name),
    }
}

/// The files of each disc, of the tape and of the snapshot, or why they cannot be read.
pub(super) fn image_members(opened: &Opened) -> Vec<Result<Vec<Member>>> {
    let mut all = Vec::new();
    for open in &opened.discs {
        let name = open.name.display().to_string();
        all.push(disc_members(&name, &open.disc).context(name));
    }
    if let Some((_, signal)) = &opened.tape {
        all.push(Ok(tape_members(signal)));
    }
    if let Some((path, snapshot)) = &opened.snapshot {
        let program = program_in(snapshot).map(|it| vec![it]);
        all.push(program.with_context(|| format!("{} holds no BASIC program", path.display())));
    }
    all
}

pub(super) fn disc_members(name: &str, disc: &Disc) -> Result<Vec<Member>> {
    if let Some(error) = filesystem::directory_damage(disc)?.first() {
        output::warn(format_args!(
            "{name}: part of the directory is lost: {error}"
        ));
    }
    let member = |entry: filesystem::Entry| {
        let (mut stored, damage) = filesystem::rescue(disc, &entry)?;
        let mut damage: Vec<_> = damage.iter().map(ToString::to_string).collect();
        damage.extend(header::shortfall(&stored));
        let file = File::from_stored(&stored);
        if let Some((_, length)) = Header::parse(&stored) {
            stored.truncate(header::SIZE + length);
        }
        Ok(Member {
            name: entry.name.to_string(),
            file,
            stored,
            entry: Some(entry),
            damage,
        })
    };
    filesystem::catalogue(disc)?
        .into_iter()
        .map(member)
        .collect()
}

fn tape_members(signal: &Signal) -> Vec<Member> {
    let files = tape::files::read(signal).into_iter();
    files
        .map(|it| Member::new(it.name, it.file, it.damage))
        .collect()
}

/// The BASIC program in a snapshot's memory, as it was typed.
fn program_in(snapshot: &Snapshot) -> Option<Member> {
    let memory = snapshot.ram.get(PROGRAM_START.into()..=u16::MAX.into())?;
    let stored = Program::read(memory);
    let lines = &stored.program.lines;
    // Machine code can pass for a line or two, but hardly for a whole program in order.
    let is_program = stored.damaged_at.is_none() && lines.is_sorted_by_key(|line| line.number);
    let file = File {
        header: Some(Header::BASIC),
        content: stored.program.to_bytes(),
    };
    (is_program && !lines.is_empty()).then(|| Member::new("PROGRAM.BAS".into(), file, Vec::new()))
}
