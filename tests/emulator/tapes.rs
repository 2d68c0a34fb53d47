//! Starting tapes, and saving to them.

use crate::build;
use crate::common::Folder;

#[test]
fn a_tape_starts_by_itself_on_every_model() {
    let folder = Folder::new();
    for (tape, model) in [("t.cdt", "464"), ("t.wav", "464"), ("t.cdt", "6128")] {
        build(&folder, tape, &["one", "two"]);
        folder
            .run(&format!("{tape} --model {model}"))
            .prints("this is one");
    }
    folder.run("t.cdt --start two").prints("this is two");
}

#[test]
fn a_script_runs_a_program_from_the_tape_if_there_is_no_disc() {
    let folder = Folder::new();
    build(&folder, "t.cdt", &["one", "two"]);
    for model in ["464", "6128"] {
        let arguments = format!("t.cdt --model {model}");
        let script = "run \"two\"\nexpect no \"this is\"\nuntil \"this is two\" 0.2\n";
        folder.script(&arguments, script).succeeds();
        folder
            .script(&arguments, "run \"three\"\n")
            .fails("the program did not start: the tape has run out");
    }
}

#[test]
fn a_program_on_tape_can_ask_for_the_next() {
    let folder = Folder::new();
    folder
        .write("a.bas", "10 RUN\"b\"")
        .write("b.bas", "10 PRINT\"arrived\"");
    folder.succeeds("build a.bas b.bas -o t.cdt");
    folder.run("t.cdt --model 464").prints("arrived");
}

#[test]
fn what_is_saved_to_tape_loads_again() {
    let folder = Folder::new();
    let save = "until \"Ready\"\ntype \"1 ?6*7\\nsave\\\"!x\\n\"\nwait 40\n";
    for tape in ["t.cdt", "t.wav"] {
        folder
            .script(&format!("--model 464 --tape-out {tape}"), save)
            .succeeds();
        folder.run(&format!("{tape} --model 464")).prints(" 42");
    }
}

#[test]
fn the_games_tape_loads_on_a_stock_464() {
    let folder = Folder::new();
    folder.succeeds("build -o games.cdt");
    let script = "until \"Ready\"\ntype \"run\\\"!\\n\"\nuntil \"Casse-code\" 200\npress 2\nuntil \"Facile\" 900\n";
    folder.script("games.cdt --model 464", script).succeeds();
}
