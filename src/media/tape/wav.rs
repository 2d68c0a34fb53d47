//! Tapes as sound: `.wav` recordings.

use std::io::{self, Read, Write};

use hound::{SampleFormat, WavReader};

use super::{Signal, TapeError};

const RATE: u32 = 44_100;
/// The levels written, as unsigned 8-bit samples.
const LOW: u8 = 0x20;
const HIGH: u8 = 0xE0;

pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// Squares up one channel, as the machine's input stage does, whatever its volume and offset.
struct Squarer {
    t_states_per_sample: f64,
    /// How much of a sample goes into `offset` and `loudness`.
    weight: f32,
    offset: f32,
    loudness: f32,
    energy: f64,
    previous: f32,
    samples: u64,
    is_high: bool,
    signal: Signal,
}

impl Squarer {
    /// How long the offset and the loudness take to follow the sound, in seconds.
    const MEMORY: f32 = 0.005;
    /// The level turns at this share of the loudness, and never for less than `FLOOR`.
    const HYSTERESIS: f32 = 0.3;
    const FLOOR: f32 = 0.002;

    fn new(rate: u32) -> Self {
        Self {
            t_states_per_sample: f64::from(Signal::T_STATES_PER_SECOND) / f64::from(rate),
            weight: 1.0 / (Self::MEMORY * rate as f32),
            offset: 0.0,
            loudness: 0.0,
            energy: 0.0,
            previous: 0.0,
            samples: 0,
            is_high: false,
            signal: Signal::default(),
        }
    }

    fn hear(&mut self, sample: f32) {
        let level = sample - self.offset;
        self.offset += level * self.weight;
        // The floor also keeps the sum from decaying into slow subnormal numbers.
        self.loudness += (level.abs().max(Self::FLOOR) - self.loudness) * self.weight;
        self.energy += f64::from(level.abs());
        let margin = (self.loudness * Self::HYSTERESIS).max(Self::FLOOR);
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
pub(crate) fn read(source: impl Read) -> Result<Signal, TapeError> {
    let mut reader = WavReader::new(source).map_err(|it| TapeError::Recording(it.to_string()))?;
    let spec = reader.spec();
    if !(4000..=768_000).contains(&spec.sample_rate) {
        let rate = spec.sample_rate;
        return Err(TapeError::Recording(format!(
            "no tape is sampled at {rate} Hz"
        )));
    }
    let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.samples::<f32>()),
        SampleFormat::Int => {
            Box::new((reader.samples::<i32>()).map(|it| Ok(it? as f32 / full_scale)))
        }
    };
    let mut channels = [0, 1].map(|_| Squarer::new(spec.sample_rate));
    for (sample, channel) in samples.zip((0..usize::from(spec.channels)).cycle()) {
        match (sample, channels.get_mut(channel)) {
            (Ok(sample), Some(squarer)) if sample.is_finite() => {
                squarer.hear(sample.clamp(-1.0, 1.0))
            }
            (Ok(_), _) => continue,
            (Err(hound::Error::IoError(_)), _) => break,
            (Err(error), _) => return Err(TapeError::Recording(error.to_string())),
        }
        let [left, right] = channels.each_ref().map(|it| it.signal.pulses().len());
        if left + right > Signal::MOST_PULSES {
            return Err(TapeError::TooLong);
        }
    }
    let [left, right] = channels;
    let mut louder = if right.energy > left.energy {
        right
    } else {
        left
    };
    louder.hold_until(louder.samples as f64);
    Ok(louder.signal)
}

/// 8-bit mono at 44.1 kHz. The length is known beforehand, so `out` may be a pipe, which hound
/// cannot write to.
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
