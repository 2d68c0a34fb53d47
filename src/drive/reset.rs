//! Noticing that a machine has started afresh, and what ran when it did.
//!
//! Machine code that goes astray nearly always ends at address 0, and so does a binary file that
//! returns. BASIC then starts again, and first of all calls KL ROM WALK. At that moment its memory
//! still says which line was running.

use std::fmt;
use std::sync::Arc;

use super::addresses::{KL_ROM_WALK, STACK_TOP, UPPER_ROM};
use super::opcodes::CALL;
use super::{Activity, Machine};
use crate::basic::charset;
use crate::basic::program::Program;
use crate::cpc::{Key, Keys, Micros};

const EMPTY_STACK: std::ops::Range<u16> = STACK_TOP - 8..STACK_TOP;
/// From a reset to the start of BASIC.
const LONGEST_BOOT: Micros = Micros::from_millis(2000);

/// A reset that nobody at the keyboard asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reset {
    pub time: Micros,
    /// The BASIC line that was running.
    pub line: Option<u16>,
    /// The program that it is a line of.
    pub program: Arc<Program>,
    /// The file that this line, or else a direct command, had opened.
    file: Option<String>,
    /// The direct command, if it ran no line and no file.
    command: Option<String>,
}

impl fmt::Display for Reset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the machine was reset")?;
        if let Some(line) = self.line {
            write!(f, " in line {line}")?;
        }
        match (&self.file, &self.command) {
            (Some(file), _) => write!(f, " after loading {file}"),
            (None, Some(command)) => write!(f, " by {command}"),
            (None, None) => Ok(()),
        }
    }
}

impl std::error::Error for Reset {}

/// What is kept to tell one reset from another.
#[derive(Clone, Default)]
pub(super) struct Resets {
    /// When one was last asked for. Power-on counts.
    pub asked: Micros,
    by_keys: bool,
    has_booted: bool,
    /// Where the editor puts a direct command.
    command: Option<u16>,
    /// The file opened last since the prompt, with the line that opened it.
    opened: Option<(String, Option<u16>)>,
    /// When the latest of any kind was.
    pub latest: Option<Micros>,
    unasked: Option<Reset>,
    /// How often BASIC had been at its prompt by then.
    prompts_at_unasked: Option<u64>,
}

impl Machine {
    /// The latest reset that nobody asked for.
    pub(crate) fn unasked_reset(&self) -> Option<&Reset> {
        self.observer.resets.unasked.as_ref()
    }

    /// Whether BASIC has come to its prompt once since an unasked reset, and is still there.
    pub(crate) fn is_first_prompt_since_reset(&self) -> bool {
        self.observer.resets.prompts_at_unasked == Some(self.observer.prompts.wrapping_sub(1))
            && self.activity() == Activity::AtPrompt
    }

    /// CTRL, SHIFT and ESC together ask for one.
    pub(super) fn look_for_reset_keys(&mut self) {
        let keys = self.cpc.keys();
        if Key::MODIFIERS.without(keys) == Keys::NONE && keys.iter().any(|it| it.name() == "ESC") {
            self.observer.resets.asked = self.cpc.now();
            self.observer.resets.by_keys = true;
        }
    }

    /// BASIC has called the editor for a direct command, with its buffer at HL.
    pub(super) fn command_awaited(&mut self) {
        self.observer.resets.command = Some(self.cpc.cpu().hl);
        self.observer.resets.opened = None;
    }

    /// CAS IN OPEN has been called, with a name of B characters at HL.
    pub(super) fn file_opened(&mut self) {
        let (address, length) = (self.cpc.cpu().hl, self.cpc.cpu().bc >> 8);
        let name = self.text_at(address, length).to_ascii_uppercase();
        let name = match name.trim() {
            "" => "a file from tape",
            name => name,
        };
        self.observer.resets.opened = Some((name.into(), self.line()));
    }

    /// Up to a zero byte.
    fn text_at(&self, address: u16, longest: u16) -> String {
        let codes = (0..longest).map(|at| self.peek(address.wrapping_add(at)));
        let codes = codes.take_while(|&code| code != 0);
        codes.map(charset::to_char).collect()
    }

    pub(super) fn roms_walked(&mut self) {
        if !self.is_called_by_basic() {
            return;
        }
        let (now, resets) = (self.cpc.now(), &self.observer.resets);
        let is_awaited = now <= resets.asked + LONGEST_BOOT;
        if is_awaited && resets.by_keys {
            self.observer.resets.latest = Some(now);
        } else if resets.has_booted || !is_awaited {
            let reset = self.reset_now();
            self.observer.resets.latest = Some(now);
            if !reset.command.as_deref().is_some_and(asks_for_reset) {
                self.observer.resets.unasked = Some(reset);
                self.observer.resets.prompts_at_unasked = Some(self.observer.prompts);
            }
        }
        self.observer.resets.has_booted = true;
        self.observer.resets.by_keys = false;
        self.program_stopped();
    }

    /// Programs call KL ROM WALK too, but BASIC does from its ROM, and with an empty stack.
    fn is_called_by_basic(&self) -> bool {
        let stack = self.cpc.cpu().sp.wrapping_add(2);
        let call = self.word(stack).wrapping_sub(3);
        let is_in_ram = self.peek(call) == CALL && self.word(call.wrapping_add(1)) == KL_ROM_WALK;
        EMPTY_STACK.contains(&stack) && call >= UPPER_ROM && !is_in_ram
    }

    fn reset_now(&self) -> Reset {
        let program = Arc::new(self.program());
        // What has crashed may have written over BASIC's memory.
        let exists = |number: &u16| program.lines.iter().any(|it| it.number == *number);
        let line = self.line().filter(exists);
        let resets = &self.observer.resets;
        let opened = resets.opened.clone();
        let file = opened.filter(|(_, opener)| line.is_none() || *opener == line);
        let command = resets.command.filter(|_| line.is_none() && file.is_none());
        let command = command.map(|buffer| self.text_at(buffer, u8::MAX.into()));
        Reset {
            time: self.cpc.now(),
            line: line.or(file.as_ref().and_then(|(_, opener)| *opener)),
            program,
            file: file.map(|(name, _)| name),
            command: command.filter(|text| !text.is_empty() && text.is_ascii()),
        }
    }
}

/// `CALL 0` and `|BASIC`, typed at the prompt.
fn asks_for_reset(command: &str) -> bool {
    let command = command.replace(' ', "").to_ascii_lowercase();
    let last = command.rsplit(':').next().unwrap_or_default();
    let address = last.strip_prefix("call");
    last == "|basic" || address.is_some_and(|it| it.trim_start_matches('&').parse() == Ok(0))
}
