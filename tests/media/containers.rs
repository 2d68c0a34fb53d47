//! Every command opens every container, and `convert` goes between them.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::common::{Folder, zipped};
use crate::names;

const LOADER: &str = "10 MEMORY &3FFF:LOAD\"!part\":RUN\"!game.bas\"\n";
const GAME: &str = "10 PRINT \"part is\";PEEK(&4000)\n";

fn built(outputs: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("game.bas", "10 PRINT \"it ran\"\n");
    for name in outputs {
        folder.succeeds(&format!("build game.bas -o {name}"));
    }
    folder
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn run_list_disc_and_test_take_the_same_things() {
    let folder = built(&["a.dsk", "a.hfe", "a.cdt", "a.csw"]);
    folder.write("a.dsk.gz", gzipped(&folder.read("a.dsk")));
    folder.write("a.zip", zipped(&[("folder/A.HFE", folder.read("a.hfe"))]));
    folder.write("a.m3u", "\u{FEFF}#EXTM3U\r\n\r\na.dsk.gz|Side A\r\n");
    folder.write("nameless", folder.read("a.cdt"));
    for name in ["a.hfe", "a.csw", "a.dsk.gz", "a.zip", "a.m3u", "nameless"] {
        folder.succeeds_with(&format!("run --headless {name}"), "it ran");
        assert_eq!(
            folder.succeeds(&format!("list {name} game")),
            "10 PRINT \"it ran\"\n"
        );
        folder.succeeds_with(&format!("disc check {name}"), "1 file, no damage");
        folder
            .write(
                "a.test",
                format!("load \"{name}\"\nrun \"game\"\nuntil \"it ran\""),
            )
            .succeeds("test");
    }
}

#[test]
fn the_program_in_a_snapshot_is_listed() {
    let folder = built(&[]);
    folder.succeeds("run --headless game.bas --save-state a.sna");
    assert_eq!(folder.succeeds("list a.sna"), "10 PRINT \"it ran\"\n");
    folder.script("--save-state b.sna", "wait 1\n").succeeds();
    folder.fails("list b.sna", "holds no BASIC program");
}

#[test]
fn what_is_not_supported_is_named_by_every_command() {
    let folder = Folder::new();
    for (name, content, what) in [
        (
            "game.bin",
            &b"RIFF\0\0\0\0AMS!cb00"[..],
            "a CPC Plus cartridge",
        ),
        ("game.ipf", b"CAPS\0\0\0\x0C", "IPF"),
        ("game.7z", b"7z\xBC\xAF\x27\x1C", "an archive"),
    ] {
        folder.write(name, content);
        for command in [
            "run --headless",
            "list",
            "lint",
            "disc ls",
            "convert -o a.dsk",
        ] {
            folder.fails(&format!("{command} {name}"), what);
        }
    }
}

#[test]
fn containers_that_hold_themselves_or_too_much_are_refused() {
    let folder = Folder::new();
    folder
        .write("a.m3u", "a.m3u")
        .fails("run --headless a.m3u", "too many archives or playlists");
    folder
        .write("b.m3u", "gone.dsk")
        .fails("run --headless b.m3u", "b.m3u: cannot read gone.dsk");
    folder
        .write("a.dsk.gz", gzipped(&vec![0; 17 << 20]))
        .fails("disc ls a.dsk.gz", "limit of 16 MB");
}

#[test]
fn a_disc_comes_back_from_an_hfe_and_a_tape_from_every_container() {
    let folder = built(&["a.dsk", "a.cdt"]);
    folder.succeeds("convert a.dsk -o b.hfe");
    folder.succeeds("convert b.hfe -o c.dsk");
    assert!(folder.read("c.dsk") == folder.read("a.dsk"));
    for step in ["a.cdt -o b.wav", "b.wav -o c.csw", "c.csw -o d.cdt"] {
        assert_eq!(folder.succeeds(&format!("convert {step}")), "");
    }
    folder.succeeds_with("run --headless d.cdt", "it ran");
}

#[test]
fn compressed_pulses_are_read_alone_and_in_a_cdt() {
    let folder = built(&["a.csw"]);
    let plain = folder.read("a.csw");
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&plain[32..]).unwrap();
    let (pulses, rate) = (encoder.finish().unwrap(), 44_100u32.to_le_bytes());
    folder.write(
        "b.csw",
        [
            &plain[..23],
            &[2, 0],
            &rate,
            &[0; 4],
            &[2, 0, 3],
            &[b' '; 19],
            &pulses,
        ]
        .concat(),
    );
    let length = (10 + pulses.len() as u32).to_le_bytes();
    folder.write(
        "b.cdt",
        [
            &b"ZXTape!\x1A\x01\x14\x18"[..],
            &length,
            &[0, 0],
            &rate[..3],
            &[2, 0, 0, 0, 0],
            &pulses,
        ]
        .concat(),
    );
    for name in ["b.csw", "b.cdt"] {
        assert_eq!(
            folder.succeeds(&format!("list {name} game")),
            "10 PRINT \"it ran\"\n"
        );
    }
}

