//! The things that take time at a keyboard: typing, waiting, starting a program.

use std::collections::VecDeque;

use super::machine::frames_in;
use super::{Activity, Error, Machine, Task};
use crate::basic::PROGRAM_START;
use crate::cpc::{Key, Keys};

/// A key is down for this many frames, and then up for as many.
pub(crate) const KEY_FRAMES: u64 = 3;
const BOOT_SECONDS: f64 = 20.0;
/// Enough for a program that fills memory to load from tape.
const LOAD_SECONDS: f64 = 900.0;
/// A tape that has stood for this long has been loaded.
const TAPE_AT_REST_SECONDS: f64 = 1.0;

/// A list of such things, done in turn. It is a plain value: a clone goes on from the same point.
#[derive(Clone, Default)]
pub(crate) struct Routine {
    operations: VecDeque<Operation>,
    /// How many frames have ended during the first operation.
    frames: u64,
}

#[derive(Clone)]
enum Operation {
    Wait(u64),
    /// Becomes strokes when its turn comes.
    Type(String),
    Press(String),
    Strokes(Vec<Keys>),
    AwaitPrompt,
    /// Notes that the next prompt is the end of what is started now.
    MarkStart,
    /// Presses RETURN, and waits for a BASIC program's first line.
    Enter,
    PressPlay,
    /// Waits for the same from a tape, or for its end if it holds machine code. It counts the
    /// frames for which the tape has stood.
    AwaitTape(u64),
}

/// How far an operation has come.
enum Progress {
    FrameEnded,
    Done,
    /// This operation takes its place.
    Became(Operation),
}

impl Routine {
    pub fn new() -> Self {
        Self::default()
    }

    fn then(mut self, operation: Operation) -> Self {
        self.operations.push_back(operation);
        self
    }

    pub fn frames(self, count: u64) -> Self {
        self.then(Operation::Wait(count))
    }

    pub fn wait(self, seconds: f64) -> Self {
        self.frames(frames_in(seconds))
    }

    /// Nothing is typed unless all can be.
    pub fn type_text(self, text: &str) -> Self {
        self.then(Operation::Type(text.into()))
    }

    /// Keys by their names in scripts.
    pub fn press(self, names: &str) -> Self {
        self.then(Operation::Press(names.into()))
    }

    pub fn await_prompt(self) -> Self {
        self.then(Operation::AwaitPrompt)
    }

    /// Types a command at the prompt. [`Machine::has_ended`] holds when BASIC is back there.
    pub fn command(self, text: &str) -> Self {
        let ready = self.await_prompt().then(Operation::MarkStart);
        ready.type_text(text)
    }

    /// Runs a BASIC program from disc or tape, and ends as it enters its first line.
    pub fn start_program(self, name: &str) -> Self {
        let command = format!("run\"{}", name.to_ascii_lowercase());
        self.command(&command).then(Operation::Enter)
    }

    /// Answers the firmware if it has stopped the tape to ask for a key.
    pub fn press_play(self) -> Self {
        self.then(Operation::PressPlay)
    }

    /// Ends when what is loading from tape has started.
    pub fn await_tape(self) -> Self {
        self.then(Operation::AwaitTape(0))
    }
}

impl Task for Routine {
    type Stop = Result<(), Error>;

    fn advance(&mut self, machine: &mut Machine) -> Option<Self::Stop> {
        while let Some(operation) = self.operations.front_mut() {
            match operation.advance(machine, self.frames) {
                Ok(Progress::FrameEnded) => {
                    self.frames += 1;
                    return None;
                }
                Ok(Progress::Done) => drop(self.operations.pop_front()),
                Ok(Progress::Became(next)) => *operation = next,
                Err(error) => {
                    self.operations.clear();
                    machine.hold_too(Keys::NONE);
                    return Some(Err(error));
                }
            }
            self.frames = 0;
        }
        Some(Ok(()))
    }
}

impl Operation {
    /// `frames` is how many have ended since this operation began.
    fn advance(&mut self, machine: &mut Machine, frames: u64) -> Result<Progress, Error> {
        match self {
            Self::Wait(count) if frames < *count => run_frame(machine),
            Self::Wait(_) => Ok(Progress::Done),
            Self::Type(text) => Ok(Progress::Became(Self::Strokes(machine.strokes_for(text)?))),
            Self::Press(names) => {
                let keys = machine.keys_named(names)?;
                Ok(Progress::Became(Self::Strokes(vec![keys])))
            }
            Self::Strokes(strokes) => strike(machine, strokes, frames),
            Self::AwaitPrompt if frames == frames_in(BOOT_SECONDS) => Err(Error::NoPrompt),
            Self::AwaitPrompt if machine.activity() == Activity::AtPrompt => Ok(Progress::Done),
            Self::AwaitPrompt => run_frame(machine),
            Self::MarkStart => {
                machine.observer.prompts_at_start = machine.observer.prompts;
                Ok(Progress::Done)
            }
            Self::Enter => enter(machine, frames),
            Self::PressPlay if asks_for_play(machine) => {
                Ok(Progress::Became(Self::Press("SPACE".into())))
            }
            Self::PressPlay => Ok(Progress::Done),
            Self::AwaitTape(frames_at_rest) => {
                let is_playing = machine.cpc.cassette().is_playing();
                *frames_at_rest = if is_playing { 0 } else { *frames_at_rest + 1 };
                if *frames_at_rest > frames_in(TAPE_AT_REST_SECONDS) {
                    return tape_stopped(machine);
                }
                load(machine, frames)
            }
        }
    }
}

