//! The things that take time at a keyboard: typing, waiting, starting a program.

use super::machine::frames_in;
use super::{Activity, Error, Machine};
use crate::basic::PROGRAM_START;
use crate::cpc::{Key, Keys, Micros};

/// A key is down for this many frames, and then up for as many.
const KEY_FRAMES: u64 = 3;
pub(crate) const FRAMES_BETWEEN_LOOKS: u64 = 5;
const BOOT_SECONDS: f64 = 20.0;
/// Enough for a program that fills memory to load from tape.
const LOAD_SECONDS: f64 = 900.0;

/// Has its turn after every frame: to show it, to record it, or to end the run with an error.
pub(crate) trait Pace {
    fn after_frame(&mut self, machine: &mut Machine) -> Result<(), Error>;
}

impl<F: FnMut(&mut Machine) -> Result<(), Error>> Pace for F {
    fn after_frame(&mut self, machine: &mut Machine) -> Result<(), Error> {
        self(machine)
    }
}

/// Someone at a machine.
pub(crate) struct Operator<'a> {
    pub machine: &'a mut Machine,
    pace: Option<&'a mut dyn Pace>,
}

impl<'a> Operator<'a> {
    pub fn new(machine: &'a mut Machine, pace: &'a mut dyn Pace) -> Self {
        Self {
            machine,
            pace: Some(pace),
        }
    }

    pub fn unpaced(machine: &'a mut Machine) -> Self {
        Self {
            machine,
            pace: None,
        }
    }

    fn end_frame(&mut self) -> Result<(), Error> {
        self.machine.observer.check_roms()?;
        (self.pace.as_mut()).map_or(Ok(()), |pace| pace.after_frame(self.machine))
    }

    pub fn frames(&mut self, count: u64) -> Result<(), Error> {
        (0..count).try_for_each(|_| {
            self.machine.frame();
            self.end_frame()
        })
    }

    pub fn wait(&mut self, seconds: f64) -> Result<(), Error> {
        self.frames(frames_in(seconds))
    }

    /// These keys are down from now on, beside those that [`Machine::hold`] keeps down.
    fn hold_too(&mut self, keys: Keys) {
        self.machine.cpc.hold(keys.union(self.machine.held));
    }

    pub fn stroke(&mut self, keys: Keys) -> Result<(), Error> {
        self.hold_too(keys);
        let held = self.frames(KEY_FRAMES);
        self.hold_too(Keys::NONE);
        held.and_then(|()| self.frames(KEY_FRAMES))
    }

    pub fn press(&mut self, names: &str) -> Result<(), Error> {
        self.stroke(self.machine.layout.named(names).map_err(Error::NoSuchKey)?)
    }

    /// Nothing is typed unless all can be.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        let keys_for = |it: char| self.machine.layout.keys_for(it).ok_or(Error::NoKeyFor(it));
        let strokes = text.chars().map(keys_for).collect::<Result<Vec<_>, _>>()?;
        strokes.into_iter().try_for_each(|keys| self.stroke(keys))
    }

    /// Looks at once, and then every five frames.
    pub fn until(&mut self, text: &str, seconds: f64) -> Result<(), Error> {
        let deadline = self.machine.cpc.now() + Micros::from_seconds(seconds);
        let mut seen = None;
        loop {
            let screen = self.machine.screen();
            if !seen.is_some_and(|seen| screen.has_same_pixels(&seen)) && screen.contains(text) {
                return Ok(());
            }
            if self.machine.cpc.now() >= deadline {
                return Err(Error::NotOnScreen(text.into()));
            }
            seen = Some(screen);
            self.frames(FRAMES_BETWEEN_LOOKS)?;
        }
    }

    pub fn await_prompt(&mut self) -> Result<(), Error> {
        for _ in 0..frames_in(BOOT_SECONDS) {
            if self.machine.activity() == Activity::AtPrompt {
                return Ok(());
            }
            self.frames(1)?;
        }
        Err(Error::NoPrompt)
    }

    /// Runs a BASIC program from disc or tape, and returns as it enters its first line.
    pub fn start_program(&mut self, name: &str) -> Result<(), Error> {
        self.await_prompt()?;
        self.type_text(&format!("run\"{}", name.to_ascii_lowercase()))?;
        let current_line = self.machine.addresses().current_line;
        self.machine.watch_writes(Some(current_line + 1));
        let started = self.enter_and_load(current_line);
        self.machine.watch_writes(None);
        self.hold_too(Keys::NONE);
        started
    }

    /// RETURN is let go before the program can see it, as loading takes longer than that.
    fn enter_and_load(&mut self, current_line: u16) -> Result<(), Error> {
        let prompts = self.machine.observer.prompts;
        self.hold_too(Keys::NONE.with(Key::RETURN));
        for frame in 1..frames_in(LOAD_SECONDS) {
            let end = self.machine.frame_end();
            while self.machine.run_to_write(end) {
                if self.machine.word(current_line) >= PROGRAM_START {
                    return Ok(());
                }
            }
            if frame == KEY_FRAMES {
                self.hold_too(Keys::NONE);
            }
            self.end_frame()?;
            let observer = &self.machine.observer;
            match (observer.prompts == prompts, observer.last_words.is_empty()) {
                (true, _) => {}
                // A program with no lines is over at once.
                (false, true) => return Ok(()),
                (false, false) => return Err(Error::NotStarted(observer.last_words.join("; "))),
            }
        }
        Err(Error::NotStarted("it never finished loading".into()))
    }
}
