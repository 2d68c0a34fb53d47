//! What no set of vectors covers. Expected values are from Zilog's manual and from Sean Young.

use super::FlatBus;
use crate::z80::Z80;
use crate::z80::alu::PARITY;

const EI: u8 = 0xFB;

fn enabled(interrupt_mode: u8) -> Z80 {
    Z80 {
        pc: 0x1000,
        sp: 0x8000,
        i: 0x20,
        iff1: true,
        iff2: true,
        interrupt_mode,
        ..Z80::default()
    }
}

#[test]
fn each_mode_calls_its_handler_in_its_time() {
    for (mode, vector, handler, t_states) in
        [(0, 0xD7, 0x10, 13), (1, 0, 0x38, 13), (2, 0xFF, 0x5678, 19)]
    {
        let (mut cpu, mut bus) = (enabled(mode), FlatBus::holding(0x20FF, &[0x78, 0x56]));
        bus.interrupt_vector = vector;
        bus.interrupt(&mut cpu);
        assert_eq!(
            (cpu.pc, cpu.memptr, bus.t_states),
            (handler, handler, t_states)
        );
        assert_eq!(bus.ram[cpu.sp.into()..][..2], [0x00, 0x10]);
        assert_eq!((cpu.iff1, cpu.iff2, cpu.r()), (false, false, 1));
    }
}

#[test]
fn none_is_taken_after_ei_or_a_lone_prefix() {
    let (mut cpu, mut bus) = (
        enabled(1),
        FlatBus::holding(0x1000, &[EI, EI, 0xDD, 0xFD, 0]),
    );
    let accepted = [(); 5].map(|()| {
        bus.run(&mut cpu);
        cpu.accepts_interrupt()
    });
    assert_eq!(accepted, [false, false, false, false, true]);
}

#[test]
fn a_halt_is_left_for_the_next_instruction() {
    let (mut cpu, mut bus) = (enabled(1), FlatBus::holding(0x1000, &[0x76]));
    bus.run(&mut cpu);
    assert!(cpu.halted);
    bus.interrupt(&mut cpu);
    assert!(!cpu.halted);
    assert_eq!(bus.ram[cpu.sp.into()..][..2], [0x01, 0x10]);
}

#[test]
fn one_taken_after_ld_a_i_clears_parity() {
    let (mut cpu, mut bus) = (enabled(1), FlatBus::holding(0x1000, &[0xED, 0x57]));
    bus.run(&mut cpu);
    assert_eq!(cpu.f & PARITY, PARITY);
    bus.interrupt(&mut cpu);
    assert_eq!(cpu.f & PARITY, 0);
}
