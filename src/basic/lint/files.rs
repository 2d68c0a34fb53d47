//! The files that a program asks for, against those that its disc or its tape will have.

use super::{Located, Subject, can_be_judged};
use crate::basic::Version;
use crate::basic::keyword::Keyword::*;
use crate::basic::listing::Listing;
use crate::basic::program::Line;
use crate::basic::syntax::{LineTree, Operand, Statement, Verb};
use crate::basic::token::Token;
use crate::source::Finding;

/// `HIMEM` at power-on with no disc drive, and with one.
const HIMEM_ON_TAPE: u16 = 43903;
const HIMEM_ON_DISC: u16 = 42619;
/// What `SYMBOL AFTER` and the buffers of open files can take from it.
const MOST_TAKEN_BY_BASIC: u16 = 2048 + FILE_BUFFER;
/// `LOAD` takes this from under `HIMEM` while it works, and so does not refuse an address in it.
const FILE_BUFFER: u16 = 4096;
/// The bar commands after which a name may mean a file somewhere else.
const OTHER_PLACES: [&str; 7] = ["A", "B", "DISC", "DRIVE", "REN", "TAPE", "USER"];

/// A disc or a tape, as the programs on it find it.
pub(crate) trait Medium {
    fn is_tape(&self) -> bool;

    /// The file that the machine would open for a name, which is in upper case and has no `!`.
    fn find(&self, name: &str) -> Result<Found, Missing>;
}

pub(crate) struct Found {
    /// Where it loads, if it is a binary.
    pub binary_at: Option<u16>,
}

pub(crate) struct Missing {
    /// The name of a file that may be the one meant.
    pub similar: Option<String>,
}

/// For each of the listings on a medium, its warnings. With no medium, only what they say
/// themselves of addresses is judged.
pub(crate) fn lint(listings: &[&Listing], medium: Option<&dyn Medium>) -> Vec<Vec<Finding>> {
    let parse = |listing: &&Listing| {
        if can_be_judged(listing) {
            let lines = listing.program.lines.iter();
            lines
                .map(|line| parse_if_relevant(line, listing.version))
                .collect()
        } else {
            Vec::new()
        }
    };
    let trees: Vec<Vec<LineTree>> = listings.iter().map(parse).collect();
    let subjects: Vec<Subject> = listings
        .iter()
        .zip(&trees)
        .map(|(listing, lines)| Subject::new(listing, lines))
        .collect();
    let statements = subjects
        .iter()
        .flat_map(|it| &it.statements)
        .map(|it| it.statement);
    let context = Context::of(statements, medium);
    let check = |subject: &Subject| {
        let statements = subject.running();
        statements
            .filter_map(|located| context.fault(subject, located))
            .collect()
    };
    subjects.iter().map(check).collect()
}

/// Any other line is taken for an empty one, which spares parsing every listing a second time.
fn parse_if_relevant(line: &Line, version: Version) -> LineTree {
    let is_relevant = |token| {
        matches!(
            token,
            Token::Bar(_)
                | Token::Keyword(
                    Load | Run | Chain | Merge | Save | Openin | Openout | Memory | Symbol
                )
        )
    };
    if line.tokens().any(|(_, token)| is_relevant(token)) {
        return line.parse(version);
    }
    LineTree {
        number: line.number,
        statements: Vec::new(),
    }
}

/// What all the programs together may do to the files and the memory.
struct Context<'a> {
    medium: Option<&'a dyn Medium>,
    /// The stems of the files that they write, or `None` if they may find files that cannot be known.
    written: Option<Vec<String>>,
    /// The lowest that `HIMEM` gets, if that can be known.
    himem: Option<u16>,
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name).trim()
}

/// BASIC takes a negative address for one above &7FFF.
fn address(value: f64) -> u16 {
    value.round() as i32 as u16
}

impl<'a> Context<'a> {
    fn of<'b>(
        statements: impl Iterator<Item = &'b Statement>,
        medium: Option<&'a dyn Medium>,
    ) -> Self {
        let (mut written, mut ceiling) = (Some(Vec::new()), u16::MAX);
        let mut given = Vec::new();
        for statement in statements {
            if statement.is(Save) || statement.is(Openout) {
                written = written.zip(statement.file_name()).map(|(mut stems, name)| {
                    stems.push(stem(&name).to_owned());
                    stems
                });
            }
            match (statement.verb, statement.operands.first()) {
                (Verb::Keyword(Memory), _) => {
                    let value = statement.values().next().and_then(|it| it.constant());
                    given.push(value.map(address));
                }
                (Verb::Keyword(Openin | Openout) | Verb::Pair(Symbol, After), _) => {
                    ceiling = HIMEM_ON_DISC - MOST_TAKEN_BY_BASIC;
                }
                (_, Some(Operand::Command(name)))
                    if OTHER_PLACES.contains(&stem(&name.letters)) =>
                {
                    written = None;
                }
                _ => {}
            }
        }
        let at_first = medium.map(|it| {
            if it.is_tape() {
                HIMEM_ON_TAPE
            } else {
                HIMEM_ON_DISC
            }
        });
        given.extend(at_first.map(Some));
        // A value that is not known counts as the lowest.
        let lowest = given.into_iter().min().flatten();
        Self {
            medium,
            written,
            himem: lowest.map(|himem| himem.min(ceiling)),
        }
    }

    fn fault(&self, subject: &Subject, located: Located) -> Option<Finding> {
        let statement = located.statement;
        let name = statement.file_name().filter(|_| statement.loads_file())?;
        match self.medium.map(|medium| medium.find(&name)) {
            // Until the listing sets HIMEM itself, an earlier program may have.
            None => {
                let mut earlier = subject
                    .statements
                    .iter()
                    .take_while(|it| !std::ptr::eq(it.statement, statement));
                earlier.find(|it| it.statement.is(Memory))?;
                self.below_memory(subject, located, &name, None)
            }
            Some(Ok(found)) => self.below_memory(subject, located, &name, Some(found.binary_at?)),
            Some(Err(missing)) => self.missing(subject, located, &name, missing),
        }
    }

    fn missing(
        &self,
        subject: &Subject,
        located: Located,
        name: &str,
        missing: Missing,
    ) -> Option<Finding> {
        if self.written.as_ref()?.iter().any(|it| it == stem(name)) {
            return None;
        }
        let medium = if self.medium?.is_tape() {
            "tape"
        } else {
            "disc"
        };
        let message = format!("the {medium} will have no file called \"{name}\"");
        let bytes = &located.statement.values().next()?.bytes;
        Some(Finding {
            help: missing
                .similar
                .map(|similar| format!("it has \"{similar}\"")),
            ..subject.warning("missing-file", located, bytes, message)
        })
    }

    /// `RUN` loads a binary anywhere, and `LOAD` only above `HIMEM`.
    fn below_memory(
        &self,
        subject: &Subject,
        located: Located,
        name: &str,
        own: Option<u16>,
    ) -> Option<Finding> {
        let statement = located.statement;
        let start = match statement.values().nth(1) {
            Some(given) => address(given.constant()?),
            None => own?,
        };
        if !statement.is(Load) || start > self.himem? {
            return None;
        }
        let result = if self.himem? - start < FILE_BUFFER {
            "where strings and the file's own buffer can overwrite it"
        } else {
            "so the machine stops with Memory full"
        };
        let message =
            format!("\"{name}\" loads at &{start:04X}, in the memory that BASIC keeps, {result}");
        let help = format!("put MEMORY &{:04X} before it", start.saturating_sub(1));
        Some(
            subject
                .warning("memory", located, &statement.bytes, message)
                .help(help),
        )
    }
}
