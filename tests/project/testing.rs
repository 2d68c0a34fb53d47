//! A project under `gavial test`, and under `run --watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::Folder;
use crate::project;

const MAIN: &str = "GOSUB count\nPRINT \"total\";n\nEND\nREM @include \"count.bas\"";
const COUNT: &str = "count:\n  n=40\n  n=n+2\n  IF n>50 THEN n=0\n  RETURN";

fn counter(test: &str) -> Folder {
    project(
        &[("main.bas", MAIN)],
        &[("count.bas", COUNT), ("a.test", test)],
    )
}

#[test]
fn a_failure_and_the_coverage_name_the_included_file() {
    let folder = counter("load \".\"\nmodel 464 6128\nuntil end\nexpect var n = 42");
    let said = folder.succeeds("test --coverage --lcov a.info");
    assert!(
        said.contains("count.bas:4: this line ran, but not: n=0"),
        "{said}"
    );
    let lcov = folder.text("a.info");
    assert!(
        lcov.contains("SF:count.bas\n") && lcov.contains("DA:3,2\n"),
        "{lcov}"
    );
    folder
        .write("count.bas", COUNT.replace("n+2", "n+3"))
        .fails("test", "count.bas:3: 50 n=n+3");
}

#[test]
fn a_test_runs_on_the_projects_model() {
    let folder = counter("load \"gavial.toml\"\nuntil \"got 1\"");
    folder
        .write("main.bas", "frame=1:PRINT \"got\";frame")
        .fails("test", "Syntax error");
    folder
        .write(
            "gavial.toml",
            [b"model = 464\n".to_vec(), folder.read("gavial.toml")].concat(),
        )
        .succeeds("test");
}

#[test]
fn a_test_loads_a_tape_or_a_snapshot() {
    let folder = counter("load \"a.cdt\"\nmodel 464 6128\nuntil \"total 42\"");
    folder.succeeds("build -o a.cdt");
    folder.succeeds("run --headless --model 464 --save-state a.sna");
    folder.write("b.test", "load \"a.sna\"\nexpect var n = 42");
    folder.succeeds_with("test", "3 passed");
}

#[test]
fn a_disc_that_is_older_than_its_source_fails() {
    for source in ["main.bas", "."] {
        let folder = counter(&format!(
            "load \"a.dsk\"\nsource \"{source}\"\nrun \"main\"\nuntil \"total 42\""
        ));
        folder.succeeds("build --strip --model 464 -o a.dsk");
        folder
            .write("count.bas", format!("{COUNT} ' only a remark"))
            .succeeds("test");
        for changed in [
            COUNT.replace("50", "60"),
            COUNT.replace("\n  RETURN", ""),
            format!("{COUNT}\nCLS"),
        ] {
            folder
                .write("count.bas", changed)
                .fails("test", "does not hold main.bas as it is now");
        }
    }
}

#[test]
fn watching_follows_every_file_and_tells_of_faults_by_their_place() {
    let folder = counter("");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = folder.command("run --headless --watch");
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut round = || {
        lines
            .by_ref()
            .take_while(|line| !line.contains("waiting for the next"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let mut told = vec![round()];
    // It is not watched yet, so these two make one round however far apart they come.
    folder.write("new.bas", "\nMODE 3");
    folder.write("count.bas", "count:\nREM @include \"new.bas\"\nRETURN");
    told.push(round());
    folder.write("new.bas", "n=7");
    told.push(round());
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(told[0].contains("total 42"), "{told:?}");
    assert!(
        told[1].contains("--> new.bas:2:6") && told[1].contains("new.bas:2: Improper argument"),
        "{told:?}"
    );
    assert!(told[2].contains("total 7"), "{told:?}");
}
