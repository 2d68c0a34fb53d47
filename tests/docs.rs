//! The manual's commands work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

const LISTING: &str = "10 MODE 1:PRINT 6*7\n";

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|it| it.unwrap().path());
    let others = ["README.md", "tools/README.md"].map(PathBuf::from);
    let paths = docs.filter(|it| it.extension().is_some_and(|it| it == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    paths.chain(others).map(read).collect()
}

fn gavial(folder: &Path, arguments: &[&str]) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gavial"));
    command.current_dir(folder).env_remove("GAVIAL_ROMS");
    let output = command.args(arguments).write_stdin("").output().unwrap();
    let told = String::from_utf8_lossy(&output.stderr).into_owned();
    output.status.success().then_some(()).ok_or(told)
}

/// A folder with every file that the examples take for granted.
fn desk() -> tempfile::TempDir {
    let desk = tempfile::tempdir().unwrap();
    let test = "load \"game.bas\"\nuntil \" 42\"\n";
    for (name, content) in [
        ("game.bas", LISTING),
        ("menu.bas", LISTING),
        ("sums.bas", LISTING),
        ("game.test", test),
        ("keys.txt", "until \"Ready\"\n"),
        ("title.scr", "a picture"),
        ("code.bin", "some code"),
    ] {
        fs::write(desk.path().join(name), content).unwrap();
    }
    for output in ["game.dsk", "old.dsk", "game.cdt"] {
        gavial(
            desk.path(),
            &["build", "game.bas", "title.scr", "-o", output],
        )
        .unwrap();
    }
    gavial(desk.path(), &["roms", "export", "DIR"]).unwrap();
    desk
}

/// The arguments of a line that runs gavial, changed only so that it needs no window, no genuine
/// ROM and little time.
fn arguments(line: &str) -> Option<Vec<&str>> {
    let line = line.split('#').next()?.trim();
    let rest = (line.strip_prefix("gavial ")).or(line.strip_prefix("cargo run --release -- "))?;
    let mut words: Vec<_> = rest.split_whitespace().collect();
    if let Some(at) = words.iter().position(|&it| it == "--record") {
        words.drain(at..at + 2);
    }
    words.retain(|it| !["--watch", "--exhaustive"].contains(it));
    (words.iter_mut().filter(|it| it.starts_with('~'))).for_each(|it| *it = "DIR");
    match words[0] {
        "play" => words.extend(["--headless", "--script", "-"]),
        "run" if !words.contains(&"--headless") => words.push("--headless"),
        "check" if !words.contains(&"--games") => words.extend(["--games", "1"]),
        _ => {}
    }
    Some(words)
}

#[test]
fn commands_succeed() {
    let (mut run, mut failed) = (0, Vec::new());
    for (path, text) in pages() {
        for block in text.split("```sh\n").skip(1) {
            let desk = desk();
            let mut folder = desk.path().to_owned();
            for line in block.lines().take_while(|it| *it != "```") {
                if let Some(name) = line.strip_prefix("cd ") {
                    folder.push(name);
                } else if let Some(arguments) = arguments(line) {
                    run += 1;
                    let fault = gavial(&folder, &arguments).err();
                    failed.extend(fault.map(|it| format!("{}: {line}\n{it}", path.display())));
                }
            }
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    assert!(run > 30, "only {run} commands were found");
}

#[test]
fn links_lead_to_files() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        for link in text.split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            if !target.contains("://") && !path.parent().unwrap().join(target).exists() {
                broken.push(format!("{}: {target}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
