//! `renum`, `fmt` and `build --strip`, which must not change what a program does.

use crate::common::Folder;

const TANGLED: &str = "\
1 on error goto 9 ' déjà GOTO 1
2 for i=1 to 3 : on i gosub 6, 7,7 : next : REM loop
3 restore 8:read a$ , b:print a$ ; b : error 5
4 if b then 'nothing
5 print \"the  end\":end
6 REM a target
7 print i;:return
8 data  x y ,7
9 if erl=3 then resume 4 else 5
11 REM nobody's
";

fn screen(folder: &Folder, disc: &str) -> String {
    folder.write(
        "script",
        "until \"Ready\"\ntype \"CLS:RUN\\\"A\\n\"\nuntil \"the  end\"\nwait 1\nscreen\n",
    );
    folder.succeeds(&format!("run --headless --script script {disc}"))
}

#[test]
fn renum_changes_the_numbers_and_nothing_else() {
    let expected = "\
100 on error goto 140 ' déjà GOTO 1
105 for i=1 to 3 : on i gosub 125, 130,130 : next : REM loop
110 restore 135:read a$ , b:print a$ ; b : error 5
115 if b then 'nothing
120 print \"the  end\":end
125 REM a target
130 print i;:return
135 data  x y ,7
140 if erl=110 then resume 115 else 120
145 REM nobody's
";
    assert_eq!(
        Folder::with_listing(TANGLED).succeeds("renum a.bas --start 100 --step 5"),
        expected
    );
}

#[test]
fn renum_in_place_keeps_earlier_lines_and_crlf() {
    let folder = Folder::new();
    folder
        .write("a.bas", "1 GOTO 3\r\n3 LIST 2-4\r\n")
        .succeeds("renum a.bas --from 2 --in-place");
    assert_eq!(folder.read("a.bas"), b"1 GOTO 10\r\n10 LIST 10-10\r\n");
}

#[test]
fn renum_refuses_what_would_change_the_program() {
    let folder = Folder::new();
    for (listing, flags, cause) in [
        ("1 GOTO 20\n2 END\n", "", "there is no line 20"),
        ("1 CLS\n2 END\n", " --start 65530", "pass 65535"),
        ("50 CLS\n60 END\n", " --from 60", "no longer follow line 50"),
        (&format!("1 REM{}", "-".repeat(250)), "", "too long"),
    ] {
        folder
            .write("a.bas", listing)
            .fails(&format!("renum a.bas --in-place{flags}"), cause);
        assert_eq!(folder.read("a.bas"), listing.as_bytes());
    }
}

#[test]
fn renum_does_not_replace_a_file_with_less_than_it_held() {
    let folder = Folder::new();
    for listing in [
        &b"1 PRINT \"a\x1Ab\"\n2 END\n"[..],
        b"1 END\n\x1A2 END\n",
        b"1 REM caf\xE9\n",
        b"\xEF\xBB\xBF1 REM \xFF\n",
    ] {
        folder
            .write("a.bas", listing)
            .fails("renum a.bas --in-place", "use -o");
        assert_eq!(folder.read("a.bas"), listing);
    }
    folder
        .write("a.bas", b"1 REM caf\xE9\n\x1A\x1A\0")
        .succeeds("renum a.bas --in-place --encoding windows-1252");
    assert_eq!(folder.read("a.bas"), "10 REM café\n".as_bytes());
}

#[test]
fn renum_keeps_a_line_feed_in_its_string() {
    let folder = Folder::new();
    folder
        .write("a.bas", "5 PRINT \"a\n1 b\"\r\n6 END\r\n")
        .succeeds("renum a.bas --in-place");
    assert_eq!(
        folder.read("a.bas"),
        "10 PRINT \"a␊1 b\"\r\n20 END\r\n".as_bytes()
    );
}

#[test]
fn strip_leaves_strings_data_and_targets() {
    let folder = Folder::new();
    folder
        .write("a.bas", TANGLED)
        .succeeds("build a.bas --strip -o a.dsk");
    let expected = "\
1 ON ERROR GOTO 9
2 FOR i=1 TO 3:ON i GOSUB 6,7,7:NEXT
3 RESTORE 8:READ a$,b:PRINT a$;b:ERROR 5
4 IF b THEN'
5 PRINT\"the  end\":END
6 REM
7 PRINT i;:RETURN
8 DATA  x y ,7
9 IF ERL=3 THEN RESUME 4 ELSE 5
";
    assert_eq!(folder.succeeds("list a.dsk a.bas"), expected);
}

#[test]
fn strip_keeps_protection_and_never_drops_code_after_the_last_line() {
    let folder = Folder::new();
    folder
        .write("a.bas", include_bytes!("inputs/protected.bas"))
        .succeeds("build a.bas --strip -o a.dsk");
    folder.succeeds_with("disc ls a.dsk", "protected");
    assert_eq!(folder.succeeds("list a.dsk a"), "10 PRINT\"secret\"\n");
    folder
        .write("a.bas", b"\x06\0\x0A\0\x98\0\0\0\x3E\x01\xC9")
        .fails("build a.bas --strip -o a.dsk", "3 more bytes");
}

#[test]
fn a_renumbered_and_stripped_program_runs_the_same() {
    let folder = Folder::new();
    folder
        .write("a.bas", TANGLED)
        .succeeds("build a.bas -o before.dsk");
    folder.succeeds("renum a.bas --in-place");
    folder.succeeds("build a.bas --strip -o after.dsk");
    let before = screen(&folder, "before.dsk");
    assert!(before.starts_with(" 1  2  3 x y 7\nthe  end\n"), "{before}");
    assert_eq!(screen(&folder, "after.dsk"), before);
}

#[test]
fn fmt_tidies_in_place_and_keeps_the_line_ends() {
    let folder = Folder::new();
    folder
        .write("a.bas", "10 print \"go to\" \r\n20 goto 10\r\n")
        .fails("fmt --check a.bas", "a.bas\n");
    folder.succeeds("fmt a.bas");
    assert_eq!(
        folder.read("a.bas"),
        b"10 PRINT \"go to\"\r\n20 GOTO 10\r\n"
    );
    folder.succeeds("fmt --check a.bas");
    folder
        .gavial("fmt -", "top:\ncls\n")
        .prints("top:\n  CLS\n");
    for risky in [
        &b"10 print \"\xA3\"\n"[..],
        b"10 cls\n\x1Amore",
        b"10 print\"\n\"\r\n20 end\r\n",
    ] {
        folder
            .write("a.bas", risky)
            .fails("fmt a.bas", "could lose something");
        assert_eq!(folder.read("a.bas"), risky);
    }
}
