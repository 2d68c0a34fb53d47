//! Reading and setting BASIC's variables where they lie in memory.
//!
//! A variable is a link (2 bytes), its name, a type byte and its value. An array has, after the
//! type, the size of the rest (2 bytes), the number of dimensions, their sizes, and the elements.

use super::script::counted;
use super::{Error, Machine, Value};
use crate::basic::real::Real;
use crate::basic::types::Type;
use crate::basic::{Version, charset};

/// In the type byte of a `DEF FN`.
pub(super) const FUNCTION_FLAG: u8 = 0x40;

impl Type {
    /// The bytes that a value takes. A string's are its length and its address.
    pub(super) fn size(self) -> u16 {
        match self {
            Self::Integer => 2,
            Self::String => 3,
            Self::Real => 5,
        }
    }

    pub(super) fn of_size(size: u8) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|it| it.size() == u16::from(size))
    }

    /// As it is stored after a variable's name.
    pub(super) fn type_byte(self) -> u8 {
        self.size() as u8 - 1
    }
}

/// A variable or an array element, as it is asked for.
#[derive(Clone, Debug)]
pub(super) struct VariablePath {
    /// As stored: bit 5 of each letter clear, bit 7 of the last set.
    name: Vec<u8>,
    suffix: Option<Type>,
    pub subscripts: Vec<u16>,
}

/// A variable or an array in memory.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub name: &'a [u8],
    pub kind: Type,
    /// That of what follows the type byte.
    pub address: u16,
}

impl VariablePath {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.replace(' ', "");
        let (name, subscripts) = match text.split_once(['(', '[']) {
            None => (text.as_str(), Some(Vec::new())),
            Some((name, rest)) => {
                let list = rest.strip_suffix([')', ']']);
                (
                    name,
                    list.and_then(|it| it.split(',').map(|n| n.parse::<u16>().ok()).collect()),
                )
            }
        };
        let subscripts =
            subscripts.ok_or("subscripts are whole numbers in brackets, as in R(2,3)")?;
        let suffix = name.chars().last().and_then(Type::with_suffix);
        let name = &name.as_bytes()[..name.len() - usize::from(suffix.is_some())];
        let is_name = name.first().is_some_and(u8::is_ascii_alphabetic)
            && name
                .iter()
                .all(|&it| it.is_ascii_alphanumeric() || it == b'.');
        let mut name: Vec<u8> = name.iter().map(|byte| byte & !0x20).collect();
        *name
            .last_mut()
            .filter(|_| is_name)
            .ok_or("that is not a BASIC name")? |= 0x80;
        Ok(Self {
            name,
            suffix,
            subscripts,
        })
    }
}

/// Says what is wrong with the name of a variable or an array element.
pub(super) fn check_name(text: &str) -> Result<(), String> {
    VariablePath::parse(text).map(drop)
}

