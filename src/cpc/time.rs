//! Emulated time.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A time since power-on, or a length of time, in the gate array's steps of one microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Micros(pub u64);

impl Micros {
    /// A standard frame: 312 lines of 64 µs.
    pub const FRAME: Self = Self(19_968);

    pub const fn from_millis(millis: u64) -> Self {
        Self(millis * 1000)
    }

    /// Negative times count as none, and absurd ones as some thousands of years.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds.clamp(0.0, 1e11) * 1e6).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// The microsecond that a T-state of the 4 MHz processor falls in.
    pub(super) const fn at(t_state: u64) -> Self {
        Self(t_state / 4)
    }

    pub(super) const fn t_states(self) -> u64 {
        self.0 * 4
    }
}

impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Stops at zero.
impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Micros {
    type Output = Self;
    fn mul(self, times: u64) -> Self {
        Self(self.0 * times)
    }
}
