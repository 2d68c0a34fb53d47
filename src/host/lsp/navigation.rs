//! Going to a definition, finding references, and the outline.

use serde_json::{Value, json};

use super::index::{Index, Occurrence, Symbol, Use};
use super::workspace::View;
use super::{Answer, place};
use crate::basic::charset;
use crate::basic::token::Token;
use crate::project::listing::Compiled;

fn location(view: &View, occurrence: &Occurrence) -> Value {
    let range = place::range(&occurrence.file, &occurrence.span);
    json!({"uri": view.uri(&occurrence.file), "range": range})
}

pub(super) fn definition(view: &View, parameters: &Value) -> Answer {
    let index = Index::of(view.program());
    let here = index.at(view.file, view.cursor(parameters));
    let definition = here.and_then(|it| index.definition(&it.symbol));
    Ok(definition.map(|it| location(view, it)).into())
}

pub(super) fn references(view: &View, parameters: &Value) -> Answer {
    let wants_definition = parameters["context"]["includeDeclaration"] != false;
    let mut locations = Vec::new();
    for index in view.programs.iter().map(|it| Index::of(it)) {
        let here = index.at(view.file, view.cursor(parameters));
        for found in here.into_iter().flat_map(|it| index.uses(&it.symbol)) {
            let location = location(view, found);
            if (wants_definition || found.kind != Use::Definition) && !locations.contains(&location)
            {
                locations.push(location);
            }
        }
    }
    Ok(locations.into())
}

/// The remark that a numbered subroutine has in its first line, or alone in the line before.
pub(super) fn title(program: &Compiled, number: u16) -> Option<String> {
    let (lines, index) = (
        &program.listing.program.lines,
        program.listing.index_of(number)?,
    );
    let remark = |index: usize, must_be_alone: bool| {
        let mut tokens = lines[index]
            .tokens()
            .map(|it| it.1)
            .filter(|it| *it != Token::Blank);
        let position = tokens
            .position(Token::starts_remark)
            .filter(|&it| it == 0 || !must_be_alone);
        let Token::Raw(codes) = position.and(tokens.next())? else {
            return None;
        };
        let text = charset::to_text(codes);
        Some(text.trim_matches([' ', '*', '-', '=']).to_owned()).filter(|it| !it.is_empty())
    };
    remark(index, true)
        .or_else(|| remark(index.checked_sub(1)?, true))
        .or_else(|| remark(index, false))
}

/// The labels, the lines that a `GOSUB` calls, and the functions.
pub(super) fn outline(view: &View, _: &Value) -> Answer {
    // The protocol's numbers for kinds of symbol.
    const FUNCTION: u8 = 12;
    const KEY: u8 = 20;
    let index = Index::of(view.program());
    let called: Vec<&Symbol> = index
        .all
        .iter()
        .filter(|it| it.kind == Use::Call)
        .map(|it| &it.symbol)
        .collect();
    let mut definitions: Vec<&Occurrence> = index
        .all
        .iter()
        .filter(|it| it.kind == Use::Definition && view.is_own(&it.file))
        .collect();
    definitions.sort_by_key(|it| it.span.start);
    let entry = |it: &&Occurrence| {
        let is_called = called.contains(&&it.symbol);
        let (name, kind) = match it.symbol {
            Symbol::Label(_) => (it.text().into(), if is_called { FUNCTION } else { KEY }),
            Symbol::Function(..) => (format!("FN{}", it.text()), FUNCTION),
            Symbol::Line(number) if is_called => {
                let title = title(view.program(), number).map(|title| format!(" {title}"));
                (format!("{number}{}", title.unwrap_or_default()), FUNCTION)
            }
            _ => return None,
        };
        let row = view.file.span_of_row(view.file.row(it.span.start));
        let [range, selection] = [&row, &it.span].map(|span| place::range(view.file, span));
        Some(json!({"name": name, "kind": kind, "range": range, "selectionRange": selection}))
    };
    Ok(definitions.iter().filter_map(entry).collect())
}
