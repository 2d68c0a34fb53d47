//! The 8255 PPI: three ports, each an input or an output.
//!
//! | port | wired to |
//! |---|---|
//! | A | The sound chip's data bus, and through that chip the keyboard. |
//! | B | Inputs: the vertical sync, the maker's links, the expansion port, the printer, the tape. |
//! | C | Outputs: the keyboard line, the tape's motor and signal, the sound chip's function. |
//!
//! Source: Intel's 8255A data sheet. Left out: modes 1 and 2, which the CPC is not wired for.

pub(super) const MODE_SET: u8 = 0x80;
const A_IS_INPUT: u8 = 0x10;
const C_HIGH_IS_INPUT: u8 = 0x08;
const B_IS_INPUT: u8 = 0x02;
const C_LOW_IS_INPUT: u8 = 0x01;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ppi {
    /// The output latches of ports A, B and C.
    pub latches: [u8; 3],
    pub control: u8,
}

impl Ppi {
    pub fn new() -> Self {
        Self {
            latches: [0; 3],
            control: MODE_SET | A_IS_INPUT | B_IS_INPUT | C_HIGH_IS_INPUT | C_LOW_IS_INPUT,
        }
    }

    /// Writes port A, B or C, or at 3 the control register.
    pub fn write(&mut self, register: usize, value: u8) {
        if let Some(latch) = self.latches.get_mut(register) {
            *latch = value;
        } else if value & MODE_SET != 0 {
            self.control = value;
            self.latches = [0; 3];
        } else {
            let bit = value >> 1 & 7;
            self.latches[2] = self.latches[2] & !(1 << bit) | (value & 1) << bit;
        }
    }

    /// Port A's pins, given what drives them from outside.
    pub fn port_a(&self, outside: u8) -> u8 {
        match self.control & A_IS_INPUT {
            0 => self.latches[0],
            _ => outside,
        }
    }

    pub fn port_b(&self, outside: u8) -> u8 {
        match self.control & B_IS_INPUT {
            0 => self.latches[1],
            _ => outside,
        }
    }

    /// Nothing drives port C from outside: as an input, its halves read as the pull-ups and
    /// pull-downs of the board leave them.
    pub fn port_c(&self) -> u8 {
        let half = |input: u8, mask: u8, floating: u8| match self.control & input {
            0 => self.latches[2] & mask,
            _ => floating,
        };
        half(C_HIGH_IS_INPUT, 0xF0, 0x20) | half(C_LOW_IS_INPUT, 0x0F, 0x0F)
    }
}
