//! Expansion ROMs and memory, as the command fits them and as the firmware finds them.

use crate::bench::machine_code;
use crate::common::{Folder, Roms};
use crate::on_both_rom_sets;
use crate::typing::type_lines;

on_both_rom_sets! {
    the_lowest_slot_answers_and_each_rom_takes_its_memory,
    a_rom_in_slot_7_replaces_the_disc_rom,
}

/// A background ROM that takes 16 bytes and signs on. `|SLOT` prints its slot's last digit.
const ROM: &str = r#"
        org &C000
        db 1,1,0,0
        dw names
        jp start
        jp slot
names:  db "TEST RO","M"+&80,"SLO","T"+&80,0
start:  push de
        ld de,-16
        add hl,de
        pop de
        ld a,"*"
        call &BB5A
        scf
        ret
slot:   call &B912
        add a,"0"
        jp &BB5A
"#;

fn folder_with_rom() -> Folder {
    let folder = Folder::new();
    folder.write("t.rom", machine_code(ROM));
    folder
}

fn the_lowest_slot_answers_and_each_rom_takes_its_memory(roms: Roms) {
    let folder = folder_with_rom().on(roms);
    for (model, himem) in [(464, 43863), (664, 42579), (6128, 42579)] {
        let media = format!("--model {model} --rom 5=t.rom --rom 2=t.rom");
        let steps = [("|SLOT:?HIMEM;6*7\n", "  42")];
        let screen = type_lines(&folder, &media, &steps);
        assert!(screen.contains(&format!("\n2 {himem}  42\n")), "{screen}");
    }
}

fn a_rom_in_slot_7_replaces_the_disc_rom(roms: Roms) {
    let folder = folder_with_rom().on(roms);
    let steps = [("|SLOT:|DISC\n", "Unknown command")];
    let screen = type_lines(&folder, "--rom 7=t.rom", &steps);
    assert!(screen.contains("\n7\n"), "{screen}");
}

#[test]
fn basic_reaches_every_bank_of_a_memory_expansion() {
    let folder = Folder::new();
    let each_bank = "FOR b=0 TO 31:OUT &7F00,&C4+(b AND 3)+8*(b\\4)";
    let mark = format!("MEMORY &3FFF:{each_bank}:POKE &4000,b:NEXT:?\"set\";1\n");
    let count = format!("{each_bank}:n=n-(PEEK(&4000)=b):NEXT:?\"banks\";n\n");
    for (flags, banks) in [
        ("--model 6128", 4),
        ("--model 464 --memory-expansion 64", 4),
        ("--model 664 --memory-expansion 256", 16),
        ("--model 6128 --memory-expansion 512", 32),
    ] {
        // A snapshot in between brings the expansion with it.
        let media = format!("{flags} --save-state s.sna");
        type_lines(&folder, &media, &[(&mark, "set 1")]);
        let script = format!("type {count:?}\nuntil \"banks {banks}\" 5");
        folder.script("s.sna", &script).succeeds();
    }
}

#[test]
fn a_snapshot_asks_for_the_rom_that_it_was_made_with() {
    let folder = folder_with_rom();
    folder.run("--rom 3=t.rom --save-state s.sna").succeeds();
    folder.run("s.sna").fails("--rom 3=FILE");
    let steps = [("|SLOT:?6*7\n", "3 42")];
    type_lines(&folder, "s.sna --rom 3=t.rom", &steps);
}

#[test]
fn what_cannot_be_fitted_is_explained() {
    let folder = folder_with_rom();
    folder.write("big.rom", [1; 0x8000]);
    for (arguments, message) in [
        ("--rom t.rom", "such as 5=maxam.rom"),
        ("--rom 32=t.rom", "t.rom: there is no ROM slot 32"),
        ("--rom 1=t.rom --rom 1=t.rom", "slot 1 is taken already"),
        ("--rom 1=big.rom", "big.rom: the image has 32768 bytes"),
        ("--rom 1=none.rom", "none.rom"),
        ("--memory-expansion 128", "64, 256 or 512 KB, not 128"),
    ] {
        let outcome = folder.run(arguments);
        let is_refused = matches!(outcome.status, Some(1 | 2));
        assert!(is_refused && outcome.err.contains(message), "{outcome:#?}");
    }
}
