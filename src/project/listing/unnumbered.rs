//! Listings with no numbers: gathering their lines from all their files, numbering those, and
//! putting numbers in the place of labels.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::directive::{self, Directive};
use super::{Compiler, Expansion, symbols};
use crate::basic::keyword::Keyword;
use crate::basic::listing::{
    copying_fault, decode, has_numbers, is_indent, is_like_basic, is_sound_line,
};
use crate::basic::tokenize::{Word, offer_words};
use crate::media::header::Header;
use crate::source::{self, Diagnostic, Finding, Limit, Severity, SourceFile, is_one_slip};

/// From one number to the next, and the first.
const STEP: usize = 10;
const MOST_LINES: usize = u16::MAX as usize / STEP;
const MOST_INCLUDES: usize = 500;
/// Of all the included files together.
const MOST_INCLUDED_BYTES: usize = 2 << 20;

/// A line of the program, before it has its number.
struct SourceLine {
    file: Arc<SourceFile>,
    span: Range<usize>,
    /// If a directive made it.
    made: Option<String>,
}

pub(crate) struct Label {
    /// Where it is defined.
    pub file: Arc<SourceFile>,
    pub span: Range<usize>,
    /// That of the line after it.
    number: usize,
}

impl Label {
    pub fn name(&self) -> &str {
        &self.file.text[self.span.clone()]
    }
}

struct Gatherer<'a> {
    compiler: &'a Compiler<'a>,
    lines: Vec<SourceLine>,
    /// By their names in upper case.
    labels: BTreeMap<String, Label>,
    /// The latest label, if no line has followed it.
    waiting: Option<SourceLine>,
    diagnostics: Vec<Diagnostic>,
    /// The files that are being read, each inside the one before.
    open: Vec<(PathBuf, Arc<str>)>,
    included: Vec<Arc<SourceFile>>,
    includes: usize,
    included_bytes: usize,
    /// Whether anything has been seen that is surely a part of a listing.
    is_listing: bool,
}

/// None if the text is empty, or no BASIC at all.
pub(super) fn expand(
    compiler: &Compiler,
    path: &Path,
    file: &Arc<SourceFile>,
) -> Option<Expansion> {
    let mut gatherer = Gatherer {
        compiler,
        lines: Vec::new(),
        labels: BTreeMap::new(),
        waiting: None,
        diagnostics: Vec::new(),
        open: Vec::new(),
        included: Vec::new(),
        includes: 0,
        included_bytes: 0,
        is_listing: false,
    };
    gatherer.add_file(path, file);
    gatherer.lines.extend(gatherer.waiting.take());
    if !gatherer.is_listing || file.text.contains('\0') {
        return None;
    }
    let mut expansion = Expansion::default();
    expansion.composer.copy(file, 0..0);
    for (index, line) in gatherer.lines.iter().enumerate() {
        if index == MOST_LINES {
            let message = format!("a listing with no numbers has room for {MOST_LINES} lines");
            let finding = Severity::Refusal.of("too-large", line.span.clone(), message);
            expansion.diagnostics.push(finding.in_file(&line.file));
            break;
        }
        gatherer.write(STEP * (index + 1), line, &mut expansion);
    }
    expansion.diagnostics.extend(gatherer.diagnostics);
    expansion.included = gatherer.included;
    expansion.labels = gatherer.labels.into_values().collect();
    Some(expansion)
}

/// The name that a line defines, if it is a name and a colon, with at most a remark after it.
pub(crate) fn label_of(line: &str) -> Option<&str> {
    let (name, rest) = line.split_once(':')?;
    let (name, rest) = (name.trim_end(), rest.trim_start());
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || b"._".contains(&it));
    // `CLS:` is a statement, but `draw:` could be none.
    (is_name && (rest.is_empty() || rest.starts_with('\'')) && !is_sound_line(name)).then_some(name)
}

