//! The debug adapter. This folder alone knows the Debug Adapter Protocol: all that it says comes from
//! `debug`.

mod breakpoints;
mod console;
mod editor;
mod memory;
mod stack;
mod variables;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use editor::Answer;
pub(crate) use editor::{Editor, LaunchArguments};
use serde_json::{Value, json};

use crate::cpc::Picture;
use crate::debug::{Commands, Debugger, Settings, Sources, Stop};
use crate::drive::script::{self, Command, Debugging, Fault, Runner, Stride};
use crate::drive::{Activity, Machine, Task};

const THREAD: u8 = 1;
/// While nothing happens, a request is awaited for this long before the host has its turn.
const IDLE_TIMEOUT: Duration = Duration::from_millis(10);
const MOST_REQUESTS_IN_A_TURN: usize = 32;

/// What needs the host's files or its terminal.
pub(crate) trait Host {
    /// The warnings and notes that have come since the last call.
    fn take_messages(&mut self) -> String;

    /// Gives the runner the file that a command compares with.
    fn prepare(&mut self, command: &Command, runner: &mut Runner) -> Result<(), String>;

    fn save_picture(&mut self, name: &str, picture: &Picture) -> Result<(), String>;
}

enum State {
    /// The editor is still sending its breakpoints.
    Configuring,
    Entering,
    Running(Command),
    Stopped,
    Over,
}

/// A task that answers the editor, and runs the machine as that asks. It stops when the run is over.
pub(crate) struct Adapter {
    editor: Rc<RefCell<Editor>>,
    host: Box<dyn Host>,
    sources: Sources,
    is_headless: bool,
    stops_on_entry: bool,
    stops_at_end: bool,
    is_debugged: bool,
    /// Made when the program has been started.
    commands: Option<Commands>,
    state: State,
    /// Events that are to follow the answer to the present request.
    events: Vec<(&'static str, Value)>,
    latest_error: String,
    breakpoints: Vec<breakpoints::Placed>,
    /// The arrays and parts of arrays that the editor has been offered since the last stop.
    arrays: Vec<variables::Part>,
    /// Where the latest disassembly that stood in for a source begins.
    disassembly: Option<u16>,
}

impl Adapter {
    pub fn new(
        editor: Rc<RefCell<Editor>>,
        arguments: &LaunchArguments,
        is_headless: bool,
        sources: Sources,
        host: Box<dyn Host>,
    ) -> Self {
        Self {
            editor,
            host,
            sources,
            is_headless,
            stops_on_entry: arguments.stops_on_entry && arguments.is_debugged,
            stops_at_end: arguments.stops_at_end.unwrap_or(!is_headless) && arguments.is_debugged,
            is_debugged: arguments.is_debugged,
            commands: None,
            state: State::Configuring,
            events: Vec::new(),
            latest_error: String::new(),
            breakpoints: Vec::new(),
            arrays: Vec::new(),
            disassembly: None,
        }
    }

    pub fn stopped_debugger(&mut self) -> Option<&mut Debugger> {
        let commands = self.commands.as_mut()?;
        commands
            .debugger
            .as_mut()
            .filter(|_| matches!(self.state, State::Stopped))
    }

    /// For a key of the window.
    pub fn pause_or_resume(&mut self, machine: &mut Machine) {
        match self.state {
            State::Stopped => self.begin_unasked(Command::Debug(Debugging::CONTINUE), machine),
            State::Entering | State::Running(_) => self.commands().interrupt(machine),
            State::Configuring | State::Over => {}
        }
        self.send_events();
    }

    fn commands(&mut self) -> &mut Commands {
        self.commands
            .as_mut()
            .expect("they are made in the first turn")
    }

    fn debugger(&mut self) -> &mut Debugger {
        self.commands().debugger.as_mut().expect("a person has one")
    }

    fn launched(&mut self, machine: &mut Machine) {
        let settings = Settings {
            stops_at_errors: self.is_debugged,
            ..Settings::default()
        };
        self.commands = Some(Commands::for_person(
            self.sources.clone(),
            settings,
            machine,
        ));
        self.editor.borrow_mut().launched();
        let early = std::mem::take(&mut self.editor.borrow_mut().early);
        for request in early {
            let answer = self.answer(&request, machine).unwrap_or_default();
            for breakpoint in answer["breakpoints"].as_array().into_iter().flatten() {
                self.events.push((
                    "breakpoint",
                    json!({"reason": "changed", "breakpoint": breakpoint}),
                ));
            }
        }
        self.send_events();
    }

