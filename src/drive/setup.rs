//! Choosing a machine: its model, its ROMs and its expansions.

use std::fmt;
use std::sync::Arc;

use super::snapshot::CARRIED_ROMS;
use super::{Error, Machine, Model};
use crate::cpc::{BANK, BLOCK, Cpc, CrtcType, DISC_ROM_NUMBER, Parts, RomSlots};
use crate::media::rom;
use crate::media::snapshot::Snapshot;

/// The largest ROM boards have 32 sockets.
const LAST_ROM_SLOT: u8 = 31;
/// The memory expansions, in blocks of 64 KB.
const EXPANSION_SIZES: [usize; 3] = [1, 4, 8];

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

/// Why an expansion cannot be fitted.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ExpansionError {
    #[error("there is no ROM slot {0}: they go from 0 to {LAST_ROM_SLOT}")]
    NoSuchSlot(u8),
    #[error("ROM slot {0} is taken already")]
    SlotTaken(u8),
    #[error("a {0} has no ROM slot left")]
    NoSlotLeft(Model),
    #[error("the image has {0} bytes, and an expansion ROM has from 1 to {BANK}")]
    RomSize(usize),
    #[error("a memory expansion has 64, 256 or 512 KB, not {0}")]
    MemorySize(usize),
}

/// What to build a [`Machine`] from. It starts with the free ROMs and a disc drive.
#[derive(Clone)]
pub struct Setup {
    model: Model,
    system_rom: Arc<[u8; 2 * BANK]>,
    disc_rom: Option<Arc<[u8; BANK]>>,
    expansion_roms: RomSlots,
    /// Blocks of 64 KB beyond the first.
    extra_blocks: usize,
    pub(crate) crtc: CrtcType,
    /// Whether each is a free one, perhaps of another release: a snapshot or a page brings those.
    is_system_rom_free: bool,
    is_disc_rom_free: bool,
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
        Self::with_free_roms(model, free_system_rom(model), FREE_DISC_ROM)
    }

    /// The same with free ROMs that are given. Code that goes only this way has no ROM linked in.
    pub(crate) fn with_free_roms(
        model: Model,
        system_rom: &[u8; 2 * BANK],
        disc_rom: &[u8; BANK],
    ) -> Self {
        Self {
            model,
            system_rom: Arc::new(*system_rom),
            disc_rom: Some(Arc::new(*disc_rom)),
            expansion_roms: RomSlots::new(),
            extra_blocks: usize::from(model == Model::Cpc6128),
            crtc: CrtcType::default(),
            is_system_rom_free: true,
            is_disc_rom_free: true,
        }
    }

    /// Uses this image of 32 KB, the firmware and then BASIC, in place of the free one.
    pub fn with_system_rom(mut self, image: &[u8]) -> Result<Self, Error> {
        self.system_rom = rom("a firmware and BASIC ROM", image)?;
        self.is_system_rom_free = image == free_system_rom(self.model);
        Ok(self)
    }

    /// Uses this disc ROM of 16 KB in place of the free one.
    pub fn with_disc_rom(mut self, image: &[u8]) -> Result<Self, Error> {
        self.disc_rom = Some(rom("a disc ROM", image)?);
        self.is_disc_rom_free = image == FREE_DISC_ROM;
        Ok(self)
    }

    /// Leaves out the disc interface and its ROM, as on a stock 464.
    #[must_use]
    pub fn without_disc_drive(mut self) -> Self {
        self.disc_rom = None;
        self.is_disc_rom_free = true;
        self
    }

    /// Fits an expansion ROM of up to 16 KB in a slot from 0 to 31. The image may have an AMSDOS
    /// header. In slot 0 it takes BASIC's place; in slot 7 the disc ROM's, with a disc drive.
    pub(crate) fn with_expansion_rom(
        mut self,
        slot: u8,
        image: &[u8],
    ) -> Result<Self, ExpansionError> {
        if slot > LAST_ROM_SLOT {
            return Err(ExpansionError::NoSuchSlot(slot));
        }
        let rom = rom::image(image).ok_or(ExpansionError::RomSize(image.len()))?;
        if self.expansion_roms.insert(slot, Arc::new(rom)).is_some() {
            return Err(ExpansionError::SlotTaken(slot));
        }
        if slot == DISC_ROM_NUMBER && self.disc_rom.is_none() {
            self.disc_rom = Some(Arc::new(*FREE_DISC_ROM));
        }
        Ok(self)
    }

    /// Fits an expansion ROM in the first empty slot that the firmware starts.
    pub(crate) fn with_rom_in_free_slot(self, image: &[u8]) -> Result<Self, ExpansionError> {
        let is_free =
            |slot: &u8| *slot != DISC_ROM_NUMBER && !self.expansion_roms.contains_key(slot);
        let slot = (1..=self.model.last_started_slot()).find(is_free);
        let slot = slot.ok_or(ExpansionError::NoSlotLeft(self.model))?;
        self.with_expansion_rom(slot, image)
    }

    /// Fits a memory expansion of 64, 256 or 512 KB. On a 6128 it takes the place of the second
    /// 64 KB, so every model then has 128, 320 or 576 KB.
    pub(crate) fn with_memory_expansion(
        mut self,
        kilobytes: usize,
    ) -> Result<Self, ExpansionError> {
        let blocks = EXPANSION_SIZES
            .into_iter()
            .find(|blocks| blocks * BLOCK / 1024 == kilobytes);
        self.extra_blocks = blocks.ok_or(ExpansionError::MemorySize(kilobytes))?;
        Ok(self)
    }

    fn has_free_roms(&self) -> bool {
        self.is_system_rom_free && self.is_disc_rom_free
    }

    /// Takes the free ROMs that a snapshot carries, in place of this release's for the same machine,
    /// and the memory that it was made with.
    pub(crate) fn suited_to(mut self, snapshot: &Snapshot) -> Self {
        if self.model != Model::of(snapshot) {
            return self;
        }
        let stored_blocks = snapshot.ram.len() / BLOCK - 1;
        if stored_blocks > self.extra_blocks {
            let fitting = EXPANSION_SIZES
                .into_iter()
                .find(|&size| size >= stored_blocks);
            self.extra_blocks = fitting.unwrap_or(self.extra_blocks);
        }
        let carried = snapshot.chunk(CARRIED_ROMS).unwrap_or_default();
        if let Some((system_rom, disc_rom)) = carried.split_first_chunk()
            && self.has_free_roms()
        {
            self.system_rom = Arc::new(*system_rom);
            if let (Some(own), Ok(theirs)) = (&mut self.disc_rom, disc_rom.try_into()) {
                *own = Arc::new(theirs);
            }
        }
        self
    }

    /// A machine that has just been switched on.
    pub(crate) fn power_on(&self) -> Machine {
        let cpc = Cpc::new(&Parts {
            system_rom: &self.system_rom,
            disc_rom: self.disc_rom.as_deref(),
            expansion_roms: &self.expansion_roms,
            extra_blocks: self.extra_blocks,
            crtc: self.crtc,
        });
        Machine::new(cpc, self.model, self.has_free_roms())
    }

    /// A machine that has been switched on and shows `Ready`.
    pub fn boot(&self) -> Result<Machine, Error> {
        let mut machine = self.power_on();
        machine.await_prompt()?;
        Ok(machine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::filesystem::Format;

    /// The public interface cannot empty a drive, so this test of the free disc ROM is here.
    #[test]
    fn a_disc_taken_out_during_a_save_loses_nothing_in_silence() {
        let content: Vec<u8> = (0..1500).map(|n| (n / 7) as u8).collect();
        let mut saving = Setup::new(Model::Cpc6128).boot().unwrap();
        saving.insert_disc(Format::Data.blank()).unwrap();
        saving.poke(0x4000, &content);
        let command = "SAVE\"f\",B,&4000,1500:MEMORY &4FFF:LOAD\"f\",&5000:?6*7\n";
        saving.type_text(command).unwrap();
        let mut questions = 0;
        while !saving.screen().rows().contains(&" 42".into()) {
            saving.wait(0.06);
            let mut machine = saving.clone();
            let disc = machine.cpc.drives_mut()[0].disc.take();
            machine.wait(0.02);
            machine.cpc.drives_mut()[0].disc = disc;
            if machine.wait_for("disc missing", 0.5).is_ok() {
                questions += 1;
                machine.wait(0.3);
                machine.type_text("R").unwrap();
            }
            machine.wait_for(" 42", 9.0).unwrap();
            assert!(machine.cpc.ram()[0x5000..].starts_with(&content));
        }
        assert!(questions > 0);
    }

    #[test]
    fn free_slots_are_those_that_the_firmware_starts_but_for_the_disc_roms() {
        for (model, count) in [(Model::Cpc464, 6), (Model::Cpc6128, 14)] {
            let mut setup = Setup::new(model).with_expansion_rom(2, &[1]).unwrap();
            for _ in 1..count {
                setup = setup.with_rom_in_free_slot(&[1]).unwrap();
            }
            let slots = (1..=15).filter(|slot| *slot != 7).take(count);
            assert!(setup.expansion_roms.keys().copied().eq(slots));
            let refusal = setup.with_rom_in_free_slot(&[1]).err();
            assert_eq!(refusal, Some(ExpansionError::NoSlotLeft(model)));
        }
    }
}
