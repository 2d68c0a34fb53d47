//! Keywords that run into a name, and so become part of it: `GOTO100`, `FORi`, `aAND b`.

use crate::basic::{Version, keyword};

/// The keywords that stand between two expressions.
const LINKS: [&str; 10] = [
    "THEN", "GOTO", "GOSUB", "ELSE", "STEP", "AND", "MOD", "XOR", "OR", "TO",
];

/// At the start of a name that starts a statement. If `=` follows, few keywords can be meant.
pub(super) fn opening(name: &str, is_assigned: bool) -> Option<&'static str> {
    let spellings = keyword::starting_with(name.bytes().next()?, Version::V1_1);
    let mut keywords = spellings.map(|spelling| spelling.keyword.name.as_str());
    keywords.find(|&keyword| {
        name.starts_with(keyword)
            && keyword::starts_statement(keyword)
            && (!is_assigned || ["DEF", "FOR", "IF", "WHILE"].contains(&keyword))
    })
}

pub(super) fn leading(name: &str) -> Option<&'static str> {
    LINKS.into_iter().find(|link| name.starts_with(link))
}

pub(super) fn trailing(name: &str) -> Option<&'static str> {
    LINKS.into_iter().find(|link| name.ends_with(link))
}

/// Two letters are too often there by chance to count.
pub(super) fn inside(name: &str) -> Option<&'static str> {
    LINKS
        .into_iter()
        .find(|link| link.len() > 2 && name.contains(link))
}
