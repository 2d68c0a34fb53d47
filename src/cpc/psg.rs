//! The AY-3-8912's registers, which are all that a program can see of it. What they sound like is
//! the business of [`super::sound`].

pub(super) const REGISTERS: u8 = 16;
pub(super) const MIXER: usize = 7;
pub(super) const VOLUMES: usize = 8;
pub(super) const ENVELOPE_SHAPE: usize = 13;
const PORT_A: usize = 14;
const PORT_B: usize = 15;
const PORT_A_IS_OUTPUT: u8 = 0x40;
const PORT_B_IS_OUTPUT: u8 = 0x80;

const REGISTER_MASKS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Psg {
    pub registers: [u8; 16],
    /// Past 15, the chip does not answer.
    pub selected: u8,
}

impl Psg {
    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        if let Some(mask) = REGISTER_MASKS.get(register) {
            self.registers[register] = value & mask;
        }
    }

    /// Whether each channel has no volume, or neither tone nor noise.
    pub fn is_silent(&self) -> bool {
        (0..3).all(|channel| {
            self.registers[VOLUMES + channel] == 0 || self.registers[MIXER] >> channel & 9 == 9
        })
    }

    /// `pins` is what the keyboard puts on the chip's port. The 8912 has no pins for port B.
    pub fn read(&self, pins: u8) -> u8 {
        let is_output = |port: u8| self.registers[MIXER] & port != 0;
        match usize::from(self.selected) {
            PORT_A if is_output(PORT_A_IS_OUTPUT) => pins & self.registers[PORT_A],
            PORT_A => pins,
            PORT_B if !is_output(PORT_B_IS_OUTPUT) => 0xFF,
            register => *self.registers.get(register).unwrap_or(&0xFF),
        }
    }
}
