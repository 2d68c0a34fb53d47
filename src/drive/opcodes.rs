//! The few instructions that are looked for in a machine's memory.

pub(crate) const CALL: u8 = 0xCD;
pub(crate) const JP: u8 = 0xC3;
pub(crate) const RET: u8 = 0xC9;
// The restarts by which an entry of the jumpblock calls a ROM, under the firmware's names.
pub(crate) const LOW_JUMP: u8 = 0xCF;
pub(crate) const FAR_CALL: u8 = 0xDF;
pub(crate) const FIRM_JUMP: u8 = 0xEF;

/// With a condition or without.
pub(crate) fn is_call(opcode: u8) -> bool {
    opcode == CALL || opcode & 0xC7 == 0xC4
}
