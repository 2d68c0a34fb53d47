//! Tape images and recordings.

use crate::common::Folder;
use crate::{names, pattern};

#[test]
fn the_games_tape_has_its_files_in_the_order_in_which_they_load() {
    let folder = Folder::new();
    folder.succeeds("build -o a.dsk");
    for tape in ["a.cdt", "a.wav"] {
        folder.succeeds(&format!("build -o {tape}"));
        assert_eq!(
            names(&folder.succeeds(&format!("disc ls {tape}"))),
            ["DISC", "JS49", "ELEUSIS", "CASSE", "CASSE.BIN"]
        );
        assert_eq!(
            folder.succeeds(&format!("list {tape} casse")),
            folder.succeeds("list a.dsk casse")
        );
    }
}

#[test]
fn the_last_block_has_the_speed_a_trailer_and_a_pause() {
    let folder = Folder::new();
    for (flag, half_zero) in [("", 584), (" --baud 1000", 1167)] {
        folder
            .write("a.bas", "10 END")
            .succeeds(&format!("build a.bas -o a.cdt{flag}"));
        let image = folder.read("a.cdt");
        // Its id and fields, then a sync byte, a segment, a CRC and the trailer.
        let block = &image[image.len() - (19 + 1 + 256 + 2 + 4)..];
        let word = |at: usize| u16::from_le_bytes([block[at], block[at + 1]]);
        assert_eq!((block[0], word(7), word(14)), (0x11, half_zero, 2500));
        assert!(block.ends_with(&[0xFF; 4]));
    }
}

#[test]
fn ascii_files_around_a_block_long_come_back_whole() {
    let folder = Folder::new();
    folder.write(
        "count.bas",
        "10 OPENIN\"!A.TXT\":WHILE NOT EOF:LINE INPUT#9,a$:n=n+LEN(a$)+2:WEND:PRINT\"n=\";n",
    );
    for length in [2047, 2048, 2049] {
        let text = "123456\r\n".repeat(255) + &"x".repeat(length - 2042) + "\r\n";
        for medium in ["a.cdt", "a.dsk"] {
            folder
                .write("a.txt", &text)
                .succeeds(&format!("build count.bas a.txt -o {medium}"));
            folder.succeeds(&format!("disc get {medium} a.txt -o out"));
            assert!(
                folder.read("out") == text.as_bytes(),
                "{length} bytes on {medium}"
            );
            let screen = folder.succeeds(&format!("run --headless {medium}"));
            assert!(
                screen.contains(&format!("n= {length}")),
                "{medium}: {screen}"
            );
        }
    }
}

#[test]
fn a_tape_that_is_cut_short_or_damaged_says_so_and_gives_what_it_has() {
    let folder = Folder::new();
    folder
        .write("a.bin", pattern(5000))
        .succeeds("build a.bin -o a.cdt");
    let mut image = folder.read("a.cdt");
    folder
        .write("cut.cdt", &image[..3500])
        .fails("disc get cut.cdt a.bin -o out", "incomplete");
    assert_eq!(folder.read("out")[..2560], pattern(2560));
    image[3000] ^= 1;
    folder
        .write("bad.cdt", image)
        .fails("disc check bad.cdt", "block 2 cannot be read whole");
}

#[test]
fn what_a_tape_cannot_hold_is_refused() {
    let folder = Folder::new();
    folder
        .write("big", pattern(70_000))
        .fails("build big -o a.cdt", "64 KB");
    folder
        .write("seventeen-letters.bas", "10 END")
        .fails("build seventeen-letters.bas -o a.wav", "16 characters");
    folder.fails("build big -o a.tap", ".dsk, .hfe, .cdt, .csw or .wav");
    assert!(!folder.has("a.cdt") && !folder.has("a.wav"));
}

#[test]
fn what_the_machine_saves_becomes_an_image_with_that_file() {
    let folder = Folder::new();
    let script = "until \"Ready\"\ntype \"10 END\\nSAVE\\\"!mine\\n\"\nwait 20\n";
    for tape in ["a.cdt", "a.wav"] {
        folder.write("script", script).succeeds(&format!(
            "run --headless --model 464 --script script --tape-out {tape}"
        ));
        assert_eq!(folder.succeeds(&format!("list {tape} mine")), "10 END\n");
    }
    assert!(
        folder.read("a.cdt").len() < 1000,
        "the records are not stored as data"
    );
}
