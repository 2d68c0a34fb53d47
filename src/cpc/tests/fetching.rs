//! The bus keeps its place in the code. What the processor obeys is still what is at PC just then.

use super::*;

const INC_A: u8 = 0x3C;
const DEC_A: u8 = 0x3D;
/// The PAL's configuration with bank 4 at &4000.
const SECOND_64K: u8 = 0xC4;

fn a_at_halt(mut cpc: Cpc) -> u8 {
    cpc.pass(LINE);
    assert!(cpc.cpu.halted);
    cpc.cpu.a
}

#[test]
fn an_instruction_can_overwrite_the_next() {
    let writers: [&[u8]; 4] = [
        &[0x70],                // LD (HL),B
        &[0xC5],                // PUSH BC
        &[0x35],                // DEC (HL)
        &[0xDD, 0xCB, 0, 0x86], // RES 0,(IX+0)
    ];
    for writer in writers {
        let mut cpc = running(CrtcType::default(), &[writer, &[DEC_A, HALT]].concat());
        let next = CODE + writer.len() as u16;
        (cpc.cpu.hl, cpc.cpu.ix, cpc.cpu.sp) = (next, next, next + 1);
        cpc.cpu.bc = u16::from(INC_A) << 8;
        assert_eq!(a_at_halt(cpc), 1, "{writer:02X?}");
    }
}

#[test]
fn an_output_can_page_out_the_next() {
    // OUT (C),C
    let mut cpc = running(CrtcType::default(), &[0xED, 0x49, DEC_A, HALT]);
    cpc.board.memory.ram_mut()[4 * BANK + 2..][..2].copy_from_slice(&[INC_A, HALT]);
    cpc.cpu.bc = GATE_ARRAY | u16::from(SECOND_64K);
    assert_eq!(a_at_halt(cpc), 1);
}

#[test]
fn an_instruction_can_lie_in_two_banks() {
    // NOP; NOP; LD IX,&1234; HALT
    let code = [0, 0, 0xDD, 0x21, 0x34, 0x12, HALT];
    for (edge, next_bank) in [(0x4000u16, 4), (0, 0)] {
        for split in 1..code.len() {
            let mut cpc = halted(CrtcType::default());
            cpc.out(GATE_ARRAY, SECOND_64K);
            cpc.cpu.pc = edge.wrapping_sub(split as u16);
            cpc.poke(cpc.cpu.pc, &code[..split]);
            let rest = &code[split..];
            cpc.board.memory.ram_mut()[next_bank * BANK..][..rest.len()].copy_from_slice(rest);
            cpc.pass(LINE);
            assert_eq!((cpc.cpu.ix, cpc.cpu.halted), (0x1234, true), "{split}");
        }
    }
}

#[test]
fn a_word_can_lie_in_two_banks() {
    // LD (&7FFF),HL; LD DE,(&7FFF); HALT
    let mut cpc = halted(CrtcType::default());
    cpc.poke(0x100, &[0x22, 0xFF, 0x7F, 0xED, 0x5B, 0xFF, 0x7F, HALT]);
    cpc.out(GATE_ARRAY, SECOND_64K);
    (cpc.cpu.pc, cpc.cpu.hl) = (0x100, 0x1234);
    cpc.pass(LINE);
    let ram = cpc.board.memory.ram();
    assert_eq!(
        (ram[5 * BANK - 1], ram[0x8000], cpc.cpu.de),
        (0x34, 0x12, 0x1234)
    );
}

#[test]
fn an_interrupt_can_overwrite_its_own_vector() {
    let mut cpc = halted(CrtcType::default());
    (cpc.cpu.interrupt_mode, cpc.cpu.i, cpc.cpu.sp) = (2, 0x80, 0x8101);
    cpc.take_interrupt();
    assert_eq!(cpc.cpu.pc, CODE);
}

/// Windows gives a program's first thread twice this.
#[test]
fn a_run_of_the_shortest_instructions_fits_in_half_a_megabyte_of_stack() {
    let mut cpc = running(CrtcType::default(), &[]);
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    let nops = move || {
        cpc.pass(Micros(50_000));
        cpc.cpu.pc
    };
    let end = thread.spawn(nops).unwrap().join().unwrap();
    assert_eq!(end, CODE.wrapping_add(50_000));
}
