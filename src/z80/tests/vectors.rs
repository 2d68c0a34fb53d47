//! The SingleStepTests and Fuse vectors, from the folder in `GAVIAL_Z80_VECTORS`.

use std::io::Read;

use super::{FlatBus, required_data};
use crate::z80::{Last, Z80};

/// Fuse predates the research on repeating block instructions that SingleStepTests follows.
const OUTDATED_FUSE_CASES: [&str; 5] = ["edb2_1", "edb3_1", "edba_1", "edbb_1", "edb9_2"];

fn hex(word: &str) -> u16 {
    u16::from_str_radix(word, 16).unwrap_or_else(|_| panic!("{word:?} is not a number"))
}

fn numbers<const COUNT: usize>(text: &str) -> [u16; COUNT] {
    let numbers: Vec<_> = text.split_whitespace().take(COUNT).map(hex).collect();
    numbers.try_into().unwrap()
}

/// The pairs in Fuse's order: AF BC DE HL AF' BC' DE' HL' IX IY SP PC MEMPTR.
fn processor(pairs: [u16; 13], [i, r, iff1, iff2, mode]: [u16; 5]) -> Z80 {
    let [
        af,
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        memptr,
    ] = pairs;
    let mut cpu = Z80 {
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        memptr,
        i: i as u8,
        iff1: iff1 != 0,
        iff2: iff2 != 0,
        interrupt_mode: mode as u8,
        ..Z80::default()
    };
    cpu.set_af(af);
    cpu.set_r(r as u8);
    cpu
}

/// Without what the vectors have no way to say.
fn comparable(mut cpu: Z80) -> Z80 {
    cpu.set_r(cpu.r());
    Z80 {
        last: Last::Plain,
        halted: false,
        ..cpu
    }
}

/// The registers, and the vectors' Q, EI and P.
fn single_step_state(text: &str) -> (Z80, [u16; 3]) {
    let [
        pc,
        sp,
        af,
        bc,
        de,
        hl,
        af2,
        bc2,
        de2,
        hl2,
        ix,
        iy,
        wz,
        ir,
        q,
        im,
        iff1,
        iff2,
        ei,
        p,
    ] = numbers(text);
    let pairs = [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, wz];
    (
        processor(pairs, [ir >> 8, ir & 0xFF, iff1, iff2, im]),
        [q, ei, p],
    )
}

fn assignments(text: &str) -> impl Iterator<Item = (u16, u8)> {
    let pairs = text.split_whitespace().filter_map(|it| it.split_once('='));
    pairs.map(|(address, byte)| (hex(address), hex(byte) as u8))
}

fn run_single_step_case(line: &str) {
    let fields: Vec<_> = line.split('|').collect();
    let [name, before, ram_before, after, ram_after, strobes, ports] = fields[..] else {
        panic!("{line:?} is not a case");
    };
    let (mut cpu, [q, ..]) = single_step_state(before);
    cpu.last = if q == 0 { Last::Plain } else { Last::SetFlags };
    let mut bus = FlatBus::holding(0, &[]);
    assignments(ram_before).for_each(|(at, byte)| bus.ram[usize::from(at)] = byte);
    bus.strobes = Some(Vec::new());
    let port = |kind: &str| assignments(ports.strip_prefix(kind).unwrap_or(""));
    bus.port_value = port("r:").next().map(|(_, byte)| byte);

    bus.step(&mut cpu);

    let (expected, [q, ei, p]) = single_step_state(after);
    assert_eq!(comparable(cpu), expected, "{name}");
    let own_q = matches!(cpu.last, Last::SetFlags | Last::CopiedIff2).then_some(cpu.f);
    assert_eq!(own_q.unwrap_or(0), q as u8, "{name}: Q");
    let marks = [Last::Ei, Last::CopiedIff2].map(|mark| u16::from(cpu.last == mark));
    assert_eq!(marks, [ei, p], "{name}: EI and P");
    for (at, byte) in assignments(ram_after) {
        assert_eq!(bus.ram[usize::from(at)], byte, "{name}: at {at:04x}");
    }
    assert_eq!(bus.outputs, port("w:").collect::<Vec<_>>(), "{name}");
    let mut own = vec!['.'; bus.t_states as usize];
    for (at, kind) in bus.strobes.unwrap() {
        own[at as usize] = kind;
    }
    assert_eq!(String::from_iter(own), strobes, "{name}");
}

#[test]
#[ignore = "needs the folder in GAVIAL_Z80_VECTORS"]
fn single_step_tests_agree_on_registers_memory_and_every_t_state() {
    let folder = required_data("GAVIAL_Z80_VECTORS");
    let file = std::fs::File::open(folder.join("singlestep-sample.txt.gz")).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(file)
        .read_to_string(&mut text)
        .unwrap();
    text.lines().for_each(run_single_step_case);
    assert!(text.lines().count() > 30_000);
}

struct FuseState {
    name: String,
    cpu: Z80,
    t_states: u64,
    memory: Vec<(u16, u8)>,
}

fn fuse_states(text: &str) -> Vec<FuseState> {
    let state = |case: &str| {
        let mut lines = case.lines().filter(|line| !line.starts_with(' '));
        let mut line = || lines.next().unwrap();
        let (name, pairs, rest) = (line().to_owned(), line(), line());
        let mut memory = Vec::new();
        for line in lines {
            let mut words = line.split_whitespace().filter(|&it| it != "-1").map(hex);
            let start = words.next().unwrap_or(0);
            memory.extend(
                words
                    .zip(0..)
                    .map(|(byte, n)| (start.wrapping_add(n), byte as u8)),
            );
        }
        let mut cpu = processor(numbers(pairs), numbers(rest));
        // Fuse leaves PC on a HALT.
        cpu.pc += numbers::<6>(rest)[5];
        FuseState {
            name,
            cpu,
            t_states: rest.split_whitespace().last().unwrap().parse().unwrap(),
            memory,
        }
    };
    let cases = text
        .split("\n\n")
        .map(str::trim)
        .filter(|it| !it.is_empty());
    cases.map(state).collect()
}

#[test]
#[ignore = "needs the folder in GAVIAL_Z80_VECTORS"]
fn fuse_agrees_on_registers_memory_and_time() {
    let folder = required_data("GAVIAL_Z80_VECTORS");
    let [starts, ends] = ["fuse-tests.in", "fuse-tests.expected"]
        .map(|name| fuse_states(&std::fs::read_to_string(folder.join(name)).unwrap()));
    assert!(starts.len() > 1300 && starts.len() == ends.len());
    let mut differing = Vec::new();
    for (start, end) in starts.into_iter().zip(ends) {
        let mut bus = FlatBus::holding(0, &[0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000));
        start
            .memory
            .iter()
            .for_each(|&(at, byte)| bus.ram[usize::from(at)] = byte);
        let (mut cpu, mut ram) = (start.cpu, bus.ram.clone());
        end.memory
            .iter()
            .for_each(|&(at, byte)| ram[usize::from(at)] = byte);
        while bus.t_states < start.t_states {
            bus.step(&mut cpu);
        }
        assert!(
            bus.ram == ram && bus.t_states == end.t_states,
            "{}",
            start.name
        );
        if comparable(cpu) != end.cpu {
            differing.push(start.name);
        }
    }
    differing.retain(|name| !OUTDATED_FUSE_CASES.contains(&name.as_str()));
    assert_eq!(differing, [""; 0]);
}
