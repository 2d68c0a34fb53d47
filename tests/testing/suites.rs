//! Finding, choosing and reporting tests, and `gavial new`.

use std::fs;

use crate::{Desk, assert_holds, project, text};

const THREE: &str = "test \"One\"\nuntil end\ntest \"two\"\nuntil end\ntest \"three\"\nuntil end";

#[test]
fn finding_no_test_is_a_failure() {
    let desk = Desk::new();
    desk.fails("test", "there is no .test file in .");
    desk.fails("test gone", "cannot read gone");
    project("10 END", THREE).fails("test -k four", "no test has four in its name");
    project("10 END", "model 464\nwait 1").fails("test --model 664", "no test is for the 664");
}

#[test]
fn tests_are_found_below_and_name_files_from_where_they_are() {
    let desk = project("10 OPENIN \"n.txt\":INPUT #9,n$:PRINT n$", "until error");
    for folder in ["deep/er", ".hidden"] {
        fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.write("n.txt", "Ada\n")
        .write(".hidden/c.test", "rubbish");
    let test =
        "\u{FEFF}load \"../../a.bas\" \"../../n.txt\"\r\nuntil \"Ada\"\r\nscreenshot \"s.png\"";
    let utf16: Vec<_> = test.encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("deep/er/B.TEST", utf16);
    assert_eq!(
        desk.succeeds("test . a.test --list"),
        "a.test\ndeep/er/B.TEST\n"
    );
    assert_holds(
        &desk.succeeds("test --coverage"),
        &["2 passed", "\na.bas  "],
    );
    assert!(desk.has("deep/er/s.png"));
}

#[test]
fn a_listing_may_have_a_name_that_no_disc_takes() {
    let desk = Desk::new();
    desk.write("my_first game.bas", "10 PRINT 6*7");
    desk.write("a.test", "load \"my_first game.bas\"\nuntil \"42\"");
    desk.succeeds("test");
}

#[test]
fn a_file_that_cannot_be_used_fails_alone() {
    let desk = project("10 END", THREE);
    desk.write("b.test", "load \"a.bas\"\nexpct \"x\"");
    desk.write("c.test", "load \"gone.bas\"\nwait 1");
    desk.write("d.test", "load \"d.bas\"\nwait 1")
        .write("d.bas", "70000 END");
    let report = desk.fails("test", "3 passed, 3 failed");
    let faults = [
        "b.test:2:1: there is no command \"expct\"",
        "c.test: cannot read gone.bas",
        "d.bas:1",
    ];
    assert_holds(&report, &faults);
}

#[test]
fn shards_share_out_the_chosen_tests() {
    let desk = project("10 END", &format!("model 464 6128\n{THREE}"));
    let listed = |flags: &str| {
        let names = desk.succeeds(&format!("test --list {flags}"));
        names.lines().map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(listed("-k oNE --model 464"), ["a.test: One [464]"]);
    let shards = [1, 2, 3].map(|shard| listed(&format!("-k one -k two --shard {shard}/3")));
    assert_eq!(shards.each_ref().map(Vec::len), [2, 1, 1]);
    let mut all = shards.concat();
    all.sort();
    assert_eq!(all, listed("-k one -k two"));
    for shard in ["0/2", "3/2", "1/0", "1"] {
        assert_eq!(desk.status_and_text(&format!("test --shard {shard}")).0, 2);
    }
}

#[test]
fn names_stay_text_in_junit_a_terminal_and_file_names() {
    let commands = "test \"../<b>&\x1B[2J]]>\"\nexpect \"<i>\"\ntest \"fine\"\nuntil end\nvar n";
    let desk = project("10 n=7", commands);
    desk.write("b.test", "");
    let report = desk.fails("test --junit out.xml --pictures p", "1 passed, 2 failed");
    assert!(!report.contains('\x1B') && desk.has("p/a-b-2j.png"));
    let xml = text(&desk, "out.xml");
    let parts = [
        r#"tests="3""#,
        r#"failures="1" errors="1""#,
        "a.test: ../&lt;b&gt;&amp;␛[2J]]&gt;",
        "<failure message=\"a.test:3: expected &quot;&lt;i&gt;&quot; on the screen",
        "<system-out>7",
    ];
    assert_holds(&xml, &parts);
    desk.fails("test --junit a.bas", "both an input and the output");
}

#[test]
fn a_new_project_passes_every_step_of_its_workflow() {
    let desk = Desk::new();
    desk.write(".gitignore", "mine");
    let made = desk.succeeds("new .");
    let workflow = text(&desk, ".github/workflows/test.yml");
    let steps = workflow
        .lines()
        .filter_map(|it| it.split_once("run: gavial "));
    let told: Vec<_> = steps.map(|(_, step)| desk.succeeds(step)).collect();
    assert_eq!(told[0], "", "lint finds nothing");
    assert_holds(&told[1], &["4 passed, 0 failed", "100%"]);
    assert!(!told[1].contains(": line "));
    assert_eq!(text(&desk, ".gitignore"), "mine");

    let listing = made.lines().next().unwrap();
    desk.write(listing, "10 REM mine");
    desk.fails("new .", "exists already");
    assert_eq!(text(&desk, listing), "10 REM mine");
}

#[test]
fn a_new_projects_listing_has_a_name_that_fits_a_disc() {
    let desk = Desk::new();
    desk.succeeds("new games/-Très_long{name}");
    assert!(desk.has("games/-Très_long{name}/trslong.bas"));
    assert_holds(&desk.succeeds("test games"), &["4 passed"]);
}
