//! Going over the tree, and the questions that several passes ask of it.

use super::{Expression, Form, LineReference, LineTree, Operand, Statement, Variable, Verb};
use crate::basic::charset;
use crate::basic::keyword::Keyword;

/// Whether the machine can get to a statement, going by its line alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Runs,
    /// It is in the branch that a constant condition never takes.
    NeverChosen,
    /// It follows a jump.
    Skipped,
    /// It follows a broken `IF`, so nothing sure can be said of it.
    Doubtful,
    /// It follows an `ELSE` that has no `IF`, and is as good as a remark.
    Unread,
}

impl LineTree {
    /// Every statement, with those under an `IF`, in the order of the text.
    pub fn walk(&self) -> Vec<(&Statement, Reach)> {
        let mut all = Vec::new();
        walk(&self.statements, Reach::Runs, &mut all);
        all
    }

    /// The same, without their reach.
    pub fn all_statements(&self) -> impl Iterator<Item = &Statement> {
        self.walk().into_iter().map(|(statement, _)| statement)
    }

    /// Every line number that it mentions.
    pub fn references(&self) -> Vec<&LineReference> {
        let statements = self.all_statements();
        statements.flat_map(Statement::references).collect()
    }

    /// Whether the machine can go on from it to the next line.
    pub fn falls_through(&self) -> bool {
        !self.statements.iter().any(Statement::leaves)
    }
}

fn walk<'a>(statements: &'a [Statement], mut reach: Reach, all: &mut Vec<(&'a Statement, Reach)>) {
    for statement in statements {
        all.push((statement, reach));
        if let Some(branches) = &statement.branches {
            let [then, otherwise] = statement.reach_of_branches();
            walk(&branches.then, reach.max(then), all);
            walk(&branches.otherwise, reach.max(otherwise), all);
        }
        if statement.leaves() {
            reach = reach.max(Reach::Skipped);
        }
    }
}

impl Verb {
    /// Whether such a statement never goes on to the next.
    pub fn leaves(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Self::Jump | Self::Keyword(Goto | Resume | Run | End | New | Return)
        )
    }
}

impl Statement {
    pub fn is(&self, keyword: Keyword) -> bool {
        self.verb == Verb::Keyword(keyword)
    }

    pub fn is_assignment(&self) -> bool {
        self.verb == Verb::Assignment || self.is(Keyword::Let)
    }

    pub fn is_remark(&self) -> bool {
        matches!(self.verb, Verb::Keyword(keyword) if keyword.starts_remark())
    }

    /// Whether there is anything to run: not in a remark, `DATA`, or an `ELSE` that has no `IF`.
    pub fn does_something(&self) -> bool {
        !(self.is_remark() || self.is(Keyword::Data) || self.is(Keyword::Else))
    }

    /// Whether the machine never goes on to what follows it.
    pub fn leaves(&self) -> bool {
        match &self.branches {
            _ if self.is_broken => self.verb == Verb::Jump,
            Some(branches) => [&branches.then, &branches.otherwise]
                .iter()
                .all(|branch| branch.iter().any(Self::leaves)),
            None => self.verb.leaves(),
        }
    }

    fn reach_of_branches(&self) -> [Reach; 2] {
        match self.values().next().map(|condition| &condition.form) {
            _ if self.is(Keyword::Else) => [Reach::Unread; 2],
            _ if self.is_broken => [Reach::Doubtful; 2],
            Some(Form::Integer(0)) => [Reach::NeverChosen, Reach::Runs],
            Some(Form::Integer(_)) => [Reach::Runs, Reach::NeverChosen],
            _ => [Reach::Runs; 2],
        }
    }

