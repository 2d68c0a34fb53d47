//! The files of a disc or a tape, seen alike.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files::{self, Limit};
use super::output;
use crate::media::disc::Disc;
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::header::{self, Header};
use crate::media::name::FileName;
use crate::media::tape::{self, Signal};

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
    /// Unless it is a tape.
    pub disc: Option<Disc>,
}

impl Volume {
    pub fn open(path: &Path) -> Result<Self> {
        if files::extension(path) == "wav" {
            return Ok(Self::of_tape(path, &files::read_recording(path)?));
        }
        Self::parse(path, &files::read(path, Limit::DISC)?)
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let fails_to_be_tape = files::extension(path) == "cdt" && !files::is_disc_or_tape(bytes);
        if files::is_tape(bytes) || fails_to_be_tape {
            return Ok(Self::of_tape(path, &files::parse_tape(path, bytes)?));
        }
        let (name, disc) = (path.display().to_string(), files::parse_disc(path, bytes)?);
        let members = disc_members(&name, &disc).with_context(|| name.clone())?;
        let disc = Some(disc);
        Ok(Self {
            name,
            members,
            disc,
        })
    }

    fn of_tape(path: &Path, signal: &Signal) -> Self {
        let member = |found: tape::files::TapeFile| Member {
            stored: (found.file).to_stored(found.name.parse().unwrap_or(FileName([b' '; 11]))),
            name: if found.name.is_empty() {
                "UNNAMED".into()
            } else {
                found.name
            },
            file: found.file,
            entry: None,
            damage: found.damage,
        };
        Self {
            name: path.display().to_string(),
            members: tape::files::read(signal).into_iter().map(member).collect(),
            disc: None,
        }
    }

    /// The file that `ls` shows so, in any letter case, after an optional `USER:`. Failing that,
    /// the name is tried with each of `extensions`.
    pub fn find(&self, wanted: &str, extensions: &[&str]) -> Result<&Member> {
        let (user, name) = split_user(wanted);
        let is_named = |member: &Member, name: &str| {
            user.is_none_or(|user| user == member.user())
                && (member.name.trim_end_matches('.'))
                    .eq_ignore_ascii_case(name.trim_end_matches('.'))
        };
        let extended = extensions
            .iter()
            .map(|extension| format!("{name}.{extension}"));
        let mut names: Vec<String> = [name.into()].into_iter().chain(extended).collect();
        if self.disc.is_none() {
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
        Some((Ok(user @ 0..filesystem::USERS), name)) => (Some(user), name),
        _ => (None, name),
    }
}

fn disc_members(name: &str, disc: &Disc) -> Result<Vec<Member>> {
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
