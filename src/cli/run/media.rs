//! What goes into the machine: files told apart by their content, and the machine that suits them.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Options;
use super::autostart::Start;
use crate::basic::Version;
use crate::basic::listing::Listing;
use crate::build::{self, Item};
use crate::cli::files::{self, Limit};
use crate::cli::listing::{self, Source};
use crate::cli::{machine, output};
use crate::cpc::CrtcType;
use crate::drive::{self, Error, Machine, Model, follow};
use crate::media::disc::Disc;
use crate::media::dsk;
use crate::media::file::File;
use crate::media::filesystem::Format;
use crate::media::snapshot::{MadeOn, Snapshot};
use crate::media::tape::{Signal, cdt, wav};

const ARCHIVE: Limit = Limit {
    kind: "a zip file",
    megabytes: 256,
};
pub(super) const SNAPSHOT: Limit = Limit {
    kind: "a snapshot",
    megabytes: 16,
};
const MOST_IMAGES_IN_ARCHIVE: usize = 16;
/// Enough to hold any signature.
const SIGNATURE_BYTES: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Disc,
    Tape,
    Recording,
    Snapshot,
    Archive,
    Program,
}

impl Kind {
    fn by_name(path: &Path) -> Option<Self> {
        Some(match files::extension(path).as_str() {
            "dsk" => Self::Disc,
            "cdt" | "tzx" => Self::Tape,
            "wav" => Self::Recording,
            "sna" => Self::Snapshot,
            "zip" => Self::Archive,
            "bas" => Self::Program,
            _ => return None,
        })
    }

    /// With no signature, the name decides what the file fails to be.
    fn of(path: &Path, start: &[u8]) -> Self {
        match start {
            _ if dsk::is_image(start) => Self::Disc,
            _ if cdt::is_image(start) => Self::Tape,
            _ if wav::is_recording(start) => Self::Recording,
            _ if Snapshot::has_signature(start) => Self::Snapshot,
            [b'P', b'K', 3, 4, ..] => Self::Archive,
            _ => Self::by_name(path).unwrap_or(Self::Program),
        }
    }

    fn limit(self) -> Limit {
        match self {
            Self::Disc => Limit::DISC,
            Self::Tape => Limit::TAPE,
            Self::Recording => Limit::RECORDING,
            Self::Snapshot => SNAPSHOT,
            Self::Archive => ARCHIVE,
            Self::Program => Limit::LISTING,
        }
    }
}

#[derive(Clone)]
pub(super) struct NamedDisc {
    pub disc: Arc<Disc>,
    /// How messages call it.
    pub name: PathBuf,
    /// Whether that is an image that changes can be saved to.
    pub is_file: bool,
}

#[derive(Default)]
pub(in crate::cli) struct Media {
    /// That of the first file.
    name: PathBuf,
    /// The first is in drive A.
    pub(super) discs: Vec<NamedDisc>,
    pub(super) tape: Option<Arc<Signal>>,
    pub(super) snapshot: Option<(PathBuf, Snapshot)>,
    listing: Option<Listing>,
    /// What to start whether or not there is a script.
    pub(super) start: Option<Start>,
    pub(super) are_games: bool,
}

impl Media {
    /// The built-in games, starting with this one of their programs.
    pub fn games(disc: Disc, program: &str) -> Self {
        let name = PathBuf::from("games");
        let mut media = Self {
            start: Some(Start::Basic(program.into())),
            are_games: true,
            name: name.clone(),
            ..Self::default()
        };
        media.add_disc(disc, &name, false);
        media
    }

