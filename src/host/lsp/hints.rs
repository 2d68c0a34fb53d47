//! Hover, signatures and completion.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::colouring::placed_tokens;
use super::index::{Index, Symbol, Use};
use super::workspace::View;
use super::{Answer, navigation, place};
use crate::basic::keyword::Keyword;
use crate::basic::syntax::signatures;
use crate::basic::token::Token;
use crate::basic::types::{Type, Types};

/// Plain text, as a user's own line may stand in it.
fn plain(text: String) -> Value {
    json!({"kind": "plaintext", "value": text})
}

fn type_names(types: Types) -> String {
    let names = Type::ALL.into_iter().zip(["integer", "real", "string"]);
    let names: Vec<&str> = names
        .filter(|it| types.overlaps(Types::only(it.0)))
        .map(|it| it.1)
        .collect();
    names.join(" or ")
}

pub(super) fn hover(view: &View, parameters: &Value) -> Answer {
    let (cursor, index) = (view.cursor(parameters), Index::of(view.program()));
    let here = index
        .at(view.file, cursor)
        .filter(|it| it.span.contains(&cursor));
    let of_symbol = here.map(|here| {
        let definition = index.definition(&here.symbol);
        let line = definition
            .map(|it| it.file.text[it.file.span_of_row(it.file.row(it.span.start))].trim());
        let what = match here.symbol {
            Symbol::Variable(_, types) => format!("{} variable", type_names(types)),
            Symbol::Array(_, types) => format!("{} array", type_names(types)),
            Symbol::Function(_, types) => format!("{} function", type_names(types)),
            Symbol::Line(number) => {
                navigation::title(view.program(), number).unwrap_or("line".into())
            }
            Symbol::Label(_) => "label".into(),
        };
        (
            here.span.clone(),
            format!("{}: {what}\n\n{}", here.text(), line.unwrap_or_default()),
        )
    });
    let found = of_symbol.or_else(|| {
        let (span, token) = placed_tokens(view)
            .into_iter()
            .find(|it| it.0.contains(&cursor))?;
        let text = match token {
            Token::Keyword(keyword) => {
                format!("{}\n\n{}", keyword.help().forms, keyword.help().description)
            }
            Token::Decimal(value) | Token::Hex(value) | Token::Binary(value) => {
                format!("{value}, &{value:X}, &X{value:b}")
            }
            _ => return None,
        };
        Some((span, text))
    });
    let Some((span, text)) = found else {
        return Ok(Value::Null);
    };
    let contents = plain(text.trim_end().into());
    Ok(json!({"contents": contents, "range": place::range(view.file, &span)}))
}

/// The line is half typed, so it is followed by its brackets and commas alone.
pub(super) fn signature(view: &View, parameters: &Value) -> Answer {
    let cursor = view.cursor(parameters);
    let line_start = view.file.span_of_row(view.file.row(cursor)).start;
    // The statement and each open bracket, with its keyword if it has one, and the commas since.
    let (mut open, mut previous): (Vec<(Option<Keyword>, usize)>, _) = (Vec::new(), None);
    let mut has_stream = false;
    for (_, token) in placed_tokens(view)
        .into_iter()
        .filter(|it| (line_start..cursor).contains(&it.0.start))
    {
        match (token, open.last_mut()) {
            (Token::Colon | Token::Keyword(Keyword::Then | Keyword::Else), _) => {
                (open, has_stream) = (Vec::new(), false)
            }
            (Token::Keyword(keyword), None)
                if keyword.starts_statement() && keyword != Keyword::Mid =>
            {
                open.push((Some(keyword), 0))
            }
            (Token::Char(b'(' | b'['), _) => {
                open.push((previous.filter(|&it| signatures::function(it).is_some()), 0))
            }
            (Token::Char(b')' | b']'), _) => drop(open.pop()),
            (Token::Char(b','), Some((_, commas))) => *commas += 1,
            (Token::Char(b'#'), _) => has_stream = true,
            _ => {}
        }
        previous = match token {
            Token::Keyword(keyword) => Some(keyword),
            _ => None,
        };
    }
    let Some((keyword, commas)) = open
        .iter()
        .rev()
        .find_map(|&(keyword, commas)| Some((keyword?, commas)))
    else {
        return Ok(Value::Null);
    };
    let help = keyword.help();
    let first_form = help.forms.split(" or ").next().unwrap_or_default();
    let arguments: Vec<Value> = argument_spans(first_form, has_stream)
        .map(|(start, end)| json!({"label": [start, end]}))
        .collect();
    let active = commas.min(arguments.len().saturating_sub(1));
    let signature =
        json!({"label": help.forms, "documentation": help.description, "parameters": arguments});
    Ok(json!({"signatures": [signature], "activeSignature": 0, "activeParameter": active}))
}

