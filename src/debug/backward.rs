//! Running backwards. The past is replayed an interval at a time, the latest first, and the
//! machine goes to the last moment that fits in the first interval that has one.

use super::breakpoint::{Reached, Trigger};
use super::code::{ahead_in_own_code, runs_own_code};
use super::debugger::Work;
use super::history::Replay;
use super::walker::{Detail, Moment, Walker};
use super::{Debugger, Stop};
use crate::cpc::Micros;
use crate::drive::Machine;
use crate::drive::script::Request;

/// A step back nearly always ends within the first interval, so that is short. They grow from there.
const FIRST_INTERVAL: Micros = Micros::from_millis(4);
/// For what is run an instruction at a time.
const LONGEST_SLOW_INTERVAL: Micros = Micros::from_millis(500);

pub(super) struct Search {
    /// Only earlier moments count.
    origin: Micros,
    /// Where the next interval ends, and how long it is.
    end: Micros,
    length: Micros,
    wanted: Wanted,
}

enum Wanted {
    /// A statement, or one of the program's own instructions too; and what to tell of it.
    Step { instructions: bool, stop: Stop },
    /// With the machine at the first statement after the next interval, to see what the last
    /// statement of that interval has changed.
    Breakpoint { later: Option<Box<Machine>> },
}

/// A moment that fits.
struct Found {
    time: Micros,
    moment: Moment,
    stop: Stop,
    is_in_own_code: bool,
}

impl Search {
    fn new(origin: Micros, wanted: Wanted) -> Self {
        Self {
            origin,
            end: origin,
            length: FIRST_INTERVAL,
            wanted,
        }
    }

    pub fn step(origin: Micros, instructions: bool, stop: Stop) -> Self {
        Self::new(origin, Wanted::Step { instructions, stop })
    }
}

impl Debugger {
    fn prepare_to_go_back(&mut self, machine: &mut Machine) {
        self.activate(machine);
        self.record_outside_changes(machine);
        self.known_error = None;
    }

    /// Begins a run back to the statement before, or in machine code to the instruction before.
    pub fn step_back(&mut self, machine: &mut Machine) {
        self.prepare_to_go_back(machine);
        let (spot, now) = (self.spot(machine), machine.cpc.now());
        let is_in_code = runs_own_code(machine)
            || machine.is_first_prompt_since_reset()
            || self.may_run_code(spot)
                && !self.walker.is_at_statement(now)
                && ahead_in_own_code(machine).is_some();
        self.work = Work::Backward(Box::new(Search::step(now, is_in_code, Stop::Step)));
    }

    /// Begins a run back to the last breakpoint. Log points and hit counts are left out of it.
    pub fn resume_backwards(&mut self, machine: &mut Machine) {
        self.prepare_to_go_back(machine);
        let search = Search::new(machine.cpc.now(), Wanted::Breakpoint { later: None });
        self.work = Work::Backward(Box::new(search));
    }

    /// Begins a run back to one thing. If that never was, the machine stays where it is.
    pub fn run_back_to(&mut self, request: &Request, machine: &mut Machine) -> Result<(), String> {
        self.breakpoints.aim = Some(self.resolve(request, machine)?.0);
        self.resume_backwards(machine);
        Ok(())
    }

    pub(super) fn search_interval(
        &mut self,
        mut search: Box<Search>,
        machine: &mut Machine,
    ) -> Work {
        let start = self.history.start();
        let is_step = matches!(search.wanted, Wanted::Step { .. });
        if search.end <= start || !is_step && self.breakpoints.active().is_empty() {
            return self.reach_beginning(*search, machine);
        }
        let detail = match search.wanted {
            Wanted::Step { instructions, .. } => Detail {
                instructions,
                ..Detail::default()
            },
            Wanted::Breakpoint { .. } => self.breakpoints.detail(),
        };
        let from = if is_step || detail.instructions {
            start.max(search.end - search.length)
        } else {
            self.history.copy_before(search.end)
        };
        let replay = self.history.replay_to(from);
        // Where only statements matter, the time since the latest one need not be replayed.
        let skips = !detail.instructions && detail.watched_bytes.is_empty();
        let next_end = if skips {
            replay.machine.latest_event()
        } else {
            replay.machine.cpc.now()
        };
        let Some(found) = self.last_in_interval(&mut search, replay, &detail) else {
            search.end = if from == start { start } else { next_end };
            search.length = LONGEST_SLOW_INTERVAL.min(search.length * 4);
            return Work::Backward(search);
        };
        // A change is seen once it is made, and what made it is a step before.
        if !is_step && matches!(found.stop, Stop::Change(..)) {
            let search = Search::step(found.time, found.is_in_own_code, found.stop);
            return Work::Backward(Box::new(search));
        }
        let mut place = (found.time, found.moment);
        if is_step {
            place = self.last_branch(place, search.origin);
        }
        self.travel(place.0, Some(place.1), machine);
        Work::Done(found.stop)
    }

