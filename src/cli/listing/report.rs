//! Showing findings: as rustc does for people, and as JSON for editors.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::basic::finding::{Finding, Severity};
use crate::cli::output;

/// More than this many in one file help nobody.
const MOST_SHOWN: usize = 100;
/// How much of a line is shown after a finding's start, in bytes.
const CONTEXT: usize = 300;

/// A listing's text and the file that it came from.
pub(in crate::cli) struct Report<'a> {
    path: String,
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Report<'a> {
    pub fn new(path: &Path, text: &'a str) -> Self {
        let starts = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            path: path.display().to_string(),
            text,
            line_starts: [0].into_iter().chain(starts).collect(),
        }
    }

    /// The line and the column, both from 1.
    fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        (line, before.chars().count() + 1)
    }

    fn render(&self, finding: &Finding) -> String {
        let (line, _) = self.position(finding.span.start);
        let (line_start, start) = (self.line_starts[line - 1], finding.span.start);
        let line_end = (self.line_starts.get(line)).map_or(self.text.len(), |next| next - 1);
        let shown_end = self.text.floor_char_boundary(line_end.min(start + CONTEXT));
        let end = start
            + self.text[start..finding.span.end.clamp(start, shown_end)]
                .trim_end()
                .len();
        let [before, marked, after] = [line_start..start, start..end, end..shown_end]
            .map(|part| output::harmless(&self.text[part]));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(before + &marked + &after)
            .line_start(line)
            .path(output::harmless(&self.path))
            .annotation(mark);
        let level = match finding.severity {
            Severity::Warning => Level::WARNING,
            _ => Level::ERROR,
        };
        let title = level.primary_title(output::harmless(&finding.message));
        let help = (finding.help.iter()).map(|help| Level::HELP.message(output::harmless(help)));
        let group = title.id(finding.code).element(snippet).elements(help);
        Renderer::styled().render(&[group])
    }

    /// In colour. If there are too many, the gravest are kept.
    pub fn text(&self, findings: &[Finding]) -> String {
        let mut shown: Vec<_> = findings.iter().collect();
        shown.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        shown.truncate(MOST_SHOWN);
        shown.sort_by_key(|finding| finding.span.start);
        let mut text: String = shown.iter().map(|it| self.render(it) + "\n\n").collect();
        if let more @ 1.. = findings.len() - shown.len() {
            text += &output::harmless(format_args!("{}: {more} more are not shown\n", self.path));
        }
        text
    }

    /// Writes to standard error.
    pub fn tell(&self, findings: &[Finding]) {
        if let Some(text) = self.text(findings).strip_suffix('\n') {
            output::tell(text);
        }
    }

    pub fn json(&self, finding: &Finding) -> serde_json::Value {
        let (line, column) = self.position(finding.span.start);
        let marked = self.text[finding.span.clone()].trim_end();
        let (end_line, end_column) = self.position(finding.span.start + marked.len());
        serde_json::json!({
            "file": self.path,
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
            "severity": if finding.severity == Severity::Warning { "warning" } else { "error" },
            "code": finding.code,
            "message": finding.message,
            "help": finding.help,
        })
    }
}
