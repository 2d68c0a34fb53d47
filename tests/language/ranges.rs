//! `lint` warns of a constant exactly where the machine refuses it.

use gavial::{Model, build_disc};

use crate::common::{Folder, Roms};
use crate::on_both_rom_sets;

on_both_rom_sets! {
    lint_warns_where_basic_refuses,
}

/// Each is tried with `?` as every value of `VALUES`.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "AFTER ? GOSUB 900", "EVERY 500,? GOSUB 900", "BORDER ?", "BORDER 1,?", "CLG ?", "CLS#?",
    "CURSOR ?", "CURSOR 1,?", "DRAW 1,1,?", "ENT ?", "ENV ?", "GRAPHICS PAPER ?", "GRAPHICS PEN ?",
    "GRAPHICS PEN 1,?", "INK ?,1", "INK 1,?", "INK 1,1,?", "KEY DEF ?,1", "KEY DEF 1,?",
    "KEY DEF 1,1,?", "LOCATE ?,1", "LOCATE 1,?", "LOCATE#?,1,1", "MASK ?", "MASK 1,?", "MODE ?",
    "MOVE ?,0", "MOVER 1,1,,?", "PAPER ?", "PEN ?", "PEN 1,?", "PLOT 0,?", "POKE 30000,?",
    "RELEASE ?", "SOUND ?,1,1", "SOUND 1,?,1", "SOUND 1,1,?", "SOUND 1,1,1,?", "SOUND 1,1,1,1,?",
    "SOUND 1,1,1,,,?", "SOUND 1,1,1,1,1,1,?", "SPEED INK ?,1", "SPEED KEY 9,?", "SPEED WRITE ?",
    "SYMBOL 255,?", "SYMBOL AFTER ?", "WIDTH ?", "WINDOW#?,1,9,1,9", "WINDOW#1,1,9,1,?",
    "WINDOW SWAP ?", "ZONE ?", "a=INKEY(?)", "a=JOY(?)", "a=PEEK(?)", "a=POS(#?)", "a=VPOS(#?)",
    "a=REMAIN(?)", "a=UNT(?)", "a$=BIN$(1,?)", "a$=CHR$(?)", "a$=HEX$(?)", "a$=LEFT$(\"a\",?)",
    "a$=MID$(\"a\",?)", "a$=MID$(\"a\",1,?)", "a$=SPACE$(?)", "a$=STRING$(?,1)", "a$=STRING$(1,?)",
    "a=b(?)", "a=c(1,?)",
];
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "-32769", "-32768", "-16", "-15", "-1", "0", "1", "2", "2.4", "2.5", "3", "4", "7", "8", "9", "10",
    "11", "15", "16", "17", "31", "32", "79", "80", "255", "256", "257", "4095", "4096", "32767",
    "32768", "65535", "65536",
];
const FIRST_LINE: usize = 100;

/// A line for each value. The printer gets the number of each line that fails.
fn listing(statement: &str) -> String {
    let lines = (FIRST_LINE..).zip(VALUES);
    // The CALL empties the sound queues, so that no note waits for room.
    let lines = lines
        .map(|(number, value)| format!("{number} {}:CALL &BCA7\n", statement.replace('?', value)));
    let lines: String = lines.collect();
    format!(
        "10 ON ERROR GOTO 800:DI:DIM c(1,15):b(0)=0:c(0,0)=0\n{lines}\
         700 WIDTH 255:PRINT#8,\"end\":END\n\
         800 WIDTH 255:PRINT#8,ERL:RESUME NEXT\n900 RETURN\n"
    )
}

fn warned_lines(listing: &str) -> Vec<usize> {
    let findings = Folder::with_listing(listing).lint("a.bas");
    assert!(findings.iter().all(|it| it["severity"] != "error"));
    let wanted = findings
        .iter()
        .filter(|it| it["code"] == "range" || it["code"] == "subscript");
    wanted
        .map(|it| it["line"].as_u64().unwrap() as usize - 2 + FIRST_LINE)
        .collect()
}

fn lint_warns_where_basic_refuses(roms: Roms) {
    let booted = roms.setup(Model::Cpc6128).boot().unwrap();
    let mut wrong = Vec::new();
    for statement in STATEMENTS {
        let listing = listing(statement);
        let mut machine = booted.clone();
        let mut printed = String::new();
        machine
            .insert_disc(build_disc(Model::Cpc6128, &[("A", &listing)]).unwrap())
            .unwrap();
        machine.run("A").unwrap();
        while !printed.contains("end") {
            assert!(machine.seconds() < 60.0, "{statement}: {printed}");
            machine.wait(0.2);
            printed += &machine.take_printed();
        }
        let refused: Vec<usize> = printed.split_whitespace().flat_map(str::parse).collect();
        let warned = warned_lines(&listing);
        for (line, value) in (FIRST_LINE..).zip(VALUES) {
            if refused.contains(&line) != warned.contains(&line) {
                wrong.push(format!(
                    "{statement} with {value}: refused is {}",
                    refused.contains(&line)
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
