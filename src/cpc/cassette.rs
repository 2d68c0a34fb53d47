//! The cassette deck. It plays whenever the motor is on, and records what the CPC sends meanwhile.

use std::sync::Arc;

use super::exchange::Exchange;
use super::time::Micros;
use crate::media::tape::Signal;

/// A level held for longer than this is silence between recordings, not part of one.
const LONGEST_RECORDED_GAP: Micros = Micros::from_millis(2500);
/// Some hours of recording.
const MOST_RECORDED_PULSES: usize = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cassette {
    tape: Arc<Signal>,
    /// The pulse under the head, and where on the tape it starts, in T-states.
    pulse: usize,
    pulse_start: u64,
    /// How long the motor had run, since the tape went in, at `time`.
    wound: Micros,
    time: Micros,
    motor: bool,
    output: bool,
    output_since: Micros,
    /// Shared, so that a clone of the machine stays cheap.
    recording: Arc<Signal>,
}

impl Cassette {
    /// Puts in a tape, wound to its start.
    pub fn insert(&mut self, tape: Arc<Signal>) {
        self.tape = tape;
        (self.pulse, self.pulse_start) = (0, 0);
        (self.wound, self.output_since) = (Micros(0), Micros(0));
    }

    /// Whether a tape is moving that has more on it.
    pub fn is_playing(&self) -> bool {
        self.motor && self.wound.t_states() < self.tape.t_states()
    }

    /// How far the tape has been played, and its length.
    pub fn counter(&self) -> (Micros, Micros) {
        let length = Micros::at(self.tape.t_states());
        (self.wound.min(length), length)
    }

    /// All that the CPC has written to tape.
    pub fn recording(&self) -> &Signal {
        &self.recording
    }

    pub fn motor(&self) -> bool {
        self.motor
    }

    /// Whether the CPC has just written to the tape.
    pub fn is_recording(&self) -> bool {
        let lately = self.wound - self.output_since < Micros::FRAME;
        self.motor && lately && !self.recording.pulses().is_empty()
    }

    /// Winds the tape back to its start.
    pub fn rewind(&mut self) {
        self.insert(self.tape.clone());
    }

    /// Where the tape is. The deck has caught up to `now`.
    pub(super) fn exchange(&mut self, exchange: &mut Exchange, now: Micros) {
        exchange.time(&mut self.wound);
        exchange.time(&mut self.output_since);
        (self.pulse, self.pulse_start, self.time) = (0, 0, now);
    }

    pub(super) fn catch_up(&mut self, now: Micros) {
        if self.motor {
            self.wound += now - self.time;
        }
        self.time = self.time.max(now);
    }

    /// Every write to the PPI comes here, and few of them concern the tape.
    #[inline]
    pub(super) fn control(&mut self, now: Micros, motor: bool, output: bool) {
        if self.motor || motor {
            self.control_moving(now, motor, output);
        }
        self.output = output;
    }

    fn control_moving(&mut self, now: Micros, motor: bool, output: bool) {
        self.catch_up(now);
        let was_moving = std::mem::replace(&mut self.motor, motor);
        if output != self.output
            && was_moving
            && motor
            && self.recording.pulses().len() < MOST_RECORDED_PULSES
        {
            let held = (self.wound - self.output_since).min(LONGEST_RECORDED_GAP);
            Arc::make_mut(&mut self.recording).push(self.output, held.t_states() as u32);
            self.output_since = self.wound;
        }
    }

    pub(super) fn level(&mut self, now: Micros) -> bool {
        self.catch_up(now);
        while let Some(&length) = self.tape.pulses().get(self.pulse) {
            if self.wound.t_states() < self.pulse_start + u64::from(length) {
                break;
            }
            self.pulse_start += u64::from(length);
            self.pulse += 1;
        }
        self.motor && Signal::is_high(self.pulse)
    }
}
