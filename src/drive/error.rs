//! What can go wrong in working a machine.

use super::BasicError;

/// Why a [`Machine`](super::Machine) could not do what was asked. The wording of its messages
/// may change.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A ROM's image is too long or too short.
    #[error("the image has {found} bytes, and {what} has {expected}")]
    #[non_exhaustive]
    RomSize {
        /// Which ROM, in words.
        what: &'static str,
        /// The right size, in bytes.
        expected: usize,
        /// The image's size.
        found: usize,
    },
    /// BASIC did not come to wait for a command: a program is running, or the ROMs do not boot.
    #[error("the machine did not come to BASIC's prompt")]
    NoPrompt,
    /// The machine was set up without a disc drive.
    #[error("this machine has no disc drive")]
    NoDrive,
    /// The keyboard cannot type this character.
    #[error("no key of this CPC types {0:?}")]
    NoKeyFor(char),
    /// No key has this name.
    #[error("no key is named {0:?}")]
    NoSuchKey(String),
    /// This text did not appear in time.
    #[error("{0:?} is not on the screen")]
    NotOnScreen(String),
    /// `RUN` started no BASIC program. The text says why, mostly in the machine's words.
    #[error("the program did not start: {0}")]
    NotStarted(String),
    /// A variable cannot be read, or cannot take a value.
    #[error("variable {name}: {fault}")]
    #[non_exhaustive]
    Variable {
        /// As it was asked for.
        name: String,
        /// What is wrong, in words.
        fault: String,
    },

    // No public call returns the rest.
    /// An error has stopped the program, and whoever runs the machine takes that for a failure.
    #[doc(hidden)]
    #[error("{0}")]
    Basic(BasicError),
    /// A snapshot cannot be resumed on this machine, or cannot go on with its ROMs.
    #[doc(hidden)]
    #[error("{0}")]
    Snapshot(String),
    #[doc(hidden)]
    #[error("gave up after {0} emulated seconds")]
    TimedOut(f64),
}
