//! Running forwards: by a step, to a breakpoint, or to one thing that is asked for.

use super::backward::Search;
use super::breakpoint::Reached;
use super::code::runs_own_code;
use super::debugger::Work;
use super::outline::Spot;
use super::walker::Moment;
use super::{Debugger, Stop};
use crate::cpc::Micros;
use crate::drive::script::{Request, Stride};
use crate::drive::{Activity, Machine};

/// A key that was just pressed has been seen within this many frames.
const FRAMES_TO_BE_SURE_OF_WAITING: u64 = 10;
/// Looking for a loop that polls the keys costs as much as running this many frames.
const FRAMES_BETWEEN_POLLING_CHECKS: u64 = 25;
/// Enough to load a binary from a disc.
const LONGEST_WAIT_FOR_ENTRY: Micros = Micros::from_millis(30_000);

#[derive(Clone, Copy)]
enum Goal {
    Breakpoint,
    /// The first statement or remark, or the first of the program's own instructions.
    Anywhere,
    Statement {
        /// It is in fewer subroutines than this.
        depth: usize,
        /// Whether an instruction will do too.
        enters_code: bool,
        /// Where the run seemed to be already.
        ignored: Option<Spot>,
    },
    /// An instruction, counted from the one at this PC with this SP; or else any statement.
    Instruction(Stride, u16, u16),
}

pub(super) struct Run {
    goal: Goal,
    deadline: Option<Micros>,
    /// For how many frames no input has been due, and for how many of those BASIC has waited.
    frames_alone: u64,
    frames_waited: u64,
    handles_error: bool,
}

impl Debugger {
    fn begin_run(&mut self, goal: Goal, limit: Option<Micros>, machine: &mut Machine) {
        self.activate(machine);
        self.suspended = None;
        self.breakpoints.begin(machine, true);
        self.work = Work::Forward(Run {
            goal,
            deadline: limit.map(|limit| machine.cpc.now() + limit),
            frames_alone: 0,
            frames_waited: 0,
            handles_error: machine.handles_error(),
        });
    }

    /// Begins a run to the next breakpoint, of so much emulated time at most.
    pub fn resume(&mut self, limit: Option<Micros>, machine: &mut Machine) {
        self.begin_run(Goal::Breakpoint, limit, machine);
    }

    /// Goes on with the run that has stopped to wait for a key, or else to the next breakpoint.
    pub fn carry_on(&mut self, machine: &mut Machine) {
        let (goal, aim) = self
            .suspended
            .take()
            .map_or((Goal::Breakpoint, None), |(run, aim)| (run.goal, aim));
        self.breakpoints.aim = aim;
        self.begin_run(goal, None, machine);
    }

    /// Begins a run to one thing, past any breakpoint.
    pub fn run_to(
        &mut self,
        request: &Request,
        limit: Option<Micros>,
        machine: &mut Machine,
    ) -> Result<(), String> {
        self.breakpoints.aim = Some(self.resolve(request, machine)?.0);
        self.resume(limit, machine);
        Ok(())
    }

    /// Begins a run to the program's first statement or instruction.
    pub fn enter(&mut self, machine: &mut Machine) {
        self.begin_run(Goal::Anywhere, Some(LONGEST_WAIT_FOR_ENTRY), machine);
        if runs_own_code(machine) {
            self.work = Work::Done(Stop::Step);
        }
    }

    pub fn step(&mut self, stride: Stride, limit: Option<Micros>, machine: &mut Machine) {
        let (spot, cpu, depth) = (
            self.spot(machine),
            *machine.cpc.cpu(),
            machine.gosub_depth(),
        );
        let goal = if runs_own_code(machine) {
            let goes_away = self
                .assemblies
                .instruction(cpu.pc, machine)
                .calls_or_repeats();
            let is_plain = stride == Stride::Over && !goes_away;
            Goal::Instruction(if is_plain { Stride::In } else { stride }, cpu.pc, cpu.sp)
        } else {
            Goal::Statement {
                depth: match stride {
                    Stride::In => usize::MAX,
                    Stride::Over => depth + 1,
                    Stride::Out => depth,
                },
                enters_code: stride == Stride::In && self.may_run_code(spot),
                ignored: self.outline.starting_spot(machine),
            }
        };
        self.begin_run(goal, limit, machine);
    }

