//! Every entry, called with seeded registers on Amstrad's ROMs and on ours, and what it leaves.
//!
//! A report names the register or the variable that differs, and never shows what Amstrad's ROM
//! left there, which could be a byte of its code.

use std::collections::BTreeSet;

use gavial::Model;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

use crate::bench::Bench;
use crate::common::Roms;
use crate::contracts::{Contract, EVERY_MODEL, FIRMWARE_1_1, RETURN};
use crate::registers::{ANY, Registers};
use crate::setups::{MODELS, setup};

const ROUNDS: u64 = 24;
/// Seeded bytes, for the entries that take an address.
const NOISE: std::ops::Range<u16> = 0x4000..0x8000;
/// The entries of the text VDU, the graphics VDU and the screen pack, which take coordinates.
const VIDEO: std::ops::Range<u16> = 0xBB4E..0xBC65;
const GRAPHICS: std::ops::Range<u16> = 0xBBBA..0xBBFF;

/// A published variable: its name, its address in firmware 1.0 (or 0) and in 1.1 (or 0), its size.
type Variable = (&'static str, u16, u16, u16);

#[rustfmt::skip]
const VARIABLES: &[Variable] = &[
    ("the program's own RAM", 0x4000, 0x4000, 0x4000),
    ("the arguments and results", 0x8400, 0x8400, 0x200),
    ("the screen", 0xC000, 0xC000, 0x4000),
    ("tape messages", 0xB800, 0xB118, 1),
    ("tape input state", 0xB802, 0xB11A, 1),
    ("tape output state", 0xB847, 0xB15F, 1),
    ("tape speed", 0xB8D1, 0xB1E9, 2),
    ("envelopes", 0xB61A, 0xB2B6, 480),
    ("key tables", 0xB34C, 0xB496, 250),
    ("key expansions", 0xB446, 0xB590, 49),
    ("character put back", 0xB4E0, 0xB62A, 1),
    ("expansion buffer", 0xB4E1, 0xB62B, 6),
    ("locks and key speeds", 0xB4E7, 0xB631, 4),
    ("keys pressed", 0xB4EB, 0xB635, 30),
    ("keys waiting", 0xB540, 0xB68A, 1),
    ("key table pointers", 0xB541, 0xB68B, 8),
    ("graphics origin and cursor", 0xB328, 0xB693, 8),
    ("graphics window", 0xB330, 0xB69B, 8),
    ("graphics pen and paper", 0xB338, 0xB6A3, 2),
    ("line style", 0, 0xB6B2, 3),
    ("stream", 0xB20C, 0xB6B5, 1),
    ("text cursor", 0xB285, 0xB726, 2),
    ("window flag", 0xB287, 0xB728, 1),
    ("text window", 0xB288, 0xB729, 4),
    ("roll count", 0xB28C, 0xB72D, 1),
    ("cursor flags", 0xB28D, 0xB72E, 1),
    ("VDU enabled", 0xB28E, 0, 1),
    ("text pen and paper", 0xB28F, 0xB72F, 2),
    ("TAG and the user's matrices", 0xB293, 0xB733, 5),
    ("control codes waiting", 0xB2B8, 0xB758, 1),
    ("mode, offset and base", 0xB1C8, 0xB7C3, 4),
    ("pixel masks", 0xB1CF, 0, 2),
    ("flash periods", 0xB1D7, 0xB7D2, 2),
    ("inks", 0xB1D9, 0xB7D4, 34),
    ("printer translations", 0, 0xB804, 41),
    ("degrees", 0xB8F7, 0xB113, 1),
];

/// What the firmware guide gives as each entry's results. `c` is the carry and `z` the zero flag.
#[rustfmt::skip]
const RESULTS: &[(u16, &str)] = &[
    (0xBB06, "A c"), (0xBB09, "c"), (0xBB0F, "c"), (0xBB12, "A c"), (0xBB15, "c"), (0xBB1B, "c"),
    (0xBB1E, "C c z"), (0xBB21, "H L"), (0xBB24, "A H L"), (0xBB2A, "A"), (0xBB30, "A"), (0xBB36, "A"),
    (0xBB3C, "c z"), (0xBB42, "H L"), (0xBB60, "A c"), (0xBB69, "D E H L c"), (0xBB78, "A H L"),
    (0xBB87, "H L c"), (0xBB93, "A"), (0xBB99, "A"), (0xBBA5, "H L c"), (0xBBA8, "c"), (0xBBAB, "A H L c"),
    (0xBBAE, "A H L c"), (0xBBB1, "H L"), (0xBBB4, "A"), (0xBBC6, "D E H L"), (0xBBCC, "D E H L"),
    (0xBBD5, "D E H L"), (0xBBD8, "D E H L"), (0xBBE1, "A"), (0xBBE7, "A"), (0xBBF0, "A"), (0xBBF3, "A"),
    (0xBC0B, "A H L"), (0xBC11, "A c z"), (0xBC17, "B C"), (0xBC1A, "B H L"), (0xBC1D, "B C H L"),
    (0xBC20, "H L"), (0xBC23, "H L"), (0xBC26, "H L"), (0xBC29, "H L"), (0xBC2C, "A"), (0xBC2F, "A"),
    (0xBC35, "B C"), (0xBC3B, "B C"), (0xBC41, "H L"), (0xBC6E, "c"), (0xBC71, "c"), (0xBC74, "c"),
    (0xBC7A, "c"), (0xBC80, "c z"), (0xBC83, "c z"), (0xBC89, "c z"), (0xBC8F, "c z"), (0xBC95, "c z"),
    (0xBC98, "c z"), (0xBC9E, "c"), (0xBCAA, "c"), (0xBCAD, "A"), (0xBCB6, "c"), (0xBCBC, "H L c"),
    (0xBCBF, "H L c"), (0xBCC2, "B C H L c"), (0xBCC5, "B C H L c"), (0xBCD4, "c"), (0xBCEC, "c"),
    (0xBCEF, "H L"), (0xBCFB, "c"), (0xBD2B, "c"), (0xBD2E, "c"), (0xBD31, "c"), (0xB900, "A"),
    (0xB903, "A"), (0xB909, "A"), (0xB90F, "B C"), (0xB912, "A"), (0xB915, "A H L"), (0xB918, "C"),
    (0xB91B, "B C D E H L"), (0xB91E, "B C D E H L"), (0xB921, "c"), (0x0020, "A"), (0xBD40, "A"),
    (0xBD4F, "D E H L"), (0xBD52, "c"), (0xBD55, "A H L"), (0xBD58, "c"), (0xBCC8, "B C D E"),
];

/// Amstrad's ROM keeps these only when it refuses the call, as it does here.
const LOST_IN_USE: [(&str, &str); 2] = [("CAS IN DIRECT", "IX"), ("CAS OUT DIRECT", "IX")];

const REGISTERS: usize = 11;

/// What one entry has done to one register, over all the rounds.
#[derive(Clone, Copy, Default)]
struct History {
    least_given: Option<u16>,
    most_given: u16,
    changed_by_genuine: bool,
    changed_by_ours: bool,
}

impl History {
    fn note(&mut self, given: u16, [genuine, ours]: [u16; 2]) {
        self.least_given = Some(self.least_given.map_or(given, |least| least.min(given)));
        self.most_given = self.most_given.max(given);
        self.changed_by_genuine |= genuine != given;
        self.changed_by_ours |= ours != given;
    }

    /// A register that was given much the same value each time may only seem to be kept.
    fn is_lost_by_ours_alone(&self) -> bool {
        let has_varied = self
            .least_given
            .is_some_and(|least| self.most_given > least + 1);
        has_varied && self.changed_by_ours && !self.changed_by_genuine
    }
}

fn named(registers: Registers) -> [(&'static str, u16); REGISTERS] {
    let Registers {
        a,
        bc,
        de,
        hl,
        ix,
        iy,
        ..
    } = registers;
    [
        ("A", a.into()),
        ("B", bc >> 8),
        ("C", bc & 0xFF),
        ("D", de >> 8),
        ("E", de & 0xFF),
        ("H", hl >> 8),
        ("L", hl & 0xFF),
        ("IX", ix),
        ("IY", iy),
        ("c", registers.carry().into()),
        ("z", registers.zero().into()),
    ]
}

/// Registers that a contract leaves open get any value, and coordinates vary about the given ones.
fn vary(entry: u16, given: Registers, random: &mut ChaCha8Rng) -> Registers {
    let mut pair = |given: u16, open: u16| {
        if given == open {
            random.random_range(NOISE.start..NOISE.end - 0x100)
        } else if GRAPHICS.contains(&entry) {
            random.random_range(-60..700i16) as u16
        } else if VIDEO.contains(&entry) && given < 0x1000 && given != RETURN {
            u16::from_be_bytes(
                given
                    .to_be_bytes()
                    .map(|it| random.random_range(it / 2..=it)),
            )
        } else {
            given
        }
    };
    let [bc, de, hl] = [(given.bc, ANY.bc), (given.de, ANY.de), (given.hl, ANY.hl)]
        .map(|(given, open)| pair(given, open));
    let is_open = given.a == ANY.a || VIDEO.contains(&entry) && entry != 0xBC08;
    let a = if is_open { random.random() } else { given.a };
    Registers {
        a,
        f: random.random(),
        bc,
        de,
        hl,
        ix: random.random(),
        iy: random.random(),
    }
}

fn variable(bench: &Bench, &(_, old, new, size): &Variable) -> Vec<u8> {
    let address = if bench.is_464() { old } else { new };
    bench.bytes(address, if address == 0 { 0 } else { size })
}

/// Makes our variables equal to theirs, so that one difference is not reported by every later call.
fn differing_variables(genuine: &Bench, ours: &mut Bench) -> Vec<&'static str> {
    let mut names = Vec::new();
    for described @ &(name, old, new, _) in VARIABLES {
        let expected = variable(genuine, described);
        if variable(ours, described) != expected {
            names.push(name);
            ours.poke(if ours.is_464() { old } else { new }, &expected);
        }
    }
    names
}

fn sweep(model: Model) -> BTreeSet<String> {
    let mut started = [Roms::Genuine, Roms::Free].map(|roms| Bench::start(&setup(roms, model)));
    for bench in &mut started {
        bench.command(b"TAPE", ANY.a(0));
    }
    let newer = if model == Model::Cpc464 {
        &[]
    } else {
        FIRMWARE_1_1
    };
    let contracts: Vec<&Contract> = newer.iter().chain(EVERY_MODEL).collect();
    let mut faults = BTreeSet::new();
    let mut histories = vec![[History::default(); REGISTERS]; contracts.len()];
    for seed in 0..ROUNDS {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut noise = vec![0; NOISE.len()];
        random.fill_bytes(&mut noise);
        let [mut genuine, mut ours] = started.clone();
        for bench in [&mut genuine, &mut ours] {
            bench.poke(NOISE.start, &noise);
            bench.print(&[4, (seed % 3) as u8, b'A']);
        }
        for name in differing_variables(&genuine, &mut ours) {
            faults.insert(format!("at the start: {name}"));
        }
        for (&&(entry, title, given, _), histories) in contracts.iter().zip(&mut histories) {
            let given = vary(entry, given, &mut random);
            let after = [genuine.call(entry, given), ours.call(entry, given)].map(named);
            let results = RESULTS
                .iter()
                .find(|it| it.0 == entry)
                .map_or("", |it| it.1);
            for (index, (name, before)) in named(given).into_iter().enumerate() {
                let values = after.map(|registers| registers[index].1);
                if values[0] != values[1] && results.split(' ').any(|it| it == name) {
                    faults.insert(format!("{title}: another {name}"));
                }
                histories[index].note(before, values);
            }
            for name in differing_variables(&genuine, &mut ours) {
                faults.insert(format!("{title}: other {name}"));
                println!("round {seed}, {model}: {title} of {given:04X?}: other {name}");
            }
        }
    }
    for ((_, title, ..), histories) in contracts.iter().zip(&histories) {
        for ((name, _), history) in named(ANY).into_iter().zip(histories) {
            if history.is_lost_by_ours_alone() && !LOST_IN_USE.contains(&(title, name)) {
                faults.insert(format!("{title}: loses {name}"));
            }
        }
    }
    faults
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn every_entry_leaves_what_amstrads_does() {
    let mut report = String::new();
    for model in MODELS {
        for fault in sweep(model) {
            report += &format!("{model} {fault}\n");
        }
    }
    assert!(report.is_empty(), "\n{report}");
}
