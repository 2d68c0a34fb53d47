//! What the playground's editor marks in a listing: its tokens, and lint's findings.
//!
//! A mark is a line of five fields with tabs between: its kind, its row from 1, the columns at which
//! it starts and ends, from 0 and in UTF-16 as JavaScript counts, and a finding's message.

use std::ops::Range;

use crate::basic::syntax::signatures;
use crate::basic::token::Token;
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
        let mut is_in_remark = false;
        for (bytes, token) in line.tokens() {
            is_in_remark |= token.starts_remark();
            let kind = is_in_remark.then_some("comment").or(kind_of(token));
            spans.extend(kind.map(|kind| (origins.span(bytes), kind)));
        }
        for (span, kind) in spans {
            // Of what the author has not written, only a label that is jumped to has a place.
            let is_written = map.is_copy(span.start);
            let (file, span) = map.origin(span);
            let is_label = |it: &Label| file.text[span.clone()].eq_ignore_ascii_case(name(it));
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

fn name(label: &Label) -> &str {
    &label.file.text[label.span.clone()]
}

fn kind_of(token: Token) -> Option<&'static str> {
    Some(match token {
        Token::Keyword(keyword) if signatures::function(keyword).is_some() => "function",
        Token::Keyword(keyword) if keyword.is_word() => "keyword",
        Token::Bar(_) => "function",
        Token::Decimal(_) | Token::Hex(_) | Token::Binary(_) | Token::Real(_) => "number",
        Token::Text(_) | Token::Raw(_) => "string",
        Token::LineNumber(_) => "label",
        _ => return None,
    })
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
