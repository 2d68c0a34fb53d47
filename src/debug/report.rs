//! What the debugger sees, as text for a terminal and for the window.

use std::fmt::Write;

use super::outline::Spot;
use super::view::{Level, flags, register_pairs};
use super::{Debugger, Stop};
use crate::basic::syntax::Statement;
use crate::drive::script::Line;
use crate::drive::{Activity, Machine, Variable, WatchedName};

use super::breakpoint::Trigger;

const VALUES_IN_A_ROW: u16 = 16;
/// Before the chosen line, and after it.
const LINES_AROUND: usize = 5;
const PANEL_WIDTH: usize = 88;
const PANEL_ROWS: usize = 5;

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

pub(super) fn registers_text(machine: &Machine) -> String {
    let cpu = machine.cpc.cpu();
    let pairs = register_pairs(cpu).map(|(name, value)| format!("{name}={value:04X}"));
    let interrupts = if cpu.iff1 { "enabled" } else { "disabled" };
    format!(
        "{}\n{} I={:02X} R={:02X}\nflags: {}; interrupts: {interrupts}, mode {}\n",
        pairs[..8].join(" "),
        pairs[8..].join(" "),
        cpu.i,
        cpu.r(),
        flags(cpu),
        cpu.interrupt_mode,
    )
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
    fn marked(&self, spot: Spot, before: &str) -> String {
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

    /// For the window: the running line, and the plain variables with that line's own first.
    pub fn panel(&mut self, machine: &Machine) -> Vec<String> {
        let levels = self.levels(machine);
        let mut rows = Vec::new();
        if let Some(level @ Level::Code(_)) = levels.first() {
            rows.push(self.title(level, machine));
            rows.extend(registers_text(machine).lines().take(1).map(String::from));
        }
        let mut variables = self.variables(machine);
        if let Some(spot) = self.spot(machine) {
            rows.extend(self.panel_line(spot));
            let tree = self.outline.lines()[spot.line].parse(machine.model().basic());
            let used = tree.all_statements().flat_map(Statement::variables);
            let used: Vec<String> = used.map(|variable| variable.name.upper()).collect();
            variables.sort_by_key(|(_, variable)| !used.contains(&variable.letters));
        } else if rows.is_empty() {
            rows.push("No BASIC line is running".into());
        }
        let plain = variables
            .iter()
            .filter(|(_, variable)| variable.sizes.is_empty());
        let texts = plain.map(|(name, it)| format!("{name}={}", it.value(&[], machine).literal()));
        rows.extend(filled(texts, PANEL_ROWS - rows.len()));
        rows
    }

    /// The part of a line that fits, with a mark under the statement if the line has others.
    fn panel_line(&self, spot: Spot) -> Vec<String> {
        let (marked, start) = (self.marked(spot, ""), self.outline.columns(spot).start);
        let number = self.outline.lines()[spot.line].number.to_string().len();
        let skipped = start.saturating_sub(PANEL_WIDTH / 2);
        let shortened = |(index, row): (usize, &str)| -> String {
            let gap = match (skipped, index) {
                (0, _) => "",
                (_, 0) => " ...",
                _ => "    ",
            };
            row.chars()
                .take(number)
                .chain(gap.chars())
                .chain(row.chars().skip(number + skipped))
                .collect()
        };
        marked.lines().enumerate().map(shortened).collect()
    }
}

/// As many as fit in so many rows, and then how many do not.
fn filled(mut texts: impl Iterator<Item = String>, most_rows: usize) -> Vec<String> {
    const ROOM_FOR_COUNT: usize = 16;
    let mut rows = vec![String::new()];
    while let Some(text) = texts.next() {
        let is_last = rows.len() >= most_rows;
        let room = PANEL_WIDTH - if is_last { ROOM_FOR_COUNT } else { 0 };
        let row = rows.last_mut().expect("there is one from the start");
        if row.is_empty() || row.chars().count() + text.chars().count() <= room {
            *row += &format!("{text}  ");
        } else if is_last {
            *row += &format!("and {} more", 1 + texts.by_ref().count());
        } else {
            rows.push(format!("{text}  "));
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}
