//! The debugger's commands in scripts and tests.

use crate::common::{Folder, Roms};
use crate::{FREE_6128, SUMS, each_model, on_both_rom_sets};

on_both_rom_sets! {
    a_stop_shows_the_stack_the_loops_and_all_variables,
    steps_go_in_over_and_out,
    stepping_back_retraces_every_step_exactly,
    running_back_finds_each_change,
    debugging_changes_nothing_in_the_run,
    keys_and_the_disc_are_as_they_were,
    expressions_are_the_machines_own_and_leave_no_trace,
    breakpoints_take_conditions_counts_and_logs,
    a_timers_subroutine_shows_what_it_has_put_off,
    moving_strings_and_arrays_is_no_change,
}

/// All that tells one moment from another.
const STATE: &str = "clock\ncrc 0 65536\nregisters\n";

fn a_stop_shows_the_stack_the_loops_and_all_variables(roms: Roms) {
    for cpc in each_model(roms) {
        let script = "until line 110:3 if j%=3\nwhere\nvars\nuntil input\ntype \"1\\n\"\nuntil change k\nwhere";
        let expected = r#"a.bas:11: 110 b(i,j%)=i*j%:IF i=2 THEN total=total+b(i,j%):n$=n$+"y"
                                       ^^^^^^^^^^^^^^^^^^^
  called from a.bas:4: 40 GOSUB 100
  in the loop a.bas:3: 30 FOR j% = 3 TO 3 STEP 2
  in the loop a.bas:3: 30 FOR i = 2 TO 3
i = 2
j% = 3
n$ = "xy"
total = 2
b(0,0..3) = 0 0 0 0
b(1,0..3) = 0 1 0 3
b(2,0..3) = 0 2 0 6
b(3,0..3) = 0 0 0 0
a.bas:8: 80 WHILE k<2:k=k+1:WEND:DEF FNd(x)=2*x
                            ^^^^
  in the loop a.bas:8: 80 WHILE k<2
"#;
        assert_eq!(cpc.printed(SUMS, script), expected);
    }
}

fn steps_go_in_over_and_out(roms: Roms) {
    for cpc in each_model(roms) {
        let script =
            "expect line 10\nstep\nexpect line 20\nuntil line 40\nstep over\nexpect line 50
        expect var b(1,1) = 1\nuntil line 40\nstep\nexpect line 110\nstep out\nexpect line 50
        until line 100\nexpect line 100\nexpect var i = 2";
        assert_eq!(cpc.printed(SUMS, script), "");
        let first = "a.bas:2: 20 DIM b(3,3):total=0:n$=\"x\"\n            ^^^^^^^^^^\n";
        assert_eq!(cpc.printed(SUMS, "step\nwhere"), first);
    }
}

fn stepping_back_retraces_every_step_exactly(roms: Roms) {
    for cpc in each_model(roms) {
        let look = format!("{STATE}where\nprint \"--\"\n");
        let script = format!("step\nrepeat 40\n{look}step\nend\nrepeat 40\nback\n{look}end\n");
        let printed = cpc.printed(SUMS, &script);
        let mut states: Vec<_> = printed.split_terminator("--\n").collect();
        let mut backwards = states.split_off(40);
        backwards.reverse();
        assert_eq!(states, backwards);
        states.dedup();
        assert_eq!(states.len(), 40);
    }
}

fn running_back_finds_each_change(roms: Roms) {
    for cpc in each_model(roms) {
        let script = "until input\ntype \"3\\n\"\nuntil end
        back change total\nexpect line 70\nexpect var total = 8
        back change total\nexpect line 110\nexpect var total = 2
        back change b(1,j%)\nexpect var i = 1\nexpect var j% = 3
        back change b\nexpect var j% = 1
        back change n$\nexpect line 20
        until change n$\nvar n$\nuntil change n$\nvar n$
        back line 40 if i=1\nvar j%";
        assert_eq!(cpc.printed(SUMS, script), "x\nxy\n3\n");
    }
}

fn debugging_changes_nothing_in_the_run(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 EVERY 3 GOSUB 50\n20 x=x+RND:IF x>5 THEN x=0:PRINT TIME\n30 GOTO 20\n50 t=t+1:RETURN\n";
        let end = format!("until time >= 4\n{STATE}");
        let debugged = format!(
            "until line 20:3\nstep\nuntil change t\nback change x\nback\nwait 1\nback line 50\n{end}"
        );
        assert_eq!(cpc.printed(listing, &debugged), cpc.printed(listing, &end));
    }
}

