//! Writing a session at the keyboard as a test that replays it.

use std::fmt::Write;

use crate::cpc::{Keys, Micros};
use crate::drive::script::quoted;
use crate::drive::{Machine, UNKNOWN};

/// The commands that take a machine from frame `start` to where `end` is, and then expect the text
/// on its screen and the stored picture. Each change is a number of frames since power-on, and the
/// keys that are down from then on.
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
    let rows = end.screen().text_rows();
    let readable = rows
        .iter()
        .flat_map(|row| row.split(UNKNOWN))
        .map(str::trim);
    for part in readable.filter(|part| part.chars().any(|it| it.is_ascii_alphanumeric())) {
        let _ = writeln!(text, "expect {}", quoted(part));
    }
    text + &format!("expect screen matches {}\n", quoted(picture))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpc::Key;
    use crate::drive::pictures;
    use crate::testing::run::Run;
    use crate::testing::{Test, TestFile};
    use crate::{Model, Setup, build_disc};

    #[test]
    fn any_keys_at_any_frames_are_replayed_exactly() {
        let listing = "10 CALL &BB48:PRINT INKEY$;CHR$(34);TIME;\"\\\":GOTO 10";
        let mut start = Setup::new(Model::Cpc664).boot().unwrap();
        let disc = build_disc(Model::Cpc664, &[("A", listing)]).unwrap();
        start.insert_disc(disc).unwrap();
        start.run("A").unwrap();

        let (mut played, mut changes) = (start.clone(), Vec::new());
        let mut random = ChaCha8Rng::seed_from_u64(7);
        for key in Key::all().filter(|key| key.name() != "ESC") {
            (0..random.random_range(1..9)).for_each(|_| played.frame());
            let keys = [Keys::NONE, Keys::NONE.with(Key::SHIFT)][random.random_range(0..2)];
            played.cpc.hold(keys.with(key));
            changes.push((played.frames(), played.cpc.keys()));
        }
        let text = commands(start.frames(), &changes, &played, "end.png");

        let file = TestFile::parse(&format!("load \"a.bas\"\n{text}"), &[]).unwrap();
        let picture = pictures::write_png(&pictures::photograph(&played));
        let test = Test {
            file: &file,
            case: &file.cases[0],
            start,
            sources: Default::default(),
            coverage: &[],
            stored: &HashMap::from([("end.png", picture)]),
            updates: false,
        };
        let mut replay = Run::new(&test, &[]);
        assert!((0..replay.steps.len()).all(|step| replay.step(step).is_ok()));
        assert!(replay.machine.snapshot() == played.snapshot());
    }
}