    fn send_events(&mut self) {
        let mut editor = self.editor.borrow_mut();
        for (name, body) in self.events.drain(..) {
            editor.event(name, body);
        }
    }

    fn answer(&mut self, request: &Value, machine: &mut Machine) -> Answer {
        let (command, arguments) = (
            request["command"].as_str().unwrap_or_default(),
            &request["arguments"],
        );
        let run = match command {
            "continue" => Debugging::CONTINUE,
            "next" => Debugging::Step(Stride::Over),
            "stepIn" => Debugging::Step(Stride::In),
            "stepOut" => Debugging::Step(Stride::Out),
            "stepBack" => Debugging::StepBack,
            "reverseContinue" => Debugging::BackToBreakpoint,
            _ => return self.answer_in_place(command, arguments, machine),
        };
        self.begin(Command::Debug(run), machine);
        Ok(json!({"allThreadsContinued": true}))
    }

    fn answer_in_place(
        &mut self,
        command: &str,
        arguments: &Value,
        machine: &mut Machine,
    ) -> Answer {
        match (command, &self.state) {
            ("configurationDone", State::Configuring) if self.stops_on_entry => {
                self.commands().enter(machine);
                self.state = State::Entering;
            }
            ("configurationDone", State::Configuring) => {
                self.begin(Command::Debug(Debugging::CONTINUE), machine)
            }
            ("pause", State::Entering | State::Running(_)) => self.commands().interrupt(machine),
            ("configurationDone" | "pause", _) => {}
            ("terminate", _) => self.state = State::Over,
            _ => return self.tell(command, arguments, machine),
        }
        Ok(json!({}))
    }

    fn tell(&mut self, command: &str, arguments: &Value, machine: &mut Machine) -> Answer {
        match command {
            "threads" => {
                Ok(json!({"threads": [{"id": THREAD, "name": format!("CPC {}", machine.model())}]}))
            }
            "stackTrace" => Ok(self.stack_trace(arguments, machine)),
            "source" => self.source_text(arguments, machine),
            "scopes" => Ok(self.scopes(arguments, machine)),
            "variables" => self.variables(arguments, machine),
            "setVariable" => self.set_variable(arguments, machine),
            "setExpression" => self.assign(
                text(arguments, "expression")?,
                text(arguments, "value")?,
                machine,
            ),
            "evaluate" => self.evaluate(arguments, machine),
            "exceptionInfo" => Ok(json!({
                "exceptionId": "BASIC error",
                "description": self.latest_error,
                "breakMode": "always",
            })),
            "breakpointLocations" => Ok(self.breakpoint_locations(arguments, machine)),
            "dataBreakpointInfo" => Self::data_breakpoint_info(arguments),
            "readMemory" => self.read_memory(arguments, machine),
            "disassemble" => self.disassemble(arguments, machine),
            _ if breakpoints::is_about_breakpoints(command) => {
                Ok(self.set_breakpoints(command, arguments, machine))
            }
            _ => Err(format!("there is no answer to {command} here")),
        }
    }

    fn begin(&mut self, command: Command, machine: &mut Machine) {
        self.commands().begin(&command, machine);
        self.state = State::Running(command);
    }

    /// For a run that the editor does not know it has started.
    fn begin_unasked(&mut self, command: Command, machine: &mut Machine) {
        self.begin(command, machine);
        self.events.push((
            "continued",
            json!({"threadId": THREAD, "allThreadsContinued": true}),
        ));
    }

    /// Runs a frame at most.
    fn run(&mut self, machine: &mut Machine) {
        let outcome = self.commands().advance(machine);
        let (log, messages) = (self.commands().take_log(), self.host.take_messages());
        self.editor
            .borrow_mut()
            .print("console", &(log + &messages));
        let Some(outcome) = outcome else {
            return;
        };
        let stop = self.commands().latest_stop().cloned().unwrap_or(Stop::Step);
        match std::mem::replace(&mut self.state, State::Stopped) {
            State::Entering if matches!(stop, Stop::Step | Stop::OutOfTime) => {
                self.report("entry", None, None)
            }
            State::Running(command) if outcome.is_err() => {
                let fault = self
                    .text_of(&command, outcome, machine)
                    .unwrap_or_else(|fault| fault);
                self.editor
                    .borrow_mut()
                    .print("stderr", &format!("{fault}\n"));
                self.report("pause", Some(fault), None);
            }
            _ => self.stopped(stop, machine),
        }
        self.send_events();
    }

