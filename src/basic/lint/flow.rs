//! How lines lead to one another: loops without a partner, and lines that nothing reaches.

use std::collections::HashMap;
use std::ops::Range;

use super::names::{Defaults, Key};
use super::parser::COMMA;
use super::scanned::Scanned;
use super::statement::Flow;
use crate::basic::finding::{Finding, Severity};
use crate::basic::keyword;
use crate::basic::listing::Listing;
use crate::basic::token::{Name, Token};

/// One end of a loop. `NEXT a,b` is two.
struct End<'a> {
    keyword: &'static str,
    name: Option<Name<'a>>,
    /// The line's index in the program.
    line: usize,
    span: Range<usize>,
    /// Whether it follows a jump on its line, and so never runs.
    is_dead: bool,
}

fn ends<'a>(index: usize, line: &Scanned<'a>) -> Vec<End<'a>> {
    let tokens = &line.tokens;
    let (mut ends, mut is_dead) = (Vec::new(), false);
    for statement in
        tokens.split_inclusive(|it| matches!(it.1, Token::Colon | Token::Keyword("THEN" | "ELSE")))
    {
        let parts = match statement[0].1 {
            Token::Keyword(keyword @ "NEXT") => Some((keyword, usize::MAX)),
            Token::Keyword(keyword @ ("FOR" | "WHILE" | "WEND")) => Some((keyword, 1)),
            _ => None,
        };
        if let Some((keyword, most)) = parts {
            for part in statement.split(|it| it.1 == COMMA).take(most) {
                let name = part.iter().find_map(|it| match it.1 {
                    Token::Name(name) if matches!(keyword, "FOR" | "NEXT") => Some(name),
                    _ => None,
                });
                let bytes = part.first().unwrap_or(&statement[0]).0.clone();
                let span = line.source.span(bytes);
                ends.push(End {
                    keyword,
                    name,
                    line: index,
                    span,
                    is_dead,
                });
            }
        }
        is_dead |= matches!(
            statement[0].1,
            Token::Keyword("GOTO" | "RETURN" | "END") | Token::LineNumber(_)
        );
        is_dead &= statement[statement.len() - 1].1 != Token::Keyword("ELSE");
    }
    ends
}

impl End<'_> {
    fn finding(&self, message: String) -> Finding {
        let severity = if self.is_dead {
            Severity::Warning
        } else {
            Severity::Error
        };
        severity.of("unpaired-loop", self.span.clone(), message)
    }
}

/// The machine pairs the ends of loops by their order in the text, whatever the path through it.
/// Returns the indexes of the lines of each pair.
pub(super) fn pair_loops(
    lines: &[Scanned],
    defaults: &Defaults,
    findings: &mut Vec<Finding>,
) -> Vec<(usize, usize)> {
    let all: Vec<_> = (lines.iter().enumerate())
        .flat_map(|(index, line)| ends(index, line))
        .collect();
    let mut pairs = Vec::new();
    for (opener, closer) in [("FOR", "NEXT"), ("WHILE", "WEND")] {
        let mut open = Vec::new();
        for end in all
            .iter()
            .filter(|end| [opener, closer].contains(&end.keyword))
        {
            if end.keyword == opener {
                open.push(end);
            } else if let Some(start) = open.pop() {
                pairs.push((start.line, end.line));
                if let Some((wanted, given)) = start.name.zip(end.name)
                    && !defaults.may_be_same(&Key::new(wanted), &Key::new(given))
                {
                    let number = lines[start.line].number;
                    findings.push(end.finding(format!(
                        "this NEXT is for `{given}`, but belongs to `FOR {wanted}` in line {number}"
                    )));
                }
            } else {
                let help = format!(
                    "each {opener} belongs to one {closer} only, the first that matches it in the text"
                );
                findings.push(
                    end.finding(format!("this {closer} has no {opener}"))
                        .help(help),
                );
            }
        }
        findings.extend(
            open.iter()
                .map(|end| end.finding(format!("this {opener} has no {closer}"))),
        );
    }
    pairs
}

/// The lines that a line can pass control to by number.
fn jumps(line: &Scanned) -> impl Iterator<Item = u16> {
    let mut is_jump = false;
    line.iter().filter_map(move |token| {
        match token {
            Token::Keyword("GOTO" | "GOSUB" | "THEN" | "ELSE" | "RESUME" | "RUN") => is_jump = true,
            Token::Keyword(_) => is_jump = false,
            Token::LineNumber(number) if is_jump => return Some(number),
            _ => {}
        }
        None
    })
}

fn does_something(line: &Scanned) -> bool {
    line.iter().any(|token| {
        !matches!(
            token,
            Token::Colon | Token::Raw(_) | Token::Keyword("REM" | "'" | "DATA")
        )
    })
}

fn ends_with_loop_end(line: &Scanned) -> bool {
    let is_code =
        |token: &Token| matches!(token, Token::Keyword(name) if !keyword::starts_remark(name));
    matches!(
        line.iter().rfind(is_code),
        Some(Token::Keyword("NEXT" | "WEND"))
    )
}

/// For each line, whether a run can come to it from the first.
fn reached(
    listing: &Listing,
    lines: &[Scanned],
    flows: &[Flow],
    loops: &[(usize, usize)],
) -> Vec<bool> {
    let mut loop_ends: HashMap<usize, Vec<usize>> = HashMap::new();
    (loops.iter()).for_each(|&(start, end)| loop_ends.entry(start).or_default().push(end));
    let (mut reached, mut waiting) = (vec![false; lines.len()], vec![0]);
    while let Some(index) = waiting.pop() {
        if index >= lines.len() || std::mem::replace(&mut reached[index], true) {
            continue;
        }
        waiting.extend(jumps(&lines[index]).filter_map(|number| listing.index_of(number)));
        waiting.extend((flows[index] == Flow::GoesOn).then_some(index + 1));
        // A loop that is not entered goes on after its other end, even if that follows a jump.
        for &end in loop_ends.get(&index).into_iter().flatten() {
            waiting.push(end);
            waiting.extend(ends_with_loop_end(&lines[end]).then_some(end + 1));
        }
    }
    reached
}

/// One warning for each run of such lines.
pub(super) fn unreachable(
    listing: &Listing,
    lines: &[Scanned],
    flows: &[Flow],
    loops: &[(usize, usize)],
) -> Vec<Finding> {
    let reached = reached(listing, lines, flows, loops);
    let active: Vec<usize> = (0..lines.len())
        .filter(|&index| does_something(&lines[index]))
        .collect();
    let runs = active.chunk_by(|&a, &b| reached[a] == reached[b]);
    let warn = |run: &[usize]| {
        let (first, last) = (lines[run[0]].number, lines[run[run.len() - 1]].number);
        let message = match run.len() {
            1 => format!("nothing leads to line {first}"),
            _ => format!("nothing leads to lines {first} to {last}"),
        };
        Severity::Warning.of(
            "unreachable",
            lines[run[0]].source.place.digits.clone(),
            message,
        )
    };
    runs.filter(|run| !reached[run[0]]).map(warn).collect()
}
