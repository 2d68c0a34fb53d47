//! A CPC together with what is needed to work it from outside.

use std::fmt;
use std::sync::Arc;

use super::activity::Observer;
use super::addresses::Addresses;
use super::follow::Following;
use super::font::Font;
use super::layout::Layout;
use super::script::{Command, Runner};
use super::{Error, Model, Routine, Screen};
use crate::cpc::{BANK, Cpc, Hit, Keys, Micros};
use crate::media::disc::Disc;

/// An emulated CPC. Times are emulated seconds, and the same calls always give the same results.
///
/// It runs only during a call that takes time, and goes on after a BASIC error as a real one does:
/// ask [`error`](Self::error) for that.
///
/// A clone is a snapshot, and costs some microseconds: boot once, and clone for each test.
#[derive(Clone)]
pub struct Machine {
    pub(crate) cpc: Cpc,
    model: Model,
    pub(super) has_free_roms: bool,
    pub(super) font: Arc<Font>,
    pub(crate) layout: Arc<Layout>,
    pub(crate) observer: Observer,
    pub(super) following: Following,
    /// The address whose writes end [`Self::run_to_write`].
    awaited_write: Option<u16>,
    /// The keys that stay down while others are typed.
    pub(super) held: Keys,
}

/// What ends [`Machine::run_to_event`] early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// BASIC has noted where its next statement is, in the program or in a direct command.
    Statement,
    /// BASIC has come to its prompt.
    Prompt,
    /// One of the bytes of [`Cpc::watch_bytes`] has been written.
    WatchedByte,
    AwaitedWrite,
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Machine")
            .field("model", &self.model)
            .field("seconds", &self.seconds())
            .field("screen", &self.screen())
            .finish_non_exhaustive()
    }
}

impl Machine {
    pub(super) fn new(cpc: Cpc, model: Model, has_free_roms: bool) -> Self {
        let firmware = &cpc.system_rom()[..BANK];
        let layout = Layout::of(firmware);
        let mut machine = Self {
            font: Arc::new(Font::of(firmware, &layout)),
            layout: Arc::new(layout),
            observer: Observer::default(),
            following: Following::default(),
            awaited_write: None,
            held: Keys::NONE,
            cpc,
            model,
            has_free_roms,
        };
        machine.watch_writes(None);
        machine
    }

    /// Which CPC this is.
    pub fn model(&self) -> Model {
        self.model
    }

    /// Puts a disc in drive A.
    pub fn insert_disc(&mut self, disc: Disc) -> Result<(), Error> {
        let drive = self.cpc.drives_mut().first_mut().ok_or(Error::NoDrive)?;
        drive.disc = Some(Arc::new(disc));
        Ok(())
    }

    /// The disc in drive A, with whatever has been written to it.
    pub fn disc(&self) -> Option<&Disc> {
        self.cpc.drives().first()?.disc.as_deref()
    }

    /// Waits for the prompt, types `RUN"name`, and returns as that BASIC program starts. Machine
    /// code is started with [`type_text`](Self::type_text).
    pub fn run(&mut self, name: &str) -> Result<(), Error> {
        self.perform(Routine::new().start_program(name))
    }

