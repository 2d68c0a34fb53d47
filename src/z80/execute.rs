//! What the unprefixed instructions do, machine cycle by machine cycle.

use super::alu::{self, CARRY, HALF, PARITY, SIGN_ZERO_PARITY, SUBTRACT, XY};
use super::operand::{Operand, Operation, Pair, high, word};
use super::running::Running;
use super::{Bus, ByteOrder, Event, Last};

impl<B: Bus> Running<'_, B> {
    // Loads

    #[inline(always)]
    pub fn ld(&mut self, to: Operand, from: Operand) {
        let value = self.get(from);
        self.set(to, value);
    }

    #[inline(always)]
    pub fn ld_a_from(&mut self, address: u16) {
        self.cpu.a = self.bus.read(address);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub fn ld_a_to(&mut self, address: u16) {
        self.bus.write(address, self.cpu.a);
        self.cpu.memptr = word(self.cpu.a, (address as u8).wrapping_add(1));
    }

    #[inline(always)]
    pub fn ld_a_absolute(&mut self) {
        let address = self.bus.read_operand_word();
        self.ld_a_from(address);
    }

    #[inline(always)]
    pub fn ld_absolute_a(&mut self) {
        let address = self.bus.read_operand_word();
        self.ld_a_to(address);
    }

    /// The word of `LD rr,(nn)`.
    #[inline(always)]
    pub fn load_word(&mut self) -> u16 {
        let address = self.bus.read_operand_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.read_word(address)
    }

    /// `LD (nn),rr`.
    #[inline(always)]
    pub fn store_word(&mut self, value: u16) {
        let address = self.bus.read_operand_word();
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write_word(address, value, ByteOrder::LowFirst);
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
        self.cpu.sp = self.cpu.sp.wrapping_sub(2);
        self.bus
            .write_word(self.cpu.sp, value, ByteOrder::HighFirst);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let value = self.bus.read_word(self.cpu.sp);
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
        let (a, carry) = (self.cpu.a, self.cpu.f & CARRY);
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
        let (value, flags) = change(self.get(operand), self.cpu.f);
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
        let (sum, flags) = alu::add_words(a, b, self.cpu.f);
        self.set_flags(flags);
        sum
    }

    /// `RLCA`, `RRCA`, `RLA` and `RRA`, which leave sign, zero and parity alone.
    #[inline(always)]
    pub fn rotate_a(&mut self, opcode: u8) {
        let (a, carry) = alu::shift(opcode >> 3, self.cpu.a, self.cpu.f);
        self.set_a_and_flags((a, self.cpu.f & SIGN_ZERO_PARITY | a & XY | carry));
    }

    #[inline(always)]
    pub fn cpl(&mut self) {
        let a = !self.cpu.a;
        self.set_a_and_flags((a, self.cpu.f & !XY | a & XY | HALF | SUBTRACT));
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
        let xy = (self.cpu.a | alu::flag(self.cpu.f, !fresh)) & XY;
        self.set_flags(self.cpu.f & SIGN_ZERO_PARITY | xy | flags);
    }

    // Jumps

    #[inline(always)]
    fn jump(&mut self, address: u16) {
        self.go(address);
        self.cpu.memptr = address;
    }

    #[inline(always)]
    pub fn jp(&mut self, taken: bool) {
        self.cpu.memptr = self.bus.read_operand_word();
        if taken {
            self.go(self.cpu.memptr);
        }
    }

    #[inline(always)]
    pub fn jr(&mut self, taken: bool) {
        let offset = self.bus.read_operand() as i8;
        if taken {
            self.bus.internal(5);
            self.jump(self.bus.pc().wrapping_add_signed(offset.into()));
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
        self.cpu.memptr = self.bus.read_operand_word();
        if taken {
            self.push(self.bus.pc());
            self.go(self.cpu.memptr);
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
        self.bus
            .notice(Event::Restart(self.bus.pc().wrapping_sub(1)));
        self.push(self.bus.pc());
        self.jump(u16::from(opcode & 0x38));
    }

    // Ports and control

    #[inline(always)]
    pub fn in_a(&mut self) {
        let port = word(self.cpu.a, self.bus.read_operand());
        self.cpu.a = self.bus.input(port);
        self.cpu.memptr = port.wrapping_add(1);
    }

    #[inline(always)]
    pub fn out_a(&mut self) {
        let (a, low) = (self.cpu.a, self.bus.read_operand());
        self.output(word(a, low), a);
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
            self.cpu.f &= !PARITY;
        }
        self.cpu.last = Last::Plain;
        (self.cpu.iff1, self.cpu.iff2, self.cpu.halted) = (false, false, false);
        self.cpu.fetches = self.cpu.fetches.wrapping_add(1);
        let data = self.bus.acknowledge();
        self.push(self.bus.pc());
        let handler = match self.cpu.interrupt_mode {
            0 => u16::from(data & 0x38),
            1 => 0x38,
            _ => self.bus.read_word(word(self.cpu.i, data)),
        };
        self.jump(handler);
    }
}