    fn text_of(
        &mut self,
        command: &Command,
        outcome: Result<script::Answer, Fault>,
        machine: &Machine,
    ) -> Result<String, String> {
        match outcome {
            Ok(script::Answer::Nothing) => Ok(String::new()),
            Ok(script::Answer::Text(text)) => Ok(text),
            Ok(script::Answer::Picture(name, picture)) => self
                .host
                .save_picture(&name, &picture)
                .map(|()| format!("saved {name}")),
            Err(fault) => Err(self.commands().runner.explain(command, &fault, machine)),
        }
    }

    fn stopped(&mut self, stop: Stop, machine: &mut Machine) {
        let text = stop.text();
        if stop == Stop::Ended && self.is_headless {
            let screen = machine.screen().text() + "\n";
            self.editor.borrow_mut().print("stdout", &screen);
        }
        match stop {
            Stop::Ended if !self.stops_at_end => self.end(machine),
            Stop::Step | Stop::Breakpoint(0) => self.report("step", None, None),
            Stop::Breakpoint(number) => self.report("breakpoint", None, Some(number)),
            Stop::Change(number, ref change) => {
                self.editor
                    .borrow_mut()
                    .print("console", &format!("{change}\n"));
                self.report("data breakpoint", text, Some(number));
            }
            Stop::Error(error) => {
                self.latest_error = error;
                self.report("exception", text, None);
            }
            Stop::Beginning => self.report("entry", text, None),
            Stop::Paused => self.report("pause", None, None),
            Stop::Ended | Stop::Waiting | Stop::OutOfTime | Stop::Failed(_) => {
                self.report("pause", text, None)
            }
        }
    }

    fn report(&mut self, reason: &str, description: Option<String>, breakpoint: Option<usize>) {
        self.arrays.clear();
        let mut body = json!({"reason": reason, "threadId": THREAD, "allThreadsStopped": true});
        if let Some(description) = description {
            (body["description"], body["text"]) = (description.clone().into(), description.into());
        }
        if let Some(placed) = self
            .breakpoints
            .iter()
            .find(|it| Some(it.number) == breakpoint)
        {
            body["hitBreakpointIds"] = json!([placed.id]);
        }
        self.events.push(("stopped", body));
    }

    /// The program has ended, and is not to be looked at. A window stays open until it is closed.
    fn end(&mut self, machine: &mut Machine) {
        if !self.is_headless {
            return self.begin(Command::Debug(Debugging::CONTINUE), machine);
        }
        let has_failed = machine.error().is_some() || machine.is_first_prompt_since_reset();
        self.events
            .push(("exited", json!({"exitCode": u8::from(has_failed)})));
        self.state = State::Over;
    }

    /// With no window to keep the pace, a machine that waits for a key would run for nothing.
    fn is_idle(&mut self, machine: &Machine) -> bool {
        match &self.state {
            State::Configuring | State::Stopped => true,
            State::Running(
                Command::Debug(Debugging::Continue(_) | Debugging::Step(_) | Debugging::Until(..))
                | Command::Type(_)
                | Command::Press(_),
            ) => {
                self.is_headless
                    && machine.activity() != Activity::Running
                    && !self.debugger().has_future()
            }
            _ => false,
        }
    }
}

impl Task for Adapter {
    type Stop = ();

    fn advance(&mut self, machine: &mut Machine) -> Option<()> {
        if self.commands.is_none() {
            self.launched(machine);
        }
        for _ in 0..MOST_REQUESTS_IN_A_TURN {
            let timeout = if self.is_idle(machine) {
                IDLE_TIMEOUT
            } else {
                Duration::ZERO
            };
            let Some(request) = self.editor.borrow_mut().next_request(timeout) else {
                break;
            };
            let answer = self.answer(&request, machine);
            self.editor.borrow_mut().respond(&request, answer);
            self.send_events();
            // A run gets its first frame, in which most steps end, before the next request.
            if !matches!(self.state, State::Configuring | State::Stopped) {
                break;
            }
        }
        if let State::Entering | State::Running(_) = self.state {
            self.run(machine);
        }
        (matches!(self.state, State::Over) || self.editor.borrow().is_gone).then_some(())
    }
}

/// An argument that a request has to have.
fn text<'a>(arguments: &'a Value, name: &str) -> Result<&'a str, String> {
    arguments[name]
        .as_str()
        .ok_or_else(|| format!("the request has no `{name}`"))
}

fn number(arguments: &Value, name: &str) -> Option<usize> {
    arguments[name]
        .as_u64()
        .and_then(|number| u32::try_from(number).ok())
        .map(|number| number as usize)
}