#[test]
fn a_discs_files_go_on_a_tape_in_the_order_and_under_the_names_that_load_them() {
    let folder = Folder::new();
    folder
        .write("zorro.bas", LOADER)
        .write("game.bas", GAME)
        .write("part.bin", "*\0");
    folder.succeeds("build game.bas part.bin zorro.bas -o zorro.dsk");
    folder.succeeds("convert zorro.dsk -o a.cdt");
    let listed = folder.succeeds("disc ls a.cdt");
    assert_eq!(names(&listed), ["ZORRO", "PART", "GAME.BAS"]);
    folder.succeeds_with("run --headless --model 464 a.cdt", "part is 42");
    folder.succeeds("convert a.cdt -o b.dsk");
    folder.succeeds_with("run --headless b.dsk --start zorro", "part is 42");
}

#[test]
fn tape_names_that_do_not_fit_a_disc_are_shortened_and_kept_apart() {
    let folder = Folder::new();
    folder
        .write("adventure-1.bas", GAME)
        .write("adventure-2.bas", GAME);
    folder.succeeds("build adventure-1.bas adventure-2.bas -o a.cdt");
    let said = folder.succeeds("convert a.cdt -o a.dsk");
    assert!(
        said.contains("as ADVENTUR.BAS") && said.contains("as ADVENTU2.BAS"),
        "{said}"
    );
}

#[test]
fn recordings_are_read_in_the_forms_that_recorders_write() {
    let folder = built(&["a.wav"]);
    let levels: Vec<bool> = folder.read("a.wav")[44..]
        .iter()
        .map(|&it| it > 128)
        .collect();
    let samples = |high: &[u8], low: &[u8]| -> Vec<u8> {
        levels
            .iter()
            .flat_map(|&it| if it { high } else { low })
            .copied()
            .collect()
    };
    let words = |value: i16| samples(&value.to_le_bytes(), &(-value).to_le_bytes());
    let wav =
        |tag: u16, channels: u16, bits: u16, extra: &[u8], size: Option<u32>, data: Vec<u8>| {
            let mut format = [tag, channels, 44_100, 0, 0, 0, channels * bits / 8, bits]
                .map(u16::to_le_bytes)
                .concat();
            if tag == 0xFFFE {
                format.extend([&[22, 0, 24, 0, 0, 0, 0, 0, 1, 0][..], &[0; 14]].concat());
            }
            let sizes =
                [format.len() as u32, size.unwrap_or(data.len() as u32)].map(u32::to_le_bytes);
            [
                &b"RIFF\0\0\0\0WAVEfmt "[..],
                &sizes[0],
                &format,
                extra,
                b"data",
                &sizes[1],
                &data,
            ]
            .concat()
        };
    for (form, content) in [
        (
            "odd chunk",
            wav(1, 1, 16, b"bext\x01\0\0\0x\0", None, words(9000)),
        ),
        (
            "odd chunk, no padding",
            wav(1, 1, 16, b"LIST\x01\0\0\0x", None, words(9000)),
        ),
        (
            "from a pipe",
            wav(1, 1, 16, b"", Some(u32::MAX), words(9000)),
        ),
        ("never finished", wav(1, 1, 16, b"", Some(0), words(9000))),
        ("quiet", wav(1, 1, 16, b"", None, words(40))),
        (
            "double",
            wav(
                3,
                1,
                64,
                b"",
                None,
                samples(&0.5f64.to_le_bytes(), &(-0.5f64).to_le_bytes()),
            ),
        ),
        (
            "extensible, right only",
            wav(
                0xFFFE,
                2,
                24,
                b"",
                None,
                samples(&[0, 0, 0, 0, 0, 64], &[0, 0, 0, 0, 0, 192]),
            ),
        ),
        (
            "telephone",
            wav(7, 1, 8, b"", None, samples(&[0x90], &[0x10])),
        ),
    ] {
        assert!(
            folder
                .write("b.wav", content)
                .succeeds("disc ls b.wav")
                .contains("BASIC"),
            "{form}"
        );
    }
    folder
        .write("b.wav", wav(0x55, 1, 0, b"", None, vec![]))
        .fails("disc ls b.wav", "compressed");
}
