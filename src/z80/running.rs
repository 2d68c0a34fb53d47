//! A processor in the middle of an instruction: how it takes in code, and reaches its operands.

use super::operand::{Operand, Pair, high, word};
use super::{Bus, Last, Z80};

/// Lives for one instruction. All its methods are inlined, so its fields are the host's registers.
pub(super) struct Running<'a, B> {
    /// The bus has PC, and what is to be added to R.
    pub cpu: &'a mut Z80,
    pub bus: B,
    /// Whether the instruction has set PC.
    pub jumped: bool,
}

impl<'a, B: Bus> Running<'a, B> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Z80, bus: B) -> Self {
        Self {
            cpu,
            bus,
            jumped: false,
        }
    }

    /// The next instruction is at this address.
    #[inline(always)]
    pub fn go(&mut self, address: u16) {
        self.bus.go(address);
        self.jumped = true;
    }

    /// Ends the run, and returns the time.
    #[inline(always)]
    pub fn stop(self) -> u64 {
        self.cpu.pc = self.bus.pc();
        self.cpu.skip_fetches(self.bus.fetches().into());
        self.bus.now()
    }

    /// The output may page in another next opcode.
    #[inline(always)]
    pub fn output(&mut self, port: u16, value: u8) {
        self.bus.output(port, value);
        self.bus.go(self.bus.pc());
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.cpu.r_top | self.cpu.fetches.wrapping_add(self.bus.fetches()) & 0x7F
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.cpu.set_r(value);
        self.cpu.fetches = value.wrapping_sub(self.bus.fetches());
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
            Operand::N => self.bus.read_operand(),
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
