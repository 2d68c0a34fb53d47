//! The types that names have, and where they are read, set, defined and called.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

use super::glued;
use super::scanned::Scanned;
use crate::basic::finding::{Finding, Severity};
use crate::basic::keyword::NEW_IN_1_1;
use crate::basic::token::{Name, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Text,
    /// It depends on how the program runs.
    Unknown,
}

impl Type {
    pub fn clashes(self, other: Self) -> bool {
        self != other && self != Self::Unknown && other != Self::Unknown
    }

    /// For a value that has the wrong type, and `self` the right one.
    pub fn mismatch(self) -> &'static str {
        match self {
            Self::Text => "type mismatch: this is a number, where a string is needed",
            _ => "type mismatch: this is a string, where a number is needed",
        }
    }
}

/// The letters that follow `DEFINT` and its like, if they are well formed.
pub(super) fn letter_ranges(raw: &[u8]) -> Option<Vec<RangeInclusive<u8>>> {
    let range = |part: &[u8]| {
        let part: Vec<u8> = part
            .iter()
            .filter(|&&it| it != b' ')
            .map(u8::to_ascii_uppercase)
            .collect();
        match part[..] {
            [only @ b'A'..=b'Z'] => Some(only..=only),
            [first @ b'A'..=b'Z', b'-', last @ b'A'..=b'Z'] if first <= last => Some(first..=last),
            _ => None,
        }
    };
    raw.split(|&it| it == b',').map(range).collect()
}

/// What `DEFINT`, `DEFREAL` and `DEFSTR` may make of names with no suffix.
#[derive(Default)]
pub(super) struct Defaults {
    /// For each initial, the suffixes that it may come to stand for, besides `!`.
    suffixes: BTreeSet<(u8, u8)>,
    /// The initials that are sure to mean a string after this line.
    strings_after: BTreeMap<u8, u16>,
}

impl Defaults {
    pub fn of(lines: &[Scanned]) -> Self {
        let (mut defaults, mut is_straight) = (Self::default(), true);
        for line in lines {
            let mut suffix = None;
            for token in line.iter() {
                match (token, suffix.take()) {
                    (Token::Keyword("DEFINT"), _) => suffix = Some(b'%'),
                    (Token::Keyword("DEFREAL"), _) => suffix = Some(b'!'),
                    (Token::Keyword("DEFSTR"), _) => suffix = Some(b'$'),
                    (Token::Raw(raw), Some(suffix)) => {
                        for letter in letter_ranges(raw).into_iter().flatten().flatten() {
                            defaults.suffixes.insert((letter, suffix));
                            match suffix == b'$' && is_straight {
                                true => defaults.strings_after.insert(letter, line.number),
                                false => defaults.strings_after.remove(&letter),
                            };
                        }
                    }
                    (Token::Keyword("CLEAR" | "RUN" | "CHAIN"), _) => {
                        defaults.strings_after.clear()
                    }
                    (Token::Keyword("IF") | Token::LineNumber(_), _) => is_straight = false,
                    _ => {}
                }
            }
        }
        defaults
    }

    /// Whether a name with this initial and suffix may be one with the suffix `meant`.
    fn may_be(&self, initial: u8, suffix: Option<u8>, meant: u8) -> bool {
        match suffix {
            Some(suffix) => suffix == meant,
            None => meant == b'!' || self.suffixes.contains(&(initial, meant)),
        }
    }

    pub fn may_be_same(&self, a: &Key, b: &Key) -> bool {
        let is_both = |&meant: &u8| {
            [a, b]
                .iter()
                .all(|it| self.may_be(it.initial(), it.suffix, meant))
        };
        a.name == b.name && b"!%$".iter().any(is_both)
    }

    pub fn type_of(&self, name: Name, line: u16) -> Type {
        let initial = name.letters().next().unwrap_or(0).to_ascii_uppercase();
        let is_sure = || (self.strings_after.get(&initial)).is_some_and(|&after| line > after);
        match name.suffix {
            Some(b'$') => Type::Text,
            None if is_sure() => Type::Text,
            None if self.may_be(initial, None, b'$') => Type::Unknown,
            _ => Type::Number,
        }
    }
}

/// A name, as the machine tells it from others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    name: String,
    suffix: Option<u8>,
}

impl Key {
    pub fn new(name: Name) -> Self {
        Self {
            name: name.upper(),
            suffix: name.suffix,
        }
    }

    fn initial(&self) -> u8 {
        self.name.bytes().next().unwrap_or(0)
    }

    /// The keys that may mean the same, itself among them.
    fn aliases<'a>(&'a self, defaults: &'a Defaults) -> impl Iterator<Item = Self> + 'a {
        let with = |suffix| Self {
            name: self.name.clone(),
            suffix,
        };
        let all = [None, Some(b'!'), Some(b'%'), Some(b'$')].map(with);
        all.into_iter()
            .filter(|other| defaults.may_be_same(self, other))
    }
}

pub(super) struct Definition {
    pub parameters: Vec<Type>,
    pub is_faulty: bool,
}

pub(super) struct Call {
    pub key: Key,
    pub shown: String,
    pub span: Range<usize>,
    pub arguments: Vec<(Type, Range<usize>)>,
    pub severity: Severity,
}

/// Variables are keyed by their name and whether they are arrays.
#[derive(Default)]
pub(super) struct Uses {
    /// With how each is first written, and where.
    pub read: BTreeMap<(Key, bool), (String, Range<usize>)>,
    pub set: HashSet<(Key, bool)>,
    pub definitions: HashMap<Key, Vec<Definition>>,
    pub calls: Vec<Call>,
}

impl Uses {
    pub fn never_set(&self, defaults: &Defaults) -> impl Iterator<Item = Finding> {
        let unset = self.read.iter().filter(move |((key, is_array), _)| {
            !(key.aliases(defaults)).any(|alias| self.set.contains(&(alias, *is_array)))
        });
        unset.map(|((key, _), (shown, span))| {
            if NEW_IN_1_1.contains(&shown.to_ascii_uppercase().as_str()) {
                let message = format!("BASIC 1.0 lacks `{shown}`, and takes it for a variable");
                return Severity::Warning.of("model", span.clone(), message);
            }
            let message = format!("`{shown}` is read, but never set");
            let mut finding = Severity::Warning.of("never-set", span.clone(), message);
            finding.help = glued::inside(&key.name).map(|keyword| {
                format!("if it holds the keyword {keyword}, put blanks around that")
            });
            finding
        })
    }

    pub fn bad_calls(&self, defaults: &Defaults) -> impl Iterator<Item = Finding> {
        self.calls.iter().filter_map(move |call| {
            let (name, severity, span) = (&call.shown, call.severity, call.span.clone());
            let definitions = call
                .key
                .aliases(defaults)
                .filter_map(|it| self.definitions.get(&it));
            let fault = definitions
                .flatten()
                .map(|it| call.fault(it))
                .reduce(Option::and);
            fault.unwrap_or_else(|| {
                Some(severity.of("unknown-function", span, format!("no DEF defines FN{name}")))
            })
        })
    }
}

impl Call {
    fn fault(&self, definition: &Definition) -> Option<Finding> {
        let (name, span) = (&self.shown, self.span.clone());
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
        let (wanted, (_, span)) = pairs.find(|(wanted, (given, _))| wanted.clashes(*given))?;
        Some(
            self.severity
                .of("type-mismatch", span.clone(), wanted.mismatch()),
        )
    }
}
