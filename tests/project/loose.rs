//! Loose files, and a zip of them.

use crate::common::{Folder, zipped};

const LOADER: &str =
    "10 MEMORY &3FFF:LOAD\"part.bin\":OPENIN\"words.txt\":INPUT#9,a$:PRINT a$;PEEK(&4000)";
const FILES: [(&str, &str); 3] = [
    ("words.txt", "part is\n"),
    ("maze.bas", LOADER),
    ("part.bin", "*\0"),
];

fn loose() -> Folder {
    let folder = Folder::new();
    for (name, content) in FILES {
        folder.write(name, content);
    }
    folder
}

#[test]
fn run_and_test_take_what_build_takes() {
    let folder = loose();
    folder.succeeds_with("run --headless maze.bas part.bin words.txt", "part is 42");
    folder.succeeds_with("run --headless words.txt maze.bas part.bin", "part is 42");
    folder
        .write(
            "a.test",
            "load \"maze.bas\" \"part.bin\" \"words.txt\"\nuntil \"part is 42\"",
        )
        .succeeds("test");
}

#[test]
fn a_zip_of_loose_files_or_of_a_project_runs() {
    let folder = Folder::new();
    let extras = [
        ("README.md", "#"),
        ("__MACOSX/._maze.bas", "x"),
        ("a long name.txt", "x"),
    ];
    folder.write("a.zip", zipped(&[&FILES[..], &extras].concat()));
    folder.succeeds_with("run --headless a.zip", "part is 42");
    let project = [
        ("game/gavial.toml", "[[file]]\nsource = \"a.bas\""),
        ("game/a.bas", "REM @include \"lib/b.bas\""),
        ("game/lib/b.bas", "PRINT 6*7"),
    ];
    folder
        .write("b.zip", zipped(&project))
        .succeeds_with("run --headless b.zip", " 42\n");
    assert_eq!(folder.succeeds("list b.zip"), "10 PRINT 6*7\n");
}

#[test]
fn a_binary_is_given_its_addresses() {
    let folder = loose();
    folder.succeeds("build maze.bas part.bin --load &8000 --exec 0x8001 -o a.cdt");
    folder.succeeds_with("disc ls a.cdt", "load &8000, exec &8001");
    folder
        .write("other.bin", "\0")
        .fails("build part.bin other.bin --load 1 -o a.dsk", "there are 2");
    folder.write("code.bin", b"\x3E#\xCD\x5A\xBB\x18\xFE");
    folder.fails("run --headless code.bin", "nothing to start");
    folder
        .gavial(
            "run --headless code.bin --load 0x8000 --exec 0x8000 --script -",
            "until \"#\"\n",
        )
        .succeeds();
}

#[test]
fn loose_assembly_is_stored_as_it_is_with_a_warning() {
    let folder = Folder::new();
    folder
        .write("a.asm", " ret\n")
        .succeeds_with("build a.asm -o a.dsk", "gavial.toml");
    assert_eq!(folder.succeeds("disc get a.dsk A.ASM -o -"), " ret\n");
}

#[test]
fn too_many_sources_are_refused_before_all_are_read() {
    let folder = Folder::new();
    folder.write("big.bin", vec![0; 2 << 20]);
    folder.fails(
        &format!("build {}missing.bin -o a.dsk", "big.bin ".repeat(300)),
        "more than any disc or tape",
    );
}

#[test]
fn a_bas_behind_a_binarys_header_is_a_listing_if_it_holds_one() {
    let folder = Folder::new();
    for (content, kind) in [
        (&b"10 PRINT 1\r\n"[..], "BASIC"),
        (b"\x3E#\xC3\x5A\xBB", "binary"),
    ] {
        folder
            .write("a.bin", content)
            .succeeds("build a.bin --load 0x6000 --exec 0x6000 -o a.dsk");
        folder.succeeds("disc get a.dsk a.bin --keep-header -o a.bas");
        folder.succeeds("build a.bas -o b.dsk");
        folder.succeeds_with("disc ls b.dsk", kind);
    }
}
