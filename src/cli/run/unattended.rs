//! A run with no window and no script: to the program's end, and then a look at the screen.

use anyhow::{Context, Result, anyhow};

use super::{Media, autostart};
use crate::cli::output;
use crate::drive::{Activity, BasicError, Error, Machine, Operator};

/// Time for the editor to show the line that a syntax error is in.
const LAST_SECONDS: f64 = 0.5;

/// Waits until BASIC has come to its prompt more than `prompts` times, and prints the screen.
pub(super) fn run(operator: &mut Operator, prompts: u64, media: &Media) -> Result<()> {
    let ran = await_end(operator, prompts);
    let machine = &*operator.machine;
    let (screen, verdict) = match ran {
        Ok(()) => {
            let mut later = machine.unfollowed();
            later.wait(LAST_SECONDS);
            let fail = |error: &BasicError| Err(error.clone()).context(media.place_of(error.line));
            (later.screen(), machine.error().map_or(Ok(()), fail))
        }
        Err(error @ Error::TimedOut(_)) => {
            let error = anyhow!("{error}, with the program {}", doing(machine));
            (machine.screen(), Err(error))
        }
        Err(error) => return Err(media.explain(error)),
    };
    let printed = output::print(format_args!("{screen}\n"));
    // A closed pipe must not hide a failure.
    verdict.and(printed)
}

fn await_end(operator: &mut Operator, prompts: u64) -> Result<(), Error> {
    let has_ended = |machine: &Machine| {
        let is_new = machine.observer.prompts > prompts || machine.observer.resumed_at_prompt;
        is_new && machine.activity() == Activity::AtPrompt
    };
    while !has_ended(operator.machine) {
        operator.frames(1)?;
        autostart::press_play(operator)?;
    }
    Ok(())
}

fn doing(machine: &Machine) -> String {
    let doing = match machine.activity() {
        Activity::AwaitingInput => "waiting for a key",
        _ => "still running",
    };
    (machine.line()).map_or(doing.into(), |line| format!("{doing} in line {line}"))
}
