//! Writing the `SYMBOL` statements that define characters.

/// As many as `LIST` can show on a line.
const SYMBOLS_PER_LINE: usize = 5;

/// Lines with no numbers, from each character's code and its rows.
pub(crate) fn symbol_lines(characters: &[(u8, [u8; 8])]) -> Vec<String> {
    let statement = |(code, rows): &(u8, [u8; 8])| {
        format!(
            "SYMBOL {code},{}",
            rows.map(|row| row.to_string()).join(",")
        )
    };
    let statements: Vec<String> = characters.iter().map(statement).collect();
    statements
        .chunks(SYMBOLS_PER_LINE)
        .map(|line| line.join(":"))
        .collect()
}
