//! `gavial dap`, driven as an editor drives it.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::common::Folder;
use crate::editor::Editor;
use crate::{SUMS, machine_code};

#[test]
fn a_statements_breakpoint_shows_frames_loops_and_arrays() {
    let mut editor = Editor::launched(Folder::with_listing(SUMS), "a.bas");
    let asked = json!([{"line": 11, "column": 31, "condition": "j%=3"}, {"line": 99}, {"line": 4, "condition": "1+"}]);
    let set = editor.set_breakpoints("a.bas", asked);
    assert_eq!(
        [0, 1, 2].map(|it| set[it]["verified"] == true),
        [true, false, false]
    );
    let (reason, frame) = editor.run("continue");
    assert_eq!(
        (reason.as_str(), &frame["name"]),
        ("breakpoint", &json!("110 total=total+b(i,j%)"))
    );
    assert_eq!(
        ["line", "column", "endColumn"].map(|it| frame[it].clone()),
        [11, 30, 49]
    );
    assert_eq!(
        editor.ask("stackTrace", json!({"startFrame": 1}))["stackFrames"][0]["line"],
        4
    );

    let scopes = editor.ask("scopes", json!({"frameId": 1}))["scopes"].take();
    let (variables, loops) = (
        &scopes[0]["variablesReference"],
        &scopes[1]["variablesReference"],
    );
    assert_eq!(
        editor.variable(loops, "line 30")["value"],
        "FOR j% = 3 TO 3 STEP 2"
    );
    let array = editor.variable(variables, "b()");
    let row = editor.variable(&array["variablesReference"], "b(2,*)");
    assert_eq!(row["value"], "0, 2, 0, 6");
    let element =
        json!({"variablesReference": row["variablesReference"], "name": "b(2,3)", "value": "i*50"});
    assert_eq!(editor.ask("setVariable", element)["value"], "100");
    editor.run("next");
    assert_eq!(editor.variable(variables, "total")["value"], "102");
    assert_eq!(editor.run("stepOut").1["line"], 5);
    assert_eq!(editor.run("stepBack").1["line"], 12);
}

#[test]
fn an_error_is_run_back_from_to_the_change_that_caused_it() {
    let mut editor = Editor::launched(Folder::with_listing(SUMS), "a.bas");
    editor.ask("continue", json!({}));
    editor.console("type \"9\"");
    editor.console("press RETURN");
    let (reason, frame) = editor.stop();
    assert_eq!((reason.as_str(), &frame["line"]), ("exception", &json!(9)));
    assert_eq!(
        editor.ask("exceptionInfo", json!({}))["description"],
        "Subscript out of range in 90"
    );
    let id = editor.ask(
        "dataBreakpointInfo",
        json!({"variablesReference": 1, "name": "total"}),
    )["dataId"]
        .take();
    editor.ask(
        "setDataBreakpoints",
        json!({"breakpoints": [{"dataId": id}]}),
    );
    let (reason, frame) = editor.run("reverseContinue");
    assert_eq!(
        (reason.as_str(), &frame["line"]),
        ("data breakpoint", &json!(7))
    );
    assert_eq!(editor.console("total*n"), "72");

    editor.ask("setDataBreakpoints", json!({"breakpoints": []}));
    editor.ask("setExceptionBreakpoints", json!({"filters": []}));
    editor.ask("continue", json!({}));
    assert!(
        editor.event("output")["output"]
            .as_str()
            .unwrap()
            .contains("Subscript out of range")
    );
    assert_eq!(editor.event("exited")["exitCode"], 1);
    editor.event("terminated");
    editor.ask("disconnect", json!({}));
    assert!(editor.adapter.wait().unwrap().success());
}

#[test]
fn breakpoints_may_come_before_the_launch() {
    let mut editor = Editor::new(Folder::with_listing(SUMS));
    editor.event("initialized");
    let set = editor.set_breakpoints("a.bas", json!([{"line": 10}]));
    editor.ask("configurationDone", json!({}));
    editor.ask(
        "launch",
        json!({"program": "a.bas", "headless": true, "model": 464}),
    );
    let changed = editor.event("breakpoint")["breakpoint"].take();
    assert_eq!(
        changed,
        json!({"id": set[0]["id"], "verified": true, "line": 11})
    );
    assert_eq!(editor.stop().1["line"], 11);
}

#[test]
fn the_end_can_be_stopped_at_with_its_line_and_its_variables() {
    let mut editor = Editor::new(Folder::with_listing("10 a=6\n20 END\n30 REM\n"));
    editor.ask(
        "launch",
        json!({"program": "a.bas", "headless": true, "stopAtEnd": true}),
    );
    editor.ask("configurationDone", json!({}));
    let (_, frame) = editor.stop();
    assert_eq!(
        (&frame["name"], &frame["line"]),
        (&json!("BASIC is at its prompt"), &json!(2))
    );
    assert_eq!(editor.console("a*7"), "42");
}

#[test]
fn a_handled_error_and_an_endless_loop_can_be_stopped_at() {
    let listing = "10 ON ERROR GOTO 40\n20 x=LOG(0)\n30 GOTO 30\n40 RESUME NEXT\n";
    let mut editor = Editor::launched(Folder::with_listing(listing), "a.bas");
    editor.ask("setExceptionBreakpoints", json!({"filters": ["handled"]}));
    let (reason, frame) = editor.run("continue");
    assert_eq!((reason.as_str(), &frame["line"]), ("exception", &json!(2)));
    editor.ask("continue", json!({}));
    let (reason, frame) = editor.run("pause");
    assert_eq!((reason.as_str(), &frame["line"]), ("pause", &json!(3)));
}

