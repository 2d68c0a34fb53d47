//! Assembly symbols and pictures in a listing that has its own line numbers.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::directive::{self, Directive};
use super::{Compiler, Expansion, symbols};
use crate::basic::listing::{Listing, Numbered};
use crate::basic::tokenize::offer_words;
use crate::source::{Finding, Severity, SourceFile};

type Replacement = (Range<usize>, String);

/// None if the listing has nothing of the kind.
pub(super) fn expand(
    compiler: &Compiler,
    path: &Path,
    file: &Arc<SourceFile>,
    listing: &Listing,
) -> Option<Expansion> {
    let (mut replacements, mut findings) = (Vec::new(), Vec::new());
    for place in &listing.numbered {
        let all = in_line(compiler, path, listing, place);
        for one in all {
            match one {
                Ok(replacement) => replacements.push(replacement),
                Err(finding) => findings.push(finding),
            }
        }
    }
    if replacements.is_empty() && findings.is_empty() {
        return None;
    }
    replacements.extend(listing.pictured_line_feeds());
    replacements.sort_by_key(|(span, _)| span.start);
    let (mut expansion, mut done) = (Expansion::default(), 0);
    for (span, text) in replacements {
        if span.start >= done {
            expansion.composer.copy(file, done..span.start);
            done = span.end;
            expansion.composer.write(&text, file, span);
        }
    }
    expansion.composer.copy(file, done..file.text.len());
    expansion.diagnostics = findings.into_iter().map(|it| it.in_file(file)).collect();
    Some(expansion)
}

fn in_line(
    compiler: &Compiler,
    path: &Path,
    listing: &Listing,
    place: &Numbered,
) -> Vec<Result<Replacement, Finding>> {
    let line = listing.text[place.digits.end..place.end].trim_start();
    let span = place.end - line.len()..place.end;
    match directive::parse(&listing.text, span.clone()) {
        // Few lines have the point of `stem.label`, and only those need tokenizing again.
        Ok(None) if compiler.assemblies.is_empty() || !line.contains('.') => Vec::new(),
        Ok(None) => addresses(compiler, line, span.start),
        Ok(Some(Directive::Picture(request))) => {
            let lines = request.statements(compiler, path, span.clone());
            vec![lines.and_then(|lines| on_free_numbers(&lines, listing, place.number, span))]
        }
        // In a numbered listing these may be old remarks, which must not stop it being built.
        Ok(Some(Directive::Include(_))) => {
            let message =
                "only a listing with no numbers can include another, so this is a plain remark";
            vec![Err(Severity::Warning.of("directive", span, message))]
        }
        Err(finding) => vec![Err(Finding {
            severity: Severity::Warning,
            ..finding
        })],
    }
}

/// `start` is where `line` is in its file.
fn addresses(compiler: &Compiler, line: &str, start: usize) -> Vec<Result<Replacement, Finding>> {
    let mut all = Vec::new();
    offer_words(line, compiler.version, |word| {
        let span = start + word.span.start..start + word.span.end;
        let resolved = symbols::resolve(compiler, line, &word);
        let is_symbol = resolved.is_some();
        all.extend(resolved.map(|resolved| match resolved {
            Ok(number) => Ok((span, number)),
            Err(finding) => Err(Finding { span, ..finding }),
        }));
        is_symbol
    });
    all
}

/// The first line takes the directive's place, and the others the numbers after it.
fn on_free_numbers(
    lines: &[String],
    listing: &Listing,
    first: u16,
    span: Range<usize>,
) -> Result<Replacement, Finding> {
    let mut text = lines.first().cloned().unwrap_or_default();
    for (line, step) in lines.iter().zip(0..).skip(1) {
        let number = first
            .checked_add(step)
            .filter(|&it| listing.index_of(it).is_none());
        let Some(number) = number else {
            let message = format!(
                "this needs {} free line numbers after its own",
                lines.len() - 1
            );
            return Err(Severity::Refusal.of("directive", span, message));
        };
        text += &format!("\n{number} {line}");
    }
    Ok((span, text))
}
