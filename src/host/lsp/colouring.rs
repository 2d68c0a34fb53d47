//! Semantic tokens, and swatches for the colours of `INK` and `BORDER`.

use std::ops::Range;

use serde_json::{Value, json};

use super::workspace::View;
use super::{Answer, place};
use crate::basic::class::Class;
use crate::basic::keyword::Keyword;
use crate::basic::syntax::Form;
use crate::basic::token::Token;
use crate::media::screen::{COLOURS, nearest_colour, rgb};

pub(super) const TYPES: [&str; 8] = [
    "keyword",
    "function",
    "operator",
    "variable",
    "number",
    "string",
    "comment",
    "namespace",
];

/// The tokens of the file in order, without its blanks. A label or an assembly symbol is the number
/// that it stands for, and what a directive has made is left out.
pub(super) fn placed_tokens<'a>(view: &'a View) -> Vec<(Range<usize>, Token<'a>)> {
    let (listing, map) = (&view.program().listing, &view.program().map);
    let mut all = Vec::new();
    for (line, origins) in listing.program.lines.iter().zip(&listing.origins) {
        let digits = origins.place.digits.clone();
        let own_number = map
            .is_copy(digits.start)
            .then_some((digits, Token::LineNumber(line.number)));
        let tokens = line
            .tokens()
            .map(|(bytes, token)| (origins.span(bytes), token));
        for (span, token) in own_number.into_iter().chain(tokens) {
            let (is_copy, (file, span)) = (map.is_copy(span.start), map.origin(span));
            if view.is_own(file)
                && token != Token::Blank
                && (is_copy || is_word(&file.text[span.clone()]))
            {
                all.push((span, token));
            }
        }
    }
    all.sort_by_key(|(span, _)| span.start);
    all.dedup_by_key(|(span, _)| span.start);
    all
}

fn is_word(text: &str) -> bool {
    text.bytes()
        .all(|it| it.is_ascii_alphanumeric() || b"._".contains(&it))
}

/// One of [`TYPES`]. Labels and line numbers pass for namespaces, as the protocol has nothing nearer.
fn type_name(class: Class) -> &'static str {
    match class {
        Class::Keyword => "keyword",
        Class::Function => "function",
        Class::Operator => "operator",
        Class::Variable => "variable",
        Class::Number => "number",
        Class::String => "string",
        Class::Comment => "comment",
        Class::Line => "namespace",
    }
}

pub(super) fn tokens(view: &View, _: &Value) -> Answer {
    let (file, mut typed, mut previous) = (view.file, Vec::new(), None::<(usize, Token)>);
    for (span, token) in placed_tokens(view) {
        let row = file.row(span.start);
        let before = previous.replace((row, token)).filter(|it| it.0 == row);
        if let Some(class) = Class::of(token, before.map(|it| it.1)) {
            typed.push((file.trimmed(span), type_name(class)));
        }
    }
    let labels = view
        .program()
        .labels
        .iter()
        .filter(|it| view.is_own(&it.file));
    typed.extend(labels.map(|it| (it.span.clone(), "namespace")));
    typed.sort_by_key(|(span, _)| span.start);
    // Each token is five numbers, and its place is given from the one before.
    let (mut data, mut last, mut done) = (Vec::new(), (0, 0), 0);
    for (span, name) in typed {
        let text = file.text[span.clone()]
            .split('\n')
            .next()
            .unwrap_or_default();
        if text.is_empty() || span.start < done {
            continue;
        }
        let (line, column) = place::coordinates(file, span.start);
        let across = if line == last.0 {
            column - last.1
        } else {
            column
        };
        let number = TYPES.iter().position(|it| *it == name).unwrap_or(0);
        data.extend([
            line - last.0,
            across,
            text.encode_utf16().count(),
            number,
            0,
        ]);
        (last, done) = ((line, column), span.end);
    }
    Ok(json!({"data": data}))
}

pub(super) fn colours(view: &View, _: &Value) -> Answer {
    let (listing, map) = (&view.program().listing, &view.program().map);
    let mut swatches = Vec::new();
    for (line, origins) in listing.program.lines.iter().zip(&listing.origins) {
        let tree = line.parse(listing.version);
        let statements = tree
            .all_statements()
            .filter(|it| it.is(Keyword::Ink) || it.is(Keyword::Border));
        for value in statements.flat_map(|it| it.values().skip(usize::from(it.is(Keyword::Ink)))) {
            let in_listing = origins.span(value.bytes.clone());
            let (file, span) = map.origin(in_listing.clone());
            if let Form::Integer(number) = value.form
                && let Ok(colour @ ..COLOURS) = u8::try_from(number)
                && map.is_copy(in_listing.start)
                && view.is_own(file)
            {
                let [red, green, blue] = rgb(colour).map(|level| f64::from(level) / 255.0);
                let colour = json!({"red": red, "green": green, "blue": blue, "alpha": 1});
                swatches.push(
                    json!({"range": place::range(file, &file.trimmed(span)), "color": colour}),
                );
            }
        }
    }
    Ok(swatches.into())
}

/// The number of the CPC's colour that is nearest to one that the user has picked.
pub(super) fn colour_as_text(_: &View, parameters: &Value) -> Answer {
    let level = |gun: &str| (parameters["color"][gun].as_f64().unwrap_or(0.0) * 255.0) as u8;
    Ok(json!([{"label": nearest_colour(["red", "green", "blue"].map(level)).to_string()}]))
}
