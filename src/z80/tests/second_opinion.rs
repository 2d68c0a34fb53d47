//! Every opcode against the rustzx-z80 crate, from random states. This needs no outside data.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{FlatBus, PREFIXES, random_registers};
use crate::z80::Bus;

const SEED: u64 = 80;
const STATES_PER_OPCODE: usize = 12;

impl rustzx_z80::Z80Bus for FlatBus {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.ram[usize::from(address)]
    }
    fn write_internal(&mut self, address: u16, value: u8) {
        self.ram[usize::from(address)] = value;
    }
    fn wait_mreq(&mut self, _: u16, t_states: usize) {
        self.t_states += t_states as u64;
    }
    fn wait_no_mreq(&mut self, _: u16, t_states: usize) {
        self.t_states += t_states as u64;
    }
    fn wait_internal(&mut self, t_states: usize) {
        self.t_states += t_states as u64;
    }
    fn read_io(&mut self, port: u16) -> u8 {
        Bus::input(&mut &mut *self, port)
    }
    fn write_io(&mut self, port: u16, value: u8) {
        Bus::output(&mut &mut *self, port, value);
    }
    fn read_interrupt(&mut self) -> u8 {
        self.interrupt_vector
    }
    fn reti(&mut self) {}
    fn halt(&mut self, _: bool) {}
    fn int_active(&self) -> bool {
        false
    }
    fn nmi_active(&self) -> bool {
        false
    }
    fn pc_callback(&mut self, _: u16) {}
}

fn compare(code: &[u8], random: &mut ChaCha8Rng, buses: &mut [FlatBus; 2]) {
    let mut own = random_registers(random);
    let mut peer = rustzx_z80::Z80::default();
    let registers = &mut peer.regs;
    registers.set_af(own.af());
    registers.set_bc(own.bc);
    registers.set_de(own.de);
    registers.set_hl(own.hl);
    registers.set_ix(own.ix);
    registers.set_iy(own.iy);
    registers.set_sp(own.sp);
    registers.set_pc(own.pc);
    registers.set_mem_ptr(own.memptr);
    for bus in &mut *buses {
        bus.ram[own.pc.into()..][..code.len()].copy_from_slice(code);
    }

    let [ours, theirs] = buses;
    ours.step(&mut own);
    peer.emulate(theirs);

    let it = &peer.regs;
    assert_eq!(
        [
            own.af(),
            own.bc,
            own.de,
            own.hl,
            own.ix,
            own.iy,
            own.sp,
            own.pc
        ],
        [
            it.get_af(),
            it.get_bc(),
            it.get_de(),
            it.get_hl(),
            it.get_ix(),
            it.get_iy(),
            it.get_sp(),
            it.get_pc()
        ],
        "{code:02x?}, seed {SEED}"
    );
    assert_eq!(
        (ours.t_states, own.r()),
        (theirs.t_states, it.get_r()),
        "{code:02x?}"
    );
    assert!(ours.ram == theirs.ram, "{code:02x?}, seed {SEED}");
    assert_eq!(
        std::mem::take(&mut ours.outputs),
        std::mem::take(&mut theirs.outputs)
    );
}

#[test]
fn every_opcode_agrees_with_another_emulator() {
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let ram: Vec<u8> = (0..0x1_0000).map(|_| random.random::<u8>()).collect();
    let mut buses = [(); 2].map(|()| FlatBus::holding(0, &ram));
    for prefix in PREFIXES {
        for opcode in 0..=255 {
            // The two differ in where they leave PC after HALT, and in how they split prefixes.
            let is_plain = matches!(prefix, [] | [0xDD] | [0xFD]);
            if is_plain && matches!(opcode, 0x76 | 0xDD | 0xED | 0xFD) {
                continue;
            }
            for _ in 0..STATES_PER_OPCODE {
                compare(&[prefix, &[opcode]].concat(), &mut random, &mut buses);
            }
        }
    }
}
