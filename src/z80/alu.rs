//! Arithmetic and logic. Each function returns the result and the new flags.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity or overflow.
pub const PARITY: u8 = 0x04;
/// Bits 3 and 5, undocumented: usually copies from the result.
pub const XY: u8 = 0x28;
pub const HALF: u8 = 0x10;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;
pub const SIGN_ZERO_PARITY: u8 = SIGN | ZERO | PARITY;

/// A table of `$size` flag bytes. Looking one up is quicker than working it out.
macro_rules! flag_table {
    ($size:literal, |$index:ident| $flags:expr) => {{
        let mut table = [0; $size];
        let mut n = 0;
        while n < $size {
            let $index = n as u8;
            table[n] = $flags;
            n += 1;
        }
        table
    }};
}

// Each by the result.
const RESULT_FLAGS: [u8; 256] = flag_table!(256, |it| it & (SIGN | XY) | flag(ZERO, it == 0));
const LOGIC_FLAGS: [u8; 256] = flag_table!(256, |it| {
    result_flags(it) | flag(PARITY, it.count_ones().is_multiple_of(2))
});
const COMPARE_FLAGS: [u8; 256] = flag_table!(256, |it| result_flags(it) & !XY | SUBTRACT);
const INCREMENT_FLAGS: [u8; 256] = flag_table!(256, |it| {
    result_flags(it) | flag(HALF, it & 0x0F == 0) | flag(PARITY, it == 0x80)
});
const DECREMENT_FLAGS: [u8; 256] = flag_table!(256, |it| {
    result_flags(it) | flag(HALF, it & 0x0F == 0x0F) | flag(PARITY, it == 0x7F) | SUBTRACT
});
/// By the carries into bits 4 to 8 of a sum or a difference.
const CARRY_FLAGS: [u8; 32] = flag_table!(32, |it| {
    let (into_4, into_7, into_8) = (it & 1 != 0, it & 8 != 0, it & 16 != 0);
    flag(HALF, into_4) | flag(PARITY, into_7 != into_8) | flag(CARRY, into_8)
});

/// `mask` if the condition holds, for putting a register together.
#[inline(always)]
pub const fn flag(mask: u8, set: bool) -> u8 {
    if set { mask } else { 0 }
}

/// Sign, zero and bits 3 and 5 of a result.
#[inline(always)]
pub const fn result_flags(value: u8) -> u8 {
    RESULT_FLAGS[value as usize]
}

/// The same, with parity.
#[inline(always)]
pub fn logic_flags(value: u8) -> u8 {
    LOGIC_FLAGS[usize::from(value)]
}

/// Half carry, overflow and carry, from the carries into each bit of an 8-bit sum or difference.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    CARRY_FLAGS[(carries >> 4) as usize % CARRY_FLAGS.len()]
}

#[inline(always)]
pub fn add(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let (a, b) = (u32::from(a), u32::from(b));
    let sum = a + b + u32::from(carry);
    (
        sum as u8,
        result_flags(sum as u8) | carry_flags(a ^ b ^ sum),
    )
}

#[inline(always)]
pub fn subtract(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let (a, b) = (u32::from(a), u32::from(b));
    let difference = a.wrapping_sub(b + u32::from(carry));
    let flags = result_flags(difference as u8) | carry_flags(a ^ b ^ difference);
    (difference as u8, flags | SUBTRACT)
}

/// `CP` takes bits 3 and 5 from the operand, not from the result.
#[inline(always)]
pub fn compare(a: u8, b: u8) -> u8 {
    let difference = u32::from(a).wrapping_sub(b.into());
    let carries = u32::from(a ^ b) ^ difference;
    COMPARE_FLAGS[usize::from(difference as u8)] | carry_flags(carries) | b & XY
}

#[inline(always)]
pub fn increment(value: u8, flags: u8) -> (u8, u8) {
    let result = value.wrapping_add(1);
    (result, INCREMENT_FLAGS[usize::from(result)] | flags & CARRY)
}

