//! Obeying a script from a file or from standard input.

mod command_files;
mod lines;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
pub(super) use command_files::{store_compared_file, write_picture};
pub(super) use lines::Lines;

use super::files::{self, Limit};
use super::run::Driver;
use super::{output, signals};
use crate::cpc::Tube;
use crate::debug::{Commands, Sources};
use crate::drive::script::{Answer, Command, Debugging, Fault, Reader, Runner, Step};
use crate::drive::{Machine, Task};

/// In a window, no frame runs between commands that follow each other this closely.
const NEXT_LINE_TIMEOUT: Duration = Duration::from_millis(10);
/// Without one, the next line is awaited for ever, with a look for a signal this often.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A script on standard input may have no end, so it is given up after this many unread answers.
const MOST_UNREAD: u32 = 1000;

/// A task that prints what the commands answer, and stops at the script's end.
pub(super) struct Script {
    /// How messages call it.
    name: String,
    steps: VecDeque<Step>,
    /// For standard input, until that ends: its reader, and how many lines have come.
    more: Option<(Reader, usize)>,
    sources: Sources,
    commands: Option<Commands>,
    current: Option<Step>,
    tube: Tube,
    /// Whether the machine runs on while the next line is awaited, as it must in a window.
    is_live: bool,
    timeout: Duration,
    /// How many answers have gone into a closed pipe.
    unread: u32,
}

impl Script {
    /// A file is checked whole before anything runs. `-` is read a line at a time.
    pub fn open(path: &Path, tube: Tube, is_live: bool, sources: &Sources) -> Result<Self> {
        let mut script = Self {
            name: "standard input".into(),
            steps: VecDeque::new(),
            more: Some((Reader::endless(), 0)),
            sources: sources.clone(),
            commands: None,
            current: None,
            tube,
            is_live,
            timeout: NEXT_LINE_TIMEOUT,
            unread: 0,
        };
        if path != Path::new("-") {
            let name = path.display().to_string();
            let steps = Reader::read_all(&files::read_text(path, Limit::SCRIPT)?);
            script.steps = steps.map_err(|error| anyhow!("{name}:{error}"))?.into();
            (script.name, script.more) = (name, None);
        }
        Ok(script)
    }

    fn place_of(&self, step: &Step) -> String {
        match step.round {
            Some(round) => format!("{}:{} (round {round})", self.name, step.row),
            None => format!("{}:{}", self.name, step.row),
        }
    }

    /// That of the command that is being obeyed.
    fn place(&self) -> String {
        let step = self.current.as_ref();
        step.map_or_else(|| self.name.clone(), |step| self.place_of(step))
    }

    fn commands(&mut self, machine: &mut Machine) -> &mut Commands {
        self.commands.get_or_insert_with(|| {
            let mut runner = Runner::new(machine);
            let is_open = self.more.is_some();
            let may_need = |is_needed: fn(&Command) -> bool| {
                is_open || self.steps.iter().any(|step| is_needed(&step.command))
            };
            if is_open && !self.is_live {
                runner.listen_on_demand(machine);
            } else if may_need(Command::needs_notes) {
                runner.listen(machine);
            }
            let sources = may_need(Command::is_debugging).then(|| self.sources.clone());
            Commands::new(runner, sources, !self.is_live, machine)
        })
    }

    /// Returns whether the script has ended. If not, a frame has.
    fn obey(&mut self, machine: &mut Machine) -> Result<bool> {
        loop {
            ensure!(!signals::has_come(), "the run was interrupted");
            let commands = self.commands(machine);
            let (stop, log) = (commands.advance(machine), commands.take_log());
            if !log.is_empty() {
                self.print(&output::harmless(log))?;
            }
            let Some(stop) = stop else {
                return Ok(false);
            };
            self.answer(stop, machine)?;
            self.current = self.steps.pop_front();
            if let Some(step) = self.current.clone() {
                self.begin(&step, machine)?;
            } else if self.more.is_none() {
                return self.check_end(machine).map(|()| true);
            } else if !self.read_more()? && self.is_live {
                let failure = self.commands(machine).run_freely(machine);
                return failure.map_or(Ok(false), |it| Err(it.into()));
            }
        }
    }

