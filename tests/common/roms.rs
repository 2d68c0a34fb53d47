//! The two ROM sets. Amstrad's are in the folder that `GAVIAL_GENUINE_ROMS` names.

use std::path::{self, PathBuf};
use std::{env, fs};

use gavial::{Model, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roms {
    Free,
    Genuine,
}

impl Roms {
    /// Absolute, since the binary runs in another folder.
    pub fn genuine_folder() -> PathBuf {
        let folder = env::var_os("GAVIAL_GENUINE_ROMS").expect("GAVIAL_GENUINE_ROMS is not set");
        path::absolute(folder).unwrap()
    }

    pub fn genuine_image(name: &str) -> Vec<u8> {
        let path = Self::genuine_folder().join(name);
        fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    pub fn setup(self, model: Model) -> Setup {
        if self == Self::Free {
            return Setup::new(model);
        }
        let system_rom = Self::genuine_image(&format!("cpc{model}.rom"));
        let disc_rom = Self::genuine_image("amsdos.rom");
        let setup = Setup::new(model).with_system_rom(&system_rom).unwrap();
        setup.with_disc_rom(&disc_rom).unwrap()
    }
}

/// Makes two tests of each of these functions, which take a [`Roms`].
#[macro_export]
macro_rules! on_both_rom_sets {
    ($($name:ident,)*) => {$(
        mod $name {
            use $crate::common::Roms;

            #[test]
            fn on_the_free_roms() {
                super::$name(Roms::Free);
            }

            #[test]
            #[ignore = "needs GAVIAL_GENUINE_ROMS"]
            fn on_amstrads_roms() {
                super::$name(Roms::Genuine);
            }
        }
    )*};
}
