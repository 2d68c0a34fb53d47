//! Typing at BASIC's prompt, in a run of the command.

use crate::common::Folder;

/// Types each line, and waits for the text beside it. Returns the screen.
#[track_caller]
pub fn type_lines(folder: &Folder, arguments: &str, steps: &[(&str, &str)]) -> String {
    let mut script = String::from("until \"Ready\"\ntype \"MODE 2\\n\"\n");
    for (line, awaited) in steps {
        script += &format!("type {line:?}\nuntil {awaited:?} 200\nwait 0.5\n");
    }
    script += "screen\n";
    folder.script(arguments, &script).succeeds().out
}
