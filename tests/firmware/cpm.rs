//! `|CPM`: a boot sector of a game's kind, and a stand-in for CP/M 2.2 that calls the BIOS.

use gavial::Machine;

use crate::bench::code_at;
use crate::common::Roms;
use crate::formats::{SYSTEM_FORMAT, formatted};
use crate::on_both_rom_sets;
use crate::setups::setups;

on_both_rom_sets! {
    a_boot_sector_loads_more_through_the_extended_jumpblock,
    a_blank_boot_sector_is_not_started,
    the_system_is_loaded_and_reads_and_writes_records,
}

const SECTOR: usize = 512;
/// The CCP starts in the eighth sector.
const SYSTEM_START: usize = 7 * SECTOR;
const RESULTS: u16 = 0x4000;

fn booted(roms: Roms, content: &[u8]) -> impl Iterator<Item = Machine> {
    setups(roms).map(move |setup| {
        let mut machine = setup.boot().unwrap();
        machine
            .insert_disc(formatted(SYSTEM_FORMAT, content))
            .unwrap();
        machine.type_text("|CPM\n").unwrap();
        machine
    })
}

fn results(machine: &Machine, count: u16) -> Vec<u8> {
    (RESULTS..RESULTS + count)
        .map(|at| machine.peek(at))
        .collect()
}

fn a_boot_sector_loads_more_through_the_extended_jumpblock(roms: Roms) {
    // It uses the second registers with interrupts on, which only a CP/M program may.
    let mut content = code_at(
        0x100,
        "ld (&4002),sp; ld de,0; ld c,&42; ld hl,&5000; call &BE89; ld a,(&5000); ld (&4004),a
         exx; ld bc,&1234; exx; halt; halt
         exx; ld (&4000),bc; exx; ld a,'!'; call &BE9B; dw &BB5A; jr $",
    );
    content.resize(SECTOR, 0);
    content.push(0x77);
    for mut machine in booted(roms, &content) {
        machine.wait_for("!", 9.0).unwrap();
        assert_eq!(results(&machine, 5), [0x34, 0x12, 0x33, 0xAD, 0x77]);
    }
}

fn a_blank_boot_sector_is_not_started(roms: Roms) {
    for mut machine in booted(roms, &[]) {
        machine.wait_for("Failed to load boot sector", 9.0).unwrap();
    }
}

fn the_system_is_loaded_and_reads_and_writes_records(roms: Roms) {
    let mut content = code_at(
        0x100,
        "push bc; ld hl,ahead; ld a,&FF; call &BEA4; pop hl; inc hl; inc hl; inc hl; jp (hl)
ahead: db 1,'k'",
    );
    content.resize(SYSTEM_START, 0);
    // Writes the first record of the CCP to track 5, record 6, then reads that and its neighbour.
    content.extend(code_at(
        0x9700,
        "jp start; ds &359
bios equ &AD00
start: ld sp,&200; ld hl,(1); ld (&4000),hl; ld hl,(6); ld (&4002),hl
         ld c,0; ld e,0; call bios+27; ld de,10; add hl,de; ld e,(hl); inc hl; ld d,(hl)
         ld a,(de); ld (&4004),a
         ld bc,5; call bios+30; ld bc,6; call bios+33; ld bc,&9700; call bios+36
         ld c,1; call bios+42; ld (&4005),a
         ld bc,&5000; call bios+36; ld bc,0; call bios+30; call bios+39
         ld bc,5; call bios+30; call bios+39; ld a,(&5000); ld (&4006),a
         ld bc,7; call bios+33; call bios+39; ld a,(&5000); ld (&4007),a
         call bios+9; ld c,a; call bios+12; call bios+9; ld c,a; call bios+12; jr $",
    ));
    for mut machine in booted(roms, &content) {
        machine.wait_for("k", 15.0).unwrap();
        machine.type_text("z").unwrap();
        machine.wait_for("kz", 1.0).unwrap();
        let records_per_track = 36;
        let expected = [0x03, 0xAD, 0x06, 0x9F, records_per_track, 0, 0xC3, 0xE5];
        assert_eq!(results(&machine, 8), expected);
    }
}
