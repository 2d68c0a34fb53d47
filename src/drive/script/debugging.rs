//! The commands of a script that are the debugger's. `debug` obeys them.

use std::fmt;
use std::str::FromStr;

use super::{SyntaxError, Words};

const MOST_INSTRUCTIONS: usize = 0x1_0000;
const PLACES: &str = "a line is given as 120, as 120:2 for its second statement, or as main.bas:12";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Debugging {
    /// With the longest wait, in seconds.
    Until(Request, f64),
    Continue(f64),
    Step(Stride),
    StepBack,
    BackTo(Request),
    BackToBreakpoint,
    Break(Request),
    Breaks,
    /// The breakpoint with this number, or all.
    Delete(Option<usize>),
    /// One array, or all variables.
    Vars(Option<String>),
    Print(String),
    Where,
    History,
    List(Option<Line>),
    Registers,
    /// From an address or a label, or else from the next instruction; and how many.
    Disassemble(Option<String>, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    In,
    Over,
    Out,
}

/// Where to stop, as a user asks for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub target: Target,
    /// A BASIC expression.
    pub condition: Option<String>,
    pub hits: Option<HitRule>,
    /// A text to print in place of stopping, with expressions in braces.
    pub log: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Line(Line),
    /// A variable, an element, an array, an address or a label.
    Change(String),
    /// An address or a label.
    Code(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Line {
    /// With one of its statements, counted from 0.
    Numbered(u16, Option<usize>),
    /// A row of a listing or of an assembly source, and perhaps a column, both from 1.
    Written(String, usize, Option<usize>),
}

/// At which of the times that it is reached a breakpoint acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitRule {
    Only(usize),
    From(usize),
    Every(usize),
}

impl HitRule {
    pub fn allows(self, hit: usize) -> bool {
        match self {
            Self::Only(number) => hit == number,
            Self::From(number) => hit >= number,
            Self::Every(number) => hit.is_multiple_of(number),
        }
    }
}

impl FromStr for HitRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str =
            "a hit count is 5 for the fifth time, >=5 from then on, or %5 for every fifth";
        let text = text.replace(' ', "");
        let digits = text.trim_start_matches(['=', '>', '%']);
        let number: usize = digits.parse::<u32>().map_err(|_| FORMS)? as usize;
        match (&text[..text.len() - digits.len()], number) {
            (">", _) => Ok(Self::From(number + 1)),
            ("" | "=" | "==", 1..) => Ok(Self::Only(number)),
            (">=", 1..) => Ok(Self::From(number)),
            ("%", 1..) => Ok(Self::Every(number)),
            _ => Err(FORMS),
        }
    }
}

impl fmt::Display for HitRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Only(number) => write!(f, "{number}"),
            Self::From(number) => write!(f, ">={number}"),
            Self::Every(number) => write!(f, "%{number}"),
        }
    }
}

impl Line {
    fn parse(words: &mut Words) -> Result<Self, SyntaxError> {
        let text = if words.has_string() {
            words.string()?
        } else {
            words.word("a line")?.into()
        };
        Self::read(&text).ok_or_else(|| words.error(PLACES))
    }

    pub fn read(text: &str) -> Option<Self> {
        let Some((before, after)) = text.rsplit_once(':') else {
            return Some(Self::Numbered(text.parse().ok()?, None));
        };
        let count = after.parse::<usize>().ok().filter(|&it| it > 0)?;
        if before.bytes().all(|it| it.is_ascii_digit()) {
            return Some(Self::Numbered(before.parse().ok()?, Some(count - 1)));
        }
        match Self::read(before) {
            Some(Self::Written(file, row, None)) => Some(Self::Written(file, row, Some(count))),
            _ => Some(Self::Written(before.into(), count, None)),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbered(number, None) => write!(f, "{number}"),
            Self::Numbered(number, Some(statement)) => write!(f, "{number}:{}", statement + 1),
            Self::Written(file, row, None) => write!(f, "{file}:{row}"),
            Self::Written(file, row, Some(column)) => write!(f, "{file}:{row}:{column}"),
        }
    }
}

impl Target {
    /// None if no word for a target comes next.
    fn parse(words: &mut Words) -> Result<Option<Self>, SyntaxError> {
        Ok(Some(if words.take_alone("line") {
            Self::Line(Line::parse(words)?)
        } else if words.take_alone("change") {
            Self::Change(words.bracketed_word("a variable or an address")?.into())
        } else if words.take_alone("code") {
            Self::Code(words.word("an address or a label")?.into())
        } else {
            return Ok(None);
        }))
    }
}

impl From<Target> for Request {
    fn from(target: Target) -> Self {
        Self {
            target,
            condition: None,
            hits: None,
            log: None,
        }
    }
}

impl Request {
    fn with_hits(mut self, words: &mut Words) -> Result<Self, SyntaxError> {
        if words.take("hit") {
            let rule = words.word("a hit count")?.parse::<HitRule>();
            self.hits = Some(rule.map_err(|fault| words.error(fault))?);
        }
        Ok(self)
    }

    fn with_condition(mut self, words: &mut Words) -> Result<Self, SyntaxError> {
        if words.take("if") {
            self.condition = Some(words.expression()?.into());
        }
        Ok(self)
    }
}

/// As it would be typed.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.target {
            Target::Line(line) => write!(f, "line {line}")?,
            Target::Change(name) => write!(f, "change {name}")?,
            Target::Code(address) => write!(f, "code {address}")?,
        }
        if let Some(rule) = self.hits {
            write!(f, " hit {rule}")?;
        }
        if let Some(text) = &self.log {
            write!(f, " log {}", super::quoted(text))?;
        }
        match &self.condition {
            Some(condition) => write!(f, " if {condition}"),
            None => Ok(()),
        }
    }
}

