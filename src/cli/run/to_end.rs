//! A run with no window and no script: to the program's end, and then a look at the screen.

use anyhow::{Context, Result, anyhow};

use super::session::{Halt, Session};
use crate::cli::output;
use crate::drive::{Activity, Machine, ProgramEnd, SoundEnd};

/// Time for the editor to show the line that a syntax error is in.
const LAST_SECONDS: f64 = 0.5;

pub(super) fn run(session: &mut Session) -> Result<()> {
    let ended = session.perform(ProgramEnd::default());
    let (machine, media) = (&session.machine, &session.media);
    let mut later = machine.unfollowed();
    let verdict = match ended {
        // The screen has been wiped.
        Ok(_) if let Some(reset) = machine.unasked_reset() => {
            return Err(anyhow!("{}: {reset}", media.place_of_reset(reset)));
        }
        Ok(Ok(())) => {
            later.wait(LAST_SECONDS);
            match machine.error() {
                Some(error) => Err(error.clone()).context(media.place_of(machine, error.line)),
                None => Ok(()),
            }
        }
        Ok(Err(error)) => return Err(media.explain(error)),
        Err(Halt::TimedOut(error)) => Err(anyhow!("{error}, with the program {}", doing(machine))),
        Err(halt) => return Err(halt.into()),
    };
    let printed = output::print(format_args!("{}\n", later.screen().text()));
    // A closed pipe must not hide a failure.
    verdict?;
    if session.outputs.wants_sound() {
        // A note that never ends is cut off at the time limit.
        if let Err(Halt::Failed(error)) = session.perform(SoundEnd::default()) {
            return Err(error);
        }
    }
    printed
}

fn doing(machine: &Machine) -> String {
    let doing = match machine.activity() {
        Activity::AwaitingInput => "waiting for a key",
        _ => "still running",
    };
    match machine.line() {
        Some(line) => format!("{doing} in line {line}"),
        None => doing.into(),
    }
}
