//! Faults in a listing, found without running it.
//!
//! An error is something that stops the machine when it gets there. What the machine never reads,
//! such as the rest of a line after `GOTO`, gets at most a warning.

mod expression;
mod flow;
mod glued;
mod names;
mod parser;
mod scanned;
mod signatures;
mod statement;

use super::finding::{Finding, Severity};
use super::listing::Listing;
use super::tokenize::LONGEST_BODY;
use names::Defaults;
use parser::{Notes, Parser};
use scanned::Scanned;
use statement::Flow;

/// What a CPC with a disc drive has free.
const FREE_WITH_DISC: usize = 42249;

/// All that is wrong, in the order of the text, with what reading it found.
pub(crate) fn lint(listing: &Listing) -> Vec<Finding> {
    let mut findings = listing.findings.clone();
    // With lines left out or cut in two, the rest would be blamed for it.
    if !findings
        .iter()
        .any(|it| it.severity == Severity::Refusal && ["unnumbered", "too-many"].contains(&it.code))
    {
        findings.extend(program_faults(listing));
    }
    findings.sort_by_key(|finding| finding.span.start);
    findings
}

fn program_faults(listing: &Listing) -> Vec<Finding> {
    let (program, mut notes) = (&listing.program, Notes::default());
    if program.size() > usize::from(u16::MAX) {
        return Vec::new();
    }
    let lines: Vec<_> = (program.lines.iter().zip(&listing.sources))
        .map(|(line, source)| Scanned::new(line, source))
        .collect();
    let defaults = Defaults::of(&lines);
    let flows: Vec<Flow> = (lines.iter().zip(&program.lines))
        .map(|(scanned, line)| match line.body.len() {
            // This also bounds how deep brackets can nest.
            ..=LONGEST_BODY => Parser::new(listing, scanned, &defaults, &mut notes).line(),
            _ => Flow::GoesOn,
        })
        .collect();
    let mut findings = notes.findings;
    let loops = flow::pair_loops(&lines, &defaults, &mut findings);

    let missing = (notes.references.iter()).filter(|it| listing.index_of(it.number).is_none());
    let mut absent: Vec<_> = missing
        .map(|it| {
            it.severity.of(
                "missing-line",
                it.span.clone(),
                format!("there is no line {}", it.number),
            )
        })
        .chain(notes.uses.bad_calls(&defaults))
        .collect();
    if notes.merges {
        for finding in &mut absent {
            finding.severity = Severity::Warning;
            finding.help = Some("this is a fault unless MERGE brings it in".into());
        }
    } else {
        findings.extend(flow::unreachable(listing, &lines, &flows, &loops));
        if !notes.chains {
            findings.extend(notes.uses.never_set(&defaults));
        }
    }
    findings.extend(absent);
    if !listing.findings.iter().any(|it| it.code == "too-large") {
        findings.extend(listing.overflow(
            FREE_WITH_DISC,
            Severity::Error,
            "a CPC with a disc drive",
        ));
    }
    findings
}
