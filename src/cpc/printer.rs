//! The printer port: seven data bits and a strobe, with a printer that is always ready.

const STROBE: u8 = 0x80;
/// Past this many characters that nobody has collected, the rest are dropped.
const MOST_PRINTED: usize = 16 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Printer {
    pub latch: u8,
    pub printed: Vec<u8>,
}

impl Printer {
    pub fn write(&mut self, value: u8) {
        if value & !self.latch & STROBE != 0 && self.printed.len() < MOST_PRINTED {
            self.printed.push(value & !STROBE);
        }
        self.latch = value;
    }
}
