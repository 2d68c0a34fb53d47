//! Expressions, in 16-bit unsigned arithmetic with pasmo's precedence.
//!
//! pasmo binds prefix operators more loosely than `+`, so it reads `-1+2` as -3 and `high x+1`
//! as `high (x+1)`. Such expressions are refused: they need parentheses.

use super::Fallible;
use super::lexer::Token;
use super::symbols::Symbols;

/// `None` stands for a value that the first pass does not know yet.
pub type Value = Option<u16>;

const TRUE: u16 = 0xFFFF;
const DEEPEST_NESTING: usize = 64;

/// Binary operators, loosest first.
const LEVELS: [&[&str]; 7] = [
    &["||"],
    &["&&"],
    &["|", "or", "xor"],
    &["&", "and"],
    &[
        "=", "!=", "<", ">", "<=", ">=", "eq", "ne", "lt", "gt", "le", "ge",
    ],
    &["+", "-"],
    &["*", "/", "%", "mod", "<<", "shl", ">>", "shr"],
];
/// Where `-`, `~` and `!` may stand, and the level whose operators may follow a `-`.
const PREFIX_LEVEL: usize = 4;
const PRODUCT_LEVEL: usize = 6;

pub fn evaluate(tokens: &[Token], symbols: &Symbols, here: u16) -> Fallible<Value> {
    let mut parser = Parser {
        tokens,
        symbols,
        here,
        depth: 0,
    };
    let value = parser.conditional()?;
    match parser.tokens.first() {
        None => Ok(value),
        Some(token) => Err(format!(
            "unexpected {} after an expression",
            token.describe()
        )),
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    symbols: &'a Symbols,
    here: u16,
    depth: usize,
}

impl Parser<'_> {
    fn take(&mut self, words: &[&str]) -> Option<&'static str> {
        match self.tokens {
            [Token::Word(word), rest @ ..] if words.contains(word) => {
                self.tokens = rest;
                Some(word)
            }
            _ => None,
        }
    }

    fn expect(&mut self, word: &str) -> Fallible<()> {
        self.take(&[word])
            .map(drop)
            .ok_or(format!("`{word}` is missing"))
    }

    fn refuse_operators(&mut self, prefix: &str, from_level: usize) -> Fallible<()> {
        match LEVELS[from_level..]
            .iter()
            .find_map(|level| self.take(level))
        {
            Some(operator) => Err(format!(
                "`{prefix} x {operator} y` is ambiguous: add parentheses"
            )),
            None => Ok(()),
        }
    }

    fn conditional(&mut self) -> Fallible<Value> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err("the expression is nested too deeply".into());
        }
        let mut value = self.byte_selection()?;
        if self.take(&["?"]).is_some() {
            let if_true = self.conditional()?;
            self.expect(":")?;
            let if_false = self.conditional()?;
            value = value.and_then(|condition| if condition != 0 { if_true } else { if_false });
        }
        self.depth -= 1;
        Ok(value)
    }

    fn byte_selection(&mut self) -> Fallible<Value> {
        let Some(prefix) = self.take(&["high", "low"]) else {
            return self.binary(0);
        };
        let value = self.primary()?;
        self.refuse_operators(prefix, 0)?;
        Ok(value.map(|v| if prefix == "high" { v >> 8 } else { v & 0xFF }))
    }

    fn binary(&mut self, level: usize) -> Fallible<Value> {
        if level == LEVELS.len() {
            return self.primary();
        }
        if level == PREFIX_LEVEL
            && let Some(prefix) = self.take(&["-", "+", "~", "not", "!"])
        {
            return self.prefixed(prefix);
        }
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take(LEVELS[level]) {
            left = match (left, self.binary(level + 1)?) {
                (Some(left), Some(right)) => Some(apply(operator, left, right)?),
                _ => None,
            };
        }
        Ok(left)
    }

    fn prefixed(&mut self, prefix: &str) -> Fallible<Value> {
        let value = match prefix {
            "-" | "+" => self.binary(PRODUCT_LEVEL)?,
            _ => self.primary()?,
        };
        self.refuse_operators(prefix, PREFIX_LEVEL)?;
        Ok(value.map(|v| match prefix {
            "-" => v.wrapping_neg(),
            "+" => v,
            "!" => truth(v == 0),
            _ => !v,
        }))
    }

    fn primary(&mut self) -> Fallible<Value> {
        let Some((token, rest)) = self.tokens.split_first() else {
            return Err("a value is missing".into());
        };
        self.tokens = rest;
        match (token, rest) {
            (Token::Number(number), _) => Ok(Some(*number)),
            (Token::Text(text), _) if text.len() == 1 => Ok(Some(text[0].into())),
            (Token::Name(name), _) => self.symbols.value(name),
            (Token::Word("$"), _) => Ok(Some(self.here)),
            (Token::Word("defined"), [Token::Name(name), rest @ ..]) => {
                self.tokens = rest;
                Ok(Some(truth(self.symbols.is_defined(name))))
            }
            (Token::Word("("), _) => {
                let value = self.conditional()?;
                self.expect(")")?;
                Ok(value)
            }
            _ => Err(format!("expected a value, found {}", token.describe())),
        }
    }
}

fn truth(condition: bool) -> u16 {
    if condition { TRUE } else { 0 }
}

fn apply(operator: &str, left: u16, right: u16) -> Fallible<u16> {
    Ok(match operator {
        "||" => truth(left != 0 || right != 0),
        "&&" => truth(left != 0 && right != 0),
        "|" | "or" => left | right,
        "xor" => left ^ right,
        "&" | "and" => left & right,
        "=" | "eq" => truth(left == right),
        "!=" | "ne" => truth(left != right),
        "<" | "lt" => truth(left < right),
        ">" | "gt" => truth(left > right),
        "<=" | "le" => truth(left <= right),
        ">=" | "ge" => truth(left >= right),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).ok_or("division by zero")?,
        "%" | "mod" => left.checked_rem(right).ok_or("division by zero")?,
        "<<" | "shl" => left
            .checked_shl(right.into())
            .ok_or("shift of more than 15")?,
        _ => left
            .checked_shr(right.into())
            .ok_or("shift of more than 15")?,
    })
}

/// A byte operand: 0 to 255, or the negation or complement of one.
pub fn byte(value: Value) -> Fallible<u8> {
    match value.unwrap_or(0).to_le_bytes() {
        [low, 0 | 0xFF] => Ok(low),
        bytes => Err(format!(
            "{} does not fit in a byte",
            u16::from_le_bytes(bytes)
        )),
    }
}
