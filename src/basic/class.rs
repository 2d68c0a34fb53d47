//! What a token is, for an editor to colour it by.

use super::keyword::Keyword;
use super::syntax::signatures;
use super::token::Token;

#[derive(Clone, Copy)]
pub(crate) enum Class {
    Keyword,
    Function,
    Operator,
    Variable,
    Number,
    String,
    Comment,
    /// A line number, which may stand for a label.
    Line,
}

impl Class {
    /// None for blanks and punctuation. `previous` is the token before it in its line.
    pub fn of(token: Token, previous: Option<Token>) -> Option<Self> {
        Some(match token {
            _ if token.starts_remark() || previous.is_some_and(Token::starts_remark) => {
                Self::Comment
            }
            Token::Keyword(keyword) if signatures::function(keyword).is_some() => Self::Function,
            Token::Keyword(keyword) if keyword.is_word() => Self::Keyword,
            Token::Keyword(_) => Self::Operator,
            Token::Name(_) if previous == Some(Token::Keyword(Keyword::Function)) => Self::Function,
            Token::Bar(_) => Self::Function,
            Token::Name(_) => Self::Variable,
            Token::Decimal(_) | Token::Hex(_) | Token::Binary(_) | Token::Real(_) => Self::Number,
            Token::Text(_) | Token::Raw(_) => Self::String,
            Token::LineNumber(_) => Self::Line,
            _ => return None,
        })
    }
}
