//! The parts of the crate import each other, and reach the host, only as `docs/architecture.md` says.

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

/// Each file's part, its path, and its text up to its tests. `cli` may do anything, and is left out.
fn sources() -> Vec<(String, String, String)> {
    let mut sources = Vec::new();
    for entry in WalkDir::new("src").min_depth(2) {
        let path = entry.unwrap().into_path();
        let part = path.iter().nth(1).unwrap().to_str().unwrap();
        let is_test = path
            .iter()
            .any(|it| it == "tests" || it == "tests.rs" || it == "opcode_pairs.rs");
        if part == "cli" || is_test || path.extension().is_none_or(|it| it != "rs") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text
            .lines()
            .take_while(|line| !["mod tests {", "#[test]"].contains(line));
        sources.push((part.into(), path.display().to_string(), code.collect()));
    }
    assert!(sources.len() > 100, "few sources were found");
    sources
}

/// The first name of each path after a root such as `crate::`, and of each path in a group there.
fn names_after(root: &str, code: &str) -> Vec<String> {
    let name = |text: &str| -> String {
        text.trim_start()
            .chars()
            .take_while(|it| it.is_alphanumeric() || *it == '_')
            .collect()
    };
    let mut used = Vec::new();
    for rest in code.split(root).skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            used.push(name(rest));
            continue;
        };
        used.push(name(group));
        let mut depth = 0;
        for (at, character) in group.char_indices() {
            match character {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => used.push(name(&group[at + 1..])),
                _ => {}
            }
        }
    }
    used.retain(|name| !name.is_empty());
    used
}

#[test]
fn grouped_imports_are_seen() {
    let code = "use crate::{cpc::{Key, Keys}, games,}; crate::z80::run();";
    assert_eq!(names_after("crate::", code), ["cpc", "games", "z80"]);
}

#[test]
fn imports_run_one_way() {
    let (table, mut wrong) = (table(), Vec::new());
    for (part, path, code) in sources() {
        let allowed = reachable(&part, &table);
        let mut used = names_after("crate::", &code);
        // Climbing to the top with `super` is a way round `crate`.
        let depth = path.split(['/', '\\']).count() - 1 - usize::from(path.ends_with("mod.rs"));
        used.extend(names_after(
            "crate::",
            &code
                .replace("crate::", "")
                .replace(&"super::".repeat(depth), "crate::"),
        ));
        used.retain(|name| !allowed.contains(name.as_str()));
        wrong.extend(used.iter().map(|name| format!("{path} uses crate::{name}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_core_knows_no_file_no_clock_and_no_command_line() {
    let mut wrong = Vec::new();
    for (_, path, code) in sources().iter().filter(|(part, ..)| part != "host") {
        for module in names_after("std::", code) {
            if ["fs", "time", "env"].contains(&module.as_str()) {
                wrong.push(format!("{path} uses std::{module}"));
            }
        }
        for sign in ["println!", "anyhow", "clap::"] {
            if code.contains(sign) {
                wrong.push(format!("{path} uses {sign}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
