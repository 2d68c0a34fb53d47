//! `gavial man`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, files, output};

/// Print the man page, or write those of all the commands to a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial man | man -l -
  gavial man ~/.local/share/man/man1")]
pub(super) struct Args {
    /// The folder, which is made if need be
    dir: Option<PathBuf>,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    match &args.dir {
        None => output::print(String::from_utf8_lossy(&render(&Man::new(command))?)),
        Some(dir) => {
            files::make_folder(dir)?;
            write_pages(&command, dir)
        }
    }
}

fn render(page: &Man) -> Result<Vec<u8>> {
    let mut roff = Vec::new();
    page.render(&mut roff)?;
    Ok(roff)
}

fn write_pages(command: &clap::Command, dir: &Path) -> Result<()> {
    let page = Man::new(command.clone());
    files::write(&dir.join(page.get_filename()), &render(&page)?)?;
    command
        .get_subcommands()
        .try_for_each(|command| write_pages(command, dir))
}
