//! The parts of the crate import each other only as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use walkdir::WalkDir;

/// Each part of `src`, with those that its row of the table names.
fn table() -> BTreeMap<&'static str, Vec<&'static str>> {
    let rows = include_str!("../docs/architecture.md").lines();
    rows.filter_map(|row| row.strip_prefix("| `src/")?.split_once('`'))
        .map(|(part, rest)| {
            let uses = rest.trim_end_matches('|').rsplit('|').next().unwrap();
            (part, uses.split('`').skip(1).step_by(2).collect())
        })
        .collect()
}

fn reachable<'a>(part: &'a str, table: &BTreeMap<&str, Vec<&'a str>>) -> BTreeSet<&'a str> {
    let further = table[part].iter().flat_map(|it| reachable(it, table));
    further.chain([part]).collect()
}

#[test]
fn imports_run_one_way() {
    let (table, mut wrong) = (table(), Vec::new());
    for entry in WalkDir::new("src").min_depth(2) {
        let path = entry.unwrap().into_path();
        let part = path.iter().nth(1).unwrap().to_str().unwrap();
        let is_test = path.iter().any(|it| it == "tests" || it == "tests.rs");
        if part == "cli" || is_test || path.extension().is_none_or(|it| it != "rs") {
            continue;
        }
        let (text, allowed) = (fs::read_to_string(&path).unwrap(), reachable(part, &table));
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap();
            if !allowed.contains(used) {
                wrong.push(format!("{} uses crate::{used}", path.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