#[test]
fn machine_code_has_its_source_registers_and_memory() {
    let mut editor = Editor::launched(machine_code::project("END"), ".");
    editor.set_breakpoints("code.asm", json!([{"line": 9, "hitCondition": "3"}]));
    let (_, frame) = editor.run("continue");
    assert_eq!(
        (&frame["source"]["name"], &frame["line"]),
        (&json!("code.asm"), &json!(9))
    );
    let registers =
        editor.ask("scopes", json!({"frameId": 1}))["scopes"][0]["variablesReference"].take();
    let pointer = editor.variable(&registers, "HL")["memoryReference"].take();
    assert_eq!(
        editor.ask(
            "readMemory",
            json!({"memoryReference": pointer, "count": 1})
        )["data"],
        "Ag=="
    );
    assert_eq!(editor.console("b"), "&C6 (198)");
    let around = json!({"memoryReference": frame["instructionPointerReference"], "instructionOffset": -2, "instructionCount": 3});
    let lines = editor.ask("disassemble", around)["instructions"].take();
    assert_eq!(
        [0, 1, 2].map(|it| lines[it]["instruction"].clone()),
        ["ret", "ld hl,count", "inc (hl)"]
    );
    editor.ask(
        "setVariable",
        json!({"variablesReference": registers, "name": "BC", "value": "&0100"}),
    );
    editor.run("stepOut");
    assert_eq!(editor.run("next").1["line"], 5);
}

#[test]
fn a_disc_is_shown_as_its_listing_and_its_disassembly() {
    let folder = machine_code::project("END");
    folder.succeeds("build -o a.dsk");
    let mut editor = Editor::launched(folder, "a.dsk");
    let source = editor.run("next").1["source"].take();
    let text = editor.ask(
        "source",
        json!({"sourceReference": source["sourceReference"]}),
    )["content"]
        .take();
    assert!(
        text.as_str()
            .unwrap()
            .starts_with("10 MEMORY &8FFF\n20 LOAD"),
        "{text}"
    );
    editor.ask(
        "setBreakpoints",
        json!({"source": source, "breakpoints": [{"line": 3}]}),
    );
    assert_eq!(editor.run("continue").1["name"], "30 CALL &9000");
    editor.run("stepIn");
    let frame = editor.run("stepIn").1;
    let text = editor.ask("source", json!({"source": frame["source"]}))["content"].take();
    assert_eq!(frame["line"], 2);
    assert!(
        text.as_str()
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .contains("call &900D"),
        "{text}"
    );
}

#[test]
fn a_launch_that_fails_says_why_and_can_be_tried_again() {
    let mut editor = Editor::new(Folder::with_listing("10 PRINT 1\n99999 END\n"));
    for (arguments, cause) in [
        (json!({}), "`program` is missing"),
        (json!({"program": "none.bas"}), "none.bas"),
        (
            json!({"program": "a.bas", "model": 128}),
            "invalid value '128'",
        ),
        (
            json!({"program": "a.bas", "headless": "yes"}),
            "`headless` has to be true or false",
        ),
        (json!({"program": "a.bas", "headless": true}), "a.bas:2:1"),
        (
            json!({"program": "a.bas", "cwd": "nowhere"}),
            "cannot go to the folder nowhere",
        ),
    ] {
        let response = editor.response("launch", arguments);
        assert!(
            response["message"]
                .as_str()
                .is_some_and(|it| it.contains(cause)),
            "{response}"
        );
    }
    editor.folder.write("a.bas", "10 PRINT 1\n");
    let response = editor.response("launch", json!({"program": "a.bas"}));
    assert!(
        response["message"]
            .as_str()
            .unwrap()
            .contains("cannot open a window"),
        "{response}"
    );
    editor.ask("launch", json!({"program": "a.bas", "headless": true}));
}

#[test]
fn no_request_ends_the_adapter() {
    let commands = "stackTrace source scopes variables setVariable setExpression evaluate breakpointLocations \
        dataBreakpointInfo readMemory disassemble setBreakpoints setDataBreakpoints setFunctionBreakpoints \
        setInstructionBreakpoints stepBack stepIn pause reverseContinue launch configurationDone unknown";
    let names = "source sourceReference frameId variablesReference name value expression context line endLine column \
        memoryReference offset count start instructionOffset instructionCount breakpoints lines levels startFrame \
        dataId instructionReference condition hitCondition logMessage path";
    let [commands, names] = [commands, names].map(|it| it.split_whitespace().collect::<Vec<_>>());
    let plain = json!([
        0,
        1,
        3,
        4,
        -1,
        65536,
        70000,
        i64::MIN,
        u64::MAX,
        0.5,
        "",
        "a.bas",
        "b(1,1)",
        "b(",
        "i",
        "&FFFF",
        "{",
        "é",
        "repl",
        null
    ]);
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let object = |random: &mut ChaCha8Rng| {
        let field = |name: &&str| {
            (
                name.to_string(),
                plain.as_array().unwrap().choose(random).unwrap().clone(),
            )
        };
        Value::Object(names.iter().map(field).collect())
    };
    let mut editor = Editor::launched(Folder::with_listing(SUMS), "a.bas");
    editor.console("until line 60");
    editor.send("{\"seq\":");
    for _ in 0..1500 {
        let mut arguments = object(&mut random);
        if random.random_bool(0.7) {
            (arguments["source"], arguments["breakpoints"]) =
                (object(&mut random), json!([object(&mut random)]));
        }
        editor.response(commands.choose(&mut random).unwrap(), arguments);
    }
    assert_eq!(editor.console("6*7"), "42");
}
