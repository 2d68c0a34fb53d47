//! The Z80's registers and flags, by their names.

use crate::drive::Machine;
use crate::z80::Z80;

/// The 16-bit registers, by their names.
pub(crate) fn register_pairs(cpu: &Z80) -> [(&'static str, u16); 12] {
    let mut copy = *cpu;
    REGISTER_PAIRS.map(|name| {
        (
            name,
            register_pair(&mut copy, name).map_or(cpu.af(), |pair| *pair),
        )
    })
}

const REGISTER_PAIRS: [&str; 12] = [
    "AF", "BC", "DE", "HL", "IX", "IY", "SP", "PC", "AF'", "BC'", "DE'", "HL'",
];

/// Any but AF, whose halves are kept apart.
fn register_pair<'a>(cpu: &'a mut Z80, name: &str) -> Option<&'a mut u16> {
    Some(match name {
        "BC" => &mut cpu.bc,
        "DE" => &mut cpu.de,
        "HL" => &mut cpu.hl,
        "IX" => &mut cpu.ix,
        "IY" => &mut cpu.iy,
        "SP" => &mut cpu.sp,
        "PC" => &mut cpu.pc,
        "AF'" => &mut cpu.af_alt,
        "BC'" => &mut cpu.bc_alt,
        "DE'" => &mut cpu.de_alt,
        "HL'" => &mut cpu.hl_alt,
        _ => return None,
    })
}

/// The processor with one of [`register_pairs`] changed.
pub(crate) fn with_register(mut cpu: Z80, name: &str, value: u16) -> Option<Z80> {
    if name == "AF" {
        cpu.set_af(value);
    } else {
        *register_pair(&mut cpu, name)? = value;
    }
    Some(cpu)
}

/// By the names of the conditions that hold, as in `nz c po p`.
pub(crate) fn flags(cpu: &Z80) -> String {
    let conditions = [
        (6, ["nz", "z"]),
        (0, ["nc", "c"]),
        (2, ["po", "pe"]),
        (7, ["p", "m"]),
    ];
    conditions
        .map(|(bit, names)| names[usize::from(cpu.f >> bit & 1)])
        .join(" ")
}

pub(super) fn registers_text(machine: &Machine) -> String {
    let cpu = machine.cpc.cpu();
    let pairs = register_pairs(cpu).map(|(name, value)| format!("{name}={value:04X}"));
    let interrupts = if cpu.iff1 { "enabled" } else { "disabled" };
    format!(
        "{}\n{} I={:02X} R={:02X}\nflags: {}; interrupts: {interrupts}, mode {}\n",
        pairs[..8].join(" "),
        pairs[8..].join(" "),
        cpu.i,
        cpu.r(),
        flags(cpu),
        cpu.interrupt_mode,
    )
}
