//! Expressions and their types.

use super::names::{Call, Key, Type};
use super::parser::{CLOSE, COMMA, OPEN, Parsed, Parser};
use super::signatures;
use crate::basic::Version;
use crate::basic::token::Token;

const NOT: u8 = 4;
const COMPARISON: u8 = 5;
const NEGATION: u8 = 10;

/// The higher, the tighter it binds.
fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "XOR" => 1,
        "OR" => 2,
        "AND" => 3,
        "=" | "<>" | "<" | "<=" | ">" | ">=" => COMPARISON,
        "+" | "-" => 6,
        "MOD" => 7,
        "\\" => 8,
        "*" | "/" => 9,
        "^" => 11,
        _ => return None,
    })
}

/// What is done to a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Set,
}

impl Parser<'_> {
    pub fn number(&mut self) -> Parsed {
        self.typed(Type::Number).map(drop)
    }

    pub fn string(&mut self) -> Parsed {
        self.typed(Type::Text).map(drop)
    }

    /// An expression that should be of this type. Returns the type that it has.
    pub fn typed(&mut self, wanted: Type) -> Parsed<Type> {
        self.binding(0, wanted)
    }

    /// `found` is the type of what has been read from the token `first` on.
    pub fn check_type(&mut self, found: Type, wanted: Type, first: usize) {
        if found.clashes(wanted) {
            self.report("type-mismatch", self.span_from(first), wanted.mismatch());
        }
    }

    /// An expression whose operators all bind tighter than `least`.
    fn binding(&mut self, least: u8, wanted: Type) -> Parsed<Type> {
        let first = self.next;
        let mut left = self.operand()?;
        while let Some(Token::Keyword(operator)) = self.peek()
            && let Some(level) = precedence(operator).filter(|&level| level > least)
        {
            let takes_strings = level == COMPARISON || operator == "+";
            let both = if takes_strings { left } else { Type::Number };
            let faults = self.notes.findings.len();
            self.check_type(left, both, first);
            self.next += 1;
            let right = self.binding(level, both)?;
            left = match operator {
                // One mismatch is enough.
                _ if self.notes.findings.len() > faults => Type::Unknown,
                "+" if left == Type::Unknown => right,
                "+" => left,
                _ => Type::Number,
            };
        }
        self.check_type(left, wanted, first);
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Type> {
        if let Some(Token::Name(_)) = self.peek() {
            return self.variable(Access::Read);
        }
        let token = self.peek();
        self.next += 1;
        match token {
            Some(
                Token::Decimal(_)
                | Token::Hex(_)
                | Token::Binary(_)
                | Token::Real(_)
                | Token::LineNumber(_),
            ) => Ok(Type::Number),
            Some(Token::Text(_)) => Ok(Type::Text),
            Some(OPEN) => {
                let inside = self.typed(Type::Unknown)?;
                self.expect(CLOSE).map(|()| inside)
            }
            // What has the address can set the variable.
            Some(Token::Char(b'@')) => self.variable(Access::Set).map(|_| Type::Number),
            Some(Token::Keyword("+")) => self.operand(),
            Some(Token::Keyword("-")) => self.binding(NEGATION, Type::Number).map(|_| Type::Number),
            Some(Token::Keyword("NOT")) => self.binding(NOT, Type::Number).map(|_| Type::Number),
            Some(Token::Keyword("FN")) => self.user_function(),
            Some(Token::Keyword(name))
                if let Some((signature, result)) = signatures::function(name) =>
            {
                self.function(name, signature, result)
            }
            _ => {
                self.next -= 1;
                Err(self.expected("a value"))
            }
        }
    }

    fn function(&mut self, name: &str, signature: &str, result: Type) -> Parsed<Type> {
        if signature.is_empty() || (name == "RND" && self.peek() != Some(OPEN)) {
            return Ok(result);
        }
        let first = self.next - 1;
        self.expect(OPEN)?;
        if name == "DEC$" && self.version == Version::V1_0 && !self.eat(OPEN) {
            let message = "in BASIC 1.0, DEC$ only works with its opening bracket doubled";
            self.report("model", self.span_from(first), message);
        }
        let types = self.arguments(name, signature, true)?;
        self.expect(CLOSE)?;
        match (name, &types[..]) {
            ("INSTR", [Type::Number, _] | [Type::Text, _, _]) => {
                let message = "INSTR takes two strings, with or without a number before them";
                self.report("argument-count", self.span_from(first), message);
            }
            ("MAX" | "MIN", &[only]) => return Ok(only),
            ("MAX" | "MIN", &[one, ..]) => self.check_type(one, Type::Number, first),
            _ => {}
        }
        Ok(result)
    }

    fn user_function(&mut self) -> Parsed<Type> {
        let first = self.next - 1;
        let (name, mut arguments) = (self.name()?, Vec::new());
        if self.eat(OPEN) {
            self.list(|this| {
                let start = this.next;
                arguments.push((this.typed(Type::Unknown)?, this.span_from(start)));
                Ok(())
            })?;
            self.expect(CLOSE)?;
        }
        let span = self.span_from(first);
        self.notes.uses.calls.push(Call {
            key: Key::new(name),
            shown: name.to_string(),
            span,
            arguments,
            severity: self.severity,
        });
        Ok(self.type_of(name))
    }

    /// One or more, with commas between.
    pub fn list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        item(self)?;
        while self.eat(COMMA) {
            item(self)?;
        }
        Ok(())
    }

    /// Returns whether there are any. Round and square brackets are the same here.
    pub fn subscripts(&mut self) -> Parsed<bool> {
        let is_array = self.eat(OPEN) || self.eat(Token::Char(b'['));
        if is_array {
            self.list(Self::number)?;
            if !self.eat(Token::Char(b']')) {
                self.expect(CLOSE)?;
            }
        }
        Ok(is_array)
    }

    pub fn variable(&mut self, access: Access) -> Parsed<Type> {
        let (first, name) = (self.next, self.name()?);
        let key = (Key::new(name), self.subscripts()?);
        let is_parameter = !key.1 && self.parameters.contains(&key.0);
        if access == Access::Set {
            self.notes.uses.set.insert(key);
        } else if !is_parameter && !self.notes.uses.read.contains_key(&key) {
            let first_use = (name.to_string(), self.span_of(first));
            self.notes.uses.read.insert(key, first_use);
        }
        Ok(self.type_of(name))
    }
}
