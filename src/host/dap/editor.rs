//! The editor at the other end: its messages, and all that is said before a program runs and after.

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::{Value, json};

use super::breakpoints::{ERROR_FILTERS, is_about_breakpoints, unverified};
use crate::host::framing;

/// Most editors send `launch` at once, and are then told to send their breakpoints when those can be
/// checked. The others wait to be told.
const LAUNCH_TIMEOUT: Duration = Duration::from_millis(500);

/// An error is a sentence for the user.
pub(super) type Answer = Result<Value, String>;

/// What a `launch` request asks for.
pub(crate) struct LaunchArguments {
    pub programs: Vec<String>,
    pub folder: Option<String>,
    /// As `gavial run` takes them.
    pub flags: Vec<String>,
    pub(super) stops_on_entry: bool,
    pub(super) stops_at_end: Option<bool>,
    pub(super) is_debugged: bool,
}

impl LaunchArguments {
    fn read(arguments: &Value) -> Result<Self, String> {
        let texts = |name: &str| -> Result<Vec<String>, String> {
            let text = |value: &Value| match value {
                Value::String(text) => Ok(text.clone()),
                Value::Number(number) => Ok(number.to_string()),
                _ => Err(format!("`{name}` has to be a text")),
            };
            match &arguments[name] {
                Value::Null => Ok(Vec::new()),
                Value::Array(values) => values.iter().map(text).collect(),
                value => Ok(vec![text(value)?]),
            }
        };
        let switch = |name: &str| match arguments[name] {
            Value::Null => Ok(None),
            Value::Bool(value) => Ok(Some(value)),
            _ => Err(format!("`{name}` has to be true or false")),
        };
        let mut flags = texts("args")?;
        for name in ["model", "roms"] {
            flags.extend(texts(name)?.iter().map(|value| format!("--{name}={value}")));
        }
        flags.extend((switch("headless")? == Some(true)).then(|| "--headless".into()));
        let programs = texts("program")?;
        if programs.is_empty() {
            return Err(
                "`program` is missing: give a listing, a project, a disc, a tape or a snapshot"
                    .into(),
            );
        }
        Ok(Self {
            programs,
            folder: texts("cwd")?.pop(),
            flags,
            stops_on_entry: switch("stopOnEntry")? == Some(true),
            stops_at_end: switch("stopAtEnd")?,
            is_debugged: switch("noDebug")? != Some(true),
        })
    }
}

pub(crate) struct Editor {
    requests: Receiver<Result<Value, String>>,
    output: Box<dyn Write>,
    messages_sent: u64,
    /// Whether it has disconnected, or its end of a pipe is closed.
    pub(super) is_gone: bool,
    /// What it counts rows and columns from.
    pub(super) first_row: usize,
    pub(super) first_column: usize,
    is_told_to_configure: bool,
    /// The `launch` request, until that has been answered.
    launch: Option<Value>,
    /// The requests for breakpoints and their like that came before it, which have been answered.
    pub(super) early: VecDeque<Value>,
    pub(super) breakpoint_ids: u64,
}

