//! The statements of a line as a run meets them, and which of them an `IF` chooses between.

use std::ops::Range;

use crate::basic::Version;
use crate::basic::keyword::Keyword;
use crate::basic::program::{Line, Program};
use crate::basic::syntax::{self, Name, Verb};
use crate::basic::token::Token;
use crate::basic::types::Type;
use crate::drive::letters_of;

/// A statement that does something: not a remark, `DATA`, or the nothing between two colons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Statement {
    /// In the line's body, from the byte after what ends the statement before.
    pub bytes: Range<usize>,
    pub verb: Verb,
    /// Where the variables that it sets are named.
    assigned: Vec<Range<usize>>,
    /// For an `IF`.
    pub choice: Option<Choice>,
    /// For a line number directly after `THEN` or `ELSE`.
    jump: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    /// Where the `THEN` or the `GOTO` that ends the condition is.
    pub then: usize,
    /// The statements directly after `THEN` and `ELSE`, by their order in the line.
    pub if_true: Option<usize>,
    pub if_false: Option<usize>,
}

pub(super) fn statements(line: &Line) -> Vec<Statement> {
    let mut all = Vec::new();
    // Both BASICs divide a line into statements in the same way.
    add_branch(&line.parse(Version::V1_1).statements, &mut all);
    all
}

/// Returns the index of the first, if no colon comes before it.
fn add_branch(branch: &[syntax::Statement], all: &mut Vec<Statement>) -> Option<usize> {
    let first = branch
        .first()
        .filter(|it| it.does_something() && !it.follows_colon);
    let first = first.map(|_| all.len());
    for statement in branch.iter().filter(|it| it.does_something()) {
        let index = all.len();
        let target = statement.references().first().map(|it| it.number);
        all.push(Statement {
            bytes: statement.start..statement.bytes.end,
            verb: statement.verb,
            assigned: statement.assigned().map(|it| it.bytes.clone()).collect(),
            choice: None,
            jump: target.filter(|_| statement.verb == Verb::Jump),
        });
        if let Some(branches) = &statement.branches {
            let if_true = add_branch(&branches.then, all);
            let if_false = add_branch(&branches.otherwise, all);
            all[index].choice = branches.then_at.map(|then| Choice {
                then,
                if_true,
                if_false,
            });
        }
    }
    first
}

/// Whether two lines have the same number and statements, whatever their blanks and remarks.
pub(super) fn are_alike(one: &Line, other: &Line) -> bool {
    // Words go by their spelling, as what is a keyword to BASIC 1.1 may be a name to 1.0.
    fn code(line: &Line) -> Vec<Result<String, Token<'_>>> {
        let tokens = line.tokens().map(|(_, token)| token);
        tokens
            .take_while(|token| !token.starts_remark())
            .filter(|token| !matches!(token, Token::Blank | Token::Colon))
            .map(|token| match token {
                Token::Keyword(keyword) => Ok(keyword.to_string()),
                Token::Name(name) => Ok(name.to_string().to_ascii_uppercase()),
                other => Err(other),
            })
            .collect()
    }
    one.number == other.number
        && code(one) == code(other)
        && statements(one).len() == statements(other).len()
}

/// Whether a name in a program may be this variable, or the array that this is an element of.
pub(crate) fn is_name_of(name: &Name, variable: &str) -> bool {
    letters_of(variable).eq_ignore_ascii_case(&name.letters)
        && (name.suffix == Some(Type::String)) == variable.contains('$')
}

/// A line as `LIST` shows it, with its number.
pub(crate) fn listed(line: &Line, version: Version) -> String {
    let lines = vec![line.clone()];
    Program { lines }.list(version).trim_end().into()
}

impl Statement {
    pub fn text(&self, line: &Line, version: Version) -> String {
        // A line number cannot be listed without the keyword before it.
        if let Some(number) = self.jump {
            return format!("GOTO {number}");
        }
        text_of(line, self.bytes.clone(), version)
    }

    /// The variables that it sets, with their subscripts as they are written.
    pub fn assigned_texts(&self, line: &Line, version: Version) -> impl Iterator<Item = String> {
        self.assigned
            .iter()
            .map(move |bytes| text_of(line, bytes.clone(), version))
    }

    pub fn calls_code(&self) -> bool {
        matches!(self.verb, Verb::Bar | Verb::Keyword(Keyword::Call))
    }
}

fn text_of(line: &Line, bytes: Range<usize>, version: Version) -> String {
    let body = line.body[bytes].to_vec();
    listed(&Line { number: 1, body }, version)[1..]
        .trim()
        .into()
}
