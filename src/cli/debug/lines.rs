//! The lines that are typed at the debugger's prompt. A thread of its own edits them, so that the
//! window stays alive meanwhile.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::cli::script::Lines;
use crate::cli::{output, signals};

const PROMPT: &str = "(gavial) ";
const LONGEST_WAIT: Duration = Duration::from_millis(10);

pub(super) enum Typed {
    Line(Result<String>),
    NothingYet,
    End,
}

pub(super) struct Terminal {
    /// Whether a person types, and not a file or a program.
    pub is_person: bool,
    /// The prompt is shown only when asked for, or it would come before the last answer.
    asking: Sender<()>,
    has_asked: bool,
    lines: Receiver<Result<String>>,
}

fn edited_lines() -> Option<impl Iterator<Item = Result<String>>> {
    let config = Config::builder().auto_add_history(true).build();
    let mut editor = DefaultEditor::with_config(config).ok()?;
    Some(std::iter::from_fn(move || {
        loop {
            match editor.readline(PROMPT) {
                Ok(line) => return Some(Ok(line)),
                // The window may have set the program going meanwhile.
                Err(ReadlineError::Interrupted) => signals::interrupt(),
                Err(_) => return None,
            }
        }
    }))
}

impl Terminal {
    pub fn open() -> Self {
        let is_person = io::stdin().is_terminal();
        let ((asking, asked), (sender, lines)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut lines: Box<dyn Iterator<Item = _>> =
                match is_person.then(edited_lines).flatten() {
                    Some(edited) => Box::new(edited),
                    None => Box::new(Lines::new(io::stdin().lock())),
                };
            while asked.recv().is_ok() && lines.next().is_some_and(|it| sender.send(it).is_ok()) {}
        });
        Self {
            is_person,
            asking,
            has_asked: false,
            lines,
        }
    }

    /// After an answer that has been printed over the prompt.
    pub fn prompt_again(&self) -> Result<()> {
        if self.is_person && self.has_asked {
            output::print(PROMPT)?;
        }
        Ok(())
    }

    /// Waits a moment at most.
    pub fn next(&mut self) -> Typed {
        if !std::mem::replace(&mut self.has_asked, true) {
            let _gone_at_the_end = self.asking.send(());
        }
        let typed = match self.lines.recv_timeout(LONGEST_WAIT) {
            Ok(line) => Typed::Line(line),
            Err(RecvTimeoutError::Timeout) => return Typed::NothingYet,
            Err(RecvTimeoutError::Disconnected) => Typed::End,
        };
        self.has_asked = false;
        typed
    }
}

/// The editor gives the terminal back only when its line has ended.
impl Drop for Terminal {
    fn drop(&mut self) {
        if self.is_person && self.has_asked && !signals::has_come() {
            output::tell("\r\nThe run is over. Press RETURN.");
            let _unwanted = self.lines.recv();
        }
    }
}
