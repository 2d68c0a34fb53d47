//! Coverage, profiles, traces and recordings.

use crate::common::assert_contains;
use crate::project;

const LOOP: &str = r#"10 REM A loop

20 FOR i=1 TO 3:GOSUB 50:NEXT
30 INPUT n:IF n=1 THEN PRINT "one" ELSE IF n=2 THEN PRINT "two":n=0 ELSE 60
40 END
50 a=SIN(i):RETURN
60 STOP:STOP
"#;

#[test]
fn coverage_adds_up_over_tests_and_names_what_never_ran() {
    let commands = "test \"1\"\ntype \"1\\n\"\nuntil end\ntest \"2\"\ntype \"2\\n\"\nuntil end";
    let folder = project(LOOP, commands);
    let report = folder.succeeds("test --coverage --lcov lcov.info");
    let parts = [
        "a.bas:4: line 30 ran, but not: GOTO 60\n",
        "a.bas:7: line 60 never ran: STOP : STOP\n",
        "4/5  80%       12/15  80%",
    ];
    assert_contains(&report, &parts);
    let parts = [
        "SF:a.bas\n",
        "BRDA:4,0,5,1\nBRDA:4,0,6,0\n",
        "BRDA:7,0,1,-\nBRF:14\nBRH:11\n",
        "DA:3,2\nDA:4,2\nDA:5,2\nDA:6,6\nDA:7,0\nLF:5\nLH:4\nend_of_record\n",
    ];
    assert_contains(&folder.text("lcov.info"), &parts);
}

#[test]
fn the_built_in_games_are_covered_against_their_listings() {
    let folder = project("", "");
    folder.write("a.test", "play eleusis\nwait 2");
    folder.succeeds("test --lcov lcov.info");
    let lcov = folder.text("lcov.info");
    let is_reached = |name: &str| {
        let record = lcov.split("TN:").find(|it| it.contains(name)).unwrap();
        !record.contains("LH:0\n")
    };
    assert!(is_reached("SF:basic/eleusis.bas") && !is_reached("SF:basic/casse.bas"));
}

#[test]
fn a_trace_has_each_line_as_it_is_entered_or_returned_to() {
    let folder = project(&LOOP.replace("INPUT n", "n=1"), "");
    let trace = folder.succeeds("run --headless --trace a.bas");
    let lines = trace.lines().filter_map(|row| row.split_once("  a.bas:"));
    let rows: Vec<_> = lines.map(|(_, line)| &line[..1]).collect();
    assert_eq!(rows.concat(), "1363636345");
}

#[test]
fn a_profile_puts_the_slowest_line_first_even_after_a_failure() {
    let folder = project(&LOOP.replace("INPUT n", "RETURN"), "");
    let report = folder.fails("run --headless --profile a.bas", "Unexpected RETURN in 30");
    let mut rows = report.lines().skip_while(|it| !it.contains("ms a run"));
    let slowest = rows.find(|it| !it.contains("a.bas:4") && it.contains("a.bas"));
    assert_contains(slowest.unwrap(), &[" 3 ", "a.bas:6: 50 a=SIN(i):RETURN"]);
}

#[test]
fn a_scripts_answers_are_the_same_when_it_is_studied() {
    let folder = project("10 PRINT TIME;RND:GOTO 10", "");
    folder.write("keys", "wait 2\nscreen\ncrc 0 65536\nclock");
    let plain = folder.succeeds("run --headless --script keys a.bas");
    let studied = folder.succeeds("run --headless --script keys --trace --profile a.bas");
    assert!(studied.starts_with(&plain) && studied.len() > plain.len());
}

#[test]
fn what_a_test_could_not_replay_is_refused_before_it_is_played() {
    let folder = project("10 END", "wait 1");
    folder.succeeds("build a.bas -o a.dsk");
    folder.write("b.dsk", folder.read("a.dsk"));
    folder.fails("run a.dsk b.dsk --record b.test", "takes one disc");
    folder.fails("run --record b.test", "needs files that a test can load");
    folder.fails("run a.bas --record a.bas", "both an input and the output");
    folder.fails("run a.bas --record gone/b.test", "cannot write gone/b.test");
    folder.rejects_usage("run a.bas --headless --record b.test");
    assert!(!folder.has("b.test"));
}
