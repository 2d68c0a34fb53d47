//! The registers and operations that the bit fields of an opcode name.

/// An 8-bit operand. `M` is the byte at HL, `N` the byte that follows the opcode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    B,
    C,
    D,
    E,
    H,
    L,
    M,
    A,
    N,
}

impl Operand {
    /// The operand that three bits of an opcode name.
    #[inline(always)]
    pub fn from_bits(bits: u8) -> Self {
        use Operand::*;
        [B, C, D, E, H, L, M, A][usize::from(bits & 7)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pair {
    Bc,
    De,
    Hl,
    Sp,
    Af,
}

impl Pair {
    /// The pair that bits 4 and 5 of an opcode name.
    #[inline(always)]
    pub fn in_opcode(opcode: u8) -> Self {
        [Self::Bc, Self::De, Self::Hl, Self::Sp][usize::from(opcode >> 4 & 3)]
    }
}

/// An operation on A, in the order of the opcodes.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Add,
    Adc,
    Sub,
    Sbc,
    And,
    Xor,
    Or,
    Cp,
}

impl Operation {
    #[inline(always)]
    pub fn from_bits(bits: u8) -> Self {
        use Operation::*;
        [Add, Adc, Sub, Sbc, And, Xor, Or, Cp][usize::from(bits & 7)]
    }
}

#[inline(always)]
pub(super) fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub(super) fn word(high: u8, low: u8) -> u16 {
    u16::from(high) << 8 | u16::from(low)
}
