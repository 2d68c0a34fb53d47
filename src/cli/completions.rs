//! `gavial completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, output};

/// Print a script that completes gavial's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial completions bash > ~/.local/share/bash-completion/completions/gavial
  gavial completions fish > ~/.config/fish/completions/gavial.fish")]
pub(super) struct Args {
    /// Which shell
    shell: Shell,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gavial", &mut script);
    output::print(String::from_utf8_lossy(&script))
}
