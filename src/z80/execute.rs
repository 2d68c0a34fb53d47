//! What the unprefixed instructions do, machine cycle by machine cycle.

use super::alu::{self, CARRY, HALF, PARITY, SIGN_ZERO_PARITY, SUBTRACT, XY};
use super::{Bus, Event, Last, Z80};

/// A processor on its bus. The busiest registers are copied out, so that they can stay in the
/// host's own. Copying out all of them is slower: the compiler then shuffles them on every jump.
pub(super) struct Running<'a, B> {
    pub pc: u16,
    pub a: u8,
    pub f: u8,
    pub fetches: u8,
    /// The other registers.
    pub cpu: &'a mut Z80,
    pub bus: &'a mut B,
}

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

impl<'a, B: Bus> Running<'a, B> {
    #[inline(always)]
    pub fn start(cpu: &'a mut Z80, bus: &'a mut B) -> Self {
        let Z80 {
            pc, a, f, fetches, ..
        } = *cpu;
        Self {
            pc,
            a,
            f,
            fetches,
            cpu,
            bus,
        }
    }

    #[inline(always)]
    pub fn stop(self) {
        let cpu = self.cpu;
        (cpu.pc, cpu.a, cpu.f, cpu.fetches) = (self.pc, self.a, self.f, self.fetches);
    }