#[inline(always)]
pub fn decrement(value: u8, flags: u8) -> (u8, u8) {
    let result = value.wrapping_sub(1);
    (result, DECREMENT_FLAGS[usize::from(result)] | flags & CARRY)
}

/// `ADD HL,rr` leaves sign, zero and parity alone.
#[inline(always)]
pub fn add_words(a: u16, b: u16, flags: u8) -> (u16, u8) {
    let (sum, carry) = a.overflowing_add(b);
    let high = ((a ^ b ^ sum) >> 8) as u8 & HALF | (sum >> 8) as u8 & XY;
    (sum, flags & SIGN_ZERO_PARITY | high | u8::from(carry))
}

/// `ADC HL,rr` or `SBC HL,rr`: the 8-bit operation twice, with zero for the whole word.
#[inline(always)]
pub fn words_with_carry(
    operation: impl Fn(u8, u8, u8) -> (u8, u8),
    a: u16,
    b: u16,
    flags: u8,
) -> (u16, u8) {
    let (low, flags) = operation(a as u8, b as u8, flags & CARRY);
    let (high, flags) = operation((a >> 8) as u8, (b >> 8) as u8, flags & CARRY);
    let flags = flags & !flag(ZERO, low != 0);
    (u16::from_be_bytes([high, low]), flags)
}

/// The eight rotations and shifts, in the order of their opcodes: RLC, RRC, RL, RR, SLA, SRA, SLL
/// and SRL. Returns the result and the carry.
#[inline(always)]
pub fn shift(kind: u8, value: u8, flags: u8) -> (u8, u8) {
    let (top, bottom, carry) = (value >> 7, value & 1, flags & CARRY);
    match kind & 7 {
        0 => (value << 1 | top, top),
        1 => (value >> 1 | bottom << 7, bottom),
        2 => (value << 1 | carry, top),
        3 => (value >> 1 | carry << 7, bottom),
        4 => (value << 1, top),
        5 => (value >> 1 | value & 0x80, bottom),
        6 => (value << 1 | 1, top),
        _ => (value >> 1, bottom),
    }
}

/// `BIT`. Bits 3 and 5 come from `leaked`: the register itself, or MEMPTR's high byte for memory.
#[inline(always)]
pub fn test_bit(masked: u8, leaked: u8, flags: u8) -> u8 {
    logic_flags(masked) & !XY | leaked & XY | HALF | flags & CARRY
}

pub fn decimal_adjust(a: u8, flags: u8) -> (u8, u8) {
    let carry = flags & CARRY != 0 || a > 0x99;
    let correction = flag(0x60, carry) | flag(0x06, flags & HALF != 0 || a & 0x0F > 9);
    let result = match flags & SUBTRACT {
        0 => a.wrapping_add(correction),
        _ => a.wrapping_sub(correction),
    };
    let kept = flags & SUBTRACT | (a ^ result) & HALF;
    (result, logic_flags(result) | kept | u8::from(carry))
}

/// Bits 3 and 5 after `LDI` and `CPI` are bits 3 and 1 of an intermediate sum.
#[inline(always)]
pub fn block_xy(sum: u8) -> u8 {
    sum & 0x08 | sum << 4 & 0x20
}

/// The flags after `INI`, `OUTI` and their kin, from the byte moved, the register that it gets
/// added to inside the processor, and the new B.
pub fn block_io_flags(byte: u8, addend: u8, b: u8) -> u8 {
    let (sum, carry) = byte.overflowing_add(addend);
    let parity = logic_flags(sum & 7 ^ b) & PARITY;
    result_flags(b) | flag(HALF | CARRY, carry) | parity | flag(SUBTRACT, byte & 0x80 != 0)
}

/// What the repeat of `INIR`, `OTIR` and their kin does to those flags.
pub fn block_io_repeat_flags(flags: u8, b: u8) -> u8 {
    let next = match (flags & CARRY, flags & SUBTRACT) {
        (0, _) => b,
        (_, 0) => b.wrapping_add(1),
        _ => b.wrapping_sub(1),
    };
    (flags & !HALF | (b ^ next) & HALF) ^ !logic_flags(next & 7) & PARITY
}
