//! Choosing a machine: its model and its ROMs.

use std::fmt;
use std::sync::Arc;

use super::snapshot::CARRIED_ROMS;
use super::{Error, Machine, Operator};
use crate::cpc::{BANK, Cpc, CrtcType, Parts};
use crate::media::snapshot::Snapshot;

macro_rules! built_rom {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

pub(crate) static FREE_DISC_ROM: &[u8; BANK] = built_rom!("amsdos.rom");

/// The free firmware, then the free BASIC.
pub(crate) fn free_system_rom(model: Model) -> &'static [u8; 2 * BANK] {
    match model {
        Model::Cpc464 => built_rom!("cpc464.rom"),
        Model::Cpc664 => built_rom!("cpc664.rom"),
        Model::Cpc6128 => built_rom!("cpc6128.rom"),
    }
}

/// A model of CPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// 64 KB and BASIC 1.0.
    Cpc464,
    /// 64 KB and BASIC 1.1.
    Cpc664,
    /// 128 KB and BASIC 1.1.
    #[default]
    Cpc6128,
}

impl Model {
    pub(crate) const ALL: [Self; 3] = [Self::Cpc464, Self::Cpc664, Self::Cpc6128];

    pub(crate) fn number(self) -> &'static str {
        match self {
            Self::Cpc464 => "464",
            Self::Cpc664 => "664",
            Self::Cpc6128 => "6128",
        }
    }
}

/// `464`, `664` or `6128`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.number())
    }
}

/// What to build a [`Machine`] from. It starts with the free ROMs and a disc drive.
#[derive(Clone)]
pub struct Setup {
    model: Model,
    system_rom: Arc<[u8; 2 * BANK]>,
    disc_rom: Option<Arc<[u8; BANK]>>,
    pub(crate) crtc: CrtcType,
    /// The ROMs are free ones that a snapshot brought, perhaps from another release.
    roms_are_carried: bool,
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Setup")
            .field("model", &self.model)
            .field("has_free_roms", &self.has_free_roms())
            .field("has_disc_drive", &self.disc_rom.is_some())
            .finish_non_exhaustive()
    }
}

fn rom<const SIZE: usize>(what: &'static str, image: &[u8]) -> Result<Arc<[u8; SIZE]>, Error> {
    image.try_into().map(Arc::new).map_err(|_| Error::RomSize {
        what,
        expected: SIZE,
        found: image.len(),
    })
}

impl Setup {
    /// This model, with the free ROMs.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            system_rom: Arc::new(*free_system_rom(model)),
            disc_rom: Some(Arc::new(*FREE_DISC_ROM)),
            crtc: CrtcType::default(),
            roms_are_carried: false,
        }
    }

    /// Uses this image of 32 KB, the firmware and then BASIC, in place of the free one.
    pub fn with_system_rom(mut self, image: &[u8]) -> Result<Self, Error> {
        self.system_rom = rom("a firmware and BASIC ROM", image)?;
        Ok(self)
    }

    /// Uses this disc ROM of 16 KB in place of the free one.
    pub fn with_disc_rom(mut self, image: &[u8]) -> Result<Self, Error> {
        self.disc_rom = Some(rom("a disc ROM", image)?);
        Ok(self)
    }

    /// Leaves out the disc interface and its ROM, as on a stock 464.
    #[must_use]
    pub fn without_disc_drive(mut self) -> Self {
        self.disc_rom = None;
        self
    }

    fn has_free_roms(&self) -> bool {
        self.roms_are_carried
            || *self.system_rom == *free_system_rom(self.model)
                && (self.disc_rom.as_deref()).is_none_or(|rom| rom == FREE_DISC_ROM)
    }

    /// Takes the free ROMs that a snapshot carries, in place of this release's for the same machine.
    pub(crate) fn suited_to(mut self, snapshot: &Snapshot) -> Self {
        let carried = snapshot.chunk(CARRIED_ROMS).unwrap_or_default();
        if let Some((system_rom, disc_rom)) = carried.split_first_chunk()
            && self.has_free_roms()
            && self.model == Model::of(snapshot)
        {
            self.system_rom = Arc::new(*system_rom);
            if let (Some(own), Ok(theirs)) = (&mut self.disc_rom, disc_rom.try_into()) {
                *own = Arc::new(theirs);
            }
            self.roms_are_carried = true;
        }
        self
    }

    /// A machine that has just been switched on.
    pub(crate) fn power_on(&self) -> Machine {
        let cpc = Cpc::new(&Parts {
            system_rom: &self.system_rom,
            disc_rom: self.disc_rom.as_deref(),
            has_128k: self.model == Model::Cpc6128,
            crtc: self.crtc,
        });
        Machine::new(cpc, self.model, self.has_free_roms())
    }

    /// A machine that has been switched on and shows `Ready`.
    pub fn boot(&self) -> Result<Machine, Error> {
        let mut machine = self.power_on();
        Operator::unpaced(&mut machine).await_prompt()?;
        Ok(machine)
    }
}
