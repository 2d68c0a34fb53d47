//! Reading scripts, and obeying them a frame at a time.

use proptest::prelude::*;

use super::*;
use crate::basic::listing::accents;
use crate::drive::tests::running;
use crate::drive::{Machine, Model, Routine, Setup, Task};

/// The lines in the order in which they are obeyed, or the fault.
fn rows(script: &str) -> String {
    match Reader::read_all(script) {
        Ok(steps) => steps.iter().map(|step| step.row.to_string()).collect(),
        Err(error) => error.to_string(),
    }
}

fn obey(machine: &mut Machine, script: &str) -> Result<String, String> {
    let (mut runner, mut printed) = (Runner::new(machine), String::new());
    for step in Reader::read_all(script).unwrap() {
        match runner.obey(&step.command, machine) {
            Ok(Answer::Text(text)) => printed += &text,
            Ok(_) => {}
            Err(fault) => return Err(runner.explain(&step.command, &fault, machine)),
        }
    }
    Ok(printed)
}

#[test]
fn repeats_unroll_in_order() {
    assert_eq!(rows("clock\nrepeat 3 clock\nclock"), "12223");
    assert_eq!(rows("repeat 1\nclock\nend"), "2");
    let nested = "repeat 2\n clock\n REPEAT 2\n  clock\n  repeat 2 clock\n end\nend\nclock";
    assert_eq!(rows(nested), "245545524554558");
    let steps = Reader::read_all("repeat 2\nrepeat 2 clock\nend\nclock").unwrap();
    let rounds: Vec<_> = steps.iter().map(|step| step.round).collect();
    assert_eq!(rounds, [Some(1), Some(1), Some(2), Some(2), None]);
}

