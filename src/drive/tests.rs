//! Machines for the tests of this part and of those that use it.

use super::{Machine, Model, Setup};
use crate::z80::tests::required_data;

/// A 6128 that is about to run a listing's first line.
pub(crate) fn running(listing: &str) -> Machine {
    let mut machine = Setup::new(Model::Cpc6128).boot().unwrap();
    let disc = crate::build_disc(machine.model(), &[("A", listing)]).unwrap();
    machine.insert_disc(disc).unwrap();
    machine.run("A").unwrap();
    machine
}

/// With the ROMs in the folder that `GAVIAL_GENUINE_ROMS` names.
pub(crate) fn genuine_setup(model: Model) -> Setup {
    let folder = required_data("GAVIAL_GENUINE_ROMS");
    let image = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let setup = Setup::new(model).with_system_rom(&image(&format!("cpc{model}.rom")));
    setup.unwrap().with_disc_rom(&image("amsdos.rom")).unwrap()
}
