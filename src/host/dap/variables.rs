//! The variables, the open loops and the registers, as the editor's tree shows them.

use serde_json::{Value, json};

use super::{Adapter, Answer, number, text};
use crate::debug::{Input, Level, dimensioned, flags, register_pairs, with_register};
use crate::drive::{self, Machine, Variable};

// What a reference stands for. Those from `ARRAYS` on are places in the adapter's list.
const VARIABLES: usize = 1;
const LOOPS: usize = 2;
const REGISTERS: usize = 3;
const ARRAYS: usize = 4;
/// How many of a row's values are shown beside its name.
const PREVIEWED: u16 = 16;

/// An array, or what is left of it once its first subscripts are chosen.
#[derive(Clone)]
pub(super) struct Part {
    name: String,
    array: Variable,
    subscripts: Vec<u16>,
}

impl Part {
    fn child(&self, subscript: u16) -> Self {
        Self {
            subscripts: [&self.subscripts[..], &[subscript]].concat(),
            ..self.clone()
        }
    }

    /// How many children it has. None for an element.
    fn size(&self) -> Option<u16> {
        self.array.sizes.get(self.subscripts.len()).copied()
    }

    /// As in `b(2,3)`, or `b(2,*)` for a row.
    fn full_name(&self) -> String {
        let given = self.subscripts.iter().map(u16::to_string);
        let all: Vec<_> = given
            .chain(std::iter::repeat("*".into()))
            .take(self.array.sizes.len())
            .collect();
        if self.subscripts.is_empty() {
            self.name.clone() + if all.is_empty() { "" } else { "()" }
        } else {
            format!("{}({})", self.name, all.join(","))
        }
    }

    fn value(&self, machine: &Machine) -> String {
        let Some(size) = self.size() else {
            return self.array.value(&self.subscripts, machine).literal();
        };
        if self.subscripts.len() + 1 < self.array.sizes.len() {
            return dimensioned(&self.name, &self.array);
        }
        let values: Vec<_> = (0..size.min(PREVIEWED))
            .map(|it| self.child(it).value(machine))
            .collect();
        values.join(", ") + if size > PREVIEWED { ", …" } else { "" }
    }
}

fn leaf(name: &str, value: impl Into<Value>) -> Value {
    json!({"name": name, "value": value.into(), "variablesReference": 0})
}

fn register(name: &str, value: u16) -> Value {
    let mut variable = leaf(name, format!("&{value:04X}"));
    variable["memoryReference"] = format!("0x{value:04X}").into();
    variable
}

impl Adapter {
    pub(super) fn scopes(&mut self, arguments: &Value, machine: &Machine) -> Value {
        let scope = |name: &str, reference: usize, hint: &str| {
            json!({
                "name": name,
                "variablesReference": reference,
                "presentationHint": hint,
                "expensive": false,
            })
        };
        let mut scopes = vec![
            scope("Variables", VARIABLES, "locals"),
            scope("Open loops", LOOPS, "loops"),
            scope("Registers", REGISTERS, "registers"),
        ];
        if self.is_in_code(arguments, machine) {
            scopes.rotate_right(1);
        }
        json!({"scopes": scopes})
    }

    /// Whether the frame that a request names is one of machine code.
    pub(super) fn is_in_code(&mut self, arguments: &Value, machine: &Machine) -> bool {
        let index = number(arguments, "frameId").unwrap_or(1).saturating_sub(1);
        matches!(self.frames(machine).get(index), Some(Level::Code(_)))
    }

    /// Each variable and array, whole.
    fn parts(&mut self, machine: &Machine) -> Vec<Part> {
        let all = self.debugger().variables(machine).into_iter();
        all.map(|(name, array)| Part {
            name,
            array,
            subscripts: Vec::new(),
        })
        .collect()
    }

    fn offer(&mut self, part: Part, machine: &Machine) -> Value {
        let name = part.full_name();
        let mut variable = leaf(&name, part.value(machine));
        variable["type"] = part.array.type_name().into();
        if !name.contains('*') {
            variable["evaluateName"] = name.into();
        }
        if let Some(size) = part.size() {
            variable["variablesReference"] = (ARRAYS + self.arrays.len()).into();
            variable["indexedVariables"] = size.into();
            self.arrays.push(part);
        }
        variable
    }

