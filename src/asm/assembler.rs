//! The two passes: labels, directives, conditions and macros.

use super::expr::{self, Value};
use super::lexer::{Token, split_commas};
use super::source::{self, Line, ReadFile};
use super::symbols::{SymbolKind, Symbols};
use super::{Error, Fallible, encode, operand};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

const ADDRESS_SPACE: usize = 0x10000;
const DEEPEST_MACROS: usize = 32;
/// Stops runaway `rept`s and macros, far above any real program.
const MOST_STEPS: usize = 2_000_000;
const ENDLESS: &str = "the source expands without end";
/// In one line of a macro, whose arguments can grow at each call.
const MOST_TOKENS: usize = 10_000;
/// Later ones mostly follow from these.
const MOST_ERRORS: usize = 100;

#[derive(Debug)]
pub struct Assembled {
    /// The address of the first byte.
    pub origin: u16,
    /// From the lowest address written to the highest, with zeros in the gaps.
    pub bytes: Vec<u8>,
    /// Where it starts, if its `end` says.
    pub entry: Option<u16>,
    pub symbols: BTreeMap<String, u16>,
    /// How many bytes each source file gave, in order of first appearance.
    pub sizes: Vec<(String, usize)>,
    /// Where each instruction was written, in the order of the source.
    pub instructions: Vec<Written>,
}

#[derive(Debug)]
pub struct Written {
    pub address: u16,
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl Assembled {
    /// One `NAME EQU 0XXXXH` a line, which can itself be included.
    pub fn symbol_table(&self) -> String {
        self.symbols
            .iter()
            .map(|(name, value)| format!("{name} EQU 0{value:04X}H\n"))
            .collect()
    }
}

/// Assembles `top` with some symbols already defined. Returns every error, in source order.
pub fn assemble(
    top: &str,
    files: ReadFile,
    defines: &[(&str, u16)],
) -> Result<Assembled, Vec<Error>> {
    let lines = source::read(top, files).map_err(|error| vec![error])?;
    let Pass {
        mut symbols,
        line_ends,
        ..
    } = Pass::run(&lines, files, defines, Symbols::default(), &[])?;
    symbols.start_last_pass();
    let Pass {
        memory,
        symbols,
        sizes,
        entry,
        instructions,
        ..
    } = Pass::run(&lines, files, defines, symbols, &line_ends)?;
    let start = memory.iter().position(Option::is_some).unwrap_or(0);
    let end = memory
        .iter()
        .rposition(Option::is_some)
        .map_or(0, |last| last + 1);
    Ok(Assembled {
        origin: start as u16,
        bytes: memory[start..end]
            .iter()
            .map(|byte| byte.unwrap_or(0))
            .collect(),
        entry,
        symbols: symbols.into_globals(),
        sizes,
        instructions,
    })
}

struct Macro {
    parameters: Vec<String>,
    body: Vec<Line>,
}

struct Pass<'a> {
    files: ReadFile<'a>,
    symbols: Symbols,
    macros: HashMap<String, Rc<Macro>>,
    memory: Vec<Option<u8>>,
    address: usize,
    entry: Option<u16>,
    /// The address after each statement, in this pass and in the one before.
    line_ends: Vec<usize>,
    earlier_line_ends: &'a [usize],
    sizes: Vec<(String, usize)>,
    instructions: Vec<Written>,
    errors: Vec<Error>,
    expansions: usize,
    depth: usize,
    steps: usize,
}

impl<'a> Pass<'a> {
    fn run(
        lines: &[Line],
        files: ReadFile<'a>,
        defines: &[(&str, u16)],
        symbols: Symbols,
        earlier_line_ends: &'a [usize],
    ) -> Result<Self, Vec<Error>> {
        let mut pass = Self {
            files,
            symbols,
            macros: HashMap::new(),
            memory: vec![None; ADDRESS_SPACE],
            address: 0,
            entry: None,
            line_ends: Vec::new(),
            earlier_line_ends,
            sizes: Vec::new(),
            instructions: Vec::new(),
            errors: Vec::new(),
            expansions: 0,
            depth: 0,
            steps: 0,
        };
        for (name, value) in defines {
            let defined = pass
                .symbols
                .define(name, Some(*value), SymbolKind::Constant);
            defined.map_err(|cause| vec![Error::new(name, cause)])?;
        }
        if let Err(fatal) = pass.block(lines) {
            pass.errors.push(fatal);
        }
        if pass.errors.is_empty() {
            Ok(pass)
        } else {
            Err(pass.errors)
        }
    }

