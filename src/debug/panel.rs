//! What the window shows of a stopped program, in the few rows of its border.

use super::Debugger;
use super::outline::Spot;
use super::registers::registers_text;
use super::view::Level;
use crate::basic::syntax::Statement;
use crate::drive::Machine;

const PANEL_WIDTH: usize = 88;
const PANEL_ROWS: usize = 5;

impl Debugger {
    /// The running line, and the plain variables with that line's own first.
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
