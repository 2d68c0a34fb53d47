//! Obeying a script from a file or from standard input.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::files::{self, Limit};
use super::output;
use crate::cpc::Tube;
use crate::drive::script::{Answer, Command};
use crate::drive::{Error, Operator};

/// For a line from standard input, which has no end to put a limit on.
const LONGEST_LINE: u64 = 1 << 20;

/// In a window, no frame runs between commands that follow each other this closely.
const NEXT_LINE_PATIENCE: Duration = Duration::from_millis(10);

/// Commands, each with the place that messages give for it.
pub(super) struct Script(Box<dyn Iterator<Item = Result<(String, Command)>> + Send>);

impl Script {
    /// A file is checked whole before anything runs. `-` is read a line at a time.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            let lines = std::iter::from_fn(|| next_line().transpose());
            return Ok(Self(Box::new(parse("standard input".into(), lines))));
        }
        let text = files::read_text(path, Limit::SCRIPT)?;
        let lines = text.lines().map(|line| Ok(line.to_owned()));
        let commands: Vec<_> = parse(path.display().to_string(), lines).collect::<Result<_>>()?;
        Ok(Self(Box::new(commands.into_iter().map(Ok))))
    }

    /// If `live`, the machine runs on while the next command is awaited, as it must in a window.
    pub fn obey(self, operator: &mut Operator, tube: Tube, live: bool) -> Result<()> {
        if !live {
            return self
                .0
                .into_iter()
                .try_for_each(|step| obey(step?, operator, tube));
        }
        let (sender, steps) = mpsc::sync_channel(64);
        std::thread::spawn(move || self.0.into_iter().try_for_each(|step| sender.send(step)));
        let mut patience = NEXT_LINE_PATIENCE;
        loop {
            let step = steps.recv_timeout(patience);
            patience = step.as_ref().map_or(Duration::ZERO, |_| NEXT_LINE_PATIENCE);
            match step {
                Ok(step) => obey(step?, operator, tube)?,
                Err(RecvTimeoutError::Timeout) => operator.frames(1)?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }
}

fn obey((place, command): (String, Command), operator: &mut Operator, tube: Tube) -> Result<()> {
    match command.obey(operator) {
        Ok(Answer::Nothing) => Ok(()),
        Ok(Answer::Text(text)) => output::print(text),
        Ok(Answer::Picture(name, picture)) => {
            files::write_png(name.as_ref(), &picture.to_image(tube)).context(place)
        }
        Err(error @ (Error::NotOnScreen(_) | Error::TimedOut(_))) => {
            let screen = operator.machine.screen();
            Err(anyhow!("{place}: {error}. The screen shows:\n{screen}"))
        }
        Err(error) => Err(error).context(place),
    }
}

fn next_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?;
    ensure!(
        (line.len() as u64) < LONGEST_LINE,
        "the line is over the limit of 1 MB"
    );
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

fn parse(
    name: String,
    lines: impl Iterator<Item = Result<String>>,
) -> impl Iterator<Item = Result<(String, Command)>> {
    lines.zip(1..).filter_map(move |(line, number): (_, u64)| {
        let place = format!("{name}:{number}");
        let command = line.with_context(|| place.clone()).and_then(|line| {
            Command::parse(&line).map_err(|error| anyhow!("{place}:{}: {error}", error.column))
        });
        command.transpose().map(|command| Ok((place, command?)))
    })
}
