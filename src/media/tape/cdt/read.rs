//! Playing an image's blocks into a signal.

use super::{CLOCK, SIGNATURE, id, is_image};
use crate::media::file::END_OF_TEXT;
use crate::media::tape::record::bits;
use crate::media::tape::{Signal, TapeError, csw};

/// Bounds loops and jumps, and the list of blocks.
const MOST_BLOCKS: usize = 500_000;
/// Bounds the samples and the pulses of no length, which add nothing to the signal.
const MOST_STEPS: usize = 6 * Signal::MOST_PULSES;
/// In milliseconds: what "stop the tape" becomes, as the machine works the motor itself.
const STOP: usize = 2000;

type Played<T = ()> = Result<T, &'static str>;
const TOO_LONG: &str = "the tape is over the limit of 16 million pulses, or of a day";
const INCONSISTENT: &str = "its counts do not fit its length";

/// What was read from an image.
pub(crate) struct Image {
    pub signal: Signal,
    /// If the file ends early: the block that is not whole, from 1.
    pub cut_short_at: Option<usize>,
}

#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, length: usize) -> Played<&'a [u8]> {
        self.0.split_off(..length).ok_or(INCONSISTENT)
    }

    fn number(&mut self, width: usize) -> Played<usize> {
        let bytes = self.take(width)?.iter().rev();
        Ok(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn numbers<const N: usize>(&mut self, widths: [usize; N]) -> Played<[usize; N]> {
        let mut numbers = [0; N];
        for (number, width) in numbers.iter_mut().zip(widths) {
            *number = self.number(width)?;
        }
        Ok(numbers)
    }

    /// The rest, of whose last byte only some bits count.
    fn bits(self, used: usize) -> impl Iterator<Item = bool> {
        let unused = if (1..8).contains(&used) { 8 - used } else { 0 };
        bits(self.0).take((8 * self.0.len()).saturating_sub(unused))
    }
}

struct Block<'a> {
    id: u8,
    offset: usize,
    fields: Fields<'a>,
}

/// The length of what follows a block's id.
fn length(id: u8, mut fields: Fields) -> Played<usize> {
    // The fixed part ends with a count, of this width, of things of this size.
    let (fixed, width, size) = match id {
        id::STANDARD => (4, 2, 1),
        id::TURBO => (18, 3, 1),
        id::TONE => (4, 0, 0),
        id::PULSES => (1, 1, 2),
        id::DATA => (10, 3, 1),
        id::SAMPLES => (8, 3, 1),
        id::PAUSE | id::JUMP | id::LOOP => (2, 0, 0),
        id::GROUP | id::TEXT => (1, 1, 1),
        id::GROUP_END | id::LOOP_END | id::RETURN => (0, 0, 0),
        id::CALL => (2, 2, 2),
        id::SELECT | id::ARCHIVE => (2, 2, 1),
        id::MESSAGE => (2, 1, 1),
        id::HARDWARE => (1, 1, 3),
        id::EMULATION => (8, 0, 0),
        id::CUSTOM => (20, 4, 1),
        id::SNAPSHOT => (4, 3, 1),
        id::GLUE => (9, 0, 0),
        // The format promises that all later kinds start with their length.
        _ => (4, 4, 1),
    };
    fields.take(fixed - width)?;
    Ok(fixed + fields.number(width)? * size)
}

/// The blocks, and whether the last is cut short.
fn split(image: &[u8]) -> Result<(Vec<Block<'_>>, bool), TapeError> {
    let (mut blocks, mut offset) = (Vec::new(), SIGNATURE.len() + 2);
    let padding = image
        .iter()
        .rev()
        .take_while(|&&it| it == 0 || it == END_OF_TEXT)
        .count();
    while offset < image.len() - padding {
        let (id, rest) = (image[offset], &image[offset + 1..]);
        let length = length(id, Fields(rest)).unwrap_or(usize::MAX);
        let fields = Fields(rest.get(..length).unwrap_or(rest));
        blocks.push(Block { id, offset, fields });
        if length > rest.len() {
            return Ok((blocks, true));
        }
        if blocks.len() > MOST_BLOCKS {
            return Err(TapeError::TooLong);
        }
        offset += 1 + length;
    }
    Ok((blocks, offset > image.len()))
}

#[derive(Default)]
struct SignalBuilder {
    signal: Signal,
    /// The level of the next pulse.
    is_high: bool,
    steps: usize,
    /// What is left over from changing the clock, so that no error builds up.
    remainder: u64,
}

