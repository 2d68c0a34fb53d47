//! `gavial lint`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::listing::{ListingArgs, Report};
use super::output::{self, Reported};
use crate::basic::finding::Severity;
use crate::basic::lint::lint;

/// Find the faults in listings without running them
///
/// The exit status is 1 if there is an error, and 0 if there are only warnings.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial lint game.bas
  gavial lint --model 464 *.bas         also what BASIC 1.0 lacks
  gavial lint --format json game.bas    for an editor")]
pub(super) struct Args {
    /// Listings, or tokenized programs
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to show the findings
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    listing: ListingArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Each finding with its line shown
    Text,
    /// One array of findings
    Json,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let (mut has_failed, mut json, mut text) = (false, Vec::new(), String::new());
    for path in &args.files {
        let listing = match args.listing.open(path) {
            Ok(source) => source.listing,
            Err(error) => {
                output::error(&error);
                has_failed = true;
                continue;
            }
        };
        let (findings, report) = (lint(&listing), Report::new(path, &listing.text));
        has_failed |= findings.iter().any(|it| it.severity > Severity::Warning);
        match args.format {
            Format::Text => text += &report.text(&findings),
            Format::Json => json.extend(findings.iter().map(|finding| report.json(finding))),
        }
    }
    if args.format == Format::Json {
        text = serde_json::to_string_pretty(&json)? + "\n";
    }
    let printed = output::print_styled(&text);
    ensure!(!has_failed, Reported);
    printed
}
