//! The disassembler. What it writes is in the assembler's dialect, and assembles to the same bytes.
//!
//! An opcode is taken apart as `xxyyyzzz`, with `yyy` also read as `ppq`.

use super::encode::{CONDITIONS, SHIFTS};

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const ARITHMETIC: [&str; 8] = [
    "add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ",
];
const ON_A: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const ON_BLOCKS: [[&str; 4]; 4] = [
    ["ldi", "cpi", "ini", "outi"],
    ["ldd", "cpd", "ind", "outd"],
    ["ldir", "cpir", "inir", "otir"],
    ["lddr", "cpdr", "indr", "otdr"],
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub bytes: Vec<u8>,
    pub text: String,
}

impl Instruction {
    /// As in `21 00 C0`.
    pub fn hexadecimal(&self) -> String {
        let bytes: Vec<_> = self
            .bytes
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect();
        bytes.join(" ")
    }

    /// Whether other instructions run, or this one again, before the one that follows it.
    pub fn calls_or_repeats(&self) -> bool {
        let word = self.text.split(' ').next().unwrap_or_default();
        ["call", "rst"].contains(&word) || ON_BLOCKS[2..].concat().contains(&word)
    }
}

/// The instruction at an address. `label` gives the name of an address, if it has one.
pub fn disassemble(
    address: u16,
    read: &dyn Fn(u16) -> u8,
    label: &dyn Fn(u16) -> Option<String>,
) -> Instruction {
    let mut decoder = Decoder {
        address,
        read,
        label,
        bytes: Vec::new(),
        pointer: "hl",
        has_used_pointer: false,
    };
    let text = decoder.instruction();
    let mut bytes = decoder.bytes;
    // A prefix that changes nothing is an instruction of its own.
    if decoder.pointer != "hl" && !decoder.has_used_pointer {
        bytes.truncate(1);
        return as_data(bytes);
    }
    match text {
        Some(text) => Instruction { bytes, text },
        None => as_data(bytes),
    }
}

/// For what the assembler has no words for.
fn as_data(bytes: Vec<u8>) -> Instruction {
    let items: Vec<_> = bytes.iter().map(|byte| format!("&{byte:02X}")).collect();
    let text = format!("db {}", items.join(","));
    Instruction { bytes, text }
}

struct Decoder<'a> {
    address: u16,
    read: &'a dyn Fn(u16) -> u8,
    label: &'a dyn Fn(u16) -> Option<String>,
    bytes: Vec<u8>,
    /// HL, or the index register that a prefix puts in its place.
    pointer: &'static str,
    has_used_pointer: bool,
}