impl SignalBuilder {
    fn step(&mut self) -> Played {
        self.steps += 1;
        let is_over = self.steps > MOST_STEPS
            || self.signal.pulses().len() > Signal::MOST_PULSES
            || self.signal.t_states() > Signal::LONGEST;
        if is_over { Err(TOO_LONG) } else { Ok(()) }
    }

    fn hold(&mut self, is_high: bool, length: usize) -> Played {
        let scaled = length as u64 * u64::from(Signal::T_STATES_PER_SECOND) + self.remainder;
        self.remainder = scaled % CLOCK;
        let t_states = u32::try_from(scaled / CLOCK).map_err(|_| TOO_LONG)?;
        if t_states > 0 {
            self.signal.push(is_high, t_states);
        }
        self.is_high = is_high;
        self.step()
    }

    fn tone(&mut self, length: usize, count: usize) -> Played {
        for _ in 0..count {
            self.hold(self.is_high, length)?;
            self.is_high = !self.is_high;
        }
        Ok(())
    }

    fn data(&mut self, [zero, one]: [usize; 2], mut bits: impl Iterator<Item = bool>) -> Played {
        bits.try_for_each(|bit| self.tone(if bit { one } else { zero }, 2))
    }

    /// A millisecond at the next level makes the edge that ends the last pulse. The rest is low.
    fn pause(&mut self, milliseconds: usize) -> Played {
        const MILLISECOND: usize = CLOCK as usize / 1000;
        if milliseconds > 0 {
            self.hold(self.is_high, MILLISECOND)?;
            self.hold(false, (milliseconds - 1) * MILLISECOND)?;
        }
        Ok(())
    }

    fn play(&mut self, id: u8, mut fields: Fields) -> Played {
        let pause = match id {
            id::STANDARD => self.standard(fields)?,
            id::TURBO => {
                let [pilot, first, second, zero, one, count] = fields.numbers([2; 6])?;
                let [used, pause, _] = fields.numbers([1, 2, 3])?;
                self.tone(pilot, count)?;
                self.tone(first, 1)?;
                self.tone(second, 1)?;
                self.data([zero, one], fields.bits(used))?;
                pause
            }
            id::TONE => return self.tone(fields.number(2)?, fields.number(2)?),
            id::PULSES => {
                return (0..fields.number(1)?).try_for_each(|_| self.tone(fields.number(2)?, 1));
            }
            id::DATA => {
                let [zero, one, used, pause, _] = fields.numbers([2, 2, 1, 2, 3])?;
                self.data([zero, one], fields.bits(used))?;
                pause
            }
            id::SAMPLES => {
                let [length, pause, used, _] = fields.numbers([2, 2, 1, 3])?;
                fields
                    .bits(used)
                    .try_for_each(|level| self.hold(level, length))?;
                pause
            }
            id::SQUARE_WAVE => self.square_wave(fields)?,
            id::GENERALIZED => self.generalized(fields)?,
            id::PAUSE => Some(fields.number(2)?)
                .filter(|&pause| pause > 0)
                .unwrap_or(STOP),
            id::LEVEL => return self.hold(fields.numbers([4, 1])?[1] != 0, 0),
            _ => 0,
        };
        self.pause(pause)
    }

    /// Data with the timings of the Spectrum's ROM. Returns the pause that follows.
    fn standard(&mut self, mut fields: Fields) -> Played<usize> {
        const PILOT: usize = 2168;
        const HEADER_PILOTS: usize = 8063;
        const DATA_PILOTS: usize = 3223;
        const SYNCS: [usize; 2] = [667, 735];
        const ZERO_AND_ONE: [usize; 2] = [855, 1710];
        let [pause, _] = fields.numbers([2, 2])?;
        let is_header = fields.0.first().is_some_and(|&flag| flag < 0x80);
        self.tone(
            PILOT,
            if is_header {
                HEADER_PILOTS
            } else {
                DATA_PILOTS
            },
        )?;
        SYNCS.into_iter().try_for_each(|sync| self.tone(sync, 1))?;
        self.data(ZERO_AND_ONE, fields.bits(8)).map(|()| pause)
    }

    /// Returns the pause that follows.
    fn square_wave(&mut self, mut fields: Fields) -> Played<usize> {
        let [_, pause, rate, compression, _] = fields.numbers([4, 2, 3, 1, 4])?;
        for samples in csw::pulses(fields.0, compression as u8)? {
            let length = (u64::from(samples) * CLOCK)
                .checked_div(rate as u64)
                .ok_or(INCONSISTENT)?;
            self.tone(length.min(u32::MAX.into()) as usize, 1)?;
        }
        Ok(pause)
    }

