//! Whatever the sources hold, opening and building them gives a result or a message with a true place.

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::basic::Version;
use crate::basic::listing::Listing;
use crate::media::filesystem::Format;
use crate::media::image;
use crate::media::kind::FileKind;

/// Opens the first file, and builds what it holds.
fn try_all(files: &[(&str, &[u8])]) -> Option<Built> {
    let (path, mut messages) = (PathBuf::from(files[0].0), Messages::default());
    let files: MemoryFiles = files.iter().copied().collect();
    let settings = Settings::new(Version::V1_1, Purpose::Disc);
    let built = open(&files, &[path], &mut messages)
        .and_then(|mut it| it.build(&files, settings, &mut messages));
    for diagnostic in messages.diagnostics() {
        assert!(
            diagnostic
                .file
                .text
                .get(diagnostic.finding.span.clone())
                .is_some(),
            "{diagnostic:?}"
        );
    }
    built.ok().flatten()
}

fn text_of(words: &'static str) -> impl Strategy<Value = String> {
    let words: Vec<&str> = words.split('¦').collect();
    prop::collection::vec(prop::sample::select(words), 0..30).prop_map(|words| words.concat())
}

fn listing() -> impl Strategy<Value = String> {
    text_of(
        "\n¦\n¦\n¦\n¦ ¦ ¦:¦top¦top:\n¦low_1¦draw¦GOTO ¦IF a THEN ¦ ELSE ¦ON a GOSUB ¦,¦CLS¦PRINT ¦\"¦'¦é¦-¦(¦20¦\
         code.go¦code.¦REM @include \"b.bas\"\n¦REM @include \"a.bas\"¦REM @inks \"¦REM @symbols \"p\" ¦REM @accents\n¦\\{1}",
    )
}

fn manifest() -> impl Strategy<Value = String> {
    text_of(
        "\n¦\n¦[[file]]\n¦[[file]]\nsource = \"a.bas\"\n¦[file]¦source¦load¦mode¦model¦pause¦as¦ = ¦ = ¦\"a.bin\"¦\
         0x9000¦-1¦464¦true¦[¦]¦{¦}¦\"¦é¦\\¦&¦.",
    )
}

fn assembly() -> impl Strategy<Value = String> {
    text_of(
        "\n¦\n¦ ¦ org &9000\n¦go:¦ ld ¦a¦,¦(¦)¦hl¦ jr ¦go¦ db ¦\"é¦;¦ include \"code.asm\"¦ rept 9\n¦ endm\n¦ end ¦\r¦`",
    )
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6128),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A sound image of each kind.
fn images() -> Vec<Vec<u8>> {
    let file = item::program_file(&Listing::read(b"10 CLS", None, Version::V1_1).program);
    let items = [Item::new("A.BAS", file)];
    let (whole, tape) = (
        disc(&items, Format::Data).unwrap(),
        tape(&items, 2000).unwrap(),
    );
    let short = crate::Disc::from_tracks(1, whole.tracks()[..2].to_vec());
    let (mut csw, mut wav) = (Vec::new(), Vec::new());
    image::write_tape(FileKind::Csw, &tape, &mut csw).unwrap();
    image::write_tape(FileKind::Wav, &tape, &mut wav).unwrap();
    wav.truncate(2000);
    let hfe = image::write_disc(FileKind::Hfe, &short).value;
    let hfe_3 = [b"HXCHFEV3", &hfe[8..]].concat();
    vec![hfe, hfe_3, short.to_dsk(), csw, wav]
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn any_listings_and_assembly_give_plain_basic_or_findings(main in listing(), other in listing(), code in assembly()) {
        let manifest = b"[[file]]\nsource='a.bas'\n[[file]]\nsource='code.asm'";
        for code in [code.as_str(), " org &9000\ngo: ret"] {
            let files = [("gavial.toml", &manifest[..]), ("a.bas", main.as_bytes()), ("b.bas", other.as_bytes()), ("code.asm", code.as_bytes())];
            for compiled in try_all(&files).iter().flat_map(|built| &built.programs) {
                let text = compiled.listing.program.list(Version::V1_1);
                prop_assert!(!Listing::read(text.as_bytes(), None, Version::V1_1).is_refused(), "{text}");
                prop_assert_eq!(compiled.listing.locations.len(), compiled.listing.program.lines.len());
            }
        }
    }

    #[test]
    fn any_manifest_or_playlist_is_read_or_refused(text in manifest()) {
        for name in ["gavial.toml", "a.m3u"] {
            let built = try_all(&[(name, text.as_bytes()), ("a.bas", b"CLS"), ("a.bin", b"\0")]);
            prop_assert!(built.is_none_or(|built| !built.items.is_empty()));
        }
    }

    #[test]
    fn a_damaged_image_that_can_be_read_can_be_rewritten_unchanged(
        which in 0..5usize,
        changes in prop::collection::vec((prop_oneof![0..64usize, 256..600usize, 0..40_000usize], any::<u8>()), 0..6),
        length in prop_oneof![Just(usize::MAX), 0..30_000usize],
    ) {
        static IMAGES: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(images);
        let mut bytes = IMAGES[which].clone();
        bytes.truncate(length);
        for (at, value) in changes {
            bytes.get_mut(at).into_iter().for_each(|byte| *byte = value);
        }
        try_all(&[("image", &bytes)]);
        if let Ok(read) = image::read_disc(FileKind::by_signature(&bytes), &bytes) && read.loss.is_none() {
            prop_assert!(image::rewrite(&bytes, &read.value).unwrap().value == bytes);
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn any_picture_becomes_a_screen_with_no_more_inks_than_its_mode(
        (width, height) in (1..900u32, 1..40u32), seed: u32, mode in prop::sample::select(&Mode::ALL), dithers: bool,
    ) {
        let pixel = |x: u32, y: u32| ::image::Rgba(seed.wrapping_mul(x * 31 + y * 17 + 1).to_le_bytes());
        let converted = picture::convert(&::image::RgbaImage::from_fn(width, height, pixel), mode, dithers);
        prop_assert!(converted.inks.len() <= mode.pens());
        prop_assert!(mode.unpack(&converted.memory).iter().all(|&pen| usize::from(pen) < converted.inks.len()));
    }
}
