//! A temporary folder in which to run the binary, and what a run gives.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use super::Roms;

pub struct Folder {
    directory: TempDir,
    roms: Roms,
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// An empty one, where the binary has the free ROMs whatever the environment says.
    pub fn new() -> Self {
        Self {
            directory: tempfile::tempdir().unwrap(),
            roms: Roms::Free,
        }
    }

    /// One that holds this listing as `a.bas`.
    pub fn with_listing(listing: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("a.bas", listing);
        folder
    }

    /// The same folder, where the binary now has these ROMs.
    pub fn on(self, roms: Roms) -> Self {
        Self { roms, ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Makes the subfolders that the name has.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// The arguments are separated by blanks.
    pub fn command(&self, arguments: &str) -> Command {
        let roms = match self.roms {
            Roms::Free => PathBuf::new(),
            Roms::Genuine => Roms::genuine_folder(),
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_gavial"));
        command.args(arguments.split(' ').filter(|word| !word.is_empty()));
        command.current_dir(&self.directory);
        command.env("GAVIAL_ROMS", roms).env_remove("DISPLAY");
        command.env("NO_COLOR", "1");
        command
    }

    pub fn gavial(&self, arguments: &str, input: &str) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().unwrap().into()
    }

    /// A run with no window.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.gavial(&format!("run --headless {arguments}"), "")
    }

    /// A run with no window, and with this script on its standard input.
    pub fn script(&self, arguments: &str, script: &str) -> Outcome {
        self.gavial(&format!("run --headless --script - {arguments}"), script)
    }

    /// Standard output is a pipe whose reader has gone.
    pub fn with_closed_pipe(&self, arguments: &str) -> Outcome {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Outcome::of(self.command(arguments).stdout(writer))
    }

    /// Returns both outputs.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        self.succeeds_with(arguments, "")
    }

    /// The text may be in either output. Returns both.
    #[track_caller]
    pub fn succeeds_with(&self, arguments: &str, text: &str) -> String {
        self.exits(arguments, 0, text)
    }

    /// The message may be in either output. Returns both.
    #[track_caller]
    pub fn fails(&self, arguments: &str, message: &str) -> String {
        self.exits(arguments, 1, message)
    }

    /// The arguments themselves are refused.
    #[track_caller]
    pub fn rejects_usage(&self, arguments: &str) {
        self.exits(arguments, 2, "");
    }

    #[track_caller]
    fn exits(&self, arguments: &str, expected_status: i32, text: &str) -> String {
        let Outcome { status, out, err } = self.gavial(arguments, "");
        let both = out + &err;
        assert!(
            status == Some(expected_status) && both.contains(text),
            "gavial {arguments}: expected {expected_status} and {text:?}, found {status:?}:\n{both}"
        );
        both
    }

    /// What `lint` finds, as JSON. It must fail if and only if one of them is an error.
    #[track_caller]
    pub fn lint(&self, arguments: &str) -> Vec<Value> {
        let outcome = self.gavial(&format!("lint --format json {arguments}"), "");
        let findings: Vec<Value> = serde_json::from_str(&outcome.out).unwrap();
        let has_error = findings.iter().any(|it| it["severity"] == "error");
        assert_eq!(outcome.status, Some(has_error.into()), "{outcome:#?}");
        findings
    }

    /// What `lint` finds, each as `severity code file:line:column`.
    #[track_caller]
    pub fn findings(&self, arguments: &str) -> Vec<String> {
        let describe = |finding: &Value| {
            let keys = ["severity", "code", "file", "line", "column"];
            let [severity, code, file, line, column] = keys.map(|key| &finding[key]);
            format!("{severity} {code} {file}:{line}:{column}").replace('"', "")
        };
        self.lint(arguments).iter().map(describe).collect()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// Runs a command with no input.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.prints("")
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.status == Some(0) && self.out.contains(text),
            "{self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn fails(self, message: &str) -> Self {
        assert!(
            self.status == Some(1) && self.err.contains(message),
            "{self:#?}"
        );
        self
    }
}