    /// With no statement running, a direct command may have started a binary.
    pub(super) fn may_run_code(&self, spot: Option<Spot>) -> bool {
        spot.is_none_or(|spot| self.outline.may_call_code(spot))
    }

    /// Ends the run that is under way. One that goes forwards runs on to a place that can be shown,
    /// if that comes within a frame.
    pub fn pause(&mut self, machine: &mut Machine) {
        if let Work::Forward(run) = &mut self.work {
            (run.goal, run.deadline) = (Goal::Anywhere, Some(machine.cpc.now() + Micros::FRAME));
            let stop = machine.perform(&mut *self);
            if !matches!(stop, Stop::Step | Stop::OutOfTime | Stop::Waiting) {
                return;
            }
        }
        self.work = Work::Done(Stop::Paused);
    }

    pub(super) fn run_frame(&mut self, mut run: Run, machine: &mut Machine) -> Work {
        self.record_outside_changes(machine);
        let mut detail = self.breakpoints.detail();
        let waits_for_code = detail.instructions || !detail.watched_bytes.is_empty();
        detail.all_branches = !matches!(run.goal, Goal::Breakpoint);
        detail.instructions |= match run.goal {
            Goal::Breakpoint => false,
            Goal::Anywhere | Goal::Instruction(..) => true,
            Goal::Statement { enters_code, .. } => enters_code,
        };
        let (end, mut previous) = (machine.frame_end(), self.spot(machine));
        let mut next_work = None;
        while next_work.is_none() {
            let parts = (&self.history.inputs, &mut self.outline, &detail);
            let Some(moment) = self.walker.next(machine, end, parts) else {
                break;
            };
            next_work = self.work_after(&mut run, (previous, moment), machine);
            if moment != Moment::Instruction {
                previous = self.walker.latest_spot();
            }
        }
        self.note_state(machine);
        // An interrupt's routine goes on whatever BASIC waits for.
        let minds_waiting =
            self.settings.stops_for_input && !(waits_for_code && self.breakpoints.has_aim());
        next_work.unwrap_or_else(|| match machine.check_roms() {
            Err(error) => Work::Done(Stop::Failed(error)),
            Ok(()) if minds_waiting && self.is_waiting(&mut run, machine) => {
                self.suspended = Some((run, self.breakpoints.aim.take()));
                Work::Done(Stop::Waiting)
            }
            Ok(()) if run.deadline.is_some_and(|it| machine.cpc.now() >= it) => {
                Work::Done(Stop::OutOfTime)
            }
            Ok(()) => Work::Forward(run),
        })
    }

    /// After each frame.
    fn is_waiting(&self, run: &mut Run, machine: &Machine) -> bool {
        run.frames_alone = if self.has_future() {
            0
        } else {
            run.frames_alone + 1
        };
        let waits = run.frames_alone > 0 && machine.activity() != Activity::Running;
        run.frames_waited = if waits { run.frames_waited + 1 } else { 0 };
        // A loop that polls may also count the time, and so come to what is asked for.
        let is_time = !self.breakpoints.has_aim()
            && run.frames_alone % FRAMES_BETWEEN_POLLING_CHECKS == 1
            && run.frames_alone > 1;
        run.frames_waited >= FRAMES_TO_BE_SURE_OF_WAITING || is_time && machine.is_polling()
    }

    /// What to do next, if the run ends at this moment. It comes after the statement `previous`.
    fn work_after(
        &mut self,
        run: &mut Run,
        (previous, moment): (Option<Spot>, Moment),
        machine: &Machine,
    ) -> Option<Work> {
        if let Some(search) = self.back_to_error(run, (previous, moment), machine) {
            return Some(Work::Backward(Box::new(search)));
        }
        let has_ended =
            moment == Moment::Prompt && previous.is_some() && !self.breakpoints.has_aim();
        if has_ended {
            self.last_before_end = previous;
        }
        let stop = self.check_breakpoints(previous, moment, machine);
        let stop = stop.or(has_ended.then_some(Stop::Ended));
        let stop = stop.or_else(|| {
            self.is_goal(&mut run.goal, moment, machine)
                .then_some(Stop::Step)
        });
        stop.map(Work::Done)
    }

