//! The two games as they are built, and `gavial check` as it is run.

mod chance;
mod command;
mod loading;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use gavial::{Disc, Machine, Model, Setup};
use tempfile::TempDir;

/// The binary, with the free ROMs whatever the environment says.
fn gavial(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gavial"));
    command.current_dir(folder).env_remove("GAVIAL_ROMS");
    command
}

/// A new folder that holds the games under this name.
fn built(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    gavial(folder.path())
        .args(["build", "-o", name])
        .assert()
        .success();
    folder
}

fn listing(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("basic")
        .join(name)
}

/// A 464 that runs one of the games, and has come to these words.
fn running(program: &str, words: &str) -> Machine {
    let image = std::fs::read(built("games.dsk").path().join("games.dsk")).unwrap();
    let mut machine = Setup::new(Model::Cpc464).boot().unwrap();
    machine
        .insert_disc(Disc::from_dsk(&image).unwrap())
        .unwrap();
    machine.run(program).unwrap();
    machine.wait_for(words, 30.0).unwrap();
    machine
}
