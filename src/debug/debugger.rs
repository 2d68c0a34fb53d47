//! The debugger: a machine's past, its breakpoints, and the run that is under way in either direction.
//!
//! It watches from outside. The machine stays its owner's, who may run it in other ways in between,
//! provided that the debugger is [told](Debugger::around).

use std::sync::Arc;

use super::backward::Search;
use super::breakpoint::{Breakpoint, Breakpoints};
use super::forward::Run;
use super::history::History;
use super::inputs::Input;
use super::outline::{Outline, Spot};
use super::walker::{Moment, Walker};
use super::{Assemblies, Source};
use crate::cpc::{Keys, Micros};
use crate::drive::{Error, Evaluator, KEY_FRAMES, Machine, Task, Value};
use crate::z80::Z80;

/// All that is known of where a program came from.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    pub listings: Vec<Arc<Source>>,
    pub assemblies: Assemblies,
}

/// Why a run has stopped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    Step,
    Breakpoint(usize),
    /// That of this breakpoint, in a sentence. Going forwards, it has just happened. Going back, it
    /// is about to.
    Change(usize, String),
    /// The statement that raises this error is about to run, or a condition cannot be worked out.
    Error(String),
    Ended,
    /// Nothing will happen until a key is pressed.
    Waiting,
    Paused,
    /// Nothing earlier is known.
    Beginning,
    OutOfTime,
    Failed(Error),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub stops_at_errors: bool,
    /// Those that `ON ERROR GOTO` takes.
    pub stops_at_handled_errors: bool,
    /// Whether a run stops when the program waits for a key, as nobody can press one.
    pub stops_for_input: bool,
}

pub(super) enum Work {
    Forward(Run),
    Backward(Box<Search>),
    Done(Stop),
}

/// What shows that a machine has not been touched, but for its keys.
#[derive(PartialEq)]
struct Signature {
    now: Micros,
    cpu: Z80,
    discs: Vec<Option<usize>>,
    tape: (Micros, Micros),
}

impl Signature {
    fn of(machine: &Machine) -> Self {
        let drives = machine.cpc.drives().iter();
        Self {
            now: machine.cpc.now(),
            cpu: *machine.cpc.cpu(),
            discs: drives
                .map(|it| it.disc.as_ref().map(|disc| Arc::as_ptr(disc).addr()))
                .collect(),
            tape: machine.cpc.cassette().counter(),
        }
    }
}

pub(crate) struct Debugger {
    pub settings: Settings,
    pub(super) outline: Outline,
    pub(super) assemblies: Assemblies,
    pub(super) history: History,
    pub(super) walker: Walker,
    pub(super) evaluator: Evaluator,
    pub(super) breakpoints: Breakpoints,
    pub(super) work: Work,
    /// What log points have printed.
    pub(super) log: String,
    /// When the error that was stopped at comes, so that the run can go on through it.
    pub(super) known_error: Option<Micros>,
    /// The last statement before the latest end that a run has stopped at.
    pub(super) last_before_end: Option<Spot>,
    /// The run that has stopped to wait for a key, with its aim.
    pub(super) suspended: Option<(Run, Option<Breakpoint>)>,
    /// When the keys that are planned will have been typed.
    planned_until: Option<Micros>,
    /// Until it is first used it only notes the inputs, which costs next to nothing.
    is_active: bool,
    /// As it was when the machine last ran, and the keys that the history has down at that time.
    signature: Signature,
    keys: Keys,
}

impl Debugger {
    /// The past begins now.
    pub fn new(sources: Sources, machine: &Machine) -> Self {
        Self {
            settings: Settings::default(),
            outline: Outline::new(sources.listings, machine),
            assemblies: sources.assemblies,
            history: History::new(machine),
            walker: Walker::default(),
            evaluator: Evaluator::default(),
            breakpoints: Breakpoints::default(),
            work: Work::Done(Stop::Paused),
            log: String::new(),
            known_error: None,
            last_before_end: None,
            suspended: None,
            planned_until: None,
            is_active: false,
            signature: Signature::of(machine),
            keys: machine.cpc.keys(),
        }
    }

