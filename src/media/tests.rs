//! Containers: what is written comes back, and no damage makes a reader panic.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::disc::Disc;
use super::file::File;
use super::filesystem::{self, Format};
use super::header::{FileType, Header};
use super::tape::{self, Signal, TapeError, cdt, wav};

fn binary(content: Vec<u8>) -> File {
    let header = Header {
        kind: FileType::BINARY,
        load: 0x1234,
        entry: 0x5678,
    };
    File {
        header: Some(header),
        content,
    }
}

fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|at| (at * 7 + at / 251) as u8).collect()
}

fn tape_of(file: &File, baud: u32) -> Signal {
    let mut signal = Signal::default();
    tape::files::write(&mut signal, "NAME", file, baud).unwrap();
    signal
}

fn wav_of(signal: &Signal) -> Vec<u8> {
    let mut bytes = Vec::new();
    wav::write(signal, &mut bytes).unwrap();
    bytes
}

#[track_caller]
fn assert_holds(signal: &Signal, file: &File) {
    let found = tape::files::read(signal);
    let found: Vec<_> = found
        .iter()
        .map(|it| (it.name.as_str(), &it.file, it.damage.len()))
        .collect();
    assert_eq!(found, [("NAME", file, 0)]);
}

fn image(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat()
}

/// In the image's own T-states, without the edge that closes the tape.
fn pulses(blocks: &[&[u8]]) -> Vec<u32> {
    let signal = cdt::read(&image(blocks)).unwrap().signal;
    let mut pulses = signal.pulses().to_vec();
    *pulses.last_mut().unwrap() -= Signal::T_STATES_PER_MILLISECOND;
    pulses.pop_if(|last| *last == 0);
    pulses.iter().map(|&pulse| (pulse * 7 + 4) / 8).collect()
}

#[test]
fn each_kind_of_tape_block_gives_its_pulses() {
    let tone: &[u8] = b"\x12\x07\0\x02\0";
    let pair: &[u8] = b"\x13\x02\x0E\0\x15\0";
    assert_eq!(pulses(&[tone, pair]), [7, 7, 14, 21]);
    // Turbo and pure data, with two bits of the last byte used.
    assert_eq!(
        pulses(&[b"\x11\x46\0\x0E\0\x15\0\x07\0\x1C\0\x01\0\x02\0\0\x01\0\0\x80"]),
        [70, 14, 21, 28, 28, 7, 7]
    );
    assert_eq!(
        pulses(&[b"\x14\x07\0\x0E\0\x02\0\0\x01\0\0\x40"]),
        [7, 7, 14, 14]
    );
    assert_eq!(pulses(&[b"\x10\0\0\x01\0\xFF"]).len(), 3223 + 2 + 16);
    // Samples, a square wave at 50 kHz, and symbols.
    assert_eq!(pulses(&[b"\x15\x07\0\0\0\x06\x01\0\0\x38"]), [14, 21, 7]);
    assert_eq!(
        pulses(&[b"\x18\x0C\0\0\0\0\0\x50\xC3\0\x01\x02\0\0\0\x01\x02"]),
        [70, 140]
    );
    assert_eq!(
        pulses(&[b"\x19\x15\0\0\0\0\0\0\0\0\0\0\0\x03\0\0\0\x01\x02\0\x07\0\0\x0E\0\xA0"]),
        [14, 7, 14]
    );
    // A pause, and a level.
    assert_eq!(pulses(&[b"\x13\x01\x07\0\x20\x03\0"]), [7, 3500, 7000]);
    assert_eq!(pulses(&[b"\x2B\x01\0\0\0\x01", tone]), [0, 7, 7]);
    // A loop, a jump, and a call.
    assert_eq!(pulses(&[b"\x24\x02\0", pair, b"\x25"]), [14, 21, 14, 21]);
    assert_eq!(pulses(&[b"\x23\x02\0", tone, pair]), [14, 21]);
    assert_eq!(
        pulses(&[b"\x26\x01\0\x03\0", tone, b"\x23\x03\0", pair, b"\x27"]),
        [14, 21, 7, 7]
    );
    let remarks = b"\x21\x01a\x22\x30\x01a\x31\x05\x01a\x32\x01\0\0\x33\x01abc\x2A\0\0\0\0ZXTape!\x1A\x01\x14";
    assert_eq!(pulses(&[remarks, tone]), [7, 7]);
}

#[test]
fn endless_and_enormous_tapes_are_refused() {
    for blocks in [
        &b"\x23\0\0\x22"[..],
        b"\x24\xFF\xFF\x12\x01\x01\xFF\xFF\x25",
    ] {
        assert!(matches!(
            cdt::read(&image(&[blocks])),
            Err(TapeError::Block { .. })
        ));
    }
}

