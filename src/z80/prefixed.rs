//! The instructions behind the prefixes &CB, &ED, &DD and &FD, decoded by their bit fields.

use super::alu::{self, CARRY, HALF, PARITY, SIGN, SUBTRACT, XY, ZERO, flag};
use super::dispatch::IX;
use super::operand::{Operand, Operation, Pair, high, word};
use super::running::Running;
use super::{BlockCopy, Bus, Event, Last};

const SCF: u8 = 0x37;
const CCF: u8 = 0x3F;

/// Whether an index prefix changes what this opcode does.
const fn takes_index(opcode: u8) -> bool {
    let (to, from) = (opcode >> 3 & 7, opcode & 7);
    match opcode {
        0x76 => false,
        0x40..=0x7F => matches!(to, 4..=6) || matches!(from, 4..=6),
        0x80..=0xBF => matches!(from, 4..=6),
        0x09 | 0x19 | 0x21..=0x26 | 0x29..=0x2E | 0x34..=0x36 | 0x39 => true,
        0xCB | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 => true,
        _ => false,
    }
}

/// Whether this opcode and an index prefix before it are run as one instruction.
pub(super) const fn is_joined_to_index_prefix(opcode: u8) -> bool {
    takes_index(opcode) || matches!(opcode, SCF | CCF)
}

/// Which way a block instruction goes through memory.
const fn direction(opcode: u8) -> i16 {
    if opcode & 0x08 == 0 { 1 } else { -1 }
}

/// Whether a block instruction goes on until it is done.
const fn repeats(opcode: u8) -> bool {
    opcode & 0x10 != 0
}

