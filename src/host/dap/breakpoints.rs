//! The editor's breakpoints. Each request replaces all those of one file or of one kind.

use serde_json::{Value, json};

use super::stack::Origin;
use super::{Adapter, Answer, number, text};
use crate::debug::Position;
use crate::drive::Machine;
use crate::drive::script::{Line, Request, Target};

/// The name, the label, and whether it is on at first.
pub(super) const ERROR_FILTERS: [(&str, &str, bool); 2] = [
    ("errors", "BASIC errors and resets", true),
    ("handled", "Errors that ON ERROR takes", false),
];

/// A breakpoint that the editor has set.
pub(super) struct Placed {
    /// The editor's number for it, and the debugger's.
    pub id: u64,
    pub number: usize,
    /// The request and the source that replace it.
    group: String,
}

pub(super) fn is_about_breakpoints(command: &str) -> bool {
    command.starts_with("set") && command.ends_with("Breakpoints")
}

/// The answer to a request that comes before the program. Its breakpoints are given their ids.
pub(super) fn unverified(request: &mut Value, ids: &mut u64) -> Value {
    let asked = request
        .pointer_mut("/arguments/breakpoints")
        .and_then(Value::as_array_mut);
    let answer = |breakpoint: &mut serde_json::Map<String, Value>| {
        *ids += 1;
        breakpoint.insert("gavialId".into(), (*ids).into());
        json!({"id": *ids, "verified": false, "reason": "pending"})
    };
    let answers: Vec<_> = asked
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
        .map(answer)
        .collect();
    json!({"breakpoints": answers})
}

impl Adapter {
    pub(super) fn set_breakpoints(
        &mut self,
        command: &str,
        arguments: &Value,
        machine: &Machine,
    ) -> Value {
        if command == "setExceptionBreakpoints" {
            let filters = arguments["filters"].as_array().cloned().unwrap_or_default();
            let [errors, handled] =
                ERROR_FILTERS.map(|(name, ..)| self.is_debugged && filters.contains(&name.into()));
            let settings = &mut self.debugger().settings;
            (settings.stops_at_errors, settings.stops_at_handled_errors) = (errors, handled);
            return json!({});
        }
        let source = &arguments["source"];
        let group = format!(
            "{command} {} {}",
            source["path"],
            number(source, "sourceReference").unwrap_or(0)
        );
        let old: Vec<_> = self
            .breakpoints
            .extract_if(.., |it| it.group == group)
            .collect();
        for placed in old {
            self.debugger().remove_breakpoint(placed.number);
        }
        // Older editors give the rows alone.
        let rows = arguments["lines"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|row| json!({"line": row}));
        let asked = arguments["breakpoints"]
            .as_array()
            .cloned()
            .unwrap_or_else(|| rows.collect());
        let mut answers = Vec::new();
        for breakpoint in &asked {
            let id = breakpoint["gavialId"].as_u64().unwrap_or_else(|| {
                let mut editor = self.editor.borrow_mut();
                editor.breakpoint_ids += 1;
                editor.breakpoint_ids
            });
            let mut answer = match self.add_breakpoint(command, source, breakpoint, machine) {
                Ok((number, position)) => {
                    self.breakpoints.push(Placed {
                        id,
                        number,
                        group: group.clone(),
                    });
                    self.verified(breakpoint, position)
                }
                Err(fault) => json!({"verified": false, "reason": "failed", "message": fault}),
            };
            answer["id"] = id.into();
            answers.push(answer);
        }
        json!({"breakpoints": answers})
    }

    fn verified(&self, asked: &Value, position: Option<Position>) -> Value {
        let mut answer = json!({"verified": true});
        if let Some(position) = position {
            let place = self.place(position.location.row, position.columns);
            answer["line"] = place["line"].clone();
            if !asked["column"].is_null() {
                answer["column"] = place["column"].clone();
            }
        } else if !asked["line"].is_null() {
            answer["line"] = asked["line"].clone();
        }
        answer
    }

