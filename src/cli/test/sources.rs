//! `source`: the listings that a disc or a tape was built from, which must still be what it holds.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::basic::Version;
use crate::basic::listing::Listing;
use crate::basic::program::Program;
use crate::cli::debug_sources;
use crate::cli::volume::{self, Member};
use crate::media::file::File;
use crate::project::{Built, Error, Messages, Opened, Project, Purpose, Settings};
use crate::source::Files;

/// Each is a listing or a project.
pub(super) fn read(
    files: &dyn Files,
    paths: &[PathBuf],
    version: Version,
    messages: &mut Messages,
) -> Result<Vec<Built>, Error> {
    let build = |path: &PathBuf| {
        let project = Project::named_listing(files, path, messages)?;
        project.build(files, Settings::new(version, Purpose::Test), messages)
    };
    paths.iter().map(build).collect()
}

fn program_of(file: &File, version: Version) -> Option<Program> {
    match file.header {
        Some(header) => header
            .kind
            .is_basic()
            .then(|| Program::read(&file.content).program),
        None => Some(Listing::read(&file.content, None, version).program),
    }
}

/// Fails if a source has changed since what was loaded was built from it, as the test would then
/// pass or fail for a program that no longer exists.
pub(super) fn check_current(named: &[Built], opened: &Opened, version: Version) -> Result<()> {
    if named.is_empty() {
        return Ok(());
    }
    let members: Vec<Member> = volume::image_members(opened)
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    let programs: Vec<Program> = members
        .iter()
        .filter_map(|it| program_of(&it.file, version))
        .collect();
    let sources: Vec<_> = named.iter().flat_map(debug_sources::listings).collect();
    let stale = |what: &str| {
        bail!(
            "what the test loads does not hold {what} as it is now: build it again, or load the sources themselves"
        )
    };
    if let Some(source) = sources.iter().find(|it| !it.is_among(&programs, &sources)) {
        return stale(&source.name);
    }
    let others = named
        .iter()
        .flat_map(|built| &built.items)
        .filter(|item| !item.is_basic());
    for item in others.filter(|_| opened.snapshot.is_none()) {
        let is_it = |it: &Member| {
            it.file.header == item.file.header
                && it.file.exact_content() == item.file.exact_content()
        };
        if !members.iter().any(is_it) {
            return stale(&item.name);
        }
    }
    Ok(())
}
