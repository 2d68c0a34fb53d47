//! What the debugger sees, as text for a terminal.

use std::fmt::Write;

use super::breakpoint::Trigger;
use super::outline::Spot;
use super::view::Level;
use super::{Debugger, Stop};
use crate::drive::script::Line;
use crate::drive::{Activity, Machine, Variable, WatchedName};

const VALUES_IN_A_ROW: u16 = 16;
/// Before the chosen line, and after it.
const LINES_AROUND: usize = 5;

/// As in `b(8,8)`, with the highest subscripts.
pub(crate) fn dimensioned(name: &str, variable: &Variable) -> String {
    let highest: Vec<_> = variable
        .sizes
        .iter()
        .map(|size| (size - 1).to_string())
        .collect();
    format!("{name}({})", highest.join(","))
}

/// A row for each value of all subscripts but the last, with the columns lined up.
fn array_text(name: &str, array: &Variable, machine: &Machine) -> String {
    let Some((&last_size, sizes)) = array.sizes.split_last() else {
        return format!("{name} = {}\n", array.value(&[], machine).literal());
    };
    let mut starts = vec![Vec::new()];
    for &size in sizes {
        let longer = |start: Vec<u16>| (0..size).map(move |it| [&start[..], &[it]].concat());
        starts = starts.into_iter().flat_map(longer).collect();
    }
    let mut rows = Vec::new();
    for start in starts {
        let before: String = start.iter().map(|it| format!("{it},")).collect();
        for first in (0..last_size).step_by(VALUES_IN_A_ROW.into()) {
            let last = (last_size - 1).min(first.saturating_add(VALUES_IN_A_ROW - 1));
            let value = |it| {
                array
                    .value(&[&start[..], &[it]].concat(), machine)
                    .literal()
            };
            let values: Vec<String> = (first..=last).map(value).collect();
            rows.push((format!("{name}({before}{first}..{last})"), values));
        }
    }
    let widest =
        |texts: &mut dyn Iterator<Item = &String>| texts.map(|it| it.chars().count()).max();
    let name_width = widest(&mut rows.iter().map(|row| &row.0)).unwrap_or(0);
    let width = widest(&mut rows.iter().flat_map(|row| &row.1))
        .filter(|&it| it <= 12)
        .unwrap_or(0);
    let mut text = String::new();
    for (name, values) in rows {
        let values: Vec<_> = values
            .iter()
            .map(|value| format!("{value:>width$}"))
            .collect();
        let _ = writeln!(text, "{name:name_width$} = {}", values.join(" "));
    }
    text
}

impl Stop {
    /// None where the place says it all.
    pub fn text(&self) -> Option<String> {
        Some(match self {
            Self::Step | Self::Breakpoint(0) => return None,
            Self::Breakpoint(number) => format!("breakpoint {number}"),
            Self::Change(_, text) | Self::Error(text) => text.clone(),
            Self::Ended => "the program has ended".into(),
            Self::Waiting => "the program waits for a key".into(),
            Self::Paused => "paused".into(),
            Self::Beginning => "this is as far back as the history goes".into(),
            Self::OutOfTime => "the time is up".into(),
            Self::Failed(error) => error.to_string(),
        })
    }
}

impl Debugger {
    /// Every variable and array, or those that have this name.
    pub(super) fn variables_text(
        &mut self,
        wanted: Option<&str>,
        machine: &Machine,
    ) -> Result<String, String> {
        let mut all = self.variables(machine);
        if let Some(wanted) = wanted {
            let name = WatchedName::parse(wanted, machine)?;
            all.retain(|(_, variable)| variable.letters.eq_ignore_ascii_case(name.letters()));
            if all.is_empty() {
                return Err(format!("the program has not set {wanted}"));
            }
        }
        Ok(all
            .iter()
            .map(|(name, variable)| array_text(name, variable, machine))
            .collect())
    }

    pub(super) fn history_text(&self, machine: &Machine) -> String {
        let seconds = (machine.cpc.now() - self.history.start()).seconds();
        let megabytes = self.history.size().div_ceil(1 << 20);
        format!("the past goes back {seconds:.2} s, and takes {megabytes} MB\n")
    }

