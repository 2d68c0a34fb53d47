//! Following a BASIC program statement by statement, without changing it or its timing.
//!
//! Before each statement, BASIC notes where that is, to come back to it after an event or an error.
//! The machine stops at that write, and tells its followers.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Machine;
use crate::basic::PROGRAM_START;
use crate::basic::program::{LINE_HEADER, Line, Program};
use crate::cpc::Micros;

/// The start of a statement.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub line: &'a Line,
    /// Which of the program's lines that is.
    pub index: usize,
    /// The address of the line's body, and how far into it the statement is.
    pub body: u16,
    pub offset: usize,
}

/// Is told what a machine does. A clone of the machine has a clone of it.
pub(crate) trait Follower: Cloned + Send + Sync {
    /// The statements that come next are this program's.
    fn program(&mut self, _machine: &Machine, _program: &Program) {}

    /// A statement is about to run. The one directly after `THEN` or `ELSE` is part of its `IF`.
    fn statement(&mut self, _machine: &Machine, _place: Place) {}

    /// No program runs any more.
    fn stopped(&mut self, _machine: &Machine) {}

    /// The machine is about to be put at another time, and the running statement will not end.
    fn jumping(&mut self, _machine: &Machine) {}

    /// How soon it wants a [`look`](Self::look), if at all.
    fn time_to_next_look(&self) -> Option<Micros> {
        None
    }

    fn look(&mut self, _machine: &Machine) {}
}

/// `Clone`, in a form that a trait object can have.
pub(crate) trait Cloned {
    fn cloned(&self) -> Box<dyn Follower>;
}

impl<F: Follower + Clone + 'static> Cloned for F {
    fn cloned(&self) -> Box<dyn Follower> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Follower> {
    fn clone(&self) -> Self {
        (**self).cloned()
    }
}

/// What a follower has found, which its clones add to and its owner reads.
#[derive(Default)]
pub(crate) struct SharedResults<T>(Arc<Mutex<T>>);

impl<T> SharedResults<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for SharedResults<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The program in memory.
pub(crate) struct Loaded {
    pub program: Program,
    /// The address of each line's body.
    pub bodies: Vec<u16>,
    /// Where the variables start, which moves when lines come and go.
    end: u16,
}

impl Loaded {
    fn read(machine: &Machine) -> Self {
        let program = machine.program();
        let body = |(address, _)| (address as u16).saturating_add(LINE_HEADER as u16);
        Self {
            bodies: program.placed().map(body).collect(),
            end: machine.word(machine.addresses().variables_start),
            program,
        }
    }

    pub fn addresses(&self) -> std::ops::Range<u16> {
        PROGRAM_START..self.end
    }

    /// The place of an address within a line's body, or just after it.
    pub fn place(&self, address: u16) -> Option<Place<'_>> {
        let index = self
            .bodies
            .partition_point(|&body| body <= address)
            .checked_sub(1)?;
        let (line, body) = (&self.program.lines[index], self.bodies[index]);
        let offset = usize::from(address - body);
        (offset <= line.body.len()).then_some(Place {
            line,
            index,
            body,
            offset,
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct Following {
    followers: Vec<Box<dyn Follower>>,
    /// None if the program may have changed since it was read.
    loaded: Option<Arc<Loaded>>,
    /// Whether statements end a run even if nothing follows them.
    is_debugged: bool,
    /// When the latest statement began, or BASIC came to its prompt.
    pub latest_event: Micros,
}

impl Following {
    pub fn is_wanted(&self) -> bool {
        self.is_debugged || !self.followers.is_empty()
    }

    pub fn take_followers_of(&mut self, other: &mut Self) {
        self.followers = std::mem::take(&mut other.followers);
        if !self.followers.is_empty() {
            self.forget_program();
        }
    }

    pub fn time_to_next_look(&self) -> Option<Micros> {
        self.followers
            .iter()
            .filter_map(|it| it.time_to_next_look())
            .min()
    }

    pub fn forget_program(&mut self) {
        self.loaded = None;
    }
}

impl Machine {
    pub(crate) fn follow(&mut self, follower: impl Follower + 'static) {
        self.following.followers.push(Box::new(follower));
        self.following.forget_program();
        self.watch_writes(None);
    }

    /// A copy to run on ahead, of which the followers hear nothing.
    pub(crate) fn unfollowed(&self) -> Self {
        let mut copy = self.unobserved();
        copy.following = Following::default();
        copy.cpc.watch_bytes(&[]);
        copy.watch_writes(None);
        copy
    }

    /// From now on, each statement is an [`Event`](super::Event).
    pub(crate) fn stop_at_statements(&mut self) {
        self.following.is_debugged = true;
        self.watch_writes(None);
    }

    /// A copy for a debugger to replay, of which the followers hear nothing.
    pub(crate) fn replayable(&self) -> Self {
        let mut copy = self.unobserved();
        copy.following.followers.clear();
        copy.cpc.watch_bytes(&[]);
        copy.stop_at_statements();
        copy
    }

    /// When the latest statement began or BASIC came to its prompt, if statements are watched.
    pub(crate) fn latest_event(&self) -> Micros {
        self.following.latest_event
    }

    /// For a machine whose statements have not been watched, from a replay in which they were.
    pub(crate) fn set_latest_event(&mut self, time: Micros) {
        self.following.latest_event = time;
    }

    /// The address of the statement that BASIC has noted last.
    pub(crate) fn statement_address(&self) -> u16 {
        self.word(self.addresses().statement).wrapping_add(1)
    }

    /// It is the same one for as long as the program is known not to have changed.
    pub(crate) fn loaded(&self) -> Arc<Loaded> {
        let known = self.following.loaded.clone();
        known.unwrap_or_else(|| Arc::new(Loaded::read(self)))
    }

    /// The BASIC program in memory, as it was typed.
    pub(crate) fn program(&self) -> Program {
        let end = self.word(self.addresses().variables_start);
        let bytes = self.cpc.ram().get(PROGRAM_START.into()..end.into());
        Program::read(bytes.unwrap_or_default()).program
    }

    fn tell_followers(&mut self, mut tell: impl FnMut(&mut dyn Follower, &Self)) {
        let mut followers = std::mem::take(&mut self.following.followers);
        followers
            .iter_mut()
            .for_each(|follower| tell(follower.as_mut(), self));
        self.following.followers = followers;
    }

    pub(super) fn statement_began(&mut self) {
        self.following.latest_event = self.cpc.now();
        let end = self.word(self.addresses().variables_start);
        // A direct command lies below the program.
        let address = self.statement_address();
        if !(PROGRAM_START..end).contains(&address) {
            return;
        }
        let loaded = self
            .following
            .loaded
            .take()
            .filter(|loaded| loaded.end == end);
        let loaded = loaded.unwrap_or_else(|| {
            let loaded = Loaded::read(self);
            self.tell_followers(|follower, machine| follower.program(machine, &loaded.program));
            Arc::new(loaded)
        });
        if let Some(place) = loaded.place(address) {
            self.tell_followers(|follower, machine| follower.statement(machine, place));
        }
        self.following.loaded = Some(loaded);
    }

    /// BASIC is at its prompt, or the run is over.
    pub(crate) fn program_stopped(&mut self) {
        self.following.forget_program();
        self.tell_followers(|follower, machine| follower.stopped(machine));
    }

    pub(super) fn warn_followers_of_jump(&mut self) {
        self.tell_followers(|follower, machine| follower.jumping(machine));
    }

    pub(super) fn let_followers_look(&mut self) {
        self.tell_followers(|follower, machine| follower.look(machine));
    }
}
