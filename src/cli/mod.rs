//! The command line: all host files, flags and messages. Not part of the library's promised API.

mod addresses;
mod asm;
mod build;
mod check;
mod completions;
mod convert;
mod coverage;
mod dap;
mod debug;
mod debug_sources;
mod destination;
mod disc;
mod files;
mod fmt;
mod lint;
mod list;
mod listing;
mod lsp;
mod machine;
mod man;
mod new;
mod output;
mod picture;
mod play;
mod renum;
mod report;
mod roms;
mod run;
mod script;
mod signals;
mod target;
mod test;
mod tokenize;
mod volume;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

/// Write, run and test Amstrad CPC BASIC.
#[derive(Parser)]
#[command(name = "gavial", version, max_term_width = 100)]
#[command(after_help = "Examples:
  gavial play                  the two games
  gavial run game.bas          your own listing, in a window
  gavial build game.bas -o game.dsk
  gavial new game              a project with a listing and a test

Exit status: 0 fine; 1 bad input or a failed check; 2 wrong usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Run(run::Args),
    Debug(debug::Args),
    Build(build::Args),
    Tokenize(tokenize::Args),
    List(list::Args),
    Lint(lint::Args),
    Renum(renum::Args),
    Fmt(fmt::Args),
    Lsp(lsp::Args),
    Dap(dap::Args),
    Asm(asm::Args),
    Picture(picture::Args),
    Disc(disc::Args),
    Convert(convert::Args),
    Test(test::Args),
    New(new::Args),
    Check(check::Args),
    #[command(subcommand)]
    Roms(roms::Command),
    Completions(completions::Args),
    Man(man::Args),
}

/// Ends as clap does when an argument is missing, for those that only some folders need.
fn wrong_usage(message: &str) -> ! {
    Cli::command()
        .error(ErrorKind::MissingRequiredArgument, message)
        .exit()
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    output::finish(match Cli::parse().command {
        Command::Play(args) => play::main(&args),
        Command::Run(args) => run::main(&args),
        Command::Debug(args) => debug::main(args),
        Command::Dap(args) => dap::main(&args),
        Command::Build(args) => build::main(&args),
        Command::Tokenize(args) => tokenize::main(&args),
        Command::List(args) => list::main(&args),
        Command::Lint(args) => lint::main(&args),
        Command::Renum(args) => renum::main(&args),
        Command::Fmt(args) => fmt::main(&args),
        Command::Lsp(args) => lsp::main(&args),
        Command::Asm(args) => asm::main(&args),
        Command::Picture(args) => picture::main(&args),
        Command::Disc(args) => disc::main(&args),
        Command::Convert(args) => convert::main(&args),
        Command::Test(args) => test::main(&args),
        Command::New(args) => new::main(&args),
        Command::Check(args) => check::main(&args),
        Command::Roms(command) => roms::main(&command),
        Command::Completions(args) => completions::main(&args),
        Command::Man(args) => man::main(&args),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn examples(command: &clap::Command, found: &mut Vec<String>) {
        let help = command.get_after_help().map(ToString::to_string);
        let before = found.len();
        let lines = help.iter().flat_map(|help| help.lines());
        found.extend(lines.filter_map(|line| Some(line[line.find("gavial ")?..].to_owned())));
        let name = command.get_name();
        assert!(found.len() > before, "`{name}` has no example");
        command.get_subcommands().for_each(|it| examples(it, found));
    }

    #[test]
    fn every_command_has_examples_and_they_parse() {
        let mut found = Vec::new();
        examples(&Cli::command(), &mut found);
        for example in found {
            // Two blanks start a remark, and these signs are the shell's.
            let pieces = example.split("  ").next().unwrap().split('"').enumerate();
            let words = pieces.flat_map(|(index, piece)| match index % 2 {
                0 => piece.split_whitespace().collect(),
                _ => vec![piece],
            });
            let words = words.take_while(|word| !["|", ">", "&&"].contains(word));
            if let Err(error) = Cli::try_parse_from(words) {
                panic!("{example}: {error}");
            }
        }
    }
}