#[test]
fn a_signal_that_holds_no_record_is_kept_pulse_by_pulse() {
    let mut signal = tape_of(&binary(pattern(10)), 2000);
    let odd: Vec<u32> = (1..=600).map(|it| 800 + it % 7 * 800).collect();
    for (&pulse, index) in odd.iter().zip(1..) {
        signal.push(Signal::is_high(index), pulse);
    }
    signal.push(true, 4000);
    let back = cdt::read(&cdt::write(&signal)).unwrap().signal;
    assert!(back.pulses().windows(odd.len()).any(|run| run == odd));
    assert_holds(&back, &binary(pattern(10)));
}

#[test]
fn a_quiet_noisy_inverted_recording_on_one_channel_is_read() {
    let file = binary(pattern(300));
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 46_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    let mut smooth = 0.0;
    for (at, &sample) in wav_of(&tape_of(&file, 2000))[44..].iter().enumerate() {
        smooth += (f64::from(sample) - smooth) * 0.4;
        let noise = (at * at % 211) as f64 - 105.0;
        writer.write_sample(0).unwrap();
        writer
            .write_sample((5000.0 - 12.0 * smooth + noise) as i16)
            .unwrap();
    }
    writer.finalize().unwrap();
    assert_holds(&wav::read(&bytes.get_ref()[..]).unwrap(), &file);
}

/// Changes bytes among the first `reach`, and may cut the end off.
fn damaged(bytes: Vec<u8>, reach: usize) -> impl Strategy<Value = Vec<u8>> {
    let changes = prop::collection::vec((prop_oneof![0..64usize, 0..reach], any::<u8>()), 1..12);
    (changes, prop::option::of(0..bytes.len())).prop_map(move |(changes, cut)| {
        let mut bytes = bytes.clone();
        for (at, byte) in changes {
            bytes[at] = byte;
        }
        bytes.truncate(cut.unwrap_or(usize::MAX));
        bytes
    })
}

fn disc_image() -> Vec<u8> {
    let (mut disc, name) = (Format::Data.blank(), "A.BIN".parse().unwrap());
    filesystem::write(&mut disc, name, &binary(pattern(20_000)).to_stored(name)).unwrap();
    disc.to_dsk()
}

fn short_wav() -> Vec<u8> {
    let mut signal = Signal::default();
    (0..500).for_each(|pulse| signal.push(Signal::is_high(pulse), 1000));
    wav_of(&signal)
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6128),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_file_comes_back_from_both_kinds_of_tape(
        content in prop::collection::vec(any::<u8>(), 1..4200),
        baud in prop::sample::select(&[1000, 2000]),
    ) {
        let file = binary(content);
        let signal = tape_of(&file, baud);
        assert_holds(&cdt::read(&cdt::write(&signal)).unwrap().signal, &file);
        assert_holds(&wav::read(&wav_of(&signal)[..]).unwrap(), &file);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_damaged_disc_is_read_and_a_write_harms_no_file(image in damaged(disc_image(), 700)) {
        let Ok(mut disc) = Disc::from_dsk(&image) else { return Ok(()) };
        let Ok(files) = filesystem::catalogue(&disc) else { return Ok(()) };
        filesystem::faults(&disc).unwrap();
        let contents = |disc: &Disc| -> Vec<_> {
            let sound = files.iter().filter(|it| it.name.is_typable());
            sound.map(|it| filesystem::rescue(disc, it).unwrap().0.split_off(it.size.saturating_sub(128))).collect()
        };
        let (before, name) = (contents(&disc), "NEW".parse().unwrap());
        if filesystem::write(&mut disc, name, &pattern(2048)).is_ok() {
            let disc = Disc::from_dsk(&disc.to_dsk()).unwrap();
            prop_assert_eq!(filesystem::read(&disc, name).unwrap(), pattern(2048));
            prop_assert_eq!(contents(&disc), before);
        }
    }

    #[test]
    fn a_damaged_tape_image_never_passes_for_whole(image in damaged(cdt::write(&tape_of(&binary(pattern(300)), 2000)), 800)) {
        if let Ok(image) = cdt::read(&image) {
            for found in tape::files::read(&image.signal) {
                prop_assert!(!found.damage.is_empty() || found.file == binary(pattern(300)));
            }
        }
    }

    #[test]
    fn any_tape_blocks_are_played_or_refused(blocks in prop::collection::vec(prop_oneof![0x10..0x36u8, 0..3u8, 0..3u8], 0..60)) {
        if let Ok(image) = cdt::read(&image(&[&blocks])) {
            prop_assert!(cdt::read(&cdt::write(&image.signal)).is_ok());
        }
    }

    #[test]
    fn a_damaged_recording_is_read_or_refused(bytes in damaged(short_wav(), 64)) {
        if let Ok(signal) = wav::read(&bytes[..]) {
            prop_assert!(signal.pulses().len() <= bytes.len());
        }
    }
}
