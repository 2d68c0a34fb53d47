//! What the playground's editor marks in a listing: its tokens, and lint's findings.
//!
//! A mark is a line of five fields with tabs between: its kind, its row from 1, the columns at which
//! it starts and ends, from 0 and in UTF-16 as JavaScript counts, and a finding's message.

use std::ops::Range;

use crate::basic::class::Class;
use crate::project::listing::{Compiled, Label};
use crate::source::{Diagnostic, SourceFile};

/// More would only slow the editor.
const MOST_FINDINGS: usize = 200;

pub(super) fn marks(program: &Compiled) -> String {
    let (listing, map) = (&program.listing, &program.map);
    let mut marks = String::new();
    for (line, origins) in listing.program.lines.iter().zip(&listing.origins) {
        let number = (origins.place.digits.clone(), "label");
        let mut spans = vec![number];
        let mut previous = None;
        for (bytes, token) in line.tokens() {
            let kind = Class::of(token, previous).and_then(kind_of);
            previous = Some(token);
            spans.extend(kind.map(|kind| (origins.span(bytes), kind)));
        }
        for (span, kind) in spans {
            // Of what the author has not written, only a label that is jumped to has a place.
            let is_written = map.is_copy(span.start);
            let (file, span) = map.origin(span);
            let is_label = |it: &Label| file.text[span.clone()].eq_ignore_ascii_case(it.name());
            if is_written || program.labels.iter().any(is_label) {
                marks += &mark(kind, file, span, "");
            }
        }
    }
    for label in &program.labels {
        marks += &mark("label", &label.file, label.span.clone(), "");
    }
    marks.extend(program.lint().iter().take(MOST_FINDINGS).map(finding));
    marks
}

fn kind_of(class: Class) -> Option<&'static str> {
    match class {
        Class::Keyword => Some("keyword"),
        Class::Function => Some("function"),
        Class::Number => Some("number"),
        Class::String => Some("string"),
        Class::Comment => Some("comment"),
        Class::Line => Some("label"),
        Class::Operator | Class::Variable => None,
    }
}

fn finding(Diagnostic { file, finding }: &Diagnostic) -> String {
    let kind = if finding.is_error() {
        "error"
    } else {
        "warning"
    };
    let help = finding.help.as_ref().map(|help| format!(" ({help})"));
    let message = finding.message.clone() + &help.unwrap_or_default();
    let message = message.replace(char::is_control, " ");
    mark(kind, file, finding.span.clone(), &message)
}

/// A span that goes on to another row is cut short.
fn mark(kind: &str, file: &SourceFile, span: Range<usize>, message: &str) -> String {
    let row = file.row(span.start);
    let line = file.span_of_row(row);
    let [start, end] = [span.start, span.end.min(line.end)].map(|offset| {
        let before = file.text.get(line.start..offset).unwrap_or_default();
        before.encode_utf16().count()
    });
    format!("{kind}\t{row}\t{start}\t{end}\t{message}\n")
}
