//! A folder in which to run the binary.

use std::process::Command;

use tempfile::TempDir;

pub struct Workshop(pub TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    /// The exit status, and standard output followed by standard error.
    pub fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gavial"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        let output = command
            .env("NO_COLOR", "1")
            .env_remove("GAVIAL_ROMS")
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }

    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        let (status, text) = self.run(arguments);
        assert_eq!(status, 0, "gavial {arguments}: {text}");
        text
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, message: &str) -> String {
        let (status, text) = self.run(arguments);
        assert!(
            status == 1 && text.contains(message),
            "gavial {arguments}: {status}: {text}"
        );
        text
    }
}
