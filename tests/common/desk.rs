//! A folder in which to run the binary, with its input and both its outputs at hand.

#![allow(dead_code, reason = "each suite uses a part of it")]

use std::path::PathBuf;
use std::process::{Command, Output};

/// An empty folder to run the binary in.
pub struct Desk(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// With the free ROMs whatever the environment says. The arguments are separated by blanks.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gavial"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.env("GAVIAL_ROMS", "").env_remove("DISPLAY");
        command.env("NO_COLOR", "1");
        command
    }

    pub fn gavial(&self, arguments: &str, input: &str) -> Outcome {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        Outcome::of(output)
    }

    /// Into a pipe whose reader has gone.
    pub fn unread(&self, arguments: &str) -> Outcome {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Outcome::of(self.command(arguments).stdout(writer).output().unwrap())
    }

    /// With no input: the exit status, and standard output followed by standard error.
    pub fn status_and_text(&self, arguments: &str) -> (i32, String) {
        let Outcome { status, out, err } = self.gavial(arguments, "");
        (status.unwrap(), out + &err)
    }

    /// Returns both outputs.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        let Outcome { out, err, .. } = self.gavial(arguments, "").succeeds();
        out + &err
    }

    /// The message may be in either output. Returns both.
    #[track_caller]
    pub fn fails(&self, arguments: &str, message: &str) -> String {
        let (status, text) = self.status_and_text(arguments);
        let is_right = status == 1 && text.contains(message);
        assert!(is_right, "gavial {arguments}: {status}: {text}");
        text
    }
}

impl Outcome {
    fn of(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let status = output.status.code();
        Self { status, out, err }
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