    fn reach_beginning(&mut self, search: Search, machine: &mut Machine) -> Work {
        let stop = match search.wanted {
            Wanted::Breakpoint { .. } if self.breakpoints.has_aim() => {
                return Work::Done(Stop::Beginning);
            }
            // The statement that did it was running already.
            Wanted::Step { stop, .. } if stop != Stop::Step => stop,
            _ => Stop::Beginning,
        };
        self.travel(self.history.start(), None, machine);
        Work::Done(stop)
    }

    fn last_in_interval(
        &mut self,
        search: &mut Search,
        replay: Replay,
        detail: &Detail,
    ) -> Option<Found> {
        let (mut copy, mut walker) = (replay.machine, Walker::new(replay.next_input));
        let is_first = copy.cpc.now() == self.history.start();
        self.breakpoints.begin(&copy, is_first);
        let (mut found, mut first_statement) = (None, None);
        loop {
            // An `IF` that is cut by the interval's end is not seen in the next.
            let end = if walker.wants_to_decide(detail, &self.outline) {
                search.origin
            } else {
                search.end
            };
            let parts = (&self.history.inputs, &mut self.outline, detail);
            let Some(moment) = walker.next(&mut copy, end, parts) else {
                break;
            };
            let is_early = copy.cpc.now() < search.origin;
            found = match &search.wanted {
                Wanted::Step { stop, .. } if is_early && self.is_step(moment, &copy, detail) => {
                    Some(Found::at(moment, &copy, stop.clone()))
                }
                Wanted::Step { .. } => found,
                Wanted::Breakpoint { .. } => {
                    if moment != Moment::Instruction && first_statement.is_none() {
                        first_statement = Some(Box::new(copy.clone()));
                    }
                    self.breakpoint_at(moment, &copy, is_early).or(found)
                }
            };
        }
        if let Wanted::Breakpoint { later } = &mut search.wanted {
            let after = later.get_or_insert_with(|| Box::new(copy));
            found = self.variable_change(after).or(found);
            *later = first_statement.or(later.take());
        }
        found
    }

    fn is_step(&self, moment: Moment, machine: &Machine, detail: &Detail) -> bool {
        match moment {
            Moment::Statement(spot) => self.outline.statement(spot).is_some(),
            Moment::Instruction => detail.instructions && runs_own_code(machine),
            Moment::Prompt => false,
        }
    }

    /// A place counts only if it `is_early`, but what has changed by now was changed before.
    fn breakpoint_at(
        &mut self,
        moment: Moment,
        machine: &Machine,
        is_early: bool,
    ) -> Option<Found> {
        self.check_backwards(moment, machine, |trigger| {
            is_early || matches!(trigger, Trigger::Variable(..) | Trigger::Byte(..))
        })
    }

    fn variable_change(&mut self, machine: &Machine) -> Option<Found> {
        self.check_backwards(Moment::Prompt, machine, |it| {
            matches!(it, Trigger::Variable(..))
        })
    }

    fn check_backwards(
        &mut self,
        moment: Moment,
        machine: &Machine,
        counts: impl Fn(&Trigger) -> bool,
    ) -> Option<Found> {
        let (mut place, mut change) = (None, None);
        let breakpoints = self.breakpoints.active().iter_mut();
        for breakpoint in breakpoints.filter(|it| it.log.is_none() && counts(&it.trigger)) {
            let number = breakpoint.number;
            match breakpoint.check(moment, machine, (&self.outline, &mut self.evaluator)) {
                Some(Reached::Place) => place = Some(Stop::Breakpoint(number)),
                Some(Reached::Fault(fault)) => place = Some(Stop::Error(fault)),
                Some(Reached::Change(what)) => {
                    change = Some(Stop::Change(number, format!("this changes {what}")));
                }
                None => {}
            }
        }
        // The change was made before the place was reached.
        place
            .or(change)
            .map(|stop| Found::at(moment, machine, stop))
    }

    /// If a statement is an `IF`, the last that it has led to directly before `origin`.
    fn last_branch(&mut self, mut place: (Micros, Moment), origin: Micros) -> (Micros, Moment) {
        let Moment::Statement(spot) = place.1 else {
            return place;
        };
        let Replay {
            mut machine,
            next_input,
        } = self.history.replay_to(place.0);
        let mut walker = Walker::new(next_input);
        self.outline.refresh(&machine);
        walker.enter(spot, &machine, &self.outline);
        let detail = Detail {
            all_branches: true,
            ..Detail::default()
        };
        while walker.is_deciding() {
            let end = origin.min(machine.cpc.now() + Micros(1));
            let moment = walker.next(
                &mut machine,
                end,
                (&self.history.inputs, &mut self.outline, &detail),
            );
            if machine.cpc.now() >= origin || machine.latest_event() > place.0 {
                break;
            }
            if let Some(moment) = moment {
                place = (machine.cpc.now(), moment);
            }
        }
        place
    }
}

impl Found {
    fn at(moment: Moment, machine: &Machine, stop: Stop) -> Self {
        Self {
            time: machine.cpc.now(),
            moment,
            stop,
            is_in_own_code: moment == Moment::Instruction && runs_own_code(machine),
        }
    }
}