    /// A fault in the structure ends the pass; a fault within a line is noted, and the pass goes on.
    fn block(&mut self, mut lines: &[Line]) -> Result<(), Error> {
        while let [line, rest @ ..] = lines {
            let here = |cause| line.place.error(cause);
            lines = rest;
            self.steps += 1;
            match line.tokens.as_slice() {
                _ if self.errors.len() >= MOST_ERRORS => {
                    return Err(here(format!(
                        "assembly stops here, after {MOST_ERRORS} faults"
                    )));
                }
                _ if self.steps > MOST_STEPS => {
                    return Err(here(ENDLESS.into()));
                }
                [Token::Word("if"), condition @ ..] => {
                    let mut body = take_body(&mut lines, &["if"], "endif").map_err(here)?;
                    let if_true = take_body(&mut body, &["if"], "else")
                        .unwrap_or_else(|_| std::mem::take(&mut body));
                    let holds = self.known(condition).map_err(here)? != 0;
                    self.nested(line, if holds { if_true } else { body })?;
                }
                [Token::Word("rept"), count @ ..] => {
                    let body = take_body(&mut lines, &["macro", "rept"], "endm").map_err(here)?;
                    for _ in 0..self.known(count).map_err(here)? {
                        self.expand(line, body, HashMap::new())?;
                    }
                }
                [
                    Token::Name(name),
                    Token::Word(":"),
                    Token::Word("macro"),
                    parameters @ ..,
                ]
                | [Token::Name(name), Token::Word("macro"), parameters @ ..] => {
                    let body = take_body(&mut lines, &["macro", "rept"], "endm")
                        .map_err(here)?
                        .to_vec();
                    let parameters = names(parameters).map_err(here)?;
                    self.symbols.open_scope();
                    if self
                        .macros
                        .insert(name.clone(), Rc::new(Macro { parameters, body }))
                        .is_some()
                    {
                        return Err(here(format!("macro `{name}` is already defined")));
                    }
                }
                [Token::Word("end")] if self.depth == 0 => break,
                [Token::Word("end"), entry @ ..] if self.depth == 0 => {
                    self.entry = self.value(entry).map_err(here)?;
                    break;
                }
                _ => self.line(line)?,
            }
        }
        Ok(())
    }

    fn nested(&mut self, opener: &Line, lines: &[Line]) -> Result<(), Error> {
        if self.depth == DEEPEST_MACROS {
            return Err(opener
                .place
                .error("macros or conditions are nested too deeply"));
        }
        self.depth += 1;
        self.block(lines)?;
        self.depth -= 1;
        Ok(())
    }

