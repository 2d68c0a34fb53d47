//! On every model, with the free ROMs and with those in `GAVIAL_GENUINE_ROMS`.

use std::fmt::Write;
use std::sync::Arc;

use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::statement::statements;
use super::*;
use crate::basic::Version;
use crate::basic::listing::Listing;
use crate::basic::program::Line;
use crate::drive::tests::genuine_setup;
use crate::drive::{Activity, Machine, Model, Setup, Value};

/// Each with its name.
type Machines = Vec<(String, Machine)>;

fn free_machines() -> Machines {
    let boot = |model| (format!("free {model}"), Setup::new(model).boot().unwrap());
    Model::ALL.map(boot).into()
}

fn genuine_machines() -> Machines {
    let boot = |model| {
        (
            format!("genuine {model}"),
            genuine_setup(model).boot().unwrap(),
        )
    };
    Model::ALL.map(boot).into()
}

/// Makes two tests of each of these functions.
macro_rules! on_both_rom_sets {
    ($($name:ident,)*) => {$(
        mod $name {
            #[test]
            fn on_the_free_roms() {
                super::$name(super::free_machines());
            }

            #[test]
            #[ignore = "needs GAVIAL_GENUINE_ROMS"]
            fn on_amstrads_roms() {
                super::$name(super::genuine_machines());
            }
        }
    )*};
}

on_both_rom_sets! {
    resuming_a_snapshot_covers_nothing_until_the_machine_runs,
    coverage_follows_every_kind_of_jump,
    coverage_agrees_with_what_random_conditions_let_happen,
    programs_that_load_each_other_are_told_apart,
    a_merged_listing_is_covered_beside_the_first,
    following_changes_nothing_in_the_machine,
    a_profile_agrees_with_the_machines_own_clock,
    a_seed_is_randomize_with_the_programs_own_left_out,
}

fn read(text: &str) -> Listing {
    Listing::read(text.as_bytes(), None, Version::V1_0)
}

/// Starts the first.
fn start(machine: &mut Machine, listings: &[(&str, &str)]) {
    let disc = crate::build_disc(machine.model(), listings).unwrap();
    machine.insert_disc(disc).unwrap();
    machine.run(listings[0].0).unwrap();
}

fn finish(machine: &mut Machine) {
    let end = machine.seconds() + 60.0;
    while machine.activity() != Activity::AtPrompt {
        assert!(machine.seconds() < end, "{:?}", machine.screen());
        machine.frame();
    }
    assert_eq!(machine.error(), None);
}

/// For each listing, the statements that a run leaves out.
fn missed(machine: &mut Machine, listings: &[(&str, &str)]) -> Vec<Vec<String>> {
    let coverage = |&(name, text): &(&str, &str)| Coverage::new(Source::new(name, &read(text)));
    let all: Vec<_> = listings.iter().map(coverage).collect();
    machine.cover(&all);
    start(machine, listings);
    finish(machine);
    let missed = |coverage: &Arc<Coverage>| {
        let statements = coverage.lines().into_iter().flat_map(|it| it.statements);
        statements.filter(|it| !it.1).map(|it| it.0).collect()
    };
    all.iter().map(missed).collect()
}

fn resuming_a_snapshot_covers_nothing_until_the_machine_runs(machines: Machines) {
    let text = "10 GOTO 10\n";
    for (name, mut machine) in machines {
        start(&mut machine, &[("a.bas", text)]);
        let snapshot = machine.snapshot();
        let coverage = Coverage::new(Source::new("a.bas", &read(text)));
        let is_reached = || coverage.lines()[0].statements[0].1;
        machine.cover(std::slice::from_ref(&coverage));
        let mut resumed = machine.resumed(&snapshot).unwrap();
        assert!(!is_reached(), "{name}");
        resumed.wait(0.1);
        assert!(is_reached(), "{name}");
    }
}

