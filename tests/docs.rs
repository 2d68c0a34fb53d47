//! The manual's commands work, and its links lead somewhere.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::Folder;

const LISTING: &str = "10 MODE 1:PRINT 6*7\n";

/// Git may have given it Windows's line ends.
fn text_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|it| it.unwrap().path());
    let others = ["README.md", "tools/README.md"].map(PathBuf::from);
    let paths = docs.filter(|it| it.extension().is_some_and(|it| it == "md"));
    let read = |path: PathBuf| (path.clone(), text_of(&path));
    paths.chain(others).map(read).collect()
}

/// A folder with every file that the examples take for granted.
fn example_files() -> Folder {
    let folder = Folder::new();
    let test = "load \"game.bas\"\nuntil \" 42\"\n";
    for (name, content) in [
        ("game.bas", LISTING),
        ("menu.bas", LISTING),
        ("sums.bas", LISTING),
        ("game.test", test),
        ("keys.txt", "until \"Ready\"\n"),
        ("title.scr", "a picture"),
        ("code.bin", "some code"),
        ("scroll.asm", " org &9000\n ret\n"),
    ] {
        folder.write(name, content);
    }
    let picture = image::RgbImage::new(320, 200);
    picture.save(folder.path("title.png")).unwrap();
    for output in ["game.dsk", "old.dsk", "game.cdt"] {
        folder.succeeds(&format!("build game.bas title.scr -o {output}"));
    }
    folder.succeeds("roms export DIR");
    folder
}

/// The arguments of a line that runs gavial, changed only so that it needs no window, no genuine
/// ROM and little time.
fn arguments(line: &str) -> Option<Vec<&str>> {
    let line = line.split('#').next()?.trim();
    let commands = ["gavial ", "cargo run -- ", "cargo run --release -- "];
    let rest = commands.iter().find_map(|it| line.strip_prefix(it))?;
    let mut words: Vec<_> = rest.split_whitespace().collect();
    if let Some(at) = words.iter().position(|&it| it == "--record") {
        words.drain(at..at + 2);
    }
    words.retain(|it| !["--watch", "--exhaustive"].contains(it));
    for word in words.iter_mut().filter(|it| it.starts_with('~')) {
        *word = "DIR";
    }
    match words[0] {
        "play" => words.extend(["--headless", "--script", "-"]),
        // A project's game goes on until it is stopped.
        "run" if words.len() == 1 => words.extend(["--headless", "--script", "-"]),
        "run" | "debug" if !words.contains(&"--headless") => words.push("--headless"),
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
            let folder = example_files();
            let mut current = folder.path("");
            for line in block.lines().take_while(|it| *it != "```") {
                if let Some(name) = line.strip_prefix("cd ") {
                    current.push(name);
                } else if let Some(arguments) = arguments(line) {
                    run += 1;
                    let mut command = folder.command("");
                    command.args(arguments).current_dir(&current);
                    let output = command.output().unwrap();
                    if !output.status.success() {
                        let message = String::from_utf8_lossy(&output.stderr);
                        failed.push(format!("{}: {line}\n{message}", path.display()));
                    }
                }
            }
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    assert!(run > 30, "only {run} commands were found");
}

/// Whether a page has a heading that GitHub gives this anchor.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = text_of(page);
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| {
        let words = heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-");
        words
            .chars()
            .filter(|&it| it.is_alphanumeric() || it == '-')
            .eq(anchor.chars())
    })
}

#[test]
fn links_lead_to_files_and_headings() {
    let (mut followed, mut broken) = (0, Vec::new());
    for (path, text) in pages() {
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|it| it.split(')').next());
        for link in links.filter(|it| !it.contains("://")) {
            followed += 1;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                _ => path.with_file_name(file),
            };
            if !(target.exists() && (anchor.is_empty() || has_anchor(&target, anchor))) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(followed > 30, "only {followed} links were found");
}
