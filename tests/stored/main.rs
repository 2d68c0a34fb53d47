//! What each release stored still opens. A release that changes a format adds a folder here, and no
//! file in one is ever made again.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;

use common::Folder;
use walkdir::WalkDir;

const STORED: &str = "tests/stored";

/// A copy, so that no test can change a sample.
fn copy_of(release: &Path) -> Folder {
    let folder = Folder::new();
    for entry in WalkDir::new(release) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(release).unwrap().to_str().unwrap();
            folder.write(name, fs::read(&path).unwrap());
        }
    }
    folder
}

/// The samples of each release that has one of this name.
fn releases_with(sample: &str) -> Vec<Folder> {
    let releases: Vec<_> = fs::read_dir(STORED)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|release| release.join(sample).exists())
        .map(|release| copy_of(&release))
        .collect();
    assert!(!releases.is_empty(), "no release has {sample}");
    releases
}

#[test]
fn discs_and_tapes_hold_their_program_and_run_it() {
    let script = "until \"Add?\"\ntype \"2\\n\"\nuntil \"Sum 2\"";
    for folder in releases_with("sum.dsk") {
        for file in ["sum.dsk", "sum.cdt"] {
            let listed = folder.gavial(&format!("list {file} SUM"), "").succeeds();
            assert_eq!(listed.out, folder.text("sum.bas"));
            folder
                .script(&format!("--start SUM {file}"), script)
                .succeeds();
        }
    }
}

#[test]
fn compressed_pulses_load() {
    for folder in releases_with("answer.csw.gz") {
        folder.run("answer.csw.gz").prints(" 42\n");
    }
}

#[test]
fn snapshots_go_on_where_they_stopped() {
    let script = "expect \"Sum 40\"\ntype \"2\\n\"\nuntil \"Sum 42\"\nvar total";
    for folder in releases_with("sum.sna") {
        assert_eq!(folder.script("sum.sna", script).succeeds().out, "42\n");
    }
}

/// Each was made in the middle of a sector. `busy.txt` is what `busy.keys` printed in the unbroken run.
#[test]
fn snapshots_of_a_busy_machine_go_on_exactly() {
    let disc = fs::read(Path::new(STORED).join("0.1.0/sum.dsk")).unwrap();
    for folder in releases_with("busy.sna") {
        folder.write("sum.dsk", &disc);
        let resumed = folder.script("busy.sna sum.dsk", &folder.text("busy.keys"));
        assert_eq!(resumed.succeeds().out, folder.text("busy.txt"));
    }
}

#[test]
fn tests_pass() {
    for folder in releases_with("sum.test") {
        folder.succeeds("test sum.test");
    }
}

#[test]
fn projects_pass_their_tests_and_build_the_same_disc() {
    for folder in releases_with("project") {
        folder.succeeds_with("test project", "6 passed");
        folder.succeeds("build project -o now.dsk");
        folder.succeeds("convert project/built.dsk.gz -o then.dsk");
        assert!(folder.read("now.dsk") == folder.read("then.dsk"));
    }
}
