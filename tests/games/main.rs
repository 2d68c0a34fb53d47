//! The games as they are built, and `gavial check` as it is run.

mod chance;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod loading;
mod magazine;

use common::Folder;
use gavial::{Disc, Machine, Model, Setup};

/// A new folder that holds the games under this name.
fn built(name: &str) -> Folder {
    let folder = Folder::new();
    folder.succeeds(&format!("build -o {name}"));
    folder
}

fn listing(name: &str) -> String {
    std::fs::read_to_string(format!("basic/{name}")).unwrap()
}

/// A 464 with the games' disc.
fn at_prompt() -> Machine {
    let disc = Disc::from_dsk(&built("games.dsk").read("games.dsk")).unwrap();
    let mut machine = Setup::new(Model::Cpc464).boot().unwrap();
    machine.insert_disc(disc).unwrap();
    machine
}

/// A 464 that runs one of the games, and has come to these words.
fn running(program: &str, words: &str) -> Machine {
    let mut machine = at_prompt();
    machine.run(program).unwrap();
    machine.wait_for(words, 60.0).unwrap();
    machine
}
