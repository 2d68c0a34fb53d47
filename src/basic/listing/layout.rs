//! Finding the numbered lines in a listing's text, among titles, rules and wrapped lines.

use std::ops::Range;

use super::MOST_FINDINGS;
use super::decode::Decoded;
use crate::basic::glyph;
use crate::source::{Finding, Severity};

/// How text that was copied from a terminal may set its colour.
const COLOUR_CODE: &str = "\x1B[";

/// A line of the program, as a part of the text.
#[derive(Clone, Debug)]
pub(crate) struct Numbered {
    pub number: u16,
    /// The line of the file, from 1.
    pub row: usize,
    pub digits: Range<usize>,
    pub end: usize,
    pub is_pinned: bool,
}

pub(crate) fn is_indent(character: char) -> bool {
    character.is_whitespace() || character == '\0' || glyph::is_invisible(character)
}

fn has_open_string(text: &str) -> bool {
    text.bytes().filter(|&it| it == b'"').count() % 2 == 1
}

/// The digits that a line starts with.
fn leading_digits(text: &str) -> &str {
    let text = text.trim_start_matches(is_indent);
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// Whether any line starts with a number.
pub(crate) fn has_numbers(text: &str) -> bool {
    let is_pinned = |line: &str| line.trim_start_matches(is_indent).starts_with(glyph::PIN);
    text.lines()
        .any(|line| !leading_digits(line).is_empty() || is_pinned(line))
}

/// A comment, a rule, or a command that ended the session from which the text was copied.
fn is_aside(text: &str) -> bool {
    let text = text.trim().to_ascii_uppercase();
    let is_rule = text.len() >= 3 && text.bytes().all(|it| b"-=*_#~` ".contains(&it));
    is_rule
        || ["'", "REM ", "//", "# ", "```"]
            .iter()
            .any(|it| text.starts_with(it))
        || ["REM", "RUN", "READY"].contains(&text.as_str())
}

/// Whether what follows a lone LF goes on with the string that is open before it.
fn continues_string(number: u16, next: &str) -> bool {
    match leading_digits(next).parse::<u16>() {
        Ok(next_number) => next_number <= number && has_open_string(next),
        Err(_) => !next.trim().is_empty(),
    }
}

pub(super) fn numbered_lines(decoded: &Decoded, findings: &mut Vec<Finding>) -> Vec<Numbered> {
    let text = decoded.text.as_str();
    let mut lines: Vec<Numbered> = Vec::new();
    let mut title: Option<Range<usize>> = None;
    let (mut next_start, mut in_string) = (0, false);
    for (whole, row) in text.split('\n').zip(1..) {
        if findings.len() > MOST_FINDINGS {
            break;
        }
        let (start, end) = (next_start, next_start + whole.len());
        next_start = end + 1;
        if let Some(last) = lines.last_mut()
            && (in_string && last.end + 1 == start)
            && decoded.lone_feeds.binary_search(&last.end).is_ok()
            && continues_string(last.number, whole)
        {
            let message = "this LF has no CR, so it is taken for a control code in the string";
            let finding = Severity::Warning.of("line-feed", last.end..last.end, message);
            findings.push(finding.help("write it as ␊ to be sure"));
            (last.end, in_string) = (end, !has_open_string(whole));
            continue;
        }
        let content = whole.trim_start_matches(is_indent);
        let pinned = content
            .strip_prefix(glyph::PIN)
            .filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
        let (content, is_pinned) = (pinned.unwrap_or(content), pinned.is_some());
        let span = end - content.len()..end;
        let digits = leading_digits(content);
        match digits.parse() {
            _ if content.is_empty() => {}
            Ok(number) if number > 0 || is_pinned => {
                in_string = has_open_string(content);
                lines.push(Numbered {
                    number,
                    row,
                    digits: span.start..span.start + digits.len(),
                    end,
                    is_pinned,
                });
            }
            _ if !digits.is_empty() => {
                let span = span.start..span.start + digits.len();
                let message = "a line number must be from 1 to 65535";
                findings.push(Severity::Refusal.of("line-number", span, message));
            }
            _ if content.starts_with(COLOUR_CODE) => findings.push(coloured(span)),
            _ => match lines.last() {
                None => title = title.or(Some(span)),
                Some(_) if is_aside(content) && !(in_string && content.contains('"')) => {
                    let message = "this line has no number, and is left out";
                    findings.push(Severity::Warning.of("unnumbered", span, message));
                }
                Some(last) => findings.push(wrapped(span, last.number, in_string)),
            },
        }
    }
    if lines.is_empty() && title.is_none() && findings.is_empty() {
        findings.push(Severity::Warning.of("empty", 0..0, "the listing is empty"));
    }
    findings.extend(title.map(|span| above_first_line(span, lines.is_empty())));
    lines
}

fn coloured(span: Range<usize>) -> Finding {
    let message = "this line starts with a terminal's colour code";
    let finding = Severity::Refusal.of("unnumbered", span, message);
    finding.help("save the listing again without colours")
}

/// For a line with no number that copying the listing from a terminal or a web page has left.
pub(crate) fn copying_fault(line: &str, span: Range<usize>) -> Option<Finding> {
    if line.starts_with("```") {
        return Some(Severity::Warning.of("unnumbered", span, "this fence is left out"));
    }
    line.starts_with(COLOUR_CODE).then(|| coloured(span))
}

fn above_first_line(span: Range<usize>, is_all: bool) -> Finding {
    if is_all {
        let message = "no line has a number, and none is BASIC, so this is not a listing";
        return Severity::Refusal.of("unnumbered", span, message);
    }
    let message = "the text above the first numbered line is taken for a title, and left out";
    Severity::Warning.of("unnumbered", span, message)
}

fn wrapped(span: Range<usize>, previous: u16, in_string: bool) -> Finding {
    let (cause, help) = if in_string {
        (
            "wrapped, or split by a line feed inside its string",
            "join the two; a line feed in a string is written ␊",
        )
    } else {
        ("wrapped", "join the two, or give this one a number")
    };
    let message =
        format!("this line has no number: it may be the rest of line {previous}, {cause}");
    Severity::Refusal.of("unnumbered", span, message).help(help)
}
