//! What must hold for any program: no shortcut, observer or snapshot changes what it does.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::cpc::crtc::Crtc;
use crate::cpc::gate_array::GateArray;
use crate::cpc::video::{Beam, Unseen, Video};
use crate::cpc::{Key, Keys};
use crate::media::filesystem::Format;
use crate::media::snapshot::Snapshot;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6128),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// LD BC,port; LD A,value; OUT (C),A
fn out(port: u16, value: u8) -> Vec<u8> {
    vec![0x01, port as u8, (port >> 8) as u8, 0x3E, value, 0xED, 0x79]
}

/// LD HL,from; LD DE,to; LD BC,length; LDIR or LDDR. It may overlap, cross from one page to the
/// next, or reach the code.
fn block_copy() -> impl Strategy<Value = Vec<u8>> {
    let address =
        || (0..4u16, -40..40i16).prop_map(|(page, near)| (page << 14).wrapping_add_signed(near));
    let opcode = prop::sample::select(vec![0xB0, 0xB8]);
    (address(), address(), 1..900u16, opcode).prop_map(|(from, to, length, opcode)| {
        let mut code = Vec::new();
        for (load, word) in [(0x21, from), (0x11, to), (0x01, length)] {
            code.push(load);
            code.extend(word.to_le_bytes());
        }
        [code, vec![0xED, opcode]].concat()
    })
}

/// Starts to read, write, format or seek, or to look for a sector that may not be there.
fn disc_command() -> impl Strategy<Value = Vec<u8>> {
    let command = prop::sample::select(vec![0x45, 0x46, 0x4D, 0x0F]);
    (command, 0xC1..=0xCAu8).prop_map(|(command, sector)| {
        [command, 0, 0, 0, sector, 2, 0xC9, 0x2A, 0xFF]
            .map(|it| out(0xFB7F, it))
            .concat()
    })
}

/// LD BC,&FB7E; IN A,(C); RLA; JR NC
const WAIT_FOR_DISC: [u8; 8] = [0x01, 0x7E, 0xFB, 0xED, 0x78, 0x17, 0x30, 0xFB];

/// A few instructions that work a chip, wait, or do anything at all.
fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let port = prop::sample::select(vec![
        0xF400, 0xF500, 0xF600, 0xF700, 0xEF00, 0xFB7F, 0xFB7E, 0xBE00,
    ]);
    prop_oneof![
        (0..16u8, any::<u8>()).prop_map(|(n, value)| [out(0xBC00, n), out(0xBD00, value)].concat()),
        (0..14u8, 0..4u8).prop_map(|(n, value)| [out(0xBC00, n), out(0xBD00, value)].concat()),
        (0..0x80u8).prop_map(|value| out(GATE_ARRAY, value)),
        (0..0x20u8).prop_map(|value| out(GATE_ARRAY, 0x8C | value)),
        (port.clone(), any::<u8>()).prop_map(|(port, value)| out(port, value)),
        // LD BC,port; IN A,(C); ADD A,D; LD D,A
        port.prop_map(|port| vec![0x01, port as u8, (port >> 8) as u8, 0xED, 0x78, 0x82, 0x57]),
        disc_command(),
        Just(WAIT_FOR_DISC.to_vec()),
        // EI; HALT
        Just(vec![0xFB, HALT]),
        // Waits for the handler to count: EI; LD HL,&0100; LD A,(HL); PUSH HL; POP HL; CP (HL); JR Z
        Just(vec![0xFB, 0x21, 0, 1, 0x7E, 0xE5, 0xE1, 0xBE, 0x28, 0xFB]),
        // The same, and flickers a byte of the screen: LD DE,&C300; LD (DE),A; EX AF,AF'; ...
        Just(vec![
            0xFB, 0x21, 0, 1, 0x11, 0, 0xC3, 0x7E, 0x12, 0x2F, 0x12, 0x2F, 0xBE, 0x28, 0xF9
        ]),
        // Waits for the vertical sync: LD B,&F5; IN A,(C); RRA; JR NC
        Just(vec![0x06, 0xF5, 0xED, 0x78, 0x1F, 0x30, 0xFB]),
        // Waits for its end, and flickers a byte: LD B,&F5; IN A,(C); PUSH AF; POP AF; RRA; JR C
        Just(vec![0x06, 0xF5, 0xED, 0x78, 0xF5, 0xF1, 0x1F, 0x38, 0xF9]),
        // DI
        Just(vec![0xF3]),
        block_copy(),
        // Fills some of the screen from the refresh register: LD A,R; LD (HL),A; LDIR
        (0xC0..0xF0u8).prop_map(|page| {
            vec![
                0x21, 0, page, 0x11, 1, page, 0x01, 0, 2, 0xED, 0x5F, 0x77, 0xED, 0xB0,
            ]
        }),
        prop::collection::vec(any::<u8>(), 1..3),
    ]
}

#[derive(Clone, Debug)]
struct RandomProgram {
    crtc: CrtcType,
    code: Vec<u8>,
}

