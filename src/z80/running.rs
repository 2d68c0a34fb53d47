//! A processor in the middle of an instruction: how it takes in code, and reaches its operands.

use super::operand::{Operand, Pair, high, word};
use super::{Bus, Last, Z80};

/// Lives for one instruction. All its methods are inlined, so its fields are the host's registers.
pub(super) struct Running<'a, B> {
    /// Every register but PC.
    pub cpu: &'a mut Z80,
    pub bus: B,
    pub pc: u16,
}

impl<B: Bus> Running<'_, B> {
    /// Ends the run, and returns the time.
    #[inline(always)]
    pub fn stop(self) -> u64 {
        self.cpu.pc = self.pc;
        self.bus.now()
    }

    /// Passes an opcode or a prefix.
    #[inline(always)]
    pub fn fetch(&mut self) {
        self.bus.fetch();
        self.cpu.fetches = self.cpu.fetches.wrapping_add(1);
        self.pc = self.pc.wrapping_add(1);
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        self.pc = self.pc.wrapping_add(1);
        self.bus.read_operand()
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let low = self.next_byte();
        word(self.next_byte(), low)
    }

    /// The next instruction is at this address.
    #[inline(always)]
    pub fn go(&mut self, address: u16) {
        self.pc = address;
        self.bus.go(address);
    }

    /// The output may page in another next opcode.
    #[inline(always)]
    pub fn output(&mut self, port: u16, value: u8) {
        self.bus.output(port, value);
        self.go(self.pc);
    }

    #[inline(always)]
    pub fn read_word(&mut self, address: u16) -> u16 {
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
            Operand::A => self.cpu.a,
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
            Operand::A => cpu.a = value,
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
            Pair::Af => word(self.cpu.a, self.cpu.f),
        }
    }

    #[inline(always)]
    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        match pair {
            Pair::Bc => self.cpu.bc = value,
            Pair::De => self.cpu.de = value,
            Pair::Hl => self.cpu.hl = value,
            Pair::Sp => self.cpu.sp = value,
            Pair::Af => (self.cpu.a, self.cpu.f) = (high(value), value as u8),
        }
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.cpu.last = Last::SetFlags;
    }

    #[inline(always)]
    pub fn set_a_and_flags(&mut self, (a, flags): (u8, u8)) {
        self.cpu.a = a;
        self.set_flags(flags);
    }

    #[inline(always)]
    pub fn is(&self, flag: u8) -> bool {
        self.cpu.f & flag != 0
    }
}
