//! Telling what BASIC is doing, by watching its calls on the firmware.

use std::collections::VecDeque;

use super::addresses::{
    CAS_IN_OPEN, KEY_POLLS, KL_ROM_WALK, KM_WAIT_CHAR, KM_WAIT_KEY, TXT_OUTPUT,
};
use super::reset::Resets;
use super::{BasicError, Error, Machine};
use crate::basic::charset;
use crate::cpc::{Hit, Micros};

/// Enough of the latest text to hold an error's message and what follows it.
const TAIL: usize = 160;

/// A program that polls for a key does so within this time from now, and then again within each
/// such time as the next, for as long as the last.
const FIRST_POLL: Micros = Micros::from_millis(30);
const NEXT_POLL: Micros = Micros::from_millis(100);
const POLLING_WATCHED: Micros = Micros::from_millis(500);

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

/// What has been learnt from the watched calls since power-on, a reset or a snapshot.
#[derive(Clone, Default)]
pub(crate) struct Observer {
    /// What was printed since the last prompt.
    tail: VecDeque<u8>,
    wait: Option<Wait>,
    /// How many times BASIC has come to its prompt.
    pub prompts: u64,
    /// How many times it had when a program or a command was last started for someone.
    pub(super) prompts_at_start: u64,
    /// What it had printed on the way to the latest, and the error that brought it there.
    pub(super) text_before_prompt: Vec<String>,
    pub error: Option<BasicError>,
    /// Resumed at the prompt, where the call that waits was made unseen.
    pub resumed_at_prompt: bool,
    /// Whether the sequence of `RND` has been fixed from outside.
    pub(super) is_seeded: bool,
    pub(super) resets: Resets,
    /// Why the ROMs do not suit the snapshot that was resumed, and whether that has come to matter.
    pub(super) wrong_roms: Option<(String, bool)>,
}

impl Observer {
    pub(super) fn entered_rom(&mut self) {
        if let Some((_, entered)) = &mut self.wrong_roms {
            *entered = true;
        }
    }

    pub(super) fn forget_printed(&mut self) {
        self.tail.clear();
    }

    pub(super) fn check_roms(&self) -> Result<(), Error> {
        match &self.wrong_roms {
            Some((why, true)) => Err(Error::Snapshot(why.clone())),
            _ => Ok(()),
        }
    }
}

impl Machine {
    pub(super) fn watched_entries(&self) -> [u16; 7] {
        [
            TXT_OUTPUT,
            KM_WAIT_CHAR,
            KM_WAIT_KEY,
            CAS_IN_OPEN,
            KL_ROM_WALK,
            self.addresses().editor,
            self.addresses().random_seed,
        ]
    }

    /// The `RST` of a watched jumpblock entry has just run.
    pub(super) fn entry_called(&mut self, entry: u16) {
        match entry {
            TXT_OUTPUT => self.character_printed(),
            CAS_IN_OPEN => {
                self.following.forget_program();
                self.file_opened();
            }
            KL_ROM_WALK => self.roms_walked(),
            _ if entry == self.addresses().random_seed => self.seeding_began(),
            _ => self.wait_began(entry == self.addresses().editor),
        }
    }

    fn character_printed(&mut self) {
        self.observer.resumed_at_prompt &= self.line().is_none();
        if self.observer.tail.len() == TAIL {
            self.observer.tail.pop_front();
        }
        self.observer.tail.push_back(self.cpc.cpu().a);
    }

    /// The line editor has been called, or else a routine that waits for one key.
    fn wait_began(&mut self, is_editor: bool) {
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
    pub(super) fn printed(&self) -> Vec<String> {
        let tail = Vec::from(self.observer.tail.clone());
        let rows = tail
            .split(u8::is_ascii_control)
            .filter(|row| !row.is_empty());
        rows.map(charset::to_text).collect()
    }

    fn prompt_reached(&mut self, syntax_error: Option<BasicError>) {
        let mut rows = self.printed();
        rows.pop_if(|row| row == "Ready");
        self.observer.error = syntax_error.or_else(|| self.error_told_by(&rows));
        self.observer.tail.clear();
        self.observer.text_before_prompt = rows;
        self.observer.prompts += 1;
        self.command_awaited();
        self.program_stopped();
    }

    /// The number of the line that one of BASIC's pointers points to.
    pub(super) fn line_at(&self, pointer: u16) -> Option<u16> {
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
        self.observer
            .wait
            .filter(waiting)
            .map_or(Activity::Running, |wait| wait.activity)
    }

    /// Whether a running program, left alone, would go on polling the keyboard and draw nothing.
    pub(crate) fn is_polling(&self) -> bool {
        // To run a copy would copy all that has been recorded.
        if self.cpc.cassette().is_recording() {
            return false;
        }
        let (mut later, screen) = (self.unfollowed(), self.screen());
        later.cpc.watch(&KEY_POLLS, None);
        let (mut longest_gap, end) = (FIRST_POLL, self.cpc.now() + POLLING_WATCHED);
        while let Some(Hit::Restart(_)) = later.cpc.run_until(later.cpc.now() + longest_gap) {
            if !later.screen().has_same_pixels(&screen) {
                break;
            }
            if later.cpc.now() >= end {
                return self.activity() == Activity::Running;
            }
            longest_gap = NEXT_POLL;
        }
        false
    }

    /// The number of the BASIC line that is running, if any.
    pub fn line(&self) -> Option<u16> {
        self.line_at(self.addresses().current_line)
    }

    /// The error that stopped the program, for as long as nothing else has been run.
    pub fn error(&self) -> Option<&BasicError> {
        self.observer
            .error
            .as_ref()
            .filter(|_| self.activity() == Activity::AtPrompt)
    }
}
