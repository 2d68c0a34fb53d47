//! The vectors test the processor on flat RAM. Each opcode is compiled a second time for the CPC's
//! bus, and this holds that copy to the first.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::z80::tests::FlatBus;
use crate::z80::{Last, Z80};

const STATES_PER_OPCODE: usize = 12;

fn random_state(random: &mut ChaCha8Rng) -> Z80 {
    let [af, bc, de, hl, ix, iy, sp, pc, memptr]: [u16; 9] = random.random();
    let [af_alt, bc_alt, de_alt, hl_alt]: [u16; 4] = random.random();
    let [a, f] = af.to_be_bytes();
    let last = Last::ALL[random.random_range(0..Last::ALL.len())];
    let (pc, fetches) = (pc.min(0xFFF0), random.random());
    Z80 {
        a,
        f,
        bc,
        de,
        hl,
        ix,
        iy,
        sp,
        pc,
        memptr,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        fetches,
        last,
        ..Z80::default()
    }
}

#[test]
fn every_opcode_does_the_same_as_on_flat_ram() {
    let mut random = ChaCha8Rng::seed_from_u64(464);
    let mut cpc = halted(CrtcType::default());
    random.fill_bytes(cpc.board.memory.ram_mut());
    let mut flat = FlatBus::holding(0, cpc.ram());
    let prefixes: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 0x7F],
        &[0xFD, 0xCB, 0x80],
    ];
    for (prefix, opcode) in prefixes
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
