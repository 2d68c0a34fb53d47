//! Each model with either ROM set, ready to boot.

use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use gavial::{Model, Setup};

use crate::common::Roms;

pub const MODELS: [Model; 3] = [Model::Cpc464, Model::Cpc664, Model::Cpc6128];
const FONT: Range<usize> = 0x3800..0x4000;

/// A built-in one, or one from `GAVIAL_FREE_ROMS`, which saves a rebuild after each change.
fn free_image(name: &str) -> Vec<u8> {
    let folder = env::var_os("GAVIAL_FREE_ROMS").map_or(env!("OUT_DIR").into(), PathBuf::from);
    fs::read(folder.join(name)).expect("the folder has the ROM")
}

/// Amstrad's ROMs are given our font, so that pictures can be compared.
pub fn setup(roms: Roms, model: Model) -> Setup {
    let image = match roms {
        Roms::Free => free_image,
        Roms::Genuine => Roms::genuine_image,
    };
    let name = format!("cpc{model}.rom");
    let mut system_rom = image(&name);
    system_rom[FONT].copy_from_slice(&free_image(&name)[FONT]);
    let setup = Setup::new(model).with_system_rom(&system_rom).unwrap();
    setup.with_disc_rom(&image("amsdos.rom")).unwrap()
}

/// A failed test's output ends with the one at fault.
pub fn setups(roms: Roms) -> impl Iterator<Item = Setup> {
    MODELS.into_iter().map(move |model| {
        println!("on the {model}");
        setup(roms, model)
    })
}
