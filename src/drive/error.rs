//! What can go wrong in working a machine.

use super::BasicError;

/// Why a [`Machine`](super::Machine) could not do what was asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the image has {found} bytes, and {what} has {expected}")]
    #[non_exhaustive]
    RomSize {
        what: &'static str,
        expected: usize,
        found: usize,
    },
    #[error("the ROMs did not reach BASIC's prompt")]
    NoPrompt,
    #[error("this machine has no disc drive")]
    NoDrive,
    #[error("no key of this CPC types {0:?}")]
    NoKeyFor(char),
    #[error("no key is named {0:?}")]
    NoSuchKey(String),
    #[error("{0:?} is not on the screen")]
    NotOnScreen(String),
    #[error("the program did not start: {0}")]
    NotStarted(String),
    #[error("{0}")]
    Basic(BasicError),
    #[error("variable {name}: {fault}")]
    #[non_exhaustive]
    Variable { name: String, fault: String },
    /// A snapshot cannot be resumed on this machine, or cannot go on with its ROMs.
    #[error("{0}")]
    Snapshot(String),
    #[error("gave up after {0} emulated seconds")]
    TimedOut(f64),
    /// Whoever paces the machine, such as its window, has ended the run.
    #[error("the run was stopped")]
    Stopped,
}
