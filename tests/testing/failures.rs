//! A failure leads to the line.

use gavial::{Comparison, Difference, Model, Player, Reference, Setup, build_disc};
use image::{Rgb, RgbImage};

use crate::common::{Folder, assert_contains};
use crate::project;

const SUMS: &str = r#"10 MODE 1:total=0
20 FOR i=1 TO 3
30 total=total+i*i
40 NEXT
50 PRINT "Total:";total
60 PLOT 320,200,3
70 PRINT "Done":INPUT a$
"#;

fn picture(folder: &Folder) -> RgbImage {
    let png = folder.read("test-failures/a.png");
    image::load_from_memory(&png).unwrap().into_rgb8()
}

#[test]
fn a_wrong_value_is_traced_to_the_line_that_set_it() {
    let folder = project(SUMS, "until input\n\nexpect var total = 6");
    let report = folder.fails("test", "a.test:4: expect var total = 6");
    let facts = [
        "expected: total = 6",
        "found: total = 14",
        "set by: a.bas:3: 30 total=total+i*i",
        "with total = 14, i = 3",
        "before by: a.bas:1: 10 MODE 1:total=0",
        "waiting in: a.bas:7: 70 PRINT",
        "│Total: 14 ",
        "picture: test-failures/a.png",
    ];
    assert_contains(&report, &facts);
    assert_eq!(picture(&folder).dimensions(), (768, 544));
}

#[test]
fn lines_that_should_have_changed_a_value_are_named_too() {
    let listing =
        "10 n=1\n20 IF n=1 THEN n=n+0\n30 m=n:n$=\"\":END\n40 READ m,N\n50 READ m:PRINT n";
    project(listing, "until var n = 2").fails("test", "also set in: 20 40\n");
}

#[test]
fn lines_with_no_numbers_are_named_by_their_places() {
    let folder = project("n=1\n\nINPUT a\nn=2\n", "until var n = 2");
    let report = folder.fails("test", "also set in: a.bas:4\n");
    assert_contains(&report, &["last lines: a.bas:1 a.bas:3\n"]);
}

#[test]
fn no_line_is_blamed_for_what_the_test_has_set() {
    let folder = project(SUMS, "until input\nset total 1\nexpect var total = 6");
    assert!(!folder.fails("test", "found: total = 1").contains("set by"));
}

#[test]
fn wrong_text_and_pixels_are_traced_to_the_lines_that_made_them() {
    project(SUMS, "until \"Total: 6\"").fails("test", "printed by: a.bas:5: 50 PRINT");
    let pixel = "until input\nexpect pixel 320 200 pen 0";
    project(SUMS, pixel).fails("test", "drawn by: a.bas:6: 60 PLOT");
}

#[test]
fn the_picture_of_a_difference_marks_it() {
    let folder = project(SUMS, "until input\nexpect screen matches \"s.png\"");
    folder.succeeds("test --update");
    folder.write("a.bas", SUMS.replace("200,3", "200,2"));
    let report = folder.fails("test", "a difference in 4 pixels");
    assert_contains(&report, &["drawn by: a.bas:6"]);
    let picture = picture(&folder);
    let marks: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(_, _, colour)| **colour == Rgb([0xFF, 0, 0xFF]))
        .map(|(x, y, _)| (x - 2 * (768 + 16), y))
        .collect();
    assert_eq!(marks, [(384, 270), (385, 270), (384, 271), (385, 271)]);
}

#[test]
fn waiting_in_vain_says_why() {
    for (listing, why) in [
        (
            "10 INPUT a",
            "s: the program waits for input that never comes",
        ),
        (
            "10 CALL &BB06",
            "s: the program waits for input that never comes",
        ),
        ("10 END", "s: BASIC is at its prompt"),
    ] {
        // A year would take hours.
        let report = project(listing, "until \"never\" 31000000").fails("test", why);
        assert_contains(&report, &["gave up: after 3."]);
    }
    let polls = "waits for a key that never comes";
    project("10 REM\n20 WHILE INKEY$=\"\":WEND", "until \"never\" 2").fails("test", polls);
    project("10 GOTO 10", "until \"never\" 2").fails("test", "is still running");
}

#[test]
fn a_discs_errors_are_placed_in_the_listing_that_it_was_built_from() {
    let folder = Folder::new();
    folder.write("menu.bas", "10 RUN \"game\"\n");
    folder.write("game.bas", "5 REM A game\n10 PRINT 1 : RETURN 'no GOSUB\n");
    folder.succeeds("build menu.bas game.bas --strip -o a.dsk");
    let test = "load \"a.dsk\"\nsource \"menu.bas\" \"game.bas\"\nrun \"menu\"\nuntil end";
    folder.write("a.test", test);
    let report = folder.fails("test --coverage", "stopped in: game.bas:2: 10 ");
    assert_contains(
        &report,
        &["Unexpected RETURN in 10", "2/2 100%", "3/3 100%"],
    );
}

#[test]
fn two_machines_part_where_their_screens_do() {
    // BASIC's own RAM is laid out otherwise on a 464.
    let listing = "10 PRINT \"one\":INPUT a\n20 PRINT \"is 1.1:\";PEEK(&AE1E)=1\n30 INPUT a";
    let folder = project(
        listing,
        "until \"one\"\ntype \"1\\n\"\nuntil \"is 1.1\"\nclock",
    );
    let report = folder.fails("test --against 464", "a.test:4: until");
    let parting = "the screen differs between the free 6128 (-) and the free 464 (+)";
    assert_contains(&report, &[parting, "- is 1.1:-1", "+ is 1.1: 0"]);
    folder.succeeds("test --against 664");
    folder.succeeds("roms export roms");
    folder.succeeds("test --against roms");
    folder.succeeds("test --roms roms --against free");
    folder.fails(
        "test --against nowhere",
        "cannot read the ROM folder nowhere",
    );
}

#[test]
fn two_machines_part_where_only_one_fails() {
    let report = project("10 MODE 1\n20 FRAME", "until end").fails("test --against 464", "a.bas:2");
    let verdict = "it passes on the free 6128, and fails on the free 464";
    assert_contains(&report, &[verdict, "Syntax error in 20"]);
}

#[derive(Clone, Debug)]
struct Counter(i32);

impl Reference for Counter {
    fn step(&mut self, player: &mut Player) -> Result<(), Difference> {
        let step = player.pick(&[1, 2, 3]);
        player.set_variable("n", self.0)?;
        self.0 += step;
        player.type_text(&format!("{step}\n"))?;
        player.wait(0.5)?;
        player.expect(&format!("Sum {} .", self.0))
    }
}

#[test]
fn a_shrunk_failure_is_a_test_that_fails_until_the_program_is_mended() {
    let correct = "10 n=0\n20 INPUT s:n=n+s:CLS:PRINT \"Sum\";n;\".\":GOTO 20";
    let broken = correct.replace("n=n+s", "n=n+s-(n>5)");
    let disc = |listing: &str| build_disc(Model::Cpc464, &[("SUM", listing)]).unwrap();
    let comparison = Comparison::new(&Setup::new(Model::Cpc464), disc(&broken), "SUM").unwrap();
    let comparison = comparison.prepare(|player| player.wait_for("?", 10.0));
    let failure = comparison.unwrap().play(&Counter(0), 1).unwrap_err();

    let folder = Folder::new();
    folder.write("a.test", failure.to_test("sum.dsk"));
    folder.write("sum.dsk", disc(&broken).to_dsk());
    folder.fails("test", "printed by: 20 INPUT s");
    folder.write("sum.dsk", disc(correct).to_dsk());
    folder.succeeds("test");
}