impl<B: Bus> Running<'_, B> {
    /// Shifts, `BIT`, `RES` and `SET` on a value. Returns what to store back, if anything.
    #[inline(always)]
    fn bit_operation(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let mask = 1 << (opcode >> 3 & 7);
        match opcode >> 6 {
            0 => {
                let (result, carry) = alu::shift(opcode >> 3, value, self.cpu.f);
                self.set_flags(alu::logic_flags(result) | carry);
                Some(result)
            }
            1 => {
                self.set_flags(alu::test_bit(value & mask, leaked, self.cpu.f));
                None
            }
            2 => Some(value & !mask),
            _ => Some(value | mask),
        }
    }

    #[inline(always)]
    pub fn prefix_cb<const OPCODE: u8>(&mut self) {
        self.bus.fetch();
        let operand = Operand::from_bits(OPCODE);
        let value = self.get(operand);
        let mut leaked = value;
        if operand == Operand::M {
            self.bus.internal(1);
            leaked = high(self.cpu.memptr);
        }
        if let Some(result) = self.bit_operation(OPCODE, value, leaked) {
            self.set(operand, result);
        }
    }

    #[inline(always)]
    pub fn prefix_ed<const OPCODE: u8>(&mut self) {
        self.bus.fetch();
        let (operand, pair) = (Operand::from_bits(OPCODE >> 3), Pair::in_opcode(OPCODE));
        match OPCODE {
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => self.in_c(operand),
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => self.out_c(operand),
            0x42 | 0x52 | 0x62 | 0x72 => self.hl_with_carry(alu::subtract, pair),
            0x4A | 0x5A | 0x6A | 0x7A => self.hl_with_carry(alu::add, pair),
            0x43 | 0x53 | 0x63 | 0x73 => self.store_word(self.pair(pair)),
            0x4B | 0x5B | 0x6B | 0x7B => {
                let value = self.load_word();
                self.set_pair(pair, value);
            }
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => {
                self.set_a_and_flags(alu::subtract(0, self.cpu.a, 0));
            }
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                self.cpu.iff1 = self.cpu.iff2;
                self.ret();
                self.bus.notice(Event::InterruptsEnabled);
            }
            0x46 | 0x4E | 0x66 | 0x6E => self.cpu.interrupt_mode = 0,
            0x56 | 0x76 => self.cpu.interrupt_mode = 1,
            0x5E | 0x7E => self.cpu.interrupt_mode = 2,
            0x47 => {
                self.bus.internal(1);
                self.cpu.i = self.cpu.a;
            }
            0x4F => {
                self.bus.internal(1);
                self.bus.notice(Event::RefreshUsed);
                self.set_r(self.cpu.a);
            }
            0x57 => self.ld_a_special(self.cpu.i),
            0x5F => {
                self.bus.notice(Event::RefreshUsed);
                self.ld_a_special(self.r());
            }
            0x67 | 0x6F => self.rotate_digits(OPCODE == 0x6F),
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_load(OPCODE),
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(OPCODE),
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(OPCODE),
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(OPCODE),
            _ => {}
        }
    }

    /// `IN r,(C)`. In the place of (HL), only the flags are kept.
    #[inline(always)]
    fn in_c(&mut self, operand: Operand) {
        self.cpu.memptr = self.cpu.bc.wrapping_add(1);
        let value = self.bus.input(self.cpu.bc);
        self.set_flags(alu::logic_flags(value) | self.cpu.f & CARRY);
        if operand != Operand::M {
            self.set(operand, value);
        }
    }

    /// `OUT (C),r`. In the place of (HL), an NMOS Z80 sends 0.
    #[inline(always)]
    fn out_c(&mut self, operand: Operand) {
        self.cpu.memptr = self.cpu.bc.wrapping_add(1);
        let value = match operand {
            Operand::M => 0,
            _ => self.get(operand),
        };
        self.output(self.cpu.bc, value);
    }

    #[inline(always)]
    fn hl_with_carry(&mut self, operation: impl Fn(u8, u8, u8) -> (u8, u8), pair: Pair) {
        self.bus.internal(7);
        self.cpu.memptr = self.cpu.hl.wrapping_add(1);
        let (result, flags) =
            alu::words_with_carry(operation, self.cpu.hl, self.pair(pair), self.cpu.f);
        self.cpu.hl = result;
        self.set_flags(flags);
    }

    /// `LD A,I` and `LD A,R`.
    #[inline(always)]
    fn ld_a_special(&mut self, value: u8) {
        self.bus.internal(1);
        self.cpu.a = value;
        self.cpu.f = alu::result_flags(value) | flag(PARITY, self.cpu.iff2) | self.cpu.f & CARRY;
        self.cpu.last = Last::CopiedIff2;
    }

    /// `RLD` and `RRD`.
    #[inline(always)]
    fn rotate_digits(&mut self, left: bool) {
        let (a, byte) = (self.cpu.a, self.bus.read(self.cpu.hl));
        let (digit, byte) = if left {
            (byte >> 4, byte << 4 | a & 0x0F)
        } else {
            (byte & 0x0F, a << 4 | byte >> 4)
        };
        self.bus.internal(4);
        self.bus.write(self.cpu.hl, byte);
        self.cpu.memptr = self.cpu.hl.wrapping_add(1);
        let a = a & 0xF0 | digit;
        self.set_a_and_flags((a, alu::logic_flags(a) | self.cpu.f & CARRY));
    }

    /// Moves HL on for a block instruction, and returns the step that it took.
    #[inline(always)]
    fn block_step(&mut self, opcode: u8) -> i16 {
        let step = direction(opcode);
        self.cpu.hl = self.cpu.hl.wrapping_add_signed(step);
        step
    }

    /// Goes back to a repeating block instruction that is not done. PC then leaks into the flags.
    #[inline(always)]
    fn block_repeat(&mut self, opcode: u8, unfinished: bool) -> bool {
        let goes_back = repeats(opcode) && unfinished;
        if goes_back {
            self.bus.internal(5);
            let pc = self.bus.pc().wrapping_sub(2);
            self.go(pc);
            self.cpu.memptr = pc.wrapping_add(1);
            self.cpu.f = self.cpu.f & !XY | high(pc) & XY;
        }
        goes_back
    }

    #[inline(always)]
    fn block_load(&mut self, opcode: u8) {
        if repeats(opcode) {
            self.load_at_once(direction(opcode));
        }
        let byte = self.bus.read(self.cpu.hl);
        self.bus.write(self.cpu.de, byte);
        self.bus.internal(2);
        let step = self.block_step(opcode);
        self.cpu.de = self.cpu.de.wrapping_add_signed(step);
        self.cpu.bc = self.cpu.bc.wrapping_sub(1);
        let kept = self.cpu.f & (SIGN | ZERO | CARRY);
        let xy = alu::block_xy(byte.wrapping_add(self.cpu.a));
        self.set_flags(kept | xy | flag(PARITY, self.cpu.bc != 0));
        self.block_repeat(opcode, self.cpu.bc != 0);
    }

    /// Leaves the last round at least, which is the one that decides the flags.
    #[inline(always)]
    fn load_at_once(&mut self, step: i16) {
        let cpu = &mut *self.cpu;
        let rounds = self.bus.copy_at_once(BlockCopy {
            from: cpu.hl,
            to: cpu.de,
            step,
            rounds: cpu.bc.wrapping_sub(1),
        });
        if rounds > 0 {
            let distance = step.wrapping_mul(rounds as i16);
            cpu.hl = cpu.hl.wrapping_add_signed(distance);
            cpu.de = cpu.de.wrapping_add_signed(distance);
            cpu.bc = cpu.bc.wrapping_sub(rounds);
            cpu.memptr = self.bus.pc().wrapping_sub(1);
        }
    }

    #[inline(always)]
    fn block_compare(&mut self, opcode: u8) {
        let (difference, flags) = alu::subtract(self.cpu.a, self.bus.read(self.cpu.hl), 0);
        self.bus.internal(5);
        let step = self.block_step(opcode);
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(step);
        self.cpu.bc = self.cpu.bc.wrapping_sub(1);
        let kept = flags & (SIGN | ZERO | HALF | SUBTRACT) | self.cpu.f & CARRY;
        let xy = alu::block_xy(difference.wrapping_sub(u8::from(flags & HALF != 0)));
        self.set_flags(kept | xy | flag(PARITY, self.cpu.bc != 0));
        self.block_repeat(opcode, self.cpu.bc != 0 && difference != 0);
    }

    #[inline(always)]
    fn block_input(&mut self, opcode: u8) {
        self.bus.internal(1);
        let byte = self.bus.input(self.cpu.bc);
        self.bus.write(self.cpu.hl, byte);
        let step = self.block_step(opcode);
        self.cpu.memptr = self.cpu.bc.wrapping_add_signed(step);
        self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
        self.end_block_io(opcode, byte, self.cpu.memptr as u8);
    }

    /// B is decremented before it addresses the port, which is why CPC programs increment it first.
    #[inline(always)]
    fn block_output(&mut self, opcode: u8) {
        self.bus.internal(1);
        let byte = self.bus.read(self.cpu.hl);
        self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
        self.output(self.cpu.bc, byte);
        let step = self.block_step(opcode);
        self.cpu.memptr = self.cpu.bc.wrapping_add_signed(step);
        self.end_block_io(opcode, byte, self.cpu.hl as u8);
    }

    #[inline(always)]
    fn end_block_io(&mut self, opcode: u8, byte: u8, addend: u8) {
        let b = high(self.cpu.bc);
        self.set_flags(alu::block_io_flags(byte, addend, b));
        if self.block_repeat(opcode, b != 0) {
            self.cpu.f = alu::block_io_repeat_flags(self.cpu.f, b);
        }
    }

    /// &DD and &FD. Before an opcode that does not use HL the prefix is an instruction of its own,
    /// so that memory full of prefixes cannot hold up the caller.
    #[inline(always)]
    pub fn prefix_index<const PREFIX: u8, const OPCODE: u8>(&mut self, before: Last) {
        if const { matches!(OPCODE, SCF | CCF) } {
            // These two look back past the prefix, at the instruction before it.
            self.unprefixed::<OPCODE>(before);
        } else if const { !takes_index(OPCODE) } {
            self.cpu.last = Last::Prefix;
        } else if PREFIX == IX {
            self.cpu.ix = self.indexed::<OPCODE>(self.cpu.ix);
        } else {
            self.cpu.iy = self.indexed::<OPCODE>(self.cpu.iy);
        }
    }

    /// Runs an instruction on an index register, and returns the register's new value.
    #[inline(always)]
    fn indexed<const OPCODE: u8>(&mut self, mut index: u16) -> u16 {
        self.bus.fetch();
        let (to, from) = (Operand::from_bits(OPCODE >> 3), Operand::from_bits(OPCODE));
        match OPCODE {
            0x09 | 0x19 | 0x39 => index = self.add_words(index, self.pair(Pair::in_opcode(OPCODE))),
            0x29 => index = self.add_words(index, index),
            0x21 => index = self.bus.read_operand_word(),
            0x22 => self.store_word(index),
            0x2A => index = self.load_word(),
            0x23 | 0x2B => {
                self.bus.internal(2);
                index = index.wrapping_add_signed(if OPCODE == 0x23 { 1 } else { -1 });
            }
            0x24 | 0x25 | 0x2C | 0x2D => {
                let value = self.get_indexed(to, index);
                index = with_half(index, to, self.inc_or_dec(OPCODE, value));
            }
            0x26 | 0x2E => index = with_half(index, to, self.bus.read_operand()),
            0x34 | 0x35 => {
                let value = self.get_indexed(Operand::M, index);
                self.bus.internal(1);
                let value = self.inc_or_dec(OPCODE, value);
                self.bus.write(self.cpu.memptr, value);
            }
            0x36 => {
                let address = self.displace(index);
                let value = self.bus.read_operand();
                self.bus.internal(2);
                self.bus.write(address, value);
            }
            // Beside (IX+d), H and L are themselves.
            0x70..=0x77 => {
                let address = self.displace(index);
                self.bus.internal(5);
                let value = self.get(from);
                self.bus.write(address, value);
            }
            0x40..=0x7F => {
                let value = self.get_indexed(from, index);
                match to {
                    Operand::H | Operand::L if from != Operand::M => {
                        index = with_half(index, to, value);
                    }
                    _ => self.set(to, value),
                }
            }
            0x80..=0xBF => {
                let value = self.get_indexed(from, index);
                self.operate(Operation::from_bits(OPCODE >> 3), value);
            }
            0xCB => self.indexed_cb(index),
            0xE1 => index = self.pop(),
            0xE3 => index = self.exchange_top(index),
            0xE5 => self.push(index),
            0xE9 => self.go(index),
            _ => self.ld_sp(index),
        }
        index
    }

    #[inline(always)]
    fn inc_or_dec(&mut self, opcode: u8, value: u8) -> u8 {
        let (result, flags) = match opcode & 1 {
            0 => alu::increment(value, self.cpu.f),
            _ => alu::decrement(value, self.cpu.f),
        };
        self.set_flags(flags);
        result
    }

    /// Reads the displacement, and leaves the address in MEMPTR too.
    #[inline(always)]
    fn displace(&mut self, index: u16) -> u16 {
        self.cpu.memptr = index.wrapping_add_signed((self.bus.read_operand() as i8).into());
        self.cpu.memptr
    }

    #[inline(always)]
    fn get_indexed(&mut self, operand: Operand, index: u16) -> u8 {
        match operand {
            Operand::H => high(index),
            Operand::L => index as u8,
            Operand::M => {
                let address = self.displace(index);
                self.bus.internal(5);
                self.bus.read(address)
            }
            _ => self.get(operand),
        }
    }

    /// A bit operation on (IX+d), which also copies its result to the register in the opcode.
    #[inline(always)]
    fn indexed_cb(&mut self, index: u16) {
        let address = self.displace(index);
        let opcode = self.bus.read_operand();
        self.bus.internal(2);
        let value = self.bus.read(address);
        self.bus.internal(1);
        if let Some(result) = self.bit_operation(opcode, value, high(address)) {
            self.bus.write(address, result);
            match Operand::from_bits(opcode) {
                Operand::M => {}
                register => self.set(register, result),
            }
        }
    }
}

/// An index register with the half that stands for H or L replaced.
#[inline(always)]
fn with_half(index: u16, half: Operand, value: u8) -> u16 {
    match half {
        Operand::H => word(value, index as u8),
        _ => word(high(index), value),
    }
}