    fn add_breakpoint(
        &mut self,
        command: &str,
        source: &Value,
        breakpoint: &Value,
        machine: &Machine,
    ) -> Result<(usize, Option<Position>), String> {
        if !self.is_debugged {
            return Err("the program is run without debugging".into());
        }
        let target = match command {
            "setBreakpoints" => self.target_in(source, breakpoint, machine)?,
            "setDataBreakpoints" => Target::Change(text(breakpoint, "dataId")?.into()),
            "setFunctionBreakpoints" => {
                let name = text(breakpoint, "name")?.trim();
                Line::read(name).map_or(Target::Code(name.into()), Target::Line)
            }
            _ => Target::Code(
                self.address_in(breakpoint, "instructionReference")?
                    .to_string(),
            ),
        };
        let given = |name: &str| {
            breakpoint[name]
                .as_str()
                .filter(|text| !text.trim().is_empty())
        };
        let request = Request {
            target,
            condition: given("condition").map(Into::into),
            hits: given("hitCondition").map(str::parse).transpose()?,
            log: given("logMessage").map(Into::into),
        };
        self.debugger().add_breakpoint(&request, machine)
    }

    /// A row and a column as the debugger counts them, from 1.
    fn row_and_column(&self, place: &Value) -> Result<(usize, Option<usize>), String> {
        let editor = self.editor.borrow();
        let from_1 = |name: &str, first: usize| {
            (number(place, name)? + 1)
                .checked_sub(first)
                .filter(|&it| it > 0)
        };
        let row = from_1("line", editor.first_row).ok_or("the breakpoint has no line")?;
        Ok((row, from_1("column", editor.first_column)))
    }

    fn target_in(
        &mut self,
        source: &Value,
        breakpoint: &Value,
        machine: &Machine,
    ) -> Result<Target, String> {
        let (row, column) = self.row_and_column(breakpoint)?;
        let (origin, debugger) = (self.origin_of(source)?, self.debugger());
        Ok(match origin {
            Origin::File(name) => Target::Line(Line::Written(name, row, column)),
            Origin::Listing => {
                let listing = debugger.listing(machine);
                let (number, _) = listing.get(row - 1).ok_or("the program has no such line")?;
                let starts_before = |spot: &_| Some(debugger.columns(*spot).start) < column;
                let statement = debugger.spots(row - 1).iter().rposition(starts_before);
                Target::Line(Line::Numbered(*number, statement))
            }
            Origin::Disassembly(start) => {
                let lines = debugger.disassemble(start, super::stack::DISASSEMBLED, machine);
                Target::Code(
                    lines
                        .get(row - 1)
                        .ok_or("no instruction is there")?
                        .address
                        .to_string(),
                )
            }
        })
    }

    pub(super) fn breakpoint_locations(&mut self, arguments: &Value, machine: &Machine) -> Value {
        let (Ok(origin), Ok((first, _))) = (
            self.origin_of(&arguments["source"]),
            self.row_and_column(arguments),
        ) else {
            return json!({"breakpoints": []});
        };
        let last = self
            .row_and_column(&json!({"line": arguments["endLine"]}))
            .map_or(first, |(row, _)| row);
        let debugger = self.debugger();
        let mut places = Vec::new();
        match origin {
            Origin::File(name) => {
                let positions = debugger.positions_in(&name).into_iter();
                places.extend(positions.map(|it| (it.location.row, it.columns)));
            }
            Origin::Listing => {
                let spots =
                    (0..debugger.listing(machine).len()).flat_map(|line| debugger.spots(line));
                places.extend(spots.map(|spot| {
                    (
                        spot.line + 1,
                        Some(super::stack::from_1(debugger.columns(spot))),
                    )
                }));
            }
            Origin::Disassembly(_) => {}
        }
        places.retain(|(row, _)| (first..=last).contains(row));
        let places: Vec<_> = places
            .into_iter()
            .map(|(row, columns)| self.place(row, columns))
            .collect();
        json!({"breakpoints": places})
    }

    pub(super) fn data_breakpoint_info(arguments: &Value) -> Answer {
        Ok(match Self::full_name(arguments)? {
            Some(name) => {
                json!({"dataId": name, "description": name, "accessTypes": ["write"], "canPersist": true})
            }
            None => {
                json!({"dataId": null, "description": "only a variable, an array or an element can be watched"})
            }
        })
    }
}
