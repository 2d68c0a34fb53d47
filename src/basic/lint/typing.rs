//! Strings where numbers are needed and the reverse, and calls that fit no `DEF FN`.

use std::ops::Range;

use super::{Located, Subject};
use crate::basic::Version;
use crate::basic::keyword::Keyword;
use crate::basic::syntax::{Expression, Form, Name, Operand, Variable, Verb, signatures};
use crate::basic::types::Types;
use crate::source::{Finding, Severity};

pub(super) struct Typing {
    pub mismatches: Vec<Finding>,
    pub bad_calls: Vec<Finding>,
}

pub(super) fn check(subject: &Subject) -> Typing {
    let (mut mismatches, mut calls, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
    for &located in &subject.statements {
        let mut checker = Checker {
            subject,
            located,
            findings: Vec::new(),
            calls: Vec::new(),
        };
        checker.statement();
        definitions.extend(checker.definition());
        if located.is_known() {
            mismatches.extend(checker.findings);
            calls.extend(checker.calls);
        }
    }
    let fault = |call: &Call| call.fault(subject, &definitions);
    Typing {
        mismatches,
        bad_calls: calls.iter().filter_map(fault).collect(),
    }
}

fn mismatch(severity: Severity, span: Range<usize>, allowed: Types) -> Finding {
    let message = if allowed == Types::STRING {
        "type mismatch: this is a number, where a string is needed"
    } else {
        "type mismatch: this is a string, where a number is needed"
    };
    severity.of("type-mismatch", span, message)
}

/// Works out the types in one statement.
struct Checker<'a> {
    subject: &'a Subject<'a>,
    located: Located<'a>,
    findings: Vec<Finding>,
    calls: Vec<Call<'a>>,
}

impl<'a> Checker<'a> {
    fn statement(&mut self) {
        let statement = self.located.statement;
        // What is assigned to, or the function being defined, decides what its value may be.
        let target = match statement.operands.first() {
            Some(Operand::Assigned(variable, _)) if statement.is_assignment() => {
                self.types_of(&variable.name).convertible()
            }
            Some(Operand::Defined(name)) => self.types_of(name).convertible(),
            _ => Types::ANY,
        };
        for operand in &statement.operands {
            let found = self.operand(operand, target);
            if let (Verb::Bar, Operand::Value(argument, _), Types::STRING) =
                (statement.verb, operand, found)
                && self.subject.listing.version == Version::V1_0
            {
                let message =
                    "BASIC 1.0 cannot pass a string: put it in a variable, and pass `@name$`";
                self.report("model", &argument.bytes, message);
            }
        }
    }