fn fields(opcode: u8) -> (usize, usize, usize) {
    let opcode = usize::from(opcode);
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

impl Decoder<'_> {
    fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }

    fn next(&mut self) -> u8 {
        let byte = (self.read)(self.next_address());
        self.bytes.push(byte);
        byte
    }

    fn byte(&mut self) -> String {
        format!("&{:02X}", self.next())
    }

    fn named(&self, address: u16) -> String {
        (self.label)(address).unwrap_or_else(|| format!("&{address:04X}"))
    }

    fn word(&mut self) -> String {
        let word = u16::from_le_bytes([self.next(), self.next()]);
        self.named(word)
    }

    fn relative(&mut self) -> String {
        let distance = self.next().cast_signed();
        self.named(self.next_address().wrapping_add_signed(distance.into()))
    }

    fn pointer(&mut self) -> &'static str {
        self.has_used_pointer = true;
        self.pointer
    }

    fn register(&mut self, number: usize) -> String {
        match number {
            4 | 5 if self.pointer != "hl" => format!("{}{}", self.pointer(), REGISTERS[number]),
            6 if self.pointer != "hl" => {
                format!("({}{:+})", self.pointer(), self.next().cast_signed())
            }
            _ => REGISTERS[number].into(),
        }
    }

    /// `last` is SP or AF.
    fn pair(&mut self, number: usize, last: &'static str) -> &'static str {
        match number {
            0 => "bc",
            1 => "de",
            2 => self.pointer(),
            _ => last,
        }
    }

    fn instruction(&mut self) -> Option<String> {
        let mut opcode = self.next();
        if let 0xDD | 0xFD = opcode {
            self.pointer = if opcode == 0xDD { "ix" } else { "iy" };
            opcode = self.next();
        }
        Some(match fields(opcode) {
            _ if opcode == 0xCB => self.on_bits()?,
            _ if opcode == 0xED && self.pointer == "hl" => self.extended()?,
            (0, y, z) => self.first_quarter(y, z),
            (1, 6, 6) => "halt".into(),
            // Beside (ix+n), H and L are themselves.
            (1, 6, z) => format!("ld {},{}", self.register(6), REGISTERS[z]),
            (1, y, 6) => format!("ld {},{}", REGISTERS[y], self.register(6)),
            (1, y, z) => format!("ld {},{}", self.register(y), self.register(z)),
            (2, y, z) => format!("{}{}", ARITHMETIC[y], self.register(z)),
            (_, y, z) => self.last_quarter(y, z)?,
        })
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        let (pair, is_odd) = (y / 2, y % 2 == 1);
        match (z, y) {
            (0, 0) => "nop".into(),
            (0, 1) => "ex af,af'".into(),
            (0, 2) => format!("djnz {}", self.relative()),
            (0, 3) => format!("jr {}", self.relative()),
            (0, _) => format!("jr {},{}", CONDITIONS[y - 4], self.relative()),
            (1, _) if is_odd => format!("add {},{}", self.pointer(), self.pair(pair, "sp")),
            (1, _) => format!("ld {},{}", self.pair(pair, "sp"), self.word()),
            (2, _) => {
                let (register, place) = match pair {
                    0 | 1 => ("a", self.pair(pair, "sp").into()),
                    2 => (self.pointer(), self.word()),
                    _ => ("a", self.word()),
                };
                load_or_store(register, &place, is_odd)
            }
            (3, _) if is_odd => format!("dec {}", self.pair(pair, "sp")),
            (3, _) => format!("inc {}", self.pair(pair, "sp")),
            (4, _) => format!("inc {}", self.register(y)),
            (5, _) => format!("dec {}", self.register(y)),
            (6, _) => format!("ld {},{}", self.register(y), self.byte()),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> Option<String> {
        Some(match (z, y) {
            (0, _) => format!("ret {}", CONDITIONS[y]),
            (1, 1) => "ret".into(),
            (1, 3) => "exx".into(),
            (1, 5) => format!("jp ({})", self.pointer()),
            (1, 7) => format!("ld sp,{}", self.pointer()),
            (1, _) => format!("pop {}", self.pair(y / 2, "af")),
            (2, _) => format!("jp {},{}", CONDITIONS[y], self.word()),
            (3, 0) => format!("jp {}", self.word()),
            (3, 2) => format!("out ({}),a", self.byte()),
            (3, 3) => format!("in a,({})", self.byte()),
            (3, 4) => format!("ex (sp),{}", self.pointer()),
            (3, 5) => "ex de,hl".into(),
            (3, 6) => "di".into(),
            (3, 7) => "ei".into(),
            (4, _) => format!("call {},{}", CONDITIONS[y], self.word()),
            (5, 1) => format!("call {}", self.word()),
            (5, 0 | 2 | 4 | 6) => format!("push {}", self.pair(y / 2, "af")),
            (6, _) => format!("{}{}", ARITHMETIC[y], self.byte()),
            (7, _) => format!("rst &{:02X}", 8 * y),
            _ => return None,
        })
    }

    /// After &CB. With an index register, the distance comes before the opcode.
    fn on_bits(&mut self) -> Option<String> {
        let indexed = (self.pointer != "hl").then(|| self.register(6));
        let (x, y, z) = fields(self.next());
        if indexed.is_some() && z != 6 {
            return None;
        }
        let operand = indexed.unwrap_or_else(|| REGISTERS[z].into());
        Some(match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!("{} {y},{operand}", ["bit", "res", "set"][x - 1]),
        })
    }

    /// After &ED.
    fn extended(&mut self) -> Option<String> {
        let (x, y, z) = fields(self.next());
        let (pair, is_odd) = (self.pair(y / 2, "sp"), y % 2 == 1);
        Some(match (x, z, y) {
            (1, 0 | 1, 6) => return None,
            (1, 0, _) => format!("in {},(c)", REGISTERS[y]),
            (1, 1, _) => format!("out (c),{}", REGISTERS[y]),
            (1, 2, _) if is_odd => format!("adc hl,{pair}"),
            (1, 2, _) => format!("sbc hl,{pair}"),
            (1, 3, _) => {
                let text = load_or_store(pair, &self.word(), is_odd);
                // The assembler would take the shorter form for HL.
                (pair != "hl").then_some(text)?
            }
            (1, 4, 0) => "neg".into(),
            (1, 5, 0) => "retn".into(),
            (1, 5, 1) => "reti".into(),
            (1, 6, 0 | 2 | 3) => format!("im {}", y.saturating_sub(1)),
            (1, 7, ..6) => ["ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld"][y].into(),
            (2, ..4, 4..) => ON_BLOCKS[y - 4][z].into(),
            _ => return None,
        })
    }
}

fn load_or_store(register: &str, place: &str, loads: bool) -> String {
    if loads {
        format!("ld {register},({place})")
    } else {
        format!("ld ({place}),{register}")
    }
}

#[cfg(test)]
mod tests {
    use super::super::assembler::assemble;
    use super::*;

    fn decoded(bytes: &[u8]) -> Instruction {
        let read = |address: u16| bytes[usize::from(address - 0x4000)];
        disassemble(0x4000, &read, &|_| None)
    }

    #[test]
    fn every_opcode_assembles_back_to_its_bytes() {
        let prefixes: [&[u8]; 7] = [
            &[],
            &[0xCB],
            &[0xED],
            &[0xDD],
            &[0xFD],
            &[0xDD, 0xCB, 0x05],
            &[0xFD, 0xCB, 0x80],
        ];
        let mut named = std::collections::HashSet::new();
        for prefix in prefixes {
            for opcode in 0..=u8::MAX {
                let bytes = [prefix, &[opcode, 0xF3, 0x12, 0x34]].concat();
                let instruction = decoded(&bytes);
                let source = format!(" org &4000\n {}\n", instruction.text);
                let program = assemble("top", &|_| Ok(source.clone().into()), &[]);
                assert_eq!(program.expect(&source).bytes, instruction.bytes, "{source}");
                assert!(bytes.starts_with(&instruction.bytes));
                named.extend((!instruction.text.starts_with("db")).then_some(instruction.text));
            }
        }
        // Plain, on bits and extended; then for each index register.
        assert!(
            named.len() >= 252 + 256 + 56 + 2 * (85 + 32),
            "{}",
            named.len()
        );
    }

    #[test]
    fn an_address_is_given_its_label() {
        let label = |address| (address == 0x3FFE).then(|| "again".to_owned());
        let read = |address: u16| [0x10, 0xFC][usize::from(address - 0x4000)];
        assert_eq!(disassemble(0x4000, &read, &label).text, "djnz again");
        assert_eq!(decoded(&[0xDD, 0x36, 0xFF, 7]).text, "ld (ix-1),&07");
    }
}