impl RandomProgram {
    fn any() -> impl Strategy<Value = Self> {
        let crtc = prop::sample::select(CrtcType::ALL.to_vec());
        (crtc, prop::collection::vec(fragment(), 1..16)).prop_map(|(crtc, fragments)| Self {
            crtc,
            // JP to the start.
            code: [fragments.concat(), vec![0, 0, 0xC3, 0x00, 0x40]].concat(),
        })
    }

    fn machine(&self) -> Cpc {
        let mut cpc = running(self.crtc, &self.code);
        // PUSH AF; PUSH HL; LD HL,&0100; INC (HL); POP HL; POP AF; EI; RET
        cpc.poke(
            0x38,
            &[0xF5, 0xE5, 0x21, 0, 1, 0x34, 0xE1, 0xF1, 0xFB, 0xC9],
        );
        cpc.drives_mut()[0].disc = Some(Format::Data.blank().into());
        cpc.hold(Keys::NONE.with(Key::SHIFT));
        cpc.out(0xFA7E, 1);
        // Long enough for the disc to be ready.
        cpc.cpu.halted = true;
        cpc.pass(Micros::from_millis(190));
        cpc.cpu.halted = false;
        cpc
    }
}

/// To the T-state, and in every chip.
#[track_caller]
fn assert_same_state(mut one: Cpc, mut other: Cpc) {
    for cpc in [&mut one, &mut other] {
        cpc.catch_up();
        cpc.cpu.set_r(cpc.cpu.r());
    }
    assert_eq!((one.now, one.cpu), (other.now, other.cpu));
    let (one, other) = (one.board, other.board);
    assert_eq!(one.video.crtc, other.video.crtc);
    assert_eq!(one.video.gate_array, other.video.gate_array);
    assert_eq!(one.memory.paging(), other.memory.paging());
    assert!(one.memory.ram() == other.memory.ram(), "RAM differs");
    assert_eq!(one.chips, other.chips);
}

/// With no shortcut: an instruction, or a fetch of a halt, at a time, and the video chips a
/// character at a time, with no look ahead to the next interrupt.
fn run_without_shortcuts(cpc: &mut Cpc, end: Micros) {
    while cpc.now < end.t_states() {
        let sampled = cpc.sampled();
        for time in sampled.0.saturating_sub(12)..=sampled.0 {
            cpc.board.catch_up_video(Micros(time));
        }
        cpc.board.set_traps();
        if cpc.board.video.gate_array.interrupt && cpc.cpu.accepts_interrupt() {
            cpc.take_interrupt();
        } else if cpc.cpu.halted {
            cpc.cpu.skip_fetches(1);
            cpc.now += 4;
        } else {
            cpc.run_processor(0);
        }
    }
}

/// A beam for which no line is skipped.
struct EveryCharacter;

impl Beam for EveryCharacter {
    fn characters(&mut self, _: &Crtc, _: &GateArray, _: u16) {}
    fn hsync(&mut self, _: u8) {}
    fn vsync(&mut self) {}
}