impl Debugging {
    /// The rest of a command, after its first word. None if it is not the debugger's.
    pub(super) fn parse(verb: &str, words: &mut Words) -> Result<Option<Self>, SyntaxError> {
        Ok(Some(match verb {
            "until" => return until(words),
            "continue" => Self::Continue(words.patience()?),
            "step" if words.is_empty() => Self::Step(Stride::In),
            "step" => words
                .one_of(&[
                    ("in", Some(Stride::In)),
                    ("over", Some(Stride::Over)),
                    ("out", Some(Stride::Out)),
                    ("back", None),
                ])?
                .map_or(Self::StepBack, Self::Step),
            "back" => back(words)?,
            "break" => Self::Break(breakpoint(words)?),
            "breaks" => Self::Breaks,
            "delete" if words.is_empty() => Self::Delete(None),
            "delete" => {
                let number = words.number_from_1("a breakpoint's number", u32::MAX as usize)?;
                Self::Delete(Some(number))
            }
            "vars" if words.is_empty() => Self::Vars(None),
            "vars" => Self::Vars(Some(words.bracketed_word("an array")?.into())),
            "print" => Self::Print(words.expression()?.into()),
            "history" => Self::History,
            "where" => Self::Where,
            "list" if words.is_empty() => Self::List(None),
            "list" => Self::List(Some(Line::parse(words)?)),
            "registers" => Self::Registers,
            "disassemble" => disassemble(words)?,
            _ => return Ok(None),
        }))
    }
}

fn until(words: &mut Words) -> Result<Option<Debugging>, SyntaxError> {
    let Some(target) = Target::parse(words)? else {
        return Ok(None);
    };
    let request = Request::from(target).with_hits(words)?;
    let seconds = if words.has_word() {
        super::words::DEFAULT_PATIENCE
    } else {
        words.patience()?
    };
    Ok(Some(Debugging::Until(
        request.with_condition(words)?,
        seconds,
    )))
}

fn back(words: &mut Words) -> Result<Debugging, SyntaxError> {
    if words.is_empty() {
        return Ok(Debugging::StepBack);
    }
    match Target::parse(words)? {
        Some(target) => Ok(Debugging::BackTo(
            Request::from(target).with_condition(words)?,
        )),
        None if words.take("break") => Ok(Debugging::BackToBreakpoint),
        None => {
            words.word("")?;
            Err(words.error("one of these is wanted here: line change code break"))
        }
    }
}

fn breakpoint(words: &mut Words) -> Result<Request, SyntaxError> {
    let target = match Target::parse(words)? {
        Some(target) => target,
        None => Target::Line(Line::parse(words)?),
    };
    let mut request = Request::from(target).with_hits(words)?;
    if words.take("log") {
        request.log = Some(words.string()?);
    }
    request.with_condition(words)
}

fn disassemble(words: &mut Words) -> Result<Debugging, SyntaxError> {
    const USUAL_COUNT: usize = 10;
    if words.is_empty() {
        return Ok(Debugging::Disassemble(None, USUAL_COUNT));
    }
    let address = Some(words.word("an address")?.into());
    if words.is_empty() {
        return Ok(Debugging::Disassemble(address, USUAL_COUNT));
    }
    let count = words.number_from_1("the number of instructions", MOST_INSTRUCTIONS)?;
    Ok(Debugging::Disassemble(address, count))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Command, Reader};
    use super::*;

    fn read(line: &str) -> Result<Command, String> {
        let steps = Reader::read_all(line).map_err(|error| error.to_string())?;
        Ok(Command::clone(&steps[0].command))
    }

    #[test]
    fn a_request_reads_back_as_it_is_shown() {
        for text in [
            "line 120",
            "line 120:2 hit %3",
            "line lib/score.bas:7:12 if a$=\"if\"",
            "change b(x,y+1) log \"b is {b(x,y)}\" if x>2",
            "code scroll.loop hit >=4",
        ] {
            let Ok(Command::Debug(Debugging::Break(request))) = read(&format!("break {text}"))
            else {
                panic!("{text}");
            };
            assert_eq!(request.to_string(), text);
        }
        assert_eq!(read("break 120"), read("BREAK LINE 120"));
        assert_eq!(read("back"), read("step back"));
        let spaced = Target::Change("b( 1, 2 )".into());
        let until = Command::Debug(Debugging::Until(spaced.into(), 5.0));
        assert_eq!(read("until change b( 1, 2 ) 5"), Ok(until));
    }

    #[test]
    fn faults_have_their_column_and_cause() {
        for (line, fault) in [
            ("until line", "1:11: a line is missing"),
            ("until line 70000", "1:12: a line is given as 120"),
            ("break 10:0", "1:7: a line is given as 120"),
            ("break 10 hit 0", "1:14: a hit count is 5"),
            ("break 10 if", "1:12: an expression is missing"),
            ("print 1+", "1:7: 1+: expected a value"),
            ("print é+", "1:7: é+: expected"),
            ("print 1\0+2", "1:7: an expression cannot hold '\\0'"),
            ("back up", "1:6: one of these is wanted here: line change"),
            ("disassemble 0 0", "1:15: the number of instructions is"),
        ] {
            let found = read(line).unwrap_err();
            assert!(found.starts_with(fault), "{line}: {found}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(16),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_line_panics(
            line in "(until|break|back|step|print|vars|list|disassemble)( (line|change|code|hit|if|log|[0-9:&%>=]{1,6}|[a-z$(),\"é.:]{1,8})){0,6}"
        ) {
            if let Err(error) = Reader::read_all(&line) {
                prop_assert!(error.fault.column <= line.chars().count() + 1);
            }
        }
    }
}