    fn definition(&self) -> Option<Definition<'a>> {
        let statement = self.located.statement;
        let [Operand::Defined(name), rest @ ..] = &statement.operands[..] else {
            return None;
        };
        let parameters = rest.iter().filter_map(|operand| match operand {
            Operand::Parameter(name) => Some(self.types_of(name).convertible()),
            _ => None,
        });
        Some(Definition {
            name,
            parameters: parameters.collect(),
            is_faulty: !(self.findings.is_empty() && statement.faults.is_empty()),
        })
    }

    fn types_of(&self, name: &Name) -> Types {
        self.subject.defaults.at(name, self.located.line)
    }

    fn report(&mut self, code: &'static str, bytes: &Range<usize>, message: &str) {
        let span = self.subject.span(self.located, bytes);
        self.findings
            .push(self.located.severity().of(code, span, message));
    }

    fn require(&mut self, found: Types, allowed: Types, bytes: &Range<usize>) {
        if !found.overlaps(allowed) {
            let span = self.subject.span(self.located, bytes);
            self.findings
                .push(mismatch(self.located.severity(), span, allowed));
        }
    }

    /// A value must also be one of `target`.
    fn operand(&mut self, operand: &'a Operand, target: Types) -> Types {
        match operand {
            Operand::Value(expression, allowed) => self.value(expression, *allowed & target),
            Operand::Fragment(expression, allowed) => self.value(expression, *allowed),
            Operand::Stream(expression) => self.value(expression, Types::NUMBER),
            Operand::Assigned(variable, allowed) => {
                let found = self.variable(variable);
                self.require(found, *allowed, &variable.bytes);
                found
            }
            Operand::Dimensioned(variable) => self.variable(variable),
            _ => Types::ANY,
        }
    }

    fn variable(&mut self, variable: &'a Variable) -> Types {
        for subscript in &variable.subscripts {
            self.value(subscript, Types::NUMBER);
        }
        self.types_of(&variable.name)
    }

    fn value(&mut self, expression: &'a Expression, allowed: Types) -> Types {
        let bytes = &expression.bytes;
        let found = match &expression.form {
            Form::Integer(_) => Types::INTEGER,
            Form::Real(_) => Types::REAL,
            Form::String(_) => Types::STRING,
            Form::Line(_) => Types::NUMBER,
            Form::Variable(variable) => self.variable(variable),
            Form::Address(variable) => {
                self.variable(variable);
                Types::NUMBER
            }
            Form::Bracketed(inside) | Form::Unary(Keyword::Plus, inside) => {
                self.value(inside, Types::ANY)
            }
            Form::Unary(_, inside) => {
                self.value(inside, Types::NUMBER);
                Types::NUMBER
            }
            Form::Binary(operator, sides) => self.binary(*operator, sides),
            Form::Function(keyword, arguments) => self.function(*keyword, arguments, bytes),
            Form::Call(name, arguments) => self.call(name, arguments, bytes),
        };
        self.require(found, allowed, bytes);
        found
    }

    fn binary(&mut self, operator: Keyword, [left, right]: &'a [Expression; 2]) -> Types {
        use Keyword::*;
        let first = self.value(left, Types::ANY);
        let both = if operator == Plus || operator.is_comparison() {
            first.convertible()
        } else {
            Types::NUMBER
        };
        let earlier_findings = self.findings.len();
        self.require(first, both, &left.bytes);
        let second = self.value(right, both);
        match operator {
            // One mismatch is enough.
            _ if self.findings.len() > earlier_findings => Types::ANY,
            Plus => both & second.convertible(),
            Minus | Times => Types::NUMBER,
            Divide | Power => Types::REAL,
            _ => Types::INTEGER,
        }
    }

    fn function(
        &mut self,
        keyword: Keyword,
        arguments: &'a [Operand],
        bytes: &Range<usize>,
    ) -> Types {
        let given = arguments
            .iter()
            .map(|it| self.operand(it, Types::ANY).convertible());
        match (keyword, &given.collect::<Vec<_>>()[..]) {
            (Keyword::Instr, [Types::NUMBER, _] | [Types::STRING, _, _]) => {
                let message = "INSTR takes two strings, with or without a number before them";
                self.report("argument-count", bytes, message);
            }
            (Keyword::Max | Keyword::Min, &[only]) => return only,
            (Keyword::Max | Keyword::Min, &[first, ..]) => {
                self.require(first, Types::NUMBER, bytes)
            }
            _ => {}
        }
        signatures::function(keyword).map_or(Types::ANY, |(_, result)| result)
    }

    fn call(&mut self, name: &'a Name, arguments: &'a [Expression], bytes: &Range<usize>) -> Types {
        let (subject, located) = (self.subject, self.located);
        let typed =
            |it: &'a Expression| (self.value(it, Types::ANY), subject.span(located, &it.bytes));
        let arguments = arguments.iter().map(typed).collect();
        self.calls.push(Call {
            name,
            span: subject.span(located, bytes),
            arguments,
            severity: located.severity(),
        });
        self.types_of(name)
    }
}

struct Definition<'a> {
    name: &'a Name,
    parameters: Vec<Types>,
    is_faulty: bool,
}

struct Call<'a> {
    name: &'a Name,
    span: Range<usize>,
    arguments: Vec<(Types, Range<usize>)>,
    severity: Severity,
}

impl Call<'_> {
    /// None if it fits any definition of its name.
    fn fault(&self, subject: &Subject, definitions: &[Definition]) -> Option<Finding> {
        let is_meant = |it: &&Definition| subject.defaults.may_be_same(it.name, self.name);
        let faults = definitions
            .iter()
            .filter(is_meant)
            .map(|it| self.misfit(it));
        faults.reduce(Option::and).unwrap_or_else(|| {
            let message = format!("no DEF defines FN{}", self.name);
            Some(
                self.severity
                    .of("unknown-function", self.span.clone(), message),
            )
        })
    }

    fn misfit(&self, definition: &Definition) -> Option<Finding> {
        let (name, span) = (self.name, self.span.clone());
        let (wanted, given) = (definition.parameters.len(), self.arguments.len());
        if definition.is_faulty {
            let message =
                format!("the definition of FN{name} has a fault, which stops the program here");
            return Some(self.severity.of("syntax", span, message));
        }
        // With none wanted, the brackets are the next thing in a PRINT.
        if wanted != given && wanted > 0 {
            let message =
                format!("wrong number of arguments: FN{name} takes {wanted}, and is given {given}");
            return Some(self.severity.of("argument-count", span, message));
        }
        let mut pairs = definition.parameters.iter().zip(&self.arguments);
        let (allowed, (_, span)) = pairs.find(|(allowed, (given, _))| !allowed.overlaps(*given))?;
        Some(mismatch(self.severity, span.clone(), *allowed))
    }
}
