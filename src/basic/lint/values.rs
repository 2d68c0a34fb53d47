//! Values that are wrong however the program runs: constants out of range, exact comparisons of
//! inexact results, and `READ` with nothing to read.

use std::ops::RangeInclusive;

use super::{Located, Subject};
use crate::basic::keyword::Keyword::{self, *};
use crate::basic::syntax::{Expression, Form, Operand, Verb};
use crate::source::Finding;

/// What an argument is, and the whole numbers that the machine takes for it.
type Argument = (&'static str, RangeInclusive<i32>);

const ADDRESS: Argument = ("an address", -32768..=65535);
const BYTE: Argument = ("a byte", 0..=255);
const CHANNELS: Argument = ("channel bits", 0..=255);
const CHARACTER: Argument = ("a character code", 0..=255);
const COLOUR: Argument = ("a colour", 0..=31);
const COORDINATE: Argument = ("a coordinate", -32768..=32767);
const ENVELOPE: Argument = ("an envelope", 0..=15);
const INK: Argument = ("an ink", 0..=15);
const KEY_NUMBER: Argument = ("a key number", 0..=79);
const LENGTH: Argument = ("a length", 0..=255);
const PERIOD: Argument = ("a time", 1..=255);
const POSITION: Argument = ("a position", 1..=255);
const SWITCH: Argument = ("a switch", 0..=1);
const TIMER: Argument = ("a timer", 0..=3);
const WINDOW: Argument = ("a window's stream", 0..=7);
const STREAM: Argument = ("a stream", 0..=9);
/// For a string, or a number that is not checked.
const ANY: Argument = ("", i32::MIN..=i32::MAX);

/// For each argument in turn. `tests/language/ranges.rs` holds these to the machine.
fn statement_arguments(verb: Verb) -> &'static [Argument] {
    match verb {
        Verb::Keyword(After | Every) => &[("a time", 0..=32767), TIMER],
        Verb::Keyword(Border) => &[COLOUR, COLOUR],
        Verb::Keyword(Call | Memory) => &[ADDRESS],
        Verb::Keyword(Clg | Fill | Paper) | Verb::Pair(Graphics, Paper) => &[INK],
        Verb::Keyword(Cursor) => &[SWITCH, SWITCH],
        Verb::Keyword(Draw | Drawr | Move | Mover | Plot | Plotr) => {
            &[COORDINATE, COORDINATE, INK, ("an ink mode", 0..=3)]
        }
        Verb::Keyword(Ent | Env) => &[("an envelope", 1..=15)],
        Verb::Keyword(Ink) => &[INK, COLOUR, COLOUR],
        Verb::Keyword(Load) => &[ANY, ADDRESS],
        Verb::Keyword(Locate | Window) => &[POSITION, POSITION, POSITION, POSITION],
        Verb::Keyword(Mask) => &[BYTE, SWITCH],
        Verb::Keyword(Mode) => &[("a mode", 0..=2)],
        Verb::Keyword(Out | Poke) => &[ADDRESS, BYTE],
        Verb::Keyword(Pen) | Verb::Pair(Graphics, Pen) => &[INK, SWITCH],
        Verb::Keyword(Release) => &[("channel bits", 0..=7)],
        Verb::Keyword(Sound) => &[
            CHANNELS,
            ("a tone period", 0..=4095),
            ("a duration", -32768..=32767),
            ("a volume", 0..=15),
            ENVELOPE,
            ENVELOPE,
            ("a noise period", 0..=31),
        ],
        Verb::Keyword(Symbol) => &[CHARACTER, BYTE, BYTE, BYTE, BYTE, BYTE, BYTE, BYTE, BYTE],
        Verb::Keyword(Width | Zone) => &[("a width", 1..=255)],
        Verb::Pair(Key, Def) => &[KEY_NUMBER, SWITCH, CHARACTER, CHARACTER, CHARACTER],
        Verb::Pair(Speed, Ink | Key) => &[PERIOD, PERIOD],
        Verb::Pair(Speed, Write) => &[("a speed", 0..=1)],
        Verb::Pair(Symbol, After) => &[("a character code", 0..=256)],
        Verb::Pair(Window, Swap) => &[WINDOW, WINDOW],
        _ => &[],
    }
}

