//! Obeying all of a script's commands: the debugger's, and the others with the debugger watching.

use super::debugger::Work;
use super::registers::registers_text;
use super::{Debugger, Input, Settings, Sources, Stop};
use crate::cpc::{Keys, Micros};
use crate::drive::script::{Answer, Command, Debugging, Fault, Request, Runner, Target};
use crate::drive::{Activity, Error, FreeRun, Machine, Task};

/// A step in a script has no time of its own to give.
const LONGEST_STEP: Micros = Micros::from_millis(600_000);

enum Doing {
    /// The runner has the command. If that is typing, it began at this time.
    Other {
        typing_since: Option<Micros>,
    },
    /// The debugger runs the machine, and the run's end is taken as that of this command.
    Moving(Box<Debugging>),
    Done(Result<Answer, Fault>),
}

impl Doing {
    const NOTHING: Self = Self::Done(Ok(Answer::Nothing));

    /// For a run that no command has asked for by name.
    fn continuing() -> Self {
        Self::Moving(Box::new(Debugging::CONTINUE))
    }
}

/// The last key of a `type` or a `press`, which the program may have acted on before it was let go.
#[derive(Clone, Copy)]
struct Keystroke {
    pressed: Micros,
    over: Micros,
    /// When the wait after it was given up, once the keystroke itself is being looked through.
    given_up: Option<Micros>,
}

/// Is given one command after another with [`begin`](Self::begin), and is then a task that stops at
/// that command's end.
pub(crate) struct Commands {
    pub runner: Runner,
    /// None for a script that is known to have none of its commands.
    pub debugger: Option<Debugger>,
    doing: Doing,
    keystroke: Option<Keystroke>,
    /// A person is told where each run has stopped, and has no time limit.
    is_for_person: bool,
}

impl Commands {
    /// With sources, the debugger's commands can be given. If it `is_alone`, nobody else presses keys.
    pub fn new(
        runner: Runner,
        sources: Option<Sources>,
        is_alone: bool,
        machine: &Machine,
    ) -> Self {
        let mut debugger = sources.map(|sources| Debugger::new(sources, machine));
        if let Some(debugger) = &mut debugger {
            debugger.settings.stops_for_input = is_alone;
        }
        Self {
            runner,
            debugger,
            doing: Doing::NOTHING,
            keystroke: None,
            is_for_person: false,
        }
    }

    pub fn for_person(sources: Sources, settings: Settings, machine: &mut Machine) -> Self {
        let mut debugger = Debugger::new(sources, machine);
        debugger.settings = settings;
        debugger.activate(machine);
        Self {
            debugger: Some(debugger),
            is_for_person: true,
            ..Self::new(Runner::new(machine), None, false, machine)
        }
    }

    pub fn begin(&mut self, command: &Command, machine: &mut Machine) {
        let Some(debugger) = &mut self.debugger else {
            self.runner.begin(command, machine);
            self.doing = Doing::Other { typing_since: None };
            return;
        };
        let done = |result: Result<(), Error>| {
            Doing::Done(result.map(|()| Answer::Nothing).map_err(Fault::Error))
        };
        let input = match command {
            Command::Set(name, value) => Some(Input::Set(name.clone(), machine.own_value(value))),
            Command::Poke(address, bytes) => Some(Input::Poke(*address, bytes.clone())),
            Command::Seed(seed) => Some(Input::Seed(*seed)),
            _ => None,
        };
        self.doing = match command {
            _ if let Some(input) = input => {
                self.keystroke = None;
                self.runner.note_down(command.clone());
                done(debugger.change(input, machine))
            }
            Command::Debug(command) => {
                self.runner.replay_for_notes(machine);
                self.begin_debugging(command, machine)
                    .unwrap_or_else(|why| Doing::Done(Err(Fault::Debugger(why))))
            }
            // The keys are typed during a run, so that its breakpoints count.
            _ if command.is_typing() && self.is_for_person => match command.strokes(machine) {
                Ok(strokes) => {
                    debugger.plan_keys(&strokes, machine);
                    debugger.carry_on(machine);
                    Doing::continuing()
                }
                Err(error) => done(Err(error)),
            },
            _ => {
                debugger.record_outside_changes(machine);
                if command.is_typing()
                    || matches!(
                        command,
                        Command::Hold(_) | Command::Release | Command::Run(_)
                    )
                {
                    debugger.drop_future(machine);
                }
                if command.takes_time() {
                    self.runner.begin(command, machine);
                    let typing_since = command.is_typing().then(|| machine.cpc.now());
                    Doing::Other { typing_since }
                } else {
                    // Not through `around`, which would run on to this frame's inputs.
                    let outcome = self.runner.obey(command, machine);
                    debugger.record_outside_changes(machine);
                    Doing::Done(outcome)
                }
            }
        };
    }