fn keys_and_the_disc_are_as_they_were(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 INPUT a$\n20 OPENOUT \"n.txt\":PRINT#9,a$:CLOSEOUT\n30 PRINT \"done\"\n40 GOTO 40\n";
        let end = format!("until time >= 15\nexpect file \"N.TXT\" contains \"ada\"\n{STATE}");
        let script = format!(
            "until input\ntype \"ada\\n\"\n{end}back line 20\nexpect no file \"N.TXT\"\nback\n{end}\
         back line 10\nstep\nback\nwait 0.02\ntype \"bob\\n\"\nuntil line 30\nexpect file \"N.TXT\" contains \"bob\"\nvar a$"
        );
        let printed = cpc.printed(listing, &script);
        let twice = printed.strip_suffix("bob\n").unwrap();
        let (first, again) = twice.split_at(twice.len() / 2);
        assert_eq!(first, again);
    }
}

fn expressions_are_the_machines_own_and_leave_no_trace(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 DEFSTR s:DEF FNd(x)=2*x:ON ERROR GOTO 30:s=\"ab\":n%=7\n20 INPUT a:r=RND:END\n30 RESUME NEXT\n";
        let asked = "print FNd(n%)+1/4\nprint s+UPPER$(s)\nprint n%>6\nprint unset\nprint z(3)\nprint HEX$(n%*3)\nprint RND\n";
        let script = format!("until input\n{STATE}{asked}{STATE}type \"1\\n\"\nuntil end\nvar r");
        let printed = cpc.printed(listing, &script);
        let lines: Vec<_> = printed.lines().collect();
        assert_eq!(lines[5..11], ["14.25", "abAB", "-1", "0", "0", "15"]);
        assert_eq!(lines[..5], lines[12..17]);
        assert_eq!(lines[11], lines[17], "RND has not been used up");
        cpc.script(listing, "until input\nprint SQR(-1)")
            .fails("s.txt:2: SQR(-1): Improper argument");
        cpc.script(listing, "until input\nprint 1/a")
            .fails("1/a: Division by zero");
    }
}

fn breakpoints_take_conditions_counts_and_logs(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 FOR i=1 TO 9\n20 IF i MOD 2 THEN odd=i ELSE even=i\n30 NEXT\n";
        let script =
            "break 20:2 hit %2\nbreak 20:3 log \"even {i*10}\" if i>5\nbreak change even if even=4
        continue\nvar i\ncontinue\nvar i\ncontinue\nvar i\ncontinue\nexpect end
        delete 1\nbreaks\nback break\nvar i\nexpect var even = 2";
        let expected = "3\n4\neven 60\n7\neven 80\n2: line 20:3 log \"even {i*10}\" if i>5\n3: change even if even=4\n4\n";
        assert_eq!(cpc.printed(listing, script), expected);
    }
}

fn a_timers_subroutine_shows_what_it_has_put_off(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 AFTER 5 GOSUB 40\n20 GOTO 20\n40 RETURN\n";
        let printed = cpc.printed(listing, "until line 40\nwhere");
        assert_eq!(
            printed,
            "a.bas:3: 40 RETURN\n  an event before a.bas:2: 20 GOTO 20\n"
        );
    }
}

fn moving_strings_and_arrays_is_no_change(roms: Roms) {
    for cpc in each_model(roms) {
        let listing = "10 DIM w(3000),a$(2):w(9)=1:j$=SPACE$(9):a$(1)=\"a\"+\"b\"
20 j$=\"\":p=1:q=2:r=3:s=4:t=5:u=6:v=7:x=8:y=9:f=FRE(\"\"):w(9)=1
30 MID$(a$(1),1)=\"z\"\n";
        let script = "until line 20\nuntil change a$()\nexpect end\nback change a$(1)\nexpect line 30\nback change w\nexpect line 10";
        assert_eq!(cpc.printed(listing, script), "");
    }
}

#[test]
fn a_line_that_runs_while_its_key_is_still_down_is_not_missed() {
    let polling = "10 k$=INKEY$:IF k$=\"\" THEN 10\n20 n=n+1:GOTO 10\n";
    let script = "wait 1\npress a\nuntil line 20 2\nvar k$\nuntil time >= 3\nvar n";
    assert_eq!(FREE_6128.printed(polling, script), "a\n1\n");
    let waiting = "10 INPUT n\n20 FOR i=1 TO 500\n30 NEXT\n";
    assert_eq!(
        FREE_6128.printed(waiting, "until input\ntype \"5\\n\"\nuntil line 30\nvar i"),
        "1\n"
    );
}

