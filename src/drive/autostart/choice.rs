//! Which file of a disc to start: judged by headers, then by which file loads which, then by names.

use std::collections::BTreeSet;

use super::Start;
use super::programs::{self, Candidate, Role};
use crate::media::disc::Disc;
use crate::media::filesystem::Format;
use crate::media::name::{FileName, IMPLIED_EXTENSIONS};

/// What authors call the file to start with, best first.
const USUAL_NAMES: [&str; 3] = ["DISC", "DISK", "MENU"];
const LIKELY_NAMES: [&str; 5] = ["RUNME", "START", "LOADER", "BOOT", "RUN"];

/// The file that `RUN` would find by this name. If there is none, the error has all that there are.
pub(crate) fn named_file(disc: &Disc, text: &str) -> Result<Start, Vec<FileName>> {
    let names: Vec<_> = programs::names(disc)
        .iter()
        .map(|&(name, _)| name)
        .collect();
    let name = programs::find(&names, text).ok_or(names)?;
    let is_basic = programs::read(disc, name).is_some_and(|file| programs::is_basic(name, &file));
    Ok(programs::start(name, is_basic))
}

/// How the owner of a disc would start it. `title` is its image's name, without the extension.
pub(crate) fn obvious_file(disc: &Disc, title: &str) -> Option<Start> {
    let all = programs::candidates(disc);
    let (pool, title) = (likeliest(&all), letters(title.as_bytes()));
    let boot = has_boot_sector(disc).then(|| Start::Command("|cpm".into()));
    let is_for_cpm = |&(name, _): &(FileName, bool)| matches!(name.extension(), b"COM" | b"EMS");
    let has_cpm_programs = programs::names(disc).iter().any(is_for_cpm);
    let named = by_name(&pool, &title).map(Candidate::start);
    named
        .or(boot.clone().filter(|_| has_cpm_programs))
        .or_else(|| by_difference(&pool, &title).map(Candidate::start))
        .or(boot)
}

/// In capitals, and without signs.
fn letters(name: &[u8]) -> String {
    let plain = name.iter().filter(|it| it.is_ascii_alphanumeric());
    plain
        .map(|it| char::from(it.to_ascii_uppercase()))
        .collect()
}

impl Candidate {
    fn word(&self) -> String {
        letters(self.name.stem())
    }

    /// Demos put a sign first, to head the catalogue.
    fn heads_catalogue(&self) -> bool {
        matches!(self.name.stem(), [b'-' | b'#', ..])
    }

    /// The files that it loads, and those that they do.
    fn reach(&self, all: &[&Candidate]) -> BTreeSet<[u8; 11]> {
        let (mut reached, mut next) = (BTreeSet::new(), vec![self]);
        while let Some(loader) = next.pop() {
            for &name in loader.loads.iter().filter(|&&name| reached.insert(name)) {
                next.extend(all.iter().find(|it| it.name.0 == name));
            }
        }
        reached
    }
}

/// Those of the best role that no other loads, unless they load that one in turn.
fn likeliest(all: &[Candidate]) -> Vec<&Candidate> {
    let best_role = all.iter().map(|it| it.role).min();
    // A backup is not the start, and what it once loaded says nothing.
    let counts = |it: &&Candidate| it.role < Role::Backup || Some(it.role) == best_role;
    let loaders: Vec<_> = all.iter().filter(counts).collect();
    let reaches: Vec<_> = loaders.iter().map(|it| it.reach(&loaders)).collect();
    let is_loaded = |index: usize| {
        let loads_it = |(other, reach): (&&Candidate, &BTreeSet<_>)| {
            other.role <= loaders[index].role
                && reach.contains(&loaders[index].name.0)
                && !reaches[index].contains(&other.name.0)
        };
        loaders.iter().zip(&reaches).any(loads_it)
    };
    let is_kept = |&index: &usize| {
        // A file of instructions, or a cheat, may go on to the disc's own loader.
        let is_usual = USUAL_NAMES[..2].contains(&loaders[index].word().as_str());
        Some(loaders[index].role) == best_role && (is_usual || !is_loaded(index))
    };
    let kept = (0..loaders.len())
        .filter(is_kept)
        .map(|index| loaders[index]);
    let (hidden, mut shown): (Vec<_>, Vec<_>) = kept.partition(|it| it.is_hidden);
    // A disc whose catalogue is a picture hides its real files. Others hide their parts.
    let (shows_any, shows_basic) = (!shown.is_empty(), shown.iter().any(|it| it.is_basic));
    let stays = |it: &&Candidate| !shows_any || it.heads_catalogue() || it.is_basic && !shows_basic;
    shown.extend(hidden.into_iter().filter(stays));
    shown
}

/// The file that passes a test, if all that do have one name before the dot.
fn only<'a>(pool: &[&'a Candidate], test: impl Fn(&Candidate) -> bool) -> Option<&'a Candidate> {
    let passing: Vec<_> = pool.iter().copied().filter(|it| test(it)).collect();
    let best = passing.iter().copied().min_by_key(|it| {
        let place = IMPLIED_EXTENSIONS
            .iter()
            .position(|known| known.as_bytes() == it.name.extension());
        (!it.is_basic, place.unwrap_or(IMPLIED_EXTENSIONS.len()))
    })?;
    let is_alone = passing.iter().all(|it| it.name.stem() == best.name.stem());
    is_alone.then_some(best)
}

/// One whose name says that it is the start.
fn by_name<'a>(pool: &[&'a Candidate], title: &str) -> Option<&'a Candidate> {
    let usual = |name: &&str| only(pool, |it| it.word() == *name);
    let likely = |name: &&str| only(pool, |it| it.is_basic && it.word() == *name);
    let is_in_title = |it: &Candidate| it.word().len() > 2 && title.contains(&it.word());
    let named = USUAL_NAMES.iter().find_map(usual);
    named
        .or_else(|| only(pool, |it| it.heads_catalogue() && is_in_title(it)))
        .or_else(|| LIKELY_NAMES.iter().find_map(likely))
        .or_else(|| only(pool, |it| it.word() == title))
        .or_else(|| only(pool, Candidate::heads_catalogue))
}

/// One that is unlike all the others.
fn by_difference<'a>(pool: &[&'a Candidate], title: &str) -> Option<&'a Candidate> {
    /// A disc with more programs than this is a collection, or someone's work disc.
    const FEW: usize = 8;
    let starts_title = |it: &Candidate| {
        let word = it.word();
        word.len().min(title.len()) > 2 && (title.starts_with(&word) || word.starts_with(title))
    };
    let few = if pool.len() <= FEW { pool } else { &[] };
    let likely = |name: &&str| only(few, |it| it.word() == *name);
    only(pool, |_| true)
        .or_else(|| LIKELY_NAMES.iter().find_map(likely))
        .or_else(|| only(pool, |it| it.is_basic))
        .or_else(|| only(pool, starts_title))
        .or_else(|| only(few, |it| it.name.extension().is_empty()))
}

fn has_boot_sector(disc: &Disc) -> bool {
    const BOOT_SECTOR: u8 = 0x41;
    let sectors = disc.track(0, 0).map_or(&[][..], |track| &track.sectors);
    let boot = sectors
        .iter()
        .find(|sector| sector.id.record == BOOT_SECTOR);
    matches!(Format::of(disc), Ok(Format::System))
        && boot.is_some_and(|sector| sector.data.windows(2).any(|pair| pair[0] != pair[1]))
}