const END: Micros = Micros::from_millis(300);

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn shortcuts_change_nothing(program in RandomProgram::any()) {
        let (mut fast, mut slow) = (program.machine(), program.machine());
        fast.run_until(END);
        run_without_shortcuts(&mut slow, END);
        assert_same_state(fast, slow);
    }

    #[test]
    fn no_shortcut_changes_when_a_wait_for_the_disc_ends(
        command in disc_command(),
        interrupts in prop::sample::select(vec![0xF3, 0xFB]),
        delay in 10_000..210_000u64,
    ) {
        // Keeps R and takes a byte, for ever: LD A,R; LD (HL),A; INC L; INC C; IN A,(C); JR
        let take = [0xED, 0x5F, 0x77, 0x2C, 0x0C, 0xED, 0x78, 0x18, 0xEF];
        let code = [&[interrupts, 0x26, 0x90], &command[..], &WAIT_FOR_DISC, &take].concat();
        let mut fast = RandomProgram { crtc: CrtcType::default(), code }.machine();
        fast.cpu.halted = true;
        fast.pass(Micros(delay));
        fast.cpu.halted = false;
        let (mut slow, end) = (fast.clone(), fast.now() + Micros::from_millis(420));
        fast.run_until(end);
        run_without_shortcuts(&mut slow, end);
        assert_same_state(fast, slow);
    }

    /// Code that overwrites itself, pages itself out and runs off the end of its bank.
    #[test]
    fn no_shortcut_changes_what_random_bytes_do(seed: u64, bank in 0..4u16, back in 0..40u16) {
        let mut fast = halted(CrtcType::default());
        let ram = fast.board.memory.ram_mut();
        ChaCha8Rng::seed_from_u64(seed).fill_bytes(ram);
        ram.iter_mut().filter(|it| **it == HALT).for_each(|it| *it = 0);
        let cpu = &mut fast.cpu;
        cpu.pc = (bank * BANK as u16).wrapping_sub(back);
        [cpu.hl, cpu.de, cpu.ix, cpu.sp] = [2, 4, 6, 8].map(|on| cpu.pc.wrapping_add(on));
        cpu.bc = GATE_ARRAY | seed as u16 & 0xFF;
        let mut slow = fast.clone();
        fast.run_until(Micros::FRAME);
        run_without_shortcuts(&mut slow, Micros::FRAME);
        assert_same_state(fast, slow);
    }

    #[test]
    fn no_shortcut_changes_what_a_block_copy_does(seed: u64, code in block_copy(), at in 0..64u16) {
        let mut fast = halted(CrtcType::default());
        ChaCha8Rng::seed_from_u64(seed).fill_bytes(fast.board.memory.ram_mut());
        fast.cpu.pc = CODE - 32 + at;
        fast.poke(fast.cpu.pc, &[code, vec![HALT]].concat());
        let mut slow = fast.clone();
        let end = Micros(seed % 8000);
        fast.run_until(end);
        run_without_shortcuts(&mut slow, end);
        assert_same_state(fast, slow);
    }

    /// A watch on one byte takes another way through memory than a debugger's on several.
    #[test]
    fn a_watch_stops_after_each_write_to_its_byte_and_changes_nothing(
        program in RandomProgram::any(),
        address in prop::sample::select(vec![0x0100, 0x3FFF, 0x8000, 0xBFFE, 0xBFFF, 0xC000]),
    ) {
        let [mut free, mut one, mut several] = [(); 3].map(|()| program.machine());
        one.watch(&[], Some(address));
        several.watch_bytes(&[address]);
        let stops = |cpc: &mut Cpc| -> Vec<u64> {
            std::iter::from_fn(|| cpc.run_until(END).map(|_| cpc.now)).collect()
        };
        prop_assert_eq!(stops(&mut one), stops(&mut several));
        free.run_until(END);
        assert_same_state(free, one);
    }

    #[test]
    fn the_picture_and_the_sound_change_nothing_and_no_shortcut_changes_them(
        program in RandomProgram::any(),
    ) {
        let [mut unseen, mut seen, mut slow] = [(); 3].map(|()| program.machine());
        for cpc in [&mut seen, &mut slow] {
            cpc.show(true);
            cpc.listen(true);
        }
        unseen.run_until(END);
        seen.run_until(END);
        run_without_shortcuts(&mut slow, END);
        prop_assert!(seen.take_samples() == slow.take_samples());
        prop_assert!(seen.picture() == slow.picture());
        assert_same_state(unseen, seen);
    }

    #[test]
    fn a_resumed_snapshot_goes_on_as_the_unbroken_run_does(
        program in RandomProgram::any(),
        moment in 190_000..END.0,
    ) {
        let mut unbroken = program.machine();
        let mut broken = unbroken.clone();
        unbroken.run_until(END);
        broken.run_until(Micros(moment));
        broken.catch_up();
        let file = broken.snapshot().to_bytes();

        // A snapshot has no media, so those are carried over to a machine that has run on.
        let mut other = broken.clone();
        other.pass(Micros(5000));
        other.board.chips.cassette = broken.cassette().clone();
        other.board.chips.printer.printed = broken.take_printed();
        other.drives_mut().clone_from_slice(broken.drives());
        let mut resumed = other.resumed(&Snapshot::read(&file).unwrap()).unwrap();
        resumed.run_until(END);
        assert_same_state(resumed, unbroken);
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_runs(
        program in RandomProgram::any(),
        damage in prop::collection::vec((-200..256isize, any::<u8>()), 1..12),
    ) {
        let mut cpc = program.machine();
        cpc.pass(Micros::FRAME);
        let mut file = cpc.snapshot().to_bytes();
        let length = file.len() as isize;
        for (at, byte) in damage {
            file[at.rem_euclid(length) as usize] = byte;
        }
        if let Ok(mut resumed) = Snapshot::read(&file).and_then(|it| cpc.resumed(&it)) {
            let start = resumed.now();
            resumed.show(true);
            resumed.listen(true);
            resumed.pass(Micros::FRAME);
            prop_assert!(resumed.now() >= start + Micros::FRAME);
        }
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn skipping_lines_changes_nothing(
        crtc in prop::sample::select(CrtcType::ALL.to_vec()),
        writes in prop::collection::vec(
            (0..14u8, prop_oneof![any::<u8>(), 0..4u8], prop_oneof![0..200u64, 0..30_000u64]),
            1..12,
        ),
    ) {
        let [mut fast, mut slow] = [(); 2].map(|()| Video::new(crtc, Micros(0)));
        let mut now = Micros(0);
        for (register, value, wait) in writes {
            for video in [&mut fast, &mut slow] {
                video.crtc.select(register);
                video.crtc.write(value);
            }
            for _ in 0..wait {
                now += Micros(1);
                slow.catch_up(now, &mut EveryCharacter);
            }
            fast.catch_up(now, &mut Unseen);
            prop_assert_eq!((&fast.crtc, &fast.gate_array), (&slow.crtc, &slow.gate_array));
        }
    }
}
