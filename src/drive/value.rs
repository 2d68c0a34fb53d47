//! What a BASIC variable holds, and how two such values compare.

use std::cmp::Ordering;
use std::fmt;

use super::script::quoted;
use crate::basic::charset;
use crate::basic::real::Real;

/// The value of a BASIC variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An integer or a real.
    Number(f64),
    /// A string, with characters outside ASCII as their Unicode look-alikes.
    Text(String),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// Bare, with a number to nine digits.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => match Real::from_f64(*number) {
                Some(real) => real.fmt(f),
                None => number.fmt(f),
            },
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Value {
    /// As a test would write it.
    pub(crate) fn literal(&self) -> String {
        match self {
            Self::Text(text) => quoted(text),
            Self::Number(_) => self.to_string(),
        }
    }

    /// Strings go by their codes, and numbers that print alike are equal. A string and a number
    /// have no order.
    pub(crate) fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Text(one), Self::Text(other)) => {
                let [one, other] = [one, other].map(|it| it.chars().map(charset::from_char));
                Some(one.cmp(other))
            }
            (Self::Number(_), Self::Number(_)) if self.to_string() == other.to_string() => {
                Some(Ordering::Equal)
            }
            (Self::Number(one), Self::Number(other)) => Some(one.total_cmp(other)),
            _ => None,
        }
    }
}
