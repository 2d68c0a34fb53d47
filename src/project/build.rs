//! Turning each source of a project into the file that the machine gets.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::assembly::{self, AssemblySource};
use super::listing::{Compiled, Compiler};
use super::medium::Contents;
use super::{Entry, Error, Item, Messages, Project, Treatment, fitted_name, picture, plain};
use crate::basic::listing::{Encoding, looks_like_listing};
use crate::basic::{Version, lint};
use crate::media::file::File;
use crate::media::header::Header;
use crate::media::name::FileName;
use crate::media::screen;
use crate::source::{self, Files, Limit, Severity};

/// What all the files of a build may hold, and all that is read for them but pictures.
const MOST_STORED: usize = 2 << 20;
const MOST_READ: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Disc,
    Tape,
    /// For a disc that is started at once. It must hold a program, and a name that does not fit is
    /// shortened.
    Run,
    /// As `Run`, and a loose file that is text is stored as ASCII whatever its extension.
    Test,
    /// To find the faults of listings that may go on any disc.
    Lint,
}

impl Purpose {
    fn starts(self) -> bool {
        matches!(self, Self::Run | Self::Test)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub version: Version,
    pub purpose: Purpose,
    pub encoding: Option<Encoding>,
    /// Whether every listing loses its remarks and blanks.
    pub strip: bool,
    /// Whether all of lint's findings are told, or only what reading the sources finds.
    pub lints: bool,
    /// Whether an error that lint finds ends the build.
    pub is_strict: bool,
}

impl Settings {
    pub fn new(version: Version, purpose: Purpose) -> Self {
        Self {
            version,
            purpose,
            encoding: None,
            strip: false,
            lints: !purpose.starts(),
            is_strict: false,
        }
    }
}

pub(crate) struct Built {
    /// One for each entry.
    pub items: Vec<Item>,
    /// The listings among them.
    pub programs: Vec<Compiled>,
    /// The assembly sources among them.
    pub assemblies: Vec<AssemblySource>,
}

impl Built {
    /// The first that `RUN` can start.
    pub fn first_program(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.is_program())
    }
}

/// As much of a project as could be made, which an editor has a use for.
pub(crate) struct Attempt {
    /// After an error it lacks items, but has the listings that were refused too.
    pub built: Built,
    pub error: Option<Error>,
}

/// What has become of one entry.
#[derive(Default)]
struct Outcome {
    file: Option<Result<File, Error>>,
    program: Option<Compiled>,
    messages: Messages,
}

struct Builder<'a> {
    project: &'a Project,
    files: &'a dyn Files,
    settings: Settings,
    bytes_read: AtomicUsize,
}

impl Project {
    /// Goes through every source, so that one run shows all that is wrong.
    pub fn build(
        &self,
        files: &dyn Files,
        settings: Settings,
        messages: &mut Messages,
    ) -> Result<Built, Error> {
        let Attempt { built, error, .. } = self.attempt(files, settings, messages);
        error.map_or(Ok(built), Err)
    }

    pub fn attempt(
        &self,
        files: &dyn Files,
        settings: Settings,
        messages: &mut Messages,
    ) -> Attempt {
        let builder = Builder {
            project: self,
            files: self.unpacked.as_ref().map_or(files, |unpacked| unpacked),
            settings,
            bytes_read: 0.into(),
        };
        let (mut items, mut programs, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        let (outcomes, assemblies) = builder.convert_all();
        for (entry, outcome) in self.entries.iter().zip(outcomes) {
            messages.0.extend(outcome.messages.0);
            match outcome.file {
                Some(Ok(file)) => items.push(builder.item(entry, file, messages)),
                Some(Err(error)) => errors.push(error),
                None => {}
            }
            programs.extend(outcome.program);
        }
        let built = Built {
            items,
            programs,
            assemblies,
        };
        // A refusal has been explained already, so any other error matters more.
        let error = errors
            .into_iter()
            .min_by_key(|it| matches!(it, Error::Refused(_)));
        let error = error.or_else(|| builder.check_together(&built).err());
        if settings.lints && error.is_none() {
            builder.lint_files(&built, messages);
        }
        Attempt { built, error }
    }
}

impl Builder<'_> {
    /// Assembly comes first, as listings use its labels. The rest is done side by side.
    fn convert_all(&self) -> (Vec<Outcome>, Vec<AssemblySource>) {
        let entries = &self.project.entries;
        let mut outcomes: Vec<Outcome> = entries.iter().map(|_| Outcome::default()).collect();
        let mut assemblies = Vec::new();
        for (entry, outcome) in entries.iter().zip(&mut outcomes) {
            if entry.treatment == Treatment::Assembly {
                assemblies.push(self.assemble(entry, outcome));
            }
        }
        let compiler = Compiler {
            files: self.files,
            version: self.settings.version,
            encoding: self.settings.encoding,
            assemblies: &assemblies,
            entries,
        };
        let pairs = entries.par_iter().zip(&mut outcomes);
        pairs.for_each(|(entry, outcome)| {
            if outcome.file.is_none() {
                outcome.file = Some(self.convert(entry, &compiler, outcome));
            }
        });
        (outcomes, assemblies)
    }

