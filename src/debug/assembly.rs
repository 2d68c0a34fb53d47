//! The project's assembly sources: their labels, and where each instruction was written.

use std::sync::Arc;

use crate::asm::assembler::Assembled;
use crate::asm::disassemble::{Instruction, disassemble};
use crate::drive::Machine;
use crate::source::{Location, parse_address};

/// An assembly source of the project.
#[derive(Clone)]
pub(crate) struct Assembly {
    /// What stands before the point in `stem.label`.
    pub stem: String,
    pub program: Arc<Assembled>,
}

impl Assembly {
    fn symbol(&self, label: &str) -> Option<u16> {
        let mut symbols = self.program.symbols.iter();
        let (_, &value) = symbols.find(|(name, _)| name.eq_ignore_ascii_case(label))?;
        Some(value)
    }

    fn holds(&self, address: u16) -> bool {
        usize::from(address.wrapping_sub(self.program.origin)) < self.program.bytes.len()
    }

    /// Another file may be at its addresses. Code changes some of its own bytes, but not most.
    fn is_in(&self, machine: &Machine) -> bool {
        let bytes = &self.program.bytes;
        let code = self.program.instructions.iter().map(|it| it.address);
        let is_there = |address: &u16| {
            let expected = bytes.get(usize::from(address.wrapping_sub(self.program.origin)));
            expected == Some(&machine.cpc.switched_in(*address))
        };
        2 * code.clone().filter(is_there).count() >= code.count()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Assemblies(pub Vec<Assembly>);

impl Assemblies {
    /// A number, `label` or `stem.label`. A label may have points of its own.
    pub fn address(&self, text: &str) -> Option<u16> {
        let with_stem = || {
            let (stem, label) = text.split_once('.')?;
            let mut files = self
                .0
                .iter()
                .filter(|it| it.stem.eq_ignore_ascii_case(stem));
            files.find_map(|it| it.symbol(label))
        };
        parse_address(text)
            .or_else(with_stem)
            .or_else(|| self.0.iter().find_map(|it| it.symbol(text)))
    }

    fn holder(&self, address: u16, machine: &Machine) -> Option<&Assembled> {
        let holder = self
            .0
            .iter()
            .find(|it| it.holds(address) && it.is_in(machine));
        holder.map(|it| &*it.program)
    }

    /// The label at an address. Small constants are left out, as they are seldom addresses.
    pub fn label(&self, address: u16) -> Option<String> {
        let mut symbols = self.0.iter().flat_map(|it| &it.program.symbols);
        let found = symbols.find(|&(_, &value)| value == address && value >= 0x1000);
        found.map(|(name, _)| name.clone())
    }

    /// As in `&9005 scroll+5`.
    pub fn name(&self, address: u16, machine: &Machine) -> String {
        let nearest = self.holder(address, machine).and_then(|program| {
            let before = program
                .symbols
                .iter()
                .filter(|it| (program.origin..=address).contains(it.1));
            before.max_by_key(|(_, value)| **value)
        });
        match nearest.map(|(name, value)| (name, address - value)) {
            Some((name, 0)) => format!("&{address:04X} {name}"),
            Some((name, distance)) => format!("&{address:04X} {name}+{distance}"),
            None => format!("&{address:04X}"),
        }
    }

    /// Where the instruction at an address was written.
    pub fn location(&self, address: u16, machine: &Machine) -> Option<Location> {
        let mut instructions = self.holder(address, machine)?.instructions.iter();
        let written = instructions.find(|it| it.address == address)?;
        Some(Location {
            file: written.file.as_str().into(),
            row: written.line,
        })
    }

    /// The address and the place of the first instruction from a row on.
    pub fn instruction_at(
        &self,
        is_file: impl Fn(&str) -> bool,
        row: usize,
    ) -> Option<(u16, Location)> {
        let all = self.0.iter().flat_map(|it| &it.program.instructions);
        let later = all.filter(|it| it.line >= row && is_file(&it.file));
        later.min_by_key(|it| it.line).map(|written| {
            let (file, row) = (written.file.as_str().into(), written.line);
            (written.address, Location { file, row })
        })
    }

    pub fn instruction(&self, address: u16, machine: &Machine) -> Instruction {
        disassemble(address, &|at| machine.cpc.switched_in(at), &|at| {
            self.label(at)
        })
    }
}
