//! Snapshots from Amstrad's ROMs on the free ones. `GAVIAL_GENUINE_ROMS` names their folder.

use std::collections::BTreeMap;

use super::symbols::firmware;
use crate::cpc::Micros;
use crate::drive::tests::genuine_setup;
use crate::drive::{Activity, Error, Machine, Model, Setup};
use crate::media::filesystem::Format;
use crate::media::snapshot::Snapshot;

const MOMENTS: usize = 60;
/// Out of step with the frame and the interrupt.
const BETWEEN_MOMENTS: Micros = Micros(7_919);
const CODE: u16 = 0x8000;
const RESULTS: u16 = 0x9000;
/// Loads BC, DE, HL and IX with known values.
const LOAD_REGISTERS: [u8; 13] = [
    0x01, 0xB1, 0xB2, 0x11, 0xD1, 0xD2, 0x21, 0xE1, 0xE2, 0xDD, 0x21, 0x11, 0x12,
];
/// Stores them at `RESULTS`, and returns.
const STORE_REGISTERS: [u8; 16] = [
    0xED, 0x43, 0, 0x90, 0xED, 0x53, 2, 0x90, 0x22, 4, 0x90, 0xDD, 0x22, 6, 0x90, 0xC9,
];
const REGISTERS: [u8; 8] = [0xB1, 0xB2, 0xD1, 0xD2, 0xE1, 0xE2, 0x11, 0x12];

fn genuine(model: Model) -> Machine {
    let mut machine = genuine_setup(model).boot().unwrap();
    machine.insert_disc(Format::Data.blank()).unwrap();
    machine
}

fn shows(machine: &mut Machine, text: &str) -> bool {
    machine.wait_for(text, 20.0).is_ok()
}

/// On each model, prepares a genuine machine, and resumes snapshots of it at many moments on the
/// free ROMs. At least this share must go on rightly, and at most that share wrongly: the rest are
/// refused.
fn check_moments(
    shares: (f64, f64),
    prepare: impl Fn(&mut Machine),
    goes_on: impl Fn(&mut Machine) -> bool,
) {
    let mut outcomes = BTreeMap::new();
    for model in Model::ALL {
        let mut original = genuine(model);
        prepare(&mut original);
        assert!(goes_on(&mut original.clone()), "on Amstrad's {model}");
        let mut free = Setup::new(model).power_on();
        for _ in 0..MOMENTS {
            let end = original.cpc.now() + BETWEEN_MOMENTS;
            original.run_to_write(end);
            free.insert_disc(original.disc().unwrap().clone()).unwrap();
            let outcome = match free.resumed(&original.snapshot()) {
                Ok(machine) if goes_on(&mut machine.clone()) => "right".into(),
                Ok(_) => "wrong".into(),
                Err(error) => error
                    .to_string()
                    .split("because")
                    .last()
                    .unwrap()
                    .to_owned(),
            };
            *outcomes.entry(outcome).or_insert(0) += 1;
        }
    }
    println!("{outcomes:#?}");
    let share =
        |outcome: &str| f64::from(*outcomes.get(outcome).unwrap_or(&0)) / (3 * MOMENTS) as f64;
    assert!(share("right") >= shares.0 && share("wrong") <= shares.1);
}

fn run_listing(machine: &mut Machine, listing: &str, seconds: f64) {
    machine.type_text(&format!("{listing}\nRUN\n")).unwrap();
    machine.wait(seconds);
}

