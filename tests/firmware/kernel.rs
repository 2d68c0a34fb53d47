//! The kernel and the machine pack: ROMs, events and starting programs.

use gavial::Model;

use crate::bench::{Bench, CODE, DATA, benches, machine_code};
use crate::common::Roms;
use crate::entries::*;
use crate::on_both_rom_sets;
use crate::registers::ANY;
use crate::setups::setups;

on_both_rom_sets! {
    a_background_rom_gets_its_workspace_and_its_commands,
    a_started_program_can_walk_the_roms_to_another_place,
    a_program_that_fails_to_load_gives_basic_back,
    timer_events_come_at_their_rates,
    a_far_call_repairs_the_second_bc,
    the_user_restart_reaches_ram_from_either_rom_state,
    the_6128_switches_ram_banks,
}

/// Takes 256 bytes, and has a command that returns its workspace in HL.
const BACKGROUND_ROM: &str = "
        org &C000
        db 1,2,3,4
        dw names
        jp start
        jp where
names:  db 'TES','T'+&80,'WHER','E'+&80,0
start:  dec h
        scf
        ret
where:  push iy
        pop hl
        ret
";

fn a_background_rom_gets_its_workspace_and_its_commands(roms: Roms) {
    let mut image = machine_code(BACKGROUND_ROM);
    image.resize(0x4000, 0);
    for setup in setups(roms) {
        let mut bench = Bench::start(&setup.with_disc_rom(&image).unwrap());
        let probe = bench.call(KL_PROBE_ROM, ANY.bc(7));
        assert_eq!((probe.a, probe.hl), (1, 0x0302));
        let result = bench.command(b"WHERE", ANY);
        assert_eq!((result.hl, result.iy), (0xAB00, ANY.iy));
    }
}

fn a_started_program_can_walk_the_roms_to_another_place(roms: Roms) {
    for mut bench in benches(roms) {
        bench.load(&format!(
            "ld ({DATA}),de; ld ({DATA}+2),hl; ld ({DATA}+4),bc; ld hl,&7FFF; call {KL_ROM_WALK}; \
             ld ({DATA}+6),hl;stop: jr stop"
        ));
        bench.begin(MC_START_PROGRAM, ANY.hl(CODE).bc(0xFF));
        bench.machine.wait(1.0);
        let words = [0, 2, 4, 6].map(|offset| bench.word(DATA + offset));
        assert_eq!(words, [0x0040, 0xABFF, 0xB0FF, 0x7FFF - 0x504]);
        assert_eq!(bench.word(0xBE7D), 0x7B00, "the disc ROM's workspace");
    }
}

fn a_program_that_fails_to_load_gives_basic_back(roms: Roms) {
    for mut bench in benches(roms) {
        bench.load("or a; ret");
        bench.begin(MC_BOOT_PROGRAM, ANY.hl(CODE));
        bench.machine.wait_for("Ready", 3.0).unwrap();
        bench.assert_shows("*** PROGRAM LOAD FAILED ***");
    }
}

fn timer_events_come_at_their_rates(roms: Roms) {
    let block = DATA + 0x10;
    let count = format!("ld hl,({DATA}); inc hl; ld ({DATA}),hl; ret");
    // Asynchronous events with a near and a far address.
    for class in [0x81FF, 0x80FF] {
        for (entry, per_second) in [(KL_NEW_FAST_TICKER, 300), (KL_NEW_FRAME_FLY, 50)] {
            for mut bench in benches(roms) {
                bench.load(&count);
                bench.call(entry, ANY.hl(block).bc(class).de(CODE));
                let before = bench.word(DATA);
                bench.machine.wait(1.0);
                assert!((bench.word(DATA) - before).abs_diff(per_second) <= 1);
            }
        }
    }
}

fn a_far_call_repairs_the_second_bc(roms: Roms) {
    let spoil = "ld hl,spoil; ld c,&FF; call &1B; di; exx; push bc; exx; ei; pop bc; ret;\
                 spoil: di; exx; ld bc,&F601; exx; ret";
    for mut bench in benches(roms) {
        assert_eq!(bench.execute(spoil, ANY).bc, 0x7F8D);
    }
}

fn the_user_restart_reaches_ram_from_either_rom_state(roms: Roms) {
    for mut bench in benches(roms) {
        // INC D : RET
        bench.poke(0x0030, &[0x14, 0xC9]);
        let twice = format!("rst &30; call {KL_L_ROM_ENABLE}; rst &30; jp {KL_L_ROM_DISABLE}");
        assert_eq!(bench.execute(&twice, ANY.de(0)).de, 0x0200);
    }
}

fn the_6128_switches_ram_banks(roms: Roms) {
    for mut bench in benches(roms).filter(|bench| bench.machine.model() == Model::Cpc6128) {
        bench.poke(0x4000, &[1]);
        let source = format!(
            "ld a,4; call {KL_RAM_SELECT}; ld (hl),2; call {KL_RAM_SELECT}; ld e,(hl); ret"
        );
        let result = bench.execute(&source, ANY.hl(0x4000).de(0));
        assert_eq!((result.a, result.de), (4, 1));
    }
}

/// Amstrad's ROM survives this only if the program's own RAM happens to hold a way back.
#[test]
fn an_interrupt_mends_a_second_b_that_an_unpacker_has_counted_down() {
    for mut bench in benches(Roms::Free) {
        let source = "di; exx; ld b,0; exx; ei; halt; di; exx; ld a,b; exx; ei; ret";
        assert_eq!(bench.execute(source, ANY).a, 0x7F);
    }
}
