//! What there is to see of a stopped program: its stack and its variables.

use super::code::{ahead_in_own_code, callers, runs_own_code};
use super::outline::Spot;
use super::{Debugger, Position};
use crate::asm::disassemble::Instruction;
use crate::basic::keyword::Keyword;
use crate::basic::syntax::Verb;
use crate::drive::{Activity, Machine, StackFrame, Variable};
use crate::source::Location;

/// One thing that the program is in the middle of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Level {
    /// The next instruction, or a `call` that has not returned.
    Code(u16),
    /// The running statement, or a `GOSUB` that has not returned.
    Statement(Spot),
    /// The statement that a timer, a sound queue or ESC has put off.
    Interrupted(Spot),
    /// With its state in words, as in `FOR i = 2 TO 8`.
    Loop(Spot, String),
}

/// A line of a disassembly.
pub(crate) struct Disassembled {
    pub address: u16,
    pub label: Option<String>,
    pub instruction: Instruction,
    pub location: Option<Location>,
}

impl Debugger {
    /// The innermost first.
    pub fn levels(&mut self, machine: &Machine) -> Vec<Level> {
        let (spot, mut levels) = (self.spot(machine), Vec::new());
        let is_at_statement = self.walker.is_at_statement(machine.cpc.now())
            || self.outline.starting_spot(machine).is_some();
        if runs_own_code(machine) || self.may_run_code(spot) && !is_at_statement {
            let ahead = ahead_in_own_code(machine);
            levels.extend(ahead.iter().map(|it| Level::Code(it.cpc.cpu().pc)));
            if ahead.is_some() || machine.activity() != Activity::AtPrompt {
                levels.extend(
                    callers(ahead.as_ref().unwrap_or(machine))
                        .into_iter()
                        .map(Level::Code),
                );
            }
        }
        if let Some(spot) = spot {
            levels.push(Level::Statement(spot));
            let frames = machine.stack().into_iter();
            levels.extend(frames.filter_map(|frame| self.level_of(frame, machine)));
        }
        levels
    }

    /// What to show while no statement runs: the last that did, or else the program's start.
    pub fn resting_level(&mut self, machine: &Machine) -> Option<Level> {
        self.outline.refresh(machine);
        let mut spots = self
            .last_before_end
            .into_iter()
            .chain([Spot { line: 0, offset: 0 }]);
        spots
            .find(|&spot| self.outline.has(spot))
            .map(Level::Statement)
    }

    fn level_of(&self, frame: StackFrame, machine: &Machine) -> Option<Level> {
        let start_of_loop = |addresses: &[u16], keyword: Keyword| {
            let mut spots = addresses
                .iter()
                .filter_map(|&it| self.outline.spot_around(it));
            spots.find(|&it| {
                self.outline
                    .statement(it)
                    .is_some_and(|it| it.verb == Verb::Keyword(keyword))
            })
        };
        Some(match frame {
            StackFrame::Gosub { returns_to } => {
                Level::Statement(self.outline.spot_around(returns_to)?)
            }
            StackFrame::Event { returns_to } => {
                Level::Interrupted(self.outline.spot_at(returns_to.wrapping_add(1))?)
            }
            StackFrame::While { addresses } => {
                let spot = start_of_loop(&addresses, Keyword::While)?;
                Level::Loop(spot, self.outline.statement_text(spot))
            }
            StackFrame::For {
                variable,
                limit,
                step,
                addresses,
            } => {
                let variable = machine.variable_at(variable)?;
                let (name, value) = (
                    self.outline.name_of(&variable),
                    variable.value(&[], machine),
                );
                let mut state = format!("FOR {name} = {value} TO {limit}");
                if step != 1.into() {
                    state += &format!(" STEP {step}");
                }
                Level::Loop(start_of_loop(&addresses, Keyword::For)?, state)
            }
        })
    }

    /// Each with its name as the program spells it.
    pub fn variables(&mut self, machine: &Machine) -> Vec<(String, Variable)> {
        self.outline.refresh(machine);
        let all = machine.variables().into_iter();
        all.map(|variable| (self.outline.name_of(&variable), variable))
            .collect()
    }

    pub fn disassemble(
        &self,
        mut address: u16,
        count: usize,
        machine: &Machine,
    ) -> Vec<Disassembled> {
        let next = |_| {
            let line = Disassembled {
                address,
                label: self.assemblies.label(address),
                instruction: self.assemblies.instruction(address, machine),
                location: self.assemblies.location(address, machine),
            };
            address = address.wrapping_add(line.instruction.bytes.len() as u16);
            line
        };
        (0..count).map(next).collect()
    }

    /// Where a level was written, if a source has it.
    pub fn position(&self, level: &Level, machine: &Machine) -> Option<Position> {
        match level {
            Level::Code(address) => self.assemblies.location(*address, machine).map(Into::into),
            Level::Statement(spot) | Level::Interrupted(spot) | Level::Loop(spot, _) => {
                self.outline.position(*spot)
            }
        }
    }

    /// In a few words, as in `120 GOSUB 500` or `&9005 scroll+5: inc hl`.
    pub fn title(&self, level: &Level, machine: &Machine) -> String {
        let number = |spot: &Spot| self.outline.lines()[spot.line].number;
        match level {
            Level::Code(address) => {
                let text = self.assemblies.instruction(*address, machine).text;
                format!("{}: {text}", self.assemblies.name(*address, machine))
            }
            Level::Statement(spot) | Level::Interrupted(spot) => {
                format!("{} {}", number(spot), self.outline.statement_text(*spot))
            }
            Level::Loop(spot, state) => format!("{} {state}", number(spot)),
        }
    }

    /// The program in memory as `LIST` shows it, each line with its number.
    pub fn listing(&mut self, machine: &Machine) -> Vec<(u16, String)> {
        self.outline.refresh(machine);
        let lines = self.outline.lines().iter().enumerate();
        lines
            .map(|(index, line)| (line.number, self.outline.line_text(index)))
            .collect()
    }

    /// The characters of its line of the [`listing`](Self::listing) that are a statement, from 0.
    pub fn columns(&self, spot: Spot) -> std::ops::Range<usize> {
        self.outline.columns(spot)
    }

    /// The starts of the statements of a line of the listing.
    pub fn spots(&self, line: usize) -> Vec<Spot> {
        let statements = self.outline.statements(line).iter();
        statements
            .map(|it| Spot {
                line,
                offset: it.bytes.start,
            })
            .collect()
    }

    /// Where each statement of a file is.
    pub fn positions_in(&self, file: &str) -> Vec<Position> {
        let all = self
            .outline
            .sources
            .iter()
            .flat_map(|source| source.positions());
        all.map(|(_, _, position)| position)
            .filter(|it| &*it.location.file == file)
            .collect()
    }
}
