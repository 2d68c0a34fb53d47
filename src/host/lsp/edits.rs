//! What changes a text: quick fixes, renumbering, formatting and renaming.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::index::{Index, Occurrence, Symbol};
use super::workspace::{View, diagnostic};
use super::{Answer, place};
use crate::basic::listing::{Listing, is_variable_name};
use crate::basic::renum::{Numbering, renumber};
use crate::basic::syntax::Name;
use crate::project::listing::{formatted, label_of};
use crate::source::{Severity, SourceFile};

pub(super) const RENUMBER: &str = "source.renumber";

/// An edit for each line that differs, so that the editor keeps its line ends and its marks. None if
/// the lines are not as many as they were.
fn line_edits(file: &SourceFile, new: &str) -> Option<Vec<Value>> {
    let (old, new): (Vec<&str>, Vec<&str>) =
        (file.text.split('\n').collect(), new.split('\n').collect());
    let changed = old
        .iter()
        .zip(&new)
        .zip(1..)
        .filter(|((old, new), _)| old != new);
    let edits = changed.map(|((_, new), row)| place::edit(file, &file.span_of_row(row), new));
    (old.len() == new.len()).then(|| edits.collect())
}

pub(super) fn format(view: &View, _: &Value) -> Answer {
    let text = formatted(&view.file.text, view.program().listing.version);
    Ok(line_edits(view.file, &text).into())
}

pub(super) fn actions(view: &View, parameters: &Value) -> Answer {
    let (file, uri) = (view.file, view.uri(view.file));
    let [first, last] =
        ["start", "end"].map(|end| file.row(place::offset(file, &parameters["range"][end])));
    let mut actions = Vec::new();
    for found in view
        .diagnostics()
        .filter(|it| (first..=last).contains(&it.file.row(it.finding.span.start)))
    {
        if let Some(fix) = &found.finding.fix {
            let edit = place::edit(
                &found.file,
                &found.file.trimmed(found.finding.span.clone()),
                fix,
            );
            actions.push(json!({
                "title": format!("Change to `{fix}`"),
                "kind": "quickfix",
                "diagnostics": [diagnostic(found)],
                "edit": {"changes": {&uri: [edit]}},
            }));
        }
    }
    if let Some(edits) = renumbered(view).filter(|edits| !edits.is_empty()) {
        actions.push(json!({
            "title": "Renumber from 10 in tens",
            "kind": RENUMBER,
            "edit": {"changes": {&uri: edits}},
        }));
    }
    if let Some(only) = parameters["context"]["only"].as_array() {
        let kinds: Vec<&str> = only.iter().filter_map(Value::as_str).collect();
        actions.retain(|it| {
            kinds
                .iter()
                .any(|kind| it["kind"].as_str().is_some_and(|own| own.starts_with(kind)))
        });
    }
    Ok(actions.into())
}

/// None if the listing has no numbers, or would not be the same program.
fn renumbered(view: &View) -> Option<Vec<Value>> {
    let read = |text: &str| {
        let listing = Listing::read(text.as_bytes(), None, view.program().listing.version);
        let is_sound = listing
            .findings
            .iter()
            .all(|it| it.severity < Severity::Refusal);
        is_sound.then_some(listing)
    };
    let numbering = Numbering {
        start: 10,
        from: 1,
        step: 10,
    };
    let (text, _) = renumber(&read(&view.file.text)?, numbering).ok()?;
    read(&text)?;
    line_edits(view.file, &text)
}

pub(super) fn rename(view: &View, parameters: &Value) -> Answer {
    let new = parameters["newName"].as_str().unwrap_or_default().trim();
    let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for index in view.programs.iter().map(|it| Index::of(it)) {
        let here = index.at(view.file, view.cursor(parameters));
        let here =
            here.ok_or("only a variable, a function, a label or a line number can be renamed")?;
        let new = checked_name(&index, here, new)?;
        for found in index.uses(&here.symbol) {
            // Each use keeps its own suffix.
            let letters = found.text().trim_end_matches(['%', '!', '$']);
            let edit = place::edit(
                &found.file,
                &(found.span.start..found.span.start + letters.len()),
                new,
            );
            let edits = changes.entry(view.uri(&found.file)).or_default();
            if !edits.contains(&edit) {
                edits.push(edit);
            }
        }
    }
    Ok(json!({"changes": changes}))
}

/// What to write for `old`, unless that would change what the program does.
fn checked_name<'a>(index: &Index, old: &Occurrence, new: &'a str) -> Result<&'a str, String> {
    let has_prefix = matches!(old.symbol, Symbol::Function(..))
        && new.get(..2).is_some_and(|it| it.eq_ignore_ascii_case("FN"));
    let letters = new[if has_prefix { 2 } else { 0 }..].trim_end_matches(['%', '!', '$']);
    let upper = letters.to_ascii_uppercase();
    let renamed = match old.symbol {
        Symbol::Line(number) => Symbol::Line(checked_number(index, number, letters)?),
        Symbol::Label(_) if label_of(&format!("{letters}:")) == Some(letters) => {
            Symbol::Label(upper)
        }
        Symbol::Label(_) => return Err(format!("`{new}` cannot be a label")),
        _ if !is_variable_name(letters) => {
            return Err(format!("`{new}` is a keyword, or no name at all"));
        }
        Symbol::Variable(_, types) => Symbol::Variable(upper, types),
        Symbol::Array(_, types) => Symbol::Array(upper, types),
        Symbol::Function(_, types) => Symbol::Function(upper, types),
    };
    if renamed != old.symbol && index.uses(&renamed).next().is_some() {
        return Err(format!("the program has `{letters}` already"));
    }
    let default_type = |letters: &str| {
        index.defaults.anywhere(&Name {
            letters: letters.into(),
            suffix: None,
            bytes: 0..0,
        })
    };
    let has_type = !matches!(old.symbol, Symbol::Line(_) | Symbol::Label(_));
    let is_bare = index
        .uses(&old.symbol)
        .any(|it| !it.text().ends_with(['%', '!', '$']));
    if has_type && is_bare && default_type(letters) != default_type(old.text()) {
        return Err(format!(
            "DEFINT or its like would give `{letters}` another type"
        ));
    }
    Ok(letters)
}

fn checked_number(index: &Index, old: u16, new: &str) -> Result<u16, String> {
    let number = new
        .parse()
        .ok()
        .filter(|&it| it > 0 && new.bytes().all(|it| it.is_ascii_digit()));
    let number: u16 = number.ok_or("a line number is from 1 to 65535")?;
    let passed = old.min(number)..=old.max(number);
    let is_passed = |it: &Occurrence| match it.symbol {
        Symbol::Line(other) => other != old && passed.contains(&other),
        _ => false,
    };
    if index.all.iter().any(is_passed) {
        return Err(format!(
            "as {number}, line {old} would no longer be in its place"
        ));
    }
    Ok(number)
}
