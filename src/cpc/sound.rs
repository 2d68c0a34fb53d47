//! The AY-3-8912's tone, noise and envelope generators, mixed to stereo as the CPC's socket gives
//! it. No program can read them back, so they exist only while someone listens.
//!
//! Source: General Instrument's data sheet.

use super::psg::{ENVELOPE_SHAPE, MIXER, Psg, VOLUMES};
use super::resampler::Resampler;
use super::time::Micros;

/// The generators count at an eighth of the chip's 1 MHz.
const TICK: Micros = Micros(8);
pub(crate) const SAMPLE_RATE: u32 = 44_100;

const NOISE_PERIOD: usize = 6;
const ENVELOPE_PERIOD: usize = 11;
const USES_ENVELOPE: u8 = 0x10;

// The envelope's shape.
const HOLD: u8 = 1;
const ALTERNATE: u8 = 2;
const ATTACK: u8 = 4;
const CONTINUE: u8 = 8;

/// The output at each volume: about 3 dB a step, with the unevenness of real chips.
const LEVELS: [f32; 16] = [
    0.0, 0.0100, 0.0145, 0.0211, 0.0307, 0.0455, 0.0645, 0.1074, 0.1266, 0.2050, 0.2922, 0.3728,
    0.4925, 0.6353, 0.8056, 1.0,
];
/// A is on the left, C on the right, and B reaches both through a larger resistor. Together they
/// leave room for the overshoot of a band-limited edge.
const SIDE_GAIN: f32 = 0.55;
const MIDDLE_GAIN: f32 = 0.25;

#[derive(Clone, Copy, Default)]
struct Divider(u32);

impl Divider {
    fn ticks_left(self, period: u32) -> u32 {
        period.saturating_sub(self.0).max(1)
    }

    /// Returns how many times it comes round.
    fn advance(&mut self, ticks: u32, period: u32) -> u32 {
        match ticks.checked_sub(self.ticks_left(period)) {
            None => {
                self.0 += ticks;
                0
            }
            Some(0) => {
                self.0 = 0;
                1
            }
            Some(over) => {
                self.0 = over % period;
                1 + over / period
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Sound {
    time: Micros,
    tones: [(Divider, bool); 3],
    noise: Divider,
    noise_bits: u32,
    envelope: Divider,
    /// Steps since the envelope was started; its third and fourth ramps repeat for ever.
    envelope_step: u32,
    pub output: Resampler,
}

impl Sound {
    pub fn new(now: Micros) -> Self {
        Self {
            time: now,
            tones: Default::default(),
            noise: Divider(0),
            noise_bits: 1,
            envelope: Divider(0),
            envelope_step: 32,
            output: Resampler::new(1_000_000 / TICK.0 as u32, SAMPLE_RATE),
        }
    }

    pub fn register_written(&mut self, psg: &Psg) {
        if usize::from(psg.selected) == ENVELOPE_SHAPE {
            (self.envelope, self.envelope_step) = (Divider(0), 0);
        }
    }

    /// Jumps from one audible change to the next.
    pub fn catch_up(&mut self, now: Micros, psg: &Psg) {
        let registers = &psg.registers;
        let word = |at: usize| u32::from(u16::from_le_bytes([registers[at], registers[at + 1]]));
        let tone_periods = [0, 2, 4].map(|at| word(at).max(1));
        let noise_period = 2 * u32::from(registers[NOISE_PERIOD]).max(1);
        let envelope_period = 2 * word(ENVELOPE_PERIOD).max(1);
        let volumes = &registers[VOLUMES..VOLUMES + 3];
        let heard = |bit: usize| volumes[bit % 3] != 0 && registers[MIXER] >> bit & 1 == 0;
        let noise_heard = (3..6).any(heard);
        let envelope_heard = volumes.iter().any(|volume| volume & USES_ENVELOPE != 0);

        while self.time + TICK <= now {
            let mut ticks = ((now - self.time).0 / TICK.0).min(1 << 16) as u32;
            for channel in (0..3).filter(|&channel| heard(channel)) {
                ticks = ticks.min(self.tones[channel].0.ticks_left(tone_periods[channel]));
            }
            if noise_heard {
                ticks = ticks.min(self.noise.ticks_left(noise_period));
            }
            if envelope_heard {
                ticks = ticks.min(self.envelope.ticks_left(envelope_period));
            }
            self.output.hold(self.mix(registers), ticks);
            self.time += TICK * ticks.into();

            for ((divider, high), period) in self.tones.iter_mut().zip(tone_periods) {
                *high ^= divider.advance(ticks, period) % 2 == 1;
            }
            // Where unheard noise has got to makes no difference, so it takes one step at most.
            if self.noise.advance(ticks, noise_period) > 0 {
                let bits = self.noise_bits;
                self.noise_bits = bits >> 1 | ((bits ^ bits >> 3) & 1) << 16;
            }
            self.envelope_step += self.envelope.advance(ticks, envelope_period);
            if self.envelope_step >= 64 {
                self.envelope_step = 32 + self.envelope_step % 32;
            }
        }
    }

    fn envelope_volume(&self, shape: u8) -> u8 {
        let (ramp, step) = (self.envelope_step / 16, (self.envelope_step % 16) as u8);
        let (attack, alternate) = (shape & ATTACK != 0, shape & ALTERNATE != 0);
        match ramp {
            1.. if shape & CONTINUE == 0 => 0,
            1.. if shape & HOLD != 0 => 15 * u8::from(attack != alternate),
            _ if attack != (alternate && ramp % 2 == 1) => step,
            _ => 15 - step,
        }
    }

    fn mix(&self, registers: &[u8; 16]) -> [f32; 2] {
        let [a, b, c] = [0, 1, 2].map(|channel| {
            let disabled = registers[MIXER] >> channel;
            let tone = self.tones[channel].1 || disabled & 1 != 0;
            let noise = self.noise_bits & 1 != 0 || disabled & 8 != 0;
            let volume = match registers[VOLUMES + channel] {
                _ if !(tone && noise) => 0,
                USES_ENVELOPE.. => self.envelope_volume(registers[ENVELOPE_SHAPE]),
                volume => volume,
            };
            LEVELS[usize::from(volume)]
        });
        [a, c].map(|side| side * SIDE_GAIN + b * MIDDLE_GAIN)
    }
}
