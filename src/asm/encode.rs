//! Z80 instructions to bytes, after Zilog's user manual, with `sll` and the index registers' halves.

use super::Fallible;
use super::expr::{Value, byte};
use super::operand::Operand::{self, Immediate, Indexed, Memory, Named, Through};

const BITS: u8 = 0xCB;
const EXTENDED: u8 = 0xED;
/// The register field's value for `(hl)`.
const AT_HL: u8 = 6;

// Each table is in the order of the opcode field that selects from it.
const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "", "a"];
const PAIRS: [&str; 4] = ["bc", "de", "hl", "sp"];
const STACK_PAIRS: [&str; 4] = ["bc", "de", "hl", "af"];
pub const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const ARITHMETIC: [&str; 8] = ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"];
pub const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const BIT_OPERATIONS: [&str; 4] = ["", "bit", "res", "set"];

#[rustfmt::skip]
const PLAIN: [(&str, u8); 14] = [
    ("nop", 0x00), ("rlca", 0x07), ("rrca", 0x0F), ("rla", 0x17), ("rra", 0x1F), ("daa", 0x27), ("cpl", 0x2F),
    ("scf", 0x37), ("ccf", 0x3F), ("halt", 0x76), ("ret", 0xC9), ("exx", 0xD9), ("di", 0xF3), ("ei", 0xFB),
];
#[rustfmt::skip]
const PLAIN_EXTENDED: [(&str, u8); 21] = [
    ("neg", 0x44), ("retn", 0x45), ("reti", 0x4D), ("rrd", 0x67), ("rld", 0x6F),
    ("ldi", 0xA0), ("cpi", 0xA1), ("ini", 0xA2), ("outi", 0xA3),
    ("ldd", 0xA8), ("cpd", 0xA9), ("ind", 0xAA), ("outd", 0xAB),
    ("ldir", 0xB0), ("cpir", 0xB1), ("inir", 0xB2), ("otir", 0xB3),
    ("lddr", 0xB8), ("cpdr", 0xB9), ("indr", 0xBA), ("otdr", 0xBB),
];

/// `None` if the Z80 has no such instruction; an error if it has, but a value is out of range.
type Encoding = Option<Fallible<Vec<u8>>>;

pub fn encode(mnemonic: &str, operands: &[Operand], here: u16) -> Fallible<Vec<u8>> {
    let encoding = match mnemonic {
        _ if operands.is_empty() => plain(mnemonic),
        "ld" => load(operands),
        "jp" | "jr" | "djnz" | "call" | "ret" | "rst" => branch(mnemonic, operands, here),
        _ if ARITHMETIC.contains(&mnemonic) => arithmetic(mnemonic, operands),
        _ if SHIFTS.contains(&mnemonic) || BIT_OPERATIONS.contains(&mnemonic) => {
            bits(mnemonic, operands)
        }
        _ => other(mnemonic, operands),
    };
    encoding.unwrap_or_else(|| Err(format!("the Z80 has no `{mnemonic}` with these operands")))
}

fn field(table: &[&str], name: &str) -> Option<u8> {
    table
        .iter()
        .position(|entry| *entry == name)
        .map(|index| index as u8)
}

fn index_prefix(name: &str) -> Option<u8> {
    match name.get(..2)? {
        "ix" => Some(0xDD),
        "iy" => Some(0xFD),
        _ => None,
    }
}

/// An operand that goes in an opcode's register field, with the bytes it adds around the opcode.
#[derive(Clone, Copy)]
struct Field {
    code: u8,
    prefix: Option<u8>,
    offset: Option<u8>,
}

impl Field {
    fn register(operand: Operand) -> Option<Self> {
        let (code, name, offset) = match operand {
            Named(name @ ("ixh" | "ixl" | "iyh" | "iyl")) => {
                (field(&REGISTERS, &name[2..])?, name, None)
            }
            Named(name) => (field(&REGISTERS, name)?, name, None),
            Through("hl") => (AT_HL, "hl", None),
            Through(name @ ("ix" | "iy")) => (AT_HL, name, Some(0)),
            Indexed(name, offset) => (AT_HL, name, Some(offset as u8)),
            _ => return None,
        };
        Some(Self {
            code,
            prefix: index_prefix(name),
            offset,
        })
    }

    fn pair(table: &[&str], name: &str) -> Option<Self> {
        let code = field(
            table,
            if matches!(name, "ix" | "iy") {
                "hl"
            } else {
                name
            },
        )?;
        Some(Self {
            code,
            prefix: index_prefix(name),
            offset: None,
        })
    }

