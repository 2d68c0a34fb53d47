//! The maths pack, against the host's arithmetic.

use gavial::Model;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::bench::{Bench, DATA, benches};
use crate::common::Roms;
use crate::on_both_rom_sets;
use crate::registers::{ANY, Registers};

on_both_rom_sets! {
    products_quotients_and_sums_are_correctly_rounded,
    comparing_and_rounding_agree_with_the_host,
    functions_are_right_to_eight_digits,
    faults_are_told_apart_by_the_flags,
    fix_gives_the_sign_and_the_bytes_that_count,
    the_464s_integer_signum_ignores_a_positive_high_byte,
}

const SEED: u64 = 4;

/// Entries, by their place in the 664's and the 6128's list.
const TO_INTEGER: u16 = 3;
const FIX: u16 = 5;
const ADD: u16 = 9;
const MULTIPLY: u16 = 12;
const DIVIDE: u16 = 13;
const COMPARE: u16 = 15;
const SQR: u16 = 20;
const LOG: u16 = 22;
const EXP: u16 = 24;
const SIN: u16 = 25;
const COS: u16 = 26;
const ATN: u16 = 28;

/// Rounds to 32 bits, halves away from zero.
fn encode(value: f64) -> [u8; 5] {
    if value == 0.0 {
        return [0; 5];
    }
    let bits = value.to_bits() + (1 << 20);
    let mantissa = (bits >> 21) as u32 & 0x7FFF_FFFF | u32::from(value < 0.0) << 31;
    let [a, b, c, d] = mantissa.to_le_bytes();
    [a, b, c, d, ((bits >> 52 & 0x7FF) + 129 - 1023) as u8]
}

fn decode(bytes: &[u8]) -> f64 {
    let mantissa = u32::from_le_bytes(bytes[..4].try_into().unwrap());
    let size = f64::from(mantissa | 1 << 31) * 2f64.powi(i32::from(bytes[4]) - 160);
    match (bytes[4], mantissa >> 31) {
        (0, _) => 0.0,
        (_, 0) => size,
        _ => -size,
    }
}

fn apply(bench: &mut Bench, place: u16, x: f64, y: f64) -> (f64, Registers) {
    let first = match bench.machine.model() {
        Model::Cpc464 => 0xBD3D,
        Model::Cpc664 => 0xBD5E,
        _ => 0xBD61,
    };
    bench.poke(DATA, [encode(x), encode(y)].as_flattened());
    let result = bench.call(first + 3 * place, ANY.hl(DATA).de(DATA + 5));
    (decode(&bench.bytes(DATA, 5)), result)
}

/// Whole numbers of few bits, which take short cuts, and reals of all 32.
fn operands() -> impl Iterator<Item = [f64; 2]> {
    println!("seed {SEED}");
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut one = move || match random.random_range(0..3) {
        0 => f64::from(random.random_range(1..300)),
        _ => decode(&encode(random.random_range(-300.0..300.0))),
    };
    std::iter::repeat_with(move || [one(), one()]).take(200)
}

fn products_quotients_and_sums_are_correctly_rounded(roms: Roms) {
    for mut bench in benches(roms) {
        for [x, y] in operands() {
            for (place, exact) in [(ADD, x + y), (MULTIPLY, x * y), (DIVIDE, x / y)] {
                let got = apply(&mut bench, place, x, y).0;
                assert_eq!(got, decode(&encode(exact)), "entry {place} of {x} and {y}");
            }
        }
    }
}

fn comparing_and_rounding_agree_with_the_host(roms: Roms) {
    for mut bench in benches(roms) {
        let edges = [
            [0.0, 0.0],
            [0.0, -1.0],
            [-1.5, 1.5],
            [0.5, 0.5],
            [32767.5, 32767.75],
        ];
        for [x, y] in operands().chain(edges) {
            let order = apply(&mut bench, COMPARE, x, y).1.a;
            assert_eq!(order as i8, x.total_cmp(&y) as i8, "{x} and {y}");
            let whole = apply(&mut bench, TO_INTEGER, x, y).1;
            let expected = (x.abs().round() as u16, x.round() < 0.0, true);
            assert_eq!((whole.hl, whole.sign(), whole.carry()), expected, "{x}");
        }
    }
}

fn functions_are_right_to_eight_digits(roms: Roms) {
    for mut bench in benches(roms) {
        for [x, _] in operands().take(40) {
            let x = x.abs() / 64.0;
            for (place, exact) in [
                (SQR, x.sqrt()),
                (LOG, x.ln()),
                (EXP, x.exp()),
                (SIN, x.sin()),
                (COS, x.cos()),
                (ATN, x.atan()),
            ] {
                let error = apply(&mut bench, place, x, 0.0).0 - exact;
                assert!(
                    error.abs() < 1e-8 * exact.abs().max(1.0),
                    "entry {place} of {x}"
                );
            }
        }
    }
}

fn faults_are_told_apart_by_the_flags(roms: Roms) {
    for mut bench in benches(roms) {
        let mut flags = |place, x, y| {
            let result = apply(&mut bench, place, x, y).1;
            (result.carry(), result.zero(), result.sign())
        };
        assert_eq!(flags(DIVIDE, 1.0, 0.0), (false, true, false));
        assert_eq!(flags(MULTIPLY, 1e30, 1e30), (false, false, true));
        assert_eq!(flags(SQR, -1.0, 0.0), (false, false, false));
    }
}

fn fix_gives_the_sign_and_the_bytes_that_count(roms: Roms) {
    for mut bench in benches(roms) {
        for (x, bc) in [
            (0.3, 0x0001),
            (-256.0, 0x8002),
            (7e4, 0x0003),
            (-4e9, 0x8004),
        ] {
            assert_eq!(apply(&mut bench, FIX, x, 0.0).1.bc, bc, "{x}");
        }
    }
}

fn the_464s_integer_signum_ignores_a_positive_high_byte(roms: Roms) {
    let integer_signum = 0xBDCA;
    for mut bench in benches(roms).filter(Bench::is_464) {
        let signums = [0, 1, 256, 257, 0xFF00].map(|hl| bench.call(integer_signum, ANY.hl(hl)).a);
        assert_eq!(signums, [0, 1, 0, 1, 0xFF]);
    }
}
