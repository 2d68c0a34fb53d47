//! The firmware's records, to and from a signal.
//!
//! A bit is a low half and a high half, twice as long for a one as for a zero. A record is a leader
//! of ones, a zero, a sync byte, segments of 256 bytes each with its CRC, and a trailer of ones.

use std::ops::Range;

use super::Signal;
use crate::media::crc::crc16;

pub(super) const LEADER_BITS: usize = 2048;
const SEGMENT: usize = 256;
const TRAILER: [u8; 4] = [0xFF; 4];
/// This many steady pulses are taken for a leader.
const SHORTEST_LEADER: u64 = 256;

pub(super) struct Record {
    pub sync: u8,
    /// A record that was read has whole segments.
    pub data: Vec<u8>,
    /// Half a zero bit, in T-states.
    pub half_zero: u32,
}

impl Record {
    /// What follows the leader and its zero.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.sync];
        for segment in self.data.chunks(SEGMENT) {
            let mut padded = [0; SEGMENT];
            padded[..segment.len()].copy_from_slice(segment);
            bytes.extend(padded);
            bytes.extend((!crc16(&padded)).to_be_bytes());
        }
        bytes.extend(TRAILER);
        bytes
    }

    pub fn play(&self, signal: &mut Signal) {
        let leader = std::iter::repeat_n(true, LEADER_BITS).chain([false]);
        for is_one in leader.chain(bits(&self.bytes())) {
            let half = self.half_zero << u32::from(is_one);
            signal.push(false, half);
            signal.push(true, half);
        }
    }
}

/// The highest of each byte first.
pub(super) fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes
        .iter()
        .flat_map(|&byte| (0..8).map(move |bit| byte << bit & 0x80 != 0))
}

/// A record in a signal.
pub(super) struct Found {
    pub record: Record,
    /// From the leader through the trailer.
    pub pulses: Range<usize>,
    /// Whether every segment has the right CRC.
    pub is_sound: bool,
}

/// The pulses, being read at the speed that a leader set.
struct PulseReader<'a> {
    pulses: &'a [u32],
    at: usize,
    /// The length of a one bit.
    one: u64,
}

impl PulseReader<'_> {
    /// Both halves together, which makes up for an uneven recording.
    fn period(&self) -> Option<u64> {
        let [first, second] = *self.pulses.get(self.at..)?.first_chunk()?;
        Some(u64::from(first) + u64::from(second))
    }

    /// Goes past the next leader and its zero, and returns where the leader starts.
    fn find_leader(&mut self) -> Option<usize> {
        let (mut count, mut sum) = (0, 0);
        loop {
            let period = self.period()?;
            // In sixteenths of the average so far.
            match (16 * period * count).checked_div(sum).unwrap_or(0) {
                6..=10 if count >= SHORTEST_LEADER => {
                    (self.one, self.at) = (sum / count, self.at + 2);
                    return Some(self.at - 2 - count as usize);
                }
                11..=20 if count < 1 << 20 => (count, sum) = (count + 1, sum + period),
                _ => (count, sum) = (1, period),
            }
            self.at += 1;
        }
    }

    fn bit(&mut self) -> Option<bool> {
        let bit = match (4 * self.period()?).checked_div(self.one)? {
            1..3 => false,
            3..6 => true,
            _ => return None,
        };
        self.at += 2;
        Some(bit)
    }

    fn byte(&mut self) -> Option<u8> {
        (0..8).try_fold(0, |byte, _| Some(byte << 1 | u8::from(self.bit()?)))
    }

    /// A segment and whether its CRC is right. Nothing but ones is the next leader.
    fn segment(&mut self) -> Option<(Vec<u8>, bool)> {
        let mut bytes: Vec<u8> = (0..SEGMENT + 2)
            .map(|_| self.byte())
            .collect::<Option<_>>()?;
        let is_leader = bytes.iter().all(|&byte| byte == 0xFF);
        let is_sound = bytes.split_off(SEGMENT) == (!crc16(&bytes)).to_be_bytes();
        (!is_leader).then_some((bytes, is_sound))
    }

    fn record(&mut self, start: usize) -> Option<Found> {
        let (sync, mut data, mut is_sound) = (self.byte()?, Vec::new(), true);
        let mut end = self.at;
        while let Some((segment, is_right)) = self.segment() {
            data.extend(segment);
            (is_sound, end) = (is_sound && is_right, self.at);
        }
        self.at = end;
        let trailer = (0..8 * TRAILER.len()).take_while(|_| self.bit() == Some(true));
        self.at = end + 2 * trailer.count();
        let half_zero = ((self.one + 2) / 4) as u32;
        (!data.is_empty()).then_some(Found {
            record: Record {
                sync,
                data,
                half_zero,
            },
            pulses: start..self.at,
            is_sound,
        })
    }
}

/// At any speed, and either way up.
pub(super) fn find(signal: &Signal) -> impl Iterator<Item = Found> {
    let mut reader = PulseReader {
        pulses: signal.pulses(),
        at: 0,
        one: 0,
    };
    std::iter::from_fn(move || reader.find_leader().map(|start| reader.record(start))).flatten()
}