    pub(super) fn load(paths: &[PathBuf], version: Version) -> Result<Self> {
        let mut media = Self {
            name: paths.first().cloned().unwrap_or_else(|| "gavial".into()),
            ..Self::default()
        };
        for path in paths {
            let read = || -> Result<_> {
                let (mut file, mut start) = (std::fs::File::open(path)?, Vec::new());
                (&mut file).take(SIGNATURE_BYTES).read_to_end(&mut start)?;
                let kind = Kind::of(path, &start);
                kind.limit().check(file.metadata()?.len())?;
                Ok((kind, kind.limit().read(start.chain(file))?))
            };
            let (kind, bytes) =
                read().with_context(|| format!("cannot read {}", path.display()))?;
            media.add(kind, path, &bytes, path.is_file(), version)?;
        }
        Ok(media)
    }

    fn add(
        &mut self,
        kind: Kind,
        name: &Path,
        bytes: &[u8],
        is_file: bool,
        version: Version,
    ) -> Result<()> {
        let shown = name.display();
        match kind {
            Kind::Disc => self.add_disc(files::parse_disc(name, bytes)?, name, is_file),
            Kind::Tape | Kind::Recording => {
                ensure!(
                    self.tape.is_none(),
                    "{shown} is a second tape, and the deck takes one"
                );
                self.tape = Some(Arc::new(files::parse_tape(name, bytes)?));
            }
            Kind::Snapshot => {
                let is_first = self.snapshot.is_none() && self.start.is_none();
                ensure!(
                    is_first,
                    "{shown} cannot be resumed: there is something else to run"
                );
                self.snapshot = Some((name.into(), parse_snapshot(name, bytes)?));
            }
            Kind::Archive => self.add_archive(name, bytes, version)?,
            Kind::Program => {
                let is_first = self.discs.is_empty() && self.snapshot.is_none();
                ensure!(
                    is_first,
                    "{shown} is a program, which has to come first and alone"
                );
                self.add_program(name, bytes, version)?;
            }
        }
        Ok(())
    }

    fn add_disc(&mut self, disc: Disc, name: &Path, is_file: bool) {
        self.discs.push(NamedDisc {
            disc: Arc::new(disc),
            name: name.into(),
            is_file,
        });
    }

    /// A listing, a tokenized program or a binary with its header, on a disc of its own.
    fn add_program(&mut self, path: &Path, bytes: &[u8], version: Version) -> Result<()> {
        let (name, file) = (
            listing::disc_name(path).to_string(),
            File::from_stored(bytes),
        );
        let item = if file
            .header
            .is_some_and(|it| it.kind.is_binary() && it.entry != 0)
        {
            self.start = Some(Start::Command(format!("run\"{name}")));
            Item { name, file }
        } else {
            let source = Source::parse(&path.display().to_string(), bytes, None, version)?;
            source.accept(path)?;
            self.start = Some(Start::Basic(name.clone()));
            let item = source.item(name);
            self.listing = source.tokenized.is_none().then_some(source.listing);
            item
        };
        let disc =
            build::disc(&[item], Format::Data).with_context(|| path.display().to_string())?;
        self.add_disc(disc, path, false);
        Ok(())
    }