    /// Ends the command that is under way.
    pub fn interrupt(&mut self, machine: &mut Machine) {
        if let Some(debugger) = &mut self.debugger {
            debugger.pause(machine);
            if !matches!(self.doing, Doing::Moving(_)) {
                // The runner may have been typing.
                machine.hold_too(Keys::NONE);
                self.doing = Doing::continuing();
            }
        }
    }

    fn begin_debugging(
        &mut self,
        command: &Debugging,
        machine: &mut Machine,
    ) -> Result<Doing, String> {
        let debugger = self.debugger.as_mut().expect("the caller has one");
        debugger.activate(machine);
        let text = match command {
            Debugging::Break(request) => {
                let (number, _) = debugger.add_breakpoint(request, machine)?;
                if self.is_for_person {
                    format!("breakpoint {number}\n")
                } else {
                    String::new()
                }
            }
            Debugging::Breaks => {
                let all = debugger.breakpoints.set.iter();
                all.map(|it| format!("{}: {}\n", it.number, it.request))
                    .collect()
            }
            Debugging::Delete(None) => {
                debugger.breakpoints.set.clear();
                String::new()
            }
            Debugging::Delete(Some(number)) if debugger.remove_breakpoint(*number) => String::new(),
            Debugging::Delete(Some(number)) => {
                return Err(format!("there is no breakpoint {number}"));
            }
            Debugging::Vars(name) => debugger.variables_text(name.as_deref(), machine)?,
            Debugging::Print(expression) => {
                format!("{}\n", debugger.evaluate(expression, machine)?)
            }
            Debugging::History => debugger.history_text(machine),
            Debugging::Where => debugger.where_text(true, machine),
            Debugging::List(line) => debugger.list_text(line.as_ref(), machine)?,
            Debugging::Registers => registers_text(machine),
            Debugging::Disassemble(from, count) => {
                debugger.disassembly_text(from.as_deref(), *count, machine)?
            }
            _ => return self.begin_moving(command, machine),
        };
        Ok(Doing::Done(Ok(Answer::Text(text))))
    }

    fn begin_moving(
        &mut self,
        command: &Debugging,
        machine: &mut Machine,
    ) -> Result<Doing, String> {
        let debugger = self.debugger.as_mut().expect("the caller has one");
        debugger.breakpoints.aim = None;
        self.keystroke.take_if(|it| it.over != machine.cpc.now());
        // A program that waited for that key has gone on from there.
        if let Some(keystroke) = self.keystroke.filter(|_| command.goes_forwards())
            && debugger
                .history
                .replay_to(keystroke.pressed)
                .machine
                .activity()
                != Activity::Running
        {
            self.keystroke = None;
            go_back_unasked(keystroke.pressed, debugger, &mut self.runner, machine);
        }
        let limit = |time: Micros| (!self.is_for_person).then_some(time);
        match command {
            Debugging::Until(request, seconds) => {
                debugger.run_to(request, limit(Micros::from_seconds(*seconds)), machine)?;
            }
            Debugging::Continue(seconds) => {
                debugger.resume(limit(Micros::from_seconds(*seconds)), machine)
            }
            Debugging::Step(stride) => debugger.step(*stride, limit(LONGEST_STEP), machine),
            Debugging::BackTo(request) => debugger.run_back_to(request, machine)?,
            Debugging::BackToBreakpoint => debugger.resume_backwards(machine),
            _ => debugger.step_back(machine),
        }
        Ok(Doing::Moving(Box::new(command.clone())))
    }

    /// What a run's end means for its command. None if the command goes on.
    fn conclude(
        &mut self,
        command: &Debugging,
        stop: &Stop,
        machine: &mut Machine,
    ) -> Option<Result<Answer, Fault>> {
        let debugger = self.debugger.as_mut().expect("the caller has one");
        let is_in_vain = matches!(stop, Stop::Waiting | Stop::OutOfTime);
        if let (Debugging::Until(request, _), Some(keystroke), true) =
            (command, self.keystroke.take(), is_in_vain)
        {
            if let Some(time) = keystroke.given_up {
                debugger.travel(time, None, machine);
            } else {
                let given_up = Some(machine.cpc.now());
                self.keystroke = Some(Keystroke {
                    given_up,
                    ..keystroke
                });
                go_back_unasked(keystroke.pressed, debugger, &mut self.runner, machine);
                let limit = Some(keystroke.over - keystroke.pressed);
                return debugger
                    .run_to(request, limit, machine)
                    .err()
                    .map(|why| Err(Fault::Debugger(why)));
            }
        }
        let why = match (command, stop) {
            (_, Stop::Failed(error)) => return Some(Err(Fault::Error(error.clone()))),
            (Debugging::BackTo(request), Stop::Beginning) => {
                format!("{} in the past", missed(request))
            }
            _ if self.is_for_person => {
                let is_told = *stop == Stop::Waiting && machine.activity() == Activity::AtPrompt;
                let reason = stop
                    .text()
                    .filter(|_| !is_told)
                    .map_or(String::new(), |text| text + "\n");
                return Some(Ok(Answer::Text(
                    reason + &debugger.where_text(false, machine),
                )));
            }
            (_, Stop::Error(why)) => why.clone(),
            (Debugging::Until(request, _), _) if is_in_vain => {
                format!("{}: {}", missed(request), state(machine))
            }
            (_, Stop::OutOfTime) => format!(
                "nothing has stopped the program in time: {}",
                state(machine)
            ),
            (Debugging::StepBack, Stop::Beginning) => "nothing ran before this".into(),
            (Debugging::BackToBreakpoint, Stop::Beginning) => {
                "no breakpoint is reached in the past".into()
            }
            _ => return Some(Ok(Answer::Nothing)),
        };
        Some(Err(Fault::Debugger(why)))
    }

