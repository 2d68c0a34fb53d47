//! `gavial roms`.

use std::path::PathBuf;

use anyhow::Result;

use super::files;
use super::machine::{DISC_ROM_NAME, system_rom_name};
use crate::drive::{FREE_DISC_ROM, Model, free_system_rom};

/// The free ROMs, for other emulators and real machines
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  gavial roms export free-roms")]
pub(super) enum Command {
    /// Write cpc464.rom, cpc664.rom, cpc6128.rom (firmware, then BASIC) and amsdos.rom
    #[command(after_help = "Example:\n  gavial roms export free-roms")]
    Export {
        /// The folder, which is made if need be
        dir: PathBuf,
    },
}

pub(super) fn main(Command::Export { dir }: &Command) -> Result<()> {
    files::make_folder(dir)?;
    for model in Model::ALL {
        files::write(&dir.join(system_rom_name(model)), free_system_rom(model))?;
    }
    files::write(&dir.join(DISC_ROM_NAME), FREE_DISC_ROM)
}