/// Machine code that waits in this way, called from BASIC, keeps its registers and returns.
fn check_waiting(least_right: f64, wait: &[u8]) {
    let prepare = |machine: &mut Machine| {
        machine.poke(CODE, &[&LOAD_REGISTERS, wait, &STORE_REGISTERS].concat());
        run_listing(
            machine,
            "1 FOR i=6 TO 7:CALL &8000,i,2:PRINT i*7;:NEXT",
            0.1,
        );
    };
    check_moments((least_right, 0.0), prepare, |machine| {
        machine.type_text("xx").unwrap();
        shows(machine, "42  49") && machine.cpc.ram()[RESULTS.into()..].starts_with(&REGISTERS)
    });
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn a_half_typed_command_is_finished_at_the_prompt() {
    let prepare = |machine: &mut Machine| {
        let lines = "10 PRINT a$;b(2)\nDIM b(3):b(2)=42:a$=\"x\"+\"y\"\nSAVE\"p\":GO";
        machine.type_text(lines).unwrap();
    };
    check_moments((0.95, 0.0), prepare, |machine| {
        machine.wait(0.1);
        let is_at_prompt = machine.activity() == Activity::AtPrompt;
        machine.type_text("TO 10\n").unwrap();
        is_at_prompt && shows(machine, "SAVE\"p\":GOTO 10") && shows(machine, "xy 42")
    });
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn input_goes_on_inside_loops_with_an_open_file_and_an_error_handler() {
    let listing = "1 OPENOUT\"d\":FOR i=1 TO 999:PRINT#9,i:NEXT:CLOSEOUT:OPENIN\"d\":INPUT#9,a\n\
        2 ON ERROR GOTO 6:FOR i%=1 TO 2:WHILE n<i%:GOSUB 4:WEND:NEXT:ERROR 9\n\
        4 CLS:INPUT\"N\";n:RETURN\n\
        6 WHILE NOT EOF:INPUT#9,b:a=a+b:WEND:CLOSEIN:SAVE\"e\":PRINT a;ERR";
    let prepare = |machine: &mut Machine| {
        run_listing(machine, listing, 0.0);
        assert!(shows(machine, "N?"));
    };
    check_moments((0.95, 0.0), prepare, |machine| {
        machine.wait(0.1);
        let has_one_prompt = machine.screen().rows()[0].matches("N?").count() == 1;
        machine.type_text("2\n").unwrap();
        has_one_prompt && shows(machine, " 499500  9")
    });
}

/// A statement that is begun again may count twice, but here each can be repeated.
#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn a_busy_program_goes_on_with_its_timers_strings_and_functions() {
    let listing = "1 DIM a(60),s$(60):DEF FNq(x)=x*x:EVERY 7 GOSUB 6:AFTER 90,1 GOSUB 7\n\
        2 FOR i=1 TO 60:a(i)=FNq(i)+SIN(i):GOSUB 5:SOUND 129,i:PLOT i,i:NEXT\n\
        3 WHILE d=0:WEND:FOR i=1 TO 60:t=t+ROUND(a(i)-SIN(i))+VAL(s$(i)):NEXT:PRINT t;e:END\n\
        5 s$(i)=STR$(i)+\"\":LOCATE 1,1:PRINT i:RETURN\n6 e=1:RETURN\n7 d=1:RETURN";
    let prepare = |machine: &mut Machine| run_listing(machine, listing, 0.3);
    check_moments((0.85, 0.03), prepare, |machine| shows(machine, " 75640  1"));
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn garbage_collection_is_refused_and_spoils_no_string() {
    let listing = "1 DIM s$(30):FOR i=0 TO 30:s$(i)=STR$(i):NEXT\n\
        2 WHILE INKEY$=\"\":s$(3)=STR$(3):s$(9)=STR$(9):f=FRE(\"\"):WEND\n\
        3 FOR i=0 TO 30:s$(i)=s$(i)+\"\":NEXT:f=FRE(\"\"):FOR i=0 TO 30:t=t+VAL(s$(i)):NEXT:?t";
    let prepare = |machine: &mut Machine| run_listing(machine, listing, 0.5);
    check_moments((0.1, 0.03), prepare, |machine| {
        machine.type_text("x").unwrap();
        shows(machine, " 465")
    });
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn write_modes_and_queued_notes_are_kept() {
    let listing = "1 CLS:PRINT CHR$(23)CHR$(1)CHR$(22)CHR$(1):PLOT 0,0,3:SOUND 1,99,80:SOUND 1,77,999\n\
        2 CALL &BB18:PLOT 0,0,1:LOCATE 1,25:PRINT\" \";:LOCATE 1,1:PRINT TEST(0,0)*21";
    let prepare = |machine: &mut Machine| run_listing(machine, listing, 0.4);
    check_moments((0.95, 0.0), prepare, |machine| {
        machine.type_text("x").unwrap();
        machine.wait(1.2);
        shows(machine, " 42") && machine.cpc.sound_registers()[0] == 77
    });
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn machine_code_that_waits_for_a_key_keeps_its_registers() {
    // KM WAIT CHAR and KM WAIT KEY; then KM READ CHAR and KM READ KEY until they give carry.
    check_waiting(0.9, &[0xCD, 0x06, 0xBB]);
    check_waiting(0.9, &[0xCD, 0x18, 0xBB]);
    check_waiting(0.9, &[0xCD, 0x09, 0xBB, 0x30, 0xFB]);
    check_waiting(0.9, &[0xCD, 0x1B, 0xBB, 0x30, 0xFB]);
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn machine_code_that_waits_for_the_flyback_keeps_its_registers() {
    // MC WAIT FLYBACK, then KM READ KEY until it gives carry.
    check_waiting(0.9, &[0xCD, 0x19, 0xBD, 0xCD, 0x1B, 0xBB, 0x30, 0xF8]);
}

#[test]
#[ignore = "needs GAVIAL_GENUINE_ROMS"]
fn a_binary_keeps_its_event_and_its_patch_of_the_jumpblock() {
    // Waits for 768 kicks of a slow event, then prints through a patch that adds 1 to each code.
    let source = "
        org &8000
        ld hl,&BB5A
        ld de,old
        ld bc,3
        ldir
        ld a,&C3
        ld (&BB5A),a
        ld hl,patch
        ld (&BB5B),hl
        ld hl,block
        ld bc,&81FF
        ld de,event
        call &BCE0
wait:   ld a,(count+1)
        cp 3
        jr c,wait
        ld a,'N'
        call &BB5A
        ld a,'J'
        call &BB5A
        jr $
patch:  inc a
old:    ds 3
event:  ld hl,(count)
        inc hl
        ld (count),hl
        ld b,200
        djnz $
        ret
count:  dw 0
block:  ds 9";
    let files = |_: &str| Ok(source.into());
    let code = crate::asm::assembler::assemble("binary.asm", &files, &[])
        .unwrap()
        .bytes;
    let prepare = |machine: &mut Machine| {
        machine.poke(CODE, &code);
        machine
            .type_text("SAVE\"b\",b,&8000,200,&8000:RUN\"b\n")
            .unwrap();
        while machine.peek(0xBB5A) != 0xC3 {
            machine.wait(0.1);
        }
    };
    check_moments((0.9, 0.0), prepare, |machine| shows(machine, "OK"));
}

/// A snapshot of ours with no mark, in which all that is the ROMs' own has been spoilt.
fn as_from_other_roms(machine: &Machine) -> Snapshot {
    let mut snapshot = machine.cpc.snapshot();
    snapshot.ram[0xB950..usize::from(firmware::RESIDENT_END.0[2])].fill(0xC7);
    for entry in snapshot.ram[0xBB00..0xBD5E]
        .chunks_mut(3)
        .filter(|entry| entry[0] == 0xCF)
    {
        entry[1] ^= 0x55;
    }
    snapshot
}

#[test]
fn a_call_from_basic_goes_on_when_the_kernel_and_the_jumpblock_are_others() {
    let mut machine = Setup::new(Model::Cpc6128).boot().unwrap();
    // Waits until the byte at RESULTS is not 0.
    machine.poke(CODE, &[0x3A, 0, 0x90, 0xB7, 0x28, 0xFA, 0xC9]);
    run_listing(
        &mut machine,
        "1 FOR i=6 TO 7:CALL &8000,i:PRINT i*7;:NEXT",
        0.1,
    );
    while !(CODE..RESULTS).contains(&machine.cpc.cpu().pc) {
        machine.run_to_write(machine.cpc.now() + BETWEEN_MOMENTS);
    }
    let mut snapshot = as_from_other_roms(&machine);
    let mut resumed = machine.resumed(&snapshot).unwrap();
    assert!(resumed.was_adapted_to(&snapshot));
    resumed.poke(RESULTS, &[1]);
    assert!(shows(&mut resumed, "42  49"));

    // A file is being written to tape.
    snapshot.ram[usize::from(firmware::cas_out.0[2])] = 2;
    let Err(Error::Snapshot(message)) = machine.resumed(&snapshot) else {
        panic!("it was resumed");
    };
    assert!(
        message.ends_with("because a file was open: give them with --roms"),
        "{message}"
    );
}
