//! Working out a BASIC expression, with no effect on the machine.
//!
//! The machine's own BASIC does it, on a copy, so the result is what the program would get. The copy
//! may be anywhere: in `INPUT`, or in machine code. So it is given the processor of a machine that
//! is about to run a direct command, and that command is replaced.

use super::addresses::STACK_TOP;
use super::{Event, Machine, Routine, Value};
use crate::basic::Version;
use crate::basic::keyword::Keyword;
use crate::basic::listing::Listing;
use crate::basic::syntax::{self, Form, Name, Problem, signatures};
use crate::basic::types::{Type, Types};
use crate::cpc::{Key, Keys, Micros};

/// Where BASIC keeps a direct command.
const COMMAND: u16 = 0x40;
/// Enough for all but a garbage collection in BASIC 1.0.
const LONGEST_EVALUATION: Micros = Micros::from_millis(20_000);
/// Takes a string's value. No program is likely to have it.
const RESULT: &str = "gavial.result$";
const NO_BASIC: &str = "BASIC cannot work it out at this point";

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub text: String,
    tree: syntax::Expression,
    /// Commands that leave its value in the accumulator, and in [`RESULT`].
    as_number: Vec<u8>,
    as_string: Vec<u8>,
}

impl Expression {
    /// In that machine's BASIC, and with its codes for accents.
    pub fn for_machine(text: &str, machine: &Machine) -> Result<Self, String> {
        Self::parse(&machine.own_spelling(text), machine.model().basic())
    }

    pub fn parse(text: &str, version: Version) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            return Err("an expression is missing".into());
        }
        if let Some(code) = text.chars().find(|&it| it.is_control() && it != '\t') {
            return Err(format!("an expression cannot hold {code:?}"));
        }
        let tokenized = |command: String| {
            let listing = Listing::read(format!("1 {command}").as_bytes(), None, version);
            let fault = listing.findings.iter().find(|it| it.is_error());
            match (fault, &listing.program.lines[..]) {
                (None, [line]) => Ok(line.clone()),
                (Some(fault), _) => Err(format!("{text}: {}", fault.message)),
                _ => Err(format!("{text} is not an expression")),
            }
        };
        let assignment = tokenized(format!("{RESULT}={text}"))?;
        let statements = assignment.parse(version).statements;
        let mut faults = statements
            .iter()
            .flat_map(|it| &it.faults)
            .map(|it| &it.problem);
        let tree = match &statements[..] {
            [only] if !only.is_broken => only.values().next().cloned(),
            _ => None,
        };
        let tree = tree.ok_or_else(|| match faults.next() {
            Some(Problem::Expected(what)) => format!("{text}: expected {what}"),
            Some(Problem::Other(message)) => format!("{text}: {message}"),
            None => format!("{text} is not one expression"),
        })?;
        // A string may lack its closing quote.
        let quote = "\"".repeat(text.matches('"').count() % 2);
        Ok(Self {
            text: text.into(),
            tree,
            as_number: tokenized(format!("IF({text}{quote})THEN:END ELSE:END"))?.body,
            as_string: tokenized(format!("{RESULT}={text}{quote}:END"))?.body,
        })
    }
}

fn is_string(expression: &syntax::Expression, machine: &Machine) -> bool {
    let is_named_so = |name: &Name| match name.suffix {
        Some(suffix) => suffix == Type::String,
        None => {
            let initial = name.letters.bytes().next().unwrap_or_default();
            machine.default_type(initial) == Type::String
        }
    };
    match &expression.form {
        Form::String(_) => true,
        Form::Variable(variable) => is_named_so(&variable.name),
        Form::Call(name, _) => is_named_so(name),
        Form::Bracketed(inside) | Form::Unary(Keyword::Plus, inside) => is_string(inside, machine),
        Form::Binary(Keyword::Plus, sides) => is_string(&sides[0], machine),
        Form::Function(keyword, _) => {
            signatures::function(*keyword).is_some_and(|(_, result)| result == Types::STRING)
        }
        _ => false,
    }
}

/// It serves one machine, at any time of its run.
#[derive(Clone, Default)]
pub(crate) struct Evaluator {
    /// Made when it is first needed. None inside if the ROMs do not come to BASIC's prompt.
    at_command: Option<Option<Box<Machine>>>,
}

impl Evaluator {
    pub fn evaluate_text(&mut self, text: &str, machine: &Machine) -> Result<Value, String> {
        self.evaluate(&Expression::for_machine(text, machine)?, machine)
    }