impl Machine {
    /// The plain variables, or else the arrays, in the order in which they were made.
    pub(super) fn records(&self, of_arrays: bool) -> impl Iterator<Item = Record<'_>> {
        let addresses = self.addresses();
        let pointers = if of_arrays {
            [addresses.arrays_start, addresses.arrays_end]
        } else {
            [addresses.variables_start, addresses.arrays_start]
        };
        let [mut at, end] = pointers.map(|pointer| usize::from(self.word(pointer)));
        let ram = &self.cpc.ram()[..end];
        std::iter::from_fn(move || {
            loop {
                let mut names = ram.get(at + 2..)?.split_inclusive(|byte| byte & 0x80 != 0);
                let name = names.next()?;
                at += 2 + name.len() + 1;
                let (address, type_byte) = (at as u16, *ram.get(at - 1)?);
                at += match type_byte {
                    _ if of_arrays => 2 + usize::from(self.word(address)),
                    FUNCTION_FLAG.. => 2,
                    _ => usize::from(type_byte) + 1,
                };
                if let Some(&kind) = Type::ALL.iter().find(|&&it| it.type_byte() == type_byte) {
                    return Some(Record {
                        name,
                        kind,
                        address,
                    });
                }
            }
        })
    }

    /// The type of a name with no suffix, which starts with this letter.
    pub(super) fn default_type(&self, letter: u8) -> Type {
        let index = u16::from(letter & 0x1F).saturating_sub(1);
        let size = self.peek(self.addresses().default_types + index);
        Type::of_size(size).unwrap_or(Type::Real)
    }

    /// With no suffix, a number is taken before a string.
    pub(super) fn find_record(&self, path: &VariablePath, is_array: bool) -> Option<Record<'_>> {
        let types: &[Type] = match (&path.suffix, self.default_type(path.name[0])) {
            (Some(kind), _) => std::slice::from_ref(kind),
            (None, Type::Integer) => &[Type::Integer, Type::Real],
            (None, Type::String) => &[Type::Real, Type::Integer, Type::String],
            (None, Type::Real) => &[Type::Real, Type::Integer],
        };
        types.iter().find_map(|&kind| {
            let mut records = self.records(is_array);
            records.find(|record| record.kind == kind && record.name == path.name)
        })
    }

    /// The type and the address of a value.
    pub(super) fn locate(&self, path: &VariablePath) -> Result<(Type, u16), String> {
        let record = self.find_record(path, !path.subscripts.is_empty());
        let Record { kind, address, .. } = record.ok_or("the program has not set it")?;
        if path.subscripts.is_empty() {
            return Ok((kind, address));
        }
        Ok((kind, self.element(address, kind, &path.subscripts)?))
    }

    pub(super) fn value_at(&self, kind: Type, at: u16) -> Value {
        match kind {
            Type::Integer => Value::Number((self.word(at) as i16).into()),
            Type::Real => {
                let bytes = std::array::from_fn(|n| self.peek(at.wrapping_add(n as u16)));
                Value::Number(Real(bytes).to_f64())
            }
            Type::String => Value::Text(self.codes_at(at).map(charset::to_char).collect()),
        }
    }

    /// Those of the string whose descriptor is at an address.
    pub(super) fn codes_at(&self, at: u16) -> impl Iterator<Item = u8> {
        let start = self.word(at.wrapping_add(1));
        (0..self.peek(at)).map(move |n| self.peek(start.wrapping_add(n.into())))
    }

    /// The address of an element of the array whose record is here.
    fn element(&self, record: u16, kind: Type, subscripts: &[u16]) -> Result<u16, String> {
        let dimensions = self.peek(record.wrapping_add(2));
        if usize::from(dimensions) != subscripts.len() {
            return Err(format!(
                "the array has {}",
                counted(dimensions.into(), "dimension")
            ));
        }
        // The sizes are stored last first, and the first subscript varies fastest.
        let (mut at, mut index) = (record.wrapping_add(3), 0u16);
        for &subscript in subscripts.iter().rev() {
            let size = self.word(at);
            if subscript >= size {
                let last = size.wrapping_sub(1);
                return Err(format!("subscript {subscript} is past {last}"));
            }
            at = at.wrapping_add(2);
            index = index.wrapping_mul(size).wrapping_add(subscript);
        }
        Ok(at.wrapping_add(index.wrapping_mul(kind.size())))
    }

    /// Whether `IF` takes the latest expression's value for true, unless it is a string.
    pub(crate) fn accumulator_is_true(&self) -> Option<bool> {
        let at = self.addresses().accumulator;
        match Type::of_size(self.peek(at))? {
            Type::Integer => Some(match self.model().basic() {
                // It takes a positive multiple of 256 for 0.
                Version::V1_0 => self.word(at + 1) & 0x80FF != 0,
                Version::V1_1 => self.word(at + 1) != 0,
            }),
            // A real's last byte is its exponent.
            Type::Real => Some(self.peek(at + Type::Real.size()) != 0),
            Type::String => None,
        }
    }

    /// A variable or an array element: `CP$`, `n%`, `R(2)`. With no suffix, the numeric one of
    /// that name. One that the program has not set is an error, and not 0.
    pub fn variable(&self, name: &str) -> Result<Value, Error> {
        let place = VariablePath::parse(name).and_then(|path| self.locate(&path));
        let (kind, at) = place.map_err(|fault| variable_error(name, fault))?;
        Ok(self.value_at(kind, at))
    }

    /// Changes a variable or an array element that the program has already set. Do it while the
    /// program waits, not while it works on strings.
    pub fn set_variable(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let stored = VariablePath::parse(name)
            .and_then(|path| self.locate(&path))
            .and_then(|(kind, at)| Ok((at, self.encode(kind, value.into())?)));
        let (at, bytes) = stored.map_err(|fault| variable_error(name, fault))?;
        self.cpc.poke(at, &bytes);
        Ok(())
    }

    fn encode(&mut self, kind: Type, value: Value) -> Result<Vec<u8>, String> {
        match (kind, value) {
            (Type::Integer, Value::Number(number)) if f64::from(number as i16) == number => {
                Ok((number as i16).to_le_bytes().into())
            }
            (Type::Integer, Value::Number(number)) => {
                Err(format!("{number} is not an integer of 16 bits"))
            }
            (Type::Real, Value::Number(number)) => Real::from_f64(number)
                .map(|real| real.0.into())
                .ok_or(format!("{number} is too large")),
            (Type::String, Value::Text(text)) => self.allocate_string(&text),
            (Type::String, _) => Err("it is a string, and the value is a number".into()),
            _ => Err("it is a number, and the value is a string".into()),
        }
    }

    /// Puts a string below the others, and returns its descriptor.
    fn allocate_string(&mut self, text: &str) -> Result<Vec<u8>, String> {
        let code = |it: char| charset::from_char(it).ok_or(format!("the CPC has no {it:?}"));
        let mut block = text.chars().map(code).collect::<Result<Vec<u8>, _>>()?;
        let length =
            u8::try_from(block.len()).map_err(|_| "a string has at most 255 characters")?;
        // For its garbage collector, BASIC 1.1 keeps each string's length in a word before it.
        let prefix = if self.model().basic() == Version::V1_1 {
            2
        } else {
            0
        };
        block.splice(..0, [length, 0].into_iter().take(prefix));
        let addresses = self.addresses();
        let bottom = self
            .word(addresses.strings_bottom)
            .checked_sub(block.len() as u16)
            .filter(|&bottom| bottom > self.word(addresses.arrays_end))
            .ok_or("there is no free memory for the string")?;
        self.cpc.poke(bottom + 1, &block);
        self.cpc
            .poke(addresses.strings_bottom, &bottom.to_le_bytes());
        let [low, high] = (bottom + 1 + prefix as u16).to_le_bytes();
        Ok(vec![length, low, high])
    }
}

fn variable_error(name: &str, fault: String) -> Error {
    Error::Variable {
        name: name.escape_debug().to_string(),
        fault,
    }
}
