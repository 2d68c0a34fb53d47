//! Renumbering a listing. Only the numbers change: the rest of the text stays as it was written.

use std::collections::BTreeMap;
use std::ops::Range;

use super::finding::{Finding, Severity};
use super::listing::Listing;
use super::token::Token;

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
        let old: BTreeMap<u16, _> = (listing.numbered.iter())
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

/// The new text and the warnings, or why the program would not be the same.
pub(crate) fn renumber(
    listing: &Listing,
    numbering: Numbering,
) -> Result<(String, Vec<Finding>), Finding> {
    let plan = numbering.plan(listing)?;
    let own = listing
        .numbered
        .iter()
        .map(|it| (it.digits.clone(), plan[&it.number]));
    let (mut edits, mut warnings): (Vec<(Range<usize>, u16)>, _) = (own.collect(), Vec::new());
    let taken: Vec<u16> = plan.values().copied().collect();
    for (line, source) in listing.program.lines.iter().zip(&listing.sources) {
        let (mut keyword, mut is_range_end) = ("", false);
        for (bytes, token) in line.tokens() {
            let span = source.span(bytes);
            let number = match token {
                Token::LineNumber(number) => number,
                Token::Keyword("-") => {
                    is_range_end = true;
                    continue;
                }
                Token::Keyword(name) => {
                    (keyword, is_range_end) = (name, false);
                    if name == "MERGE" {
                        let message = "the lines that this brings in are not renumbered";
                        warnings.push(Severity::Warning.of("renum", span, message));
                    }
                    continue;
                }
                _ => continue,
            };
            let refuse = |message: String| Severity::Refusal.of("renum", span.clone(), message);
            let new = match (keyword, plan.get(&number)) {
                ("AUTO" | "RENUM", _) => continue,
                _ if !listing.text[span.clone()].starts_with(|it: char| it.is_ascii_digit()) => {
                    return Err(refuse(
                        "a line number inside an escape cannot be changed".into(),
                    ));
                }
                (_, Some(new)) => Some(new),
                // The bounds of a range need not exist: it keeps the lines that it had.
                ("LIST" | "DELETE", None) if is_range_end => {
                    plan.range(..number).next_back().map(|it| it.1)
                }
                ("LIST" | "DELETE", None) => plan.range(number..).next().map(|it| it.1),
                (_, None) => None,
            };
            match new {
                Some(&new) => edits.push((span, new)),
                None if taken.binary_search(&number).is_ok() => {
                    let message = format!(
                        "there is no line {number}, and renumbering would make another line that one"
                    );
                    return Err(refuse(message).help("mend this first"));
                }
                None => {
                    let message = format!("there is no line {number}, so this is left as it is");
                    warnings.push(Severity::Warning.of("missing-line", span, message));
                }
            }
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    let (mut text, mut done) = (String::new(), 0);
    for (span, number) in edits {
        let digits = listing.text[span.clone()]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        text.extend([&listing.text[done..span.start], &number.to_string()]);
        done = span.start + digits;
    }
    Ok((text + &listing.text[done..], warnings))
}
