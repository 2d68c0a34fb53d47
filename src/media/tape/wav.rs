//! Tapes as sound: `.wav` recordings.

use std::io::{self, BufRead, Write};

use super::riff::Samples;
use super::{Signal, TapeError};

const RATE: u32 = 44_100;
/// The levels written, as unsigned 8-bit samples.
const LOW: u8 = 0x20;
const HIGH: u8 = 0xE0;

pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    (bytes.starts_with(b"RIFF") || bytes.starts_with(b"RF64")) && bytes.get(8..12) == Some(b"WAVE")
}

/// Squares up one channel, as the machine's input stage does, whatever its volume and offset.
struct EdgeDetector {
    t_states_per_sample: f64,
    /// How much of a sample goes into `offset` and `loudness`.
    weight: f32,
    /// The least change that counts as sound.
    floor: f32,
    offset: f32,
    loudness: f32,
    energy: f64,
    previous: f32,
    samples: u64,
    is_high: bool,
    signal: Signal,
}

impl EdgeDetector {
    /// How long the offset and the loudness take to follow the sound, in seconds.
    const MEMORY: f32 = 0.005;
    /// The level turns at this share of the loudness, and never for less than `floor`.
    const HYSTERESIS: f32 = 0.3;

    fn new(rate: u32, floor: f32) -> Self {
        Self {
            t_states_per_sample: f64::from(Signal::T_STATES_PER_SECOND) / f64::from(rate),
            weight: 1.0 / (Self::MEMORY * rate as f32),
            floor,
            offset: 0.0,
            loudness: 0.0,
            energy: 0.0,
            previous: 0.0,
            samples: 0,
            is_high: false,
            signal: Signal::default(),
        }
    }

    fn add_sample(&mut self, sample: f32) {
        let level = sample - self.offset;
        self.offset += level * self.weight;
        // The floor also keeps the sum from decaying into slow subnormal numbers.
        self.loudness += (level.abs().max(self.floor) - self.loudness) * self.weight;
        self.energy += f64::from(level.abs());
        let margin = (self.loudness * Self::HYSTERESIS).max(self.floor);
        let threshold = if self.is_high { -margin } else { margin };
        if (level > threshold) != self.is_high {
            let late = ((level - threshold) / (level - self.previous)).clamp(0.0, 1.0);
            self.hold_until(self.samples as f64 - f64::from(late));
            self.is_high = !self.is_high;
        }
        (self.previous, self.samples) = (level, self.samples + 1);
    }

    fn hold_until(&mut self, sample: f64) {
        let held = sample * self.t_states_per_sample - self.signal.t_states() as f64;
        self.signal.push(self.is_high, held as u32);
    }
}

/// Takes the louder of the first two channels. Of a file that is cut short, what is there is read.
pub(crate) fn read(source: impl BufRead) -> Result<Signal, TapeError> {
    /// In steps of the recording: what dither and the last bits of an idle input amount to.
    const NOISE: f32 = 8.0;
    const HIGHEST_FLOOR: f32 = 0.002;
    let mut samples = Samples::new(source).map_err(TapeError::Recording)?;
    let rate = samples.rate;
    if !(4000..=768_000).contains(&rate) {
        return Err(TapeError::Recording(format!(
            "no tape is sampled at {rate} Hz"
        )));
    }
    let floor = (NOISE * samples.resolution).min(HIGHEST_FLOOR);
    let mut channels = [0, 1].map(|_| EdgeDetector::new(rate, floor));
    let unreadable = |error: io::Error| TapeError::Recording(error.to_string());
    let is_full = |detector: &EdgeDetector| detector.signal.pulses().len() > Signal::MOST_PULSES;
    let count = samples.channels.min(channels.len());
    while let Some(frame) = samples.next_frame().map_err(unreadable)? {
        for (sample, detector) in frame.zip(&mut channels) {
            // A channel that holds only noise may fill up, and the other still be read.
            if !is_full(detector) {
                detector.add_sample(if sample.is_finite() {
                    sample.clamp(-1.0, 1.0)
                } else {
                    0.0
                });
            }
        }
        if channels[..count].iter().all(is_full) {
            break;
        }
    }
    let [left, right] = channels;
    let mut louder = if right.energy > left.energy {
        right
    } else {
        left
    };
    if is_full(&louder) {
        return Err(TapeError::TooLong);
    }
    louder.hold_until(louder.samples as f64);
    Ok(louder.signal)
}

/// 8-bit mono at 44.1 kHz. The length is known beforehand, so `out` may be a pipe.
pub(crate) fn write(signal: &Signal, mut out: impl Write) -> io::Result<()> {
    let sample_at =
        |t_states: u64| t_states * u64::from(RATE) / u64::from(Signal::T_STATES_PER_SECOND);
    let length = sample_at(signal.t_states()).next_multiple_of(2);
    let too_long = |_| io::Error::other("the tape is too long for a .wav file");
    /// The header, but for its first two fields.
    const COUNTED_HEADER: u64 = 36;
    let riff_length = u32::try_from(length + COUNTED_HEADER).map_err(too_long)?;
    // PCM in one channel, the samples and the bytes in a second, and one byte to a sample.
    let header: [&[u8]; 7] = [
        b"RIFF",
        &riff_length.to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &RATE.to_le_bytes(),
        &RATE.to_le_bytes(),
        b"\x01\0\x08\0data",
        &(length as u32).to_le_bytes(),
    ];
    out.write_all(&header.concat())?;
    let (mut time, mut written) = (0, 0);
    let mut fill = |level: u8, until: u64| {
        let count = until - std::mem::replace(&mut written, until);
        (0..count).try_for_each(|_| out.write_all(&[level]))
    };
    for (pulse, &t_states) in signal.pulses().iter().enumerate() {
        time += u64::from(t_states);
        fill(
            if Signal::is_high(pulse) { HIGH } else { LOW },
            sample_at(time),
        )?;
    }
    fill(LOW, length)?;
    out.flush()
}
