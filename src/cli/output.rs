//! Results on standard output, messages on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};

/// A failure that has been explained already: exit status 1, and no further message.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub(super) struct Reported;

/// Whoever read our output has gone, as `head` does. That is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
struct OutputClosed;

pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.is::<OutputClosed>()
}

/// Writes a result at once, so that a program at the other end of a pipe can answer it.
pub(super) fn print(text: impl Display) -> Result<()> {
    if let Some(kept) = &mut *diverted() {
        *kept += &text.to_string();
        return Ok(());
    }
    print_to(io::stdout().lock(), text)
}

/// For a result that is not text.
pub(super) fn copy(mut bytes: impl io::Read) -> Result<()> {
    let mut output = io::stdout().lock();
    written(io::copy(&mut bytes, &mut output).and_then(|_| output.flush()))
}

/// A result that holds colours, which are dropped unless it goes to a terminal that wants them.
pub(super) fn print_styled(text: &str) -> Result<()> {
    print_to(anstream::stdout().lock(), text)
}

fn print_to(mut output: impl Write, text: impl Display) -> Result<()> {
    written(write!(output, "{text}").and_then(|()| output.flush()))
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(OutputClosed.into()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes to standard error. Colours are dropped unless that is a terminal that wants them.
pub(super) fn tell(text: impl Display) {
    if let Some(kept) = &mut *diverted() {
        *kept += &anstream::adapter::strip_str(&format!("{text}\n")).to_string();
        return;
    }
    // With standard error gone too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

fn diverted() -> MutexGuard<'static, Option<String>> {
    static DIVERTED: Mutex<Option<String>> = Mutex::new(None);
    DIVERTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on all text is kept for [`take_diverted`], as an editor has the standard streams.
pub(super) fn divert() {
    *diverted() = Some(String::new());
}

pub(super) fn take_diverted() -> String {
    diverted().as_mut().map(std::mem::take).unwrap_or_default()
}

/// Text from a file or a file's name, with its control codes made visible.
pub(super) fn harmless(text: impl Display) -> String {
    let visible = |it: char| match it {
        '\n' | '\t' => it,
        '\0'..' ' | '\x7F' => crate::basic::charset::to_char(it as u8),
        _ if it.is_control() => char::REPLACEMENT_CHARACTER,
        _ => it,
    };
    text.to_string().chars().map(visible).collect()
}

fn labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    tell(format_args!(
        "{style}{label}:{style:#} {}",
        harmless(message)
    ));
}

pub(super) fn error(error: &anyhow::Error) {
    labelled("error", AnsiColor::Red, format_args!("{error:#}"));
}

pub(super) fn warn(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub(super) fn note(message: impl Display) {
    labelled("note", AnsiColor::Cyan, message);
}

pub(super) fn finish(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(error) if error.is::<OutputClosed>() => return ExitCode::SUCCESS,
        Err(error) if error.is::<Reported>() => {}
        Err(failure) => error(&failure),
    }
    ExitCode::FAILURE
}
