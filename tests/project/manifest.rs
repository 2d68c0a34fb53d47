//! `gavial.toml`, and what lint knows of a project's files.

use crate::common::{Folder, utf16};
use crate::project;

const MANIFEST: &str = r#"name = "meteor"
model = 464

[[file]]
source = "src/main.bas"

[[file]]
source = "level1.bin"
as = "LEVEL.DAT"
load = 0x9000
exec = "&9001"

[[file]]
source = "names"
text = true
"#;

fn meteor() -> Folder {
    let main =
        "10 MEMORY &8FFF:LOAD\"!LEVEL.DAT\":frame=PEEK(&9000):PRINT frame ' a variable on a 464";
    let folder = project(
        &[],
        &[
            ("src/main.bas", main),
            ("level1.bin", "*"),
            ("names", "Ada\n"),
        ],
    );
    folder.write("gavial.toml", MANIFEST);
    folder
}

#[test]
fn each_file_is_stored_as_the_manifest_says_and_in_its_order() {
    let folder = meteor();
    assert_eq!(folder.succeeds("build -o a.cdt"), "");
    let rows = folder.succeeds("disc ls a.cdt");
    let rows: Vec<String> = rows
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        [
            "MAIN 77 BASIC",
            "LEVEL.DAT 1 binary, load &9000, exec &9001",
            "NAMES 5 ASCII"
        ]
    );
    folder.succeeds_with("run --headless --model 464 a.cdt", " 42\n");
}

#[test]
fn a_project_is_named_by_its_manifest_its_folder_or_nothing() {
    let folder = meteor();
    folder.succeeds("build -o 1.dsk");
    folder.succeeds("build . -o 2.dsk");
    folder.succeeds("build src/../gavial.toml -o 3.dsk");
    assert!(
        folder.read("1.dsk") == folder.read("2.dsk")
            && folder.read("1.dsk") == folder.read("3.dsk")
    );
    folder.succeeds_with("run --headless", " 42\n");
    folder.fails("lint --model 6128", "syntax");
    folder.fails("build src -o 4.dsk", "cannot read src");
}

#[test]
fn with_no_project_the_commands_do_as_they_did() {
    let folder = Folder::new();
    folder.rejects_usage("lint");
    folder.rejects_usage("run --watch");
    folder.succeeds("build -o a.dsk");
    folder.succeeds_with("disc ls a.dsk", "ELEUSIS.BAS");
}

#[test]
fn a_manifest_reads_the_same_however_it_was_saved() {
    let folder = meteor();
    folder.succeeds("build -o clean.dsk");
    let windows = [
        b"# m\xE9t\xE9ore\r\n",
        MANIFEST.replace('\n', "\r\n").as_bytes(),
    ]
    .concat();
    let backslash = MANIFEST.replace("\"src/main.bas\"", r"'src\main.bas'");
    for content in [
        utf16(MANIFEST),
        windows,
        backslash.into(),
        format!("```toml\n{}```\n", MANIFEST.replace(' ', "\u{A0}")).into(),
        format!("\u{FEFF}{MANIFEST}").into(),
    ] {
        folder
            .write("gavial.toml", content)
            .succeeds("build -o a.dsk");
        assert!(folder.read("a.dsk") == folder.read("clean.dsk"));
    }
}

#[test]
fn a_fault_in_the_manifest_is_told_with_its_place() {
    let folder = meteor();
    for (old, new, place, message) in [
        ("name =", "nmae =", "1:1", "is `name` meant?"),
        ("load =", "address =", "10:1", "unknown key `address`"),
        ("464", "465", "2:9", "464, 664 or 6128"),
        ("0x9000", "0x10000", "10:8", "an address from"),
        ("0x9000", "&9000", "10:8", "0x9000"),
        ("text = true", "mode = 1", "15:1", "no meaning"),
        ("source = \"names\"", "", "13:1", "no `source`"),
    ] {
        folder.write("gavial.toml", MANIFEST.replace(old, new));
        assert_eq!(
            folder.findings(""),
            [format!("error manifest gavial.toml:{place}")],
            "{new}"
        );
        folder.fails("run --headless", message);
    }
}

#[test]
fn lint_warns_of_a_file_that_will_not_be_there() {
    let warned = |line: &str, output: &str| {
        let folder = project(
            &[
                ("a.bas", &format!("10 {line}")),
                ("b.bas", "10 END"),
                ("c.bin", "\0"),
            ],
            &[],
        );
        folder
            .succeeds(&format!("build -o {output}"))
            .contains("missing-file")
    };
    for (line, on_disc, on_tape) in [
        ("RUN\"b\"", false, false),
        ("CHAIN\"!B.BAS\"", false, true),
        ("MEMORY 9999:LOAD\"c\"", false, true),
        ("RUN\"\"", true, false),
        ("RUN\"d\"", true, true),
        ("SAVE\"d\":RUN\"d\"", false, false),
        ("|B:RUN\"d\"", false, false),
        ("a$=\"d\":RUN a$", false, false),
    ] {
        assert_eq!(
            [warned(line, "a.dsk"), warned(line, "a.cdt")],
            [on_disc, on_tape],
            "{line}"
        );
    }
}

#[test]
fn lint_warns_of_a_binary_below_memory_and_knows_when_the_machine_refuses_it() {
    for line in [
        "LOAD\"c.bin\"",
        "MEMORY &3FFF:LOAD\"c.bin\"",
        "MEMORY &4000:LOAD\"c.bin\"",
        "MEMORY &4FFF:LOAD\"c.bin\"",
        "MEMORY &5000:LOAD\"c.bin\"",
        "MEMORY &8FFF:LOAD\"c.bin\",&9000",
        "MEMORY &8FFF:LOAD\"c.bin\",&8F00",
        "LOAD\"c.bin\",&C000",
        "m=9999:MEMORY m:LOAD\"c.bin\"",
    ] {
        let folder = project(&[("a.bas", &format!("10 {line}")), ("c.bin", "\0")], &[]);
        let is_refused = folder
            .gavial("run --headless", "")
            .out
            .contains("Memory full");
        assert_eq!(
            folder.succeeds("lint").contains("Memory full"),
            is_refused,
            "{line}"
        );
        let is_safe = ["&3FFF", "&9000", "&C000", "9999"]
            .iter()
            .any(|it| line.contains(it));
        assert_eq!(folder.findings("").is_empty(), is_safe, "{line}");
    }
}
