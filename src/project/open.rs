//! Opening whatever a user can name: discs, tapes, snapshots, ROMs, projects and loose files, as
//! they are or packed.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{
    Built, Entry, Error, Messages, Project, Settings, Treatment, archive, is_assembly, manifest,
    manifest_at,
};
use crate::media::disc::Disc;
use crate::media::filesystem::Format;
use crate::media::header::Header;
use crate::media::image::{self, Partial};
use crate::media::kind::FileKind;
use crate::media::rom::is_expansion_rom;
use crate::media::snapshot::Snapshot;
use crate::media::tape::Signal;
use crate::source::{self, Files, Limit};

pub(super) const MOST_DISCS: usize = 16;
/// A zip in a gzip in a playlist.
const DEEPEST: usize = 3;
const MOST_LOOSE_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub(crate) struct OpenDisc {
    pub disc: Arc<Disc>,
    /// How messages call it.
    pub name: PathBuf,
    /// If that is a file that changes can be saved to, the bytes that it held.
    pub image: Option<Vec<u8>>,
}

impl OpenDisc {
    /// One that has been built, and has no file.
    pub fn unsaved(name: &Path, disc: Disc) -> Self {
        Self {
            disc: Arc::new(disc),
            name: name.into(),
            image: None,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Opened {
    /// Its disc comes before the others.
    pub project: Option<Project>,
    pub discs: Vec<OpenDisc>,
    pub tape: Option<(PathBuf, Arc<Signal>)>,
    pub snapshot: Option<(PathBuf, Snapshot)>,
    /// Expansion ROMs.
    pub roms: Vec<(PathBuf, Vec<u8>)>,
}

pub(crate) fn open(
    files: &dyn Files,
    paths: &[PathBuf],
    messages: &mut Messages,
) -> Result<Opened, Error> {
    let mut opener = Opener {
        opened: Opened::default(),
        messages,
    };
    for path in paths {
        opener.add(files, path, 0)?;
    }
    let mut opened = opener.opened;
    // A listing may have any name, if nothing else can be the program.
    if let Some(project) = &mut opened.project
        && !project.has_manifest
        && !project.entries.iter().any(may_be_program)
        && !is_assembly(&project.path)
        && !matches!(
            source::extension(&project.path).as_str(),
            "bin" | "scr" | "png"
        )
    {
        project.entries[0].treatment = Treatment::Listing;
    }
    Ok(opened)
}

impl Opened {
    /// Builds the project, if there is one, and puts its disc before the others.
    pub fn build(
        &mut self,
        files: &dyn Files,
        settings: Settings,
        messages: &mut Messages,
    ) -> Result<Option<Built>, Error> {
        let Some(project) = &self.project else {
            return Ok(None);
        };
        let built = project.build(files, settings, messages)?;
        self.discs.insert(0, project.disc(&built, Format::Data)?);
        Ok(Some(built))
    }
}

impl Project {
    /// The disc that holds what has been built of it.
    pub fn disc(&self, built: &Built, format: Format) -> Result<OpenDisc, Error> {
        let disc = super::disc(&built.items, format).map_err(|cause| {
            Error::unusable(&self.path, format!("cannot go on a disc: {cause}"))
        })?;
        Ok(OpenDisc::unsaved(&self.path, disc))
    }
}

pub(super) fn may_be_program(entry: &Entry) -> bool {
    let header = entry.content.as_deref().and_then(Header::parse);
    entry.treatment == Treatment::Listing || header.is_some_and(|(header, _)| header.is_program())
}

pub(super) fn limit(kind: FileKind) -> Limit {
    match kind {
        FileKind::Dsk | FileKind::Hfe => Limit::DISC,
        FileKind::Cdt | FileKind::Csw => Limit::TAPE,
        FileKind::Wav => Limit::RECORDING,
        FileKind::Snapshot => Limit::SNAPSHOT,
        FileKind::Zip | FileKind::Gzip => Limit::ARCHIVE,
        FileKind::Playlist => Limit::MANIFEST,
        _ => Limit::LISTING,
    }
}

struct Opener<'a> {
    opened: Opened,
    messages: &'a mut Messages,
}

impl Opener<'_> {
    /// `depth` counts the archives and playlists that have led here.
    fn add(&mut self, files: &dyn Files, path: &Path, depth: usize) -> Result<(), Error> {
        if let Some(manifest) = manifest_at(files, path) {
            let project = manifest::read(files, &manifest, self.messages)?;
            return self.add_project(project);
        }
        let unreadable = |cause| Error::unreadable(path, cause);
        let mut file = files.open(path).map_err(unreadable)?;
        let start = FileKind::read_start(&mut file.reader).map_err(unreadable)?;
        let kind = FileKind::of(&start, &source::extension(path));
        let limit = limit(kind);
        limit.check(file.size.unwrap_or(0)).map_err(unreadable)?;
        let content = (&start[..]).chain(file.reader);
        if depth == DEEPEST && matches!(kind, FileKind::Zip | FileKind::Gzip | FileKind::Playlist) {
            return Err(Error::unusable(
                path,
                "lies inside too many archives or playlists",
            ));
        }
        if kind.is_tape() {
            let tape = image::read_tape(kind, BufReader::new(limit.guard(content)));
            return self.add_tape(path, tape);
        }
        let bytes = limit.read(content).map_err(unreadable)?;
        match kind {
            FileKind::Dsk | FileKind::Hfe => self.add_disc(path, kind, &bytes, file.is_on_host),
            FileKind::Snapshot => self.add_snapshot(path, &bytes),
            FileKind::Gzip => {
                let (inner, unpacked) = archive::gunzip(path, &bytes)?;
                self.add(&unpacked, &inner, depth + 1)
            }
            FileKind::Zip => self.add_zip(path, &bytes, depth),
            FileKind::Playlist => self.add_playlist(files, path, &bytes, depth),
            _ if self.opened.project.is_some() && !is_rom(path, &bytes) => {
                self.add_loose(path, bytes)
            }
            FileKind::Unsupported(what) => Err(Error::unusable(
                path,
                format!("is {what}, which is not supported"),
            )),
            _ if is_rom(path, &bytes) => {
                self.opened.roms.push((path.into(), bytes));
                Ok(())
            }
            _ => self.add_loose(path, bytes),
        }
    }

    fn checked<T>(
        &mut self,
        path: &Path,
        read: Result<Partial<T>, image::ImageError>,
    ) -> Result<T, Error> {
        let Partial { value, loss } = read.map_err(|cause| Error::damaged(path, cause))?;
        if let Some(loss) = loss {
            self.messages
                .warn(format_args!("{}: {loss}", path.display()));
        }
        Ok(value)
    }

    fn add_disc(
        &mut self,
        path: &Path,
        kind: FileKind,
        bytes: &[u8],
        is_file: bool,
    ) -> Result<(), Error> {
        if self.opened.discs.len() == MOST_DISCS {
            return Err(Error::unusable(
                path,
                format!("is over the limit of {MOST_DISCS} discs"),
            ));
        }
        let disc = Arc::new(self.checked(path, image::read_disc(kind, bytes))?);
        let (name, image) = (path.into(), is_file.then(|| bytes.to_vec()));
        self.opened.discs.push(OpenDisc { disc, name, image });
        Ok(())
    }

    fn add_tape(
        &mut self,
        path: &Path,
        read: Result<Partial<Signal>, image::ImageError>,
    ) -> Result<(), Error> {
        if self.opened.tape.is_some() {
            return Err(Error::unusable(
                path,
                "is a second tape, and the deck takes one",
            ));
        }
        self.opened.tape = Some((path.into(), Arc::new(self.checked(path, read)?)));
        Ok(())
    }

    fn add_snapshot(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if self.opened.snapshot.is_some() || self.opened.project.is_some() {
            return Err(Error::unusable(
                path,
                "cannot be resumed: there is something else to run",
            ));
        }
        let snapshot = Snapshot::read(bytes).map_err(|cause| Error::damaged(path, cause))?;
        for caveat in snapshot.caveats() {
            self.messages
                .warn(format_args!("{} {caveat}", path.display()));
        }
        self.opened.snapshot = Some((path.into(), snapshot));
        Ok(())
    }

    fn add_project(&mut self, project: Project) -> Result<(), Error> {
        let Opened {
            discs, snapshot, ..
        } = &self.opened;
        if self.opened.project.is_some() || !discs.is_empty() || snapshot.is_some() {
            return Err(Error::unusable(
                &project.path,
                "is a program, which has to come first",
            ));
        }
        self.opened.project = Some(project);
        Ok(())
    }

    fn add_loose(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), Error> {
        let entry = Entry::loose(path).with_content(bytes);
        let Some(project) = &mut self.opened.project else {
            return self.add_project(Project::loose(vec![entry]));
        };
        project.entries.push(entry);
        let contents = project.entries.iter().filter_map(|it| it.content.as_ref());
        if contents.map(Vec::len).sum::<usize>() > MOST_LOOSE_BYTES {
            return Err(Error::TooMuch);
        }
        Ok(())
    }

    fn add_zip(&mut self, path: &Path, bytes: &[u8], depth: usize) -> Result<(), Error> {
        match archive::unzip(path, bytes, self.messages)? {
            archive::Unzipped::Images(paths, unpacked) => paths
                .iter()
                .try_for_each(|inner| self.add(&unpacked, inner, depth + 1)),
            archive::Unzipped::Project(project) => self.add_project(project),
        }
    }

    /// A line names a file, and may go on with `|` and a label. Of tapes, only the first is used.
    fn add_playlist(
        &mut self,
        files: &dyn Files,
        path: &Path,
        bytes: &[u8],
        depth: usize,
    ) -> Result<(), Error> {
        let text = super::host_text(bytes);
        let lines = text
            .lines()
            .map(|line| line.split('|').next().unwrap_or_default().trim());
        let names: Vec<&str> = lines
            .filter(|it| !it.is_empty() && !it.starts_with('#'))
            .collect();
        if !(1..=MOST_DISCS).contains(&names.len()) {
            let reason = format!(
                "names {} files, and a playlist has 1 to {MOST_DISCS}",
                names.len()
            );
            return Err(Error::unusable(path, reason));
        }
        for name in names {
            let inner = source::beside(path, name.trim_matches('"'));
            if self.opened.tape.is_some()
                && FileKind::by_extension(&source::extension(&inner)).is_tape()
            {
                self.messages.warn(format_args!(
                    "{name} is left out, as the deck takes one tape"
                ));
                continue;
            }
            self.add(files, &inner, depth + 1)
                .map_err(|error| match error {
                    Error::Unreadable { .. } => Error::damaged(path, error),
                    _ => error,
                })?;
        }
        Ok(())
    }
}

fn is_rom(path: &Path, bytes: &[u8]) -> bool {
    source::extension(path) == "rom" && is_expansion_rom(bytes)
}
