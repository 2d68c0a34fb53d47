//! Taking the images out of a .zip.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::kind::Kind;

/// The best first.
const WANTED: [Kind; 5] = [
    Kind::Disc,
    Kind::Tape,
    Kind::Snapshot,
    Kind::Recording,
    Kind::Program,
];
const MOST_DISCS: usize = 16;

/// A name for messages, and the content.
type Member = (PathBuf, Vec<u8>);

/// macOS adds a file of attributes, with a dot before its name, for each real one.
fn is_real(name: &Path) -> bool {
    (name.file_name()).is_some_and(|it| !it.as_encoded_bytes().starts_with(b"."))
}

/// The members of the best kind that there is, in the order of their names. Several can only be
/// discs.
pub(super) fn unpack(path: &Path, bytes: &[u8]) -> Result<(Kind, Vec<Member>)> {
    let shown = path.display();
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).with_context(|| shown.to_string())?;
    let mut names: Vec<(PathBuf, usize)> = (archive.file_names().zip(0..))
        .filter_map(|(name, index)| Some((PathBuf::from(&*name.ok()?), index)))
        .filter(|(name, _)| is_real(name))
        .collect();
    let holds = |&kind: &Kind| names.iter().any(|(it, _)| Kind::by_name(it) == Some(kind));
    let Some(kind) = WANTED.into_iter().find(holds) else {
        bail!("{shown} holds no .dsk, .cdt, .sna, .wav or .bas file");
    };
    names.retain(|(name, _)| Kind::by_name(name) == Some(kind));
    names.sort();
    ensure!(
        names.len() <= if kind == Kind::Disc { MOST_DISCS } else { 1 },
        "{shown} holds {} images, starting with {}: unpack the one to run",
        names.len(),
        names[0].0.display()
    );
    let mut members = Vec::new();
    for (name, index) in names {
        let name = path.join(name.file_name().unwrap_or_default());
        let mut read = || {
            let member = archive.by_index(index)?;
            kind.limit().check(member.size())?;
            kind.limit().read(member)
        };
        let bytes = read().with_context(|| format!("cannot unpack {}", name.display()))?;
        members.push((name, bytes));
    }
    Ok((kind, members))
}