    /// Takes the images of the best kind that there is. Several can only be discs.
    fn add_archive(&mut self, path: &Path, bytes: &[u8], version: Version) -> Result<()> {
        let shown = || path.display().to_string();
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).with_context(shown)?;
        // macOS adds a file of attributes, with a dot before its name, for each real one.
        let is_real = |name: &Path| {
            name.file_name()
                .is_some_and(|it| !it.as_encoded_bytes().starts_with(b"."))
        };
        let mut members: Vec<(PathBuf, usize)> = (archive.file_names().zip(0..))
            .filter_map(|(name, index)| Some((PathBuf::from(&*name.ok()?), index)))
            .filter(|(name, _)| is_real(name))
            .collect();
        let holds = |kind: &Kind| {
            members
                .iter()
                .any(|(name, _)| Kind::by_name(name) == Some(*kind))
        };
        let kinds = [
            Kind::Disc,
            Kind::Tape,
            Kind::Snapshot,
            Kind::Recording,
            Kind::Program,
        ];
        let Some(kind) = kinds.into_iter().find(holds) else {
            bail!("{} holds no .dsk, .cdt, .sna, .wav or .bas file", shown());
        };
        members.retain(|(name, _)| Kind::by_name(name) == Some(kind));
        members.sort();
        let most = if kind == Kind::Disc {
            MOST_IMAGES_IN_ARCHIVE
        } else {
            1
        };
        ensure!(
            members.len() <= most,
            "{} holds {} images, starting with {}: unpack the one to run",
            shown(),
            members.len(),
            members[0].0.display()
        );
        for (member, index) in members {
            let name = path.join(member.file_name().unwrap_or_default());
            let mut unpack = || {
                let member = archive.by_index(index)?;
                kind.limit().check(member.size())?;
                kind.limit().read(member)
            };
            let bytes = unpack().with_context(|| format!("cannot unpack {}", name.display()))?;
            self.add(kind, &name, &bytes, false, version)?;
        }
        Ok(())
    }

    /// For the window's title, and for the names of new files.
    pub(super) fn stem(&self) -> String {
        stem(&self.name)
    }

    /// The file, and the line in it if this BASIC line is one of the listing's.
    pub(super) fn place_of(&self, line: Option<u16>) -> String {
        let line = line.and_then(|line| self.listing.as_ref()?.source_line(line));
        let name = self.name.display();
        line.map_or(name.to_string(), |line| format!("{name}:{line}"))
    }

    pub(super) fn source(&self) -> Option<Arc<follow::Source>> {
        let listing = self.listing.as_ref()?;
        Some(follow::Source::new(
            self.name.display().to_string(),
            listing,
        ))
    }

    pub(super) fn explain(&self, error: Error) -> anyhow::Error {
        match error {
            Error::NotStarted(_) | Error::Snapshot(_) => {
                anyhow!(error).context(self.place_of(None))
            }
            _ => error.into(),
        }
    }

    /// Just switched on, or resumed, with the tape in it. The discs are the session's to insert.
    pub(super) fn machine(&self, options: &Options) -> Result<Machine> {
        let snapshot = self.snapshot.as_ref().map(|(_, snapshot)| snapshot);
        let model = match (options.machine.model, snapshot) {
            (None, Some(snapshot)) => Model::of(snapshot),
            _ => options.machine.model(),
        };
        let wants_drive = !self.discs.is_empty()
            || options.drive_b.is_some()
            || snapshot.is_some_and(drive::had_disc_rom);
        let mut setup = machine::setup(model, options.machine.roms.as_deref(), wants_drive)?;
        setup.crtc = options
            .crtc
            .or(snapshot.and_then(CrtcType::of))
            .unwrap_or_default();
        if let Some(snapshot) = snapshot {
            setup = setup.suited_to(snapshot);
        }
        let mut machine = setup.power_on();
        if let Some(tape) = &self.tape {
            machine.cpc.cassette_mut().insert(tape.clone());
        }
        match &self.snapshot {
            Some((path, snapshot)) => machine
                .resumed(snapshot)
                .with_context(|| path.display().to_string()),
            None => Ok(machine),
        }
    }
}

/// A file's name without its extension, and with nothing that a title or a new name should not have.
pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_plain = |it: &char| !it.is_control() && !r#"\/:*?"<>|"#.contains(*it);
    stem.chars().filter(is_plain).take(60).collect()
}

pub(super) fn parse_snapshot(name: &Path, bytes: &[u8]) -> Result<Snapshot> {
    let name = name.display();
    let snapshot = Snapshot::read(bytes).with_context(|| name.to_string())?;
    if snapshot.made_on() == MadeOn::Plus {
        output::warn(format_args!(
            "{name} was made on a CPC Plus, whose extra hardware is not emulated"
        ));
    }
    if snapshot.needs_expansion {
        output::warn(format_args!(
            "{name} uses more than 128 KB, and the rest is left out"
        ));
    }
    Ok(snapshot)
}