    /// Assembles a macro's body. Its bytes and errors are put down to the line that called it.
    fn expand(
        &mut self,
        call: &Line,
        body: &[Line],
        mut bindings: HashMap<String, Vec<Token>>,
    ) -> Result<(), Error> {
        self.expansions += 1;
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(call.place.error(ENDLESS));
        }
        let mut lines = Vec::new();
        for line in body {
            if let [Token::Word("local"), locals @ ..] = line.tokens.as_slice() {
                for name in names(locals).map_err(|cause| line.place.error(cause))? {
                    let unique = Token::Name(format!("{name} {}", self.expansions));
                    bindings.insert(name, vec![unique]);
                }
                continue;
            }
            let substitute = |token: &Token| match token {
                Token::Name(name) if let Some(tokens) = bindings.get(name) => tokens.clone(),
                _ => vec![token.clone()],
            };
            let tokens: Vec<_> = line
                .tokens
                .iter()
                .flat_map(substitute)
                .take(MOST_TOKENS)
                .collect();
            // Long lines count for more, and so do those that are never assembled.
            self.steps += 1 + tokens.len() / 8;
            if tokens.len() == MOST_TOKENS || self.steps > MOST_STEPS {
                return Err(call.place.error(ENDLESS));
            }
            lines.push(Line {
                place: call.place.clone(),
                tokens,
            });
        }
        let outer = self.symbols.open_scope();
        self.nested(call, &lines)?;
        self.symbols.resume_scope(outer);
        Ok(())
    }

    fn line(&mut self, line: &Line) -> Result<(), Error> {
        let (label, statement) = match line.tokens.as_slice() {
            [Token::Name(name), Token::Word(":"), rest @ ..] => (Some(name), rest),
            [Token::Name(name), rest @ ..] if !self.macros.contains_key(name) => (Some(name), rest),
            tokens => (None, tokens),
        };
        let outcome = match (label, statement) {
            (Some(name), [Token::Word("equ"), value @ ..]) => {
                self.assign(name, value, SymbolKind::Constant)
            }
            (Some(name), [Token::Word("defl"), value @ ..]) => {
                self.assign(name, value, SymbolKind::Variable)
            }
            _ => {
                if let Some(name) = label {
                    let defined =
                        self.symbols
                            .define(name, Some(self.address as u16), SymbolKind::Constant);
                    self.note(line, defined);
                }
                match statement {
                    [] => Ok(()),
                    [Token::Name(name), arguments @ ..]
                        if let Some(called) = self.macros.get(name).cloned() =>
                    {
                        return self.call(line, &called, arguments);
                    }
                    [Token::Word(word), rest @ ..] => self.statement(word, rest, line),
                    [token, ..] => Err(format!(
                        "expected an instruction, found {}",
                        token.describe()
                    )),
                }
            }
        };
        // Keep in step after a fault, or every later label would be reported too.
        if let (Err(_), Some(end)) = (&outcome, self.earlier_line_ends.get(self.line_ends.len())) {
            self.address = *end;
        }
        self.line_ends.push(self.address);
        self.note(line, outcome);
        Ok(())
    }

    fn note(&mut self, line: &Line, outcome: Fallible<()>) {
        self.errors
            .extend(outcome.err().map(|cause| line.place.error(cause)));
    }

    fn call(&mut self, line: &Line, called: &Macro, arguments: &[Token]) -> Result<(), Error> {
        let arguments = split_commas(arguments);
        if arguments.len() != called.parameters.len() {
            let cause = format!("the macro takes {} arguments", called.parameters.len());
            return Err(line.place.error(cause));
        }
        let bindings = called
            .parameters
            .iter()
            .cloned()
            .zip(arguments.into_iter().map(<[Token]>::to_vec));
        self.expand(line, &called.body, bindings.collect())
    }

    fn assign(&mut self, name: &str, value: &[Token], kind: SymbolKind) -> Fallible<()> {
        let value = self.value(value)?;
        self.symbols.define(name, value, kind)
    }

    fn statement(&mut self, word: &str, rest: &[Token], line: &Line) -> Fallible<()> {
        let items = split_commas(rest);
        let encoded = match (word, items.as_slice()) {
            ("org", [address]) => {
                self.address = self.known(address)?.into();
                return Ok(());
            }
            (".error", [[Token::Text(message)]]) => {
                return Err(String::from_utf8_lossy(message).into());
            }
            ("incbin", [[Token::Text(name)]]) => {
                let name = String::from_utf8_lossy(name);
                (self.files)(&name).map_err(|cause| format!("{name}: {cause}"))
            }
            ("db" | "defb" | "defm", [_, ..]) => self.data(&items, |pass, item| match item {
                [Token::Text(text)] => Ok(text.clone()),
                _ => Ok(vec![expr::byte(pass.value(item)?)?]),
            }),
            ("dw" | "defw", [_, ..]) => self.data(&items, |pass, item| {
                Ok(pass.value(item)?.unwrap_or(0).to_le_bytes().into())
            }),
            ("ds" | "defs", [count]) => Ok(vec![0; self.known(count)?.into()]),
            ("ds" | "defs", [count, fill]) => Ok(vec![
                expr::byte(self.value(fill)?)?;
                self.known(count)?.into()
            ]),
            (
                "org" | "include" | "incbin" | "db" | "defb" | "defm" | "dw" | "defw" | "ds"
                | "defs" | "equ" | "defl" | "if" | "else" | "endif" | "macro" | "rept" | "endm"
                | "local" | "end",
                _,
            ) => Err(format!(
                "`{word}` is out of place, or has the wrong arguments"
            )),
            _ => {
                self.instructions.push(Written {
                    address: self.address as u16,
                    file: line.place.file.to_string(),
                    line: line.place.line,
                });
                self.instruction(word, &items)
            }
        };
        self.emit(&encoded?, line)
    }

    fn data(
        &self,
        items: &[&[Token]],
        encode: fn(&Self, &[Token]) -> Fallible<Vec<u8>>,
    ) -> Fallible<Vec<u8>> {
        let parts: Fallible<Vec<_>> = items.iter().map(|item| encode(self, item)).collect();
        Ok(parts?.concat())
    }

    fn instruction(&self, mnemonic: &str, items: &[&[Token]]) -> Fallible<Vec<u8>> {
        let here = self.address as u16;
        let operands: Fallible<Vec<_>> = items
            .iter()
            .map(|item| operand::parse(item, &self.symbols, here))
            .collect();
        encode::encode(mnemonic, &operands?, here)
    }

    fn emit(&mut self, bytes: &[u8], line: &Line) -> Fallible<()> {
        let start = self.address;
        self.address += bytes.len();
        match self
            .sizes
            .iter_mut()
            .rfind(|(file, _)| **file == *line.place.file)
        {
            Some((_, size)) => *size += bytes.len(),
            None => self.sizes.push((line.place.file.to_string(), bytes.len())),
        }
        let cells = self
            .memory
            .get_mut(start..self.address)
            .ok_or("the code runs past &FFFF")?;
        if cells.iter().any(Option::is_some) {
            return Err(format!("the code at &{start:04X} overwrites earlier code"));
        }
        for (cell, byte) in cells.iter_mut().zip(bytes) {
            *cell = Some(*byte);
        }
        Ok(())
    }

    fn value(&self, tokens: &[Token]) -> Fallible<Value> {
        expr::evaluate(tokens, &self.symbols, self.address as u16)
    }

    /// A value that decides the layout, and so cannot wait for the second pass.
    fn known(&self, tokens: &[Token]) -> Fallible<u16> {
        self.value(tokens)?
            .ok_or("this value uses a symbol that is not defined above it".into())
    }
}

/// Takes the lines up to the matching `closer` off the front of `lines`, and drops the closer.
fn take_body<'a>(lines: &mut &'a [Line], openers: &[&str], closer: &str) -> Fallible<&'a [Line]> {
    let nested_closer = if closer == "else" { "endif" } else { closer };
    let mut depth = 0_usize;
    for (index, line) in lines.iter().enumerate() {
        match line.tokens.as_slice() {
            [word] if depth == 0 && word.is(closer) => {
                let body = &lines[..index];
                *lines = &lines[index + 1..];
                return Ok(body);
            }
            [word] if word.is(nested_closer) => depth = depth.saturating_sub(1),
            tokens
                if tokens
                    .iter()
                    .any(|token| openers.iter().any(|word| token.is(word))) =>
            {
                depth += 1
            }
            _ => {}
        }
    }
    Err(format!("`{closer}` is missing"))
}

fn names(tokens: &[Token]) -> Fallible<Vec<String>> {
    let name = |item: &[Token]| match item {
        [Token::Name(name)] => Ok(name.clone()),
        _ => Err("expected names that are not reserved words".to_string()),
    };
    split_commas(tokens).into_iter().map(name).collect()
}
