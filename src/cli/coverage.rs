//! `--coverage` and `--lcov`.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::files;
use super::output::{self, harmless};
use crate::debug::{Coverage, CoveredLine};

#[derive(clap::Args)]
#[group(id = "coverage-flags")]
pub(super) struct Args {
    /// Show which lines and statements of the listings never ran
    #[arg(long)]
    coverage: bool,
    /// Write that as an lcov tracefile
    #[arg(long, value_name = "FILE")]
    pub lcov: Option<PathBuf>,
}

impl Args {
    pub fn is_wanted(&self) -> bool {
        self.coverage || self.lcov.is_some()
    }

    pub fn report(&self, listings: &[Arc<Coverage>]) -> Result<()> {
        if !self.is_wanted() {
            return Ok(());
        }
        if listings.is_empty() {
            output::warn(r#"no listing is known to cover. Name a disc's with: source "game.bas""#);
        }
        let name = |file: &str| harmless(file).replace('\n', " ");
        let by_file = Coverage::by_file(listings).into_iter();
        let listings: Vec<_> = by_file.map(|(file, lines)| (name(&file), lines)).collect();
        if let Some(path) = &self.lcov {
            let records = listings.iter().map(|(name, lines)| lcov(name, lines));
            files::write(path, records.collect::<String>().as_bytes())?;
        }
        if self.coverage && !listings.is_empty() {
            output::print(table(&listings))
        } else {
            Ok(())
        }
    }
}

/// Each statement of a line that has several is given as a branch, taken or not.
fn lcov(name: &str, lines: &[CoveredLine]) -> String {
    let mut text = format!("TN:\nSF:{name}\n");
    let mut branches = Vec::new();
    for line in lines.iter().filter(|line| line.statements.len() > 1) {
        for (index, &(_, has_run)) in line.statements.iter().enumerate() {
            let taken = match (line.runs, has_run) {
                (_, true) => "1",
                (0, _) => "-",
                _ => "0",
            };
            let _ = writeln!(text, "BRDA:{},0,{index},{taken}", line.location.row);
            branches.push(has_run);
        }
    }
    let Share(hit, found) = branches.into_iter().collect();
    let _ = writeln!(text, "BRF:{found}\nBRH:{hit}");
    for line in lines {
        let _ = writeln!(text, "DA:{},{}", line.location.row, line.runs);
    }
    let Share(hit, found) = lines.iter().map(|line| line.runs > 0).collect();
    text + &format!("LF:{found}\nLH:{hit}\nend_of_record\n")
}

/// How many have run, of how many.
struct Share(usize, usize);

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(all: I) -> Self {
        let add = |Self(hit, found), has_run| Self(hit + usize::from(has_run), found + 1);
        all.into_iter().fold(Self(0, 0), add)
    }
}

impl Share {
    /// Rounded down, so that 100% means all.
    fn text(self) -> String {
        let Self(hit, found) = self;
        let percent = (100 * hit).checked_div(found).unwrap_or(100);
        format!("{:>11} {percent:3}%", format!("{hit}/{found}"))
    }
}

fn table(listings: &[(String, Vec<CoveredLine>)]) -> String {
    let mut text = String::from("\n");
    for (name, lines) in listings {
        for line in lines {
            let missed = line.statements.iter().filter(|(_, has_run)| !has_run);
            let missed: Vec<_> = missed.map(|(text, _)| text.as_str()).collect();
            let row = line.location.row;
            let which = line
                .number
                .map_or("this line".into(), |number| format!("line {number}"));
            let how = if line.runs == 0 {
                "never ran"
            } else {
                "ran, but not"
            };
            if !missed.is_empty() {
                let missed = missed.join(" : ");
                let _ = writeln!(text, "{name}:{row}: {which} {how}: {missed}");
            }
        }
    }
    let width = listings
        .iter()
        .map(|(name, _)| name.chars().count())
        .fold(8, usize::max);
    let _ = writeln!(
        text,
        "{:width$} {:>16} {:>16}",
        "coverage", "lines", "statements"
    );
    let mut row = |name: &str, lines: Vec<&CoveredLine>| {
        let statements = lines.iter().flat_map(|line| &line.statements);
        let statements: Share = statements.map(|&(_, has_run)| has_run).collect();
        let lines: Share = lines.iter().map(|line| line.runs > 0).collect();
        let _ = writeln!(text, "{name:width$} {} {}", lines.text(), statements.text());
    };
    for (name, lines) in listings {
        row(name, lines.iter().collect());
    }
    if listings.len() > 1 {
        row(
            "all",
            listings.iter().flat_map(|(_, lines)| lines).collect(),
        );
    }
    text
}
