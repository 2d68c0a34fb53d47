//! The Z80 assembler in `src/asm`. Expected bytes are from Zilog's manual and from pasmo.

use crate::asm::{
    self,
    assembler::{Assembled, assemble},
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;

fn assemble_text(text: &str) -> Result<Assembled, String> {
    let files = |name: &str| match name {
        "top.asm" => Ok(text.replace(" \\ ", "\n").into_bytes()),
        "part.asm" => Ok(b"part: nop\n ld a,LIMIT\n".to_vec()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    assemble("top.asm", &files, &[("MODEL", 464)]).map_err(|errors| asm::roms::describe(&errors))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let bytes = assemble_text(text)
            .unwrap_or_else(|error| panic!("{text}: {error}"))
            .bytes;
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, expected.replace(' ', ""), "{text}");
    }
}

#[test]
fn each_instruction_form_has_its_opcode() {
    check(&[
        (
            "LD A,(BC) \\ ld (de),a \\ ld h,(ix-2) \\ ld (iy+127),5",
            "0a 12 dd66fe fd367f05",
        ),
        (
            "ld hl,(&1234) \\ ld (1),de \\ ld ix,2 \\ ld sp,iy",
            "2a3412 ed530100 dd210200 fdf9",
        ),
        (
            "ld ixh,ixl \\ ld b,iyl \\ ld a,r \\ ld (3),a",
            "dd65 fd45 ed5f 320300",
        ),
        (
            "add a,b \\ sbc a,1 \\ cp (ix) \\ add iy,iy \\ sbc hl,sp",
            "80 de01 ddbe00 fd29 ed72",
        ),
        (
            "rl c \\ sll a \\ bit 7,(hl) \\ set 1,(iy-128)",
            "cb11 cb37 cb7e fdcb80ce",
        ),
        (
            "jr $ \\ djnz $+2 \\ jr c,$ \\ jp pe,1 \\ jp (ix)",
            "18fe 1000 38fe ea0100 dde9",
        ),
        (
            "call m,2 \\ ret nc \\ ret \\ rst &28 \\ im 1",
            "fc0200 d0 c9 ef ed56",
        ),
        (
            "inc sp \\ dec (hl) \\ push af \\ pop iy \\ ex af,af' \\ ex (sp),ix",
            "33 35 f5 fde1 08 dde3",
        ),
        (
            "in a,(1) \\ in e,(c) \\ out (c),a \\ ldir",
            "db01 ed58 ed79 edb0",
        ),
    ]);
}

#[test]
fn no_two_register_forms_share_an_encoding() {
    let names =
        "a b c d e h l ixh ixl iyh iyl (hl) (ix+1) (iy+1) bc de hl sp ix iy af (bc) (de) (c) i r";
    let mut seen = HashSet::new();
    for mnemonic in ["ld", "add", "adc", "sbc", "ex", "in", "out"] {
        for to in names.split(' ') {
            for from in names.split(' ') {
                if let Ok(program) = assemble_text(&format!("{mnemonic} {to},{from}")) {
                    assert!(seen.insert(program.bytes), "{mnemonic} {to},{from}");
                }
            }
        }
    }
    // ld: 63 plain, 28 indexed, 48 with index halves, 11 special; 3 x 14 on A; 20 on pairs; ex; in and out.
    assert_eq!(seen.len(), 150 + 42 + 20 + 1 + 14);
}

#[test]
fn directives_and_expressions() {
    check(&[
        (
            r#"db &ff,#10,$10,0x10,10h,%101,101b,'it''s',"\x41\n",'a'+128"#,
            "ff 10101010 0505 69742773 410a e1",
        ),
        (
            "dw 1 | 2 & 4, 1+2 << 3, ~1 & 3, 1=1, 0 ? 1 : 2, high &1234",
            "0100 1100 0200 ffff 0200 1200",
        ),
        ("org 5 \\ ds 2,7 \\ org 8 \\ dw $", "0707 00 0800"),
        (
            "if MODEL=464 \\ if 0 \\ db 1 \\ else \\ db 2 \\ endif \\ else \\ db 3 \\ endif",
            "02",
        ),
        ("n defl 1 \\ rept 3 \\ db n \\ n defl n*2 \\ endm", "010204"),
        ("db defined x \\ x: db defined x", "00ff"),
        ("include \"part.asm\" \\ LIMIT equ 9", "00 3e09"),
        ("one: \\ _x: jr _x \\ two: jr _x \\ _x:", "18fe 1800"),
        (
            "spin macro r1 \\ _x: dec r1 \\ jr nz,_x \\ endm \\ go: \\ _x: spin b \\ spin c \\ jr _x",
            "0520fd 0d20fd 18f8",
        ),
    ]);
}

#[test]
fn faults_name_their_file_line_and_cause() {
    for (text, expected) in [
        ("db -1+2", "top.asm:1: `- x + y` is ambiguous"),
        ("db high 1+1", "top.asm:1: `high x + y` is ambiguous"),
        ("ld a,(ix-1+2)", "top.asm:1: `- x + y` is ambiguous"),
        ("nop \\ ld a,300", "top.asm:2: 300 does not fit"),
        ("ld a,(ix+200)", "top.asm:1: offset 200"),
        ("ld a,(1)+(2)", "top.asm:1: an operand that starts with `(`"),
        ("ld (hl),(hl)", "top.asm:1: the Z80 has no `ld`"),
        (
            "jr far \\ ds 128 \\ far:",
            "top.asm:1: a relative jump of 128",
        ),
        ("x: \\ x:", "top.asm:2: `x` is already defined"),
        ("dw x \\ x equ y \\ y:", "top.asm:1: `x` is used before"),
        (
            "nop \\ org 0 \\ nop",
            "top.asm:3: the code at &0000 overwrites",
        ),
        ("org &ffff \\ dw 0", "top.asm:2: the code runs past"),
        ("if 1", "top.asm:1: `endif` is missing"),
        (".error it's too big", "top.asm:1: it's too big"),
        ("include \"part.asm\"", "part.asm:2: `LIMIT` is not defined"),
        ("include \"none.asm\"", "top.asm:1: none.asm"),
        ("include \"top.asm\"", "top.asm:1: includes are nested"),
        (
            "again macro \\ again \\ endm \\ again",
            "top.asm:4: macros or conditions are nested",
        ),
    ] {
        let error = assemble_text(text).expect_err(text);
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn one_fault_gives_one_error() {
    let error = assemble_text("jp nowhere \\ next: nop").unwrap_err();
    assert_eq!(error, "top.asm:1: `nowhere` is not defined");
}

#[test]
fn the_symbol_table_leaves_out_locals() {
    let program = assemble_text("org &4000 \\ start: nop \\ _next: nop").unwrap();
    assert_eq!(
        program.symbol_table(),
        "MODEL EQU 001D0H\nstart EQU 04000H\n"
    );
}

#[test]
fn font_art_is_read_glyph_by_glyph() {
    let band = format!(
        "; two glyphs\n#....... .......#\n{}\n",
        "........ ########\n".repeat(7)
    );
    let font = asm::font::compile("art", &band.repeat(128)).unwrap();
    assert_eq!(
        font[..16],
        [
            128, 0, 0, 0, 0, 0, 0, 0, 1, 255, 255, 255, 255, 255, 255, 255
        ]
    );
    assert!(asm::font::compile("art", &band).is_err());
    assert_eq!(
        asm::font::compile("art", "\n#..").unwrap_err().line,
        Some(2)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1984), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_bytes_or_a_placed_error(
        text in r#"((ld|jr|bit|db|ds|org|if|else|endif|x|_y|x macro|endm|equ|rept 2|a|ix|hl|\(|\)|,|:|-|\+|/|<<|high|&|\$|'|"|\\|[0-9]{1,5}|\PC|\n) ?){0,24}"#
    ) {
        if let Err(error) = assemble_text(&text) {
            prop_assert!(error.starts_with("top.asm:"), "{error}");
        }
    }

    #[test]
    fn arithmetic_wraps_at_sixteen_bits(x: u16, y: u16, z in 1..=u16::MAX) {
        let program = assemble_text(&format!("dw {x}-&{y:X}*%{z:b}/{z} xor {x}")).unwrap();
        prop_assert_eq!(program.bytes, (x.wrapping_sub(y.wrapping_mul(z) / z) ^ x).to_le_bytes());
    }

    #[test]
    fn a_relative_jump_reaches_its_target_or_is_refused(distance in -200..200_i32) {
        let bytes = assemble_text(&format!("org 1000 \\ jr {}", 1002 + distance)).ok().map(|program| program.bytes);
        prop_assert_eq!(bytes, i8::try_from(distance).ok().map(|distance| vec![0x18, distance as u8]));
    }
}