/// Where each word in lower case starts and ends in a keyword's form.
fn argument_spans(form: &str, has_stream: bool) -> impl Iterator<Item = (usize, usize)> {
    let mut start = 0;
    form.split(|it: char| !it.is_ascii_lowercase())
        .filter_map(move |word| {
            start += word.len() + 1;
            let is_argument = !word.is_empty() && (has_stream || word != "stream");
            is_argument.then_some((start - 1 - word.len(), start - 1))
        })
}

pub(super) fn completion(view: &View, parameters: &Value) -> Answer {
    // The protocol's numbers for kinds of item.
    const FUNCTION: u8 = 3;
    const VARIABLE: u8 = 6;
    const KEYWORD: u8 = 14;
    const REFERENCE: u8 = 18;
    const CONSTANT: u8 = 21;
    let (cursor, index) = (view.cursor(parameters), Index::of(view.program()));
    let is_in_text = |(span, token): &(std::ops::Range<usize>, Token)| match token {
        Token::Text([_, .., b'"']) => span.start < cursor && cursor < span.end,
        Token::Text(_) | Token::Raw(_) => span.start < cursor && cursor <= span.end,
        _ => false,
    };
    if placed_tokens(view).iter().any(is_in_text) {
        return Ok(json!([]));
    }
    let mut items: BTreeSet<(u8, String, String)> = BTreeSet::new();
    let is_being_typed =
        |it: &super::index::Occurrence| view.is_own(&it.file) && it.span.end == cursor;
    for it in index.all.iter().filter(|it| !is_being_typed(it)) {
        items.extend(match it.symbol {
            Symbol::Variable(..) => Some((VARIABLE, it.text().into(), "variable".into())),
            Symbol::Array(..) => Some((VARIABLE, it.text().into(), "array".into())),
            Symbol::Function(..) => Some((FUNCTION, format!("FN{}", it.text()), "function".into())),
            Symbol::Label(_) if it.kind == Use::Definition => {
                Some((REFERENCE, it.text().into(), "label".into()))
            }
            _ => None,
        });
    }
    for assembly in view.assemblies() {
        let symbols = assembly.symbols().into_iter().flatten();
        items.extend(symbols.map(|(name, value)| {
            (
                CONSTANT,
                format!("{}.{name}", assembly.stem),
                format!("&{value:X}"),
            )
        }));
    }
    let version = view.program().listing.version;
    let keywords = Keyword::ALL
        .iter()
        .filter(|it| it.is_word() && it.since() <= version);
    items.extend(keywords.map(|it| (KEYWORD, it.name().into(), it.help().forms.into())));
    // Editors do not agree on whether a point or a `$` is a part of a word.
    let typed = view.file.text[..cursor]
        .trim_end_matches(|it: char| it.is_ascii_alphanumeric() || "._$%".contains(it));
    let start = cursor
        - view.file.text[typed.len()..cursor]
            .trim_start_matches(|it: char| it.is_ascii_digit())
            .len();
    let item = |(kind, label, detail): (u8, String, String)| {
        let edit = place::edit(view.file, &(start..cursor), &label);
        json!({"textEdit": edit, "label": label, "kind": kind, "detail": detail})
    };
    Ok(items.into_iter().map(item).collect())
}
