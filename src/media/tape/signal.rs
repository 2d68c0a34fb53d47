//! A tape as the machine hears it: a level that is low or high for so long.

/// The lengths of alternate levels, low first, in T-states of the CPC's 4 MHz.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signal {
    pulses: Vec<u32>,
    t_states: u64,
}

impl Signal {
    pub const T_STATES_PER_SECOND: u32 = 4_000_000;
    pub const T_STATES_PER_MILLISECOND: u32 = Self::T_STATES_PER_SECOND / 1000;
    /// The most that a tape may hold: a megabyte, or over an hour at 2000 baud.
    pub const MOST_PULSES: usize = 16_000_000;

    /// And the longest that an image may play, in T-states: a day.
    pub const LONGEST: u64 = 24 * 3600 * Self::T_STATES_PER_SECOND as u64;

    pub fn is_high(pulse: usize) -> bool {
        pulse % 2 == 1
    }

    pub fn pulses(&self) -> &[u32] {
        &self.pulses
    }

    /// The whole length.
    pub fn t_states(&self) -> u64 {
        self.t_states
    }

    /// Adds a stretch at one level, which lengthens the last if that has the same.
    pub fn push(&mut self, high: bool, t_states: u32) {
        self.t_states += u64::from(t_states);
        if Self::is_high(self.pulses.len()) != high {
            match self.pulses.last_mut() {
                Some(last) if *last <= u32::MAX - t_states => {
                    *last += t_states;
                    return;
                }
                _ => self.pulses.push(0),
            }
        }
        self.pulses.push(t_states);
    }
}
