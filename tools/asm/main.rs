//! The assembler's command line: `cargo run --example asm -- --help`.

#[path = "mod.rs"]
mod asm;

use asm::roms::{Build, assemble_file, describe};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "\
usage: asm [--equ NAME=DECIMAL]... SOURCE BINARY [SYMBOLS]
       asm --roms FOLDER [--sizes] [PROJECT]

The second form builds the free ROMs and basic/*.asm of PROJECT (by default the current folder)
into FOLDER, and prints the bytes free in each ROM; --sizes adds the bytes of each source file.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["--help" | "-h"] => Some(Ok(format!("{USAGE}\n"))),
        ["--roms", folder] => Some(roms(folder, ".", false)),
        ["--roms", folder, "--sizes"] => Some(roms(folder, ".", true)),
        ["--roms", folder, "--sizes", project] => Some(roms(folder, project, true)),
        ["--roms", folder, project] => Some(roms(folder, project, false)),
        _ => one_file(&arguments),
    };
    match outcome {
        Some(Ok(text)) => {
            // A reader that has gone away is no fault of ours.
            let _ = std::io::stdout().write_all(text.as_bytes());
            ExitCode::SUCCESS
        }
        Some(Err(message)) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
        None => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn roms(folder: &str, project: &str, every_file: bool) -> Result<String, String> {
    let build = Build::run(Path::new(project)).map_err(|errors| describe(&errors))?;
    build
        .write(Path::new(folder))
        .map_err(|error| error.to_string())?;
    let lines = build.report.split_inclusive('\n');
    Ok(lines
        .filter(|line| every_file || !line.starts_with(' '))
        .collect())
}

/// `None` if the arguments make no sense.
fn one_file(mut arguments: &[&str]) -> Option<Result<String, String>> {
    let mut defines = Vec::new();
    while let ["--equ", definition, rest @ ..] = arguments {
        let (name, value) = definition.split_once('=')?;
        defines.push((name, value.parse().ok()?));
        arguments = rest;
    }
    let [source, outputs @ ..] = arguments else {
        return None;
    };
    if source.starts_with('-') || !matches!(outputs.len(), 1 | 2) {
        return None;
    }
    let program =
        assemble_file(Path::new(source), &defines, &[]).map_err(|errors| describe(&errors));
    Some(program.and_then(|program| {
        let symbols = program.symbol_table().into_bytes();
        for (path, content) in outputs.iter().zip([program.bytes, symbols]) {
            std::fs::write(path, content).map_err(|cause| format!("{path}: {cause}"))?;
        }
        Ok(String::new())
    }))
}