    /// Makes it ready for use. The past is replayed once, to take copies along it.
    pub fn activate(&mut self, machine: &mut Machine) {
        if !std::mem::replace(&mut self.is_active, true) {
            let replay = self.history.replay_to(machine.cpc.now());
            machine.stop_at_statements();
            machine.set_latest_event(replay.machine.latest_event());
        }
    }

    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.log)
    }

    /// Whether inputs are still to come, because the machine has gone back or keys are planned.
    pub fn has_future(&self) -> bool {
        self.walker.next_input < self.history.inputs.end()
    }

    /// The running statement.
    pub fn spot(&mut self, machine: &Machine) -> Option<Spot> {
        self.outline.refresh(machine);
        self.walker.spot(machine, &self.outline)
    }

    pub fn evaluate(&mut self, expression: &str, machine: &Machine) -> Result<Value, String> {
        self.evaluator.evaluate_text(expression, machine)
    }

    /// Gives a variable or an element the value of an expression, and returns that.
    pub fn assign(
        &mut self,
        name: &str,
        expression: &str,
        machine: &mut Machine,
    ) -> Result<Value, String> {
        let (name, value) = (
            self.evaluator.resolve(name, machine)?,
            self.evaluate(expression, machine)?,
        );
        let changed = self.change(Input::Set(name.clone(), value), machine);
        changed
            .and_then(|()| machine.variable(&name))
            .map_err(|error| error.to_string())
    }

    /// Changes the machine, which gives it a new future.
    pub fn change(&mut self, input: Input, machine: &mut Machine) -> Result<(), Error> {
        self.record_outside_changes(machine);
        input.apply(machine)?;
        self.drop_future(machine);
        self.record(machine.cpc.now(), input, machine);
        self.note_state(machine);
        Ok(())
    }

    /// What was replayed of the keys is let go.
    pub(super) fn drop_future(&mut self, machine: &mut Machine) {
        let had_future = self.has_future();
        self.history
            .drop_future(machine.cpc.now(), self.walker.next_input);
        self.known_error = None;
        if had_future {
            machine.hold_too(Keys::NONE);
            self.record_keys(machine.cpc.now(), machine);
        }
    }

    /// Has these keys typed as the machine runs on, after any that are still being typed.
    pub fn plan_keys(&mut self, strokes: &[Keys], machine: &mut Machine) {
        self.record_outside_changes(machine);
        let planned = self.planned_until.filter(|_| self.has_future());
        if planned.is_none() {
            self.drop_future(machine);
        }
        // A key that was just let go has to be seen to be up.
        let mut time = planned.unwrap_or(machine.frame_end() + Micros::FRAME * KEY_FRAMES);
        for keys in strokes.iter().flat_map(|&keys| [keys, Keys::NONE]) {
            self.history
                .add(time, Input::Keys(keys.union(machine.held())));
            time += Micros::FRAME * KEY_FRAMES;
        }
        self.planned_until = Some(time);
    }

    fn record(&mut self, time: Micros, input: Input, machine: &Machine) {
        self.history.add(time, input);
        self.history.limit_inputs(machine);
        self.walker.next_input = self.history.inputs.end();
        self.known_error = None;
    }

    fn record_keys(&mut self, time: Micros, machine: &Machine) {
        let keys = machine.cpc.keys();
        if std::mem::replace(&mut self.keys, keys) != keys {
            self.record(time, Input::Keys(keys), machine);
        }
    }

    pub(super) fn note_state(&mut self, machine: &Machine) {
        (self.signature, self.keys) = (Signature::of(machine), machine.cpc.keys());
    }

    /// Notes what has been done to the machine since it last ran.
    pub(super) fn record_outside_changes(&mut self, machine: &mut Machine) {
        let (now, pressed) = (machine.cpc.now(), machine.cpc.keys().without(self.keys));
        if now != self.signature.now {
            // It has been rewound, or a snapshot has been loaded.
            (self.history, self.walker) = (History::new(machine), Walker::default());
            machine.stop_at_statements();
        } else if Signature::of(machine) != self.signature {
            self.drop_future(machine);
            self.record(now, Input::Whole(Box::new(machine.replayable())), machine);
        } else if !self.has_future() {
            self.record_keys(now, machine);
        } else if pressed == Keys::NONE {
            machine.cpc.hold(self.keys);
        } else {
            self.history.drop_future(now, self.walker.next_input);
            machine.cpc.hold(pressed);
            self.record_keys(now, machine);
        }
        self.note_state(machine);
        if self.is_active {
            self.history.keep(machine, self.walker.next_input);
        }
    }

    /// Lets something else run the machine, at most to the end of its frame. That may change the
    /// keys, if it does so before it runs.
    pub fn around<T>(&mut self, machine: &mut Machine, run: impl FnOnce(&mut Machine) -> T) -> T {
        self.record_outside_changes(machine);
        let frame_end = machine.frame_end();
        while let Some(time) = self.history.inputs.time_of(self.walker.next_input)
            && time < frame_end
        {
            self.history.run(machine, &mut self.walker.next_input, time);
            self.note_state(machine);
        }
        let began = machine.cpc.now();
        let result = run(machine);
        if machine.cpc.now() != began {
            self.walker = Walker::new(self.walker.next_input);
        }
        self.record_keys(began, machine);
        self.note_state(machine);
        result
    }

    /// Makes the machine as it was, or will be, at a time. That is known to be such a moment.
    pub(super) fn travel(&mut self, time: Micros, moment: Option<Moment>, machine: &mut Machine) {
        // A key that is down as the present is left must not stay down for ever.
        if !self.has_future() && machine.cpc.keys() != machine.held() {
            self.history
                .add(machine.cpc.now(), Input::Keys(machine.held()));
        }
        (self.suspended, self.planned_until) = (None, None);
        let replay = self.history.replay_to(time);
        machine.become_copy(replay.machine);
        self.walker = Walker::new(replay.next_input);
        self.outline.refresh(machine);
        if let Some(Moment::Statement(spot)) = moment {
            self.walker.enter(spot, machine, &self.outline);
        }
        self.note_state(machine);
    }
}

/// Goes on with the run that was begun last. Going back, a turn is an interval of the past,
/// and no frame.
impl Task for Debugger {
    type Stop = Stop;

    fn advance(&mut self, machine: &mut Machine) -> Option<Stop> {
        self.work = match std::mem::replace(&mut self.work, Work::Done(Stop::Paused)) {
            Work::Forward(run) => self.run_frame(run, machine),
            Work::Backward(search) => self.search_interval(search, machine),
            done => done,
        };
        let Work::Done(stop) = &self.work else {
            return None;
        };
        self.breakpoints.aim = None;
        machine.cpc.watch_bytes(&[]);
        Some(stop.clone())
    }
}
