//! Assembly sources, with their faults as diagnostics and their labels for listings to use.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Error, Messages};
use crate::asm::assembler::{self, Assembled};
use crate::asm::{self, source::text_of};
use crate::media::file::File;
use crate::media::header::Header;
use crate::source::{self, Diagnostic, Files, Limit, Severity, SourceFile};

/// Going by its name.
pub(crate) fn is_assembly(path: &Path) -> bool {
    matches!(source::extension(path).as_str(), "asm" | "z80")
}

/// The labels and constants of one source.
pub(crate) struct AssemblySource {
    /// The source's name without its extension, which stands before the point in `stem.label`.
    pub stem: String,
    pub file_name: String,
    /// None if it could not be assembled.
    pub program: Option<Arc<Assembled>>,
}

impl AssemblySource {
    pub fn symbols(&self) -> Option<&BTreeMap<String, u16>> {
        self.program.as_ref().map(|program| &program.symbols)
    }
}

pub(crate) fn assemble(
    files: &dyn Files,
    path: &Path,
    defines: &[(&str, u16)],
    messages: &mut Messages,
) -> Result<Assembled, Error> {
    let top = path.file_name().unwrap_or_default().to_string_lossy();
    let path_of = |name: &str| {
        if name == top {
            path.into()
        } else {
            source::beside(path, name)
        }
    };
    let text = files.read(path, Limit::ASSEMBLY);
    let text = text.map_err(|cause| Error::unreadable(path, cause))?;
    // Each pass reads the files again, and must find the same.
    let contents = RefCell::new(HashMap::from([(top.to_string(), text)]));
    let read = |name: &str| -> io::Result<Vec<u8>> {
        if !contents.borrow().contains_key(name) {
            let content = files.read(&path_of(name), Limit::ASSEMBLY)?;
            contents.borrow_mut().insert(name.into(), content);
        }
        Ok(contents.borrow()[name].clone())
    };
    let errors = match assembler::assemble(&top, &read, defines) {
        Ok(program) if program.bytes.is_empty() => {
            return Err(Error::unusable(path, "gives no bytes"));
        }
        Ok(mut program) => {
            for written in &mut program.instructions {
                written.file = source::shown(&path_of(&written.file));
            }
            return Ok(program);
        }
        Err(errors) => errors,
    };
    let mut sources = HashMap::new();
    let mut diagnose = |error: &asm::Error| -> Diagnostic {
        let name = if error.line.is_some() {
            &error.file
        } else {
            &*top
        };
        let file = sources.entry(name.to_owned()).or_insert_with(|| {
            let text = text_of(&read(name).unwrap_or_default());
            SourceFile::new(source::shown(&path_of(name)), text)
        });
        let span = error
            .line
            .map_or(0..0, |row| span_to_mark(file, row, &error.cause));
        Severity::Refusal
            .of("assembly", span, &error.cause)
            .in_file(file)
    };
    let mut refusals: Vec<Error> = errors
        .iter()
        .map(|it| messages.refuse(diagnose(it)))
        .collect();
    Err(refusals.swap_remove(0))
}

/// The word of a line that a message quotes, or failing that all but the line's comment.
fn span_to_mark(file: &SourceFile, row: usize, cause: &str) -> Range<usize> {
    let line = file.span_of_row(row);
    let code = file.text[line.clone()]
        .split(';')
        .next()
        .unwrap_or_default();
    let is_inside = |it: char| it.is_alphanumeric() || it == '_';
    let quoted = cause.split('`').nth(1).and_then(|word| {
        let stands_alone = |&(at, _): &(usize, &str)| {
            !code[..at].ends_with(is_inside) && !code[at + word.len()..].starts_with(is_inside)
        };
        code.match_indices(word).find(stands_alone)
    });
    let (start, text) = quoted.unwrap_or((code.len() - code.trim_start().len(), code.trim()));
    line.start + start..line.start + start + text.len()
}

/// A binary that loads at its `org`, and starts where its `end` says, or else at its first byte.
pub(crate) fn binary(program: &Assembled) -> File {
    File {
        header: Some(Header {
            entry: program.entry.unwrap_or(program.origin),
            ..Header::binary(program.origin)
        }),
        content: program.bytes.clone(),
    }
}
