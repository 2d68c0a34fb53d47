//! Snapshots, and the ROMs that they need.

use crate::common::Folder;

const LOOK: &str = "clock\ncrc 0 65536\nscreen\n";
const HEADER: usize = 0x100;
const RAM: usize = 0x2_0000;

#[test]
fn a_resumed_run_goes_on_as_an_unbroken_one() {
    let folder = Folder::new();
    folder.write(
        "p.bas",
        "10 a=a+RND:PRINT a;TIME:SOUND 1,a MOD 99,2:GOTO 10",
    );
    for model in ["464", "6128"] {
        let unbroken = folder.script(
            &format!("p.bas --model {model}"),
            &format!("wait 1\nwait 2\n{LOOK}"),
        );
        folder
            .script(
                &format!("p.bas --model {model} --save-state s.sna"),
                "wait 1",
            )
            .succeeds();
        folder
            .script("s.sna", &format!("wait 2\n{LOOK}"))
            .prints(&unbroken.succeeds().out);
    }
}

#[test]
fn one_made_at_the_prompt_has_ended_already() {
    let folder = Folder::new();
    folder
        .write("p.bas", "10 PRINT 6*7")
        .run("p.bas --save-state s.sna")
        .prints(" 42");
    folder.run("s.sna --timeout 1").prints(" 42\nReady");
}

#[test]
fn the_wrong_roms_are_explained() {
    let folder = Folder::new();
    folder.run("--save-state s.sna").prints("Ready");
    folder
        .run("s.sna --model 664")
        .fails("made on the free ROMs of a 6128");

    folder.succeeds("roms export other");
    let mut rom = folder.read("other/cpc6128.rom");
    rom[0x3FFF] ^= 1;
    folder.write("other/cpc6128.rom", rom);
    folder
        .run("s.sna --roms other")
        .fails("s.sna: the snapshot was made on the free ROMs");

    // With no mark, and a jumpblock that leads elsewhere.
    let mut foreign = folder.read("s.sna")[..HEADER + RAM].to_vec();
    folder
        .write("same.sna", &foreign)
        .run("same.sna")
        .prints("Ready");
    foreign[HEADER + 0xBB01..HEADER + 0xBD37]
        .iter_mut()
        .step_by(3)
        .for_each(|low| *low ^= 1);
    let adapted = folder.write("foreign.sna", &foreign).run("foreign.sna");
    let note = "foreign.sna was made on other ROMs, and goes on with the free ones";
    assert!(adapted.err.contains(note), "{adapted:?}");
    adapted.prints("Ready");
}

#[test]
fn a_program_that_needs_no_rom_runs_on_any_until_it_calls_one() {
    let mut snapshot = vec![0; HEADER + 0x1_0000];
    let mut put = |at: usize, bytes: &[u8]| snapshot[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, b"MV - SNA");
    // Version 1, PC, the ROMs out of view, and 64 KB.
    put(0x10, &[1]);
    put(0x23, &[0x00, 0x40]);
    put(0x40, &[0x8D]);
    put(0x6B, &[64]);
    // Counts at &8000 for some seconds, then pages the firmware in and jumps into it.
    let count = [
        0x21, 0, 0x80, 0x0B, 0x78, 0xB1, 0x20, 0xFB, 0x34, 0xCB, 0x5E, 0x28, 0xF6,
    ];
    put(
        HEADER + 0x4000,
        &[
            &count[..],
            &[0x01, 0x89, 0x7F, 0xED, 0x49, 0xC3, 0x34, 0x12],
        ]
        .concat(),
    );
    let folder = Folder::new();
    folder.write("v1.sna", &snapshot);
    folder
        .script("v1.sna", "wait 1\npeek &8000 1\n")
        .prints("02");
    folder
        .script("v1.sna", "wait 9\n")
        .fails("give them with --roms");
    folder
        .write("cut.sna", &snapshot[..5000])
        .run("cut.sna")
        .fails("cut.sna: the snapshot is cut short");
}

#[test]
fn one_from_another_release_resumes_on_the_roms_that_it_carries() {
    let folder = Folder::new();
    folder.run("--save-state s.sna").prints("Ready");
    let mut snapshot = folder.read("s.sna");
    let find = |bytes: &[u8], text: &[u8]| {
        let found = bytes.windows(text.len()).rposition(|it| it == text);
        found.unwrap()
    };
    let banner = find(&snapshot, b"Free firmware");
    snapshot[banner..banner + 4].copy_from_slice(b"Past");
    let (roms, mark) = (find(&snapshot, b"GVRS") + 8, find(&snapshot, b"GVRM") + 10);
    let checksum = crc32fast::hash(&snapshot[roms..roms + 0xC000]);
    snapshot[mark..mark + 4].copy_from_slice(&checksum.to_le_bytes());

    // Saved again, it still carries them.
    folder
        .write("old.sna", snapshot)
        .run("old.sna --save-state again.sna")
        .prints("Ready");
    folder
        .script("again.sna", "type \"CALL 0\\n\"\nuntil \"Past firmware\" 5")
        .succeeds();
}
