//! The commands of a script that are the debugger's. `debug` obeys them.

use super::words::DEFAULT_TIMEOUT;
use super::{Line, Request, SyntaxError, Target, Words};

const MOST_INSTRUCTIONS: usize = 0x1_0000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Debugging {
    /// With the longest wait, in seconds.
    Until(Request, f64),
    /// The same. Only a script is held to it.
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

impl Debugging {
    /// `continue` with no time given.
    pub const CONTINUE: Self = Self::Continue(DEFAULT_TIMEOUT);

    pub fn goes_forwards(&self) -> bool {
        matches!(self, Self::Until(..) | Self::Continue(_) | Self::Step(_))
    }

    pub fn goes_back(&self) -> bool {
        matches!(
            self,
            Self::StepBack | Self::BackTo(_) | Self::BackToBreakpoint
        )
    }

    /// The rest of a command, after its first word. None if it is not the debugger's.
    pub(super) fn parse(verb: &str, words: &mut Words) -> Result<Option<Self>, SyntaxError> {
        Ok(Some(match verb {
            "until" => return until(words),
            "continue" => Self::Continue(words.timeout()?),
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
        DEFAULT_TIMEOUT
    } else {
        words.timeout()?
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
    fn a_place_may_have_any_number_of_colons() {
        let file = format!("a{}", ":1".repeat(200_000));
        let line = Line::Written(file.clone(), 2, Some(3));
        assert!(
            read(&format!("list {file}:2:3")) == Ok(Command::Debug(Debugging::List(Some(line))))
        );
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
