//! `--profile` and `--trace`.

use std::fmt::Write;

use anyhow::Result;

use super::{Media, Options};
use crate::cli::output::{self, harmless};
use crate::debug::{Profile, Trace};
use crate::drive::Machine;

/// Sets going what the flags ask for.
pub(super) fn begin(options: &Options, media: &Media, machine: &mut Machine) -> Option<Profile> {
    let listings = &media.sources.listings;
    if options.trace || options.trace_values || !options.trace_lines.is_empty() {
        let (lines, tell) = (options.trace_lines.clone(), |text: &str| {
            output::tell(harmless(text))
        });
        machine.follow(Trace::new(
            listings.clone(),
            lines,
            options.trace_values,
            tell,
        ));
    }
    let profile = options.profile.then(|| Profile::new(listings.clone()))?;
    machine.follow(profile.clone());
    Some(profile)
}

pub(super) fn print_profile(profile: &Profile, machine: &mut Machine) -> Result<()> {
    machine.program_stopped();
    let lines = profile.lines();
    let total: f64 = lines.iter().map(|line| line.time.seconds()).sum();
    let mut text = String::from("\n  seconds  share      runs  ms a run  line\n");
    for line in &lines {
        let (seconds, runs) = (line.time.seconds(), line.runs);
        let share = 100.0 * seconds / total.max(f64::MIN_POSITIVE);
        let each = 1000.0 * seconds / runs.max(1) as f64;
        let line = placed(line.place.as_deref(), &line.text);
        let _ = writeln!(
            text,
            "{seconds:9.3} {share:5.1}% {runs:9} {each:9.2}  {line}"
        );
    }
    output::print(format_args!("{text}{total:9.3} in all\n"))
}

fn placed(place: Option<&str>, text: &str) -> String {
    harmless(place.map_or(text.into(), |place| format!("{place}: {text}")))
}
