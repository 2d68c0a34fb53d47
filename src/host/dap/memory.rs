//! The editor's views of memory: its bytes, and their disassembly.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::stack::file_source;
use super::{Adapter, Answer, number, text};
use crate::drive::Machine;

const ADDRESSES: i64 = 0x1_0000;
const MOST_INSTRUCTIONS: usize = 10_000;
const LONGEST_INSTRUCTION: i64 = 4;

impl Adapter {
    /// What a request's reference and offset come to, which may lie outside memory.
    fn offset_address(&mut self, arguments: &Value, name: &str) -> Result<i64, String> {
        let address = self.debugger().address(text(arguments, name)?)?;
        Ok(i64::from(address).saturating_add(arguments["offset"].as_i64().unwrap_or(0)))
    }

    pub(super) fn address_in(&mut self, arguments: &Value, name: &str) -> Result<u16, String> {
        let address = self.offset_address(arguments, name)?;
        u16::try_from(address).map_err(|_| format!("{address} is outside the 64 KB"))
    }

    pub(super) fn read_memory(&mut self, arguments: &Value, machine: &Machine) -> Answer {
        let start = self.offset_address(arguments, "memoryReference")?;
        let count = number(arguments, "count").unwrap_or(0);
        let addresses = (start..ADDRESSES)
            .take(count)
            .map_while(|at| u16::try_from(at).ok());
        let bytes: Vec<u8> = addresses.map(|at| machine.cpc.switched_in(at)).collect();
        Ok(json!({
            "address": format!("0x{start:04X}"),
            "data": BASE64_STANDARD.encode(&bytes),
            "unreadableBytes": count - bytes.len(),
        }))
    }

    pub(super) fn disassemble(&mut self, arguments: &Value, machine: &Machine) -> Answer {
        let address = self.address_in(arguments, "memoryReference")?;
        let count = number(arguments, "instructionCount").unwrap_or(0);
        let offset = arguments["instructionOffset"].as_i64().unwrap_or(0);
        if count.max(offset.unsigned_abs().try_into().unwrap_or(usize::MAX)) > MOST_INSTRUCTIONS {
            return Err(format!(
                "at most {MOST_INSTRUCTIONS} instructions can be asked for"
            ));
        }
        let (before, skipped) = ((-offset).max(0) as usize, offset.max(0) as usize);
        let debugger = self.debugger();
        // Code cannot be read backwards, but reading that starts well before soon falls into step.
        let distance = (LONGEST_INSTRUCTION * before as i64) as u16;
        let start = address.wrapping_sub(distance);
        let mut lines = debugger.disassemble(start, distance.into(), machine);
        lines.truncate(
            lines
                .iter()
                .take_while(|line| line.address.wrapping_sub(start) < distance)
                .count(),
        );
        lines.drain(..lines.len().saturating_sub(before));
        lines.extend(debugger.disassemble(address, skipped + count, machine));
        let mut instructions = Vec::new();
        for line in lines.into_iter().skip(skipped).take(count) {
            let mut instruction = json!({
                "address": format!("0x{:04X}", line.address),
                "instructionBytes": line.instruction.hexadecimal(),
                "instruction": line.instruction.text,
            });
            if let Some(label) = line.label {
                instruction["symbol"] = label.into();
            }
            if let Some(location) = line.location {
                instruction["location"] = file_source(&location.file);
                instruction["line"] = self.place(location.row, None)["line"].take();
            }
            instructions.push(instruction);
        }
        Ok(json!({"instructions": instructions}))
    }
}
