//! Recognising the error that has stopped BASIC, from what it printed and from `ERR`.

use std::fmt;

use super::Machine;

/// The messages of errors 1 to 32.
#[rustfmt::skip]
const MESSAGES: [&str; 32] = [
    "Unexpected NEXT", "Syntax error", "Unexpected RETURN", "DATA exhausted", "Improper argument",
    "Overflow", "Memory full", "Line does not exist", "Subscript out of range",
    "Array already dimensioned", "Division by zero", "Invalid direct command", "Type mismatch",
    "String space full", "String too long", "String expression too complex", "Cannot CONTinue",
    "Unknown user function", "RESUME missing", "Unexpected RESUME", "Direct command found",
    "Operand missing", "Line too long", "EOF met", "File type error", "NEXT missing",
    "File already open", "Unknown command", "WEND missing", "Unexpected WEND", "File not open",
    "Broken in",
];
const SYNTAX_ERROR: u8 = 2;
/// What `ERR` gives after the disc ROM has refused something, and how that ROM's messages end.
const DISC_ERROR: u8 = 32;
const DISC_FAULTS: [&str; 6] = [
    "not found",
    "Bad command",
    "already exists",
    "is read only",
    "disc full",
    "directory full",
];
const UNKNOWN_ERROR: &str = "Unknown error";

/// An error that stopped a BASIC program or a direct command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BasicError {
    /// As `ERR` gives it.
    pub number: u8,
    /// As the machine prints it, such as `Syntax error`.
    pub message: String,
    /// The BASIC line; none for a direct command.
    pub line: Option<u16>,
}

impl fmt::Display for BasicError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{} in {line}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for BasicError {}

impl Machine {
    /// The error, if any, that these rows told of just before `Ready`.
    pub(super) fn error_told_by(&self, rows: &[String]) -> Option<BasicError> {
        self.own_error(&rows.concat())
            .or_else(|| self.disc_error(rows))
    }

    /// Whether the program is in its `ON ERROR GOTO` handler.
    pub(crate) fn handles_error(&self) -> bool {
        self.peek(self.addresses().error_handler + 2) != 0
    }

    /// The error that `ERR` and `ERL` tell of.
    pub(crate) fn latest_error(&self) -> BasicError {
        let number = self.peek(self.addresses().error_number);
        let message = MESSAGES.get(usize::from(number).wrapping_sub(1));
        BasicError {
            number,
            message: message.map_or(format!("Error {number}"), |it| it.to_string()),
            line: self.line_at(self.addresses().error_line),
        }
    }

    /// After a syntax error, BASIC clears `ERR` and gives the line to the editor with no `Ready`.
    pub(super) fn syntax_error(&self) -> Option<BasicError> {
        let error = BasicError {
            number: SYNTAX_ERROR,
            message: MESSAGES[usize::from(SYNTAX_ERROR) - 1].into(),
            line: Some(self.line_at(self.addresses().error_line)?),
        };
        self.printed()
            .concat()
            .ends_with(&error.to_string())
            .then_some(error)
    }

    /// BASIC 1.1 adds nothing to the disc ROM's message, and BASIC 1.0 takes it for a break.
    fn disc_error(&self, rows: &[String]) -> Option<BasicError> {
        let (message, line) = match rows {
            [.., message, last] if last.starts_with("Break") => (
                message,
                last.strip_prefix("Break in ")
                    .and_then(|it| it.parse().ok()),
            ),
            [.., message] if self.peek(self.addresses().error_number) == DISC_ERROR => {
                (message, self.line_at(self.addresses().error_line))
            }
            _ => return None,
        };
        let is_fault = DISC_FAULTS.iter().any(|fault| message.ends_with(fault));
        // The parts of a file's name are padded with blanks.
        let message = message
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" .", ".");
        is_fault.then_some(BasicError {
            number: DISC_ERROR,
            message,
            line,
        })
    }

    /// `ERR` outlives a trapped error, and a program can print anything, so both must agree.
    fn own_error(&self, text: &str) -> Option<BasicError> {
        let number = self.peek(self.addresses().error_number);
        let line = self.line_at(self.addresses().error_line);
        let place = line.map_or(String::new(), |line| format!(" in {line}"));
        let text = text.strip_suffix(&place)?;
        // BASIC 1.0 has no messages for the last two.
        let own = MESSAGES.get(usize::from(number).checked_sub(1)?).copied();
        let message = own
            .into_iter()
            .chain([UNKNOWN_ERROR])
            .find(|it| text.ends_with(it))?;
        Some(BasicError {
            number,
            message: message.into(),
            line,
        })
    }
}
