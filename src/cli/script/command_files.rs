//! The host files that the commands of scripts read and write, wherever they are typed.

use anyhow::Result;

use crate::cli::files::{self, Limit};
use crate::cpc::{Picture, Tube};
use crate::drive::script::{Command, Runner};

/// Gives a runner the file that a command compares with, if it has one.
pub(in crate::cli) fn store_compared_file(command: &Command, runner: &mut Runner) -> Result<()> {
    if let Some(name) = command.stored_name() {
        runner.store(name, &files::read(name.as_ref(), Limit::STORED)?);
    }
    Ok(())
}

pub(in crate::cli) fn write_picture(name: &str, picture: &Picture, tube: Tube) -> Result<()> {
    files::write_png(name.as_ref(), &picture.to_image(tube))
}
