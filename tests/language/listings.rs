//! Listings as people save them, and tokenized programs back to text.

use crate::common::Folder;

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/language/inputs");
const CLEAN: &str = include_str!("inputs/clean.bas");

/// The tokens, and what was said about the listing.
fn tokenize(listing: impl AsRef<[u8]>, flags: &str) -> (Vec<u8>, String) {
    let folder = Folder::new();
    let said = folder
        .write("in.bas", listing)
        .succeeds(&format!("tokenize in.bas --raw -o out{flags}"));
    (folder.read("out"), said)
}

/// With no extension to say what it is.
fn list(file: impl AsRef<[u8]>) -> String {
    Folder::new().write("in", file).succeeds("list in")
}

fn input(name: &str) -> Vec<u8> {
    std::fs::read(format!("{INPUTS}/{name}")).unwrap()
}

#[track_caller]
fn assert_refused(listing: impl AsRef<[u8]>, place: &str, cause: &str) {
    let folder = Folder::new();
    let said = folder
        .write("in.bas", listing)
        .fails("tokenize in.bas -o out", cause);
    assert!(said.contains(&format!("in.bas:{place}\n")), "{said}");
    assert!(!folder.has("out"));
}

#[test]
fn every_way_of_saving_gives_the_same_tokens() {
    let clean = tokenize(CLEAN, "").0;
    let saved = std::fs::read_dir(format!("{INPUTS}/same")).unwrap();
    let mut forms: Vec<_> = saved
        .map(|it| std::fs::read(it.unwrap().path()).unwrap())
        .collect();
    assert!(!forms.is_empty());
    forms.push(CLEAN.encode_utf16().flat_map(u16::to_be_bytes).collect());
    forms.push(CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect());
    forms.push(
        CLEAN
            .replacen('\n', "\r", 1)
            .replacen('\n', "\r\n", 2)
            .into(),
    );
    forms.push(CLEAN.replace('\n', "\r\r\n").into());
    forms.push([CLEAN.as_bytes(), b"\x1A\xE5\xE5 50 junk\r\n"].concat());
    forms.push([CLEAN.as_bytes(), &[0; 300]].concat());
    for form in forms {
        assert_eq!(
            tokenize(&form, "").0,
            clean,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn text_behind_a_header_is_a_listing() {
    let folder = Folder::new();
    folder.write("text", CLEAN).succeeds("disc new a.dsk");
    folder.succeeds("disc put a.dsk text");
    folder.succeeds("disc get a.dsk text --keep-header -o headed");
    assert_eq!(tokenize(folder.read("headed"), "").0, tokenize(CLEAN, "").0);
}

#[test]
fn what_a_web_page_did_is_undone_with_a_warning() {
    for (name, cause) in [
        ("curly-quotes", "quote"),
        ("no-break-spaces", "no-break"),
        ("title-above", "title"),
    ] {
        let (tokens, said) = tokenize(input(&format!("same-or-explained/{name}.bas")), "");
        assert_eq!(tokens, tokenize(CLEAN, "").0, "{name}");
        assert!(
            said.starts_with("warning") && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
fn lines_out_of_order_or_repeated_act_as_if_typed() {
    let (tokens, said) = tokenize("20 b=1\n10 a=1\n30 c=1\n20 b=2\n30\n", "");
    assert_eq!(list(tokens), "10 a=1\n20 b=2\n");
    for warning in ["out of order", "given again", "deletes line 30"] {
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    assert_refused(
        input("same-or-explained/wrapped-line.bas"),
        "3:1",
        "wrapped",
    );
    assert_refused("10 GOTO\n1000\n", "2:1", "wrapped");
    assert_refused("10 END\n70000 END\n", "2:1", "from 1 to 65535");
    assert_refused("\x1B[32m10 CLS\x1B[0m\n20 END\n", "1:1", "colour code");
    assert_refused("0 END\n", "1:1", "from 1 to 65535");
    assert_refused("10 PRINT \"♣ 漢\"\n", "1:13", "no character '漢'");
    assert_refused("10 PRINT \"a “b” c\"\n", "1:13", "no character '“'");
    assert_refused("Dear reader\n", "1:1", "no line has a number");
    assert_refused(
        format!("10 REM{}", "-".repeat(250)),
        "1:256",
        "has 256 characters",
    );
    assert_refused(format!("10 {}", "a:".repeat(60)), "1:123", "300 bytes");
    let huge: String = (1..=200)
        .map(|it| format!("{it} '{}\n", "-".repeat(240)))
        .collect();
    assert_refused(huge, "177:1", "too large for memory");
}

#[test]
fn a_listing_over_the_limit_is_refused() {
    let folder = Folder::new();
    folder
        .write("in.bas", "10 END\n".repeat(400_000))
        .fails("tokenize in.bas -o out", "limit of 2 MB");
}

#[test]
fn a_comment_may_hold_any_character() {
    let (tokens, said) = tokenize("10 END ' déjà “vu” 漢\n", "");
    assert_eq!(
        (list(tokens).as_str(), said.as_str()),
        ("10 END ' deja \"vu\" ?\n", "")
    );
}

#[test]
fn symbols_and_control_codes_go_to_the_cpcs_set_and_back() {
    let (tokens, _) = tokenize("10 \"♣£↑█\x0C␍♥\u{FE0F}\\{209,0}\"", "");
    assert_eq!(tokens[4..15], *b"\"\xE2\xA3^\x8F\x0C\r\xE4\xD1\0\"");
    assert_eq!(list(tokens), "10 \"♣£^█␌␍♥▕␀\"\n");
}

#[test]
fn other_eight_bit_text_is_the_cpcs_own_unless_told() {
    let listing = b"10 REM caf\xE9\r\n";
    let (tokens, said) = tokenize(listing, "");
    assert!(tokens[9] == 0xE9 && said.contains("Windows-1252"), "{said}");
    assert_eq!(
        tokenize(listing, " --encoding cpc"),
        (tokens, String::new())
    );
    assert_eq!(
        list(tokenize(listing, " --encoding windows-1252").0),
        "10 REM cafe\n"
    );
    assert_eq!(tokenize(b"10 PRINT \"\x8F\x8F\xE2\"", "").1, "");
}

#[test]
fn a_lone_line_feed_in_a_string_of_a_crlf_file_stays_in_it() {
    let (tokens, said) = tokenize("10 PRINT \"a\nb\"\r\n20 PRINT \"open\n30 END\r\n", "");
    assert_eq!(list(tokens), "10 PRINT \"a␊b\"\n20 PRINT \"open\n30 END\n");
    assert!(said.contains("control code"), "{said}");
}

#[test]
fn a_tokenized_file_has_a_header_unless_raw() {
    let folder = Folder::new();
    folder
        .write("game.bas", "10 END")
        .succeeds("tokenize game.bas -o out");
    let file = folder.read("out");
    assert_eq!(&file[1..12], b"GAME    BAS");
    assert_eq!(file[18..26], [0, 0, 0, 0x70, 1, 0, 8, 0]);
    assert_eq!(file[128..], [6, 0, 10, 0, 0x98, 0, 0, 0]);
    folder.fails(
        "tokenize game.bas -o ./game.bas",
        "both an input and the output",
    );
    assert_eq!(folder.read("game.bas"), b"10 END");
}

#[test]
fn tokens_with_the_zeros_of_utf_16_are_still_tokens() {
    let text = "10 CLS\n20 CLS\n30 CLS\n40 END\n";
    assert_eq!(list(tokenize(text, "").0), text);
}

#[test]
fn a_protected_program_is_listed() {
    let expected = format!("10 PRINT \"secret\"\n20 REM {}\n", "0123456789".repeat(20));
    assert_eq!(list(input("protected.bas")), expected);
}

#[test]
fn what_a_run_leaves_in_a_program_is_not_listed() {
    // A variable with its type and place noted, and a line number turned into an address.
    let program = b"\x0B\0\x0A\0\x0B\x05\0\xE1\xEF\x0F\0\x0A\0\x14\0\xA0 \x1D\x6F\x01\0\0\0";
    assert_eq!(list(program), "10 a=1\n20 GOTO 10\n");
}

#[test]
fn lines_that_cannot_be_typed_survive_list_and_tokenize() {
    let long = format!("\\#0 END\n20 a=\\{{232}}\n\\#10 {}\n", "?1:".repeat(60));
    assert_eq!(list(tokenize(&long, "").0), long);
}

#[test]
fn false_line_lengths_hide_nothing() {
    let folder = Folder::new();
    folder
        .write("in.bas", "10 CLS\n20 END\n")
        .succeeds("tokenize in.bas -o out");
    for length in [[12, 0], [6, 0xFF]] {
        let mut file = folder.read("out");
        file[128..130].copy_from_slice(&length);
        assert!(list(file).starts_with("10 CLS\n20 END\nnote: "));
    }
}
