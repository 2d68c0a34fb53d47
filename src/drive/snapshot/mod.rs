//! Snapshots, and whether the ROMs in use suit one.
//!
//! A snapshot's RAM is full of addresses in the ROMs that it was made with. The free ones change
//! between releases, so a snapshot carries them. It carries no others, but a program that never
//! calls on them runs with any. So a snapshot from other ROMs is resumed under guard. If it is
//! about to call on them, it is adapted to the free ROMs, or else stopped with an explanation.

mod adapt;
mod basic;
mod calls;
mod firmware;
mod memory;
mod processor;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::adapt::Obstacle;
use super::activity::Observer;
use super::addresses::{CAS_IN_OPEN, COMMON_ENTRIES_END, ENTRY_BYTES, JUMPBLOCK};
use super::opcodes::{FAR_CALL, LOW_JUMP};
use super::{Error, Machine, Model, Routine};
use crate::cpc::{BANK, Hit, Micros};
use crate::media::snapshot::{MadeOn, Snapshot, SnapshotError};

/// Our mark: whether the ROMs were free, whether there was a disc ROM, and the ROMs' CRC-32.
const ROM_MARK: [u8; 4] = *b"GVRM";
/// The free firmware and BASIC, then the disc ROM if there was one.
pub(super) const CARRIED_ROMS: [u8; 4] = *b"GVRS";
/// A byte for its version, then for each expansion ROM its slot and its CRC-32. Absent with none.
const EXPANSION_MARKS: [u8; 4] = *b"GVRX";
const EXPANSION_MARKS_VERSION: u8 = 1;
/// A snapshot that needs other ROMs nearly always shows it within this time.
const TRIAL_SECONDS: f64 = 0.5;
/// One is adapted only if it calls on its ROMs within this time, since a program that never does
/// may keep its own bytes in the firmware's memory.
const TIME_TO_CALL_ROMS: Micros = Micros::from_millis(10_000);
const GIVE_ROMS: &str = "give them with --roms";

#[derive(Clone, Copy, PartialEq, Eq)]
struct RomMark {
    free: bool,
    disc_rom: bool,
    checksum: u32,
}

impl RomMark {
    fn of(snapshot: &Snapshot) -> Option<Self> {
        let (&[free, disc_rom], checksum) = snapshot.chunk(ROM_MARK)?.split_first_chunk()?;
        Some(Self {
            free: free != 0,
            disc_rom: disc_rom != 0,
            checksum: u32::from_le_bytes(*checksum.first_chunk()?),
        })
    }

    fn to_bytes(self) -> Vec<u8> {
        let flags = [self.free.into(), self.disc_rom.into()];
        [&flags[..], &self.checksum.to_le_bytes()].concat()
    }
}

impl Model {
    /// The one that a snapshot names, or else the one that can hold any.
    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        match snapshot.made_on() {
            MadeOn::Cpc464 => Self::Cpc464,
            MadeOn::Cpc664 => Self::Cpc664,
            _ => Self::Cpc6128,
        }
    }
}

/// Whether the machine that a snapshot was made on had a disc interface.
pub(crate) fn had_disc_rom(snapshot: &Snapshot) -> bool {
    // A disc ROM takes over the cassette's entries.
    let is_taken_over = snapshot.ram[usize::from(CAS_IN_OPEN)] == FAR_CALL;
    RomMark::of(snapshot).map_or(is_taken_over, |mark| mark.disc_rom)
}

fn other_roms(made_on: Model) -> String {
    format!("other ROMs, most likely Amstrad's for the {made_on}, and calls on them.")
}

