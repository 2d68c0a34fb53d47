//! Machine code: the project's labels and sources, and which code is the program's own.
//!
//! The debugger shows RAM alone. It steps over the ROMs, and over what the firmware keeps in RAM.

use std::ops::Range;
use std::sync::Arc;

use crate::asm::assembler::Program;
use crate::asm::disassemble::{Instruction, disassemble};
use crate::cpc::Micros;
use crate::drive::Machine;
use crate::source::Location;

/// The restarts; and the kernel, the jumpblocks and the disc ROM's variables.
const FIRMWARE_IN_RAM: [Range<u16>; 2] = [0..0x40, 0xB900..0xBE80];
/// BASIC 1.0 calls these, and they hold `ret` until a program uses them.
const HOOKS: Range<u16> = 0xAC01..0xAC1C;
const CALL: u8 = 0xCD;
const RET: u8 = 0xC9;
/// Longer than an interrupt takes, or most calls on the firmware.
const LOOK_AHEAD: Micros = Micros::from_millis(20);
const MOST_STACK_WORDS: u16 = 32;
const STACK_TOP: u16 = 0xC000;

/// An assembly source of the project.
#[derive(Clone)]
pub(crate) struct Assembly {
    /// What stands before the point in `stem.label`.
    pub stem: String,
    pub program: Arc<Program>,
}

impl Assembly {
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
    /// `&9000`, `0x9000`, `36864`, `label` or `stem.label`.
    pub fn address(&self, text: &str) -> Option<u16> {
        if let Some(digits) = ["&", "0x", "0X"]
            .iter()
            .find_map(|it| text.strip_prefix(it))
        {
            return u16::from_str_radix(digits, 16).ok();
        }
        let (stem, label) = match text.split_once('.') {
            Some((stem, label)) => (Some(stem), label),
            None => (None, text),
        };
        let is_meant = |it: &&Assembly| stem.is_none_or(|stem| stem.eq_ignore_ascii_case(&it.stem));
        let mut symbols = self
            .0
            .iter()
            .filter(is_meant)
            .flat_map(|it| &it.program.symbols);
        let named = symbols.find(|(name, _)| name.eq_ignore_ascii_case(label));
        text.parse().ok().or(named.map(|(_, &address)| address))
    }

    fn holder(&self, address: u16, machine: &Machine) -> Option<&Program> {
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

/// A game that has no use for the firmware often takes its RAM.
fn is_own_address(address: u16, machine: &Machine) -> bool {
    const RST_8: u8 = 0xCF;
    let has_jumpblock = [0xBB00, 0xBB03]
        .iter()
        .all(|&entry| machine.peek(entry) == RST_8);
    let is_unused_hook = HOOKS.contains(&address) && machine.peek(address) == RET;
    let is_firmware = FIRMWARE_IN_RAM.iter().any(|area| area.contains(&address));
    !(has_jumpblock && (is_firmware || is_unused_hook))
}

/// Whether the next instruction is neither a ROM's nor the firmware's.
pub(super) fn runs_own_code(machine: &Machine) -> bool {
    !machine.cpc.runs_rom() && is_own_address(machine.cpc.cpu().pc, machine)
}

/// A copy that has run on to the program's own code, if that comes soon and before any statement.
pub(super) fn ahead_in_own_code(machine: &Machine) -> Option<Machine> {
    let mut copy = machine.replayable();
    let end = machine.cpc.now() + LOOK_AHEAD;
    while !runs_own_code(&copy) {
        if copy.cpc.now() >= end || copy.run_to_event(copy.cpc.now() + Micros(1)).is_some() {
            return None;
        }
    }
    Some(copy)
}

/// The addresses of the program's own `call`s that seem not to have returned, the latest first.
/// The stack does not say which of its words are return addresses, so this is a guess.
pub(super) fn callers(machine: &Machine) -> Vec<u16> {
    let (sp, byte) = (machine.cpc.cpu().sp, |at: u16| machine.cpc.switched_in(at));
    let places = (0..MOST_STACK_WORDS).map_while(|index| sp.checked_add(2 * index));
    let words = places.take_while(|&at| (at < STACK_TOP) == (sp < STACK_TOP) && at != STACK_TOP);
    let calls =
        words.map(|at| u16::from_le_bytes([byte(at), byte(at.wrapping_add(1))]).wrapping_sub(3));
    let is_call = |opcode: u8| opcode == CALL || opcode & 0xC7 == 0xC4;
    let basic_text = machine.loaded().addresses();
    calls
        .filter(|&at| at < STACK_TOP && !basic_text.contains(&at) && is_call(byte(at)))
        .filter(|&at| is_own_address(at, machine))
        .collect()
}