impl Editor {
    /// The input has a thread of its own, so that a request can come while the program runs.
    pub fn new(input: impl Read + Send + 'static, output: impl Write + 'static) -> Self {
        let (sender, requests) = mpsc::sync_channel(64);
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            while let Ok(Some(message)) = framing::read(&mut input)
                && sender.send(message).is_ok()
            {}
        });
        Self {
            requests,
            output: Box::new(output),
            messages_sent: 0,
            is_gone: false,
            first_row: 1,
            first_column: 1,
            is_told_to_configure: false,
            launch: None,
            early: VecDeque::new(),
            breakpoint_ids: 0,
        }
    }

    fn send(&mut self, mut message: Value) {
        self.messages_sent += 1;
        message["seq"] = self.messages_sent.into();
        self.is_gone |= framing::write(&mut self.output, &message).is_err();
    }

    pub(super) fn event(&mut self, name: &str, body: Value) {
        self.send(json!({"type": "event", "event": name, "body": body}));
    }

    /// Shows text in the editor's console.
    pub(super) fn print(&mut self, category: &str, text: &str) {
        if !text.is_empty() {
            self.event("output", json!({"category": category, "output": text}));
        }
    }

    pub(super) fn respond(&mut self, request: &Value, answer: Answer) {
        let mut response = json!({
            "type": "response",
            "request_seq": request["seq"],
            "command": request["command"],
            "success": answer.is_ok(),
        });
        match answer {
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response);
    }

    /// The next request, if it comes in time. `disconnect` is answered here.
    pub(super) fn next_request(&mut self, timeout: Duration) -> Option<Value> {
        while !self.is_gone {
            match self.requests.recv_timeout(timeout) {
                Ok(Ok(request)) if request["command"] == "disconnect" => {
                    self.respond(&request, Ok(json!({})));
                    self.is_gone = true;
                }
                Ok(Ok(request)) if request["type"] == "request" => return Some(request),
                Ok(Ok(_)) => {}
                Ok(Err(cause)) => {
                    self.print("stderr", &format!("a message cannot be read: {cause}\n"))
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => self.is_gone = true,
            }
        }
        None
    }

    fn tell_to_configure(&mut self) {
        if !std::mem::replace(&mut self.is_told_to_configure, true) {
            self.event("initialized", json!({}));
        }
    }

    /// Answers until there is a program to launch. None if the editor leaves first.
    pub fn await_launch(&mut self) -> Option<LaunchArguments> {
        let mut is_initialized = false;
        while !self.is_gone {
            let Some(mut request) = self.next_request(LAUNCH_TIMEOUT) else {
                if is_initialized && !self.is_gone {
                    self.tell_to_configure();
                }
                continue;
            };
            let (command, arguments) = (
                request["command"].as_str().unwrap_or_default(),
                &request["arguments"],
            );
            let answer = match command {
                "initialize" => {
                    self.first_row = usize::from(arguments["linesStartAt1"] != false);
                    self.first_column = usize::from(arguments["columnsStartAt1"] != false);
                    is_initialized = true;
                    Ok(capabilities())
                }
                "launch" => match LaunchArguments::read(arguments) {
                    Ok(arguments) => {
                        self.launch = Some(request);
                        return Some(arguments);
                    }
                    Err(fault) => Err(fault),
                },
                "threads" => Ok(json!({"threads": []})),
                "terminate" => Ok(json!({})),
                _ if command == "configurationDone" || is_about_breakpoints(command) => {
                    let body = unverified(&mut request, &mut self.breakpoint_ids);
                    self.early.push_back(request.clone());
                    Ok(body)
                }
                _ => Err(format!(
                    "no program runs, so there is no answer to {command}"
                )),
            };
            self.respond(&request, answer);
        }
        None
    }

    /// The program has been started.
    pub(super) fn launched(&mut self) {
        if let Some(request) = self.launch.take() {
            self.respond(&request, Ok(json!({})));
        }
        self.tell_to_configure();
    }

    /// With the messages that the editor has not yet been given, which say why if it has failed.
    pub fn run_ended(&mut self, has_succeeded: bool, messages: &str) {
        if self.is_gone {
            return;
        }
        self.print(if has_succeeded { "console" } else { "stderr" }, messages);
        match self.launch.take() {
            Some(request) => self.respond(
                &request,
                Err(messages.trim().trim_start_matches("error: ").into()),
            ),
            None => self.event("terminated", json!({})),
        }
    }
}

fn capabilities() -> Value {
    let filters = ERROR_FILTERS
        .map(|(name, label, default)| json!({"filter": name, "label": label, "default": default}));
    json!({
        "exceptionBreakpointFilters": filters,
        "supportsBreakpointLocationsRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsConfigurationDoneRequest": true,
        "supportsDataBreakpoints": true,
        "supportsDisassembleRequest": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsFunctionBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsInstructionBreakpoints": true,
        "supportsLogPoints": true,
        "supportsReadMemoryRequest": true,
        "supportsSetExpression": true,
        "supportsSetVariable": true,
        "supportsStepBack": true,
        "supportsTerminateRequest": true,
    })
}
