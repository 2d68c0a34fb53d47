//! Five-byte reals, and their conversion to and from decimal.
//!
//! The machine scales by powers of ten in its own arithmetic, rounding at each step, so its last
//! bit is often not the nearest one. These routines take the same steps, as found by comparing
//! results with the genuine machine's.

use std::fmt;

/// The largest power of ten that a real holds exactly, and so the largest step in scaling.
const LARGEST_STEP: i32 = 13;
/// Further digits of a number are dropped unread.
pub(super) const DIGITS_READ: usize = 12;
const DIGITS_SHOWN: i32 = 9;
const BIAS: i32 = 128;
const TOP_BIT: u32 = 1 << 31;

/// The mantissa from its low byte up, its always-set top bit replaced by the sign; then the
/// exponent, which is 0 for zero whatever the rest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Real(pub [u8; 5]);

/// A positive number: `mantissa` / 2³² × 2^`exponent`, with the mantissa's top bit set.
#[derive(Clone, Copy)]
struct Magnitude {
    mantissa: u32,
    exponent: i32,
}

impl Magnitude {
    /// `whole` × 2^`shift`, rounded half up. `whole` is not 0.
    fn new(whole: u128, shift: i32) -> Self {
        let top = whole << whole.leading_zeros() >> (128 - 33);
        let (rounded, bits) = ((top + 1) >> 1, 128 - whole.leading_zeros() as i32);
        let carried = (rounded >> 32) as i32;
        Self {
            mantissa: (rounded >> carried) as u32,
            exponent: bits + shift + carried,
        }
    }

    fn times_ten_to(self, power: i32) -> Self {
        let (mantissa, ten) = (u128::from(self.mantissa), 10u128.pow(power.unsigned_abs()));
        match power {
            0.. => Self::new(mantissa * ten, self.exponent - 32),
            _ => Self::new((mantissa << 90) / ten, self.exponent - 122),
        }
    }

    /// Stops, with what it had before, at the step that leaves the range of a real.
    fn scaled(mut self, mut power: i32) -> Result<Self, Self> {
        while power != 0 {
            let step = power.clamp(-LARGEST_STEP, LARGEST_STEP);
            let next = self.times_ten_to(step);
            if !(1..=255).contains(&(next.exponent + BIAS)) {
                return Err(self);
            }
            (self, power) = (next, power - step);
        }
        Ok(self)
    }

    fn to_f64(self) -> f64 {
        f64::from(self.mantissa) * 2f64.powi(self.exponent - 32)
    }

    fn pack(self, negative: bool) -> Real {
        let [a, b, c, d] = (self.mantissa & !TOP_BIT | u32::from(negative) << 31).to_le_bytes();
        Real([a, b, c, d, (self.exponent + BIAS) as u8])
    }
}

impl Real {
    /// `digits` × 10^`power` as the machine reads it, or `None` if it overflows.
    pub fn from_decimal(digits: u64, power: i32) -> Option<Self> {
        if digits == 0 {
            // The exponent makes it zero. The rest is what the machine leaves there.
            return Some(Self([0, 0, 0, 0x28, 0]));
        }
        match Magnitude::new(digits.into(), 0).scaled(power) {
            Ok(magnitude) => Some(magnitude.pack(false)),
            Err(_) if power > 0 => None,
            Err(last) => Some(
                Magnitude {
                    exponent: -BIAS,
                    ..last
                }
                .pack(false),
            ),
        }
    }

    /// The nearest real, or `None` if the number is too large for one.
    pub fn from_f64(number: f64) -> Option<Self> {
        const SHIFT: i32 = f64::MANTISSA_DIGITS as i32 - 1;
        const F64_BIAS: i32 = f64::MAX_EXP - 1;
        let bits = number.abs().to_bits();
        let whole = bits & ((1 << SHIFT) - 1) | 1 << SHIFT;
        let magnitude = Magnitude::new(whole.into(), (bits >> SHIFT) as i32 - F64_BIAS - SHIFT);
        match magnitude.exponent + BIAS {
            ..=0 => Some(Self([0; 5])),
            1..=255 => Some(magnitude.pack(number < 0.0)),
            _ => None,
        }
    }

    fn is_negative(self) -> bool {
        self.0[3] & 0x80 != 0
    }

    fn magnitude(self) -> Option<Magnitude> {
        let [a, b, c, d, exponent] = self.0;
        (exponent != 0).then_some(Magnitude {
            mantissa: u32::from_le_bytes([a, b, c, d]) | TOP_BIT,
            exponent: i32::from(exponent) - BIAS,
        })
    }

    pub fn to_f64(self) -> f64 {
        let sign = if self.is_negative() { -1.0 } else { 1.0 };
        self.magnitude().map_or(0.0, |it| sign * it.to_f64())
    }
}

/// Nine digits, and the power of ten of the first.
fn decimal(magnitude: Magnitude) -> (u32, i32) {
    // 77/256 is close to the logarithm of 2.
    let mut power = DIGITS_SHOWN - (magnitude.exponent * 77).div_euclid(256);
    let mut scaled = magnitude.scaled(power).unwrap_or(magnitude);
    while scaled.to_f64() >= 999_999_999.5 {
        (scaled, power) = (scaled.times_ten_to(-1), power - 1);
    }
    while scaled.to_f64() < 99_999_999.95 {
        (scaled, power) = (scaled.times_ten_to(1), power + 1);
    }
    (scaled.to_f64().round() as u32, DIGITS_SHOWN - 1 - power)
}

/// As `LIST` shows it.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(magnitude) = self.magnitude() else {
            return f.write_str("0");
        };
        let (digits, exponent) = decimal(magnitude);
        let all = digits.to_string();
        let digits = all.trim_end_matches('0');
        let sign = if self.is_negative() { "-" } else { "" };
        let point = |at: usize| match digits.split_at_checked(at) {
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => all[..at].to_owned(),
        };
        let zeros = exponent.unsigned_abs() as usize;
        match exponent {
            0..DIGITS_SHOWN => write!(f, "{sign}{}", point(exponent as usize + 1)),
            ..0 if zeros + digits.len() <= DIGITS_SHOWN as usize + 1 => {
                write!(f, "{sign}0.{}{digits}", "0".repeat(zeros - 1))
            }
            _ => write!(f, "{sign}{}E{exponent:+03}", point(1)),
        }
    }
}