    /// Obeys a command that takes no time, and leaves the one that is under way as it is.
    pub fn obey_aside(
        &mut self,
        command: &Command,
        machine: &mut Machine,
    ) -> Result<Answer, Fault> {
        let doing = std::mem::replace(&mut self.doing, Doing::NOTHING);
        let runner = self.runner.clone();
        self.begin(command, machine);
        let outcome = machine.perform(&mut *self);
        self.runner.take_command_of(runner);
        self.doing = doing;
        outcome
    }

    /// Runs a frame between two commands. It fails only if the machine cannot go on.
    pub fn run_freely(&mut self, machine: &mut Machine) -> Option<Error> {
        match &mut self.debugger {
            Some(debugger) => debugger.around(machine, |machine| FreeRun.advance(machine)),
            None => FreeRun.advance(machine),
        }
    }

    /// Begins a run to the program's first statement or instruction.
    pub fn enter(&mut self, machine: &mut Machine) {
        if let Some(debugger) = &mut self.debugger {
            debugger.enter(machine);
            self.doing = Doing::continuing();
        }
    }

    /// What log points have printed since the last call.
    pub fn take_log(&mut self) -> String {
        self.debugger
            .as_mut()
            .map_or(String::new(), Debugger::take_log)
    }

    /// Why the debugger's latest run has stopped, if the latest command was such a run.
    pub fn latest_stop(&self) -> Option<&Stop> {
        match (&self.doing, &self.debugger.as_ref()?.work) {
            (Doing::Moving(_), Work::Done(stop)) => Some(stop),
            _ => None,
        }
    }
}

/// Goes back to look for a place that was passed. The time from there on is about to be run again,
/// so only what was printed before it is kept.
fn go_back_unasked(
    time: Micros,
    debugger: &mut Debugger,
    runner: &mut Runner,
    machine: &mut Machine,
) {
    let printed = machine.cpc.take_printed();
    if !printed.is_empty() {
        let since = debugger.history.count_printed(time, machine.cpc.now());
        runner.add_printed(&printed[..printed.len().saturating_sub(since)]);
    }
    debugger.travel(time, None, machine);
}

fn missed(request: &Request) -> String {
    let mut text = match &request.target {
        Target::Line(line) => format!("line {line} is not reached"),
        Target::Change(name) => format!("{name} does not change"),
        Target::Code(address) => format!("{address} is not reached"),
    };
    if let Some(condition) = &request.condition {
        text += &format!(" with {condition}");
    }
    text
}

fn state(machine: &Machine) -> String {
    let line = machine
        .line()
        .map_or(String::new(), |line| format!(" in line {line}"));
    match (machine.error(), machine.activity()) {
        (Some(error), _) => format!("the program has stopped with {error}"),
        (_, Activity::AtPrompt) => "BASIC is at its prompt".into(),
        (_, Activity::AwaitingInput) => format!("the program waits for input{line}"),
        (_, Activity::Running) => format!("the program is still running{line}"),
    }
}

impl Task for Commands {
    type Stop = Result<Answer, Fault>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Self::Stop> {
        match (&mut self.doing, &mut self.debugger) {
            (Doing::Done(done), _) => Some(std::mem::replace(done, Ok(Answer::Nothing))),
            (_, None) => self.runner.advance(machine),
            (&mut Doing::Other { typing_since }, Some(debugger)) => {
                let stop = debugger.around(machine, |machine| self.runner.advance(machine))?;
                self.doing = Doing::NOTHING;
                if let Some(since) = typing_since {
                    let pressed = debugger.history.inputs.latest_press(since, machine.held());
                    self.keystroke = pressed.map(|pressed| Keystroke {
                        pressed,
                        over: machine.cpc.now(),
                        given_up: None,
                    });
                }
                Some(stop)
            }
            (Doing::Moving(command), Some(debugger)) => {
                if matches!(debugger.work, Work::Backward(_)) {
                    self.runner.prepare_to_go_back(machine);
                }
                let (stop, command) = (debugger.advance(machine)?, command.clone());
                self.conclude(&command, &stop, machine)
            }
        }
    }
}

#[cfg(test)]
mod tests;
