//! A booted machine on which any routine can be called with any registers.

use std::io;
use std::sync::OnceLock;

use gavial::{Machine, Model, Setup};

use crate::asm::{assembler::assemble, roms::describe};
use crate::common::Roms;
use crate::entries::*;
use crate::registers::{ANY, Registers};
use crate::setups::setups;

const REQUEST: u16 = 0x8100;
const FRAME: f64 = 0.02;
const TIMEOUT_SECONDS: f64 = 60.0;

/// Where `Bench::load` puts code.
pub const CODE: u16 = 0x8200;
/// Free RAM for arguments and results.
pub const DATA: u16 = 0x8400;
/// Free RAM of 2 KB and more.
pub const BUFFER: u16 = 0x9000;

#[derive(Clone)]
pub struct Bench {
    pub machine: Machine,
}

impl Bench {
    pub fn start(setup: &Setup) -> Self {
        let mut machine = setup.boot().expect("the machine boots");
        machine.poke(0x8000, &machine_code(include_str!("monitor.asm")));
        let command = "MEMORY &3FFF:CLS:CALL &8000\n";
        machine.type_text(command).expect("it can be typed");
        machine.wait(0.5);
        Self { machine }
    }

    pub fn is_464(&self) -> bool {
        self.machine.model() == Model::Cpc464
    }

    /// Makes a call, and lets the machine stand until `finish`.
    pub fn begin(&mut self, entry: u16, given: Registers) {
        let af = u16::from_be_bytes([given.a, given.f]);
        let words = [entry, af, given.bc, given.de, given.hl, given.ix, given.iy];
        self.poke(REQUEST, words.map(u16::to_le_bytes).as_flattened());
    }

    #[track_caller]
    pub fn finish(&mut self) -> Registers {
        let limit = self.machine.seconds() + TIMEOUT_SECONDS;
        while self.word(REQUEST) != 0 {
            let entry = self.word(REQUEST);
            assert!(self.machine.seconds() < limit, "&{entry:04X} hangs");
            self.machine.wait(FRAME);
        }
        let [af, bc, de, hl, ix, iy] = [1, 2, 3, 4, 5, 6].map(|n| self.word(REQUEST + 2 * n));
        let [a, f] = af.to_be_bytes();
        Registers {
            a,
            f,
            bc,
            de,
            hl,
            ix,
            iy,
        }
    }

    #[track_caller]
    pub fn call(&mut self, entry: u16, given: Registers) -> Registers {
        self.begin(entry, given);
        self.finish()
    }

    /// Assembles instructions, separated by `;`, at `CODE`.
    pub fn load(&mut self, source: &str) {
        self.poke(CODE, &code_at(CODE, source));
    }

    #[track_caller]
    pub fn execute(&mut self, source: &str, given: Registers) -> Registers {
        self.load(source);
        self.call(CODE, given)
    }

    /// Calls a command of a background ROM or an RSX.
    #[track_caller]
    pub fn command(&mut self, name: &[u8], given: Registers) -> Registers {
        self.poke(CODE + 0x100, &marked(name));
        let found = self.call(KL_FIND_COMMAND, ANY.hl(CODE + 0x100));
        assert!(found.carry(), "no command {name:?}");
        let (address, rom) = (found.hl, found.bc & 0xFF);
        self.execute(
            &format!("rst &18; dw far; ret;far: dw {address}; db {rom}"),
            given,
        )
    }

    /// Sends text through TXT OUTPUT.
    pub fn print(&mut self, text: &[u8]) {
        self.poke(DATA, text);
        let source = format!("next: ld a,(hl); call {TXT_OUTPUT}; cpi; jp pe,next; ret");
        self.execute(&source, ANY.hl(DATA).bc(text.len() as u16));
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.machine.poke(address, bytes);
    }

    pub fn bytes(&self, address: u16, count: u16) -> Vec<u8> {
        (0..count).map(|n| self.machine.peek(address + n)).collect()
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address + 1].map(|at| self.machine.peek(at)))
    }

    pub fn rows(&self) -> Vec<String> {
        self.machine.screen().rows()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        let screen = self.rows().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}

/// A command's name, with bit 7 set in its last letter.
fn marked(name: &[u8]) -> Vec<u8> {
    let mut name = name.to_vec();
    *name.last_mut().expect("a name has letters") |= 0x80;
    name
}

pub fn machine_code(source: &str) -> Vec<u8> {
    let files = |_: &str| io::Result::Ok(source.as_bytes().to_vec());
    let program = assemble("test.asm", &files, &[]);
    program
        .unwrap_or_else(|errors| panic!("{}", describe(&errors)))
        .bytes
}

/// Instructions separated by `;`, as bytes for an address.
pub fn code_at(origin: u16, source: &str) -> Vec<u8> {
    machine_code(&format!(" org {origin}\n {}\n", source.replace(';', "\n")))
}

/// A fresh bench for each model. A failed test's output ends with the one at fault.
pub fn benches(roms: Roms) -> impl Iterator<Item = Bench> {
    static FREE: OnceLock<Vec<Bench>> = OnceLock::new();
    static GENUINE: OnceLock<Vec<Bench>> = OnceLock::new();
    let started = match roms {
        Roms::Free => &FREE,
        Roms::Genuine => &GENUINE,
    };
    let started = started.get_or_init(|| setups(roms).map(|setup| Bench::start(&setup)).collect());
    started
        .iter()
        .cloned()
        .inspect(|bench| println!("on the {}", bench.machine.model()))
}