    fn assemble(&self, entry: &Entry, outcome: &mut Outcome) -> AssemblySource {
        let path = &entry.path;
        let program = assembly::assemble(self.files, path, &[], &mut outcome.messages);
        let program = program.map(Arc::new);
        let assembled = program.as_ref().ok().cloned();
        outcome.file = Some(program.and_then(|program| {
            if program.origin == 0 && entry.load.is_none() {
                let reason = "has no address: begin it with one, as in `org &9000`";
                return Err(Error::unusable(path, reason));
            }
            let mut file = assembly::binary(&program);
            if let (Some(header), Some(load), None) = (&mut file.header, entry.load, program.entry)
            {
                header.entry = load;
            }
            Ok(file)
        }));
        let name =
            |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into();
        AssemblySource {
            stem: name(path.file_stem()),
            file_name: name(path.file_name()),
            program: assembled,
        }
    }

    fn read(&self, entry: &Entry, limit: Limit) -> Result<Vec<u8>, Error> {
        if self.bytes_read.load(Relaxed) > MOST_READ {
            return Err(Error::TooMuch);
        }
        let bytes = match &entry.content {
            Some(content) => limit.read(&content[..]),
            None => self.files.read(&entry.path, limit),
        };
        bytes.map_err(|cause| Error::unreadable(&entry.path, cause))
    }

    fn read_counted(&self, entry: &Entry, limit: Limit) -> Result<Vec<u8>, Error> {
        let bytes = self.read(entry, limit)?;
        self.bytes_read.fetch_add(bytes.len(), Relaxed);
        Ok(bytes)
    }

    fn convert(
        &self,
        entry: &Entry,
        compiler: &Compiler,
        outcome: &mut Outcome,
    ) -> Result<File, Error> {
        let (path, messages) = (&entry.path, &mut outcome.messages);
        match entry.treatment {
            Treatment::Listing => {
                let bytes = self.read_counted(entry, Limit::LISTING)?;
                let stored = File::from_stored(&bytes);
                // Machine code in a `.BAS` is common on discs, as RUN finds it by its stem.
                if stored.header.is_some_and(Header::has_entry)
                    && self.settings.purpose != Purpose::Lint
                    && !looks_like_listing(&stored.content)
                {
                    return Ok(stored);
                }
                let program = outcome
                    .program
                    .insert(compiler.compile(path, &bytes, messages)?);
                self.accept(entry, program, messages)
            }
            Treatment::Picture { mode, dithers } => {
                let picture = picture::read_png(&self.read(entry, Limit::PICTURE)?);
                let picture = picture.map_err(|cause| Error::damaged(path, cause))?;
                let mode = mode.unwrap_or_else(|| picture::suited_mode(&picture));
                Ok(File {
                    header: Some(Header::binary(screen::ADDRESS)),
                    content: picture::convert(&picture, mode, dithers).memory,
                })
            }
            Treatment::Text => {
                let bytes = self.read_counted(entry, Limit::FILE)?;
                plain::text_file(path, &bytes, self.settings.encoding, messages)
            }
            Treatment::Plain | Treatment::Assembly => self.plain_file(entry, messages),
        }
    }

    /// Tells what is wrong with a listing, and gives its file unless that refuses it.
    fn accept(
        &self,
        entry: &Entry,
        program: &Compiled,
        messages: &mut Messages,
    ) -> Result<File, Error> {
        let settings = self.settings;
        let diagnostics = if settings.lints {
            program.lint()
        } else {
            program.reading_faults()
        };
        let has_error = diagnostics.iter().any(|it| it.finding.is_error());
        if settings.is_strict {
            messages.add_or_refuse(diagnostics, Severity::Error)?;
        } else if program.is_text() {
            messages.add_or_refuse(diagnostics, Severity::Refusal)?;
        } else {
            messages.add(diagnostics);
        }
        if has_error && matches!(settings.purpose, Purpose::Disc | Purpose::Tape) {
            messages.note(format_args!(
                "{} is built as the machine would store it; --strict would refuse it",
                entry.path.display()
            ));
        }
        if entry.strip || settings.strip {
            return program
                .stripped_file()
                .map_err(|cause| Error::damaged(&entry.path, cause));
        }
        Ok(program.file())
    }

