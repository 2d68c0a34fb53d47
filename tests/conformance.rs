//! Runs every case in `tests/conformance/`, and compares with what Amstrad's ROMs made of it.
//!
//! `GAVIAL_CASES=files/merge cargo test --test conformance` runs those whose path holds that text.

mod common;

use std::path::{Path, PathBuf};
use std::{env, fs};

use common::Roms;
use gavial::Model;
use rayon::prelude::*;

const BOOT: &str = "until \"Ready\" 20\n";
const RUN_LISTING: &str = r#"
    type "MODE 2:RUN\"CASE\n"
    wait 0.5
    until "Ready" 300
    wait 0.2
    screen
    printer"#;

/// Drops what is no difference: trailing blanks, blank rows past the first, which non-ASCII glyph.
fn tidy(output: &str) -> Vec<String> {
    let plain = |line: &str| line.trim_end().replace(|it: char| !it.is_ascii(), "¿");
    let mut lines: Vec<_> = output.trim_end().lines().map(plain).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines
}

/// As `SAVE "...",A` stores a listing.
fn ascii_file(text: &str) -> Vec<u8> {
    let lines = text.lines().flat_map(|line| [line, "\r\n"]);
    lines.chain(["\x1A"]).collect::<String>().into_bytes()
}

/// What is wrong with a case, if anything.
fn fault(case: &Path, roms: Roms) -> Option<String> {
    let text = format!(
        "\n{}",
        fs::read_to_string(case).unwrap().replace("\r\n", "\n")
    );
    let (mut model, mut files, mut script, mut recorded) =
        (Model::Cpc6128, Vec::new(), RUN_LISTING, "");
    for section in text.split("\n--- ").skip(1) {
        match section.split_once('\n').unwrap_or((section, "")) {
            ("model", number) => match number.trim() {
                "464" => model = Model::Cpc464,
                "664" => model = Model::Cpc664,
                "6128" => model = Model::Cpc6128,
                other => return Some(format!("there is no model {other}")),
            },
            ("script", body) => script = body,
            ("output", body) => recorded = body,
            ("listing", body) => files.push(("CASE.BAS", ascii_file(body))),
            (name, body) => files.push((name.strip_prefix("file ").unwrap(), ascii_file(body))),
        }
    }
    let (recorded, printed) = match roms
        .setup(model)
        .transcript(&files, &format!("{BOOT}{script}"))
    {
        Ok(printed) => (tidy(recorded), tidy(&printed)),
        Err(error) => return Some(error.to_string()),
    };
    if recorded.is_empty() {
        return Some("it has no recorded output".into());
    }
    let row = (0..recorded.len().max(printed.len()))
        .find(|&row| recorded.get(row) != printed.get(row))?;
    let [recorded, printed] =
        [recorded, printed].map(|rows| rows.get(row).cloned().unwrap_or_default());
    Some(format!(
        "row {} differs first\n  recorded: {recorded}\n  now:      {printed}",
        row + 1
    ))
}

fn all_cases_pass(roms: Roms) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let wanted = env::var("GAVIAL_CASES").unwrap_or_default();
    let cases: Vec<PathBuf> = walkdir::WalkDir::new(&folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "case"))
        .filter(|path| path.to_string_lossy().contains(&wanted))
        .collect();
    assert!(!cases.is_empty(), "no case was found");
    let report = |case: &PathBuf| {
        let name = case.strip_prefix(&folder).unwrap().display();
        Some(format!("{name}: {}\n", fault(case, roms)?))
    };
    let faults: Vec<String> = cases.par_iter().filter_map(report).collect();
    let (failed, all) = (faults.len(), cases.len());
    assert!(
        faults.is_empty(),
        "{}{failed} of {all} cases failed",
        faults.concat()
    );
}

#[test]
fn the_free_roms_do_as_amstrads() {
    all_cases_pass(Roms::Free);
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn amstrads_roms_do_here_as_on_mame() {
    all_cases_pass(Roms::Genuine);
}
