//! The three types, and which of them a name can have at a place in a program.

use std::ops::{BitAnd, BitOr};

use super::keyword::Keyword;
use super::syntax::{LineTree, Name, Operand, Role, Statement, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Type {
    Integer,
    Real,
    String,
}

impl Type {
    pub const ALL: [Self; 3] = [Self::Integer, Self::Real, Self::String];

    pub fn suffix(self) -> char {
        match self {
            Self::Integer => '%',
            Self::Real => '!',
            Self::String => '$',
        }
    }

    pub fn with_suffix(suffix: char) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.suffix() == suffix)
    }
}

/// The types that something may have, where that depends on how the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Types(u8);

impl Types {
    pub const INTEGER: Self = Self::only(Type::Integer);
    pub const REAL: Self = Self::only(Type::Real);
    pub const STRING: Self = Self::only(Type::String);
    pub const NUMBER: Self = Self(Self::INTEGER.0 | Self::REAL.0);
    pub const ANY: Self = Self(Self::NUMBER.0 | Self::STRING.0);

    pub const fn only(one: Type) -> Self {
        Self(1 << one as u8)
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self & other).0 != 0
    }

    /// With the types that BASIC converts to these: an integer and a real stand for each other.
    pub fn convertible(self) -> Self {
        if self.overlaps(Self::NUMBER) {
            self | Self::NUMBER
        } else {
            self
        }
    }
}

impl BitAnd for Types {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Types {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The index of a line in the program, and a byte of its body.
type Position = (usize, usize);

/// What `DEFINT`, `DEFREAL` and `DEFSTR` make of the names that start with one letter.
#[derive(Clone, Copy)]
struct Initial {
    possible: Types,
    /// The type that is sure to hold after a position.
    sure: Option<(Type, Position)>,
}

/// The types of names with no suffix.
pub(crate) struct Defaults([Initial; 26]);

impl Defaults {
    /// A type is sure if it is given before the program's first jump or `IF`, and never taken back.
    pub fn of(lines: &[LineTree]) -> Self {
        let mut initials = [Initial {
            possible: Types::REAL,
            sure: None,
        }; 26];
        let mut is_straight = true;
        for (index, line) in lines.iter().enumerate() {
            for statement in line.all_statements() {
                for (letter, given) in given_types(statement) {
                    let initial = &mut initials[usize::from(letter - b'A')];
                    initial.possible = initial.possible | Types::only(given);
                    if is_straight {
                        initial.sure = Some((given, (index, statement.bytes.start)));
                    } else {
                        initial.sure.take_if(|(sure, _)| *sure != given);
                    }
                }
                if may_forget_types(statement) {
                    for initial in &mut initials {
                        initial.sure = None;
                    }
                }
                let jumps = statement
                    .references()
                    .iter()
                    .any(|it| it.role != Role::Needed);
                is_straight &= !(jumps || statement.branches.is_some());
            }
        }
        Self(initials)
    }

    fn initial(&self, name: &Name) -> Option<Initial> {
        let letter = name.letters.bytes().next()?.to_ascii_uppercase();
        self.0.get(usize::from(letter.checked_sub(b'A')?)).copied()
    }

    /// The types that a name may have anywhere in the program.
    pub fn anywhere(&self, name: &Name) -> Types {
        match name.suffix {
            Some(suffix) => Types::only(suffix),
            None => self.initial(name).map_or(Types::REAL, |it| it.possible),
        }
    }

    /// The types that it may have where it stands, in the line with this index.
    pub fn at(&self, name: &Name, line: usize) -> Types {
        match (name.suffix, self.initial(name).and_then(|it| it.sure)) {
            (None, Some((sure, after))) if (line, name.bytes.start) > after => Types::only(sure),
            _ => self.anywhere(name),
        }
    }

    /// Whether two names may be those of one variable.
    pub fn may_be_same(&self, one: &Name, other: &Name) -> bool {
        one.letters.eq_ignore_ascii_case(&other.letters)
            && self.anywhere(one).overlaps(self.anywhere(other))
    }
}

fn given_types(statement: &Statement) -> Vec<(u8, Type)> {
    let given = match statement.verb {
        Verb::Keyword(Keyword::Defint) => Type::Integer,
        Verb::Keyword(Keyword::Defreal) => Type::Real,
        Verb::Keyword(Keyword::Defstr) => Type::String,
        _ => return Vec::new(),
    };
    let Some(Operand::Letters(ranges)) = statement.operands.first() else {
        return Vec::new();
    };
    let letters = ranges.iter().cloned().flatten();
    letters.map(|letter| (letter, given)).collect()
}

/// Whether the program can go on after this statement with every letter real again. A `RUN` from the
/// start gives the types anew.
fn may_forget_types(statement: &Statement) -> bool {
    match statement.verb {
        Verb::Keyword(Keyword::Clear) | Verb::Pair(Keyword::Chain, Keyword::Merge) => true,
        Verb::Keyword(Keyword::Run) => !statement.references().is_empty(),
        _ => false,
    }
}
