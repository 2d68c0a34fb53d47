//! The processor on 64 KB of flat RAM, with no wait states.

mod exerciser;
mod interrupts;
mod second_opinion;
mod vectors;

use std::path::PathBuf;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::{Bus, ByteOrder, Event, System, Z80};

/// The folder that an environment variable names, for a test that is ignored unless it is asked for.
pub(crate) fn required_data(variable: &str) -> PathBuf {
    let folder = std::env::var_os(variable);
    folder
        .unwrap_or_else(|| panic!("{variable} is not set"))
        .into()
}

/// What may stand before an opcode.
pub(crate) const PREFIXES: [&[u8]; 7] = [
    &[],
    &[0xCB],
    &[0xED],
    &[0xDD],
    &[0xFD],
    &[0xDD, 0xCB, 0x7F],
    &[0xFD, 0xCB, 0x80],
];

/// The main registers at random, with room for an instruction at PC.
pub(crate) fn random_registers(random: &mut ChaCha8Rng) -> Z80 {
    let [af, bc, de, hl, ix, iy, sp, memptr]: [u16; 8] = random.random();
    let pc = random.random_range(0..0xFFF0);
    let mut cpu = Z80 {
        bc,
        de,
        hl,
        ix,
        iy,
        sp,
        pc,
        memptr,
        ..Z80::default()
    };
    cpu.set_af(af);
    cpu
}

pub(crate) struct FlatBus {
    pub ram: Box<[u8; 0x1_0000]>,
    pc: u16,
    /// In this run.
    fetches: u8,
    t_states: u64,
    /// Runs go on until then.
    deadline: u64,
    /// While kept: the T-state and the kind of each strobe, `r`, `w`, `i` or `o`.
    pub strobes: Option<Vec<(u64, char)>>,
    /// What any port gives. Without it, the high byte of its address.
    port_value: Option<u8>,
    outputs: Vec<(u16, u8)>,
    interrupt_vector: u8,
}

impl FlatBus {
    pub fn holding(address: u16, bytes: &[u8]) -> Self {
        let mut ram = Box::new([0; 0x1_0000]);
        ram[address.into()..][..bytes.len()].copy_from_slice(bytes);
        Self {
            ram,
            pc: 0,
            fetches: 0,
            t_states: 0,
            deadline: 0,
            strobes: None,
            port_value: None,
            outputs: Vec::new(),
            interrupt_vector: 0xFF,
        }
    }

    #[inline(always)]
    fn cycle(&mut self, kind: char, strobe_at: u64, t_states: u64) {
        if let Some(strobes) = &mut self.strobes {
            note(strobes, self.t_states + strobe_at, kind);
        }
        self.t_states += t_states;
    }

    /// One instruction, with any prefixes that do nothing.
    fn step(&mut self, cpu: &mut Z80) {
        self.run(cpu);
        while cpu.last == super::Last::Prefix {
            self.run(cpu);
        }
    }

    pub fn run(&mut self, cpu: &mut Z80) {
        (self.pc, self.fetches) = (cpu.pc, 0);
        super::run(cpu, self, ());
    }

    fn interrupt(&mut self, cpu: &mut Z80) {
        (self.pc, self.fetches) = (cpu.pc, 0);
        cpu.interrupt(self);
    }
}

/// This bus keeps its own position.
impl System for FlatBus {
    type Position = ();

    fn bus(&mut self, (): ()) -> impl Bus<Position = ()> {
        self
    }
}

#[cold]
fn note(strobes: &mut Vec<(u64, char)>, at: u64, kind: char) {
    strobes.push((at, kind));
}

impl Bus for &mut FlatBus {
    type Position = ();

    fn fetch(&mut self) {
        self.fetches = self.fetches.wrapping_add(1);
        self.cycle('r', 1, 4);
        self.pc = self.pc.wrapping_add(1);
    }

    fn read_operand(&mut self) -> u8 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        self.read(address)
    }

    /// If this is inlined, Rust 1.95 compiles `LD L,(HL)` for x86-64 so that it clears H.
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle('r', 1, 3);
        self.ram[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycle('w', 1, 3);
        self.ram[usize::from(address)] = value;
    }

    fn write_word(&mut self, address: u16, value: u16, order: ByteOrder) {
        let [low, high] = value.to_le_bytes();
        let mut bytes = [(address, low), (address.wrapping_add(1), high)];
        if matches!(order, ByteOrder::HighFirst) {
            bytes.reverse();
        }
        for (address, byte) in bytes {
            self.write(address, byte);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.cycle('i', 2, 4);
        self.port_value.unwrap_or((port >> 8) as u8)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.cycle('o', 2, 4);
        self.outputs.push((port, value));
    }

    fn internal(&mut self, t_states: u8) {
        self.t_states += u64::from(t_states);
    }

    fn acknowledge(&mut self) -> u8 {
        self.t_states += 6;
        self.interrupt_vector
    }

    fn upcoming(&self) -> u8 {
        self.ram[usize::from(self.pc)]
    }

    fn go(&mut self, address: u16) {
        self.pc = address;
    }

    fn pc(&self) -> u16 {
        self.pc
    }

    fn fetches(&self) -> u8 {
        self.fetches
    }

    fn position(&self) {}

    fn now(&self) -> u64 {
        self.t_states
    }

    fn end_instruction(&mut self) -> bool {
        self.t_states < self.deadline
    }

    fn notice(&mut self, event: Event) {
        if event == Event::Halted {
            self.deadline = 0;
        }
    }
}
