//! `gavial lint`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::files::{self, HostFiles};
use super::listing::ListingArgs;
use super::output::{self, Reported};
use super::report;
use crate::project::{self, Message, Messages, Project, Purpose};

/// Find the faults in a project or in listings without running them
///
/// The exit status is 1 if there is an error, and 0 if there are only warnings.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial lint                           this folder's project
  gavial lint game.bas
  gavial lint --model 464 *.bas         also what BASIC 1.0 lacks
  gavial lint --format json game.bas    for an editor")]
pub(super) struct Args {
    /// Projects, listings, tokenized programs or assembly [default: this folder's project]
    #[arg(value_name = "FILE")]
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
    let paths = files::or_current_project(&args.files);
    if paths.is_empty() {
        super::wrong_usage("name a FILE: this folder has no gavial.toml");
    }
    let (mut has_failed, mut json, mut text) = (false, Vec::new(), String::new());
    for path in &paths {
        let mut messages = Messages::default();
        let outcome = lint(args, path, &mut messages);
        has_failed |= outcome.is_err() || messages.diagnostics().any(|it| it.finding.is_error());
        match args.format {
            Format::Text => text += &report::text(messages.diagnostics()),
            Format::Json => json.extend(messages.diagnostics().map(report::json)),
        }
        messages
            .0
            .retain(|message| !matches!(message, Message::Finding(_)));
        report::tell(&messages);
        output::finish(outcome.map_err(report::explained));
    }
    if args.format == Format::Json {
        text = serde_json::to_string_pretty(&json)? + "\n";
    }
    let printed = output::print_styled(&text);
    ensure!(!has_failed, Reported);
    printed
}

fn lint(args: &Args, path: &Path, messages: &mut Messages) -> Result<(), project::Error> {
    let files = HostFiles::default();
    if project::is_assembly(path) {
        return project::assembly::assemble(&files, path, &[], messages).map(drop);
    }
    let project = Project::named_listing(&files, path, messages)?;
    let settings = args.listing.settings(&project, Purpose::Lint);
    project.build(&files, settings, messages).map(drop)
}
