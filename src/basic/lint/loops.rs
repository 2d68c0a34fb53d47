//! Pairing the ends of loops. The machine goes by their order in the text, whatever the path
//! through it.

use std::ops::Range;

use super::{Located, Subject};
use crate::basic::keyword::Keyword;
use crate::basic::syntax::{Name, Operand, Reach};
use crate::source::{Finding, Severity};

const CODE: &str = "unpaired-loop";

#[derive(Default)]
pub(super) struct Loops {
    /// The indexes of the lines of each loop's two ends.
    pub pairs: Vec<(usize, usize)>,
    pub findings: Vec<Finding>,
}

/// One end of a loop. `NEXT a,b` is two.
struct End<'a> {
    located: Located<'a>,
    name: Option<&'a Name>,
    span: Range<usize>,
}

impl End<'_> {
    fn finding(&self, message: String) -> Finding {
        let severity = match self.located.reach {
            Reach::Skipped => Severity::Warning,
            _ => Severity::Error,
        };
        severity.of(CODE, self.span.clone(), message)
    }
}

fn ends<'a>(subject: &Subject, located: Located<'a>) -> Vec<End<'a>> {
    let statement = located.statement;
    let mut names: Vec<&Name> = Vec::new();
    if statement.is(Keyword::For) || statement.is(Keyword::Next) {
        names.extend(
            statement
                .operands
                .iter()
                .filter_map(|operand| match operand {
                    Operand::Assigned(variable, _) if !statement.is_broken => Some(&variable.name),
                    Operand::Unread(name) => Some(name),
                    _ => None,
                }),
        );
    }
    let keyword = statement.bytes.start..statement.bytes.start + 1;
    let mut ends = vec![End {
        located,
        name: names.first().copied(),
        span: subject.span(located, &keyword),
    }];
    if statement.is(Keyword::Next) {
        ends.extend(statement.assigned().skip(1).map(|variable| End {
            located,
            name: Some(&variable.name),
            span: subject.span(located, &variable.name.bytes),
        }));
    }
    ends
}

pub(super) fn pair(subject: &Subject) -> Loops {
    let mut loops = Loops::default();
    for (opener, closer) in [
        (Keyword::For, Keyword::Next),
        (Keyword::While, Keyword::Wend),
    ] {
        let mut open = Vec::new();
        for &located in &subject.statements {
            if located.statement.is(opener) {
                open.extend(ends(subject, located));
            } else if located.statement.is(closer) {
                for end in ends(subject, located) {
                    let Some(start) = open.pop() else {
                        let finding = end.finding(format!("this {closer} has no {opener}"));
                        loops.findings.push(finding.help(format!(
                            "each {opener} belongs to one {closer} only, the first that matches it in the text"
                        )));
                        continue;
                    };
                    loops.pairs.push((start.located.line, located.line));
                    loops.findings.extend(other_variable(subject, &start, &end));
                }
            }
        }
        let unclosed = |end: &End| end.finding(format!("this {opener} has no {closer}"));
        loops.findings.extend(open.iter().map(unclosed));
    }
    loops
}

fn other_variable(subject: &Subject, start: &End, end: &End) -> Option<Finding> {
    let (wanted, given, defaults) = (start.name?, end.name?, &subject.defaults);
    let line = subject.listing.line_name(start.located.line);
    let message = format!("this NEXT is for `{given}`, but belongs to `FOR {wanted}` in {line}");
    if !defaults.may_be_same(wanted, given) {
        return Some(end.finding(message));
    }
    let counter = defaults.at(wanted, start.located.line);
    (!counter.overlaps(defaults.at(given, end.located.line))).then(|| {
        let help = "DEFINT or its like gives these two different types, so they are two variables";
        Severity::Warning
            .of(CODE, end.span.clone(), message)
            .help(help)
    })
}
