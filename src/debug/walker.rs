//! Running a machine from one moment to the next at which a debugger may stop.

use super::branch::Deciding;
use super::inputs::Inputs;
use super::outline::{Outline, Spot};
use crate::cpc::Micros;
use crate::drive::{Event, Machine};
use crate::z80::Z80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    /// It is about to run.
    Statement(Spot),
    /// An instruction in RAM is about to run, or a watched byte has been written.
    Instruction,
    Prompt,
}

/// Which moments are wanted, beyond the statements that BASIC notes. Both kinds are found by running
/// an instruction at a time, which is many times slower.
#[derive(Clone, Default)]
pub(super) struct Detail {
    pub instructions: bool,
    /// The statements directly after `THEN` and `ELSE`: in every line, or in those with these numbers.
    pub all_branches: bool,
    pub branches_in: Vec<u16>,
    pub watched_bytes: Vec<u16>,
}

#[derive(Clone, Default)]
pub(super) struct Walker {
    /// The number of the first input that the machine has not had.
    pub next_input: usize,
    /// The latest statement met, with the machine's latest event at that time.
    met: Option<(Spot, Micros)>,
    met_at: Micros,
    /// With its line.
    deciding: Option<(Deciding, usize)>,
    /// PC and SP, as the latest interrupt will return to them.
    interrupted: Option<(u16, u16)>,
}

impl Walker {
    pub fn new(next_input: usize) -> Self {
        Self {
            next_input,
            ..Self::default()
        }
    }

    /// The running statement. The outline is that of this machine.
    pub fn spot(&self, machine: &Machine, outline: &Outline) -> Option<Spot> {
        match self.met {
            Some((spot, event)) if event == machine.latest_event() && outline.has(spot) => {
                Some(spot)
            }
            _ => outline.noted_spot(machine),
        }
    }

    /// The statement that was met last, if no prompt has come since.
    pub fn latest_spot(&self) -> Option<Spot> {
        self.met.map(|(spot, _)| spot)
    }

    pub fn is_deciding(&self) -> bool {
        self.deciding.is_some()
    }

    pub fn wants_to_decide(&self, detail: &Detail, outline: &Outline) -> bool {
        let line = self
            .deciding
            .and_then(|(_, line)| outline.lines().get(line));
        line.is_some_and(|line| detail.all_branches || detail.branches_in.contains(&line.number))
    }

    /// Whether nothing has run since a statement was met.
    pub fn is_at_statement(&self, now: Micros) -> bool {
        self.met.is_some() && self.met_at == now
    }

    /// The machine is at the start of this statement.
    pub fn enter(&mut self, spot: Spot, machine: &Machine, outline: &Outline) -> Moment {
        self.met = Some((spot, machine.latest_event()));
        self.met_at = machine.cpc.now();
        let body = outline.body_address(spot.line);
        let deciding = outline
            .statement(spot)
            .and_then(|it| Deciding::begin(it, body));
        self.deciding = deciding.map(|deciding| (deciding, spot.line));
        Moment::Statement(spot)
    }

    /// None if `end` comes first.
    pub fn next(
        &mut self,
        machine: &mut Machine,
        end: Micros,
        (inputs, outline, detail): (&Inputs, &mut Outline, &Detail),
    ) -> Option<Moment> {
        if !self.wants_to_decide(detail, outline) {
            self.deciding = None;
        }
        while machine.cpc.now() < end {
            inputs.apply_due(&mut self.next_input, machine);
            machine.cpc.watch_bytes(&detail.watched_bytes);
            let stop = if detail.instructions || self.is_deciding() {
                machine.cpc.now() + Micros(1)
            } else {
                inputs
                    .time_of(self.next_input)
                    .map_or(end, |it| it.min(end))
            };
            let before = *machine.cpc.cpu();
            let event = machine.run_to_event(stop);
            if let Some(moment) = self.moment_of_basic(event, machine, outline) {
                return Some(moment);
            }
            let is_new = detail.instructions && self.is_new_instruction(&before, machine);
            if is_new || event == Some(Event::WatchedByte) {
                return Some(Moment::Instruction);
            }
        }
        None
    }

    fn moment_of_basic(
        &mut self,
        event: Option<Event>,
        machine: &Machine,
        outline: &mut Outline,
    ) -> Option<Moment> {
        if let Some(event @ (Event::Statement | Event::Prompt)) = event {
            (self.met, self.deciding) = (None, None);
            if event == Event::Prompt {
                return Some(Moment::Prompt);
            }
            outline.refresh(machine);
            let spot = outline.spot_at(machine.statement_address())?;
            return Some(self.enter(spot, machine, outline));
        }
        let (deciding, line) = self.deciding.as_mut()?;
        let (branch, line) = (deciding.look(machine)?, *line);
        self.deciding = None;
        let offset = outline.statements(line).get(branch?)?.bytes.start;
        Some(self.enter(Spot { line, offset }, machine, outline))
    }

    /// After one instruction. One that an interrupt has put off does not count a second time.
    fn is_new_instruction(&mut self, before: &Z80, machine: &Machine) -> bool {
        let cpu = machine.cpc.cpu();
        let was_interrupted = before.iff1 && !cpu.iff1 && cpu.sp == before.sp.wrapping_sub(2);
        if was_interrupted && !before.halted && self.interrupted.is_none_or(|it| it.1 <= before.sp)
        {
            self.interrupted = Some((before.pc, before.sp));
        }
        let is_back = self
            .interrupted
            .take_if(|it| *it == (cpu.pc, cpu.sp))
            .is_some();
        !(is_back || cpu.halted || machine.cpc.runs_rom())
    }
}