fn run_frame(machine: &mut Machine) -> Result<Progress, Error> {
    machine.checked_frame().map(|()| Progress::FrameEnded)
}

fn strike(machine: &mut Machine, strokes: &[Keys], frames: u64) -> Result<Progress, Error> {
    let Some(&keys) = strokes.get((frames / (2 * KEY_FRAMES)) as usize) else {
        return Ok(Progress::Done);
    };
    match frames % (2 * KEY_FRAMES) {
        0 => machine.hold_too(keys),
        KEY_FRAMES => machine.hold_too(Keys::NONE),
        _ => {}
    }
    run_frame(machine)
}

/// RETURN is let go before the program can see it, as loading takes longer than that.
fn enter(machine: &mut Machine, frames: u64) -> Result<Progress, Error> {
    match frames {
        0 => machine.hold_too(Keys::NONE.with(Key::RETURN)),
        KEY_FRAMES => machine.hold_too(Keys::NONE),
        _ => {}
    }
    let progress = load(machine, frames)?;
    if let Progress::Done = progress {
        machine.hold_too(Keys::NONE);
    }
    Ok(progress)
}

/// Runs a frame, or until a BASIC program enters its first line.
fn load(machine: &mut Machine, frames: u64) -> Result<Progress, Error> {
    let observer = &machine.observer;
    if observer.prompts > observer.prompts_at_start {
        // A program with no lines is over at once, and without a word.
        if observer.text_before_prompt.is_empty() {
            return Ok(Progress::Done);
        }
        return Err(Error::NotStarted(observer.text_before_prompt.join("; ")));
    }
    if frames >= frames_in(LOAD_SECONDS) {
        return Err(Error::NotStarted("it never finished loading".into()));
    }
    let (current_line, end) = (machine.addresses().current_line, machine.frame_end());
    let mut has_started = false;
    machine.watch_writes(Some(current_line + 1));
    while !has_started && machine.run_to_write(end) {
        has_started = machine.word(current_line) >= PROGRAM_START;
    }
    machine.watch_writes(None);
    if has_started {
        return Ok(Progress::Done);
    }
    machine.observer.check_roms()?;
    Ok(Progress::FrameEnded)
}

/// Machine code has taken over, unless the firmware still waits for a tape that has run out.
fn tape_stopped(machine: &Machine) -> Result<Progress, Error> {
    if machine.cpc.cassette().motor() {
        return Err(Error::NotStarted("the tape has run out".into()));
    }
    Ok(Progress::Done)
}

pub(super) fn asks_for_play(machine: &Machine) -> bool {
    const FRAMES_BETWEEN_LOOKS: u64 = 25;
    let (played, length) = machine.cpc.cassette().counter();
    let is_time = played.0 == 0 || machine.frames().is_multiple_of(FRAMES_BETWEEN_LOOKS);
    played < length
        && is_time
        && !machine.cpc.cassette().is_playing()
        && machine.activity() != Activity::AtPrompt
        // In mode 0, the question takes two rows.
        && machine.screen().rows().concat().ends_with("any key:")
}

impl Machine {
    /// These keys are down from now on, beside those that [`Machine::hold`] keeps down.
    pub(crate) fn hold_too(&mut self, keys: Keys) {
        self.cpc.hold(keys.union(self.held));
    }

    pub(super) fn keys_named(&self, names: &str) -> Result<Keys, Error> {
        self.layout.named(names).map_err(Error::NoSuchKey)
    }

    /// The keys that type a text.
    pub(super) fn strokes_for(&self, text: &str) -> Result<Vec<Keys>, Error> {
        let keys_for = |it: char| self.layout.keys_for(it).ok_or(Error::NoKeyFor(it));
        text.chars().map(keys_for).collect()
    }

    pub(crate) fn await_prompt(&mut self) -> Result<(), Error> {
        self.perform(Routine::new().await_prompt())
    }

    /// Presses these keys, and lets them go.
    #[cfg(test)]
    pub(crate) fn stroke(&mut self, keys: Keys) -> Result<(), Error> {
        self.perform(Routine::new().then(Operation::Strokes(vec![keys])))
    }
}
