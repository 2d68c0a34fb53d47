//! What a binary finds when `RUN` starts it, whatever its size and wherever it came from.

use crate::bench::machine_code;
use crate::common::{Folder, Roms};
use crate::on_both_rom_sets;

on_both_rom_sets! {
    registers_inks_mode_and_motor_are_always_the_same,
}

/// Stops with its registers as they were. With interrupts off, nothing is put right later.
const PROGRAM: &str = " org &4000\n di\n jr $\n";
const SIZES: [usize; 4] = [3, 700, 2500, 5000];

/// What the snapshot's header has, and where.
const EXPECTED: [(&str, usize, &[u8]); 8] = [
    (
        "A, BC, DE and HL",
        0x12,
        &[0xFF, 0xFF, 0xB0, 0x40, 0, 0xFF, 0xAB],
    ),
    ("IY", 0x1F, &[0; 2]),
    ("SP and PC", 0x21, &[0xFA, 0xBF, 0x01, 0x40]),
    ("the second BC", 0x28, &[0x8D, 0x7F]),
    (
        "the first pens",
        0x2F,
        &[4, 10, 19, 12, 11, 20, 21, 13, 6, 30, 31, 7, 18, 25],
    ),
    ("the border", 0x3F, &[4]),
    ("the mode, the ROMs and the RAM", 0x40, &[0x8D, 0]),
    ("the disc's motor", 0x9C, &[0]),
];

/// A folder with a program of this size on `p.dsk`, and as the free ROMs save it on `p.cdt`.
fn with_program(size: usize) -> Folder {
    let mut program = machine_code(PROGRAM);
    program.resize(size, 0);
    let folder = Folder::new();
    folder.write("p.bin", program).succeeds("disc new p.dsk");
    folder.succeeds("disc put p.dsk p.bin --load 0x4000 --exec 0x4000");
    let save = format!(
        "MEMORY &3FFF:LOAD\"p\":|TAPE:SPEED WRITE 1:SAVE\"!p\",B,&4000,{size},&4000:?6*7\n"
    );
    let script = format!("until \"Ready\"\ntype {save:?}\nuntil \" 42\" 200");
    folder.script("p.dsk --tape-out p.cdt", &script).succeeds();
    folder
}

fn registers_inks_mode_and_motor_are_always_the_same(roms: Roms) {
    let media = [("p.dsk", "RUN\"p\n", 6), ("p.cdt", "|TAPE\nRUN\"!\n", 70)];
    for size in SIZES {
        let folder = with_program(size).on(roms);
        for model in [464, 664, 6128] {
            for (medium, keys, seconds) in media {
                let arguments = format!("--model {model} {medium} --save-state s.sna");
                let script = format!("until \"Ready\"\ntype {keys:?}\nwait {seconds}");
                folder.script(&arguments, &script).succeeds();
                let snapshot = folder.read("s.sna");
                for (name, at, expected) in EXPECTED {
                    let is_right = snapshot[at..].starts_with(expected);
                    assert!(is_right, "{name}: {size} bytes, {medium}, {model}");
                }
            }
        }
    }
}
