//! `stem.label`: the address of a label in one of the project's assembly sources.

use super::Compiler;
use crate::basic::tokenize::Word;
use crate::source::{Finding, Severity, is_one_slip};

/// The number that stands for a word of `line`, if that word names a label.
pub(super) fn resolve(
    compiler: &Compiler,
    line: &str,
    word: &Word,
) -> Option<Result<String, Finding>> {
    let (stem, label) = line[word.span.clone()].split_once('.')?;
    let is_named = |name: &str| name.replace(['-', ' '], "_").eq_ignore_ascii_case(stem);
    let assembly = compiler.assemblies.iter().find(|it| is_named(&it.stem))?;
    if word.is_qualified || stem.starts_with(|it: char| it.is_ascii_digit()) {
        return None;
    }
    // The source's own faults are told, and are enough.
    let Some(symbols) = assembly.symbols() else {
        return Some(Ok("0".into()));
    };
    let alike: Vec<_> = symbols
        .iter()
        .filter(|it| it.0.eq_ignore_ascii_case(label))
        .collect();
    let refuse =
        |message: String| Severity::Refusal.of("missing-label", word.span.clone(), message);
    let file = &assembly.file_name;
    let address = match (symbols.get(label), &alike[..]) {
        (Some(&address), _) | (None, &[(_, &address)]) => address,
        (None, []) => {
            let similar = symbols.keys().find(|it| is_one_slip(it, label));
            let finding = refuse(format!("{file} has no label `{label}`"));
            return Some(Err(
                finding.suggest(similar.map(|it| format!("{stem}.{it}")))
            ));
        }
        (None, _) => {
            let message =
                format!("{file} has several labels that differ from `{label}` only in letter case");
            return Some(Err(refuse(message)));
        }
    };
    // In hex it fits an integer variable. But BASIC takes &8000 for -32768, and so &8000-1 for no
    // address at all.
    let is_subtraction = line[word.span.end..].trim_start().starts_with('-')
        || line[..word.span.start].trim_end().ends_with('-');
    Some(Ok(if is_subtraction {
        address.to_string()
    } else {
        format!("&{address:X}")
    }))
}
