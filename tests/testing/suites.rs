//! Finding, choosing and reporting tests.

use crate::common::{Folder, assert_contains, utf16};
use crate::project;

const THREE: &str = "test \"One\"\nuntil end\ntest \"two\"\nuntil end\ntest \"three\"\nuntil end";

#[test]
fn finding_no_test_is_a_failure() {
    let folder = Folder::new();
    folder.fails("test", "there is no .test file in .");
    folder.fails("test gone", "cannot read gone");
    project("10 END", THREE).fails("test -k four", "no test has four in its name");
    project("10 END", "model 464\nwait 1").fails("test --model 664", "no test is for the 664");
}

#[test]
fn tests_are_found_below_and_name_files_from_where_they_are() {
    let folder = project("10 OPENIN \"n.txt\":INPUT #9,n$:PRINT n$", "until error");
    folder
        .write("n.txt", "Ada\n")
        .write(".hidden/c.test", "rubbish");
    let test = "load \"../../a.bas\" \"../../n.txt\"\r\nuntil \"Ada\"\r\nscreenshot \"s.png\"";
    folder.write("deep/er/B.TEST", utf16(test));
    assert_eq!(
        folder.succeeds("test . a.test --list"),
        "a.test\ndeep/er/B.TEST\n"
    );
    assert_contains(
        &folder.succeeds("test --coverage"),
        &["2 passed", "\na.bas  "],
    );
    assert!(folder.has("deep/er/s.png"));
}

#[test]
fn a_listing_may_have_a_name_that_no_disc_takes() {
    let folder = Folder::new();
    folder.write("my_first game.bas", "10 PRINT 6*7");
    folder.write("a.test", "load \"my_first game.bas\"\nuntil \"42\"");
    folder.succeeds("test");
}

#[test]
fn a_file_that_cannot_be_used_fails_alone() {
    let folder = project("10 END", THREE);
    folder.write("b.test", "load \"a.bas\"\nexpct \"x\"");
    folder.write("c.test", "load \"gone.bas\"\nwait 1");
    folder
        .write("d.test", "load \"d.bas\"\nwait 1")
        .write("d.bas", "70000 END");
    let report = folder.fails("test", "3 passed, 3 failed");
    let faults = [
        "b.test:2:1: there is no command \"expct\"",
        "c.test: cannot read gone.bas",
        "d.bas:1",
    ];
    assert_contains(&report, &faults);
}

#[test]
fn shards_share_out_the_chosen_tests() {
    let folder = project("10 END", &format!("model 464 6128\n{THREE}"));
    let listed = |flags: &str| {
        let names = folder.succeeds(&format!("test --list {flags}"));
        names.lines().map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(listed("-k oNE --model 464"), ["a.test: One [464]"]);
    let shards = [1, 2, 3].map(|shard| listed(&format!("-k one -k two --shard {shard}/3")));
    assert_eq!(shards.each_ref().map(Vec::len), [2, 1, 1]);
    let mut all = shards.concat();
    all.sort();
    assert_eq!(all, listed("-k one -k two"));
    for shard in ["0/2", "3/2", "1/0", "1"] {
        folder.rejects_usage(&format!("test --shard {shard}"));
    }
}

#[test]
fn names_stay_text_in_junit_a_terminal_and_file_names() {
    let commands = "test \"../<b>&\x1B[2J]]>\"\nexpect \"<i>\"\ntest \"fine\"\nuntil end\nvar n";
    let folder = project("10 n=7", commands);
    folder.write("b.test", "");
    let report = folder.fails("test --junit out.xml --pictures p", "1 passed, 2 failed");
    assert!(!report.contains('\x1B') && folder.has("p/a-b-2j.png"));
    let xml = folder.text("out.xml");
    let parts = [
        r#"tests="3""#,
        r#"failures="1" errors="1""#,
        "a.test: ../&lt;b&gt;&amp;␛[2J]]&gt;",
        "<failure message=\"a.test:3: expected &quot;&lt;i&gt;&quot; on the screen",
        "<system-out>7",
    ];
    assert_contains(&xml, &parts);
    folder.fails("test --junit a.bas", "both an input and the output");
}
