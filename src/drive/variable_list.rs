//! All of a program's variables and arrays.

use super::variables::{Record, VariablePath};
use super::{Machine, Value};
use crate::basic::types::Type;

/// A variable or an array that the program has made.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// In capitals, with no suffix.
    pub letters: String,
    /// Empty for a number that is named without one.
    pub suffix: &'static str,
    /// For each dimension, one more than its highest subscript. Empty for a plain variable.
    pub sizes: Vec<u16>,
    /// That of its value, or of its first element.
    pub address: u16,
    pub(super) kind: Type,
}

impl Variable {
    pub fn type_name(&self) -> &'static str {
        match self.kind {
            Type::Integer => "integer",
            Type::String => "string",
            Type::Real => "real",
        }
    }

    /// There is one subscript for each dimension, and each is within its size.
    pub fn value(&self, subscripts: &[u16], machine: &Machine) -> Value {
        // The first subscript varies fastest.
        let steps = subscripts.iter().zip(&self.sizes).rev();
        let index = steps.fold(0u16, |index, (&subscript, &size)| {
            index.wrapping_mul(size).wrapping_add(subscript)
        });
        let offset = index.wrapping_mul(self.kind.size());
        machine.value_at(self.kind, self.address.wrapping_add(offset))
    }

    /// How many values it has. None if that is more than memory holds, as after a crash.
    pub(super) fn count(&self) -> Option<u16> {
        let mut sizes = self.sizes.iter();
        let bytes = sizes.try_fold(self.kind.size(), |bytes, &size| bytes.checked_mul(size))?;
        Some(bytes / self.kind.size())
    }
}

impl Machine {
    /// The plain variables and then the arrays, each in the order of the alphabet.
    pub(crate) fn variables(&self) -> Vec<Variable> {
        let described = |of_arrays| {
            let records = self.records(of_arrays);
            records.filter_map(move |record| self.describe(record, of_arrays))
        };
        let mut all: Vec<Variable> = described(false).chain(described(true)).collect();
        all.sort_by_key(|it| (!it.sizes.is_empty(), it.letters.clone(), it.suffix));
        all
    }

    /// The one whose value is at an address.
    pub(crate) fn variable_at(&self, address: u16) -> Option<Variable> {
        self.variables()
            .into_iter()
            .find(|it| it.address == address)
    }

    /// None if the record makes no sense, as when machine code has used BASIC's memory.
    pub(super) fn describe(&self, record: Record, is_array: bool) -> Option<Variable> {
        // Clearing bit 5 has spoilt digits and points.
        let restored = |code: &u8| match code & 0x7F {
            code @ ..0x20 => char::from(code | 0x20),
            code => char::from(code),
        };
        let letters: String = record.name.iter().map(restored).collect();
        VariablePath::parse(&letters).ok()?;
        let is_default = self.default_type(record.name[0]) == record.kind;
        let mut variable = Variable {
            letters,
            suffix: match record.kind {
                Type::String => "$",
                _ if is_default => "",
                Type::Integer => "%",
                Type::Real => "!",
            },
            sizes: Vec::new(),
            address: record.address,
            kind: record.kind,
        };
        if is_array {
            let dimensions = u16::from(self.peek(record.address.wrapping_add(2)));
            let size_at = |index: u16| record.address.wrapping_add(3 + 2 * index);
            variable.sizes = (0..dimensions)
                .rev()
                .map(|it| self.word(size_at(it)))
                .collect();
            variable.address = size_at(dimensions);
            variable
                .count()
                .filter(|&count| count > 0 && dimensions > 0)?;
        }
        Some(variable)
    }
}
