//! The keywords and operators, with the bytes that stand for them.

use std::sync::LazyLock;

use super::Version;

/// Stands in front of a function's code.
pub(super) const FUNCTION_PREFIX: u8 = 0xFF;

/// The codes below this one are those of statements.
const FIRST_OTHER: u16 = 0xE3;

/// Runs of keywords with consecutive codes, each with its first code. `_` is a blank.
const RUNS: [(u16, &str); 6] = [
    (
        0x80,
        "AFTER AUTO BORDER CALL CAT CHAIN CLEAR CLG CLOSEIN CLOSEOUT CLS CONT DATA DEF DEFINT \
         DEFREAL DEFSTR DEG DELETE DIM DRAW DRAWR EDIT ELSE END ENT ENV ERASE ERROR EVERY FOR \
         GOSUB GOTO IF INK INPUT KEY LET LINE LIST LOAD LOCATE MEMORY MERGE MID$ MODE MOVE MOVER \
         NEXT NEW ON ON_BREAK ON_ERROR_GOTO_0 ON_SQ OPENIN OPENOUT ORIGIN OUT PAPER PEN PLOT \
         PLOTR POKE PRINT ' RAD RANDOMIZE READ RELEASE REM RENUM RESTORE RESUME RETURN RUN SAVE \
         SOUND SPEED STOP SYMBOL TAG TAGOFF TROFF TRON WAIT WEND WHILE WIDTH WINDOW WRITE ZONE \
         DI EI FILL GRAPHICS MASK FRAME CURSOR",
    ),
    (FIRST_OTHER, "ERL FN SPC STEP SWAP"),
    (
        0xEA,
        r"TAB THEN TO USING > = >= < <> <= + - * / ^ \ AND MOD OR XOR NOT",
    ),
    (
        0xFF00,
        "ABS ASC ATN CHR$ CINT COS CREAL EXP FIX FRE INKEY INP INT JOY LEN LOG LOG10 LOWER$ PEEK \
         REMAIN SGN SIN SPACE$ SQ SQR STR$ TAN UNT UPPER$ VAL",
    ),
    (0xFF40, "EOF ERR HIMEM INKEY$ PI RND TIME XPOS YPOS DERR"),
    (
        0xFF71,
        "BIN$ DEC$ HEX$ INSTR LEFT$ MAX MIN POS RIGHT$ ROUND STRING$ TEST TESTR COPYCHR$ VPOS",
    ),
];

/// BASIC 1.0 takes these for names.
pub(super) const NEW_IN_1_1: [&str; 7] = [
    "FILL", "GRAPHICS", "MASK", "FRAME", "CURSOR", "DERR", "COPYCHR$",
];

/// What may be typed besides a keyword's name. A blank stands for any number of them, or none.
const SPELLINGS: [(&str, &str, Version); 9] = [
    ("GO TO", "GOTO", Version::V1_0),
    ("GO SUB", "GOSUB", Version::V1_0),
    ("ON ERROR GO TO 0", "ON ERROR GOTO 0", Version::V1_0),
    ("?", "PRINT", Version::V1_0),
    ("> =", ">=", Version::V1_0),
    ("= >", ">=", Version::V1_0),
    ("< >", "<>", Version::V1_0),
    ("< =", "<=", Version::V1_0),
    ("= <", "<=", Version::V1_1),
];

#[derive(Debug)]
pub(super) struct Keyword {
    pub name: String,
    /// A function's has [`FUNCTION_PREFIX`] as its high byte.
    pub code: u16,
}

static KEYWORDS: LazyLock<Vec<Keyword>> = LazyLock::new(|| {
    let run = |(first, names): (u16, &'static str)| {
        (names.split(' ').zip(first..)).map(|(name, code)| Keyword {
            name: name.replace('_', " "),
            code,
        })
    };
    RUNS.into_iter().flat_map(run).collect()
});

pub(super) struct Spelling {
    pub text: &'static str,
    pub keyword: &'static Keyword,
    pub since: Version,
}

/// For each ASCII character, the spellings that start with it, longest first.
static BY_INITIAL: LazyLock<Vec<Vec<Spelling>>> = LazyLock::new(|| {
    let mut table: Vec<Vec<Spelling>> = (0..128).map(|_| Vec::new()).collect();
    for keyword in KEYWORDS.iter() {
        let name = keyword.name.as_str();
        let since = match NEW_IN_1_1.contains(&name) {
            true => Version::V1_1,
            false => Version::V1_0,
        };
        let others = SPELLINGS.into_iter().filter(|other| other.1 == name);
        for (text, _, since) in others.chain([(name, name, since)]) {
            table[usize::from(text.as_bytes()[0])].push(Spelling {
                text,
                keyword,
                since,
            });
        }
    }
    for spellings in &mut table {
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.text.len()));
    }
    table
});

/// By the low nine bits of the code, which tell functions from the rest.
static BY_CODE: LazyLock<[Option<&str>; 512]> = LazyLock::new(|| {
    let mut table = [None; 512];
    for keyword in KEYWORDS.iter() {
        table[usize::from(keyword.code) % table.len()] = Some(keyword.name.as_str());
    }
    table
});

pub(super) fn by_code(code: u16) -> Option<&'static str> {
    BY_CODE[usize::from(code) % BY_CODE.len()]
}

pub(super) fn starting_with(
    initial: u8,
    version: Version,
) -> impl Iterator<Item = &'static Spelling> {
    let spellings = BY_INITIAL.get(usize::from(initial.to_ascii_uppercase()));
    (spellings.into_iter().flatten()).filter(move |spelling| spelling.since <= version)
}

/// The numbers that follow such a keyword are stored as line numbers.
pub(super) fn takes_line_numbers(name: &str) -> bool {
    matches!(
        name,
        "AUTO"
            | "DELETE"
            | "EDIT"
            | "ELSE"
            | "ERL"
            | "GOSUB"
            | "GOTO"
            | "LIST"
            | "RENUM"
            | "RESTORE"
            | "RESUME"
            | "RUN"
            | "THEN"
    )
}

/// The rest of such a statement is stored as it was typed.
pub(super) fn takes_raw_text(name: &str) -> bool {
    matches!(name, "DATA" | "DEFINT" | "DEFREAL" | "DEFSTR")
}

pub(super) fn starts_remark(name: &str) -> bool {
    matches!(name, "REM" | "'")
}

/// These are stored with a statement separator in front, which `LIST` does not show.
pub(super) fn brings_separator(name: &str) -> bool {
    matches!(name, "ELSE" | "'")
}

pub(super) fn starts_statement(name: &str) -> bool {
    (KEYWORDS.iter()).any(|keyword| keyword.name == name && keyword.code < FIRST_OTHER)
}
