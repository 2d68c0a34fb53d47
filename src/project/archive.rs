//! Taking what can be used out of a `.zip` or a `.gz`.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::open::{MOST_DISCS, limit, may_be_program};
use super::{Entry, Error, MANIFEST_NAME, Messages, Project, manifest};
use crate::media::header;
use crate::media::kind::FileKind;
use crate::media::name::FileName;
use crate::source::{self, Limit, MemoryFiles};

/// The best first.
const IMAGES: [FileKind; 7] = [
    FileKind::Dsk,
    FileKind::Hfe,
    FileKind::Cdt,
    FileKind::Snapshot,
    FileKind::Csw,
    FileKind::Wav,
    FileKind::Gzip,
];
/// What comes with a program for people to read, or is a source for something else.
const DOCUMENTS: [&str; 9] = [
    "md", "htm", "html", "pdf", "jpg", "jpeg", "png", "gif", "nfo",
];
/// The machine can load no more.
const LARGEST_LOOSE_FILE: usize = 0x10000 + header::SIZE;
/// Of a zip of sources or loose files.
const MOST_MEMBERS: usize = 1000;
const MOST_UNPACKED_BYTES: usize = 64 << 20;

/// Unpacks no more than the kind of the content may hold. `name` helps to tell that.
fn unpack(name: &Path, mut packed: impl Read) -> Result<Vec<u8>, Error> {
    let mut read = || -> io::Result<Vec<u8>> {
        let start = FileKind::read_start(&mut packed)?;
        let limit = match FileKind::of(&start, &source::extension(name)) {
            FileKind::Png | FileKind::Gif | FileKind::Unsupported(_) => Limit::PICTURE,
            kind => limit(kind),
        };
        limit.read((&start[..]).chain(&mut packed))
    };
    read().map_err(|cause| cannot_unpack(name, cause))
}

fn cannot_unpack(name: &Path, cause: impl std::fmt::Display) -> Error {
    Error::unusable(name, format!("cannot be unpacked: {cause}"))
}

/// The name of the content, and files that hold it.
pub(super) fn gunzip(path: &Path, bytes: &[u8]) -> Result<(PathBuf, MemoryFiles), Error> {
    let inner = path.with_extension("");
    let content = unpack(&inner, MultiGzDecoder::new(bytes))?;
    Ok((inner.clone(), MemoryFiles::from_iter([(inner, content)])))
}

pub(super) enum Unzipped {
    /// Those of the best kind that there is, in the order of their names. Several can only be discs.
    Images(Vec<PathBuf>, MemoryFiles),
    Project(Project),
}

struct Zip<'a> {
    path: &'a Path,
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each file's path below that of the zip, with its index.
    members: Vec<(PathBuf, usize)>,
}

pub(super) fn unzip(path: &Path, bytes: &[u8], messages: &mut Messages) -> Result<Unzipped, Error> {
    let archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| Error::damaged(path, cause))?;
    let names = archive.file_names().zip(0..);
    let members =
        names.filter_map(|(name, index)| Some((path.join(member_path(&name.ok()?)?), index)));
    let mut zip = Zip {
        path,
        members: members.collect(),
        archive,
    };
    let best = IMAGES
        .into_iter()
        .find(|&kind| zip.members.iter().any(|it| kind_of(&it.0) == kind));
    let manifests = zip
        .members
        .iter()
        .map(|it| &it.0)
        .filter(|it| it.ends_with(MANIFEST_NAME));
    match (
        manifests.min_by_key(|it| it.components().count()).cloned(),
        best,
    ) {
        (Some(manifest), _) => zip.project(&manifest, messages),
        (None, Some(kind)) => {
            zip.members.retain(|(name, _)| kind_of(name) == kind);
            zip.images(kind)
        }
        (None, None) => zip.loose_files(messages),
    }
}

/// What a member is, going by its name.
fn kind_of(name: &Path) -> FileKind {
    FileKind::by_extension(&source::extension(name))
}

