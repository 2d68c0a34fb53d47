//! The registers that a routine is given, and that it leaves.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub ix: u16,
    pub iy: u16,
}

/// Values that no routine would leave by chance.
pub const ANY: Registers = Registers {
    a: 0x5A,
    f: 0x94,
    bc: 0xB1C2,
    de: 0xD3E4,
    hl: 0x4856,
    ix: 0x1357,
    iy: 0x2468,
};

impl Registers {
    pub const fn a(self, a: u8) -> Self {
        Self { a, ..self }
    }

    pub const fn bc(self, bc: u16) -> Self {
        Self { bc, ..self }
    }

    pub const fn de(self, de: u16) -> Self {
        Self { de, ..self }
    }

    pub const fn hl(self, hl: u16) -> Self {
        Self { hl, ..self }
    }

    pub fn carry(self) -> bool {
        self.f & 0x01 != 0
    }

    pub fn zero(self) -> bool {
        self.f & 0x40 != 0
    }

    pub fn sign(self) -> bool {
        self.f & 0x80 != 0
    }
}
