//! The host's sound device.
//!
//! Frames are paced by the clock and not by the device, whose callbacks stop if the sound server
//! dies. The two drift apart, so frames are stretched very slightly to keep the queue at its level.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::cpc::SAMPLE_RATE;

/// In samples: what is queued before playing starts, and the most that ever is.
const LEVEL: usize = SAMPLE_RATE as usize * 60 / 1000;
const FULL: usize = 4 * LEVEL;
const MOST_STRETCH: f64 = 0.01;
const SMOOTHING_FRAMES: f64 = 32.0;
/// When the queue runs dry, the last sample dies away by this much each time, and does not click.
const FADE: f32 = 0.995;

#[derive(Default)]
struct Queue {
    samples: VecDeque<[i16; 2]>,
    playing: bool,
    last: [f32; 2],
}

impl Queue {
    fn push(&mut self, samples: &[[i16; 2]]) {
        if self.samples.len() < FULL {
            self.samples.extend(samples);
        }
    }

    fn fill(&mut self, output: &mut [i16]) {
        self.playing |= self.samples.len() >= LEVEL;
        for pair in output.as_chunks_mut::<2>().0 {
            let next = self.samples.pop_front_if(|_| self.playing);
            self.playing = next.is_some();
            let faded = self.last.map(|side| (side * FADE).trunc());
            self.last = next.map_or(faded, |sample| sample.map(f32::from));
            *pair = self.last.map(|side| side as i16);
        }
    }
}

pub(super) struct Speaker {
    queue: Arc<Mutex<Queue>>,
    /// How full the queue has lately been, as a share of [`LEVEL`].
    fullness: f64,
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Named, because ALSA fills the terminal with complaints on a host that has no sound card.
fn backends() -> Vec<Backend> {
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    backends.extend(
        std::path::Path::new("/dev/snd")
            .exists()
            .then_some(Backend::Alsa),
    );
    backends
}

impl Speaker {
    pub fn open() -> Option<Self> {
        let queue = Arc::new(Mutex::new(Queue::default()));
        let source = queue.clone();
        let context = ContextBuilder::new()
            .preferred_backends(backends())
            .build()
            .ok()?;
        let mut device = DeviceBuilder::playback()
            .i16()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?)
            .with_callback(move |_, output| lock(&source).fill(output))
            .ok()?;
        device.device_start().ok()?;
        // Closing a device whose server has died never returns, so it lasts as long as the process.
        std::mem::forget((device, context));
        Some(Self {
            queue,
            fullness: 1.0,
        })
    }

    pub fn play(&self, samples: &[[i16; 2]]) {
        lock(&self.queue).push(samples);
    }

    /// How much longer than its true length the next frame should last.
    pub fn stretch(&mut self) -> f64 {
        let queue = lock(&self.queue);
        // A full queue means that the device has stopped, and there is no pace to follow.
        let is_flowing = queue.playing && queue.samples.len() < FULL;
        let fullness = if is_flowing {
            queue.samples.len() as f64 / LEVEL as f64
        } else {
            1.0
        };
        self.fullness += (fullness - self.fullness) / SMOOTHING_FRAMES;
        1.0 + (2.0 * MOST_STRETCH * (self.fullness - 1.0)).clamp(-MOST_STRETCH, MOST_STRETCH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_with_a_clock_of_its_own_never_runs_dry() {
        for device_speed in [0.996, 1.0, 1.004] {
            let mut speaker = Speaker {
                queue: Arc::default(),
                fullness: 1.0,
            };
            let (mut owed, mut heard) = (0.0, Vec::new());
            for _ in 0..6000 {
                speaker.play(&[[1000; 2]; 882]);
                owed += 882.0 * speaker.stretch() * device_speed;
                while owed >= 512.0 {
                    let mut output = [0; 1024];
                    lock(&speaker.queue).fill(&mut output);
                    heard.push(output == [1000; 1024]);
                    owed -= 512.0;
                }
                assert!(lock(&speaker.queue).samples.len() < 2 * LEVEL);
            }
            assert!(heard[8..].iter().all(|&whole| whole), "{device_speed}");
        }
    }

    #[test]
    fn sound_that_stops_dies_away() {
        let mut queue = Queue::default();
        queue.push(&[[20_000; 2]; LEVEL]);
        let mut output = vec![0; 4 * LEVEL];
        queue.fill(&mut output);
        assert!(output.windows(2).all(|it| (it[0] - it[1]).abs() <= 101));
        assert_eq!(output.last(), Some(&0));
    }
}
