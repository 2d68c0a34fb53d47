//! `gavial run` and `gavial play`, headless, through the binary.

mod discs;
mod listings;
mod snapshots;
mod sound_and_tape;

use std::path::PathBuf;

/// An empty folder to run the binary in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The arguments are separated by blanks.
    fn gavial(&self, arguments: &str, input: &str) -> Outcome {
        let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gavial"))
            .current_dir(self.0.path())
            .env("GAVIAL_ROMS", "")
            .env_remove("DISPLAY")
            .args(arguments.split(' '))
            .write_stdin(input)
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let status = output.status.code();
        Outcome { status, out, err }
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.gavial(format!("run --headless {arguments}").trim_end(), "")
    }

    fn script(&self, arguments: &str, script: &str) -> Outcome {
        self.gavial(
            format!("run --headless --script - {arguments}").trim_end(),
            script,
        )
    }

    /// A disc or a tape of listings, each of which prints its name.
    fn build(&self, output: &str, names: &[&str]) {
        for name in names {
            self.write(
                &format!("{name}.bas"),
                format!("10 PRINT\"this is {name}\"\n"),
            );
        }
        let sources = names.join(".bas ");
        self.gavial(&format!("build {sources}.bas -o {output}"), "")
            .prints("");
    }
}

impl Outcome {
    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(
            self.status == Some(0) && self.out.contains(text),
            "{self:#?}"
        );
        self
    }

    #[track_caller]
    fn fails(self, message: &str) -> Self {
        assert!(
            self.status == Some(1) && self.err.contains(message),
            "{self:#?}"
        );
        self
    }
}
