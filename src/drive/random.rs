//! Fixing the sequence that `RND` gives.
//!
//! The generator's state is four bytes. `RANDOMIZE` sets them to the mantissa of its number,
//! exclusive-ored with what they hold at power-on.

use super::Machine;
use crate::basic::real::Real;

const AT_POWER_ON: [u8; 4] = [0x07, 0x6C, 0x65, 0x89];
/// Any but 0, which makes a real zero whatever its mantissa.
const SOME_EXPONENT: u8 = 0x80;

fn mixed(bytes: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|at| bytes[at] ^ AT_POWER_ON[at])
}

impl Machine {
    /// Does what `RANDOMIZE seed` does, and makes the program's own `RANDOMIZE` do nothing from
    /// now on. `RND` then gives the same numbers on every model and with any ROMs.
    pub fn seed(&mut self, seed: u32) {
        let [mantissa @ .., _] = Real::from_f64(seed.into()).map_or([0; 5], |real| real.0);
        self.poke(self.addresses().random_state, &mixed(mantissa));
        self.observer.is_seeded = true;
    }

    /// The firmware is about to seed from the real at HL, which is made the one that changes nothing.
    pub(super) fn seeding_began(&mut self) {
        if self.observer.is_seeded {
            let state = self.addresses().random_state;
            let [a, b, c, d] = mixed(std::array::from_fn(|at| self.peek(state + at as u16)));
            self.poke(self.cpc.cpu().hl, &[a, b, c, d, SOME_EXPONENT]);
        }
    }
}
