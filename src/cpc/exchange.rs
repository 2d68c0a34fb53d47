//! Storing the state that a snapshot's header has no place for.
//!
//! Each chip lists its fields once, in a method that both writes and reads them. A field that is
//! read is kept within its range, so that a damaged file cannot give a chip an impossible state.

use super::time::Micros;

/// Some thousands of years, which leaves room to count T-states.
const LATEST: u64 = 1 << 57;
/// More than any list that a chip keeps.
const LONGEST_LIST: u64 = 0x1_0000;

pub(super) enum Exchange<'a> {
    Writing(&'a mut Vec<u8>),
    /// `None` once the bytes have run out or held something impossible.
    Reading(Option<&'a [u8]>),
}

impl Exchange<'_> {
    /// Takes as many bytes as `most` does.
    pub fn number<T: Copy + TryFrom<u64> + TryInto<u64>>(&mut self, field: &mut T, most: u64) {
        let size = (u64::BITS - most.leading_zeros()).div_ceil(8) as usize;
        match self {
            Self::Writing(bytes) => {
                let value: u64 = (*field).try_into().unwrap_or(most);
                bytes.extend(&value.to_le_bytes()[..size]);
            }
            Self::Reading(bytes) => {
                *bytes = bytes.and_then(|bytes| {
                    let (own, rest) = bytes.split_at_checked(size)?;
                    let value = own
                        .iter()
                        .rev()
                        .fold(0, |sum, &it| sum << 8 | u64::from(it));
                    *field = T::try_from(value).ok().filter(|_| value <= most)?;
                    Some(rest)
                });
            }
        }
    }

    pub fn byte(&mut self, field: &mut u8) {
        self.number(field, u8::MAX.into());
    }

    pub fn flag(&mut self, field: &mut bool) {
        self.choice(field, &[false, true]);
    }

    pub fn time(&mut self, field: &mut Micros) {
        self.number(&mut field.0, LATEST);
    }

    pub fn choice<T: Copy + PartialEq>(&mut self, field: &mut T, all: &[T]) {
        let mut index = all.iter().position(|it| it == field).unwrap_or(0);
        self.number(&mut index, all.len() as u64 - 1);
        *field = all[index];
    }

    pub fn option<T: Default>(&mut self, field: &mut Option<T>, inner: fn(&mut Self, &mut T)) {
        let mut present = field.is_some();
        self.flag(&mut present);
        if present {
            inner(self, field.get_or_insert_default());
        } else {
            *field = None;
        }
    }

    pub fn list<T: Default>(&mut self, field: &mut Vec<T>, each: fn(&mut Self, &mut T)) {
        let mut length = field.len();
        self.number(&mut length, LONGEST_LIST);
        field.resize_with(length, T::default);
        for item in field {
            each(self, item);
        }
    }
}
