//! Nothing is lost or misread in silence.

use crate::common::{Folder, utf16};

fn with_sources_and_disc() -> Folder {
    let folder = Folder::new();
    folder
        .write("a.bas", "10 PRINT \"HELLO\"\n")
        .write("z.bin", [0, 1, 2]);
    folder.succeeds("build a.bas -o a.dsk");
    folder
}

#[test]
fn an_output_does_not_replace_a_file_of_another_kind() {
    let folder = with_sources_and_disc();
    let test = "load \"a.bas\"\nuntil \"HELLO\"\n";
    folder
        .write("b.bas", "10 CLS\n")
        .write("notes", "mine\n")
        .write("1.test", test)
        .write("2.test", test);
    for (command, output) in [
        ("run --headless --wav b.bas", "b.bas"),
        ("run --headless --wav notes", "notes"),
        ("run --headless --save-state a.dsk", "a.dsk"),
        ("run --headless --tape-out a.dsk", "a.dsk"),
        ("test --junit 1.test 2.test", "1.test"),
        ("test --lcov b.bas", "b.bas"),
        ("tokenize a.bas -o b.bas", "b.bas"),
        ("disc get a.dsk A.BAS -o b.bas", "b.bas"),
        ("renum a.bas -o a.dsk", "a.dsk"),
    ] {
        let before = folder.read(output);
        folder.fails(command, "is not replaced by");
        assert!(folder.read(output) == before, "{command}");
    }
    folder
        .script("a.bas", "screenshot \"b.bas\"\n")
        .fails("is not replaced by");
}

#[test]
fn an_output_replaces_an_earlier_one_whatever_its_name() {
    let folder = with_sources_and_disc();
    folder
        .write("1.test", "load \"a.bas\"\nuntil \"HELLO\"\n")
        .write("old.dsk", "damaged");
    for command in [
        "test --junit report",
        "run --headless a.bas --wav sound",
        "tokenize a.bas -o A.OUT",
        "build a.bas -o old.dsk",
    ] {
        folder.succeeds(command);
        folder.succeeds(command);
    }
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = with_sources_and_disc();
    folder
        .gavial("disc put a.dsk - --ascii --as N.TXT", "one\n")
        .succeeds();
    assert_eq!(folder.succeeds("disc get a.dsk N.TXT -o -"), "one\r\n");
    folder.gavial("list -", "10 print 1").prints("10 PRINT 1\n");
    folder
        .gavial("run --headless -", "print 6*7")
        .prints(" 42\n");
    let wav = folder
        .command("run --headless --script - --wav -")
        .stdin(std::process::Stdio::null())
        .output();
    assert!(wav.unwrap().stdout.starts_with(b"RIFF") && !folder.has("-"));
}

#[test]
fn a_closed_pipe_hides_no_damage() {
    let folder = with_sources_and_disc();
    folder
        .write("big.bin", vec![1; 60_000])
        .succeeds("disc put a.dsk big.bin");
    folder.write("cut.dsk", &folder.read("a.dsk")[..30_000]);
    for command in ["disc check cut.dsk", "disc get cut.dsk BIG.BIN -o -"] {
        assert_eq!(
            folder.with_closed_pipe(command).status,
            Some(1),
            "{command}"
        );
    }
    assert_eq!(folder.with_closed_pipe("disc check a.dsk").status, Some(0));
}