    fn placed(&self, level: &Level, text: &str, machine: &Machine) -> String {
        match self.position(level, machine) {
            Some(position) => format!("{}: {text}", position.location),
            None => text.into(),
        }
    }

    /// Its whole line, and under that a mark if the line has other statements.
    pub(super) fn marked(&self, spot: Spot, before: &str) -> String {
        let mut text = format!("{before}{}\n", self.outline.line_text(spot.line));
        if self.outline.statements(spot.line).len() > 1 {
            let columns = self.outline.columns(spot);
            let indent = " ".repeat(before.chars().count() + columns.start);
            let _ = writeln!(text, "{indent}{}", "^".repeat(columns.len().max(1)));
        }
        text
    }

    /// The next statement or instruction. With `is_whole`, also all that it is inside.
    pub fn where_text(&mut self, is_whole: bool, machine: &Machine) -> String {
        let mut levels = self.levels(machine).into_iter();
        let mut text = match levels.next() {
            Some(level @ Level::Statement(spot)) => {
                self.marked(spot, &self.placed(&level, "", machine))
            }
            Some(level) => self.placed(&level, &self.title(&level, machine), machine) + "\n",
            None => match (machine.error(), machine.activity()) {
                (Some(error), _) => format!("BASIC is at its prompt, after {error}\n"),
                (_, Activity::AtPrompt) => "BASIC is at its prompt\n".into(),
                _ => format!(
                    "no BASIC line runs, and the processor is at &{:04X}, in the ROMs' code\n",
                    machine.cpc.cpu().pc
                ),
            },
        };
        for level in levels.filter(|_| is_whole) {
            let relation = match level {
                Level::Code(_) | Level::Statement(_) => "called from",
                Level::Interrupted(_) => "an event before",
                Level::Loop(..) => "in the loop",
            };
            let _ = writeln!(
                text,
                "  {relation} {}",
                self.placed(&level, &self.title(&level, machine), machine)
            );
        }
        text
    }

    /// The lines around one, or around the running one, which is marked.
    pub(super) fn list_text(
        &mut self,
        around: Option<&Line>,
        machine: &Machine,
    ) -> Result<String, String> {
        let running = self.spot(machine).map(|spot| spot.line);
        let number = match around {
            Some(&Line::Numbered(number, _)) => Some(number),
            Some(line) => match self.line_trigger(line)?.0 {
                Trigger::Lines(targets) => Some(targets[0].number),
                _ => return Err(format!("{line} is machine code, which `disassemble` shows")),
            },
            None => None,
        };
        let lines = self.outline.lines();
        let chosen = number.map(|number| lines.partition_point(|line| line.number < number));
        let chosen = chosen.or(running).unwrap_or(0);
        let shown = chosen.saturating_sub(LINES_AROUND)..lines.len().min(chosen + LINES_AROUND + 1);
        let row = |line| {
            let mark = if running == Some(line) { '>' } else { ' ' };
            format!("{mark} {}\n", self.outline.line_text(line))
        };
        Ok(shown.map(row).collect())
    }

    pub(super) fn disassembly_text(
        &mut self,
        from: Option<&str>,
        count: usize,
        machine: &Machine,
    ) -> Result<String, String> {
        let address = match (from, self.levels(machine).first()) {
            (Some(text), _) => self.address(text)?,
            (None, Some(&Level::Code(address))) => address,
            (None, _) => return Err("no machine code of the program runs: give an address".into()),
        };
        let mut text = String::new();
        for line in self.disassemble(address, count, machine) {
            if let Some(label) = &line.label {
                let _ = writeln!(text, "{label}:");
            }
            let mut row = format!(
                "&{:04X}  {:11}  {}",
                line.address,
                line.instruction.hexadecimal(),
                line.instruction.text
            );
            if let Some(location) = line.location {
                row = format!("{row:44}; {location}");
            }
            let _ = writeln!(text, "{row}");
        }
        Ok(text)
    }
}