    /// BASIC has dropped much by the time that it tells of an error, so the machine goes back to
    /// before the statement that failed.
    fn back_to_error(
        &mut self,
        run: &mut Run,
        (previous, moment): (Option<Spot>, Moment),
        machine: &Machine,
    ) -> Option<Search> {
        let is_handling = machine.handles_error();
        let reset = machine
            .unasked_reset()
            .filter(|_| machine.is_first_prompt_since_reset());
        let (error, is_crash) = match moment {
            Moment::Statement(_) => {
                let is_new = !std::mem::replace(&mut run.handles_error, is_handling) && is_handling;
                (is_new && self.settings.stops_at_handled_errors).then_some(())?;
                (
                    format!("{}, which ON ERROR takes", machine.latest_error()),
                    false,
                )
            }
            Moment::Prompt if !self.settings.stops_at_errors => return None,
            Moment::Prompt => match reset {
                Some(reset) => (reset.to_string(), true),
                None => (previous.and(machine.error())?.to_string(), false),
            },
            Moment::Instruction => return None,
        };
        let now = machine.cpc.now();
        let is_new = self.known_error.replace(now) != Some(now);
        is_new.then(|| Search::step(now, is_crash, Stop::Error(error)))
    }

    fn check_breakpoints(
        &mut self,
        previous: Option<Spot>,
        moment: Moment,
        machine: &Machine,
    ) -> Option<Stop> {
        let mut stop = None;
        for breakpoint in self.breakpoints.active() {
            let reached = breakpoint.check(moment, machine, (&self.outline, &mut self.evaluator));
            let found = match reached {
                None => continue,
                Some(Reached::Fault(fault)) => Stop::Error(fault),
                Some(_) if !breakpoint.count_hit(machine.cpc.now()) => continue,
                Some(_) if let Some(text) = breakpoint.log_text(machine, &mut self.evaluator) => {
                    self.log += &(text + "\n");
                    continue;
                }
                Some(Reached::Place) => Stop::Breakpoint(breakpoint.number),
                Some(Reached::Change(change)) => {
                    let line = previous.filter(|&it| self.outline.has(it));
                    let cause =
                        line.map_or("the program".into(), |it| self.outline.line_name(it.line));
                    Stop::Change(breakpoint.number, format!("{cause} has changed {change}"))
                }
            };
            stop.get_or_insert(found);
        }
        stop
    }

    fn is_goal(&self, goal: &mut Goal, moment: Moment, machine: &Machine) -> bool {
        let is_own_code = moment == Moment::Instruction && runs_own_code(machine);
        match (goal, moment) {
            (Goal::Breakpoint, _) | (_, Moment::Prompt) => false,
            (Goal::Anywhere, Moment::Statement(_)) => true,
            (Goal::Statement { depth, ignored, .. }, Moment::Statement(spot)) => {
                ignored.take() != Some(spot)
                    && self.outline.statement(spot).is_some()
                    && machine.gosub_depth() < *depth
            }
            (Goal::Instruction(..), Moment::Statement(spot)) => {
                self.outline.statement(spot).is_some()
            }
            (Goal::Statement { enters_code, .. }, _) => *enters_code && is_own_code,
            (Goal::Anywhere | Goal::Instruction(Stride::In, ..), _) => is_own_code,
            (&mut Goal::Instruction(stride, pc, sp), _) => {
                let cpu = machine.cpc.cpu();
                let popped = [2, 1].map(|back| machine.cpc.switched_in(cpu.sp.wrapping_sub(back)));
                let has_returned = cpu.sp > sp && u16::from_le_bytes(popped) == cpu.pc;
                let is_past = stride == Stride::Over && cpu.sp >= sp && cpu.pc != pc;
                is_own_code && (has_returned || is_past)
            }
        }
    }
}