    /// `hl`, `ix` or `iy`.
    fn pointer(name: &str) -> Option<Self> {
        Self::pair(&["hl"], name)
    }

    fn with(self, opcode: u8) -> Vec<u8> {
        [self.prefix, Some(opcode), self.offset]
            .into_iter()
            .flatten()
            .collect()
    }

    fn is_half(self) -> bool {
        matches!(self.code, 4 | 5)
    }
}

fn done(bytes: Vec<u8>) -> Encoding {
    Some(Ok(bytes))
}

fn then_byte(mut bytes: Vec<u8>, value: Value) -> Encoding {
    Some(byte(value).map(|value| {
        bytes.push(value);
        bytes
    }))
}

fn then_word(mut bytes: Vec<u8>, value: Value) -> Encoding {
    bytes.extend(value.unwrap_or(0).to_le_bytes());
    done(bytes)
}

fn plain(mnemonic: &str) -> Encoding {
    let find = |table: &[(&str, u8)]| {
        table
            .iter()
            .find(|entry| entry.0 == mnemonic)
            .map(|entry| entry.1)
    };
    match find(&PLAIN) {
        Some(opcode) => done(vec![opcode]),
        None => done(vec![EXTENDED, find(&PLAIN_EXTENDED)?]),
    }
}

fn load(operands: &[Operand]) -> Encoding {
    match *operands {
        [Named("a"), Through("bc")] => done(vec![0x0A]),
        [Named("a"), Through("de")] => done(vec![0x1A]),
        [Through("bc"), Named("a")] => done(vec![0x02]),
        [Through("de"), Named("a")] => done(vec![0x12]),
        [Named("a"), Memory(address)] => then_word(vec![0x3A], address),
        [Memory(address), Named("a")] => then_word(vec![0x32], address),
        [Named("i"), Named("a")] => done(vec![EXTENDED, 0x47]),
        [Named("r"), Named("a")] => done(vec![EXTENDED, 0x4F]),
        [Named("a"), Named("i")] => done(vec![EXTENDED, 0x57]),
        [Named("a"), Named("r")] => done(vec![EXTENDED, 0x5F]),
        [Named("sp"), Named(from)] => done(Field::pointer(from)?.with(0xF9)),
        [Named(pair), Memory(address)] => match Field::pointer(pair) {
            Some(pointer) => then_word(pointer.with(0x2A), address),
            None => then_word(vec![EXTENDED, 0x4B | field(&PAIRS, pair)? << 4], address),
        },
        [Memory(address), Named(pair)] => match Field::pointer(pair) {
            Some(pointer) => then_word(pointer.with(0x22), address),
            None => then_word(vec![EXTENDED, 0x43 | field(&PAIRS, pair)? << 4], address),
        },
        [Named(name), Immediate(value)] if let Some(pair) = Field::pair(&PAIRS, name) => {
            then_word(pair.with(0x01 | pair.code << 4), value)
        }
        [to, Immediate(value)] => {
            let to = Field::register(to)?;
            then_byte(to.with(0x06 | to.code << 3), value)
        }
        [to, from] => load_register(Field::register(to)?, Field::register(from)?),
        _ => None,
    }
}

fn load_register(to: Field, from: Field) -> Encoding {
    // One prefix serves both operands: it turns h and l into index halves, unless it is spent on (hl).
    let (prefixed, other) = if to.prefix.is_some() {
        (to, from)
    } else {
        (from, to)
    };
    let possible = match (prefixed.code, other.code) {
        (AT_HL, AT_HL) => false,
        (AT_HL, _) => other.prefix.is_none(),
        (_, AT_HL) => prefixed.prefix.is_none(),
        _ => !(prefixed.is_half() && other.is_half()) || prefixed.prefix == other.prefix,
    };
    possible.then(|| Ok(prefixed.with(0x40 | to.code << 3 | from.code)))
}

fn arithmetic(mnemonic: &str, operands: &[Operand]) -> Encoding {
    let operation = field(&ARITHMETIC, mnemonic)? << 3;
    let source = match (mnemonic, operands) {
        ("add" | "adc" | "sbc", [Named("a"), source])
        | ("sub" | "and" | "xor" | "or" | "cp", [source]) => *source,
        ("adc", [Named("hl"), Named(pair)]) => {
            return done(vec![EXTENDED, 0x4A | field(&PAIRS, pair)? << 4]);
        }
        ("sbc", [Named("hl"), Named(pair)]) => {
            return done(vec![EXTENDED, 0x42 | field(&PAIRS, pair)? << 4]);
        }
        ("add", [Named(to), Named(pair)]) => {
            return done(
                Field::pointer(to)?.with(0x09 | field(&["bc", "de", to, "sp"], pair)? << 4),
            );
        }
        _ => return None,
    };
    if let Immediate(value) = source {
        return then_byte(vec![0xC6 | operation], value);
    }
    let source = Field::register(source)?;
    done(source.with(0x80 | operation | source.code))
}