impl Machine {
    fn rom_mark(&self) -> RomMark {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.cpc.system_rom());
        checksum.update(self.cpc.disc_rom().unwrap_or_default());
        RomMark {
            free: self.has_free_roms,
            disc_rom: self.cpc.disc_rom().is_some(),
            checksum: checksum.finalize(),
        }
    }

    fn expansion_marks(&self) -> Vec<[u8; 5]> {
        let mark = |(&slot, rom): (&u8, &Arc<[u8; BANK]>)| {
            let [a, b, c, d] = crc32fast::hash(&rom[..]).to_le_bytes();
            [slot, a, b, c, d]
        };
        self.cpc.expansion_roms().iter().map(mark).collect()
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.cpc.snapshot();
        snapshot.set_made_on(match self.model() {
            Model::Cpc464 => MadeOn::Cpc464,
            Model::Cpc664 => MadeOn::Cpc664,
            Model::Cpc6128 => MadeOn::Cpc6128,
        });
        snapshot.add_chunk(ROM_MARK, self.rom_mark().to_bytes());
        if self.has_free_roms {
            let disc_rom = self.cpc.disc_rom().unwrap_or_default();
            snapshot.add_chunk(CARRIED_ROMS, [self.cpc.system_rom(), disc_rom].concat());
        }
        let marks = self.expansion_marks();
        if !marks.is_empty() {
            let content = [&[EXPANSION_MARKS_VERSION], marks.as_flattened()].concat();
            snapshot.add_chunk(EXPANSION_MARKS, content);
        }
        snapshot
    }

    /// This machine, with its ROMs and its media, in the state of a snapshot.
    pub(crate) fn resumed(&self, snapshot: &Snapshot) -> Result<Self, Error> {
        let (used, fitted) = (snapshot.ram_in_use() / 1024, self.cpc.total_ram() / 1024);
        if used > fitted {
            let model = self.model();
            return Err(Error::Snapshot(format!(
                "the snapshot uses {used} KB, and this {model} has {fitted}"
            )));
        }
        let explain = |error: SnapshotError| Error::Snapshot(error.to_string());
        let missing_rom = self.missing_expansion_rom(snapshot).map_err(explain)?;
        let mut machine = self.unobserved();
        machine.program_stopped();
        machine.cpc = self.cpc.resumed(snapshot).map_err(explain)?;
        machine.observer = Observer::default();
        let mut mismatch = missing_rom;
        if mismatch.is_none() && self.could_adapt(snapshot) && machine.calls_roms_soon() {
            let obstacle = match machine.clone().adapted() {
                Ok(adapted) => return Ok(adapted),
                Err(obstacle) => obstacle,
            };
            // It still runs until it calls them.
            mismatch = Some(format!(
                "the snapshot was made on {} The free ROMs cannot take their place, because \
                 {obstacle}: {GIVE_ROMS}",
                other_roms(Model::of(snapshot))
            ));
        }
        let mismatch = mismatch.or_else(|| self.rom_mismatch(snapshot));
        machine.cpc.guard_roms(mismatch.is_some());
        if let Some(why) = mismatch {
            machine.observer.wrong_roms = Some((why, false));
            machine
                .unfollowed()
                .perform(Routine::new().wait(TRIAL_SECONDS))?;
        } else {
            machine.observer.resumed_at_prompt = machine.shows_prompt();
        }
        Ok(machine)
    }

    /// Whether this machine, which has resumed the snapshot, runs it on other ROMs than its own.
    pub(crate) fn was_adapted_to(&self, snapshot: &Snapshot) -> bool {
        self.could_adapt(snapshot) && self.observer.wrong_roms.is_none()
    }

    fn could_adapt(&self, snapshot: &Snapshot) -> bool {
        self.has_free_roms
            && !RomMark::of(snapshot).is_some_and(|mark| mark.free)
            && self.has_jumpblock_of(snapshot) != Some(true)
    }

    fn calls_roms_soon(&self) -> bool {
        let mut later = self.cpc.unobserved();
        later.watch(&[], None);
        later.guard_roms(true);
        matches!(
            later.run_until(later.now() + TIME_TO_CALL_ROMS),
            Some(Hit::RomEntered)
        )
    }

    fn adapted(mut self) -> Result<Self, Obstacle> {
        let fresh = self.started_afresh().ok_or(Obstacle::NoFirmware)?;
        let snapshot = adapt::adapted(&self.cpc, &fresh)?;
        self.cpc = self
            .cpc
            .resumed(&snapshot)
            .map_err(|_| Obstacle::NoFirmware)?;
        self.cpc.guard_roms(false);
        let mut trial = self.unfollowed();
        trial.wait(TRIAL_SECONDS);
        if trial.observer.resets.latest.is_some() {
            return Err(Obstacle::Resets);
        }
        Ok(self)
    }

    fn started_afresh(&self) -> Option<Self> {
        let mut fresh = self.unfollowed();
        fresh.reset();
        fresh.await_prompt().ok()?;
        Some(fresh)
    }

    fn shows_prompt(&self) -> bool {
        // The cursor may be half drawn just now.
        let mut later = self.unfollowed();
        later.wait(0.1);
        let rows = later.screen().rows();
        let last = rows.iter().rfind(|row| !row.is_empty());
        self.line().is_none() && last.is_some_and(|row| row == "Ready")
    }

    /// What to say if the snapshot's machine had an expansion ROM that this one lacks.
    fn missing_expansion_rom(&self, snapshot: &Snapshot) -> Result<Option<String>, SnapshotError> {
        if snapshot.chunk(EXPANSION_MARKS).is_none() {
            return Ok(None);
        }
        let (_, content) = snapshot.versioned_chunk(EXPANSION_MARKS, EXPANSION_MARKS_VERSION)?;
        let (theirs, []) = content.as_chunks() else {
            return Err(Snapshot::damaged(EXPANSION_MARKS));
        };
        let own = self.expansion_marks();
        let missing = theirs.iter().find(|mark| !own.contains(mark));
        Ok(missing.map(|[slot, ..]| {
            format!(
                "the snapshot was made with an expansion ROM in slot {slot}. Give the same one \
                 with --rom {slot}=FILE"
            )
        }))
    }

    fn rom_mismatch(&self, snapshot: &Snapshot) -> Option<String> {
        let (own, theirs) = (self.rom_mark(), RomMark::of(snapshot));
        let (made_on, model) = (Model::of(snapshot), self.model());
        let origin = match theirs {
            Some(theirs) if theirs == own => return None,
            Some(RomMark { free: true, .. }) if !own.free => {
                "the free ROMs, and calls on them. Resume it without --roms and GAVIAL_ROMS".into()
            }
            Some(RomMark { free: true, .. }) if made_on != model => {
                format!("the free ROMs of a {made_on}, and calls on them. This is a {model}")
            }
            Some(RomMark {
                free: true,
                disc_rom,
                ..
            }) if disc_rom != own.disc_rom => {
                let had = if disc_rom { "with" } else { "without" };
                format!("a {made_on} {had} a disc interface, and its ROMs are set up for that")
            }
            Some(RomMark { free: true, .. }) => {
                "another version of the free ROMs, and calls on them. Open it with `gavial run`"
                    .into()
            }
            _ if self.has_jumpblock_of(snapshot).unwrap_or(!own.free) => return None,
            _ if own.free => format!(
                "{} The free ROMs cannot take their place so late: {GIVE_ROMS}",
                other_roms(made_on)
            ),
            _ => format!(
                "other ROMs than these for the {model}, and calls on them. Give the ROMs and the \
                 model that it was made with"
            ),
        };
        Some(format!("the snapshot was made on {origin}"))
    }

    /// Whether the snapshot's jumpblock is the one that these ROMs make, if it still has one.
    fn has_jumpblock_of(&self, snapshot: &Snapshot) -> Option<bool> {
        let fresh = self.started_afresh()?;
        let common = usize::from(JUMPBLOCK.start)..usize::from(COMMON_ENTRIES_END);
        let entries = snapshot.ram[common.clone()].chunks(ENTRY_BYTES.into());
        let count = entries.len();
        let alike: Vec<bool> = entries
            .zip(fresh.cpc.ram()[common].chunks(ENTRY_BYTES.into()))
            .filter(|(theirs, _)| theirs[0] == LOW_JUMP)
            .map(|(theirs, own)| theirs == own)
            .collect();
        let agreeing = alike.iter().filter(|&&alike| alike).count();
        // Programs patch it, so half of it has to be left, and nine in ten of those to agree.
        (2 * alike.len() > count).then_some(agreeing * 10 >= alike.len() * 9)
    }
}