    pub fn evaluate(
        &mut self,
        expression: &Expression,
        machine: &Machine,
    ) -> Result<Value, String> {
        if let Form::Integer(number) = expression.tree.form {
            return Ok(Value::Number(number.into()));
        }
        let explained = |fault: String| format!("{}: {fault}", expression.text);
        if is_string(&expression.tree, machine) {
            let copy = self
                .run(&expression.as_string, machine)
                .map_err(explained)?;
            return copy
                .variable(RESULT)
                .map_err(|_| explained(NO_BASIC.into()));
        }
        let copy = self
            .run(&expression.as_number, machine)
            .map_err(explained)?;
        let at = copy.addresses().accumulator;
        let kind = Type::of_size(copy.peek(at));
        Ok(copy.value_at(kind.ok_or_else(|| explained(NO_BASIC.into()))?, at + 1))
    }

    /// The name of a variable or an element, with each subscript worked out: `b(x+1)` gives `b(4)`.
    pub fn resolve(&mut self, name: &str, machine: &Machine) -> Result<String, String> {
        let Some((stem, rest)) = name.trim().split_once(['(', '[']) else {
            return Ok(name.trim().into());
        };
        let list = rest.strip_suffix([')', ']']);
        let list = list.ok_or_else(|| format!("{name}: its bracket is not closed"))?;
        let (mut depth, mut is_quoted) = (0, false);
        let ends_subscript = |character: char| {
            match character {
                '"' => is_quoted = !is_quoted,
                '(' | '[' if !is_quoted => depth += 1,
                ')' | ']' if !is_quoted => depth -= 1,
                _ => {}
            }
            character == ',' && depth == 0 && !is_quoted
        };
        let mut subscripts = Vec::new();
        for text in list
            .split(ends_subscript)
            .filter(|_| !list.trim().is_empty())
        {
            match self.evaluate_text(text, machine)? {
                Value::Number(number) => subscripts.push(number.round().to_string()),
                Value::Text(_) => return Err(format!("{name}: a subscript is a number")),
            }
        }
        Ok(format!("{}({})", stem.trim(), subscripts.join(",")))
    }

    /// A copy of the machine that has run the first statement of a command.
    fn run(&mut self, command: &[u8], machine: &Machine) -> Result<Machine, String> {
        let at_command = self.at_command.get_or_insert_with(|| at_command(machine));
        let at_command = at_command.as_deref().ok_or(NO_BASIC)?;
        let (mut copy, addresses) = (machine.unfollowed(), machine.addresses());
        copy.stop_at_statements();
        copy.observer = at_command.observer.clone();
        copy.observer.forget_printed();
        copy.cpc.hold(machine.cpc.keys().without(escape()));
        copy.cpc.take_processor_of(&at_command.cpc);
        let mut cpu = *copy.cpc.cpu();
        copy.poke(
            cpu.sp,
            at_command
                .cpc
                .ram()
                .get(cpu.sp.into()..STACK_TOP.into())
                .unwrap_or_default(),
        );
        // BASIC's text pointer is on the byte before the statement.
        cpu.hl = COMMAND - 1;
        copy.cpc.set_cpu(cpu);
        copy.poke(COMMAND, &[command, &[0, 0, 0]].concat());
        copy.poke(addresses.statement, &cpu.hl.to_le_bytes());
        copy.poke(addresses.current_line, &[0, 0]);
        copy.poke(addresses.error_handler, &[0, 0, 0]);

        let end = copy.cpc.now() + LONGEST_EVALUATION;
        let rest_of_command = COMMAND + 1..COMMAND + command.len() as u16;
        loop {
            match copy.run_to_event(end) {
                Some(Event::Statement) if rest_of_command.contains(&copy.statement_address()) => {
                    break;
                }
                Some(Event::Prompt) | None => {
                    return Err(copy
                        .error()
                        .map_or(NO_BASIC.into(), |it| it.message.clone()));
                }
                Some(_) => {}
            }
        }
        // BASIC goes on after an overflow or a division by zero, and only prints a message.
        match copy.printed().pop() {
            Some(warning) => Err(warning),
            None => Ok(copy),
        }
    }
}

fn escape() -> Keys {
    Key::named("ESC").into_iter().collect()
}

/// A copy that has been reset, and is about to run a direct command.
fn at_command(machine: &Machine) -> Option<Box<Machine>> {
    let mut copy = machine.unfollowed();
    copy.reset();
    copy.release();
    copy.perform(Routine::new().await_prompt().type_text("end"))
        .ok()?;
    copy.stop_at_statements();
    copy.cpc.hold(Keys::NONE.with(Key::RETURN));
    let end = copy.cpc.now() + LONGEST_EVALUATION;
    (copy.run_to_event(end)? == Event::Statement).then(|| Box::new(copy))
}
