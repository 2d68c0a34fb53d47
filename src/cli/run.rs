//! `gavial run`.

use std::path::PathBuf;

use anyhow::Result;

use super::files;
use super::machine::{self, MachineArgs};
use super::script::Script;
use crate::cpc::{CrtcType, Tube};
use crate::drive::{Error, Machine, Operator};

/// Run a CPC
#[derive(clap::Args)]
pub(super) struct Args {
    media: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineArgs,
    #[arg(long)]
    headless: bool,
    #[arg(long)]
    script: PathBuf,
    #[arg(long)]
    write: bool,
    #[arg(long)]
    timeout: Option<f64>,
    #[arg(long, default_value = "1")]
    crtc: CrtcType,
    #[arg(long, default_value = "colour")]
    monitor: Tube,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let mut setup = machine::setup(
        args.machine.model(),
        args.machine.roms.as_deref(),
        args.media.is_some(),
    )?;
    setup.crtc = args.crtc;
    let mut machine = setup.power_on();
    if let Some(path) = &args.media {
        machine.insert_disc(files::read_disc(path)?)?;
    }
    let mut pace = |machine: &mut Machine| match args.timeout {
        Some(limit) if machine.seconds() >= limit => Err(Error::TimedOut(limit)),
        _ => Ok(()),
    };
    Script::open(&args.script)?.obey(&mut Operator::new(&mut machine, &mut pace), args.monitor)?;
    if let (true, Some(path), Some(disc)) = (args.write, &args.media, machine.disc()) {
        files::write(path, &disc.to_dsk())?;
    }
    Ok(())
}
