//! An editor's side of the debug adapter's protocol.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::common::Folder;

pub struct Editor {
    pub folder: Folder,
    pub adapter: Child,
    output: BufReader<ChildStdout>,
    events: VecDeque<Value>,
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.adapter.kill();
        let _ = self.adapter.wait();
    }
}

impl Editor {
    pub fn new(folder: Folder) -> Self {
        let mut command = folder.command("dap");
        let mut adapter = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(adapter.stdout.take().unwrap());
        let mut editor = Self {
            folder,
            adapter,
            output,
            events: VecDeque::new(),
        };
        assert_eq!(
            editor.ask("initialize", json!({"adapterID": "gavial"}))["supportsStepBack"],
            true
        );
        editor
    }

    pub fn launched(folder: Folder, program: &str) -> Self {
        let mut editor = Self::new(folder);
        editor.ask(
            "launch",
            json!({"program": program, "headless": true, "stopOnEntry": true}),
        );
        editor.event("initialized");
        editor.ask("configurationDone", json!({}));
        assert_eq!(editor.event("stopped")["reason"], "entry");
        editor
    }

    pub fn send(&mut self, body: &str) {
        let input = self.adapter.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        // The length, and an empty line.
        for _ in 0..2 {
            self.output.read_line(&mut header).unwrap();
        }
        let length = header
            .trim()
            .strip_prefix("Content-Length: ")
            .expect("the adapter has ended");
        let mut body = vec![0; length.parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub fn response(&mut self, command: &str, arguments: Value) -> Value {
        self.send(
            &json!({"seq": 1, "type": "request", "command": command, "arguments": arguments})
                .to_string(),
        );
        loop {
            match self.receive() {
                response if response["type"] == "response" => return response,
                event => self.events.push_back(event),
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.response(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    pub fn event(&mut self, name: &str) -> Value {
        loop {
            let mut event = self.events.pop_front().unwrap_or_else(|| self.receive());
            if event["event"] == name {
                return event["body"].take();
            }
        }
    }

    /// The reason for the stop that follows, and the innermost frame.
    pub fn run(&mut self, command: &str) -> (String, Value) {
        self.ask(command, json!({"threadId": 1}));
        self.stop()
    }

    pub fn stop(&mut self) -> (String, Value) {
        let reason = self.event("stopped")["reason"].as_str().unwrap().into();
        (
            reason,
            self.ask("stackTrace", json!({"threadId": 1}))["stackFrames"][0].take(),
        )
    }

    pub fn console(&mut self, line: &str) -> Value {
        self.ask("evaluate", json!({"expression": line, "context": "repl"}))["result"].take()
    }

    pub fn set_breakpoints(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({"path": self.folder.path(file)});
        self.ask(
            "setBreakpoints",
            json!({"source": source, "breakpoints": breakpoints}),
        )["breakpoints"]
            .take()
    }

    pub fn variable(&mut self, reference: &Value, name: &str) -> Value {
        let all = self.ask("variables", json!({"variablesReference": reference}));
        let found = all["variables"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name);
        found.unwrap_or_else(|| panic!("{name} in {all}")).clone()
    }
}