const FLOW: &str = r#"10 REM only a remark
20 DATA 1,"a:b":READ a:ON a GOSUB 200,210:a=2 'remark:b=1
30 IF a=2 GOTO 50 ELSE b=2
40 b=3
50 IF a=1 THEN 40 ELSE 60
60 IF a THEN:b=4 ELSE b=5
70 FOR i=1 TO 0:b=6:NEXT:WHILE 0:b=7:WEND
80 DEF FNf(x)=x-2:IF FNf(a) THEN b=8 ELSE GOSUB 200:b=9
90 ON ERROR GOTO 220:IF SQR(-1) THEN b=10 ELSE b=11
100 AFTER 1 GOSUB 230
110 IF done=0 THEN 110
120 END:b=12
200 RETURN
210 b=13:RETURN
220 RESUME 100
230 done=1:RETURN
"#;

fn coverage_follows_every_kind_of_jump(machines: Machines) {
    #[rustfmt::skip]
    let expected = [
        "b=2", "b=3", "GOTO 40", "b=5", "b=6", "NEXT", "b=7", "WEND", "b=8", "b=10", "b=11",
        "b=12", "b=13", "RETURN",
    ];
    for (name, mut machine) in machines {
        assert_eq!(missed(&mut machine, &[("A", FLOW)]), [expected], "{name}");
    }
}

/// Statements that each set an element of `r`, under `IF`s within `IF`s.
fn random_statements(random: &mut ChaCha8Rng, depth: u32, count: &mut u32) -> String {
    const CONDITIONS: [&str; 13] = [
        "0",
        "1",
        "n%",
        "-n%",
        "z%",
        "x",
        "z",
        "x-0.5",
        "n%>2",
        r#"a$="""#,
        r#"a$<>"THEN""#,
        "LEN(a$)AND 256",
        "(x*512)",
    ];
    let mut text = String::new();
    for _ in 0..random.random_range(u32::from(depth == 0)..3) {
        *count += 1;
        let _ = write!(text, "r({count})=1:");
    }
    if depth == 0 {
        return text.trim_end_matches(':').into();
    }
    let condition = CONDITIONS[random.random_range(0..CONDITIONS.len())];
    let _ = write!(text, "IF {condition} THEN ");
    for word in ["", " ELSE "].iter().take(random.random_range(1..3)) {
        let depth = random.random_range(0..depth);
        text += &(word.to_string() + &random_statements(random, depth, count));
    }
    text
}

fn coverage_agrees_with_what_random_conditions_let_happen(machines: Machines) {
    let (mut random, mut count) = (ChaCha8Rng::seed_from_u64(7), 0);
    let mut text = String::from("1 DIM r(999):n%=256:x=0.5:a$=\"ELSE\":EVERY 1 GOSUB 999\n");
    for number in 2..100 {
        let line = random_statements(&mut random, 2, &mut count);
        let _ = writeln!(text, "{number} {line}");
    }
    text += "998 END\n999 RETURN\n";
    for (name, mut machine) in machines {
        let mut missed = missed(&mut machine, &[("A", &text)]).remove(0);
        missed.retain(|statement| statement.starts_with("r("));
        let elements = (1..=count).map(|index| format!("r({index})"));
        let unset = elements.filter(|it| machine.variable(it) == Ok(Value::Number(0.0)));
        let unset: Vec<_> = unset.map(|it| it + "=1").collect();
        assert!((100..count as usize - 100).contains(&unset.len()));
        assert_eq!(missed, unset, "{name}");
    }
}

fn programs_that_load_each_other_are_told_apart(machines: Machines) {
    // The first two are of one length, and share a line.
    let listings = [
        ("A", "10 a=1\n20 RUN\"B\"\n30 c=1:c=2:c=3\n40 END\n"),
        ("B", "10 a=2\n20 GOTO 40\n30 c=1:c=2:c=3\n40 END\n"),
        ("C", "10 a=3\n40 END\n"),
    ];
    for (name, mut machine) in machines {
        let missed = missed(&mut machine, &listings);
        let counts: Vec<_> = missed.iter().map(Vec::len).collect();
        assert_eq!(counts, [4, 3, 2], "{name}: {missed:?}");
    }
}

