//! Noticing when a variable or an array changes, and saying how.

use super::variables::VariablePath;
use super::{Machine, Value, Variable};
use crate::basic::charset;
use crate::basic::real::Real;
use crate::basic::types::Type;

/// A variable's name without its suffix and subscripts.
pub(crate) fn letters_of(variable: &str) -> &str {
    let mut parts = variable.split(['%', '$', '!', '(', '[', ' ']);
    parts.next().unwrap_or_default()
}

/// A variable, an element such as `b(2,3)`, or a whole array: `b()`, or `b` if no plain variable
/// has that name.
#[derive(Clone, Debug)]
pub(crate) struct WatchedName {
    pub text: String,
    path: VariablePath,
    is_array: bool,
}

impl WatchedName {
    pub fn parse(text: &str, machine: &Machine) -> Result<Self, String> {
        let text = text.replace(' ', "");
        let stem = text.strip_suffix("()");
        let path = VariablePath::parse(stem.unwrap_or(&text))
            .map_err(|fault| format!("{text}: {fault}"))?;
        let is_only_an_array = path.subscripts.is_empty()
            && machine.find_record(&path, false).is_none()
            && machine.find_record(&path, true).is_some();
        Ok(Self {
            is_array: stem.is_some() || is_only_an_array,
            text,
            path,
        })
    }

    /// Makes a name with no subscripts stand for the whole array.
    pub fn take_for_array(&mut self) {
        self.is_array = self.path.subscripts.is_empty();
    }

    /// Without its suffix and subscripts.
    pub fn letters(&self) -> &str {
        letters_of(&self.text)
    }

    /// None if the program has not made it.
    pub fn find(&self, machine: &Machine) -> Option<Variable> {
        if self.is_array {
            return machine.describe(machine.find_record(&self.path, true)?, true);
        }
        let (kind, address) = machine.locate(&self.path).ok()?;
        Some(Variable {
            letters: String::new(),
            suffix: "",
            sizes: Vec::new(),
            address,
            kind,
        })
    }

    pub fn read(&self, machine: &Machine) -> Reading {
        let Some(variable) = self.find(machine) else {
            return Reading::default();
        };
        let (count, size) = (variable.count().unwrap_or(0), variable.kind.size());
        let mut bytes = Vec::new();
        if variable.kind == Type::String {
            for at in (0..count).map(|index| variable.address.wrapping_add(index * size)) {
                bytes.push(machine.peek(at));
                bytes.extend(machine.codes_at(at));
            }
        } else {
            let from_start = &machine.cpc.ram()[variable.address.into()..];
            bytes.extend(from_start.get(..(count * size).into()).unwrap_or_default());
        }
        Reading {
            shape: Some((variable.kind, variable.sizes)),
            bytes,
        }
    }

    /// In words, as in `b(2,3) from 0 to 1`. None if the two readings have the same values.
    pub fn change(&self, old: &Reading, new: &Reading) -> Option<String> {
        if old == new {
            return None;
        }
        let stem = self.text.trim_end_matches("()");
        let (old_values, new_values) = (old.values(), new.values());
        let sizes = match (&old.shape, &new.shape) {
            (_, None) => return Some(format!("{stem} by erasing it")),
            (Some((_, before)), Some((_, sizes))) if before == sizes => sizes,
            _ if self.is_array => return Some(format!("{stem} by making the array")),
            _ => {
                return Some(format!(
                    "{stem} from nothing to {}",
                    new_values.first()?.literal()
                ));
            }
        };
        // A zero can be stored in many ways.
        let pairs = old_values.iter().zip(&new_values).enumerate();
        let mut changes = pairs.filter(|(_, (old, new))| old != new);
        let (mut index, (old, new)) = changes.next()?;
        let mut subscripts = Vec::new();
        for &size in sizes {
            subscripts.push((index % usize::from(size)).to_string());
            index /= usize::from(size);
        }
        let mut text = stem.to_owned();
        if self.is_array {
            text += &format!("({})", subscripts.join(","));
        }
        text += &format!(" from {} to {}", old.literal(), new.literal());
        if let more @ 1.. = changes.count() {
            text += &format!(", and {more} more");
        }
        Some(text)
    }
}

/// What a name held at one moment, in a form that is quick to take and to compare.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    /// Its type and sizes, if it exists.
    shape: Option<(Type, Vec<u16>)>,
    /// Numbers as they are stored, or each string's length and codes.
    bytes: Vec<u8>,
}

impl Reading {
    fn values(&self) -> Vec<Value> {
        match self.shape {
            None => Vec::new(),
            Some((Type::Integer, _)) => {
                let words = self.bytes.as_chunks().0.iter();
                words
                    .map(|&it| Value::Number(i16::from_le_bytes(it).into()))
                    .collect()
            }
            Some((Type::Real, _)) => {
                let reals = self.bytes.as_chunks().0.iter();
                reals.map(|&it| Value::Number(Real(it).to_f64())).collect()
            }
            Some((Type::String, _)) => {
                let (mut values, mut rest) = (Vec::new(), &self.bytes[..]);
                while let Some((&length, after)) = rest.split_first() {
                    let codes;
                    (codes, rest) = after.split_at(length.into());
                    values.push(Value::Text(charset::to_text(codes)));
                }
                values
            }
        }
    }
}
