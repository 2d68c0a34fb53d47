//! Making a snapshot from Amstrad's ROMs fit the free ones.
//!
//! Both keep their state in the published variables, so most of it stays. What changes is the
//! kernel's code in RAM, every pointer into a ROM, and whatever the processor was doing inside one.
//! Amstrad's code is never looked at: it is overwritten by its addresses, and a pointer is known by
//! the range that it points into.

use super::memory::Memory;
use super::processor::Processor;
use super::symbols::{basic as basic_names, firmware as names};
use super::{basic, calls, firmware};
use crate::cpc::{BLOCK, Cpc, Micros};
use crate::drive::Machine;
use crate::drive::addresses::RESTARTS_END;
use crate::media::snapshot::Snapshot;

/// No way through the kernel's code in RAM is longer, but for a block move.
const LONGEST_KERNEL_WORK: u64 = 500;
const INTERRUPT_RESTART: u16 = 0x38;

/// Why a snapshot cannot be adapted. Each text follows "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("its firmware's memory is overwritten, or is another model's")]
    NoFirmware,
    #[error("it was taken in the middle of a firmware routine")]
    InFirmware,
    #[error("it was taken in the middle of an interrupt")]
    InInterrupt,
    #[error("it was taken inside the disc ROM or an expansion ROM")]
    InOtherRom,
    #[error("it was taken while BASIC was moving its strings or variables, or making a jump")]
    InBasic,
    #[error("a file was open")]
    FileOpen,
    #[error("the program has put copies of firmware entries where they cannot be told apart")]
    CopiedEntries,
    #[error("the program resets the machine on them")]
    Resets,
}

/// The state of `resumed`, which guards its ROMs, for the free ROMs that `fresh` has just started.
pub(super) fn adapted(resumed: &Cpc, fresh: &Machine) -> Result<Snapshot, Obstacle> {
    let model = fresh.model();
    let mut fresh_ram = fresh.cpc.ram().to_vec();
    let own = Memory {
        bytes: &mut fresh_ram,
        model,
    };
    if !is_this_release(&own) {
        return Err(Obstacle::NoFirmware);
    }
    let found = out_of_kernel(resumed, &own)?.snapshot();
    // Our own chunks are left behind, since they speak of the instruction that was running.
    let mut snapshot = Snapshot::new(&found.ram);
    snapshot.header = found.header;
    let mut memory = Memory {
        bytes: &mut snapshot.ram[..BLOCK],
        model,
    };
    firmware::check(&memory)?;
    let has_basic = basic::is_present(&memory);
    let processor = Processor::of(&found);
    let (processor, running_event) = calls::carry_over(&mut memory, processor, has_basic)?;
    if has_basic {
        basic::convert(&mut memory);
    }
    firmware::convert(&mut memory, &own, fresh.cpc.system_rom(), running_event)?;
    processor.store(&mut snapshot);
    Ok(snapshot)
}

/// A machine may have the ROMs that an older snapshot carried, and our labels are not theirs.
fn is_this_release(own: &Memory) -> bool {
    let break_routine = own.word(own.at(names::km_break_block) + firmware::EVENT_ROUTINE);
    let flash_routine = own.word(firmware::flash_event(own) + firmware::EVENT_ROUTINE);
    break_routine == own.at(basic_names::note_break) && flash_routine == own.at(names::scr_flash)
}

/// The kernel's code is in the snapshot, so it can run until it enters a ROM or the program.
fn out_of_kernel(resumed: &Cpc, own: &Memory) -> Result<Cpc, Obstacle> {
    let mut cpc = resumed.unobserved();
    cpc.guard_roms(false);
    for _ in 0..LONGEST_KERNEL_WORK {
        let pc = cpc.cpu().pc;
        let is_in_restart = pc < RESTARTS_END && pc != INTERRUPT_RESTART;
        if !is_in_restart && !own.resident_code().contains(&pc) {
            return Ok(cpc);
        }
        cpc.run_until(cpc.now() + Micros(1));
    }
    Err(Obstacle::InFirmware)
}
