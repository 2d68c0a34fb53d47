//! The call stack, and the sources that its frames are in.

use std::ops::Range;
use std::path::Path;

use serde_json::{Value, json};

use super::{Adapter, Answer, number};
use crate::debug::Level;
use crate::drive::Machine;

/// How many instructions stand in for a source.
pub(super) const DISASSEMBLED: usize = 200;
/// A disassembly's reference is one more than its address. A listing's is above this, and differs
/// from program to program, as an editor keeps the text that it has been given.
const LISTINGS: usize = 0x1_0000;

/// What the editor shows a frame in.
pub(super) enum Origin {
    /// By the debugger's name for it.
    File(String),
    /// The program in memory, for lines that no file has.
    Listing,
    Disassembly(u16),
}

pub(super) fn from_1(columns: Range<usize>) -> Range<usize> {
    columns.start + 1..columns.end + 1
}

pub(super) fn file_source(name: &str) -> Value {
    json!({"name": name.rsplit('/').next(), "path": name.replace('/', std::path::MAIN_SEPARATOR_STR)})
}

impl Adapter {
    /// A row and its columns, both from 1, as the editor counts them.
    pub(super) fn place(&self, row: usize, columns: Option<Range<usize>>) -> Value {
        let editor = self.editor.borrow();
        let line = row + editor.first_row - 1;
        match columns {
            Some(columns) => {
                let [start, end] =
                    [columns.start, columns.end].map(|it| it + editor.first_column - 1);
                json!({"line": line, "column": start, "endLine": line, "endColumn": end})
            }
            None => json!({"line": line, "column": editor.first_column}),
        }
    }

    pub(super) fn origin_of(&mut self, source: &Value) -> Result<Origin, String> {
        match number(source, "sourceReference") {
            Some(reference @ 1..=LISTINGS) => {
                return Ok(Origin::Disassembly((reference - 1) as u16));
            }
            Some(1..) => return Ok(Origin::Listing),
            _ => {}
        }
        let path = super::text(source, "path")?;
        let real = |path: &str| Path::new(path).canonicalize().unwrap_or(path.into());
        let files = self.debugger().source_files();
        let found = files.into_iter().find(|name| real(name) == real(path));
        let name = found.ok_or("this file is no part of the program that runs")?;
        Ok(Origin::File(name.into()))
    }

    /// The levels that are frames, the innermost first.
    pub(super) fn frames(&mut self, machine: &Machine) -> Vec<Level> {
        let mut levels = self.debugger().levels(machine);
        levels.retain(|level| !matches!(level, Level::Loop(..)));
        levels
    }

    pub(super) fn stack_trace(&mut self, arguments: &Value, machine: &Machine) -> Value {
        let levels = self.frames(machine);
        let mut frames: Vec<Value> = levels
            .iter()
            .map(|level| self.frame(level, machine))
            .collect();
        if frames.is_empty() {
            // An editor shows no variables for a frame that has no source.
            let level = self.debugger().resting_level(machine);
            let mut frame = level.map_or(json!({"line": 0, "column": 0}), |it| {
                self.frame(&it, machine)
            });
            frame["name"] = self.debugger().where_text(false, machine).trim().into();
            frames.push(frame);
        }
        for (frame, id) in frames.iter_mut().zip(1..) {
            frame["id"] = id.into();
        }
        let (total, start) = (frames.len(), number(arguments, "startFrame").unwrap_or(0));
        let count = number(arguments, "levels")
            .filter(|&count| count > 0)
            .unwrap_or(total);
        let frames: Vec<_> = frames.into_iter().skip(start).take(count).collect();
        json!({"stackFrames": frames, "totalFrames": total})
    }

    fn frame(&mut self, level: &Level, machine: &Machine) -> Value {
        let (source, row, columns) = match (self.debugger().position(level, machine), level) {
            (Some(position), _) => (
                file_source(&position.location.file),
                position.location.row,
                position.columns,
            ),
            (None, &Level::Code(address)) => {
                let (start, row) = self.disassembly_with(address, machine);
                let name = format!("code at {start:04X}.asm");
                (
                    json!({"name": name, "sourceReference": usize::from(start) + 1}),
                    row,
                    None,
                )
            }
            (None, &(Level::Statement(spot) | Level::Interrupted(spot) | Level::Loop(spot, _))) => {
                let checksum = crc32fast::hash(self.listing_text(machine).as_bytes()) as usize;
                let reference = LISTINGS + 1 + (checksum >> 2);
                let source = json!({"name": "program in memory.bas", "sourceReference": reference});
                (
                    source,
                    spot.line + 1,
                    Some(from_1(self.debugger().columns(spot))),
                )
            }
        };
        let mut frame = self.place(row, columns);
        frame["source"] = source;
        frame["name"] = self.debugger().title(level, machine).into();
        if let Level::Code(address) = level {
            frame["instructionPointerReference"] = format!("0x{address:04X}").into();
        }
        frame
    }

    /// The start of a disassembly that has an instruction, and its row there. The latest one is kept
    /// if it will do, so that each step does not open another.
    fn disassembly_with(&mut self, address: u16, machine: &Machine) -> (u16, usize) {
        if let Some(start) = self.disassembly {
            let lines = self.debugger().disassemble(start, DISASSEMBLED, machine);
            if let Some(index) = lines.iter().position(|line| line.address == address) {
                return (start, index + 1);
            }
        }
        (*self.disassembly.insert(address), 1)
    }

    fn listing_text(&mut self, machine: &Machine) -> String {
        let lines = self.debugger().listing(machine).into_iter();
        lines.map(|(_, text)| text + "\n").collect()
    }

    pub(super) fn source_text(&mut self, arguments: &Value, machine: &Machine) -> Answer {
        let source =
            Some(&arguments["source"]).filter(|it| number(it, "sourceReference") > Some(0));
        let content = match self.origin_of(source.unwrap_or(arguments))? {
            Origin::File(name) => return Err(format!("{name} is a file")),
            Origin::Listing => self.listing_text(machine),
            Origin::Disassembly(start) => {
                let lines = self.debugger().disassemble(start, DISASSEMBLED, machine);
                lines
                    .iter()
                    .map(|line| {
                        format!(
                            "        {:24}; &{:04X}\n",
                            line.instruction.text, line.address
                        )
                    })
                    .collect()
            }
        };
        Ok(json!({"content": content}))
    }
}