fn a_merged_listing_is_covered_beside_the_first(machines: Machines) {
    let listings = [
        (
            "A",
            "10 CHAIN MERGE\"B\",20\n20 GOSUB 100\n30 END\n40 a=1\n",
        ),
        ("B", "100 RETURN\n110 a=2\n"),
    ];
    // BASIC 1.0 cannot merge a tokenized file from disc.
    for (name, mut machine) in machines.into_iter().filter(|it| !it.0.ends_with("464")) {
        assert_eq!(
            missed(&mut machine, &listings),
            [["a=1"], ["a=2"]],
            "{name}"
        );
    }
}

fn following_changes_nothing_in_the_machine(machines: Machines) {
    let text = "10 EVERY 3 GOSUB 40\n20 IF RND>2 THEN STOP ELSE PRINT TIME;\n30 GOTO 20\n\
                40 SOUND 1,99,2:RETURN\n";
    for (name, mut plain) in machines {
        let mut followed = plain.clone();
        followed.cover(&[Coverage::new(Source::new("A", &read(text)))]);
        followed.follow(Profile::new(None));
        for machine in [&mut plain, &mut followed] {
            start(machine, &[("A", text)]);
            machine.wait(3.0);
        }
        assert_eq!(plain.cpc.now(), followed.cpc.now(), "{name}");
        assert!(plain.snapshot() == followed.snapshot(), "{name}");
    }
}

fn a_profile_agrees_with_the_machines_own_clock(machines: Machines) {
    let text = "10 t=TIME\n20 FOR i=1 TO 50\n30 GOSUB 60:a=1\n40 NEXT\n50 t=TIME-t:END\n\
                60 a=SIN(i)+LOG(i):RETURN\n";
    for (name, mut machine) in machines {
        let profile = Profile::new(Some(Source::new("a.bas", &read(text))));
        machine.follow(profile.clone());
        start(&mut machine, &[("A", text)]);
        finish(&mut machine);
        machine.wait(5.0);
        machine.program_stopped();
        let lines = profile.lines();
        assert_eq!(lines[0].place.as_deref(), Some("a.bas:6"), "{name}");
        let runs: Vec<_> = lines.iter().filter(|it| it.runs == 50).collect();
        assert_eq!(runs.len(), 3, "{name}");
        let Ok(Value::Number(ticks)) = machine.variable("t") else {
            panic!("{name}");
        };
        let seconds: f64 = runs.iter().map(|line| line.time.seconds()).sum();
        assert!((seconds - ticks / 300.0).abs() < 0.02, "{name}: {seconds}");
    }
}

fn a_seed_is_randomize_with_the_programs_own_left_out(machines: Machines) {
    let numbers = |machine: &Machine| ["a", "b", "c"].map(|name| machine.variable(name).unwrap());
    for (name, booted) in machines {
        for seed in [0, 1, 42, 65536, u32::MAX] {
            let (mut plain, mut seeded) = (booted.clone(), booted.clone());
            let text = format!("10 RANDOMIZE {seed}:a=RND:b=RND:c=RND");
            start(&mut plain, &[("A", &text)]);
            let text = "10 RANDOMIZE TIME:a=RND:RANDOMIZE 0:b=RND:x=-5:RANDOMIZE x:c=RND";
            start(&mut seeded, &[("A", text)]);
            seeded.seed(seed);
            [&mut plain, &mut seeded].into_iter().for_each(finish);
            assert_eq!(numbers(&seeded), numbers(&plain), "{name}, seed {seed}");
            assert_eq!(seeded.variable("x"), Ok((-5).into()), "{name}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_split_into_statements_that_lie_apart(
        body in prop::collection::vec(
            // A colon, IF, THEN, ELSE and GOTO come often.
            prop_oneof![any::<u8>(), prop::sample::select(&[1, 0xA1, 0xEB, 0x97, 0xA0][..])],
            0..60,
        ),
    ) {
        let line = Line { number: 10, body };
        let all = statements(&line);
        prop_assert!(all.windows(2).all(|it| it[0].bytes.end <= it[1].bytes.start));
        for (index, statement) in all.iter().enumerate() {
            statement.text(&line, Version::V1_1);
            let branches = statement.choice.iter().flat_map(|it| [it.if_true, it.if_false]);
            prop_assert!(branches.flatten().all(|it| index < it && it < all.len()));
        }
    }
}
