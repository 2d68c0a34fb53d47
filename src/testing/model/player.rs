//! Working the machine for a model. Everything done here is also written down as a script.

use std::cmp::Ordering;
use std::fmt;

use super::{Chooser, Difference};
use crate::cpc::Micros;
use crate::drive::script::{Command, Runner, quoted};
use crate::drive::{Error, Machine, Routine, Task, Value, frames_in};
use crate::media::disc::Disc;

/// Works the machine for a [`Reference`](super::Reference), and makes its random choices.
///
/// Times are emulated seconds. A BASIC error that stops the program is a difference at once, and
/// so is a reset.
#[derive(Clone)]
pub struct Player {
    pub(super) machine: Machine,
    pub(super) chooser: Chooser,
    pub(super) script: Vec<Action>,
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Player")
            .field("machine", &self.machine)
            .finish_non_exhaustive()
    }
}

/// A line of a `.test`.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Type(String),
    Press(String),
    Hold(String),
    Release,
    Frames(u64),
    Until(String, f64),
    Expect(String),
    Set(String, Value),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Type(text) => write!(f, "type {}", quoted(text)),
            Self::Press(keys) => write!(f, "press {keys}"),
            Self::Hold(keys) => write!(f, "hold {keys}"),
            Self::Release => f.write_str("release"),
            Self::Frames(count) => write!(f, "wait {:.2}", (Micros::FRAME * *count).seconds()),
            Self::Until(text, seconds) => write!(f, "until {} {seconds}", quoted(text)),
            Self::Expect(text) => write!(f, "expect {}", quoted(text)),
            // With all its digits, and not only the nine that BASIC prints.
            Self::Set(name, Value::Number(number)) => write!(f, "set {name} {number}"),
            Self::Set(name, value) => write!(f, "set {name} {}", value.literal()),
        }
    }
}

/// Runs a task to its end, unless the program fails first.
fn guarded<T: Task>(machine: &mut Machine, mut task: T) -> Result<T::Stop, Difference> {
    loop {
        if let Some(stop) = task.advance(machine) {
            return Ok(stop);
        }
        if let Some(error) = machine.error() {
            return Err(Error::Basic(error.clone()).into());
        }
        if let Some(reset) = machine.unasked_reset() {
            return Err(Difference::new("the program", "no reset", reset));
        }
    }
}

impl Action {
    fn perform(&self, machine: &mut Machine) -> Result<(), Difference> {
        let routine = Routine::new();
        let done = match self {
            Self::Type(text) => guarded(machine, routine.type_text(text))?,
            Self::Press(keys) => guarded(machine, routine.press(keys))?,
            Self::Frames(count) => guarded(machine, routine.frames(*count))?,
            Self::Until(text, seconds) => return await_text(machine, text, *seconds),
            Self::Expect(text) => return await_text(machine, text, 0.0),
            Self::Set(name, value) => machine.set_variable(name, value.clone()),
            Self::Hold(keys) => machine.hold(keys),
            Self::Release => {
                machine.release();
                Ok(())
            }
        };
        Ok(done?)
    }
}

fn await_text(machine: &mut Machine, text: &str, seconds: f64) -> Result<(), Difference> {
    let mut runner = Runner::new(machine);
    runner.begin(&Command::until_text(text, seconds), machine);
    match guarded(machine, runner)? {
        Ok(_) => Ok(()),
        Err(fault) => Err(fault.into_error(text).into()),
    }
}

impl Player {
    pub(super) fn new(machine: Machine) -> Self {
        Self {
            machine,
            chooser: Chooser::new(0),
            script: Vec::new(),
        }
    }

    /// A test's `load` stands for all but the typing.
    pub(super) fn boot_and_run(&mut self, disc: Disc, program: &str) -> Result<(), Difference> {
        self.machine.await_prompt()?;
        self.machine.insert_disc(disc)?;
        self.type_text(&format!("run\"{}\n", program.to_ascii_lowercase()))
    }

    fn act(&mut self, action: Action) -> Result<(), Difference> {
        let done = action.perform(&mut self.machine);
        match (self.script.last_mut(), action) {
            (Some(Action::Type(text)), Action::Type(more)) => text.push_str(&more),
            (Some(Action::Frames(count)), Action::Frames(more)) => *count += more,
            (_, action) => self.script.push(action),
        }
        done
    }

    /// A number from 0 to `count - 1`.
    ///
    /// # Panics
    ///
    /// If `count` is 0.
    pub fn choose(&mut self, count: usize) -> usize {
        assert!(count > 0, "there is nothing to choose from");
        self.chooser.below(count)
    }

    /// One of `choices`.
    ///
    /// # Panics
    ///
    /// If there are none.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.choose(choices.len())].clone()
    }

    /// The machine, to read its screen and its variables.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// As [`Machine::type_text`].
    pub fn type_text(&mut self, text: &str) -> Result<(), Difference> {
        self.act(Action::Type(text.into()))
    }

    /// As [`Machine::press`].
    pub fn press(&mut self, keys: &str) -> Result<(), Difference> {
        self.act(Action::Press(keys.into()))
    }

    /// As [`Machine::hold`]: these keys stay down, and no others, through whatever is done next.
    pub fn hold(&mut self, keys: &str) -> Result<(), Difference> {
        self.act(Action::Hold(keys.into()))
    }

    /// As [`Machine::release`].
    pub fn release(&mut self) -> Result<(), Difference> {
        self.act(Action::Release)
    }

    /// As [`Machine::set_variable`].
    pub fn set_variable(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Difference> {
        self.act(Action::Set(name.into(), value.into()))
    }

    /// As [`Machine::wait`].
    pub fn wait(&mut self, seconds: f64) -> Result<(), Difference> {
        self.act(Action::Frames(frames_in(seconds)))
    }

    /// Runs until a row of the screen holds `text`, and fails after `seconds`.
    pub fn wait_for(&mut self, text: &str, seconds: f64) -> Result<(), Difference> {
        self.act(Action::Until(text.into(), seconds))
    }

    /// Runs until `agrees` finds no difference, asking now and after every frame. After `seconds`
    /// it fails with the latest difference.
    pub fn wait_until(
        &mut self,
        seconds: f64,
        mut agrees: impl FnMut(&Machine) -> Result<(), Difference>,
    ) -> Result<(), Difference> {
        let deadline = self.machine.cpc.now() + Micros::from_seconds(seconds);
        loop {
            match agrees(&self.machine) {
                Err(_) if self.machine.cpc.now() < deadline => self.act(Action::Frames(1))?,
                verdict => return verdict,
            }
        }
    }

    /// Fails unless a row of the screen holds `text` now.
    pub fn expect(&mut self, text: &str) -> Result<(), Difference> {
        self.act(Action::Expect(text.into()))
    }

    /// Fails unless a variable or an array element has this value now. Numbers are compared to the
    /// nine digits that BASIC prints.
    pub fn expect_variable(&self, name: &str, value: impl Into<Value>) -> Result<(), Difference> {
        let expected = value.into();
        let found = match self.machine.variable(name) {
            Ok(found) if found.order(&expected) == Some(Ordering::Equal) => return Ok(()),
            Ok(found) => found.literal(),
            Err(error) => error.to_string(),
        };
        let expected = expected.literal();
        Err(Difference::new(name, &expected, found).asserting(format!("var {name} = {expected}")))
    }
}
