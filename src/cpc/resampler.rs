//! Turns a stereo signal made of steps into samples without aliasing.
//!
//! Each step is entered as a band-limited impulse at its exact place between two samples, and the
//! impulses are summed on the way out. The sum leaks a little, which takes out the chip's DC.

use std::f64::consts::PI;
use std::sync::LazyLock;

const TAPS: usize = 32;
const PHASES: usize = 512;
/// The filter's corner, as a share of the sample rate.
const CUTOFF: f64 = 0.42;
/// A high-pass corner of about 14 Hz.
const LEAK: f32 = 0.998;

/// A Blackman-windowed sinc for each place between two samples.
static IMPULSES: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| {
    let impulse = |phase: usize| {
        let taps: [f64; TAPS] = std::array::from_fn(|tap| {
            let x = tap as f64 + 1.0 - (phase as f64 + 0.5) / PHASES as f64 - TAPS as f64 / 2.0;
            let angle = 2.0 * PI * x / TAPS as f64;
            let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
            window * (2.0 * PI * CUTOFF * x).sin() / x
        });
        let sum: f64 = taps.iter().sum();
        taps.map(|tap| (tap / sum) as f32)
    };
    (0..PHASES).map(impulse).collect()
});

#[derive(Clone)]
pub(super) struct Resampler {
    input_rate: u64,
    output_rate: u64,
    /// Since the first of `changes`, in samples times the input rate.
    position: u64,
    level: [f32; 2],
    changes: Vec<[f32; 2]>,
    sum: [f32; 2],
}

impl Resampler {
    pub fn new(input_rate: u32, output_rate: u32) -> Self {
        Self {
            input_rate: input_rate.into(),
            output_rate: output_rate.into(),
            position: 0,
            level: [0.0; 2],
            changes: Vec::new(),
            sum: [0.0; 2],
        }
    }

    /// The signal is at `level` for this many ticks of the input rate.
    pub fn hold(&mut self, level: [f32; 2], ticks: u32) {
        if level != self.level {
            let place = (self.position * PHASES as u64 / self.input_rate) as usize;
            let (sample, phase) = (place / PHASES, place % PHASES);
            self.changes.resize(sample + TAPS, [0.0; 2]);
            let step = [level[0] - self.level[0], level[1] - self.level[1]];
            for (change, tap) in self.changes[sample..].iter_mut().zip(&IMPULSES[phase]) {
                *change = [change[0] + step[0] * tap, change[1] + step[1] * tap];
            }
            self.level = level;
        }
        self.position += u64::from(ticks) * self.output_rate;
    }

    /// The samples that are complete, left and right.
    pub fn take(&mut self) -> Vec<[i16; 2]> {
        let count = (self.position / self.input_rate) as usize;
        self.position %= self.input_rate;
        self.changes.resize(count + TAPS, [0.0; 2]);
        let mut sum = self.sum;
        let samples = self
            .changes
            .drain(..count)
            .map(|change| {
                sum = [sum[0] * LEAK + change[0], sum[1] * LEAK + change[1]];
                sum.map(|value| (value * f32::from(i16::MAX)) as i16)
            })
            .collect();
        // Left to decay, the sum would end among the denormal numbers, which are slow.
        self.sum = sum.map(|value| if value.abs() < 1e-9 { 0.0 } else { value });
        samples
    }
}
