//! Obeying a script's commands, one after another.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use super::checker::Checker;
use super::condition::Subject;
use super::notes::NoteListener;
use super::printout::Printout;
use super::waiting::Waiting;
use super::{Command, Condition, Predicate};
use crate::cpc::{Micros, Picture};
use crate::drive::{Error, Machine, Reset, Routine, Task, autostart};

/// What a command has to show for itself.
#[derive(Clone)]
pub(crate) enum Answer {
    Nothing,
    /// For standard output, as it is.
    Text(String),
    /// To be saved under this name.
    Picture(String, Picture),
}

/// Why a command failed.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// Its condition is not met. An `until` gave up after waiting this many seconds.
    Unmet {
        waited: Option<f64>,
    },
    /// One of the debugger's commands has failed, for this reason.
    Debugger(String),
    /// The machine has been reset unasked, and whoever runs it takes that for a failure.
    Reset(Reset),
    Error(Error),
}

impl Fault {
    /// For a command that looked for this text on the screen.
    pub fn into_error(self, text: &str) -> Error {
        match self {
            Self::Error(error) => error,
            _ => Error::NotOnScreen(text.into()),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// What conditions ask about, and the machine itself does not keep.
#[derive(Clone, Default)]
pub(super) struct Records {
    pub printout: Printout,
    pub listener: NoteListener,
    pub stopwatch: Micros,
    /// The time of the latest reset that `expect reset` or `until reset` has found.
    pub expected_reset: Option<Micros>,
    /// The files to compare with, by the names that the script gives them.
    pub stored: HashMap<String, Arc<[u8]>>,
}

impl Records {
    /// Takes what has been printed, which also keeps a copy of the machine cheap. A wait for a text
    /// on the screen leaves it, for [`Machine::take_printed`] after [`Machine::wait_for`].
    pub fn update_for(&mut self, condition: &Condition, machine: &mut Machine) {
        if !matches!(condition.predicate, Predicate::Contains(Subject::Screen, _)) {
            self.printout.collect(machine);
        }
    }

    /// A reset that is found is used up, and so is a note, with those before it.
    fn use_up(&mut self, condition: &Condition, machine: &Machine) {
        match condition.predicate {
            _ if condition.is_negated => {}
            Predicate::Reset => self.expected_reset = machine.observer.resets.latest,
            Predicate::Note(pitch) => {
                let records = &*self;
                if let Some(found) = (Checker { machine, records }).first_note(pitch) {
                    self.listener.heard().drain(..=found);
                }
            }
            _ => {}
        }
    }
}

/// What is left of a command.
#[derive(Clone)]
enum Remaining {
    Routine(Routine),
    Waiting(Box<Waiting>),
    Done(Result<Answer, Fault>),
}

/// Is given one command after another with [`begin`](Self::begin), and is then a task that stops
/// at that command's end.
#[derive(Clone)]
pub(crate) struct Runner {
    remaining: Remaining,
    records: Records,
    gives_up_at_standstill: bool,
    /// Until notes are asked about: the machine as it began, and what has been done to it.
    not_listened_to: Option<Box<(Machine, Vec<Command>)>>,
}

impl Runner {
    /// The stopwatch starts now.
    pub fn new(machine: &Machine) -> Self {
        Self {
            remaining: Remaining::Done(Ok(Answer::Nothing)),
            records: Records {
                stopwatch: machine.cpc.now(),
                ..Records::default()
            },
            gives_up_at_standstill: false,
            not_listened_to: None,
        }
    }

    /// With nobody at the keyboard, `until` need not wait on a machine that waits for a key.
    pub fn giving_up_at_standstill(mut self) -> Self {
        self.gives_up_at_standstill = true;
        self
    }

    /// Hears the notes that are played from now on, which makes the machine slower to run.
    pub fn listen(&self, machine: &mut Machine) {
        machine.follow(self.records.listener.clone());
    }

    /// For a script that is not known in advance, on a machine that nothing else touches. When a
    /// command first asks about notes, a copy of the machine goes through it all again to hear them.
    pub fn listen_on_demand(&mut self, machine: &Machine) {
        self.not_listened_to = Some(Box::new((machine.unfollowed(), Vec::new())));
    }

    /// Listens from now on, if that was put off. It must be before the machine goes back in time.
    pub fn replay_for_notes(&mut self, machine: &mut Machine) {
        let Some((mut copy, commands)) = self.not_listened_to.take().map(|past| *past) else {
            return;
        };
        self.listen(&mut copy);
        let mut replay = Self::new(&copy);
        for command in commands {
            let _answered_already = replay.obey(&command, &mut copy);
        }
        self.records.listener.carry_on_from(&copy);
        self.listen(machine);
    }

    /// For a command that is obeyed elsewhere.
    pub fn note_down(&mut self, command: Command) {
        if let Some(past) = &mut self.not_listened_to {
            past.1.push(command);
        }
    }

    /// The machine is about to go back in time. What it has printed stays on the paper, and the
    /// notes that it plays from there on are new ones.
    pub fn prepare_to_go_back(&mut self, machine: &mut Machine) {
        self.records.printout.collect(machine);
        self.records.listener.listen_to_the_past();
    }

    /// For codes that someone else has taken from the machine's printer.
    pub fn add_printed(&mut self, codes: &[u8]) {
        self.records.printout.add(codes);
    }

    /// Goes on with the command that another was obeying.
    pub fn take_command_of(&mut self, other: Self) {
        self.remaining = other.remaining;
    }

    /// Gives the content of a file that a command compares with.
    pub fn store(&mut self, name: &str, content: &[u8]) {
        self.records.stored.insert(name.into(), content.into());
    }

    pub fn checker<'a>(&'a self, machine: &'a Machine) -> Checker<'a> {
        let records = &self.records;
        Checker { machine, records }
    }

    /// Whether a condition is met now. Nothing is used up.
    pub fn is_met(&mut self, condition: &Condition, machine: &mut Machine) -> bool {
        self.records.update_for(condition, machine);
        self.checker(machine).is_met(condition)
    }

    /// Why a command failed, in one line.
    pub fn explain(&self, command: &Command, fault: &Fault, machine: &Machine) -> String {
        match (fault, command.condition()) {
            (Fault::Error(error), _) => error.to_string(),
            (Fault::Debugger(why), _) => why.clone(),
            (Fault::Reset(reset), _) => reset.to_string(),
            (Fault::Unmet { .. }, None) => unreachable!("only a condition can be unmet"),
            (Fault::Unmet { .. }, Some(condition)) => {
                let checker = self.checker(machine);
                match &condition.predicate {
                    predicate @ Predicate::Contains(Subject::Screen, text)
                        if checker.is_true(predicate) == Ok(false) =>
                    {
                        Error::NotOnScreen(text.clone()).to_string()
                    }
                    _ => format!(
                        "expected {condition}, found {}",
                        checker.mismatch(condition).found
                    ),
                }
            }
        }
    }

    /// A reset that nobody asked for, and that no command has expected.
    pub fn unexpected_reset<'a>(&self, machine: &'a Machine) -> Option<&'a Reset> {
        let reset = machine.unasked_reset();
        reset.filter(|reset| Some(reset.time) > self.records.expected_reset)
    }

    pub fn begin(&mut self, command: &Command, machine: &mut Machine) {
        if command.needs_notes() {
            self.replay_for_notes(machine);
        } else if self.not_listened_to.is_some() && command.acts() {
            self.note_down(command.clone());
        }
        let routine = Routine::new();
        self.remaining = match command {
            Command::Type(text) => Remaining::Routine(routine.type_text(text)),
            Command::Press(keys) => Remaining::Routine(routine.press(keys)),
            Command::Run(name) => Remaining::Routine(autostart::program(name, machine)),
            Command::Wait(seconds) => Remaining::Routine(routine.wait(*seconds)),
            Command::Until(condition, seconds) => {
                let gives_up = self.gives_up_at_standstill;
                let waiting = Waiting::new(condition.clone(), *seconds, gives_up, machine);
                Remaining::Waiting(Box::new(waiting))
            }
            _ => Remaining::Done(self.obey_at_once(command, machine)),
        };
    }

    /// The commands that take no emulated time.
    fn obey_at_once(&mut self, command: &Command, machine: &mut Machine) -> Result<Answer, Fault> {
        let line = |text: String| Ok(Answer::Text(text + "\n"));
        match command {
            Command::Hold(keys) => machine.hold(keys)?,
            Command::Release => machine.release(),
            Command::Set(name, value) => machine.set_variable(name, machine.own_value(value))?,
            Command::Poke(address, bytes) => machine.poke(*address, bytes),
            Command::Seed(seed) => machine.seed(*seed),
            Command::Stopwatch => self.records.stopwatch = machine.cpc.now(),
            Command::Expect(condition) if self.is_met(condition, machine) => {
                self.records.use_up(condition, machine);
            }
            Command::Expect(_) => return Err(Fault::Unmet { waited: None }),
            Command::Screen => return line(machine.screen().text_rows().join("\n")),
            Command::Printer => {
                self.records.printout.collect(machine);
                return Ok(Answer::Text(self.records.printout.show()));
            }
            Command::Clock => return line(format!("{:.2}", machine.seconds())),
            Command::Peek(range) => return line(hexadecimal(&machine.cpc.ram()[range.clone()])),
            Command::Crc(range) => {
                let checksum = crc32fast::hash(&machine.cpc.ram()[range.clone()]);
                return line(format!("{checksum:08x}"));
            }
            Command::Var(name) => return line(machine.variable(name)?.to_string()),
            Command::Screenshot(name) => {
                return Ok(Answer::Picture(name.clone(), machine.cpc.photograph()));
            }
            Command::Debug(_) => {
                return Err(Fault::Debugger("there is no debugger here".into()));
            }
            Command::Type(_)
            | Command::Press(_)
            | Command::Run(_)
            | Command::Wait(_)
            | Command::Until(..) => unreachable!("these take time"),
        }
        Ok(Answer::Nothing)
    }

    /// Obeys a command to its end, with nothing between its frames.
    pub fn obey(&mut self, command: &Command, machine: &mut Machine) -> Result<Answer, Fault> {
        self.begin(command, machine);
        machine.perform(self)
    }
}

impl Task for Runner {
    type Stop = Result<Answer, Fault>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Self::Stop> {
        let done = match &mut self.remaining {
            Remaining::Routine(routine) => routine.advance(machine)?.map_err(Fault::Error),
            Remaining::Waiting(waiting) => {
                let verdict = waiting.advance(machine, &mut self.records)?;
                if verdict.is_ok() {
                    self.records.use_up(&waiting.condition, machine);
                }
                if let frames @ 1.. = waiting.frames {
                    self.note_down(Command::Wait((Micros::FRAME * frames).seconds()));
                }
                verdict
            }
            Remaining::Done(done) => return Some(std::mem::replace(done, Ok(Answer::Nothing))),
        };
        self.remaining = Remaining::Done(Ok(Answer::Nothing));
        Some(done.map(|()| Answer::Nothing))
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}