#[test]
fn an_expression_sees_the_bank_that_the_program_has_switched_in() {
    let listing = "10 POKE &4000,1:OUT &7F00,&C5:POKE &4000,2\n20 INPUT a\n";
    assert_eq!(
        FREE_6128.printed(listing, "until input\nprint PEEK(&4000)"),
        "2\n"
    );
}

#[test]
fn a_change_that_is_made_belongs_to_the_past() {
    let script = "until line 60\nset total 100\ntype \"3\\n\"\nuntil end\nback line 70\nvar total\nback line 50\nvar total
        until line 80\nvar total";
    assert_eq!(FREE_6128.printed(SUMS, script), "100\n8\n300\n");
}

#[test]
fn a_script_from_a_pipe_can_go_back_before_its_first_debugging_command() {
    let input = "until input\npoke &9000 7\ntype \"3\\n\"\nwait 20\nback\nwhere\npeek &9000 1\nback line 50\npeek &9000 1\n";
    let outcome = Folder::with_listing(SUMS).script("a.bas", input);
    let expected = "a.bas:9: 90 PRINT b(n,1):END\n                         ^^^\n07\n00\n";
    assert_eq!(outcome.succeeds().out, expected);
}

#[test]
fn a_long_past_stays_small_and_whole() {
    let script = "wait 700\nhistory\nback line 10\nexpect time < 0.1";
    let printed = FREE_6128.printed("10 n=1\n20 INPUT a\n", script);
    let megabytes = printed.rsplit(' ').nth(1).unwrap().parse::<u32>().unwrap();
    assert!((100..=129).contains(&megabytes), "{printed}");
}

#[test]
fn what_cannot_be_reached_fails_with_its_cause() {
    for (script, message) in [
        ("until line 65", "s.txt:1: the program has no line 65"),
        ("until line 20:4", "line 20 has 3 statements"),
        (
            "until line 70",
            "line 70 is not reached: the program waits for input in line 60",
        ),
        ("until change totl", "the program has no variable totl"),
        (
            "until line 60\nback change k",
            "s.txt:2: k does not change in the past",
        ),
        ("back", "nothing ran before this"),
        ("break b.bas:1", "b.bas is not one of the program's sources"),
        ("break a.bas:13", "a.bas has no code from line 13 on"),
        ("until line 40 if n$", "the condition fails: n$ is a string"),
        ("delete 3", "there is no breakpoint 3"),
        (
            "disassemble &10000 1",
            "&10000 is neither an address up to &FFFF nor a label",
        ),
        (
            "until line 40\nexpect line 50",
            "expected the program to be in line 50, found it is in line 40",
        ),
    ] {
        FREE_6128.script(SUMS, script).fails(message);
    }
}

#[test]
fn a_test_has_the_same_commands_and_still_fails_at_an_error() {
    let folder = Folder::with_listing(SUMS);
    let start = "load \"a.bas\"\nuntil line 60\nexpect var total = 8\n";
    folder.write(
        "a.test",
        format!("{start}back change total\nexpect var total = 2\n"),
    );
    folder.succeeds("test a.test");
    folder.write(
        "a.test",
        format!("{start}set total 1\ntype \"9\\n\"\nuntil line 90\nstep\n"),
    );
    folder.fails("test a.test", "Subscript out of range in 90");
    folder.write("a.test", format!("{start}set j% 1\nuntil line 70\n"));
    folder.fails("test a.test", "line 70 is not reached");
}

#[test]
fn a_trace_keeps_to_its_lines_and_shows_what_they_assign() {
    let folder = Folder::with_listing(
        "10 FOR i=1 TO 2\n20 IF i=2 THEN a(i+1)=i*5:READ n$,m\n30 NEXT\n40 DATA ada,3\n",
    );
    let told = folder
        .gavial(
            "run --headless --trace-values --trace-lines 20-30 a.bas",
            "",
        )
        .succeeds()
        .err;
    let lines: Vec<_> = told.lines().map(|line| line[11..].trim()).collect();
    let line_20 = "a.bas:2: 20 IF i=2 THEN a(i+1)=i*5:READ n$,m";
    let next = "a.bas:3: 30 NEXT";
    assert_eq!(
        lines,
        [
            line_20,
            next,
            "i = 2",
            line_20,
            "a(3) = 10",
            "n$ = \"ada\"",
            "m = 3",
            next,
            "i = 3"
        ]
    );
    folder.rejects_usage("run --headless --trace-lines 30-20 a.bas");
}
