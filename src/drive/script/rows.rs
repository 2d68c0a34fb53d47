//! Where two texts differ, and which row is most like a text.

const MOST_ROWS_SHOWN: usize = 25;

/// The row that comes closest to holding `text`, if half of that is right.
pub(super) fn nearest<'a>(rows: &'a [String], text: &str) -> Option<(usize, &'a str)> {
    const LONGEST: usize = 256;
    let sought: Vec<char> = text.to_lowercase().chars().take(LONGEST).collect();
    // The fewest edits that make the text some part of the row.
    let edits = |row: &str| {
        let mut costs: Vec<usize> = (0..=sought.len()).collect();
        let mut fewest = sought.len();
        for character in row.to_lowercase().chars() {
            let mut diagonal = 0;
            for (at, &wanted) in sought.iter().enumerate() {
                let replaced = diagonal + usize::from(wanted != character);
                diagonal = costs[at + 1];
                costs[at + 1] = replaced.min(diagonal + 1).min(costs[at] + 1);
            }
            fewest = fewest.min(costs[sought.len()]);
        }
        fewest
    };
    // Of two that are as close, the lower was more likely printed last.
    let costs = rows.iter().enumerate().rev();
    let (fewest, index) = costs
        .map(|(index, row)| (edits(row), index))
        .min_by_key(|it| it.0)?;
    (2 * fewest <= sought.len()).then(|| (index, rows[index].as_str()))
}

/// The rows that differ, each with its number, from 0.
pub(crate) fn unlike<'a>(one: &'a str, other: &'a str) -> Vec<(usize, &'a str, &'a str)> {
    let padded = |text: &'a str| text.split('\n').map(Some).chain(std::iter::repeat(None));
    let pairs = padded(one).zip(padded(other)).enumerate();
    pairs
        .take_while(|(_, pair)| *pair != (None, None))
        .map(|(index, (one, other))| (index, one.unwrap_or(""), other.unwrap_or("")))
        .filter(|(_, one, other)| one != other)
        .collect()
}

/// Each pair of rows, with marks under the characters that differ.
pub(crate) fn show(rows: &[(usize, &str, &str)]) -> String {
    let shown = rows.iter().take(MOST_ROWS_SHOWN).map(|(index, old, new)| {
        let [old_row, new_row] = [old, new].map(|row| row.chars().collect::<Vec<_>>());
        let mark = |at| {
            if old_row.get(at).unwrap_or(&' ') == new_row.get(at).unwrap_or(&' ') {
                ' '
            } else {
                '^'
            }
        };
        let marks: String = (0..old_row.len().max(new_row.len())).map(mark).collect();
        let (number, marks) = (index + 1, marks.trim_end());
        format!("{number:3} - {old}\n{number:3} + {new}\n      {marks}")
    });
    shown.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_row_is_the_one_that_a_slip_has_spoilt() {
        let rows = ["Your score", "Score: 11 points", "", "GAME OVER"].map(String::from);
        assert_eq!(nearest(&rows, "Score: 10"), Some((1, &*rows[1])));
        assert_eq!(nearest(&rows, "game over"), Some((3, &*rows[3])));
        assert_eq!(nearest(&rows, "Welcome back"), None);
    }

    #[test]
    fn rows_that_differ_are_marked_where_they_do() {
        let rows = unlike("same\nScore 10", "same\nScore 200\n\nmore");
        let shown =
            "  2 - Score 10\n  2 + Score 200\n            ^ ^\n  4 - \n  4 + more\n      ^^^^";
        assert_eq!(show(&rows), shown);
    }
}
