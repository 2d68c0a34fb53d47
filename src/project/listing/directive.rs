//! Remarks that ask for something: `@include`, `@inks` and `@symbols`.

use std::ops::Range;
use std::path::Path;

use super::Compiler;
use crate::project::{Treatment, picture};
use crate::source::{self, Finding, Limit, Severity, is_one_slip};

const FORMS: [(&str, &str); 3] = [
    ("include", r#"REM @include "FILE""#),
    ("inks", r#"REM @inks "FILE.png""#),
    ("symbols", r#"REM @symbols "FILE.png" 240"#),
];
const QUOTES: [char; 3] = ['"', '“', '”'];

pub(super) enum Directive<'a> {
    Include(&'a str),
    Picture(Request<'a>),
}

/// For statements that are made from a picture.
pub(super) struct Request<'a> {
    file: &'a str,
    /// The first code of `@symbols`. None for `@inks`.
    first_code: Option<u8>,
}

/// The directive that a line is, if it is one. `span` is the line in `text`, without any number.
pub(super) fn parse(text: &str, span: Range<usize>) -> Result<Option<Directive<'_>>, Finding> {
    let line = text[span.clone()].trim();
    let is_rem = line
        .get(..3)
        .is_some_and(|it| it.eq_ignore_ascii_case("REM"));
    let remark = if is_rem {
        Some(&line[3..])
    } else {
        line.strip_prefix(['\'', '‘', '’'])
    };
    let Some(rest) = remark.and_then(|it| it.trim_start().strip_prefix('@')) else {
        return Ok(None);
    };
    let (word, rest) = rest.split_at(
        rest.find(|it: char| !it.is_alphabetic())
            .unwrap_or(rest.len()),
    );
    let Some((name, form)) = FORMS.iter().find(|it| it.0.eq_ignore_ascii_case(word)) else {
        return match FORMS
            .iter()
            .find(|it| is_one_slip(it.0, word) && rest.contains(QUOTES))
        {
            Some((_, form)) => {
                let message = format!("`@{word}` means nothing, so this is a plain remark");
                Err(Severity::Warning
                    .of("directive", span, message)
                    .help(format!("is {form} meant?")))
            }
            None => Ok(None),
        };
    };
    let parts = rest
        .trim_start()
        .strip_prefix(QUOTES)
        .and_then(|it| it.split_once(QUOTES));
    let picture = |file, first_code| Some(Directive::Picture(Request { file, first_code }));
    let directive = parts.and_then(|(file, after)| {
        let after = after.split('\'').next().unwrap_or_default().trim();
        match (*name, after) {
            ("include", "") => Some(Directive::Include(file)),
            ("inks", "") => picture(file, None),
            ("symbols", code) => picture(file, Some(source::parse_address(code)?.try_into().ok()?)),
            _ => None,
        }
    });
    let malformed = || Severity::Refusal.of("directive", span, format!("this is written {form}"));
    directive.map(Some).ok_or_else(malformed)
}

impl Request<'_> {
    /// The lines of BASIC that take the directive's place, which is `span` in the file `listing`.
    pub fn statements(
        &self,
        compiler: &Compiler,
        listing: &Path,
        span: Range<usize>,
    ) -> Result<Vec<String>, Finding> {
        let (files, path) = (compiler.files, source::beside(listing, self.file));
        let refuse = |cause: &dyn std::fmt::Display| {
            let message = format!("cannot use {}: {cause}", source::shown(&path));
            Severity::Refusal.of("directive", span.clone(), message)
        };
        let bytes = files
            .read(&path, Limit::PICTURE)
            .map_err(|it| refuse(&it))?;
        let image = picture::read_png(&bytes).map_err(|it| refuse(&it))?;
        if let Some(first) = self.first_code {
            return picture::symbols(&image, first).map_err(|it| refuse(&it));
        }
        let mut entries = compiler.entries.iter();
        let entry = entries.find(|it| files.identity(&it.path) == files.identity(&path));
        let (mode, dithers) = match entry.map(|it| it.treatment) {
            Some(Treatment::Picture { mode, dithers }) => (mode, dithers),
            _ => (None, false),
        };
        let mode = mode.unwrap_or_else(|| picture::suited_mode(&image));
        Ok(vec![picture::ink_statements(
            &picture::convert(&image, mode, dithers).inks,
        )])
    }
}
