//! `gavial debug`: the commands of scripts, at a prompt.

mod lines;

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use lines::{Terminal, Typed};

use super::output::{self, Reported, harmless};
use super::run::{self, Driver, Launch};
use super::script::{store_compared_file, write_picture};
use super::signals;
use crate::cpc::Tube;
use crate::debug::{Commands, Debugger, Settings, Sources};
use crate::drive::script::{Answer, Command, Debugging, Fault, Reader};
use crate::drive::{Machine, Task};

/// Debug a program at a prompt: breakpoints, steps forwards and back, variables and machine code
///
/// The program is stopped before its first statement. `help` lists the commands.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial debug game.bas              with its window beside the prompt
  gavial debug --headless sums.bas   in the terminal alone
  gavial debug                       this folder's project")]
pub(super) struct Args {
    #[command(flatten)]
    launch: Launch,
}

pub(super) fn main(args: Args) -> Result<()> {
    let (tube, is_headless) = (args.launch.options.monitor, args.launch.options.headless);
    run::debug(args.launch, |sources| {
        signals::pause_at_interrupt();
        Box::new(Prompt {
            terminal: Terminal::open(),
            sources,
            is_headless,
            tube,
            commands: None,
            reader: Reader::endless(),
            row: 0,
            waiting: VecDeque::new(),
            current: None,
            latest_run: None,
            has_failed: false,
        })
    })
}

struct Prompt {
    terminal: Terminal,
    sources: Sources,
    is_headless: bool,
    tube: Tube,
    /// Made when the program has been started.
    commands: Option<Commands>,
    reader: Reader,
    row: usize,
    waiting: VecDeque<Arc<Command>>,
    current: Option<Arc<Command>>,
    /// What an empty line repeats.
    latest_run: Option<Arc<Command>>,
    has_failed: bool,
}

fn resume() -> Arc<Command> {
    Arc::new(Command::Debug(Debugging::CONTINUE))
}

impl Prompt {
    fn commands(&mut self, machine: &mut Machine) -> &mut Commands {
        self.commands.get_or_insert_with(|| {
            let settings = Settings {
                stops_at_errors: true,
                stops_at_handled_errors: false,
                stops_for_input: self.is_headless,
            };
            if self.terminal.is_person {
                output::tell("`help` lists the commands.");
            }
            let mut commands = Commands::for_person(self.sources.clone(), settings, machine);
            commands.enter(machine);
            self.current = Some(resume());
            commands
        })
    }

    /// Returns whether the command that is under way has ended. If not, a frame has.
    fn go_on(&mut self, command: &Command, machine: &mut Machine) -> Result<bool> {
        let tube = self.tube;
        let commands = self.commands(machine);
        let is_interrupted = signals::take_interrupt();
        if is_interrupted {
            commands.interrupt(machine);
        }
        let stop = commands.advance(machine);
        output::print(harmless(commands.take_log()))?;
        match stop {
            None => return Ok(false),
            Some(Ok(Answer::Nothing)) => {}
            Some(Ok(Answer::Text(text))) => output::print(harmless(text))?,
            Some(Ok(Answer::Picture(name, picture))) => write_picture(&name, &picture, tube)?,
            Some(Err(Fault::Error(error))) => bail!(error),
            Some(Err(fault)) => bail!(commands.runner.explain(command, &fault, machine)),
        }
        if is_interrupted {
            self.waiting.clear();
        }
        Ok(true)
    }

    fn begin(&mut self, command: Arc<Command>, machine: &mut Machine) -> Result<()> {
        let _too_early = signals::take_interrupt();
        let commands = self.commands(machine);
        store_compared_file(&command, &mut commands.runner)?;
        commands.begin(&command, machine);
        self.latest_run = (command.is_debugging() && command.takes_time()).then(|| command.clone());
        self.current = Some(command);
        Ok(())
    }

    /// Returns whether it is the last.
    fn take_line(&mut self, line: &str) -> Result<bool> {
        self.row += 1;
        match line
            .trim_start_matches('\u{FEFF}')
            .trim()
            .to_ascii_lowercase()
            .as_str()
        {
            "quit" | "exit" => return Ok(true),
            "help" | "?" => output::print(include_str!("help.txt"))?,
            "" if self.terminal.is_person => self.waiting.extend(self.latest_run.clone()),
            _ => {
                let steps = self.reader.read_line(line, self.row);
                let steps = steps.map_err(|error| anyhow!("{}", error.fault))?;
                self.waiting
                    .extend(steps.into_iter().map(|step| step.command));
            }
        }
        Ok(false)
    }

    /// Returns whether the user has left. If not, the host has other things to see to.
    fn serve(&mut self, machine: &mut Machine) -> Result<bool> {
        self.commands(machine);
        loop {
            if let Some(command) = self.current.clone() {
                if !self.go_on(&command, machine)? {
                    return Ok(false);
                }
                self.current = None;
                self.terminal.prompt_again()?;
            } else if let Some(command) = self.waiting.pop_front() {
                self.begin(command, machine)?;
            } else {
                match self.terminal.next() {
                    Typed::Line(line) => {
                        if self.take_line(&line?)? {
                            return Ok(true);
                        }
                    }
                    Typed::NothingYet => return Ok(false),
                    Typed::End => return Ok(true),
                }
            }
        }
    }

    /// A file or a program that gives the commands learns from the exit status that one has failed.
    fn outcome(&self) -> Result<()> {
        self.reader
            .finish()
            .map_err(|error| anyhow!("standard input:{error}"))?;
        ensure!(self.terminal.is_person || !self.has_failed, Reported);
        Ok(())
    }
}

impl Task for Prompt {
    type Stop = Result<()>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Result<()>> {
        match self.serve(machine) {
            Ok(has_left) => has_left.then(|| self.outcome()),
            Err(error) if output::is_closed_pipe(&error) => Some(self.outcome()),
            Err(mut error) => {
                if !self.terminal.is_person {
                    error = error.context(format!("standard input:{}", self.row));
                }
                output::error(&error);
                (self.current, self.has_failed) = (None, true);
                self.waiting.clear();
                None
            }
        }
    }
}

impl Driver for Prompt {
    fn stopped_debugger(&mut self) -> Option<&mut Debugger> {
        let commands = self.commands.as_mut().filter(|_| self.current.is_none())?;
        commands.debugger.as_mut()
    }

    fn pause_or_resume(&mut self, machine: &mut Machine) -> bool {
        if self.current.is_some() {
            self.waiting.clear();
            self.commands(machine).interrupt(machine);
        } else {
            self.waiting.push_back(resume());
        }
        true
    }
}
