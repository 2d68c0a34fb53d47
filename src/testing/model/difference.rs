//! A place where the program and its model part.

use std::fmt::{self, Debug};

use crate::drive::Error;
use crate::drive::script::quoted;

/// What the reference expected, and what the program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub(super) subject: String,
    expected: String,
    found: String,
    /// The line of a `.test` that fails on it.
    pub(super) assertion: Option<String>,
}

/// Fails unless the two are equal. `subject` says what they are, such as `"the score"`.
///
/// A saved test holds this comparison as a comment only. Where they can say the same,
/// [`Player`](super::Player)'s `expect`, `expect_variable` and `wait_for` are saved as assertions.
pub fn compare<T: PartialEq + Debug>(
    subject: &str,
    expected: T,
    found: T,
) -> Result<(), Difference> {
    if expected == found {
        return Ok(());
    }
    Err(Difference::new(
        subject,
        format_args!("{expected:?}"),
        format_args!("{found:?}"),
    ))
}

impl Difference {
    /// For a difference that is not one of two equal values, such as a time over its limit.
    pub fn new(subject: &str, expected: impl fmt::Display, found: impl fmt::Display) -> Self {
        Self {
            subject: subject.into(),
            expected: expected.to_string(),
            found: found.to_string(),
            assertion: None,
        }
    }

    /// Makes a saved test end by expecting this condition, which does not hold.
    pub(crate) fn asserting(mut self, condition: String) -> Self {
        self.assertion = Some(format!("expect {condition}"));
        self
    }

    /// The same, for a text that the screen lacks.
    pub(crate) fn shown_by(self, text: &str) -> Self {
        self.asserting(quoted(text))
    }
}

impl From<Error> for Difference {
    fn from(error: Error) -> Self {
        match error {
            Error::NotOnScreen(text) => {
                Self::new("the screen", format!("{text:?}"), "no such text")
            }
            Error::Basic(error) => Self::new("the program", "no error", error),
            error => Self::new("the machine", "no error", error),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (subject, expected, found) = (&self.subject, &self.expected, &self.found);
        write!(f, "{subject}\n  expected: {expected}\n  found:    {found}")
    }
}

impl std::error::Error for Difference {}
