//! Telling whether a piece of text is BASIC.

use super::{decode, is_indent};
use crate::basic::program::Line;
use crate::basic::syntax::{LineTree, Statement, Verb};
use crate::basic::tokenize::{LONGEST_LINE, tokenize};
use crate::basic::{Version, glyph};

/// None for a line that is far too long.
fn parse_unnumbered(text: &str) -> Option<LineTree> {
    if text.len() > 4 * LONGEST_LINE {
        return None;
    }
    let body = tokenize(&glyph::glyphs(text, 0), Version::V1_1).body;
    Some(Line { number: 1, body }.parse(Version::V1_1))
}

/// Whether a line with no number is made of statements with no fault in their grammar.
pub(crate) fn is_sound_line(text: &str) -> bool {
    parse_unnumbered(text).is_some_and(|tree| tree.all_statements().all(|it| !it.is_broken))
}

/// Whether a variable can have this name in both BASICs. It is given without a suffix.
pub(crate) fn is_variable_name(name: &str) -> bool {
    const LONGEST_NAME: usize = 40;
    let is_plain = name.len() <= LONGEST_NAME
        && name
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || it == b'.');
    let is_assigned = |suffix| {
        let Some(tree) = parse_unnumbered(&format!("{name}{suffix}=x{suffix}")) else {
            return false;
        };
        matches!(&tree.statements[..], [only] if only.verb == Verb::Assignment && !only.is_broken)
    };
    is_plain && is_assigned("") && is_assigned("$")
}

/// Whether it seems meant as BASIC: one of its statements is sound, or starts with a keyword.
pub(crate) fn is_like_basic(text: &str) -> bool {
    let is_like =
        |it: &Statement| !it.is_broken || matches!(it.verb, Verb::Keyword(_) | Verb::Pair(..));
    parse_unnumbered(text).is_some_and(|tree| tree.statements.iter().any(is_like))
}

/// Whether a file starts as a numbered listing does.
pub(crate) fn looks_like_listing(bytes: &[u8]) -> bool {
    let text = decode(bytes, None).text;
    let line = text
        .trim_start_matches(is_indent)
        .lines()
        .next()
        .unwrap_or_default();
    let rest = line.trim_start_matches(|it: char| it.is_ascii_digit());
    rest.len() < line.len() && !rest.trim().is_empty() && is_sound_line(rest)
}

/// Whether its first character is one that a statement can start with.
pub(super) fn starts_like_statement(text: &str) -> bool {
    text.starts_with(|it: char| it.is_alphabetic() || "'?|".contains(it))
}
