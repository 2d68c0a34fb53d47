//! What the commands of scripts find when the debugger moves the machine between them.

use std::cell::RefCell;
use std::sync::Arc;

use super::*;
use crate::asm::assembler::assemble;
use crate::basic::Version;
use crate::basic::listing::Listing;
use crate::debug::{Assemblies, Assembly, Source, Trace};
use crate::drive::script::Reader;
use crate::drive::tests::running;

const PLAIN: &str = "10 x=1\n20 y=2\n30 DIM b(3):b(2)=5\n40 z=3\n50 END\n";
const PRINTING: &str = "10 PRINT#8,\"one\"\n20 INPUT x\n30 PRINT#8,\"two\"\n40 y=1\n50 END\n";

fn sources(listing: &str) -> Sources {
    let listing = Listing::read(listing.as_bytes(), None, Version::V1_1);
    Sources {
        listings: vec![Source::new("a.bas", &listing)],
        ..Sources::default()
    }
}

/// What a script prints. It has to succeed.
fn obey(machine: &mut Machine, sources: Sources, script: &str) -> String {
    let runner = Runner::new(machine);
    runner.listen(machine);
    let mut commands = Commands::new(runner, Some(sources), true, machine);
    let mut printed = String::new();
    for step in Reader::read_all(script).unwrap() {
        commands.begin(&step.command, machine);
        match machine.perform(&mut commands) {
            Ok(Answer::Text(text)) => printed += &text,
            Ok(_) => {}
            Err(fault) => panic!("{}: {fault:?}", step.text),
        }
    }
    printed
}

fn printed(listing: &str, script: &str) -> String {
    obey(&mut running(listing), sources(listing), script)
}

#[test]
fn looking_at_the_past_does_not_run_on_to_a_later_change() {
    let script = "until line 40\nset x 9\nback\nvar x\nscreen\nexpect line 30\nexpect var x = 1\n\
                  until line 50\nexpect var x = 9";
    assert!(printed(PLAIN, script).starts_with("1\n"));
}

#[test]
fn an_array_needs_no_brackets_before_it_is_made() {
    let script = "until change b\nexpect var b(2) = 0\nuntil change b\nvar b(2)";
    assert_eq!(printed(PLAIN, script), "5\n");
    let both = "10 b(1)=1\n20 b=2\n30 END\n";
    assert_eq!(printed(both, "until change b\nvar b"), "2\n");
}

#[test]
fn a_line_that_a_key_leads_to_is_found_while_another_is_held() {
    let listing = "10 CALL &BB18\n20 a=1\n30 GOTO 30\n";
    let script = "until input\nhold SHIFT\npress A\nuntil line 20 1\nwhere";
    assert_eq!(printed(listing, script), "a.bas:2: 20 a=1\n");
}

#[test]
fn what_was_printed_is_not_taken_back() {
    assert_eq!(printed(PRINTING, "until line 20\nback\nprinter"), "one\n");
}

#[test]
fn looking_through_a_keystroke_again_prints_each_thing_once() {
    let script = "until \"?\"\ntype \"1\\n\"\nuntil line 50\nprinter";
    assert_eq!(printed(PRINTING, script), "one\ntwo\n");
}

#[test]
fn the_notes_of_a_new_future_are_heard() {
    let listing = "10 p=100\n20 SOUND 1,p,20\n30 GOTO 30\n";
    let script = "wait 3\nback line 20\nset p 239\nuntil note C4 2\nexpect no note\nvar p";
    assert_eq!(printed(listing, script), "239\n");
}

#[test]
fn a_trace_shows_no_value_for_a_statement_that_was_gone_back_from() {
    thread_local!(static TOLD: RefCell<Vec<String>> = RefCell::default());
    let listing = "10 y=7:x=1\n20 y=2\n30 END\n";
    let mut machine = running(listing);
    let tell = |line: &str| TOLD.with_borrow_mut(|told| told.push(line.trim().into()));
    machine.follow(Trace::new(Vec::new(), Vec::new(), true, tell));
    obey(
        &mut machine,
        sources(listing),
        "until line 20\nback\nstep\nstep",
    );
    let mut told = TOLD.take();
    told.retain(|line| line.starts_with("y ="));
    assert_eq!(told, ["y = 7", "y = 2"]);
}

#[test]
fn an_interrupted_command_lets_its_key_go() {
    let mut machine = running("10 END\n");
    machine.await_prompt().unwrap();
    let mut commands = Commands::for_person(Sources::default(), Settings::default(), &mut machine);
    commands.begin(&Command::Run("A".into()), &mut machine);
    while machine.cpc.keys() == Keys::NONE {
        assert!(commands.advance(&mut machine).is_none());
    }
    commands.interrupt(&mut machine);
    assert!(machine.cpc.keys() == Keys::NONE);
}

#[test]
fn a_label_may_have_a_point_of_its_own() {
    let text = |_: &str| Ok("org &9000\nnop\nscroll.loop: ret\n".into());
    let assemblies = Assemblies(vec![Assembly {
        stem: "code".into(),
        program: Arc::new(assemble("code.asm", &text, &[]).unwrap()),
    }]);
    for name in ["scroll.loop", "CODE.scroll.loop", "&9001", "36865"] {
        assert_eq!(assemblies.address(name), Some(0x9001), "{name}");
    }
    assert_eq!(assemblies.address("other.scroll.loop"), None);
}
