//! The first 64 KB of a snapshot that is being adapted.

use std::ops::Range;

use super::symbols::{Symbol, firmware};
use crate::drive::Model;

pub(super) struct Memory<'a> {
    pub bytes: &'a mut [u8],
    pub model: Model,
}

impl Memory<'_> {
    /// A name's value on this model.
    pub fn at(&self, symbol: Symbol) -> u16 {
        match self.model {
            Model::Cpc464 => symbol.0[0],
            Model::Cpc664 => symbol.0[1],
            Model::Cpc6128 => symbol.0[2],
        }
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub fn byte_of(&self, variable: Symbol) -> u8 {
        self.byte(self.at(variable))
    }

    pub fn word_of(&self, variable: Symbol) -> u16 {
        self.word(self.at(variable))
    }

    pub fn set_byte(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }

    pub fn set_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.set_byte(address, low);
        self.set_byte(address.wrapping_add(1), high);
    }

    pub fn set_byte_of(&mut self, variable: Symbol, value: u8) {
        self.set_byte(self.at(variable), value);
    }

    pub fn set_word_of(&mut self, variable: Symbol, value: u16) {
        self.set_word(self.at(variable), value);
    }

    /// Where the kernel keeps its code in RAM.
    pub fn resident_code(&self) -> Range<u16> {
        self.at(firmware::RESIDENT_CODE)..self.at(firmware::RESIDENT_END)
    }

    /// Where a label of the free kernel's resident code is in RAM.
    pub fn resident(&self, label: Symbol) -> u16 {
        self.at(label).wrapping_add(self.at(firmware::RESIDENT))
    }
}