    #[inline(always)]
    pub fn opcode(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc);
        self.pc = self.pc.wrapping_add(1);
        self.fetches = self.fetches.wrapping_add(1);
        opcode
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        let byte = self.bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let low = self.next_byte();
        word(self.next_byte(), low)
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        let low = self.bus.read(address);
        word(self.bus.read(address.wrapping_add(1)), low)
    }

    #[inline(always)]
    pub fn get(&mut self, operand: Operand) -> u8 {
        match operand {
            Operand::B => high(self.cpu.bc),
            Operand::C => self.cpu.bc as u8,
            Operand::D => high(self.cpu.de),
            Operand::E => self.cpu.de as u8,
            Operand::H => high(self.cpu.hl),
            Operand::L => self.cpu.hl as u8,
            Operand::M => self.bus.read(self.cpu.hl),
            Operand::A => self.a,
            Operand::N => self.next_byte(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, operand: Operand, value: u8) {
        let cpu = &mut self.cpu;
        match operand {
            Operand::B => cpu.bc = word(value, cpu.bc as u8),
            Operand::C => cpu.bc = word(high(cpu.bc), value),
            Operand::D => cpu.de = word(value, cpu.de as u8),
            Operand::E => cpu.de = word(high(cpu.de), value),
            Operand::H => cpu.hl = word(value, cpu.hl as u8),
            Operand::L => cpu.hl = word(high(cpu.hl), value),
            Operand::M => self.bus.write(cpu.hl, value),
            Operand::A => self.a = value,
            Operand::N => unreachable!("no instruction writes to its own operand"),
        }
    }

    #[inline(always)]
    pub fn pair(&self, pair: Pair) -> u16 {
        match pair {
            Pair::Bc => self.cpu.bc,
            Pair::De => self.cpu.de,
            Pair::Hl => self.cpu.hl,
            Pair::Sp => self.cpu.sp,
            Pair::Af => word(self.a, self.f),
        }
    }

    #[inline(always)]
    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        match pair {
            Pair::Bc => self.cpu.bc = value,
            Pair::De => self.cpu.de = value,
            Pair::Hl => self.cpu.hl = value,
            Pair::Sp => self.cpu.sp = value,
            Pair::Af => (self.a, self.f) = (high(value), value as u8),
        }
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.cpu.last = Last::SetFlags;
    }

    #[inline(always)]
    pub fn set_a_and_flags(&mut self, (a, flags): (u8, u8)) {
        self.a = a;
        self.set_flags(flags);
    }

    #[inline(always)]
    pub fn is(&self, flag: u8) -> bool {
        self.f & flag != 0
    }

    // Loads

    #[inline(always)]
    pub fn ld(&mut self, to: Operand, from: Operand) {
        let value = self.get(from);
        self.set(to, value);
    }

    #[inline(always)]
    pub fn ld_a_from(&mut self, address: u16) {
        self.a = self.bus.read(address);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub fn ld_a_to(&mut self, address: u16) {
        self.bus.write(address, self.a);
        self.cpu.memptr = word(self.a, (address as u8).wrapping_add(1));
    }

    #[inline(always)]
    pub fn ld_a_absolute(&mut self) {
        let address = self.next_word();
        self.ld_a_from(address);
    }

    #[inline(always)]
    pub fn ld_absolute_a(&mut self) {
        let address = self.next_word();
        self.ld_a_to(address);
    }

    /// The word of `LD rr,(nn)`.
    #[inline(always)]
    pub fn load_word(&mut self) -> u16 {
        let address = self.next_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.read_word(address)
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub fn store_word(&mut self, value: u16) {
        let address = self.next_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write(address, value as u8);
        self.bus.write(address.wrapping_add(1), high(value));
    }

    #[inline(always)]
    pub fn ld_sp(&mut self, value: u16) {
        self.bus.internal(2);
        self.cpu.sp = value;
    }

    // The stack and exchanges

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        self.bus.internal(1);
        self.bus.write(self.cpu.sp.wrapping_sub(1), high(value));
        self.cpu.sp = self.cpu.sp.wrapping_sub(2);
        self.bus.write(self.cpu.sp, value as u8);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let value = self.read_word(self.cpu.sp);
        self.cpu.sp = self.cpu.sp.wrapping_add(2);
        value
    }

    #[inline(always)]
    pub fn pop_af(&mut self) {
        let value = self.pop();
        self.set_pair(Pair::Af, value);
    }

    /// `EX (SP),rr`: returns what was on top of the stack.
    #[inline(always)]
    pub fn exchange_top(&mut self, value: u16) -> u16 {
        let top = self.pop();
        self.push(value);
        self.bus.internal(2);
        self.cpu.memptr = top;
        top
    }

    #[inline(always)]
    pub fn ex_af(&mut self) {
        let other = self.cpu.af_alt;
        self.cpu.af_alt = self.pair(Pair::Af);
        self.set_pair(Pair::Af, other);
    }

    #[inline(always)]
    pub fn exx(&mut self) {
        let cpu = &mut self.cpu;
        (cpu.bc, cpu.bc_alt) = (cpu.bc_alt, cpu.bc);
        (cpu.de, cpu.de_alt) = (cpu.de_alt, cpu.de);
        (cpu.hl, cpu.hl_alt) = (cpu.hl_alt, cpu.hl);
    }

    // Arithmetic

    #[inline(always)]
    pub fn alu(&mut self, operation: Operation, operand: Operand) {
        let value = self.get(operand);
        self.operate(operation, value);
    }

    #[inline(always)]
    pub fn operate(&mut self, operation: Operation, value: u8) {
        let (a, carry) = (self.a, self.f & CARRY);
        self.set_a_and_flags(match operation {
            Operation::Add => alu::add(a, value, 0),
            Operation::Adc => alu::add(a, value, carry),
            Operation::Sub => alu::subtract(a, value, 0),
            Operation::Sbc => alu::subtract(a, value, carry),
            Operation::And => (a & value, alu::logic_flags(a & value) | HALF),
            Operation::Xor => (a ^ value, alu::logic_flags(a ^ value)),
            Operation::Or => (a | value, alu::logic_flags(a | value)),
            Operation::Cp => (a, alu::compare(a, value)),
        });
    }

    #[inline(always)]
    fn modify(&mut self, operand: Operand, change: impl Fn(u8, u8) -> (u8, u8)) {
        let (value, flags) = change(self.get(operand), self.f);
        if operand == Operand::M {
            self.bus.internal(1);
        }
        self.set(operand, value);
        self.set_flags(flags);
    }

    #[inline(always)]
    pub fn inc(&mut self, operand: Operand) {
        self.modify(operand, alu::increment);
    }

    #[inline(always)]
    pub fn dec(&mut self, operand: Operand) {
        self.modify(operand, alu::decrement);
    }

    /// `INC rr` and `DEC rr`.
    #[inline(always)]
    pub fn count(&mut self, pair: Pair, step: i16) {
        self.bus.internal(2);
        self.set_pair(pair, self.pair(pair).wrapping_add_signed(step));
    }

    /// `ADD HL,rr`, and the same on an index register.
    #[inline(always)]
    pub fn add_words(&mut self, a: u16, b: u16) -> u16 {
        self.bus.internal(7);
        self.cpu.memptr = a.wrapping_add(1);
        let (sum, flags) = alu::add_words(a, b, self.f);
        self.set_flags(flags);
        sum
    }

    /// `RLCA`, `RRCA`, `RLA` and `RRA`, which leave sign, zero and parity alone.
    #[inline(always)]
    pub fn rotate_a(&mut self, opcode: u8) {
        let (a, carry) = alu::shift(opcode >> 3, self.a, self.f);
        self.set_a_and_flags((a, self.f & SIGN_ZERO_PARITY | a & XY | carry));
    }

    #[inline(always)]
    pub fn cpl(&mut self) {
        let a = !self.a;
        self.set_a_and_flags((a, self.f & !XY | a & XY | HALF | SUBTRACT));
    }

    /// `SCF` and `CCF`. Bits 3 and 5 of the old flags survive unless they were just computed.
    #[inline(always)]
    pub fn set_carry(&mut self, complement: bool, before: Last) {
        let flags = if complement && self.is(CARRY) {
            HALF
        } else {
            CARRY
        };
        let fresh = matches!(before, Last::SetFlags | Last::CopiedIff2);
        let xy = (self.a | alu::flag(self.f, !fresh)) & XY;
        self.set_flags(self.f & SIGN_ZERO_PARITY | xy | flags);
    }

    // Jumps

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.pc = address;
        self.cpu.memptr = address;
    }

    /// The hints here and in [`Self::jr`] keep these as branches of the host's, which it predicts
    /// better than it does the next opcode after a conditional move.
    #[inline(always)]
    pub fn jp(&mut self, taken: bool) {
        self.cpu.memptr = self.next_word();
        if taken {
            self.pc = self.cpu.memptr;
        } else {
            std::hint::cold_path();
        }
    }

    #[inline(always)]
    pub fn jr(&mut self, taken: bool) {
        let offset = self.next_byte() as i8;
        if taken {
            self.bus.internal(5);
            self.jump(self.pc.wrapping_add_signed(offset.into()));
        } else {
            std::hint::cold_path();
        }
    }

    #[inline(always)]
    pub fn djnz(&mut self) {
        self.bus.internal(1);
        self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
        self.jr(high(self.cpu.bc) != 0);
    }

    #[inline(always)]
    pub fn call(&mut self, taken: bool) {
        self.cpu.memptr = self.next_word();
        if taken {
            self.push(self.pc);
            self.pc = self.cpu.memptr;
        }
    }

    #[inline(always)]
    pub fn ret(&mut self) {
        let address = self.pop();
        self.jump(address);
    }

    #[inline(always)]
    pub fn ret_if(&mut self, taken: bool) {
        self.bus.internal(1);
        if taken {
            self.ret();
        }
    }

    #[inline(always)]
    pub fn rst(&mut self, opcode: u8) {
        self.bus.notice(Event::Restart(self.pc.wrapping_sub(1)));
        self.push(self.pc);
        self.jump(u16::from(opcode & 0x38));
    }

    // Ports and control

    #[inline(always)]
    pub fn in_a(&mut self) {
        let port = word(self.a, self.next_byte());
        self.a = self.bus.input(port);
        self.cpu.memptr = port.wrapping_add(1);
    }

    #[inline(always)]
    pub fn out_a(&mut self) {
        let (a, low) = (self.a, self.next_byte());
        self.bus.output(word(a, low), a);
        self.cpu.memptr = word(a, low.wrapping_add(1));
    }

    #[inline(always)]
    pub fn halt(&mut self) {
        self.cpu.halted = true;
        self.bus.notice(Event::Halted);
    }

    #[inline(always)]
    pub fn ei(&mut self) {
        (self.cpu.iff1, self.cpu.iff2) = (true, true);
        self.cpu.last = Last::Ei;
        self.bus.notice(Event::InterruptsEnabled);
    }

    /// In mode 0 the byte on the bus is taken to be an `RST`, as the CPC's &FF is.
    pub fn interrupt(&mut self) {
        if self.cpu.last == Last::CopiedIff2 {
            self.f &= !PARITY;
        }
        self.cpu.last = Last::Plain;
        (self.cpu.iff1, self.cpu.iff2, self.cpu.halted) = (false, false, false);
        self.fetches = self.fetches.wrapping_add(1);
        let data = self.bus.acknowledge();
        self.push(self.pc);
        let handler = match self.cpu.interrupt_mode {
            0 => u16::from(data & 0x38),
            1 => 0x38,
            _ => self.read_word(word(self.cpu.i, data)),
        };
        self.jump(handler);
    }
}
