//! From BASIC into a project's assembly, and back.

use crate::common::{Folder, Roms};
use crate::{Cpc, FREE_6128, each_model, on_both_rom_sets};

on_both_rom_sets! {
    steps_follow_the_assembly_source_and_pass_over_the_firmware,
    a_hang_shows_where_it_is_and_a_crash_is_run_back_from,
}

const ASSEMBLY: &str = "        org &9000
greet:  ld b,200
again:  call bump
        djnz again
        ld a,\"!\"
        call &BB5A
        ret
bump:   ld hl,count
        inc (hl)
        ret
hang:   call spin
spin:   jr spin
crash:  ld hl,0
        jp (hl)
count:  db 0
";

pub fn project(last_line: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "gavial.toml",
        "[[file]]\nsource = \"main.bas\"\n\n[[file]]\nsource = \"code.asm\"\n",
    );
    folder.write(
        "main.bas",
        format!("MEMORY &8FFF\nLOAD \"code.bin\"\nCALL code.greet\n{last_line}\n"),
    );
    folder.write("code.asm", ASSEMBLY);
    folder
}

#[track_caller]
fn printed(cpc: &Cpc, last_line: &str, script: &str) -> String {
    let outcome = cpc.gavial(project(last_line), "run --headless --script -", script);
    outcome.succeeds().out
}

fn steps_follow_the_assembly_source_and_pass_over_the_firmware(roms: Roms) {
    for cpc in each_model(roms) {
        let steps = [
            "until line main.bas:3",
            "step",
            "step",
            "step",
            "step out",
            "step",
            "step over",
            "back",
            "until line code.asm:6",
            "step",
            "step",
            "back",
        ];
        let script: String = steps
            .iter()
            .map(|step| format!("{step}\nwhere\n"))
            .collect();
        let printed = printed(&cpc, "PRINT 1", &script);
        let places = printed.lines().filter(|line| !line.starts_with(' '));
        let places: Vec<_> = places
            .map(|line| line.split(": ").next().unwrap())
            .collect();
        let expected = "main.bas:3 code.asm:2 code.asm:3 code.asm:8 code.asm:4 code.asm:3 code.asm:4 code.asm:10 \
        code.asm:6 code.asm:7 main.bas:4 main.bas:3";
        assert_eq!(places.join(" "), expected, "{printed}");
    }
}

fn a_hang_shows_where_it_is_and_a_crash_is_run_back_from(roms: Roms) {
    for cpc in each_model(roms) {
        let hang = printed(&cpc, "CALL code.hang", "wait 10\nwhere\n");
        let expected = "code.asm:12: &9015 spin: jr spin\n  called from code.asm:11: &9012 hang: call spin\n  called from main.bas:4: ";
        assert!(hang.starts_with(expected), "{hang}");
        let crash = cpc.gavial(project("CALL code.crash"), "debug --headless", "continue\n");
        crash.prints("the machine was reset in line 40\ncode.asm:14: &901A crash+3: jp (hl)\n");
    }
}

#[test]
fn interrupts_neither_count_as_hits_nor_come_between_steps() {
    let script = "until code bump hit 200\npeek &901B 1\nuntil change count\nregisters\nback change &901B\nwhere
        disassemble bump 3\nback code greet\nrepeat 1001 step\nwhere\n";
    let printed = printed(&FREE_6128, "PRINT 1", script);
    assert!(printed.starts_with("c7\nAF="), "{printed}");
    for expected in [
        "HL=901B",
        "PC=9011",
        "\ncode.asm:9: &9010 bump+3: inc (hl)\n",
        "bump:\n&900D  21 1B 90     ld hl,count             ; code.asm:8\n&9010  34  ",
        "\ncode.asm:5: &9007 again+5: ld a,&21\n",
    ] {
        assert!(printed.contains(expected), "{expected} in {printed}");
    }
}

#[test]
fn a_poke_of_basic_is_found_by_its_statement() {
    let listing = "10 POKE &9000,1\n20 a=1:POKE &9000,2:POKE &9000,2\n30 END\n";
    let printed = FREE_6128.printed(listing, "until end\nback change &9000\nwhere");
    assert_eq!(
        printed,
        "a.bas:2: 20 a=1:POKE &9000,2:POKE &9000,2\n                ^^^^^^^^^^^^\n"
    );
}
