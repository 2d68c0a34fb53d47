//! The notes that the sound chip plays, read from its registers, whatever wrote them.

use std::fmt;
use std::sync::MutexGuard;

use crate::cpc::Micros;
use crate::drive::Machine;
use crate::drive::follow::{Follower, SharedResults};

/// A tone's frequency is this many hertz over its period.
const CHIP_HERTZ: f64 = 62_500.0;
const LONGEST_PERIOD: u16 = 4095;
const NAMES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];
/// Counted from C0.
const SEMITONE_OF_440_HERTZ: f64 = 57.0;
/// The firmware's shortest note is four times as long.
const BETWEEN_LOOKS: Micros = Micros(2500);
// The sound chip's registers.
const MIXER: usize = 7;
const VOLUMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pitch {
    /// As `SOUND` takes it.
    Period(u16),
    /// Counted from C0.
    Semitone(i32),
}

fn nearest_semitone(period: u16) -> i32 {
    let octaves = (CHIP_HERTZ / f64::from(period) / 440.0).log2();
    (SEMITONE_OF_440_HERTZ + 12.0 * octaves).round() as i32
}

fn name(semitone: i32) -> String {
    let (octave, step) = (semitone.div_euclid(12), semitone.rem_euclid(12));
    format!("{}{octave}", NAMES[step as usize])
}

impl Pitch {
    /// `239`, `C4`, `F#3` or `Bb5`.
    pub fn parse(word: &str) -> Option<Self> {
        if let Ok(period) = word.parse() {
            return (1..=LONGEST_PERIOD)
                .contains(&period)
                .then_some(Self::Period(period));
        }
        let (letter, rest) = word.split_at_checked(1)?;
        let step = NAMES
            .iter()
            .position(|it| it.eq_ignore_ascii_case(letter))? as i32;
        let (accidental, octave) = match *rest.as_bytes() {
            [b'#', octave] => (1, octave),
            [b'b', octave] => (-1, octave),
            [octave] => (0, octave),
            _ => return None,
        };
        let octave = char::from(octave).to_digit(10)? as i32;
        Some(Self::Semitone(12 * octave + step + accidental))
    }

    pub fn fits(self, period: u16) -> bool {
        self == Self::Period(period) || self == Self::Semitone(nearest_semitone(period))
    }
}

impl fmt::Display for Pitch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Period(period) => write!(f, "{period} ({})", name(nearest_semitone(period))),
            Self::Semitone(semitone) => f.write_str(&name(semitone)),
        }
    }
}

/// Clones hear into the same list.
#[derive(Clone, Default)]
pub(super) struct NoteListener {
    heard: SharedResults<Vec<u16>>,
    /// Whether to go on listening when the machine turns out to have gone back in time. Otherwise
    /// it waits until the machine has caught up, so that no note counts twice.
    listens_to_the_past: SharedResults<bool>,
    next_look: Micros,
    /// Each channel's period at the last look, and when it was last steady; 0 for silence.
    channels: [(u16, u16); 3],
}

impl NoteListener {
    /// The period of each note, in the order in which they began.
    pub fn heard(&self) -> MutexGuard<'_, Vec<u16>> {
        self.heard.lock()
    }

    pub fn listen_to_the_past(&self) {
        *self.listens_to_the_past.lock() = true;
    }

    /// Another clone has listened up to now, so a note that still sounds is not a new one.
    pub fn carry_on_from(&mut self, machine: &Machine) {
        let latest = self.heard().clone();
        for (channel, state) in self.channels.iter_mut().enumerate() {
            let period = period(machine, channel);
            *state = (period, if latest.contains(&period) { period } else { 0 });
        }
    }
}

/// 0 if the channel plays no tone.
fn period(machine: &Machine, channel: usize) -> u16 {
    let registers = machine.cpc.sound_registers();
    let sounds = registers[VOLUMES + channel] != 0 && registers[MIXER] >> channel & 1 == 0;
    let period = u16::from_le_bytes([registers[2 * channel], registers[2 * channel + 1]]);
    if sounds { period } else { 0 }
}

impl Follower for NoteListener {
    fn time_to_next_look(&self) -> Option<Micros> {
        Some(BETWEEN_LOOKS)
    }

    /// A period takes two writes, so it counts only when it has been seen twice.
    fn look(&mut self, machine: &Machine) {
        let has_gone_back = machine.cpc.now() + BETWEEN_LOOKS < self.next_look;
        if has_gone_back && std::mem::take(&mut *self.listens_to_the_past.lock()) {
            // A note that sounds already is not a new one.
            let sounding = [0, 1, 2].map(|channel| period(machine, channel));
            self.channels = sounding.map(|period| (period, period));
        } else if machine.cpc.now() < self.next_look {
            return;
        }
        self.next_look = machine.cpc.now() + BETWEEN_LOOKS;
        for channel in 0..self.channels.len() {
            let period = period(machine, channel);
            let (last, steady) = self.channels[channel];
            self.channels[channel] = (period, if period == last { period } else { steady });
            if period == last && period != steady && period != 0 {
                self.heard().push(period);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fit_the_periods_that_the_manual_gives() {
        for (name, period) in [("C4", 239), ("a4", 142), ("F#3", 338), ("Bb5", 67)] {
            let pitch = Pitch::parse(name).unwrap();
            assert!(pitch.fits(period), "{name}");
            assert!(!pitch.fits(period + period / 16), "{name}");
        }
        for word in ["H4", "C", "C#", "C44", "0", "4096", "é4", ""] {
            assert_eq!(Pitch::parse(word), None, "{word}");
        }
    }
}
