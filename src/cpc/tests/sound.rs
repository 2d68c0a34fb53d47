//! The sound, by its spectrum, and beside the aym crate.

use std::f64::consts::TAU;

use aym::{AyMode, AymBackend, AymPrecise, SoundChip};

use super::*;
use crate::cpc::SAMPLE_RATE;

const ONLY_TONE_A: (u8, u8) = (7, 0x3E);
const SECOND: usize = SAMPLE_RATE as usize;

/// A second of the left and of the right channel.
fn played(registers: &[(u8, u8)]) -> [Vec<f64>; 2] {
    let mut cpc = halted(CrtcType::default());
    cpc.listen(true);
    cpc.set_psg(registers);
    cpc.pass(Micros::from_millis(1010));
    let samples = cpc.take_samples();
    [0, 1].map(|side| samples[..SECOND].iter().map(|it| it[side].into()).collect())
}

/// The amplitude at one frequency, through a Hann window.
fn amplitude(samples: &[f64], hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (n, sample) in samples.iter().enumerate() {
        let windowed = sample * (1.0 - (TAU * n as f64 / samples.len() as f64).cos());
        let (sin, cos) = (TAU * hertz * n as f64 / SECOND as f64).sin_cos();
        (real, imaginary) = (real + windowed * cos, imaginary + windowed * sin);
    }
    2.0 * real.hypot(imaginary) / samples.len() as f64
}

fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

#[test]
fn period_142_is_a_square_wave_of_440_hz() {
    let [left, _] = played(&[(0, 142), ONLY_TONE_A, (8, 15)]);
    let pitch = 62_500.0 / 142.0;
    let against = |hertz: f64| amplitude(&left, hertz) / amplitude(&left, pitch);
    assert!(against(437.0) < 0.02 && against(443.0) < 0.02);
    assert!(against(2.0 * pitch) < 0.001);
    assert!((against(3.0 * pitch) - 1.0 / 3.0).abs() < 0.01);
}

#[test]
fn harmonics_above_hearing_do_not_fold_back() {
    let [left, _] = played(&[(0, 7), ONLY_TONE_A, (8, 15)]);
    let pitch = 62_500.0 / 7.0;
    for harmonic in [3.0, 5.0, 7.0, 9.0, 11.0] {
        let alias = amplitude(&left, harmonic * pitch);
        let level = decibels(alias / amplitude(&left, pitch));
        assert!(
            level < -65.0,
            "harmonic {harmonic} comes back at {level} dB"
        );
    }
}

#[test]
fn a_is_on_the_left_b_in_the_middle_and_c_on_the_right() {
    let heard = [0, 1, 2].map(|channel| {
        let sides = played(&[(2 * channel, 125), (7, 0x38), (8 + channel, 15)]);
        sides.map(|side| amplitude(&side, 500.0) > 100.0)
    });
    assert_eq!(heard, [[true, false], [true, true], [false, true]]);
}

#[test]
fn volumes_are_about_3_db_apart() {
    let level = |volume| amplitude(&played(&[(0, 125), ONLY_TONE_A, (8, volume)])[0], 500.0);
    let levels: Vec<f64> = (1..16).map(level).collect();
    for pair in levels.windows(2) {
        assert!(
            (1.0..5.0).contains(&decibels(pair[1] / pair[0])),
            "{levels:?}"
        );
    }
}

#[test]
fn noise_is_broad_and_darkens_with_its_period() {
    let band = |samples: &[f64], from: u32| {
        (0..20)
            .map(|n| amplitude(samples, f64::from(from + 17 * n)))
            .sum::<f64>()
    };
    let [bright, dark] = [1, 31].map(|period| {
        let [left, _] = played(&[(6, period), (7, 0x37), (8, 15)]);
        band(&left, 6000) / band(&left, 300)
    });
    assert!(bright > 0.6 && dark < 0.15, "{bright} and {dark}");
}

#[test]
fn every_envelope_has_the_shape_that_another_emulator_gives_it() {
    /// A step of the envelope lasts 16 ms.
    const STEP: f64 = 0.016 * SECOND as f64;
    let loudness = |samples: &[f64]| -> Vec<f64> {
        let middle = |step: u32| &samples[((f64::from(step) + 0.25) * STEP) as usize..][..353];
        (0..60)
            .map(|step| amplitude(middle(step), 2500.0))
            .collect()
    };
    for shape in 0..16 {
        let registers = [
            (0, 25),
            ONLY_TONE_A,
            (8, 16),
            (11, 0xE8),
            (12, 0x03),
            (13, shape),
        ];
        let mut peer = AymPrecise::new(SoundChip::AY, AyMode::ABC, 1_000_000, SECOND);
        for (register, value) in registers {
            peer.write_register(register, value);
        }
        let theirs: Vec<f64> = (0..SECOND).map(|_| peer.next_sample().left).collect();
        let [ours, theirs] = [&played(&registers)[0], &theirs].map(|samples| {
            let levels = loudness(samples);
            let loudest = levels.iter().copied().fold(0.0, f64::max);
            levels
                .iter()
                .map(|level| level / loudest)
                .collect::<Vec<_>>()
        });
        let agree = ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 0.02);
        assert!(agree, "shape {shape}:\n{ours:.2?}\n{theirs:.2?}");
    }
}
