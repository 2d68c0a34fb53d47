//! Telling what BASIC is doing, by watching its calls on the firmware.

use std::collections::VecDeque;
use std::fmt;

use super::addresses::{CAS_IN_OPEN, KEY_POLLS, KM_WAIT_CHAR, KM_WAIT_KEY, TXT_OUTPUT};
use super::{Error, Machine};
use crate::basic::charset;
use crate::cpc::{Hit, Micros};

/// Enough of the latest text to hold an error's message and what follows it.
const TAIL: usize = 160;

/// A program that polls for a key does so within this time from now, and then again within each
/// such time as the next, for as long as the last.
const FIRST_POLL: Micros = Micros::from_millis(30);
const NEXT_POLL: Micros = Micros::from_millis(100);
const POLLING_WATCHED: Micros = Micros::from_millis(500);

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Running,
    /// No program runs, and BASIC waits for a command.
    AtPrompt,
    /// A program waits in `INPUT`, or in the firmware for a key.
    AwaitingInput,
}

/// A call that waits for the keyboard. It has not returned while its return address is in place.
#[derive(Clone, Copy)]
struct Wait {
    activity: Activity,
    stack: u16,
    return_address: u16,
}

#[derive(Clone, Default)]
pub(crate) struct Observer {
    /// What was printed since the last prompt.
    tail: VecDeque<u8>,
    wait: Option<Wait>,
    /// How many times BASIC has come to its prompt.
    pub prompts: u64,
    /// What it had printed on the way to the latest, and the error that brought it there.
    pub last_words: Vec<String>,
    pub error: Option<BasicError>,
    /// Resumed at the prompt, where the call that waits was made unseen.
    pub resumed_at_prompt: bool,
    /// Whether the sequence of `RND` has been fixed from outside.
    pub is_seeded: bool,
    /// Why the ROMs do not suit the snapshot that was resumed, and whether that has come to matter.
    pub wrong_roms: Option<(String, bool)>,
}

impl Observer {
    pub(super) fn entered_rom(&mut self) {
        if let Some((_, entered)) = &mut self.wrong_roms {
            *entered = true;
        }
    }

    pub fn check_roms(&self) -> Result<(), Error> {
        match &self.wrong_roms {
            Some((why, true)) => Err(Error::Snapshot(why.clone())),
            _ => Ok(()),
        }
    }
}

impl Machine {
    pub(crate) fn watched_entries(&self) -> [u16; 6] {
        [
            TXT_OUTPUT,
            KM_WAIT_CHAR,
            KM_WAIT_KEY,
            CAS_IN_OPEN,
            self.addresses().editor,
            self.addresses().random_seed,
        ]
    }

    /// The `RST` of a watched jumpblock entry has just run.
    pub(super) fn entry_called(&mut self, entry: u16) {
        if entry == TXT_OUTPUT {
            self.observer.resumed_at_prompt &= self.line().is_none();
            if self.observer.tail.len() == TAIL {
                self.observer.tail.pop_front();
            }
            return self.observer.tail.push_back(self.cpc.cpu().a);
        }
        if entry == CAS_IN_OPEN {
            return self.following.forget_program();
        }
        if entry == self.addresses().random_seed {
            return self.seeding_began();
        }
        let is_editor = entry == self.addresses().editor;
        self.observer.resumed_at_prompt &= !is_editor;
        if !is_editor && self.activity() != Activity::Running {
            return;
        }
        let syntax_error = self.syntax_error().filter(|_| is_editor);
        let at_prompt = is_editor && self.line().is_none() || syntax_error.is_some();
        let stack = self.cpc.cpu().sp.wrapping_add(2);
        self.observer.wait = Some(Wait {
            activity: if at_prompt {
                Activity::AtPrompt
            } else {
                Activity::AwaitingInput
            },
            stack,
            return_address: self.word(stack),
        });
        if at_prompt {
            self.prompt_reached(syntax_error);
        }
    }

    /// The rows printed since the last prompt.
    fn printed(&self) -> Vec<String> {
        let tail = Vec::from(self.observer.tail.clone());
        let rows = tail
            .split(u8::is_ascii_control)
            .filter(|row| !row.is_empty());
        rows.map(charset::to_text).collect()
    }

    fn prompt_reached(&mut self, syntax_error: Option<BasicError>) {
        let mut rows = self.printed();
        rows.pop_if(|row| row == "Ready");
        self.observer.error = syntax_error
            .or_else(|| self.error_told_by(&rows.concat()))
            .or_else(|| self.disc_error_told_by(&rows));
        self.observer.tail.clear();
        self.observer.last_words = rows;
        self.observer.prompts += 1;
        self.program_stopped();
    }

    /// After a syntax error, BASIC clears `ERR` and gives the line to the editor with no `Ready`.
    fn syntax_error(&self) -> Option<BasicError> {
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

    /// BASIC 1.1 adds nothing to the disc ROM's message.
    /// BASIC 1.0 takes it for a break.
    fn disc_error_told_by(&self, rows: &[String]) -> Option<BasicError> {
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
    fn error_told_by(&self, text: &str) -> Option<BasicError> {
        let number = self.cpc.ram()[usize::from(self.addresses().error_number)];
        let line = self.line_at(self.addresses().error_line);
        let place = line.map_or(String::new(), |line| format!(" in {line}"));
        let text = text.strip_suffix(&place)?;
        // BASIC 1.0 has no messages for the last two.
        let own = MESSAGES.get(usize::from(number).checked_sub(1)?).copied();
        let message = (own.into_iter().chain([UNKNOWN_ERROR])).find(|it| text.ends_with(it))?;
        Some(BasicError {
            number,
            message: message.into(),
            line,
        })
    }

    /// The number of the line that one of BASIC's pointers points to.
    fn line_at(&self, pointer: u16) -> Option<u16> {
        Some(self.word(pointer))
            .filter(|&at| at != 0)
            .map(|at| self.word(at))
    }

    pub(crate) fn activity(&self) -> Activity {
        if self.observer.resumed_at_prompt && self.line().is_none() {
            return Activity::AtPrompt;
        }
        let waiting = |wait: &Wait| {
            self.cpc.cpu().sp <= wait.stack && self.word(wait.stack) == wait.return_address
        };
        (self.observer.wait.filter(waiting)).map_or(Activity::Running, |wait| wait.activity)
    }

    /// Whether a running program, left alone, would go on polling the keyboard and draw nothing.
    pub(crate) fn is_polling(&self) -> bool {
        let (mut later, screen) = (self.unfollowed(), self.screen());
        later.cpc.watch(&KEY_POLLS, None);
        let (mut patience, end) = (FIRST_POLL, self.cpc.now() + POLLING_WATCHED);
        while let Some(Hit::Restart(_)) = later.cpc.run_until(later.cpc.now() + patience) {
            if !later.screen().has_same_pixels(&screen) {
                break;
            }
            if later.cpc.now() >= end {
                return self.activity() == Activity::Running;
            }
            patience = NEXT_POLL;
        }
        false
    }

    /// The BASIC line that is running, if any.
    pub fn line(&self) -> Option<u16> {
        self.line_at(self.addresses().current_line)
    }

    /// The error that stopped the program, for as long as nothing else has been run.
    pub fn error(&self) -> Option<&BasicError> {
        (self.observer.error.as_ref()).filter(|_| self.activity() == Activity::AtPrompt)
    }
}
