//! Recordings of the sound.

use crate::common::Folder;

#[test]
fn sound_1_142_is_recorded_whole_at_440_hz() {
    let folder = Folder::new();
    folder
        .write("p.bas", "10 SOUND 1,142,200,15")
        .run("p.bas --wav a.wav")
        .prints("Ready");
    let wav = hound::WavReader::open(folder.path("a.wav")).unwrap();
    let format = wav.spec();
    assert_eq!(
        (format.channels, format.bits_per_sample, format.sample_rate),
        (2, 16, 44_100)
    );
    let left: Vec<i16> = wav.into_samples().step_by(2).map(Result::unwrap).collect();
    let rises: Vec<usize> = (1..left.len())
        .filter(|&at| left[at - 1] < 4000 && left[at] >= 4000)
        .collect();
    let seconds = (rises[rises.len() - 1] - rises[0]) as f64 / 44_100.0;
    assert!((seconds - 2.0).abs() < 0.03, "{seconds} s");
    let hertz = (rises.len() - 1) as f64 / seconds;
    assert!((hertz - 440.1).abs() < 0.5, "{hertz} Hz");

    folder.run("p.bas --wav b.wav").prints("Ready");
    assert!(folder.read("a.wav") == folder.read("b.wav"));
}