    /// Types on the keyboard; `\n` is RETURN. Each key is down for 3 frames, then up for 3.
    /// Nothing is typed unless all can be.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.perform(Routine::new().type_text(text))
    }

    /// Presses keys named as in scripts: `RETURN`, `LEFT`, `CTRL+C`.
    pub fn press(&mut self, keys: &str) -> Result<(), Error> {
        self.perform(Routine::new().press(keys))
    }

    /// Holds these keys down, and no others, until the next call or [`release`](Self::release).
    pub fn hold(&mut self, keys: &str) -> Result<(), Error> {
        self.held = self.keys_named(keys)?;
        self.cpc.hold(self.held);
        Ok(())
    }

    /// Lets go of the keys that are held.
    pub fn release(&mut self) {
        self.held = Keys::NONE;
        self.cpc.hold(Keys::NONE);
    }

    /// The keys that [`hold`](Self::hold) keeps down.
    pub(crate) fn held(&self) -> Keys {
        self.held
    }

    /// Runs for a time, rounded to whole frames of 19.968 ms, and for one at least.
    pub fn wait(&mut self, seconds: f64) {
        (0..frames_in(seconds)).for_each(|_| self.frame());
    }

    /// Runs until a row of the screen holds `text`, for `seconds` at most. It looks at once,
    /// and then every 5 frames.
    pub fn wait_for(&mut self, text: &str, seconds: f64) -> Result<(), Error> {
        match Runner::new(self).obey(&Command::until_text(text, seconds), self) {
            Ok(_) => Ok(()),
            Err(fault) => Err(fault.into_error(text)),
        }
    }

    /// What is on the screen now.
    pub fn screen(&self) -> Screen {
        Screen::of(&self.cpc, self.font.clone(), self.symbols())
    }

    /// What has reached the printer since the last call, without carriage returns.
    pub fn take_printed(&mut self) -> String {
        let printed = self.cpc.take_printed().into_iter();
        printed
            .filter(|&code| code != b'\r')
            .map(char::from)
            .collect()
    }

    /// The time since power-on.
    pub fn seconds(&self) -> f64 {
        self.cpc.now().seconds()
    }

    /// A byte of the first 64 KB of RAM.
    pub fn peek(&self, address: u16) -> u8 {
        self.cpc.ram()[usize::from(address)]
    }

    /// Writes to the first 64 KB of RAM, going on from &FFFF to 0.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.cpc.poke(address, bytes);
    }

    pub(crate) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub(super) fn addresses(&self) -> &'static Addresses {
        self.model.addresses()
    }

    /// A copy that draws no picture and makes no sound, to come back to. Its followers are still
    /// told what it does: a look ahead takes [`Self::unfollowed`].
    pub(crate) fn unobserved(&self) -> Self {
        Self {
            cpc: self.cpc.unobserved(),
            model: self.model,
            has_free_roms: self.has_free_roms,
            font: self.font.clone(),
            layout: self.layout.clone(),
            observer: self.observer.clone(),
            following: self.following.clone(),
            awaited_write: self.awaited_write,
            held: self.held,
        }
    }

    /// Becomes a machine of its own past or future, but keeps its followers and its listener.
    pub(crate) fn become_copy(&mut self, mut other: Self) {
        self.warn_followers_of_jump();
        other.following.take_followers_of(&mut self.following);
        other.cpc.listen(self.cpc.is_listened_to());
        // What has been printed is on the paper already.
        other.cpc.take_printed();
        other.held = self.held;
        *self = other;
    }

    /// Pulls the reset line. The media stay in.
    pub(crate) fn reset(&mut self) {
        self.program_stopped();
        self.cpc.reset();
        self.cpc.guard_roms(false);
        self.observer = Observer::default();
        self.observer.resets.asked = self.cpc.now();
    }

    /// Makes [`Self::run_to_write`] stop after each write to this address.
    pub(super) fn watch_writes(&mut self, address: Option<u16>) {
        self.awaited_write = address;
        let statement = self
            .following
            .is_wanted()
            .then(|| self.addresses().statement + 1);
        self.cpc
            .watch(&self.watched_entries(), address.or(statement));
    }

    /// How many frames have ended since power-on.
    pub(crate) fn frames(&self) -> u64 {
        self.cpc.now().0 / Micros::FRAME.0
    }

    /// When the current frame ends. Frames are counted from power-on, whatever the CRTC does.
    pub(crate) fn frame_end(&self) -> Micros {
        Micros::FRAME * (self.frames() + 1)
    }

    /// Runs until `end`, unless the watched address is written first. Returns whether it was.
    pub(super) fn run_to_write(&mut self, end: Micros) -> bool {
        while let Some(event) = self.run_to_event(end) {
            if event == Event::AwaitedWrite {
                return true;
            }
        }
        false
    }

    /// Runs until `end`, or until something happens that is watched for.
    pub(crate) fn run_to_event(&mut self, end: Micros) -> Option<Event> {
        self.look_for_reset_keys();
        let prompts = self.observer.prompts;
        loop {
            let time_to_next_look = self.following.time_to_next_look();
            let stop = time_to_next_look.map_or(end, |it| end.min(self.cpc.now() + it));
            let hit = self.cpc.run_until(stop);
            if time_to_next_look.is_some() {
                self.let_followers_look();
            }
            match hit {
                Some(Hit::Restart(entry)) => self.entry_called(entry),
                Some(Hit::RomEntered) => self.observer.entered_rom(),
                Some(Hit::Write) if self.awaited_write.is_some() => {
                    return Some(Event::AwaitedWrite);
                }
                Some(Hit::Write) => {
                    self.statement_began();
                    return Some(Event::Statement);
                }
                Some(Hit::Byte) => return Some(Event::WatchedByte),
                None if stop == end => return None,
                None => {}
            }
            if self.observer.prompts != prompts {
                self.following.latest_event = self.cpc.now();
                return Some(Event::Prompt);
            }
        }
    }

    /// Runs to the end of the current frame.
    pub(crate) fn frame(&mut self) {
        let end = self.frame_end();
        while self.run_to_write(end) {}
    }
}

/// The nearest number of frames, and at least one.
pub(crate) fn frames_in(seconds: f64) -> u64 {
    ((seconds / Micros::FRAME.seconds()).round() as u64).max(1)
}