impl Gatherer<'_> {
    fn add_file(&mut self, path: &Path, file: &Arc<SourceFile>) {
        self.open
            .push((self.compiler.files.identity(path), file.name.clone()));
        let mut end = 0;
        for whole in file.text.split('\n') {
            end += whole.len();
            let line = whole.trim_start_matches(is_indent);
            if !line.is_empty()
                && self.lines.len() <= MOST_LINES
                && let Err(finding) = self.add_line(path, file, end - line.len()..end)
            {
                self.is_listing = true;
                self.diagnostics.push(finding.in_file(file));
            }
            end += 1;
        }
        self.open.pop();
    }

    fn add_line(
        &mut self,
        path: &Path,
        file: &Arc<SourceFile>,
        span: Range<usize>,
    ) -> Result<(), Finding> {
        let text = &file.text[span.clone()];
        let line = |made| SourceLine {
            file: file.clone(),
            span: span.clone(),
            made,
        };
        if let Some(finding) = copying_fault(text, span.clone()) {
            return Err(finding);
        }
        if let Some(name) = label_of(text) {
            // A label at the very end still needs a line to stand for.
            self.waiting = Some(line(Some(Keyword::Rem.to_string())));
            return self.define(name, file, span.start);
        }
        match directive::parse(&file.text, span.clone()) {
            Ok(Some(Directive::Include(name))) => {
                return self.include(&source::beside(path, name), span);
            }
            Ok(Some(Directive::Picture(request))) => {
                let made = request.statements(self.compiler, path, span.clone())?;
                self.lines.extend(made.into_iter().map(Some).map(line));
            }
            Ok(None) => self.lines.push(line(None)),
            Err(finding) => {
                self.lines.push(line(None));
                self.diagnostics.push(finding.in_file(file));
            }
        }
        self.is_listing = self.is_listing || is_like_basic(text);
        self.waiting = None;
        Ok(())
    }

    fn define(&mut self, name: &str, file: &Arc<SourceFile>, start: usize) -> Result<(), Finding> {
        let key = name.to_ascii_uppercase();
        if let Some(label) = self.labels.get(&key) {
            let location = label.file.location(label.span.start);
            let message = format!("the label `{name}` is defined already, at {location}");
            return Err(Severity::Refusal.of("label", start..start + name.len(), message));
        }
        let label = Label {
            file: file.clone(),
            span: start..start + name.len(),
            number: STEP * (self.lines.len() + 1),
        };
        self.labels.insert(key, label);
        Ok(())
    }

    fn include(&mut self, path: &Path, span: Range<usize>) -> Result<(), Finding> {
        let (files, name) = (self.compiler.files, source::shown(path));
        let refuse = |cause: &dyn std::fmt::Display| {
            Severity::Refusal.of(
                "include",
                span.clone(),
                format!("cannot include {name}: {cause}"),
            )
        };
        let identity = files.identity(path);
        if let Some(first) = self.open.iter().position(|(open, _)| *open == identity) {
            let names: Vec<&str> = self.open[first..].iter().map(|(_, name)| &**name).collect();
            let cycle = names.join(" includes ");
            return Err(refuse(&format_args!(
                "that is a cycle, as {cycle} includes {name}"
            )));
        }
        self.includes += 1;
        if self.includes > MOST_INCLUDES || self.included_bytes > MOST_INCLUDED_BYTES {
            let megabytes = MOST_INCLUDED_BYTES >> 20;
            return Err(refuse(&format_args!(
                "a listing may include {MOST_INCLUDES} files, of {megabytes} MB in all"
            )));
        }
        let bytes = files
            .read(path, Limit::LISTING)
            .map_err(|cause| refuse(&cause))?;
        self.included_bytes += bytes.len();
        let decoded = decode(Header::split(&bytes).1, self.compiler.encoding);
        if has_numbers(&decoded.text) || decoded.text.contains('\0') {
            return Err(refuse(
                &"only a listing with no line numbers can be included",
            ));
        }
        let file = SourceFile::new(name.as_str(), decoded.text);
        self.diagnostics
            .extend(decoded.findings.into_iter().map(|it| it.in_file(&file)));
        self.is_listing = true;
        self.included.push(file.clone());
        self.add_file(path, &file);
        Ok(())
    }

    fn write(
        &self,
        number: usize,
        SourceLine { file, span, made }: &SourceLine,
        expansion: &mut Expansion,
    ) {
        let Expansion {
            composer,
            diagnostics,
            ..
        } = expansion;
        composer.write(&format!("{number} "), file, span.clone());
        if let Some(made) = made {
            return composer.write(&format!("{made}\n"), file, span.clone());
        }
        let (line, mut done) = (&file.text[span.clone()], span.start);
        offer_words(line, self.compiler.version, |word| {
            let place = span.start + word.span.start..span.start + word.span.end;
            let resolved = self.resolve(line, &word);
            match &resolved {
                Some(Ok(number)) => {
                    composer.copy(file, done..place.start);
                    done = place.end;
                    composer.write(number, file, place);
                }
                Some(Err(finding)) => {
                    diagnostics.push(
                        Finding {
                            span: place,
                            ..finding.clone()
                        }
                        .in_file(file),
                    );
                }
                None => {}
            }
            resolved.is_some()
        });
        composer.copy(file, done..span.end);
        composer.write("\n", file, span.end..span.end);
    }

    /// The number that stands for a word, if the word is a label or an assembly symbol.
    fn resolve(&self, line: &str, word: &Word) -> Option<Result<String, Finding>> {
        let name = &line[word.span.clone()];
        let may_be_label = match word.after {
            None => false,
            _ if word.is_qualified => false,
            // There, anything more makes it the start of a statement.
            Some(Keyword::Then | Keyword::Else) => word.is_last,
            Some(_) => true,
        };
        match self.labels.get(&name.to_ascii_uppercase()) {
            Some(label) if may_be_label => Some(Ok(label.number.to_string())),
            _ => symbols::resolve(self.compiler, line, word).or_else(|| {
                self.not_a_label(name, word)
                    .filter(|_| may_be_label)
                    .map(Err)
            }),
        }
    }

    /// What is wrong with a word that stands where a label could, if anything is.
    fn not_a_label(&self, name: &str, word: &Word) -> Option<Finding> {
        use Keyword::*;
        if name.bytes().all(|it| it.is_ascii_digit()) {
            let message = "this listing has no numbers, so this one may not stay the same line's";
            let finding = Severity::Warning.of("label", word.span.clone(), message);
            return Some(finding.help("give the line a label")).filter(|_| name != "0");
        }
        let message = format!("there is no label `{name}`");
        let finding = Severity::Refusal.of("missing-label", word.span.clone(), message);
        match (word.after?, Keyword::named(name)) {
            (_, Some(Else)) | (Then | Else | Resume, Some(_)) => None,
            (Goto | Gosub | Restore, Some(keyword)) if is_sound_line(name) => {
                Some(finding.help(format!(
                    "`{name}:` would be the statement {keyword}, so a label needs another name"
                )))
            }
            (Goto | Gosub | Restore | Resume | Then | Else, _) => {
                let mut names = self.labels.values().map(Label::name);
                Some(finding.suggest(names.find(|it| is_one_slip(it, name))))
            }
            _ => None,
        }
    }
}
