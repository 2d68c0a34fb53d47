//! Faults in a listing, found without running it. Each file here is a pass over the syntax tree.
//!
//! An error is something that stops the machine when it gets there. What the machine never reads,
//! such as the rest of a line after `GOTO`, gets at most a warning, and so does a wrong value.

mod arrays;
pub(crate) mod files;
mod flow;
mod grammar;
mod loops;
mod typing;
mod values;
mod variables;

use std::ops::Range;

use super::keyword::Keyword;
use super::listing::Listing;
use super::syntax::{LineTree, Reach, Statement, Verb};
use super::types::Defaults;
use crate::source::{Finding, Severity};

/// What a CPC with a disc drive has free.
const FREE_WITH_DISC: usize = 42249;

/// All that is wrong, in the order of the text, with what reading it found.
pub(crate) fn lint(listing: &Listing) -> Vec<Finding> {
    let mut findings = listing.findings.clone();
    if can_be_judged(listing) {
        let lines = listing.program.parse(listing.version);
        findings.extend(program_faults(&Subject::new(listing, &lines)));
    }
    findings.sort_by_key(|finding| finding.span.start);
    findings
}

/// With lines left out or cut in two, the rest would be blamed for it.
fn can_be_judged(listing: &Listing) -> bool {
    let loses_lines = |finding: &Finding| {
        finding.severity == Severity::Refusal && ["unnumbered", "too-many"].contains(&finding.code)
    };
    !listing.findings.iter().any(loses_lines) && listing.program.size() <= u16::MAX.into()
}

fn program_faults(subject: &Subject) -> Vec<Finding> {
    let mut findings = grammar::faults(subject);
    let typing = typing::check(subject);
    let loops = loops::pair(subject);
    findings.extend(typing.mismatches);
    findings.extend(loops.findings);
    findings.extend(values::out_of_range(subject));
    findings.extend(values::exact_comparisons(subject));

    let mut absent = grammar::missing_lines(subject);
    absent.extend(typing.bad_calls);
    if subject.has(is_merge) {
        for finding in &mut absent {
            finding.severity = Severity::Warning;
            finding.help = Some("this is a fault unless MERGE brings it in".into());
        }
    } else {
        findings.extend(flow::faults(subject, &loops.pairs));
        findings.extend(values::reads_without_data(subject));
        // Variables live on through CHAIN, so another program may set or read them.
        if !subject.has(|statement| statement.is(Keyword::Chain)) {
            findings.extend(variables::faults(subject));
            findings.extend(arrays::faults(subject));
        }
    }
    findings.extend(absent);
    let listing = subject.listing;
    if !listing.findings.iter().any(|it| it.code == "too-large") {
        let machine = "a CPC with a disc drive";
        findings.extend(listing.overflow(FREE_WITH_DISC, Severity::Error, machine));
    }
    findings
}

fn is_merge(statement: &Statement) -> bool {
    statement.is(Keyword::Merge) || statement.verb == Verb::Pair(Keyword::Chain, Keyword::Merge)
}

/// The program that the passes look at.
struct Subject<'a> {
    listing: &'a Listing,
    lines: &'a [LineTree],
    /// Every statement, in the order of the text.
    statements: Vec<Located<'a>>,
    defaults: Defaults,
}

/// A statement, and where it stands.
#[derive(Clone, Copy)]
struct Located<'a> {
    statement: &'a Statement,
    /// The index of its line in the program.
    line: usize,
    reach: Reach,
}

impl<'a> Subject<'a> {
    fn new(listing: &'a Listing, lines: &'a [LineTree]) -> Self {
        let mut statements = Vec::new();
        for (line, tree) in lines.iter().enumerate() {
            statements.extend(tree.walk().into_iter().map(|(statement, reach)| Located {
                statement,
                line,
                reach,
            }));
        }
        Self {
            listing,
            lines,
            statements,
            defaults: Defaults::of(lines),
        }
    }

    /// The statements of which something sure can be said.
    fn known(&self) -> impl Iterator<Item = Located<'a>> {
        self.statements.iter().copied().filter(Located::is_known)
    }

    /// Those that the machine can run, and understands.
    fn running(&self) -> impl Iterator<Item = Located<'a>> {
        let runs = |located: &Located| located.reach == Reach::Runs && !located.statement.is_broken;
        self.statements.iter().copied().filter(runs)
    }

    fn has(&self, is_wanted: impl Fn(&Statement) -> bool) -> bool {
        self.statements
            .iter()
            .any(|located| is_wanted(located.statement))
    }

    /// The text of some bytes of a statement's line.
    fn span(&self, located: Located, bytes: &Range<usize>) -> Range<usize> {
        self.listing.origins[located.line].span(bytes.clone())
    }

    fn warning(
        &self,
        code: &'static str,
        located: Located,
        bytes: &Range<usize>,
        message: impl Into<String>,
    ) -> Finding {
        Severity::Warning.of(code, self.span(located, bytes), message)
    }
}

impl Located<'_> {
    fn is_known(&self) -> bool {
        self.reach < Reach::Doubtful
    }

    /// Of a fault in it. The machine reads a `DEF FN` only when the function is called.
    fn severity(self) -> Severity {
        if self.reach == Reach::Runs && !self.statement.is(Keyword::Def) {
            Severity::Error
        } else {
            Severity::Warning
        }
    }
}
