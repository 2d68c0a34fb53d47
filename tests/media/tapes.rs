//! Tape images and recordings.

use crate::workshop::Workshop;
use crate::{names, pattern};

#[test]
fn the_games_tape_has_its_files_in_the_order_in_which_they_load() {
    let shop = Workshop::new();
    shop.succeeds("build -o a.dsk");
    for tape in ["a.cdt", "a.wav"] {
        shop.succeeds(&format!("build -o {tape}"));
        assert_eq!(
            names(&shop.succeeds(&format!("disc ls {tape}"))),
            ["DISC", "ELEUSIS", "CASSE", "CASSE.BIN"]
        );
        assert_eq!(
            shop.succeeds(&format!("list {tape} casse")),
            shop.succeeds("list a.dsk casse")
        );
    }
}

#[test]
fn the_last_block_has_the_speed_a_trailer_and_a_pause() {
    let shop = Workshop::new();
    for (flag, half_zero) in [("", 584), (" --baud 1000", 1167)] {
        shop.write("a.bas", "10 END")
            .succeeds(&format!("build a.bas -o a.cdt{flag}"));
        let image = shop.read("a.cdt");
        // Its id and fields, then a sync byte, a segment, a CRC and the trailer.
        let block = &image[image.len() - (19 + 1 + 256 + 2 + 4)..];
        let word = |at: usize| u16::from_le_bytes([block[at], block[at + 1]]);
        assert_eq!((block[0], word(7), word(14)), (0x11, half_zero, 2500));
        assert!(block.ends_with(&[0xFF; 4]));
    }
}

#[test]
fn ascii_files_around_a_block_long_come_back_whole() {
    let shop = Workshop::new();
    shop.write(
        "count.bas",
        "10 OPENIN\"!A.TXT\":WHILE NOT EOF:LINE INPUT#9,a$:n=n+LEN(a$)+2:WEND:PRINT\"n=\";n",
    );
    for length in [2047, 2048, 2049] {
        let text = "123456\r\n".repeat(255) + &"x".repeat(length - 2042) + "\r\n";
        for medium in ["a.cdt", "a.dsk"] {
            shop.write("a.txt", &text)
                .succeeds(&format!("build count.bas a.txt -o {medium}"));
            shop.succeeds(&format!("disc get {medium} a.txt -o out"));
            assert!(
                shop.read("out") == text.as_bytes(),
                "{length} bytes on {medium}"
            );
            let screen = shop.succeeds(&format!("run --headless {medium}"));
            assert!(
                screen.contains(&format!("n= {length}")),
                "{medium}: {screen}"
            );
        }
    }
}

#[test]
fn a_tape_that_is_cut_short_or_damaged_says_so_and_gives_what_it_has() {
    let shop = Workshop::new();
    shop.write("a.bin", pattern(5000))
        .succeeds("build a.bin -o a.cdt");
    let mut image = shop.read("a.cdt");
    shop.write("cut.cdt", &image[..3500])
        .fails("disc get cut.cdt a.bin -o out", "incomplete");
    assert_eq!(shop.read("out")[..2560], pattern(2560));
    image[3000] ^= 1;
    shop.write("bad.cdt", image)
        .fails("disc check bad.cdt", "block 2 cannot be read whole");
}

#[test]
fn what_a_tape_cannot_hold_is_refused() {
    let shop = Workshop::new();
    shop.write("big", pattern(70_000))
        .fails("build big -o a.cdt", "64 KB");
    shop.write("seventeen-letters.bas", "10 END")
        .fails("build seventeen-letters.bas -o a.wav", "16 characters");
    shop.fails("build big -o a.tap", ".dsk, .hfe, .cdt or .wav");
    assert!(!shop.has("a.cdt") && !shop.has("a.wav"));
}

#[test]
fn what_the_machine_saves_becomes_an_image_with_that_file() {
    let shop = Workshop::new();
    let script = "until \"Ready\"\ntype \"10 END\\nSAVE\\\"!mine\\n\"\nwait 20\n";
    for tape in ["a.cdt", "a.wav"] {
        shop.write("script", script).succeeds(&format!(
            "run --headless --model 464 --script script --tape-out {tape}"
        ));
        assert_eq!(shop.succeeds(&format!("list {tape} mine")), "10 END\n");
    }
    assert!(
        shop.read("a.cdt").len() < 1000,
        "the records are not stored as data"
    );
}
