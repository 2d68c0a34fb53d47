//! The ROMs' names as Rust constants, for `src/drive/snapshot`.

use super::assembler::Assembled;

/// A module with a `Symbol` for each name that every model's build of one ROM has.
pub fn module(name: &str, builds: &[&Assembled]) -> String {
    let mut text = format!(
        "#[allow(dead_code, non_upper_case_globals)]\npub(super) mod {name} {{\nuse super::Symbol;\n"
    );
    for symbol in builds[0].symbols.keys() {
        let values: Option<Vec<_>> = builds.iter().map(|it| it.symbols.get(symbol)).collect();
        let is_global = symbol
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_');
        if let Some(values) = values.filter(|_| is_global) {
            text += &format!("pub const r#{symbol}: Symbol = Symbol({values:?});\n");
        }
    }
    text + "}\n"
}
