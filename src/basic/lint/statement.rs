//! The grammar of statements.

use super::expression::Access;
use super::names::{Definition, Key, Type, letter_ranges};
use super::parser::{CLOSE, COMMA, EQUALS, HASH, OPEN, Parsed, Parser, Reference, SEMICOLON};
use super::signatures;
use crate::basic::Version;
use crate::basic::finding::{Finding, Severity};
use crate::basic::token::Token;

/// Whether the machine can go on to what follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    GoesOn,
    Leaves,
}

impl Parser<'_> {
    pub fn line(&mut self) -> Flow {
        // An ELSE that no IF owns ends the line, as a remark does.
        self.branch()
    }

    /// Statements, up to an `ELSE` or the end of the line.
    fn branch(&mut self) -> Flow {
        let (mut flow, severity) = (Flow::GoesOn, self.severity);
        while !matches!(self.peek(), None | Some(Token::Keyword("ELSE"))) {
            if self.eat(Token::Colon) {
                continue;
            }
            let first = self.next;
            let result = self.statement().and_then(|own| {
                if own == Flow::Leaves {
                    (flow, self.severity) = (Flow::Leaves, Severity::Warning);
                }
                self.end()
            });
            if let Err(fault) = result {
                let severity = fault.severity;
                let fault = Finding {
                    severity,
                    ..self.explain(first, fault)
                };
                self.notes.findings.push(fault);
                self.skip_statement(first);
            }
        }
        self.severity = severity;
        flow
    }

    fn end(&self) -> Parsed {
        match self.at_end() {
            true => Ok(()),
            false => Err(self.expected("`:` or the end of the line")),
        }
    }

    /// After a fault. A broken `IF` takes the whole line with it. Any name may have been set.
    fn skip_statement(&mut self, first: usize) {
        let is_if = self.token(first) == Some(Token::Keyword("IF"));
        self.next = first;
        while let Some(token) = self
            .peek()
            .filter(|_| is_if || self.next == first || !self.at_end())
        {
            if let Token::Name(name) = token {
                let key = Key::new(name);
                self.notes
                    .uses
                    .set
                    .extend([(key.clone(), false), (key, true)]);
            }
            self.next += 1;
        }
    }

    fn statement(&mut self) -> Parsed<Flow> {
        let keyword = match self.peek() {
            Some(Token::Keyword(keyword)) => keyword,
            Some(Token::Name(_)) => return self.assignment().map(|()| Flow::GoesOn),
            Some(Token::Bar(_)) => "|",
            _ => return Err(self.expected("a statement")),
        };
        self.next += 1;
        match keyword {
            "IF" => return self.conditional(),
            "GOTO" => self.jump()?,
            "RESUME" if self.at_end() || self.eat_keyword("NEXT") => {}
            "RESUME" => self.jump()?,
            "RUN" if self.at_end() => {}
            "RUN" if matches!(self.peek(), Some(Token::LineNumber(_))) => self.jump()?,
            "RUN" => self.string()?,
            "END" | "NEW" | "RETURN" => self.end()?,
            _ => return self.other_statement(keyword).map(|()| Flow::GoesOn),
        }
        Ok(Flow::Leaves)
    }

    fn other_statement(&mut self, keyword: &'static str) -> Parsed {
        match keyword {
            "REM" | "'" | "DATA" => {
                self.next += usize::from(matches!(self.peek(), Some(Token::Raw(_))))
            }
            "|" if self.eat(COMMA) => self.list(Self::bar_argument)?,
            "|" => {}
            "AFTER" | "EVERY" => {
                self.arguments(keyword, "n|n", false)?;
                self.handler()?;
            }
            "AUTO" | "DELETE" | "LIST" | "RENUM" => self.line_ranges()?,
            "CHAIN" => self.chain()?,
            "DEF" => self.definition()?,
            "DEFINT" | "DEFREAL" | "DEFSTR" => match self.peek() {
                Some(Token::Raw(raw)) if letter_ranges(raw).is_some() => self.next += 1,
                _ => return Err(self.expected("letters, such as `a,i-n`")),
            },
            "DIM" => self.list(|this| {
                this.name()?;
                this.subscripts()?
                    .then_some(())
                    .ok_or_else(|| this.expected("`(`"))
            })?,
            "EDIT" => self.target()?,
            "GOSUB" => self.jump()?,
            "ENT" | "ENV" => self.envelope(keyword)?,
            "ERASE" => self.list(|this| this.name().map(drop))?,
            "FOR" => self.for_loop()?,
            "INPUT" => {
                self.prompt()?;
                self.variables()?;
            }
            "LET" => self.assignment()?,
            "LINE" => {
                self.expect(Token::Keyword("INPUT"))?;
                self.prompt()?;
                self.settable(Type::Text)?;
            }
            "MERGE" => {
                self.notes.merges = true;
                self.plain_statement(keyword)?;
            }
            "MID$" => self.mid_assignment()?,
            "NEXT" | "RESTORE" if self.at_end() => {}
            "NEXT" | "READ" => self.variables()?,
            "ON" => self.on()?,
            "ON BREAK" => self.on_break()?,
            "ON SQ" => {
                self.bracketed_number()?;
                self.handler()?;
            }
            "PRINT" => self.print()?,
            "RESTORE" => self.target()?,
            "SAVE" => self.save()?,
            "WRITE" => self.write()?,
            _ => self.plain_statement(keyword)?,
        }
        Ok(())
    }

    /// One of [`signatures::statement`], whose name may be two keywords.
    fn plain_statement(&mut self, keyword: &str) -> Parsed {
        let (mut name, first) = (keyword.to_owned(), self.next - 1);
        if let Some(Token::Keyword(second)) = self.peek()
            && signatures::statement(&format!("{keyword} {second}"), Version::V1_1).is_some()
        {
            name = format!("{keyword} {second}");
            self.next += 1;
        }
        let (start, newest) = (self.next, signatures::statement(&name, Version::V1_1));
        let Some(signature) = signatures::statement(&name, self.version) else {
            return Err(match keyword {
                _ if newest.is_some() => self.severity.of(
                    "model",
                    self.span_from(first),
                    format!("BASIC 1.0 lacks {name}"),
                ),
                "SPEED" => self.expected("`INK`, `KEY` or `WRITE`"),
                "GRAPHICS" => self.expected("`PEN` or `PAPER`"),
                _ => {
                    self.next = first;
                    self.expected("a statement")
                }
            });
        };
        let Err(mut fault) = self.arguments(&name, signature, false) else {
            return Ok(());
        };
        if let Some(newest) = newest.filter(|&newest| newest != signature) {
            let (stop, findings) = (self.next, self.notes.findings.len());
            self.next = start;
            if self.arguments(&name, newest, false).is_ok() {
                (fault.code, fault.message) =
                    ("model", format!("BASIC 1.0 lacks this form of {name}"));
                fault.help = Some(format!(
                    "there it takes {}",
                    signatures::describe(signature)
                ));
            }
            self.next = stop;
            self.notes.findings.truncate(findings);
        }
        Err(fault)
    }

    fn target(&mut self) -> Parsed {
        let Some(Token::LineNumber(number)) = self.peek() else {
            return Err(self.expected("a line number"));
        };
        let (span, severity) = (self.span_of(self.next), self.severity);
        self.notes.references.push(Reference {
            number,
            span,
            severity,
        });
        self.next += 1;
        Ok(())
    }

    /// BASIC 1.0 does not look at the rest of the statement.
    fn jump(&mut self) -> Parsed {
        self.target()?;
        self.end().map_err(|fault| match self.version {
            Version::V1_0 => fault.into_warning(),
            Version::V1_1 => fault,
        })
    }

    fn bar_argument(&mut self) -> Parsed {
        let first = self.next;
        if self.typed(Type::Unknown)? == Type::Text && self.version == Version::V1_0 {
            let message = "BASIC 1.0 cannot pass a string: put it in a variable, and pass `@name$`";
            self.report("model", self.span_from(first), message);
        }
        Ok(())
    }

    fn handler(&mut self) -> Parsed {
        self.expect(Token::Keyword("GOSUB"))?;
        self.target()
    }

    fn bracketed_number(&mut self) -> Parsed {
        self.expect(OPEN)?;
        self.number()?;
        self.expect(CLOSE)
    }

    /// A list of those that the statement sets.
    fn variables(&mut self) -> Parsed {
        self.list(|this| this.variable(Access::Set).map(drop))
    }

    fn settable(&mut self, wanted: Type) -> Parsed {
        let first = self.next;
        let found = self.variable(Access::Set)?;
        self.check_type(found, wanted, first);
        Ok(())
    }

    fn assignment(&mut self) -> Parsed {
        let first = self.next;
        let wanted = self.variable(Access::Set)?;
        if self.next == first + 1 && self.peek() != Some(EQUALS) {
            let fault = self.expected("`=`");
            return Err(fault.help(
                "a statement that starts with a name is an assignment: is a keyword misspelt?",
            ));
        }
        self.expect(EQUALS)?;
        self.typed(wanted).map(drop)
    }

    fn conditional(&mut self) -> Parsed<Flow> {
        let start = self.next;
        self.number()?;
        // Under a constant, one branch is never read.
        let constant = match self.token(start).filter(|_| self.next == start + 1) {
            Some(Token::Decimal(value)) => Some(value != 0),
            _ => None,
        };
        if self.peek() != Some(Token::Keyword("GOTO")) {
            self.expect(Token::Keyword("THEN"))?;
        }
        let then = self.arm(constant == Some(false));
        let otherwise = match self.eat_keyword("ELSE") {
            true => self.arm(constant == Some(true)),
            false => Flow::GoesOn,
        };
        Ok(if then == otherwise {
            then
        } else {
            Flow::GoesOn
        })
    }

    fn arm(&mut self, is_dead: bool) -> Flow {
        let severity = self.severity;
        if is_dead {
            self.severity = Severity::Warning;
        }
        let jumps = matches!(self.peek(), Some(Token::LineNumber(_)));
        if jumps {
            if let Err(fault) = self.jump() {
                self.notes.findings.push(fault);
                self.skip_statement(self.next);
            }
            self.severity = Severity::Warning;
        }
        let flow = self.branch();
        self.severity = severity;
        if jumps { Flow::Leaves } else { flow }
    }

    fn for_loop(&mut self) -> Parsed {
        let first = self.next;
        let name = self.name()?;
        self.notes.uses.set.insert((Key::new(name), false));
        self.check_type(self.type_of(name), Type::Number, first);
        for keyword in ["=", "TO"] {
            self.expect(Token::Keyword(keyword))?;
            self.number()?;
        }
        if self.eat_keyword("STEP") {
            self.number()?;
        }
        Ok(())
    }

    fn on(&mut self) -> Parsed {
        if self.eat_keyword("ERROR") {
            self.expect(Token::Keyword("GOTO"))?;
            return self.target();
        }
        self.number()?;
        if !(self.eat_keyword("GOTO") || self.eat_keyword("GOSUB")) {
            return Err(self.expected("`GOTO` or `GOSUB`"));
        }
        self.target()?;
        // The machine reads only as far as the entry that it needs.
        while self.eat(COMMA) {
            self.target().map_err(Finding::into_warning)?;
        }
        self.end().map_err(Finding::into_warning)
    }

    fn on_break(&mut self) -> Parsed {
        if self.version == Version::V1_0 && self.peek() == Some(Token::Keyword("CONT")) {
            return Err(self.fault("model", "BASIC 1.0 lacks ON BREAK CONT"));
        }
        match self.eat_keyword("STOP") || self.eat_keyword("CONT") {
            true => Ok(()),
            false => self.handler(),
        }
    }

    /// The machine reads the body only when the function is called.
    fn definition(&mut self) -> Parsed {
        self.expect(Token::Keyword("FN"))?;
        let (first, name) = (self.next, self.name()?);
        let severity = std::mem::replace(&mut self.severity, Severity::Warning);
        let (mut parameters, findings) = (Vec::new(), self.notes.findings.len());
        let mut body = || {
            if self.eat(OPEN) {
                self.list(|this| {
                    let parameter = this.name()?;
                    parameters.push(this.type_of(parameter));
                    this.parameters.push(Key::new(parameter));
                    Ok(())
                })?;
                self.expect(CLOSE)?;
            }
            self.expect(EQUALS)?;
            self.typed(self.type_of(name))?;
            self.end()
        };
        if let Err(fault) = body() {
            self.notes.findings.push(fault);
            self.skip_statement(first);
        }
        (self.severity, self.parameters) = (severity, Vec::new());
        let is_faulty = self.notes.findings.len() > findings;
        let definitions = self.notes.uses.definitions.entry(Key::new(name));
        definitions.or_default().push(Definition {
            parameters,
            is_faulty,
        });
        Ok(())
    }

    fn mid_assignment(&mut self) -> Parsed {
        self.expect(OPEN)?;
        self.settable(Type::Text)?;
        self.expect(COMMA)?;
        self.arguments("after its string, MID$", "n|n", true)?;
        self.expect(CLOSE)?;
        self.expect(EQUALS)?;
        self.string()
    }

    fn envelope(&mut self, keyword: &str) -> Parsed {
        const MOST_SECTIONS: usize = 5;
        self.number()?;
        for _ in 0..MOST_SECTIONS {
            if self.eat(COMMA) {
                let count = if self.eat(EQUALS) { 2 } else { 3 };
                self.number()?;
                for _ in 1..count {
                    if self.at_end() {
                        let message = format!("a section of {keyword} takes {count} numbers");
                        return Err(self.fault("argument-count", message));
                    }
                    self.expect(COMMA)?;
                    self.number()?;
                }
            }
        }
        match self.peek() {
            Some(COMMA) => Err(self.fault(
                "argument-count",
                format!("{keyword} takes at most {MOST_SECTIONS} sections"),
            )),
            _ => Ok(()),
        }
    }

    /// Lines that need not exist, and for `LIST` a stream.
    fn line_ranges(&mut self) -> Parsed {
        while let Some(Token::LineNumber(_) | Token::Keyword("-") | COMMA) = self.peek() {
            self.next += 1;
        }
        if self.eat(HASH) {
            self.number()
        } else {
            Ok(())
        }
    }

    fn chain(&mut self) -> Parsed {
        self.notes.chains = true;
        self.notes.merges |= self.eat_keyword("MERGE");
        self.string()?;
        if self.eat(COMMA) && self.peek() != Some(COMMA) {
            self.number()?;
        }
        if self.eat(COMMA) {
            self.expect(Token::Keyword("DELETE"))?;
            self.line_ranges()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Parsed {
        self.string()?;
        if !self.eat(COMMA) {
            return Ok(());
        }
        let kind = match self.peek() {
            Some(Token::Name(name)) if name.suffix.is_none() => name.upper(),
            _ => String::new(),
        };
        if !["A", "B", "P"].contains(&kind.as_str()) {
            return Err(self.expected("`A`, `B` or `P`"));
        }
        self.next += 1;
        if kind == "B" {
            self.expect(COMMA)?;
            self.arguments("after B, SAVE", "nn|n", false)?;
        }
        Ok(())
    }

    fn stream(&mut self) -> Parsed {
        if self.eat(HASH) {
            self.number()?;
            if !self.at_end() {
                self.expect(COMMA)?;
            }
        }
        Ok(())
    }

    fn separator(&mut self) -> bool {
        self.eat(COMMA) || self.eat(SEMICOLON)
    }

    fn prompt(&mut self) -> Parsed {
        self.stream()?;
        self.eat(SEMICOLON);
        if let Some(Token::Text(_)) = self.peek() {
            self.next += 1;
            if !self.separator() {
                return Err(self.expected("`;` or `,`"));
            }
        }
        Ok(())
    }

    fn print(&mut self) -> Parsed {
        self.stream()?;
        while !self.at_end() {
            if self.eat_keyword("USING") {
                self.string()?;
                self.expect(SEMICOLON)?;
                self.typed(Type::Unknown)?;
                while self.separator() && !self.at_end() {
                    self.typed(Type::Unknown)?;
                }
                break;
            } else if self.eat_keyword("SPC") || self.eat_keyword("TAB") {
                self.bracketed_number()?;
            } else if !self.separator() {
                self.typed(Type::Unknown)?;
            }
        }
        Ok(())
    }

    fn write(&mut self) -> Parsed {
        self.stream()?;
        if !self.at_end() {
            self.typed(Type::Unknown)?;
            while self.separator() {
                self.typed(Type::Unknown)?;
            }
        }
        Ok(())
    }
}
