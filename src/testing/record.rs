//! Writing a session at the keyboard as a test that replays it.

use std::fmt::Write;

use crate::cpc::{Keys, Micros};
use crate::drive::Machine;
use crate::drive::script::quoted;

/// The commands that take a machine from frame `start` to where `end` is, and then expect the text
/// on its screen. Each change is a number of frames since power-on, and the keys down from then on.
pub(crate) fn commands(start: u64, changes: &[(u64, Keys)], end: &Machine) -> String {
    let (mut text, mut now) = (String::new(), start);
    let mut wait_for = |text: &mut String, frame: u64| {
        // Three decimals tell any two numbers of frames apart.
        let time = Micros::FRAME * frame.saturating_sub(std::mem::replace(&mut now, frame));
        if time.0 > 0 {
            let _ = writeln!(text, "wait {:.3}", time.seconds());
        }
    };
    for &(frame, keys) in changes.iter().filter(|it| it.0 < end.frames()) {
        wait_for(&mut text, frame);
        let _ = match keys {
            Keys::NONE => writeln!(text, "release"),
            _ => writeln!(text, "hold {}", end.layout.names(keys)),
        };
    }
    wait_for(&mut text, end.frames());
    let rows = end.screen().rows();
    let readable = rows.iter().flat_map(|row| row.split('¿')).map(str::trim);
    for part in readable.filter(|part| part.chars().any(|it| it.is_ascii_alphanumeric())) {
        let _ = writeln!(text, "expect {}", quoted(part));
    }
    text
}
