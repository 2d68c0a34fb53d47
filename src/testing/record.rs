//! Writing a session at the keyboard as a test that replays it.

use std::fmt::Write;

use crate::cpc::{Keys, Micros};
use crate::drive::Machine;
use crate::drive::script::quoted;

/// The commands that take a machine from frame `start` to where `end` is, and then expect the text
/// on its screen and the stored picture. Each change is a number of frames since power-on, and the keys down from then on.
pub(crate) fn commands(
    start: u64,
    changes: &[(u64, Keys)],
    end: &Machine,
    picture: &str,
) -> String {
    let (mut text, mut now) = (String::new(), start);
    let (mut held, last) = (Keys::NONE, (end.frames(), end.cpc.keys()));
    for &(frame, keys) in changes.iter().filter(|it| it.0 < last.0).chain([&last]) {
        // Three decimals tell any two numbers of frames apart.
        let time = Micros::FRAME * frame.saturating_sub(std::mem::replace(&mut now, frame));
        if time.0 > 0 {
            let _ = writeln!(text, "wait {:.3}", time.seconds());
        }
        let _ = match keys {
            _ if std::mem::replace(&mut held, keys) == keys => Ok(()),
            Keys::NONE => writeln!(text, "release"),
            _ => writeln!(text, "hold {}", end.layout.names(keys)),
        };
    }
    let rows = end.screen().rows();
    let readable = rows.iter().flat_map(|row| row.split('¿')).map(str::trim);
    for part in readable.filter(|part| part.chars().any(|it| it.is_ascii_alphanumeric())) {
        let _ = writeln!(text, "expect {}", quoted(part));
    }
    text + &format!("expect screen matches {}\n", quoted(picture))
}
