//! The free BASIC, against the tables of what the genuine ones store, list and refuse.

use gavial::{Model, Setup};

const TOKENS: &str = include_str!("../conformance/tokens.tsv");
const QUIRKS: &str = include_str!("quirks.tsv");
const STATEMENTS: &str = include_str!("statements.tsv");
/// In the order of the tables' columns.
const MODELS: [Model; 2] = [Model::Cpc464, Model::Cpc6128];

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

/// The tables show control codes by their pictures.
fn code(character: char) -> u8 {
    match character {
        '␀'..='␟' => (u32::from(character) - u32::from('␀')) as u8,
        _ => u8::try_from(character).unwrap(),
    }
}

/// What a script prints, once the text has been loaded as an ASCII file.
fn after_loading(model: Model, text: &str, script: &str) -> String {
    let file = text.replace('\n', "\r\n") + "\r\n\x1A";
    let files = [("T.BAS", file.chars().map(code).collect())];
    let load = "until \"Ready\" 20\ntype \"CLS:LOAD\\\"T\\n\"\nwait 0.5\nuntil \"Ready\"\n";
    Setup::new(model)
        .transcript(&files, &format!("{load}{script}"))
        .unwrap()
}

#[test]
fn lines_are_stored_as_the_genuine_machine_stores_them() {
    let mut wrong = Vec::new();
    for row in rows(TOKENS).chain(rows(QUIRKS)) {
        for (model, &line) in MODELS.into_iter().zip(&row[1..]) {
            let expected = format!("{}0000", line.trim_start_matches("refused"));
            let peek = format!("peek &170 {}", expected.len() / 2);
            let stored = after_loading(model, row[0], &peek);
            if stored.trim() != expected {
                wrong.push(format!("{model}: {}: {stored} for {expected}", row[0]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn lines_are_listed_as_the_genuine_machine_lists_them() {
    let (mut typed, mut listed) = (Vec::new(), Vec::new());
    for row in rows(TOKENS) {
        typed.push(row[0]);
        listed.push(row[3]);
    }
    listed.sort_by_key(|line| line.split(' ').next().unwrap().parse::<u16>().unwrap());
    let script = "type \"CLS:LIST#8\\n\"\nwait 0.5\nuntil \"Ready\"\nprinter";
    let printed = after_loading(Model::Cpc6128, &typed.join("\n"), script);
    assert_eq!(printed.trim_end().lines().collect::<Vec<_>>(), listed);
}

#[test]
fn statements_fail_as_on_the_genuine_machine() {
    let mut wrong = Vec::new();
    for row in rows(STATEMENTS) {
        let program = format!(
            "1 DEF FNf(x)=x:a$=\"abc\":b$=\"#\":a=1:DIM q(3):ON ERROR GOTO 900:GOSUB 10\n\
             2 GOTO 100\n10 {}\n100 END\n200 RETURN\n300 DATA 1,2,3\n900 WIDTH 80:PRINT#8,\"error\";ERR:END",
            row[0]
        );
        for (model, &expected) in MODELS.into_iter().zip(&row[1..]) {
            let script = "type \"RUN\\n\"\nwait 4\ntype \"1\\n\"\nwait 1\nscreen\nprinter";
            // A statement that drops the handler leaves BASIC to tell the error.
            let printed = after_loading(model, &program, script);
            let printed = printed.replace("Syntax error in", "error 2\n");
            let error = printed.split_once("error ");
            let error = error
                .and_then(|it| it.1.split_whitespace().next())
                .unwrap_or("0");
            if error != expected {
                wrong.push(format!("{model}: {}: {error} for {expected}", row[0]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
