//! The vectors test the processor on flat RAM. Each opcode is compiled a second time for the CPC's
//! bus, and this holds that copy to the first.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::z80::tests::{FlatBus, PREFIXES, random_registers};
use crate::z80::{Last, Z80};

const STATES_PER_OPCODE: usize = 12;

fn random_state(random: &mut ChaCha8Rng) -> Z80 {
    let mut cpu = random_registers(random);
    [cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt] = random.random::<[u16; 4]>();
    cpu.last = Last::ALL[random.random_range(0..Last::ALL.len())];
    cpu.set_r(random.random());
    cpu
}

#[test]
fn every_opcode_does_the_same_as_on_flat_ram() {
    let mut random = ChaCha8Rng::seed_from_u64(464);
    let mut cpc = halted(CrtcType::default());
    random.fill_bytes(cpc.board.memory.ram_mut());
    let mut flat = FlatBus::holding(0, cpc.ram());
    for (prefix, opcode) in PREFIXES
        .into_iter()
        .flat_map(|it| (0..=0xFF).map(move |n| (it, n)))
    {
        let code = [prefix, &[opcode]].concat();
        for _ in 0..STATES_PER_OPCODE {
            let mut cpu = random_state(&mut random);
            cpc.cpu = cpu;
            cpc.poke(cpu.pc, &code);
            flat.ram[cpu.pc.into()..][..code.len()].copy_from_slice(&code);
            flat.strobes = Some(Vec::new());
            flat.run(&mut cpu);
            // Only the CPC has chips at its ports.
            if flat
                .strobes
                .iter()
                .flatten()
                .any(|(_, kind)| "io".contains(*kind))
            {
                *flat.ram = *cpc.ram();
                continue;
            }
            cpc.run_processor(0);
            assert_eq!(cpc.cpu, cpu, "{code:02X?}");
        }
        assert!(cpc.ram() == &*flat.ram, "{code:02X?}");
    }
}