    /// An array, as the answer to an expression that is just its name.
    pub(super) fn offer_array(&mut self, name: &str, machine: &Machine) -> Option<Value> {
        let stem = name.trim_end_matches("()");
        let mut named = self
            .parts(machine)
            .into_iter()
            .filter(|part| part.name.eq_ignore_ascii_case(stem));
        // A plain variable comes first, and is what the bare name means.
        let part = if stem == name {
            named.next()
        } else {
            named.next_back()
        };
        Some(self.offer(part.filter(|part| part.size().is_some())?, machine))
    }

    pub(super) fn variables(&mut self, arguments: &Value, machine: &Machine) -> Answer {
        let variables: Vec<Value> = match number(arguments, "variablesReference").unwrap_or(0) {
            VARIABLES => self
                .parts(machine)
                .into_iter()
                .map(|part| self.offer(part, machine))
                .collect(),
            LOOPS => {
                let debugger = self.debugger();
                let (levels, listing) = (debugger.levels(machine), debugger.listing(machine));
                let of_loop = |level: Level| match level {
                    Level::Loop(spot, state) => {
                        Some(leaf(&format!("line {}", listing[spot.line].0), state))
                    }
                    _ => None,
                };
                levels.into_iter().filter_map(of_loop).collect()
            }
            REGISTERS => {
                let cpu = machine.cpc.cpu();
                let pairs = register_pairs(cpu).map(|(name, value)| register(name, value));
                let interrupts = if cpu.iff1 { "enabled" } else { "disabled" };
                pairs
                    .into_iter()
                    .chain([leaf("flags", flags(cpu)), leaf("interrupts", interrupts)])
                    .collect()
            }
            _ if arguments["filter"] == "named" => Vec::new(),
            reference => {
                let part = self.arrays.get(reference.wrapping_sub(ARRAYS)).cloned();
                let part = part.ok_or("the program has moved on since that was shown")?;
                let count = number(arguments, "count")
                    .filter(|&count| count > 0)
                    .unwrap_or(usize::MAX);
                let subscripts =
                    (0..part.size().unwrap_or(0)).skip(number(arguments, "start").unwrap_or(0));
                subscripts
                    .take(count)
                    .map(|it| self.offer(part.child(it), machine))
                    .collect()
            }
        };
        Ok(json!({"variables": variables}))
    }

    /// That of the variable, the array or the element that a request names. None for anything else.
    pub(super) fn full_name(arguments: &Value) -> Result<Option<&str>, String> {
        let name = text(arguments, "name")?;
        let is_other = matches!(
            number(arguments, "variablesReference"),
            Some(LOOPS | REGISTERS)
        );
        Ok(Some(name).filter(|name| !is_other && !name.contains('*')))
    }

    pub(super) fn set_variable(&mut self, arguments: &Value, machine: &mut Machine) -> Answer {
        let (name, value) = (text(arguments, "name")?, text(arguments, "value")?);
        if number(arguments, "variablesReference") != Some(REGISTERS) {
            return self.assign(name, value, machine);
        }
        let value = self.debugger().address(value.trim())?;
        let cpu = with_register(*machine.cpc.cpu(), name, value)
            .ok_or("only a pair of registers can be set")?;
        let changed = self.debugger().change(Input::Registers(cpu), machine);
        changed.map_err(|error| error.to_string())?;
        Ok(json!({"value": format!("&{value:04X}")}))
    }

    pub(super) fn assign(&mut self, name: &str, expression: &str, machine: &mut Machine) -> Answer {
        let value: drive::Value = self.debugger().assign(name, expression, machine)?;
        Ok(json!({"value": value.literal()}))
    }

    /// A register or a label, which mean something in a frame of machine code.
    pub(super) fn value_in_code(&mut self, name: &str, machine: &Machine) -> Option<Value> {
        let (upper, pairs) = (name.to_ascii_uppercase(), register_pairs(machine.cpc.cpu()));
        if let Some(&(_, value)) = pairs.iter().find(|(pair, _)| *pair == upper) {
            return Some(register(name, value));
        }
        let half = pairs[..4]
            .iter()
            .find_map(|(pair, value)| Some(value.to_be_bytes()[pair.find(&upper)?]));
        if let Some(byte) = half.filter(|_| upper.len() == 1) {
            return Some(leaf(name, format!("&{byte:02X} ({byte})")));
        }
        let address = self.debugger().address(name).ok()?;
        Some(register(name, address))
    }
}
