//! What `lint` reports and how. Its grammar is checked against the genuine ROM in `src/basic/tests.rs`.

use crate::common::Folder;

/// Each finding as `severity code line:column`.
fn findings(listing: &str, model: &str) -> Vec<String> {
    let all = Folder::with_listing(listing).findings(&format!("--model {model} a.bas"));
    all.iter().map(|it| it.replace("a.bas:", "")).collect()
}

#[test]
fn each_kind_of_fault_is_found_in_its_place() {
    for (listing, expected) in [
        ("10 IF RND<0 THEN PRINT (1", "error syntax 1:26"),
        ("10 GOSUB 50", "error missing-line 1:10"),
        ("10 NEXT", "error unpaired-loop 1:4"),
        ("10 WHILE RND", "error unpaired-loop 1:4"),
        ("10 FOR i=1 TO 2\n20 NEXT j", "error unpaired-loop 2:4"),
        ("10 a$=\"é\"+1\n20 REM @accents", "error type-mismatch 1:11"),
        ("10 DEFSTR a\n20 a=1", "error type-mismatch 2:6"),
        ("10 PRINT LEFT$(\"a\")", "error argument-count 1:19"),
        ("10 MODE 1,2", "error argument-count 1:10"),
        ("10 GOTO100", "error glued-keyword 1:4"),
        ("10 IF RND THENPRINT", "error glued-keyword 1:11"),
        ("10 PRINT FNa(1)", "error unknown-function 1:10"),
        ("10 END\n20 REM\n30 CLS\n40 CLS", "warning unreachable 3:1"),
        ("10 score=1:PRINT scroe", "warning never-set 1:18"),
        ("10 a%=1:PRINT a", "warning never-set 1:15"),
        ("10 GOTO 10:this never runs", "warning syntax 1:17"),
        ("10 MODE 3", "warning range 1:9"),
        ("10 INK 1,20*2", "warning range 1:10"),
        ("10 DIM a(5):a(6)=1", "warning subscript 1:15"),
        ("10 DIM a(5):a(1,1)=1", "warning subscript 1:13"),
        ("10 a(11)=1", "warning subscript 1:6"),
        (
            "10 GOSUB 30\n20 IF RND THEN RETURN ELSE END\n30 RETURN",
            "warning stray-return 2:16",
        ),
        ("10 READ a", "warning no-data 1:4"),
        (
            "10 DEFINT a-z:FOR t!=1 TO 9:NEXT t",
            "warning unpaired-loop 1:29",
        ),
        ("10 score=0:scroe=score+1", "warning misspelt 1:12"),
        ("10 lives%=3:lives=lives%-1", "warning misspelt 1:13"),
        (
            "10 n=RND:IF SQR(n)=INT(SQR(n)) THEN END",
            "warning inexact 1:13",
        ),
        ("10 MERGE \"more\":GOTO 5000", "warning missing-line 1:22"),
    ] {
        assert_eq!(findings(listing, "6128"), [expected], "{listing}");
    }
}

#[test]
fn correct_programs_have_no_findings() {
    for listing in [
        include_str!("inputs/clean.bas"),
        "10 DEFINT a:a=1:PRINT a%",
        "10 ON ERROR GOTO 30:EVERY 5 GOSUB 40\n20 GOTO 20\n30 IF ERL=15 THEN RESUME NEXT ELSE END\n40 RETURN",
        "10 DEF FNa(x)=x*x:CALL 0,@n:PRINT FNa(n)",
        "10 FOR i=1 TO 0:GOTO 10\n20 NEXT\n30 CLS",
        "10 DEFINT a-z:FOR t%=1 TO 9:NEXT t",
        "10 IF RND THEN DIM a(5) ELSE DIM a(9)\n20 a(9)=1",
        "10 ink1=1:ink2=2:xmax=3:ymax=4:PRINT ink1,xmax",
        "10 GOSUB 30:END\n20 RETURN\n30 GOTO 20",
        "10 END:MODE 3",
        "10 IF RND THEN DEFSTR a:a=\"\" ELSE a=1",
    ] {
        assert_eq!(findings(listing, "6128"), [""; 0], "{listing}");
    }
}

#[test]
fn the_464_adds_what_basic_1_0_lacks() {
    for statement in [
        "FRAME",
        "GRAPHICS PEN 1",
        "MOVE 1,2,3",
        "CLEAR INPUT",
        "ON BREAK CONT",
        "|ERA,\"a\"",
    ] {
        let listing = format!("10 {statement}");
        assert_eq!(findings(&listing, "6128"), [""; 0], "{statement}");
        assert!(
            findings(&listing, "464")[0].starts_with("error model"),
            "{statement}"
        );
    }
}

#[test]
fn a_program_too_large_for_a_disc_machine_is_an_error() {
    let listing: String = (1..=174)
        .map(|it| format!("{it} '{}\n", "-".repeat(240)))
        .collect();
    assert_eq!(findings(&listing, "6128"), ["error too-large 172:1"]);
}

#[test]
fn a_finding_shows_its_line_and_no_control_code() {
    let said = Folder::with_listing("10 CLS\n20 PRINT \"\x1B\":GOTO 99\n").fails("lint a.bas", "");
    let expected = "\
error[missing-line]: there is no line 99
 --> a.bas:2:19
  |
2 | 20 PRINT \"␛\":GOTO 99
  |                   ^^

";
    assert_eq!(said, expected);
}

#[test]
fn build_shows_findings_and_stops_only_if_strict() {
    let folder = Folder::new();
    folder
        .write("a.bas", "10 GOTO 99")
        .fails("build a.bas --strict -o a.dsk", "no line 99");
    assert!(!folder.has("a.dsk"));
    folder.succeeds_with("build a.bas -o a.dsk", "no line 99");
    assert_eq!(folder.succeeds("list a.dsk a"), "10 GOTO 99\n");
}