    /// Runs of pilot symbols, then a stream of data symbols. Returns the pause that follows.
    fn generalized(&mut self, mut fields: Fields) -> Played<usize> {
        fn alphabet<'a>(
            fields: &mut Fields<'a>,
            pulses: usize,
            size: usize,
        ) -> Played<Vec<&'a [u8]>> {
            let size = if size == 0 { 256 } else { size };
            (0..size).map(|_| fields.take(1 + 2 * pulses)).collect()
        }
        let [_, pause, runs, pilot_pulses, pilot_size] = fields.numbers([4, 2, 4, 1, 1])?;
        let [count, data_pulses, data_size] = fields.numbers([4, 1, 1])?;
        if runs > 0 {
            let symbols = alphabet(&mut fields, pilot_pulses, pilot_size)?;
            for _ in 0..runs {
                let [index, times] = fields.numbers([1, 2])?;
                (0..times).try_for_each(|_| self.symbol(&symbols, index))?;
            }
        }
        if count > 0 {
            let symbols = alphabet(&mut fields, data_pulses, data_size)?;
            let (width, mut stream) = (symbols.len().next_power_of_two().ilog2(), bits(fields.0));
            for _ in 0..count {
                let index =
                    (0..width).try_fold(0, |it, _| Some(it << 1 | usize::from(stream.next()?)));
                self.symbol(&symbols, index.ok_or(INCONSISTENT)?)?;
            }
        }
        Ok(pause)
    }

    fn symbol(&mut self, symbols: &[&[u8]], index: usize) -> Played {
        let mut fields = Fields(symbols.get(index).ok_or(INCONSISTENT)?);
        self.is_high = match fields.number(1)? & 3 {
            0 => self.is_high,
            1 => !self.is_high,
            forced => forced == 3,
        };
        while let Ok(length @ 1..) = fields.number(2) {
            self.tone(length, 1)?;
        }
        self.step()
    }
}

/// The blocks that say which block is next.
#[derive(Default)]
struct Sequencer<'a> {
    /// Where the loop's body starts, and how many more times it is to be played.
    repeat: (usize, usize),
    /// The calling block, and the calls that it has yet to make.
    caller: Option<(usize, Fields<'a>)>,
}

impl<'a> Sequencer<'a> {
    fn after(&mut self, index: usize, block: &Block<'a>) -> Played<usize> {
        let relative = |from: usize, step: usize| {
            let target = from.checked_add_signed((step as i16).into());
            target.ok_or("it jumps to before the first block")
        };
        let mut fields = block.fields;
        match block.id {
            id::JUMP => return relative(index, fields.number(2)?),
            id::LOOP => self.repeat = (index + 1, fields.number(2)?.saturating_sub(1)),
            id::LOOP_END if self.repeat.1 > 0 => {
                self.repeat.1 -= 1;
                return Ok(self.repeat.0);
            }
            id::CALL => self.caller = Some((index, fields.take(2).map(|_| fields)?)),
            _ => {}
        }
        if let (id::CALL | id::RETURN, Some((caller, mut calls))) = (block.id, self.caller) {
            let call = calls.number(2).ok();
            self.caller = call.map(|_| (caller, calls));
            return relative(caller, call.unwrap_or(1));
        }
        Ok(index + 1)
    }
}

/// Of an image that is cut short, what is there is played.
pub(crate) fn read(bytes: &[u8]) -> Result<Image, TapeError> {
    if !is_image(bytes) {
        return Err(TapeError::Signature);
    }
    let (blocks, is_cut_short) = split(bytes)?;
    let cut_short_at = is_cut_short.then_some(blocks.len().max(1));
    let (mut builder, mut sequencer) = (SignalBuilder::default(), Sequencer::default());
    let (mut index, mut turns) = (0, 0..MOST_BLOCKS);
    while let Some(block) = blocks.get(index) {
        let next = turns
            .next()
            .ok_or("the tape's jumps and loops never end")
            .and_then(|_| builder.play(block.id, block.fields))
            .and_then(|()| sequencer.after(index, block));
        index = match next {
            Ok(next) => next,
            Err(INCONSISTENT) if cut_short_at == Some(index + 1) => break,
            Err(fault) => {
                let (block, offset) = (index + 1, block.offset);
                return Err(TapeError::Block {
                    block,
                    offset,
                    fault,
                });
            }
        };
    }
    let mut signal = builder.signal;
    // Without an edge after it, the last pulse has no length.
    signal.push(builder.is_high, Signal::T_STATES_PER_MILLISECOND);
    Ok(Image {
        signal,
        cut_short_at,
    })
}
