//! The command line: all host files, flags and messages. Not part of the library's promised API.

mod files;
mod machine;
mod output;
mod roms;
mod run;
mod script;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Write, run and test Amstrad CPC BASIC.
#[derive(Parser)]
#[command(name = "gavial", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    #[command(subcommand)]
    Roms(roms::Command),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    output::finish(match Cli::parse().command {
        Command::Run(args) => run::main(&args),
        Command::Roms(command) => roms::main(&command),
    })
}