fn function_arguments(function: Keyword) -> &'static [Argument] {
    match function {
        Bin | Hex => &[("a number", -32768..=65535), ("a width", 0..=16)],
        Chr => &[CHARACTER],
        Inkey => &[KEY_NUMBER],
        Inp | Peek | Unt => &[ADDRESS],
        Joy => &[("a joystick", 0..=1)],
        Left | Right => &[ANY, LENGTH],
        Mid => &[ANY, POSITION, LENGTH],
        Remain => &[TIMER],
        Space => &[LENGTH],
        StringOf => &[LENGTH, CHARACTER],
        _ => &[],
    }
}

pub(super) fn out_of_range(subject: &Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for located in subject.running() {
        let (verb, operands) = (located.statement.verb, &located.statement.operands);
        findings.extend(check_arguments(
            subject,
            located,
            verb,
            operands,
            statement_arguments(verb),
        ));
        located.statement.each_expression(&mut |expression| {
            if let Form::Function(function, operands) = &expression.form {
                let (verb, wanted) = (Verb::Keyword(*function), function_arguments(*function));
                findings.extend(check_arguments(subject, located, verb, operands, wanted));
            }
        });
    }
    findings
}

fn check_arguments(
    subject: &Subject,
    located: Located,
    verb: Verb,
    operands: &[Operand],
    wanted: &[Argument],
) -> Vec<Finding> {
    let stream = match verb {
        Verb::Keyword(Print | Write | Input | Line | List | Pos) => STREAM,
        _ => WINDOW,
    };
    let (mut findings, mut wanted) = (Vec::new(), wanted.iter());
    for operand in operands {
        let (expression, (what, range)) = match operand {
            Operand::Stream(expression) => (expression, &stream),
            Operand::Value(expression, _) if let Some(argument) = wanted.next() => {
                (expression, argument)
            }
            _ => {
                wanted.next();
                continue;
            }
        };
        // A minus sign before a tone envelope's number makes it repeat.
        let signed = |value: f64| {
            if verb == Verb::Keyword(Ent) {
                value.abs()
            } else {
                value
            }
        };
        let value = expression.constant().map(f64::round).map(signed);
        if let Some(value) = value.filter(|&value| !range.contains(&(value as i32))) {
            let (least, most) = (range.start(), range.end());
            let message =
                format!("{verb} takes {what} from {least} to {most}, and is given {value}");
            findings.push(subject.warning("range", located, &expression.bytes, message));
        }
    }
    findings
}

/// The function or the operator whose result this is, if its last digit is not to be relied on.
fn inexact_function(expression: &Expression) -> Option<Keyword> {
    match &expression.form {
        Form::Bracketed(inside) => inexact_function(inside),
        Form::Binary(Power, _) => Some(Power),
        Form::Function(function @ (Sqr | Sin | Cos | Tan | Atn | Exp | Log | Log10), _) => {
            Some(*function)
        }
        _ => None,
    }
}

pub(super) fn exact_comparisons(subject: &Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for located in subject.running() {
        located.statement.each_expression(&mut |expression| {
            if let Form::Binary(Equal | NotEqual, sides) = &expression.form
                && let Some(function) = sides.iter().find_map(inexact_function)
            {
                let message = format!(
                    "the last digit of {function} may be off, so this comparison may go either way"
                );
                let finding = subject.warning("inexact", located, &expression.bytes, message);
                findings
                    .push(finding.help("round the result, or test that the difference is small"));
            }
        });
    }
    findings
}

/// The first `READ` of a program that has no `DATA`.
pub(super) fn reads_without_data(subject: &Subject) -> Option<Finding> {
    if subject.has(|statement| statement.is(Data)) {
        return None;
    }
    let located = subject
        .running()
        .find(|located| located.statement.is(Read))?;
    let message = "the program has no DATA for this READ";
    Some(subject.warning("no-data", located, &located.statement.bytes, message))
}