fn bits(mnemonic: &str, operands: &[Operand]) -> Encoding {
    let (operation, target) = match *operands {
        [target] => (field(&SHIFTS, mnemonic)? << 3, target),
        [Immediate(Some(bit @ 8..)), _] => return Some(Err(format!("there is no bit {bit}"))),
        [Immediate(bit), target] => (
            field(&BIT_OPERATIONS, mnemonic)? << 6 | (bit.unwrap_or(0) as u8) << 3,
            target,
        ),
        _ => return None,
    };
    let target =
        Field::register(target).filter(|field| field.prefix.is_some() == field.offset.is_some())?;
    then_byte(target.with(BITS), Some((operation | target.code).into()))
}

fn branch(mnemonic: &str, operands: &[Operand], here: u16) -> Encoding {
    let condition = |name| field(&CONDITIONS, name).map(|code| code << 3);
    match (mnemonic, operands) {
        ("jp", [Through(name)]) => done(Field::pointer(name)?.with(0xE9)),
        ("jp", [Immediate(to)]) => then_word(vec![0xC3], *to),
        ("jp", [Named(name), Immediate(to)]) => then_word(vec![0xC2 | condition(name)?], *to),
        ("call", [Immediate(to)]) => then_word(vec![0xCD], *to),
        ("call", [Named(name), Immediate(to)]) => then_word(vec![0xC4 | condition(name)?], *to),
        ("ret", [Named(name)]) => done(vec![0xC0 | condition(name)?]),
        ("djnz", [Immediate(to)]) => relative(0x10, *to, here),
        ("jr", [Immediate(to)]) => relative(0x18, *to, here),
        ("jr", [Named(name), Immediate(to)]) => {
            relative(0x20 | field(&CONDITIONS[..4], name)? << 3, *to, here)
        }
        ("rst", [Immediate(to)]) if to.unwrap_or(0) & !0x38 == 0 => {
            done(vec![0xC7 | to.unwrap_or(0) as u8])
        }
        _ => None,
    }
}

fn relative(opcode: u8, target: Value, here: u16) -> Encoding {
    let distance = target.map_or(0, |target| i32::from(target) - i32::from(here) - 2);
    Some(match i8::try_from(distance) {
        Ok(distance) => Ok(vec![opcode, distance as u8]),
        Err(_) => Err(format!(
            "a relative jump of {distance} bytes is out of reach"
        )),
    })
}

fn other(mnemonic: &str, operands: &[Operand]) -> Encoding {
    match (mnemonic, operands) {
        ("inc" | "dec", [operand]) => {
            let down = u8::from(mnemonic == "dec");
            if let Named(name) = operand
                && let Some(pair) = Field::pair(&PAIRS, name)
            {
                return done(pair.with(0x03 | down << 3 | pair.code << 4));
            }
            let register = Field::register(*operand)?;
            done(register.with(0x04 | down | register.code << 3))
        }
        ("push" | "pop", [Named(name)]) => {
            let pair = Field::pair(&STACK_PAIRS, name)?;
            done(pair.with(if mnemonic == "push" { 0xC5 } else { 0xC1 } | pair.code << 4))
        }
        ("ex", [Named("af"), Named("af'")]) => done(vec![0x08]),
        ("ex", [Named("de"), Named("hl")]) => done(vec![0xEB]),
        ("ex", [Through("sp"), Named(name)]) => done(Field::pointer(name)?.with(0xE3)),
        ("im", [Immediate(mode)]) => done(vec![
            EXTENDED,
            *[0x46, 0x56, 0x5E].get(usize::from(mode.unwrap_or(0)))?,
        ]),
        ("in", [Named("a"), Memory(port)]) => then_byte(vec![0xDB], *port),
        ("out", [Memory(port), Named("a")]) => then_byte(vec![0xD3], *port),
        ("in", [Named(name), Through("c")]) => {
            done(vec![EXTENDED, 0x40 | field(&REGISTERS, name)? << 3])
        }
        ("out", [Through("c"), Named(name)]) => {
            done(vec![EXTENDED, 0x41 | field(&REGISTERS, name)? << 3])
        }
        _ => None,
    }
}
