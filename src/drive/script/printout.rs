//! All that has reached the printer during a script.

use crate::basic::charset;
use crate::drive::Machine;

#[derive(Clone, Default)]
pub(super) struct Printout {
    /// Without CRs, and with each code as its look-alike.
    text: String,
    /// How many of its characters are neither a blank nor a line end.
    marks: usize,
    /// What `printer` has not shown yet.
    unshown: Vec<u8>,
}

impl Printout {
    /// Takes what the machine has printed since the last call.
    pub fn collect(&mut self, machine: &mut Machine) {
        self.add(&machine.cpc.take_printed());
    }

    pub fn add(&mut self, codes: &[u8]) {
        for &code in codes {
            match code {
                b'\r' => continue,
                b'\n' => self.text.push('\n'),
                _ => self.text.push(charset::to_char(code)),
            }
            self.marks += usize::from(!matches!(code, b' ' | b'\n'));
            self.unshown.push(code);
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn marks(&self) -> usize {
        self.marks
    }

    /// What is new since the last call. An escape code must not reach a terminal as its own.
    pub fn show(&mut self) -> String {
        let character = |code: u8| match code {
            0x1B => charset::to_char(code),
            _ => char::from(code),
        };
        self.unshown.drain(..).map(character).collect()
    }
}
