//! Describing a signal as blocks: the firmware's records as data, and all else pulse by pulse.

use std::ops::Range;

use super::{CLOCK, SIGNATURE, id};
use crate::media::tape::Signal;
use crate::media::tape::record::{self, LEADER_BITS, Record};

const VERSION: [u8; 2] = [1, 10];
/// In milliseconds. Real machines miss the end of a tape that stops with its last bit.
const LAST_PAUSE: u16 = 2000;
/// Starting and stopping the motor leaves a few edges between records, which mean nothing.
const MOST_STRAY_PULSES: usize = 8;

fn image_length(t_states: u32) -> Option<u16> {
    let per_second = u64::from(Signal::T_STATES_PER_SECOND);
    ((u64::from(t_states) * CLOCK + per_second / 2) / per_second)
        .try_into()
        .ok()
}

fn milliseconds(pulses: &[u32]) -> u16 {
    let t_states: u64 = pulses.iter().copied().map(u64::from).sum();
    let milliseconds = t_states / u64::from(Signal::T_STATES_PER_MILLISECOND);
    milliseconds.try_into().unwrap_or(u16::MAX)
}

fn put_words(image: &mut Vec<u8>, words: impl IntoIterator<Item = u16>) {
    image.extend(words.into_iter().flat_map(u16::to_le_bytes));
}

fn put_pause(image: &mut Vec<u8>, pause: u16) {
    if pause > 0 {
        image.push(id::PAUSE);
        put_words(image, [pause]);
    }
}

fn put_record(image: &mut Vec<u8>, record: &Record, pause: u16) {
    let zero = image_length(record.half_zero).unwrap_or(u16::MAX);
    let (one, bytes) = (zero.saturating_mul(2), record.bytes());
    image.push(id::TURBO);
    put_words(image, [one, zero, zero, zero, one, 2 * LEADER_BITS as u16]);
    image.push(8);
    put_words(image, [pause]);
    image.extend(&(bytes.len() as u32).to_le_bytes()[..3]);
    image.extend(bytes);
}

/// The level is low when this starts, and after each pause.
fn put_pulses(image: &mut Vec<u8>, signal: &Signal, range: Range<usize>) {
    let is_short = |&pulse: &u32| image_length(pulse).is_some();
    let mut first = range.start;
    for run in signal.pulses()[range].chunk_by(|a, b| is_short(a) && is_short(b)) {
        if is_short(&run[0]) {
            let turn = Signal::is_high(first).then_some(1);
            let lengths = run.iter().filter_map(|&pulse| image_length(pulse));
            let lengths: Vec<u16> = turn.into_iter().chain(lengths).collect();
            for part in lengths.chunks(u8::MAX.into()) {
                image.extend([id::PULSES, part.len() as u8]);
                put_words(image, part.iter().copied());
            }
        } else {
            put_pause(image, milliseconds(run));
        }
        first += run.len();
    }
}

pub(crate) fn write(signal: &Signal) -> Vec<u8> {
    let mut image = [&SIGNATURE[..], &VERSION].concat();
    let mut records = record::find(signal).filter(|found| found.is_sound);
    let mut previous: Option<record::Found> = None;
    loop {
        let next = records.next();
        let start = previous.as_ref().map_or(0, |found| found.pulses.end);
        let end = next
            .as_ref()
            .map_or(signal.pulses().len(), |it| it.pulses.start);
        let is_silent = end - start <= MOST_STRAY_PULSES;
        let least = if next.is_none() { LAST_PAUSE } else { 1 };
        let pause = if is_silent {
            milliseconds(&signal.pulses()[start..end]).max(least)
        } else {
            1
        };
        match previous {
            Some(found) => put_record(&mut image, &found.record, pause),
            None => put_pause(&mut image, pause),
        }
        if !is_silent {
            put_pulses(&mut image, signal, start..end);
            put_pause(&mut image, least);
        }
        if next.is_none() {
            return image;
        }
        previous = next;
    }
}
