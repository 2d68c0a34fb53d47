//! What happens around a run: signals, and other writers of its disc.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::build;
use crate::common::Folder;

/// A headless run that takes its script from us.
struct Run {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Run {
    fn start(folder: &Folder, arguments: &str) -> Self {
        Self::of(folder.command(&format!("run --headless --script - {arguments}")))
    }

    fn of(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, answers }
    }

    fn send(&mut self, commands: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{commands}").unwrap();
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Returns when they are done.
    fn obey(&mut self, commands: &str) {
        self.send(&format!("{commands}\nclock"));
        assert_ne!(self.answers.read_line(&mut String::new()).unwrap(), 0);
    }
}

const SAVE: &str = "type \"save\\\"new\\n\"\nwait 4";

#[test]
fn what_another_program_puts_on_the_disc_during_a_run_is_kept() {
    let folder = Folder::new();
    build(&folder, "a.dsk", &["one"]);
    let mut run = Run::start(&folder, "--write a.dsk");
    run.obey("until \"Ready\"");
    folder
        .write("other.bin", "x")
        .succeeds("disc put a.dsk other.bin");
    run.obey(SAVE);
    let output = run.child.wait_with_output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{told}");
    assert!(
        told.contains("a.dsk has been changed by another program"),
        "{told}"
    );
    folder.gavial("disc ls a.dsk", "").prints("OTHER.BIN");
    folder.gavial("disc ls a-1.dsk", "").prints("NEW.BAS");
}

#[test]
fn a_run_that_saves_nothing_does_not_conflict_with_another_writer() {
    let folder = Folder::new();
    build(&folder, "a.dsk", &["one"]);
    let mut run = Run::start(&folder, "--write a.dsk");
    run.obey("until \"Ready\"\ntype \"cat\\n\"\nwait 3");
    build(&folder, "a.dsk", &["two"]);
    assert!(run.child.wait().unwrap().success());
    folder.gavial("disc ls a.dsk", "").prints("TWO.BAS");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_every_output_and_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    // The run is either busy, or waiting for its next line.
    for (signal, number, last_line) in [
        ("INT", 2, "wait 9999"),
        ("TERM", 15, "#"),
        ("HUP", 1, "until \"no\" 9999"),
    ] {
        let folder = Folder::new();
        build(&folder, "a.dsk", &["one"]);
        let outputs = "--write --wav o.wav --tape-out o.cdt --save-state o.sna a.dsk";
        let mut run = Run::start(&folder, outputs);
        run.obey(&format!(
            "until \"Ready\"\n{SAVE}\ntype \"|tape:save\\\"!x\\n\"\nwait 20"
        ));
        run.send(last_line);
        run.signal(signal);
        let _still_open = run.child.stdin.take();
        assert_eq!(run.child.wait().unwrap().signal(), Some(number));

        folder.gavial("disc ls a.dsk", "").prints("NEW.BAS");
        folder.gavial("disc ls o.cdt", "").prints("X");
        folder.script("o.sna", "expect \"tape:save\"\n").succeeds();
        assert!(
            hound::WavReader::open(folder.path("o.wav"))
                .unwrap()
                .duration()
                > 20 * 44_100
        );
        assert_eq!(folder.path("").read_dir().unwrap().count(), 5, "{signal}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let mut command = Command::new("nohup");
    command.args([
        env!("CARGO_BIN_EXE_gavial"),
        "run",
        "--headless",
        "--script",
        "-",
    ]);
    command.env("GAVIAL_ROMS", "");
    let mut run = Run::of(command);
    run.obey("wait 1");
    run.signal("HUP");
    run.obey("wait 60");
    assert!(run.child.wait().unwrap().success());
}
