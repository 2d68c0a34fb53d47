//! Scripts take all that tests do, and no failure hides behind status 0.

use crate::common::{Folder, Roms};
use crate::on_both_rom_sets;

on_both_rom_sets! {
    a_reset_fails_unless_it_is_asked_for_or_expected,
}

#[test]
fn a_script_takes_every_condition() {
    let listing = "10 MODE 1:n=5:PLOT 9,9,2:PRINT\"hi\":PRINT#8,\"ink\":SOUND 1,239,5:SAVE\"f\"\n\
                   20 INPUT a:POKE &9000,PEEK(&9001)+a:ERROR 5";
    let script = "until input\nexpect var n = 5\nexpect \"hi\" at 1,1\nexpect pixel 9 9 pen 2\n\
                  expect note C4\nexpect file \"f.bas\"\nexpect printer contains \"ink\"\n\
                  expect printer matches \"ink.txt\"\nscreenshot \"s.png\"\n\
                  expect screen matches \"s.png\"\nstopwatch\npoke &9001 9\n\
                  repeat 2\npress 1\nend\npress RETURN\nuntil peek &9000 = 20\nuntil end\n\
                  expect error in 20\nexpect time < 1\nexpect no reset\nprinter\n";
    let folder = Folder::new();
    folder.write("p.bas", listing).write("ink.txt", "ink\r\n");
    folder.script("p.bas", script).prints("ink\n");
    folder
        .write("s.txt", script)
        .run("p.bas --script s.txt")
        .prints("ink\n");
    folder
        .script(
            "p.bas",
            "until input\nrepeat 2\nexpect var n = 5\nset n 6\nend\n",
        )
        .fails("standard input:3 (round 2): expected n = 5, found n = 6");
    folder
        .script("p.bas", "repeat 2\nclock\n")
        .fails("standard input:1:1: this `repeat` has no `end`");
}

#[test]
fn a_script_on_standard_input_may_have_any_line_ends() {
    Folder::new()
        .script("", "# c\runtil \"Ready\"\rexpect \"NOPE\"\r")
        .fails("standard input:3: \"NOPE\" is not on the screen");
}

#[test]
fn a_closed_pipe_does_not_hide_a_later_failure() {
    let folder = Folder::new();
    folder.write("s.txt", "clock\nexpect \"never\"");
    folder
        .with_closed_pipe("run --headless --script s.txt")
        .fails("s.txt:2");
    folder.write("s.txt", "clock\nscreen");
    folder
        .with_closed_pipe("run --headless --script s.txt")
        .succeeds();
}

fn a_reset_fails_unless_it_is_asked_for_or_expected(roms: Roms) {
    let folder = Folder::new().on(roms);
    folder.write(
        "crash.bas",
        "10 MEMORY &8FFF:POKE &9000,&C7\n\n20 CALL &9000\n30 END",
    );
    folder.write(
        "binary.bas",
        "10 POKE &9000,&C9:SAVE\"game.bin\",b,&9000,1,&9000\n20 RUN\"game.bin\"",
    );
    folder.write("walk.bas", "10 DATA 17,64,0,33,255,171,205,203,188,201\n20 FOR i=0 TO 9:READ b:POKE &9000+i,b:NEXT:CALL &9000");
    for model in ["464", "664", "6128"] {
        let with = |file: &str| format!("--model {model} {file}");
        let crash = "crash.bas:3: the machine was reset in line 20";
        folder.run(&with("crash.bas")).fails(crash);
        folder.script(&with("crash.bas"), "wait 3\n").fails(crash);
        folder
            .script(
                &with("crash.bas"),
                "until reset\nuntil end\nexpect no reset\n",
            )
            .succeeds();
        folder
            .run(&with("binary.bas"))
            .fails("binary.bas:2: the machine was reset in line 20 after loading GAME.BIN");
        folder.run(&with("walk.bas")).succeeds();

        let at_prompt = |command: &str| format!("until end\nwait 0.2\n{command}\nwait 3\n");
        for asked in [
            "type \"call 0\\n\"",
            "press CTRL+SHIFT+ESC",
            "type \"|basic\\n\"",
        ] {
            folder.script(&with(""), &at_prompt(asked)).succeeds();
            folder
                .script(&with(""), &(at_prompt(asked) + "expect reset\n"))
                .succeeds();
        }
        folder
            .script(
                &with(""),
                &at_prompt("poke &9000 &C7\ntype \"call &9000\\n\""),
            )
            .fails("the machine was reset by call &9000");
    }
}

#[test]
fn a_snapshot_made_while_booting_or_later_is_no_reset() {
    let folder = Folder::new();
    for seconds in ["0.02", "5"] {
        folder
            .script("--save-state s.sna", &format!("wait {seconds}\n"))
            .succeeds();
        folder
            .script("s.sna", "wait 3\nexpect \"Ready\"\n")
            .succeeds();
    }
}