    /// The operands that are plain expressions.
    pub fn values(&self) -> impl Iterator<Item = &Expression> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Value(expression, _) => Some(expression),
            _ => None,
        })
    }

    /// Whether it loads a program or a binary.
    pub fn loads_file(&self) -> bool {
        use Keyword::*;
        matches!(
            self.verb,
            Verb::Keyword(Load | Run | Chain | Merge) | Verb::Pair(Chain, Merge)
        )
    }

    /// Its first value as a file's name, in upper case and with no `!`, if that is between quotes.
    pub fn file_name(&self) -> Option<String> {
        let codes = self.values().next()?.literal()?;
        Some(charset::to_text(codes.strip_prefix(b"!").unwrap_or(codes)).to_ascii_uppercase())
    }

    /// The same, if it reads that file.
    pub fn opened_name(&self) -> Option<String> {
        self.file_name()
            .filter(|_| self.loads_file() || self.is(Keyword::Openin))
    }

    /// The variables that it sets.
    pub fn assigned(&self) -> impl Iterator<Item = &Variable> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Assigned(variable, _) => Some(variable),
            _ => None,
        })
    }

    /// Visits every expression in its operands, each before those inside it.
    pub fn each_expression<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        for operand in &self.operands {
            operand.each_expression(visit);
        }
    }

    /// Every variable that it reads or sets, in the order of the text.
    pub fn variables(&self) -> Vec<&Variable> {
        let mut variables: Vec<_> = self.assigned().collect();
        self.each_expression(&mut |expression| {
            if let Form::Variable(variable) | Form::Address(variable) = &expression.form {
                variables.push(variable);
            }
        });
        variables.sort_by_key(|variable| variable.bytes.start);
        variables
    }

    /// The line numbers in its operands.
    pub fn references(&self) -> Vec<&LineReference> {
        let mut references = Vec::new();
        for operand in &self.operands {
            operand.each_line_reference(&mut |reference| references.push(reference));
        }
        references
    }
}

impl Operand {
    fn each_expression<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        match self {
            Self::Value(expression, _)
            | Self::Fragment(expression, _)
            | Self::Stream(expression) => expression.each(visit),
            Self::Assigned(variable, _) | Self::Dimensioned(variable) => {
                each_of(&variable.subscripts, visit);
            }
            _ => {}
        }
    }

    pub(super) fn each_line_reference<'a>(&'a self, visit: &mut impl FnMut(&'a LineReference)) {
        if let Self::Line(reference) = self {
            visit(reference);
        }
        self.each_expression(&mut |expression| {
            if let Form::Line(reference) = &expression.form {
                visit(reference);
            }
        });
    }
}

fn each_of<'a>(expressions: &'a [Expression], visit: &mut impl FnMut(&'a Expression)) {
    for expression in expressions {
        expression.each(visit);
    }
}

impl Expression {
    /// Visits it, and then every expression inside it.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match &self.form {
            Form::Integer(_) | Form::Real(_) | Form::String(_) | Form::Line(_) => {}
            Form::Variable(variable) | Form::Address(variable) => {
                each_of(&variable.subscripts, visit);
            }
            Form::Bracketed(inside) | Form::Unary(_, inside) => inside.each(visit),
            Form::Binary(_, sides) => each_of(&sides[..], visit),
            Form::Function(_, arguments) => {
                for argument in arguments {
                    argument.each_expression(visit);
                }
            }
            Form::Call(_, arguments) => each_of(arguments, visit),
        }
    }

    /// Its value, if it is made of numbers, signs and the four operations alone.
    pub fn constant(&self) -> Option<f64> {
        let value = match &self.form {
            Form::Integer(value) => (*value).into(),
            Form::Real(value) => *value,
            Form::Bracketed(inside) | Form::Unary(Keyword::Plus, inside) => inside.constant()?,
            Form::Unary(Keyword::Minus, inside) => -inside.constant()?,
            Form::Binary(operator, sides) => {
                let (left, right) = (sides[0].constant()?, sides[1].constant()?);
                match operator {
                    Keyword::Plus => left + right,
                    Keyword::Minus => left - right,
                    Keyword::Times => left * right,
                    Keyword::Divide => left / right,
                    _ => return None,
                }
            }
            _ => return None,
        };
        value.is_finite().then_some(value)
    }

    /// Its codes, if it is one string between quotes.
    pub fn literal(&self) -> Option<&[u8]> {
        match &self.form {
            Form::String(codes) => Some(codes),
            _ => None,
        }
    }
}
