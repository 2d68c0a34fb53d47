//! Taking out of a program what the machine only skips.

use std::collections::HashSet;

use super::keyword;
use super::program::{Line, Program};
use super::token::Token;

impl Program {
    /// Without remarks and blanks. A remark that a line mentions stays, empty, so every line
    /// number keeps its meaning.
    pub fn stripped(&self) -> Self {
        let mentioned: HashSet<u16> = self.lines.iter().flat_map(Line::references).collect();
        let lines = self.lines.iter().filter_map(|line| {
            let body = strip(line, mentioned.contains(&line.number));
            let number = line.number;
            (!body.is_empty()).then_some(Line { number, body })
        });
        Self {
            lines: lines.collect(),
        }
    }
}

fn strip(line: &Line, is_needed: bool) -> Vec<u8> {
    let mut kept: Vec<_> = line.tokens().filter(|it| it.1 != Token::Blank).collect();
    let is_remark = |token| matches!(token, Token::Keyword(name) if keyword::starts_remark(name));
    if let Some(remark) = kept.iter().position(|it| is_remark(it.1)) {
        let code = kept[..remark].iter().rposition(|it| it.1 != Token::Colon);
        let stays = match code.map(|last| kept[last].1) {
            None => is_needed,
            Some(Token::Keyword("THEN" | "ELSE")) => true,
            // A `REM` in the middle of a statement is a fault, which must remain one.
            Some(_) => code == Some(remark - 1) && kept[remark].1 == Token::Keyword("REM"),
        };
        kept.truncate(if stays {
            remark + 1
        } else {
            code.map_or(0, |last| last + 1)
        });
    }
    if kept.is_empty() && is_needed {
        return line.body.clone();
    }
    let bytes = kept.into_iter().flat_map(|(place, _)| &line.body[place]);
    bytes.copied().collect()
}
