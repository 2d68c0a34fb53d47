//! Renumbering a listing. Only the numbers change: the rest of the text stays as it was written.

use std::collections::BTreeMap;
use std::ops::Range;

use super::keyword::Keyword;
use super::listing::{Listing, Numbered, Origins};
use super::syntax::{LineTree, Role, Verb};
use crate::source::{Finding, Severity};

/// What the machine's `RENUM new,from,step` is given.
#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    pub start: u16,
    pub from: u16,
    pub step: u16,
}

impl Numbering {
    /// The new number of each line of the file.
    fn plan(self, listing: &Listing) -> Result<BTreeMap<u16, u16>, Finding> {
        if let Some(pinned) = listing.numbered.iter().find(|it| it.is_pinned) {
            let message = "a line that is pinned out of order cannot be renumbered";
            return Err(Severity::Refusal.of("renum", pinned.digits.clone(), message));
        }
        let old: BTreeMap<u16, _> = listing
            .numbered
            .iter()
            .map(|it| (it.number, &it.digits))
            .collect();
        let (mut plan, mut next, mut last) = (BTreeMap::new(), Some(self.start), 0);
        for (&number, &digits) in &old {
            let refuse = |message: String| Severity::Refusal.of("renum", digits.clone(), message);
            let mut new = number;
            if number >= self.from {
                new = next.ok_or_else(|| refuse("the new numbers pass 65535 here".into()))?;
                next = new.checked_add(self.step);
            }
            if new <= last {
                return Err(refuse(format!(
                    "this line would become {new}, and no longer follow line {last}"
                )));
            }
            plan.insert(number, new);
            last = new;
        }
        Ok(plan)
    }
}

/// The changes to a listing's text.
struct Edits<'a> {
    listing: &'a Listing,
    plan: &'a BTreeMap<u16, u16>,
    replacements: Vec<(Range<usize>, String)>,
    warnings: Vec<Finding>,
}

impl Edits<'_> {
    fn own_number(&mut self, place: &Numbered) {
        let new = self.plan[&place.number];
        self.replacements
            .push((place.digits.clone(), new.to_string()));
    }

    fn mentions(&mut self, line: &LineTree, origins: &Origins) -> Result<(), Finding> {
        for statement in line.all_statements() {
            if let Verb::Keyword(Keyword::Merge) | Verb::Pair(_, Keyword::Merge) = statement.verb {
                let message = "the lines that this brings in are not renumbered";
                let span = origins.span(statement.bytes.clone());
                self.warnings
                    .push(Severity::Warning.of("renum", span, message));
            }
            for reference in statement.references() {
                let old = reference.number;
                // The bounds of a range need not exist: it keeps the lines that it had.
                let found = match reference.role {
                    Role::Setting => continue,
                    Role::RangeStart => self.plan.range(old..).next(),
                    Role::RangeEnd => self.plan.range(..=old).next_back(),
                    _ => self.plan.get_key_value(&old),
                };
                let new = found.map(|(_, &new)| new);
                self.mention(origins.span(reference.bytes.clone()), old, new)?;
            }
        }
        Ok(())
    }

    fn mention(&mut self, span: Range<usize>, old: u16, new: Option<u16>) -> Result<(), Finding> {
        let text = &self.listing.text[span.clone()];
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        match new {
            _ if digits == 0 => {
                let message = "a line number inside an escape cannot be changed";
                return Err(Severity::Refusal.of("renum", span, message));
            }
            Some(new) => self
                .replacements
                .push((span.start..span.start + digits, new.to_string())),
            None if self.plan.values().any(|&taken| taken == old) => {
                let message = format!(
                    "there is no line {old}, and renumbering would make another line that one"
                );
                return Err(Severity::Refusal
                    .of("renum", span, message)
                    .help("mend this first"));
            }
            None => {
                let message = format!("there is no line {old}, so this is left as it is");
                self.warnings
                    .push(Severity::Warning.of("missing-line", span, message));
            }
        }
        Ok(())
    }

    fn apply(mut self) -> (String, Vec<Finding>) {
        self.replacements.sort_by_key(|(span, _)| span.start);
        let (old, mut text, mut done) = (&self.listing.text, String::new(), 0);
        for (span, new) in &self.replacements {
            text.extend([&old[done..span.start], new]);
            done = span.end;
        }
        (text + &old[done..], self.warnings)
    }
}

/// The new text and the warnings, or why the program would not be the same.
pub(crate) fn renumber(
    listing: &Listing,
    numbering: Numbering,
) -> Result<(String, Vec<Finding>), Finding> {
    let mut edits = Edits {
        listing,
        plan: &numbering.plan(listing)?,
        replacements: listing.pictured_line_feeds(),
        warnings: Vec::new(),
    };
    for place in &listing.numbered {
        edits.own_number(place);
    }
    for (line, origins) in listing.program.lines.iter().zip(&listing.origins) {
        edits.mentions(&line.parse(listing.version), origins)?;
    }
    Ok(edits.apply())
}
