//! Which machine code is the program's own, and what has called it.
//!
//! The debugger shows RAM alone. It steps over the ROMs, and over what the firmware keeps in RAM.

use std::ops::Range;

use crate::cpc::Micros;
use crate::drive::Machine;
use crate::drive::addresses::{ENTRY_BYTES, JUMPBLOCK, RESTARTS_END, STACK_TOP};
use crate::drive::opcodes::{LOW_JUMP, RET, is_call};

/// The restarts; and the kernel, the jumpblocks and the disc ROM's variables.
const FIRMWARE_IN_RAM: [Range<u16>; 2] = [0..RESTARTS_END, 0xB900..0xBE80];
/// BASIC 1.0 calls these, and they hold `ret` until a program uses them.
const HOOKS: Range<u16> = 0xAC01..0xAC1C;
/// Longer than an interrupt takes, or most calls on the firmware.
const LOOK_AHEAD: Micros = Micros::from_millis(20);
const MOST_STACK_WORDS: u16 = 32;

/// A game that has no use for the firmware often takes its RAM.
fn is_own_address(address: u16, machine: &Machine) -> bool {
    let has_jumpblock = [JUMPBLOCK.start, JUMPBLOCK.start + ENTRY_BYTES]
        .iter()
        .all(|&entry| machine.peek(entry) == LOW_JUMP);
    let is_unused_hook = HOOKS.contains(&address) && machine.peek(address) == RET;
    let is_firmware = FIRMWARE_IN_RAM.iter().any(|area| area.contains(&address));
    !(has_jumpblock && (is_firmware || is_unused_hook))
}

/// Whether the next instruction is neither a ROM's nor the firmware's.
pub(super) fn runs_own_code(machine: &Machine) -> bool {
    !machine.cpc.runs_rom() && is_own_address(machine.cpc.cpu().pc, machine)
}

/// A copy that has run on to the program's own code, if that comes soon and before any statement.
pub(super) fn ahead_in_own_code(machine: &Machine) -> Option<Machine> {
    let mut copy = machine.replayable();
    let end = machine.cpc.now() + LOOK_AHEAD;
    while !runs_own_code(&copy) {
        if copy.cpc.now() >= end || copy.run_to_event(copy.cpc.now() + Micros(1)).is_some() {
            return None;
        }
    }
    Some(copy)
}

/// The addresses of the program's own `call`s that seem not to have returned, the latest first.
/// The stack does not say which of its words are return addresses, so this is a guess.
pub(super) fn callers(machine: &Machine) -> Vec<u16> {
    let (sp, byte) = (machine.cpc.cpu().sp, |at: u16| machine.cpc.switched_in(at));
    let places = (0..MOST_STACK_WORDS).map_while(|index| sp.checked_add(2 * index));
    let words = places.take_while(|&at| (at < STACK_TOP) == (sp < STACK_TOP) && at != STACK_TOP);
    let calls =
        words.map(|at| u16::from_le_bytes([byte(at), byte(at.wrapping_add(1))]).wrapping_sub(3));
    let basic_text = machine.loaded().addresses();
    calls
        .filter(|&at| at < STACK_TOP && !basic_text.contains(&at) && is_call(byte(at)))
        .filter(|&at| is_own_address(at, machine))
        .collect()
}