    fn plain_file(&self, entry: &Entry, messages: &mut Messages) -> Result<File, Error> {
        let (path, bytes) = (&entry.path, self.read_counted(entry, Limit::FILE)?);
        plain::warn_if_cut_short(path, &bytes, messages);
        let mut file = File::from_stored(&bytes);
        if file.header.is_some() {
            return Ok(file);
        }
        if entry.load.is_none() && entry.exec.is_none() {
            let by_content = self.settings.purpose == Purpose::Test && !self.project.has_manifest;
            if plain::is_text(path, &bytes, by_content && !assembly::is_assembly(path)) {
                return plain::text_file(path, &bytes, self.settings.encoding, messages);
            }
            let for_text =
                "for ASCII, end its name in .txt, or give it `text = true` in a gavial.toml";
            if let Some(doubt) = plain::doubt(path, &bytes, for_text) {
                messages.warn(doubt);
            }
        }
        file.header = Some(plain::usual_header(path));
        Ok(file)
    }

    fn item(&self, entry: &Entry, mut file: File, messages: &mut Messages) -> Item {
        if let Some(header) = file
            .header
            .as_mut()
            .filter(|header| !header.kind.is_basic())
        {
            header.load = entry.load.unwrap_or(header.load);
            header.entry = entry.exec.unwrap_or(header.entry);
        }
        let path = match entry.treatment {
            Treatment::Assembly => entry.path.with_extension("bin"),
            Treatment::Picture { .. } => entry.path.with_extension("scr"),
            Treatment::Listing => entry.path.with_extension("bas"),
            Treatment::Plain | Treatment::Text => entry.path.clone(),
        };
        let own = path.file_name().unwrap_or_default().to_string_lossy();
        let mut item = Item::new(entry.name.as_deref().unwrap_or(&own), file);
        item.pause = entry.pause;
        if self.settings.purpose.starts() && item.name.parse::<FileName>().is_err() {
            let long = std::path::PathBuf::from(&item.name);
            item.name = fitted_name(&long, &source::extension(&long)).to_string();
            if !std::ptr::eq(entry, &self.project.entries[0]) || self.project.has_manifest {
                let (long, short) = (long.display(), &item.name);
                messages.warn(format_args!(
                    "{long} does not fit a disc, and is stored as {short}"
                ));
            }
        }
        item
    }

    fn check_together(&self, built: &Built) -> Result<(), Error> {
        let items = &built.items;
        if self.settings.purpose.starts() && built.first_program().is_none() {
            let reason =
                "has nothing to start: it needs a listing, or a binary with an exec address";
            return Err(Error::unusable(&self.project.path, reason));
        }
        let contents = self.contents(built);
        let mut names = HashMap::new();
        for (item, entry) in items.iter().zip(&self.project.entries) {
            let name = contents.name_of(item);
            if let Some(other) = names.insert(name.clone(), &entry.path) {
                let reason = format!(
                    "and {} would have the same name, {name}",
                    entry.path.display()
                );
                return Err(Error::unusable(other, reason));
            }
        }
        if items.iter().map(|it| it.file.content.len()).sum::<usize>() > MOST_STORED {
            return Err(Error::TooMuch);
        }
        Ok(())
    }

    fn contents<'a>(&self, built: &'a Built) -> Contents<'a> {
        Contents {
            items: &built.items,
            is_tape: self.settings.purpose == Purpose::Tape,
        }
    }

    fn lint_files(&self, built: &Built, messages: &mut Messages) {
        let contents = self.contents(built);
        let is_known = self.project.has_manifest || self.settings.purpose != Purpose::Lint;
        let listings: Vec<_> = built.programs.iter().map(|it| &it.listing).collect();
        let all = lint::files::lint(&listings, is_known.then_some(&contents));
        for (program, findings) in built.programs.iter().zip(all) {
            messages.add(findings.into_iter().map(|it| program.map.trace(it)));
        }
    }
}