    fn begin(&mut self, step: &Step, machine: &mut Machine) -> Result<()> {
        let (place, commands) = (self.place(), self.commands(machine));
        store_compared_file(&step.command, &mut commands.runner).context(place)?;
        commands.begin(&step.command, machine);
        Ok(())
    }

    fn answer(&mut self, stop: Result<Answer, Fault>, machine: &Machine) -> Result<()> {
        let (Some(step), Some(commands)) = (&self.current, &self.commands) else {
            return Ok(());
        };
        let place = || self.place();
        match stop {
            Ok(Answer::Nothing) => Ok(()),
            // A listing and its file's name are the user's own text.
            Ok(Answer::Text(text)) if step.command.is_debugging() => {
                self.print(&output::harmless(text))
            }
            Ok(Answer::Text(text)) => self.print(&text),
            Ok(Answer::Picture(name, picture)) => {
                write_picture(&name, &picture, self.tube).with_context(place)
            }
            Err(Fault::Error(error)) => Err(error).with_context(place),
            Err(fault) => {
                let why = commands.runner.explain(&step.command, &fault, machine);
                Err(self.failure(&why, machine))
            }
        }
    }

    /// A closed pipe must not hide a later failure, so the script goes on.
    fn print(&mut self, text: &str) -> Result<()> {
        match output::print(text) {
            Err(error) if output::is_closed_pipe(&error) => self.unread += 1,
            printed => printed?,
        }
        ensure!(
            self.more.is_none() || self.unread < MOST_UNREAD,
            "standard output has been closed, and the script on standard input goes on"
        );
        Ok(())
    }

    /// A later line might have expected a reset, so one fails the script only now.
    fn check_end(&mut self, machine: &mut Machine) -> Result<()> {
        match self.commands(machine).runner.unexpected_reset(machine) {
            Some(reset) => Err(reset.clone().into()),
            None => Ok(()),
        }
    }

    /// Waits a little for a line from standard input. Returns whether one came, or the end.
    fn read_more(&mut self) -> Result<bool> {
        let Some((reader, row)) = &mut self.more else {
            return Ok(true);
        };
        let lines = LINES.lock().unwrap_or_else(PoisonError::into_inner);
        let line = lines.recv_timeout(if self.is_live {
            self.timeout
        } else {
            BETWEEN_LOOKS
        });
        self.timeout = line.as_ref().map_or(Duration::ZERO, |_| NEXT_LINE_TIMEOUT);
        let placed = |error| anyhow!("{}:{error}", self.name);
        match line {
            Ok(line) => {
                *row += 1;
                let line = line.with_context(|| format!("{}:{row}", self.name))?;
                self.steps
                    .extend(reader.read_line(&line, *row).map_err(placed)?);
            }
            Err(RecvTimeoutError::Timeout) => return Ok(false),
            Err(RecvTimeoutError::Disconnected) => {
                reader.finish().map_err(placed)?;
                self.more = None;
            }
        }
        Ok(true)
    }
}

impl Task for Script {
    type Stop = Result<()>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Result<()>> {
        match self.obey(machine) {
            Ok(has_ended) => has_ended.then_some(Ok(())),
            Err(error) => Some(Err(error)),
        }
    }
}

impl Driver for Script {
    fn unfinished(&self) -> Option<String> {
        let mut steps = self.current.iter().chain(&self.steps);
        let check = steps.find(|step| {
            step.command.condition().is_some()
                || matches!(*step.command, Command::Debug(Debugging::Until(..)))
        });
        check.map(|step| self.place_of(step))
    }

    /// With the place and the screen.
    fn failure(&self, why: &dyn Display, machine: &Machine) -> anyhow::Error {
        let place = self.place();
        let commands = self.commands.as_ref();
        let reset = commands.and_then(|it| it.runner.unexpected_reset(machine));
        let reset = reset.map_or(String::new(), |reset| format!(", and before that {reset}"));
        let screen = machine.screen().text();
        anyhow!("{place}: {why}{reset}. The screen shows:\n{screen}")
    }
}

/// Standard input has a thread of its own, so that neither a window nor a signal waits for it.
static LINES: LazyLock<Mutex<Receiver<Result<String>>>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let mut lines = Lines::new(io::stdin().lock());
        lines.try_for_each(|line| sender.send(line))
    });
    Mutex::new(receiver)
});
