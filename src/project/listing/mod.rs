//! From a listing as its author keeps it to the plain numbered one that the machine stores.
//!
//! Numbers, labels, includes, assembly symbols and pictures are all resolved in the text, which is
//! then read as any listing is. A [`SourceMap`] leads from that text back to the author's files.

mod directive;
mod format;
mod numbered;
mod symbols;
pub(crate) mod tokenized;
mod unnumbered;

use std::path::Path;
use std::sync::Arc;

pub(crate) use format::formatted;
pub(crate) use unnumbered::{Label, label_of};

use super::assembly::AssemblySource;
use super::item::program_file;
use super::{Entry, Error, Messages};
use crate::basic::Version;
use crate::basic::lint::lint;
use crate::basic::listing::{Decoded, Encoding, Listing, decode, has_numbers};
use crate::basic::program::Program;
use crate::media::file::File;
use crate::media::header::Header;
use crate::media::kind::FileKind;
use crate::source::{self, Composer, Diagnostic, Files, Finding, Severity, SourceFile, SourceMap};

/// What a listing can refer to.
pub(crate) struct Compiler<'a> {
    pub files: &'a dyn Files,
    pub version: Version,
    pub encoding: Option<Encoding>,
    pub assemblies: &'a [AssemblySource],
    /// For the modes of the project's pictures.
    pub entries: &'a [Entry],
}

/// A program, and where it came from.
pub(crate) struct Compiled {
    /// The top file, as messages call it.
    pub name: Arc<str>,
    /// Of a tokenized file, what `list` shows.
    pub listing: Listing,
    /// From the listing's text to the author's files.
    pub map: SourceMap,
    /// The top file, and those that it includes.
    pub files: Vec<Arc<SourceFile>>,
    pub labels: Vec<Label>,
    /// What was found on the way to that text.
    diagnostics: Vec<Diagnostic>,
    /// The file itself, if it is tokenized already.
    tokenized: Option<File>,
}

/// A plain numbered listing that has been made from the author's.
#[derive(Default)]
struct Expansion {
    composer: Composer,
    included: Vec<Arc<SourceFile>>,
    labels: Vec<Label>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Compiler<'a> {
    /// For a listing that is part of no project.
    pub fn alone(files: &'a dyn Files, version: Version, encoding: Option<Encoding>) -> Self {
        Self {
            files,
            version,
            encoding,
            assemblies: &[],
            entries: &[],
        }
    }

    /// Fails for a file that is no program at all. What is wrong with a listing is in the result.
    pub fn compile(
        &self,
        path: &Path,
        bytes: &[u8],
        messages: &mut Messages,
    ) -> Result<Compiled, Error> {
        let kind = FileKind::by_signature(bytes);
        if kind != FileKind::Plain {
            return Err(Error::unusable(
                path,
                format!("is {}, not a listing", kind.description()),
            ));
        }
        let (name, file) = (source::shown(path), File::from_stored(bytes));
        let Some(stored) = tokenized::program(path, &file, messages)? else {
            return Ok(self.compile_text(path, decode(&file.content, self.encoding)));
        };
        let listing = Listing::read(
            stored.program.list(self.version).as_bytes(),
            None,
            self.version,
        );
        let header = file
            .header
            .filter(|it| it.kind.is_basic())
            .or(Some(Header::BASIC));
        Ok(Compiled {
            tokenized: Some(File { header, ..file }),
            ..Compiled::plain(&SourceFile::new(name, &listing.text), listing)
        })
    }

    fn compile_text(&self, path: &Path, decoded: Decoded) -> Compiled {
        let file = SourceFile::new(source::shown(path), &decoded.text);
        let decoding_faults = decoded.findings.clone();
        let is_numbered = has_numbers(&decoded.text);
        let listing = Listing::of(decoded, self.version);
        let expansion = if is_numbered {
            numbered::expand(self, path, &file, &listing)
        } else {
            unnumbered::expand(self, path, &file)
        };
        let Some(Expansion {
            composer,
            included,
            labels,
            mut diagnostics,
        }) = expansion
        else {
            return Compiled::plain(&file, listing);
        };
        diagnostics.extend(decoding_faults.into_iter().map(|it| it.in_file(&file)));
        let mut listing = Listing::of(Decoded::from(composer.text), self.version);
        listing.has_own_numbers = is_numbered;
        Compiled {
            diagnostics,
            labels,
            files: [file.clone()].into_iter().chain(included).collect(),
            ..Compiled::mapped(&file, listing, composer.map)
        }
    }
}

impl Compiled {
    fn plain(file: &Arc<SourceFile>, listing: Listing) -> Self {
        Self::mapped(file, listing, SourceMap::of_file(file))
    }

    fn mapped(top: &Arc<SourceFile>, mut listing: Listing, map: SourceMap) -> Self {
        let starts = listing.origins.iter().map(|it| it.place.digits.start);
        listing.locations = starts.map(|start| map.location(start)).collect();
        Self {
            name: top.name.clone(),
            listing,
            map,
            files: vec![top.clone()],
            labels: Vec::new(),
            diagnostics: Vec::new(),
            tokenized: None,
        }
    }

    pub fn is_text(&self) -> bool {
        self.tokenized.is_none()
    }

    /// What stands in the way of storing it, and what reading it had to guess.
    pub fn reading_faults(&self) -> Vec<Diagnostic> {
        match self.tokenized {
            Some(_) => Vec::new(),
            None => self.with_own_faults(self.listing.findings.clone()),
        }
    }

    /// Those, and all that lint finds.
    pub fn lint(&self) -> Vec<Diagnostic> {
        // With a file or a label missing, the rest would be blamed for it.
        if self
            .diagnostics
            .iter()
            .any(|it| it.finding.severity == Severity::Refusal)
        {
            return self.reading_faults();
        }
        self.with_own_faults(lint(&self.listing))
    }

    /// File by file, in the order of the text.
    fn with_own_faults(&self, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let mut all = self.diagnostics.clone();
        all.extend(findings.into_iter().map(|finding| self.map.trace(finding)));
        all.sort_by_key(|it| {
            (
                it.file.name != self.name,
                it.file.name.clone(),
                it.finding.span.start,
            )
        });
        all
    }

    /// Ready for a disc or a tape. A tokenized file stays as it is.
    pub fn file(&self) -> File {
        self.tokenized
            .clone()
            .unwrap_or_else(|| program_file(&self.listing.program))
    }

    /// The same without remarks and blanks.
    pub fn stripped_file(&self) -> Result<File, String> {
        let Some(file) = &self.tokenized else {
            return Ok(program_file(&self.listing.program.stripped()));
        };
        let stored = Program::read(&file.content);
        if let Some(count) = tokenized::payload(file, &stored) {
            return Err(format!(
                "it holds {count} more bytes after its last line, which --strip would lose"
            ));
        }
        Ok(File {
            header: file.header,
            content: stored.program.stripped().to_bytes(),
        })
    }
}