/// None for a folder, and for what is hidden, such as the file of attributes that macOS adds for
/// each real one.
fn member_path(name: &str) -> Option<PathBuf> {
    let parts = name
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | ".."));
    let parts: Vec<&str> = parts.collect();
    let is_hidden = parts
        .iter()
        .any(|it| it.starts_with('.') || *it == "__MACOSX");
    (!(is_hidden || parts.is_empty() || name.ends_with(['/', '\\'])))
        .then(|| parts.iter().collect())
}

impl Zip<'_> {
    fn unpack_all(&mut self, most_bytes: usize) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let too_much = || {
            let megabytes = most_bytes >> 20;
            let reason =
                format!("is over the limit of {MOST_MEMBERS} files or {megabytes} MB, unpacked");
            Error::unusable(self.path, reason)
        };
        let (mut all, mut size) = (Vec::new(), 0);
        for (name, index) in &self.members {
            let member = self.archive.by_index(*index);
            let content = unpack(name, member.map_err(|cause| cannot_unpack(name, cause))?)?;
            size += content.len();
            if size > most_bytes || all.len() == MOST_MEMBERS {
                return Err(too_much());
            }
            all.push((name.clone(), content));
        }
        Ok(all)
    }

    fn images(mut self, kind: FileKind) -> Result<Unzipped, Error> {
        self.members.sort();
        let count = self.members.len();
        if count > if kind.is_disc() { MOST_DISCS } else { 1 } {
            let first = self.members[0].0.file_name().unwrap_or_default().display();
            let reason =
                format!("holds {count} images, starting with {first}: unpack the one to use");
            return Err(Error::unusable(self.path, reason));
        }
        let all = self.unpack_all(Limit::RECORDING.bytes() as usize)?;
        let names = self.members.into_iter().map(|(name, _)| name).collect();
        Ok(Unzipped::Images(names, all.into_iter().collect()))
    }

    fn project(mut self, manifest: &Path, messages: &mut Messages) -> Result<Unzipped, Error> {
        let unpacked: MemoryFiles = self.unpack_all(MOST_UNPACKED_BYTES)?.into_iter().collect();
        let project = manifest::read(&unpacked, manifest, messages)?;
        Ok(Unzipped::Project(Project {
            path: self.path.into(),
            unpacked: Some(unpacked),
            ..project
        }))
    }

    fn loose_files(mut self, messages: &mut Messages) -> Result<Unzipped, Error> {
        let mut kinds = self.members.iter().map(|(name, _)| kind_of(name));
        let unsupported = kinds.find(|it| matches!(it, FileKind::Unsupported(_)));
        self.members
            .retain(|(name, _)| !DOCUMENTS.contains(&source::extension(name).as_str()));
        let all = self.unpack_all(MOST_UNPACKED_BYTES)?;
        let mut entries: Vec<Entry> = Vec::new();
        for (path, content) in &all {
            let entry = Entry::loose(path).with_content(content.clone());
            let name = path.file_name().unwrap_or_default();
            let is_taken = entries.iter().any(|it| {
                it.path
                    .file_name()
                    .is_some_and(|it| it.eq_ignore_ascii_case(name))
            });
            let fits = name.to_string_lossy().parse::<FileName>().is_ok()
                && content.len() <= LARGEST_LOOSE_FILE;
            if !is_taken && (fits || may_be_program(&entry)) {
                entries.push(entry);
            } else {
                messages.warn(format_args!(
                    "{} is left out, as it does not fit a disc",
                    path.display()
                ));
            }
        }
        if !entries.iter().any(may_be_program) {
            return Err(Error::unusable(
                self.path,
                match unsupported {
                    Some(kind) => format!("holds {}, which is not supported", kind.description()),
                    None => "holds no disc, tape, snapshot, project or program".into(),
                },
            ));
        }
        Ok(Unzipped::Project(Project {
            path: self.path.into(),
            unpacked: Some(all.into_iter().collect()),
            ..Project::loose(entries)
        }))
    }
}
