//! The command line: all host files, flags and messages. Not part of the library's promised API.

mod build;
mod check;
mod coverage;
mod disc;
mod files;
mod lint;
mod list;
mod listing;
mod machine;
mod new;
mod output;
mod play;
mod renum;
mod roms;
mod run;
mod script;
mod test;
mod tokenize;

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
    Play(play::Args),
    Run(run::Args),
    Build(build::Args),
    Tokenize(tokenize::Args),
    List(list::Args),
    Lint(lint::Args),
    Renum(renum::Args),
    Disc(disc::Args),
    Test(test::Args),
    New(new::Args),
    Check(check::Args),
    #[command(subcommand)]
    Roms(roms::Command),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    output::finish(match Cli::parse().command {
        Command::Play(args) => play::main(&args),
        Command::Run(args) => run::main(&args),
        Command::Build(args) => build::main(&args),
        Command::Tokenize(args) => tokenize::main(&args),
        Command::List(args) => list::main(&args),
        Command::Lint(args) => lint::main(&args),
        Command::Renum(args) => renum::main(&args),
        Command::Disc(args) => disc::main(&args),
        Command::Test(args) => test::main(&args),
        Command::New(args) => new::main(&args),
        Command::Check(args) => check::main(&args),
        Command::Roms(command) => roms::main(&command),
    })
}