#[test]
fn a_fault_is_told_with_its_place() {
    for (script, expected) in [
        ("clock\nrepeat 2\nclock", "2:1: this `repeat` has no `end`"),
        ("end", "1:1: this `end` has no `repeat`"),
        ("repeat 2\nend", "2:1: the `repeat` has no commands"),
        ("repeat 0 clock", "1:8: the number of times is a whole"),
        ("repeat 2 repeat 2 clock", "1:10: one plain command"),
        (
            "repeat 1001\nrepeat 1000 clock\nend",
            "3:1: `repeat` may add",
        ),
        ("poke &FFFF 1 2", "1:14: this byte would lie past &FFFF"),
        ("poke 1 256", "1:8: a byte is a whole number from 0 to 255"),
        (
            "# a\u{2028}clock",
            "1:4: \"\\u{2028}\" is not a line end here",
        ),
        ("expect var a$ <> \"日\"", "1:18: the CPC has no '日'"),
        ("poke 1", "1:7: a byte is missing"),
        (
            "expect \"a\" at 0,1",
            "1:15: a column is a whole number from 1",
        ),
        ("expect no \"it’s\"", "1:11: the CPC has no '’' (U+2019)"),
        (r#"type "\{256}""#, "1:6: a string's only escapes"),
        (
            "load \"a.bas\"",
            "1:1: `load` is a line of its own in a file",
        ),
    ] {
        assert!(rows(script).starts_with(expected), "{}", rows(script));
    }
}

#[test]
fn commas_and_blanks_are_as_one_likes() {
    let command = |line| Reader::read_all(line).unwrap().remove(0).command;
    for (line, same) in [
        ("poke &9000,1, 2", "poke 36864 1 2"),
        (
            "until \"a\" at 3,4 5",
            "until screen contains \"a\" AT 3 , 4 5",
        ),
        ("expect peek &10>=2", "expect peek 16 >= 2"),
        (r#"type "\{65}""#, r#"type "A""#),
    ] {
        assert_eq!(command(line), command(same));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(12),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_script_is_read_or_refused_at_a_place_in_it(
        lines in prop::collection::vec(
            r#"(repeat [0-3]|end|poke|expect|until peek|type|)( ?("a"|"\\\{[0-9é]{0,3}\}?"|at|clock|[0-9,=<&é]|\PC)){0,5}"#,
            1..6,
        ),
    ) {
        if let Err(error) = Reader::read_all(&lines.join("\n")) {
            prop_assert!(error.fault.column <= lines[error.row - 1].chars().count() + 1);
        }
    }
}

#[test]
fn a_task_gives_way_after_each_frame_and_a_copy_goes_on_alike() {
    let mut machine = Setup::new(Model::Cpc464).power_on();
    let disc = crate::build_disc(machine.model(), &[("A", "10 INPUT a:PRINT a*2")]).unwrap();
    machine.insert_disc(disc).unwrap();
    let mut routine = Routine::new().start_program("A").type_text("21\n");
    let mut copies = Vec::new();
    while routine.advance(&mut machine).is_none() {
        copies.push((machine.clone(), routine.clone()));
        assert_eq!(machine.frames(), copies.len() as u64);
    }
    assert!(machine.screen().contains(" 42"));
    for (mut copy, rest) in copies.into_iter().step_by(11) {
        copy.perform(rest).unwrap();
        assert!(copy.snapshot() == machine.snapshot());
    }
}

#[test]
fn every_accent_that_can_be_drawn_reads_as_itself() {
    let is_drawn = |&letter: &char| accents::shape(letter).is_some();
    let letters: Vec<char> = ('\u{A0}'..='ÿ')
        .chain(['œ', 'Œ', '€'])
        .filter(is_drawn)
        .collect();
    assert!(letters.len() > 50);
    for (letters, mode) in letters.chunks(16).zip((0..3).cycle()) {
        let text = String::from_iter(letters);
        let mut machine = running(&format!("10 REM @accents\n20 MODE {mode}:PRINT \"{text}\""));
        obey(&mut machine, "until end").unwrap();
        assert_eq!(machine.screen().text(), format!("{text}\nReady"));
    }
}

#[test]
fn an_accented_word_is_found_however_it_is_written() {
    let listing =
        "10 REM @accents\n20 MODE 1:a$=\"Déjà\":PRINT a$:OPENOUT\"f\":PRINT#9,a$:CLOSEOUT:INPUT b$";
    let mut machine = running(listing);
    let script = "until input\nexpect \"Déjà\"\nexpect \"D¿j¿\"\nexpect \"De\u{301}ja\u{300}\" at 1,1\n\
                  expect no \"Dèjà\"\nexpect var a$ = \"Déjà\"\nset a$ \"à\"\nexpect var a$ = \"à\"\n\
                  expect file \"f\" contains \"Déjà\"";
    assert_eq!(obey(&mut machine, script), Ok(String::new()));
    assert!(obey(&mut machine, "expect no \"Déjà\"").is_err());
    assert_eq!(machine.screen().rows()[0], "D¿j¿");
}

#[test]
fn characters_made_with_symbol_are_told_apart() {
    let listing = "10 MODE 1:SYMBOL AFTER 65:SYMBOL 65,1,2,3:SYMBOL 240,4,5,6:SYMBOL 241,7,8,9\n\
                   20 PRINT \"DA\";CHR$(240);\"j\";CHR$(24);CHR$(241):INPUT a";
    let mut machine = running(listing);
    let script = r#"until input
        expect "DA\{240}j\{241}"
        expect "¿" at 3,1
        expect no "\{241}" at 3,1
        expect "  " at 39,1
        screen"#;
    assert!(obey(&mut machine, script).unwrap().starts_with("DＡ⭡j⭣\n"));
    for (line, message) in [
        (
            "expect no \"éjà\"",
            "whose accents, if it has any, are the program's own",
        ),
        (
            "expect no \"ab\" at 40,1",
            "the screen has 40 columns and 25 rows",
        ),
        ("expect \"j\" at 5,2", "found \" \" there, and \"j\" at 4,1"),
    ] {
        let fault = obey(&mut machine, line).unwrap_err();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_printed_text_is_found_though_it_comes_a_letter_at_a_time() {
    let listing = "10 FOR i=65 TO 90:PRINT#8,CHR$(i);CHR$(96);:FOR j=1 TO 200:NEXT:NEXT";
    let mut machine = running(listing);
    let script = "until printer contains \"B`C`D\"\nvar i\nprinter";
    assert_eq!(obey(&mut machine, script).unwrap(), "68\nA`B`C`D`");
}

#[test]
fn a_runner_that_listens_on_demand_hears_the_same_notes() {
    let listing = "10 CALL &BB18:SOUND 1,239,2:SOUND 1,0,9:SOUND 1,213,300:SOUND 1,190,5";
    let script = "wait 0.2\npress A\nuntil end\nwait 1\nexpect note C4\nexpect note D4\n\
                  wait 1\nexpect no note\nuntil note E4";
    let mut machine = running(listing);
    let mut runner = Runner::new(&machine);
    runner.listen_on_demand(&machine);
    for step in Reader::read_all(script).unwrap() {
        assert!(runner.obey(&step.command, &mut machine).is_ok(), "{step:?}");
    }
}