#[test]
fn writers_at_the_same_time_all_keep_their_files() {
    let folder = with_sources_and_disc();
    let put = |number| {
        folder
            .command(&format!("disc put a.dsk z.bin --as Z{number}"))
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (0..12).map(put).collect();
    assert!(
        children
            .into_iter()
            .all(|mut child| child.wait().unwrap().success())
    );
    assert_eq!(folder.succeeds("disc ls a.dsk").lines().count(), 13);
}

#[test]
fn changing_a_disc_keeps_all_else_that_its_image_held() {
    let folder = with_sources_and_disc();
    let mut image = folder.read("a.dsk");
    image[0x22..0x30].copy_from_slice(b"Another maker ");
    image[256 + 39 * 0x1300 + 0x12..][..2].copy_from_slice(&[1, 1]);
    image.extend(b"Offset-Info\r\n\0\0\x01\x02");
    folder
        .write("a.dsk", &image)
        .succeeds("disc put a.dsk z.bin");
    folder
        .gavial(
            "run --headless --write --script - a.dsk",
            "until \"Ready\"\ntype \"save\\\"b\\n\"\nwait 4\n",
        )
        .succeeds();
    assert_eq!(folder.succeeds("disc ls a.dsk").lines().count(), 3);
    let after = folder.read("a.dsk");
    assert!(after[..512] == image[..512] && after[10_000..] == image[10_000..]);

    folder.succeeds("build a.bas -o a.hfe");
    let mut image = folder.read("a.hfe");
    image[16] = 7;
    folder
        .write("a.hfe", &image)
        .succeeds("disc put a.hfe z.bin");
    let after = folder.read("a.hfe");
    assert!(after[..1024] == image[..1024] && after[60_000..] == image[60_000..]);
    folder.succeeds_with("disc ls a.hfe", "Z.BIN");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = with_sources_and_disc();
    fs::hard_link(folder.path("a.dsk"), folder.path("twin.dsk")).unwrap();
    fs::set_permissions(folder.path("a.dsk"), PermissionsExt::from_mode(0o640)).unwrap();
    folder.succeeds("disc put a.dsk z.bin");
    folder.succeeds_with("disc ls twin.dsk", "Z.BIN");
    assert_eq!(
        folder
            .path("a.dsk")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
    symlink("later.dsk", folder.path("link.dsk")).unwrap();
    folder.succeeds("build a.bas -o link.dsk");
    assert!(folder.path("link.dsk").is_symlink() && folder.has("later.dsk"));
}

#[cfg(unix)]
#[test]
fn tests_in_a_linked_folder_are_run() {
    let (folder, other) = (with_sources_and_disc(), with_sources_and_disc());
    folder.write("ok.test", "load \"a.bas\"\nuntil \"HELLO\"");
    other.write("bad.test", "load \"a.bas\"\nuntil \"NOPE\" 1");
    std::os::unix::fs::symlink(other.path(""), folder.path("shared")).unwrap();
    std::os::unix::fs::symlink(folder.path(""), folder.path("loop")).unwrap();
    folder.fails("test", "1 passed, 1 failed");
}

#[test]
fn text_is_stored_as_ascii_or_draws_a_warning() {
    let folder = with_sources_and_disc();
    for (name, content) in [
        ("a.txt", &b"one\r\n\x1A\0\0\0\0"[..]),
        ("a.dat", &utf16("one\r\n")),
        ("a.csv", "\u{FEFF}one\r".as_bytes()),
    ] {
        assert_eq!(
            folder
                .write(name, content)
                .succeeds(&format!("build {name} -o b.dsk")),
            ""
        );
        assert_eq!(
            folder.succeeds(&format!("disc get b.dsk {name} -o -")),
            "one\r\n"
        );
    }
    folder
        .write("b.txt", "“it’s”\n\u{C}")
        .succeeds("build b.txt -o b.dsk");
    assert_eq!(
        folder
            .succeeds("disc get b.dsk b.txt --keep-header -o -")
            .trim_end_matches('\x1A'),
        "\"it's\"\r\n\x0C"
    );
    for (name, content, what) in [
        ("b.dat", &b"one,\xA35\r\n"[..], "is text"),
        ("scores", b"one\n", "is text"),
        ("noext", b"10 CLS\n", "is a listing"),
        ("c.txt", b"o\0\0ne", "is not text"),
    ] {
        for command in [
            format!("build {name} -o b.dsk"),
            format!("disc put a.dsk {name}"),
        ] {
            folder.write(name, content).succeeds_with(&command, what);
        }
    }
    folder.succeeds("build a.bas -o a.cdt");
    folder.succeeds_with("build a.cdt -o b.dsk", "gavial convert");
}

#[test]
fn a_listing_that_may_be_misread_draws_a_finding() {
    let folder = with_sources_and_disc();
    for (content, code) in [
        (
            &b"10 PRINT \"\xC2\xA3\"\n20 PRINT \"\xA3\"\n"[..],
            "[encoding]",
        ),
        (b"10 REM A\x0B20 CLS\n", "[line-feed]"),
        (b"10 REM A\x0C20 CLS\n", "[line-feed]"),
        (b"10 CLS\r\n\x1A20 END\r\n\x1A", "[end-of-text]"),
    ] {
        folder
            .write("b.bas", content)
            .succeeds_with("lint b.bas", code);
    }
    for content in [
        "10 CLS\u{2028}20 END",
        "10 CLS\u{85}20 END",
        "10 CLS\r\n20 END\r\n\x1A0 CLS\r\n20 E",
    ] {
        assert_eq!(
            folder.write("b.bas", content).succeeds("list b.bas"),
            "10 CLS\n20 END\n"
        );
    }
}
