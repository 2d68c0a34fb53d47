//! Disc images.

use crate::common::Folder;
use crate::{names, pattern};

/// Where the directory's first sector is in an image of ours, in DATA format.
const DIRECTORY: usize = 0x200;

fn with_disc() -> Folder {
    let folder = Folder::new();
    folder.succeeds("disc new a.dsk");
    folder
}

/// A disc with the files A and B, of 3 KB each, whose directory `change` then edits.
fn with_directory(change: impl FnOnce(&mut [u8])) -> Folder {
    let folder = Folder::new();
    folder
        .write("a", pattern(2900))
        .write("b", pattern(2901))
        .succeeds("build a b -o a.dsk");
    let mut image = folder.read("a.dsk");
    change(&mut image[DIRECTORY..]);
    folder.write("a.dsk", image);
    folder
}

#[test]
fn the_games_disc_is_standard_and_always_the_same() {
    let folder = Folder::new();
    assert_eq!(
        folder.succeeds("build -o a.dsk") + &folder.succeeds("build -o b.dsk"),
        ""
    );
    assert!(
        folder
            .read("a.dsk")
            .starts_with(b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n")
    );
    assert_eq!(folder.read("a.dsk"), folder.read("b.dsk"));
    assert_eq!(
        names(&folder.succeeds("disc ls a.dsk")),
        [
            "CASSE.BAS",
            "CASSE.BIN",
            "DISC.BAS",
            "ELEUSIS.BAS",
            "JS49.BAS"
        ]
    );
    folder.succeeds_with("disc check a.dsk", "no damage");
}

#[test]
fn put_then_get_gives_the_same_bytes_at_every_border() {
    let folder = Folder::new();
    for format in ["data", "system", "ibm"] {
        folder.succeeds(&format!("disc new a.dsk --force --format {format}"));
        for length in [
            0, 1, 127, 128, 129, 896, 897, 1024, 16256, 16257, 16384, 32641, 70000,
        ] {
            folder
                .write("in", pattern(length))
                .succeeds("disc put a.dsk in --force");
            folder.succeeds("disc get a.dsk in -o out");
            assert!(
                folder.read("out") == pattern(length),
                "{length} bytes in {format}"
            );
        }
    }
}

#[test]
fn a_header_is_made_kept_or_changed_as_asked() {
    let folder = with_disc();
    folder
        .write("code.bin", "abc")
        .succeeds("disc put a.dsk code.bin --load &8000 --exec 0x8001");
    folder.succeeds("disc get a.dsk CODE.BIN --keep-header -o headed");
    folder.succeeds("disc put a.dsk headed --as kept");
    folder.succeeds("disc put a.dsk headed --as 3:moved --load 256");
    let expected = "\
CODE.BIN          3  binary, load &8000, exec &8001
KEPT.             3  binary, load &8000, exec &8001
MOVED.            3  binary, load &0100, exec &8001, user 3
";
    assert_eq!(folder.succeeds("disc ls a.dsk"), expected);
}

#[test]
fn ascii_is_stored_with_crlf_and_an_end_mark() {
    let folder = with_disc();
    folder
        .write("a.txt", "\u{FEFF}£1\ntwo\r\n")
        .succeeds("disc put a.dsk a.txt --ascii");
    folder.succeeds("disc get a.dsk a.txt --keep-header -o stored");
    assert!(folder.read("stored").starts_with(b"\xA31\r\ntwo\r\n\x1A"));
    folder.succeeds("disc get a.dsk a.txt -o text");
    assert_eq!(folder.read("text"), b"\xA31\r\ntwo\r\n");
}

#[test]
fn what_cannot_be_done_leaves_the_disc_as_it_was() {
    let folder = with_disc();
    folder
        .write("big", pattern(100_000))
        .write("huge", pattern(190_000))
        .write("much-too-long", "x");
    folder.succeeds("disc put a.dsk big");
    let before = folder.read("a.dsk");
    for (command, cause) in [
        ("disc put a.dsk big", "already"),
        ("disc put a.dsk big --as other", "the disc is full"),
        ("disc put a.dsk huge --as big --force", "the disc is full"),
        ("disc put a.dsk much-too-long", "more than 8 characters"),
        ("disc put a.dsk a.dsk", "both an input and the output"),
        (
            "disc get a.dsk big -o a.dsk",
            "both an input and the output",
        ),
        ("disc rm a.dsk other", "is not on"),
        ("disc new a.dsk", "exists already"),
        ("build big ./big -o a.dsk", "the same name"),
        ("build big huge -o a.dsk", "the disc is full"),
        ("build a.dsk -o a.dsk", "both an input and the output"),
        ("build absent.bas -o a.dsk", "absent.bas"),
    ] {
        folder.fails(command, cause);
        assert!(folder.read("a.dsk") == before, "{command}");
    }
}

#[test]
fn the_directory_takes_64_files_and_an_erased_entry_is_used_again() {
    let folder = Folder::new();
    let sources: Vec<_> = (0..64).map(|it| format!("f{it}")).collect();
    for name in &sources {
        folder.write(name, name);
    }
    folder.succeeds(&format!("build {} -o a.dsk", sources.join(" ")));
    folder.fails("disc put a.dsk f0 --as more", "the directory is full");
    folder.succeeds("disc rm a.dsk f7");
    folder.succeeds("disc put a.dsk f0 --as more");
    assert!(!folder.succeeds("disc ls a.dsk").contains("F7."));
}

#[test]
fn other_tools_images_open() {
    let clean = include_str!("../language/inputs/clean.bas");
    let folder = Folder::new();
    for image in [
        &include_bytes!("discs/other-signature.dsk")[..],
        include_bytes!("discs/unformatted-last-tracks.dsk"),
    ] {
        assert_eq!(
            folder.write("a.dsk", image).succeeds("list a.dsk clean"),
            clean
        );
    }
    let said = folder
        .write("a.dsk", include_bytes!("discs/cut-short.dsk"))
        .succeeds("list a.dsk CLEAN.BAS");
    assert!(
        said.starts_with(clean) && said.contains("incomplete"),
        "{said}"
    );
    folder
        .write("a.dsk", include_bytes!("discs/starts-with-zeros.dsk"))
        .succeeds("disc get a.dsk LEVEL.DAT -o out");
    assert_eq!(folder.read("out").len(), 256);
}

#[test]
fn attributes_are_shown_and_read_only_is_respected() {
    let folder = with_directory(|directory| directory[9..11].fill(b' ' | 0x80));
    folder.succeeds_with("disc ls a.dsk", "read-only, hidden\n");
    folder.fails("disc rm a.dsk a", "read-only");
    folder.succeeds("disc rm a.dsk a --force");
    assert_eq!(names(&folder.succeeds("disc ls a.dsk")), ["B."]);
}

#[test]
fn a_name_is_neither_a_path_nor_a_control_code() {
    let folder = with_directory(|directory| {
        directory[1..9].copy_from_slice(b"../x\x1B[2J");
        directory[33..41].copy_from_slice(b"../x\x07[2J");
    });
    assert_eq!(
        names(&folder.succeeds("disc ls a.dsk")),
        ["../x␇[2J.", "../x␛[2J."]
    );
    folder.succeeds("disc get a.dsk --all -o out");
    assert_eq!(
        (folder.read("out/_.._x__2J"), folder.read("out/_.._x__2J~2")),
        (pattern(2901), pattern(2900))
    );
}

#[test]
fn check_explains_cross_links() {
    let folder = with_directory(|directory| directory[32 + 16] = directory[16]);
    folder.fails(
        "disc check a.dsk",
        "A. and B. are cross-linked: both claim block 2",
    );
}

#[test]
fn get_rescues_what_a_missing_sector_leaves() {
    let folder = with_directory(|_| ());
    let mut image = folder.read("a.dsk");
    // The second sector of track 0 is &C6, the second half of A's first kilobyte.
    image[0x118 + 8 + 2] = 0x99;
    folder.write("a.dsk", image).fails(
        "disc check a.dsk",
        "A. is damaged: track 0 has no whole sector &C6",
    );
    folder.fails("disc get a.dsk a -o out", "rescued");
    let mut expected = pattern(2900);
    expected[384..896].fill(0);
    assert_eq!(folder.read("out"), expected);
    folder.succeeds("disc get a.dsk b -o out");
}

#[test]
fn what_is_no_disc_or_is_over_the_limit_is_refused() {
    let folder = with_disc();
    folder
        .write("cut.dsk", &folder.read("a.dsk")[..100])
        .fails("disc ls cut.dsk", "cut short");
    folder
        .write("text.dsk", "10 END")
        .fails("disc ls text.dsk", "not a disc image");
    folder
        .write("big.dsk", vec![0; 17 << 20])
        .fails("disc ls big.dsk", "limit of 16 MB");
}

#[test]
fn an_hfe_holds_each_sector_in_mfm() {
    let folder = Folder::new();
    folder.succeeds("build -o a.hfe");
    let image = folder.read("a.hfe");
    assert!(image.starts_with(b"HXCPICFE\0\x28\x01\0\xFA\0"));
    let cells: Vec<u8> = image[1024..]
        .chunks(256)
        .step_by(2)
        .take(49)
        .flatten()
        .copied()
        .collect();
    let byte = |cells: &[u8]| {
        (0..8).fold(0, |byte, bit| {
            byte << 1 | cells[bit / 4] >> (bit % 4 * 2 + 1) & 1
        })
    };
    let track: Vec<u8> = cells.chunks(2).map(byte).collect();
    let count = |wanted: &[u8]| {
        track
            .windows(wanted.len())
            .filter(|it| *it == wanted)
            .count()
    };
    assert_eq!(count(b"\xA1\xA1\xA1\xFE\0\0"), 9);
    // With its CRC, as Python's binascii.crc_hqx gives it.
    assert_eq!(count(b"\xFE\0\0\xC1\x02\xDC\x3B"), 1);
    // The directory and the first file's header both start a sector so.
    assert_eq!(count(b"\xFB\0DISC    BAS"), 2);
}

#[test]
fn text_with_no_last_line_end_comes_back_at_its_length() {
    let folder = with_disc();
    folder
        .write("a.txt", "£1")
        .succeeds("disc put a.dsk a.txt --ascii");
    folder.succeeds("disc get a.dsk a.txt -o text");
    assert_eq!(folder.read("text"), b"\xA31");
}

#[test]
fn text_that_adds_up_like_a_header_has_none() {
    // Its first 67 bytes add up to &0D30, and "0" and CR follow.
    let text = format!("{}{}\r\n", "4".repeat(40), "0".repeat(28)).repeat(3);
    let folder = Folder::new();
    folder
        .write("map.txt", &text)
        .succeeds("build map.txt -o a.dsk");
    folder.succeeds("disc get a.dsk map.txt -o out");
    assert_eq!(folder.read("out"), text.as_bytes());
}

#[test]
fn a_source_that_is_shorter_than_its_header_says_draws_a_warning() {
    let folder = with_directory(|_| ());
    folder.succeeds("disc get a.dsk a --keep-header -o whole");
    folder.write("cut", &folder.read("whole")[..228]);
    for command in ["build cut -o b.dsk", "disc put a.dsk cut"] {
        let said = folder.succeeds(command);
        assert!(
            said.contains("gives 2900 bytes, and it holds 100"),
            "{said}"
        );
    }
}

#[test]
fn a_disc_of_another_machine_is_named_and_neither_read_nor_written() {
    let folder = Folder::new();
    folder
        .write("a.bas", "10 END")
        .succeeds("build a.bas -o a.dsk");
    // A larger format, with IBM's sector numbers.
    let mut image = folder.read("a.dsk");
    for track in image[0x100..].chunks_mut(0x1300) {
        (0..9).for_each(|sector| track[0x18 + 8 * sector + 2] -= 0xC0);
    }
    folder.write("a.dsk", &image);
    for command in ["disc ls a.dsk", "disc put a.dsk a.bas", "list a.dsk a"] {
        folder.fails(command, "the Spectrum +3 and the PCW");
    }
    assert!(folder.read("a.dsk") == image);
}

#[test]
fn one_kind_of_image_is_not_taken_for_another() {
    let folder = Folder::new();
    folder
        .write("a.bas", "10 END")
        .succeeds("build a.bas -o a.cdt");
    folder.succeeds("disc new a.hfe");
    assert!(folder.read("a.hfe").starts_with(b"HXCPICFE"));
    for (command, cause) in [
        ("lint a.hfe", "not a listing"),
        (
            "disc put a.cdt a.bas --ascii",
            "is a tape image, not a disc",
        ),
        ("disc new b.cdt", "the name of a tape"),
        ("lint a.cdt", "not a listing"),
    ] {
        folder.fails(command, cause);
    }
}

#[test]
fn a_file_of_any_user_number_can_be_put_and_had() {
    let folder = with_disc();
    let content = pattern(20_480);
    folder
        .write("part.ovl", &content)
        .succeeds("disc put a.dsk part.ovl --raw --as 128:PART.OVL");
    folder.succeeds_with("disc ls a.dsk", "PART.OVL      20480  no header, user 128");
    folder.succeeds("disc get a.dsk 128:part.ovl -o out");
    assert!(folder.read("out") == content);
    folder.succeeds("disc check a.dsk");
}
