//! The playground's requests.

use super::*;
use crate::Disc;
use crate::host::web::{genuine, page};

/// Each mark's kind, the text that it covers, and its message if it has one.
fn marks(model: &str, listing: &str) -> Vec<String> {
    let describe = |line: &str| {
        let [kind, row, start, end, message] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let [row, start, end] = [row, start, end].map(|it| it.parse::<usize>().unwrap());
        let text: Vec<u16> = listing
            .lines()
            .nth(row - 1)
            .unwrap()
            .encode_utf16()
            .collect();
        let text = String::from_utf16(&text[start..end]).unwrap();
        format!("{kind} {} {message}", text.trim())
            .trim()
            .to_owned()
    };
    let marks = toolkit_text(&format!("check {model}"), listing);
    marks.lines().map(describe).collect()
}

#[test]
fn tokens_and_findings_are_marked_where_they_stand() {
    let expected = [
        "label 10",
        "keyword print",
        "string \"£\"",
        "function LEN",
        "keyword GOTO",
        "label 50",
        "error 50 there is no line 50",
    ];
    assert_eq!(
        marks("6128", "10 print\"£\";LEN(a$):GOTO 50")[..6],
        expected[..6]
    );
    assert_eq!(marks("6128", "10 GOTO 50")[3], expected[6]);
    let labelled = marks("6128", "top:\nBORDER 1\nGOTO top");
    assert_eq!(labelled.iter().filter(|it| *it == "label top").count(), 2);
    assert_eq!(labelled.len(), 5, "{labelled:?}");
}

#[test]
fn the_model_chooses_the_basic() {
    let has_error = |model| {
        marks(model, "10 FILL 1")
            .iter()
            .any(|it| it.starts_with("error"))
    };
    assert!(has_error("464") && !has_error("664"));
}

#[test]
fn the_examples_have_no_finding_and_run_with_no_error() {
    let paths = std::fs::read_dir("tools/web/examples").unwrap();
    let listings: Vec<_> = paths
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap())
        .collect();
    assert!(!listings.is_empty());
    for listing in listings {
        assert_eq!(crate::lint(Model::Cpc464, &listing), []);
        let mut machine = crate::Setup::new(Model::Cpc464).boot().unwrap();
        let disc = ask_toolkit("dsk 464", &listing).unwrap();
        machine.insert_disc(Disc::from_dsk(&disc).unwrap()).unwrap();
        machine.run("PROGRAM").unwrap();
        machine.wait(5.0);
        machine.press("UP").unwrap();
        machine.wait(30.0);
        assert_eq!(machine.error(), None, "{listing}");
    }
}

#[test]
fn a_listing_that_cannot_be_stored_is_refused_with_its_place() {
    let refusal = ask_toolkit("dsk 6128", "10 CLS\n99999 END").unwrap_err();
    assert!(refusal.starts_with("program.bas:2: "), "{refusal}");
}

#[test]
fn a_stored_program_and_a_listing_in_utf_16_come_as_text() {
    let disc = Disc::from_dsk(&ask_toolkit("dsk 6128", "10 ?1").unwrap()).unwrap();
    let stored = disc.read("PROGRAM.BAS").unwrap();
    assert_eq!(toolkit_text("list 6128", stored), "10 PRINT 1\n");
    assert_eq!(
        toolkit_text("list 6128", b"\xFF\xFE1\0 \0?\0\r\0\n\0"),
        "1 ?\n"
    );
}

#[test]
fn a_rom_is_found_by_its_checksum_on_a_disc_and_on_a_tape() {
    use crate::media::file::File;
    use crate::media::filesystem::Format;
    use crate::media::header::Header;
    use crate::project::{self, Item};

    let rom: Vec<u8> = (0..0x8000).map(|n| (n / 97) as u8).collect();
    let file = File {
        header: Some(Header::binary(0x1000)),
        content: rom.clone(),
    };
    let items = [Item::new("SYSTEM.BIN", file)];
    let mut bundle = Bundle::read(&bundle_of_listing("10 REM")).unwrap();
    let mut on_tape = bundle.media.clone();
    on_tape.tape = project::tape(&items, 2000).unwrap().into();
    let disc = project::disc(&items, Format::Data).unwrap();
    bundle.media.discs.push(disc.into());
    for media in [&on_tape, &bundle.media] {
        let found = genuine::file_with_rom(media, &[crc32fast::hash(&rom[0x4000..])]);
        assert_eq!(found.as_deref(), Some("SYSTEM.BIN"));
    }
    assert!(page::write("", &bundle).is_ok());
}

#[test]
fn a_binary_is_started_as_in_a_window() {
    use crate::drive::autostart::Start;
    use crate::media::header::Header;

    // Its entry is outside it, so it is not the obvious file of a disc.
    let header = Header {
        entry: 0xBB06,
        ..Header::binary(0x8000)
    };
    let stored = header.join("CODE.BIN".parse().unwrap(), &[0xC9]);
    let bundle = Bundle::read(&bundle_of_file("6128", "code.bin", &stored)).unwrap();
    assert_eq!(bundle.start, Start::Command("run\"CODE.BIN".into()));
}
