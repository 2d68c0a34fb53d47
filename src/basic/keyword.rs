//! The keywords and operators, with the bytes that stand for them.

use std::fmt;
use std::sync::LazyLock;

use super::Version;

/// Stands in front of a function's code.
pub(super) const FUNCTION_PREFIX: u8 = 0xFF;

/// Each keyword with its name. Its code is the one after the last, unless it is given.
macro_rules! keywords {
    ($($variant:ident $name:literal $(= $code:literal)?,)*) => {
        /// A function's code has [`FUNCTION_PREFIX`] as its high byte.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u16)]
        pub(crate) enum Keyword {
            $($variant $(= $code)?,)*
        }

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// As `LIST` spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

keywords! {
    // Statements.
    After "AFTER" = 0x80, Auto "AUTO", Border "BORDER", Call "CALL", Cat "CAT", Chain "CHAIN",
    Clear "CLEAR", Clg "CLG", Closein "CLOSEIN", Closeout "CLOSEOUT", Cls "CLS", Cont "CONT",
    Data "DATA", Def "DEF", Defint "DEFINT", Defreal "DEFREAL", Defstr "DEFSTR", Deg "DEG",
    Delete "DELETE", Dim "DIM", Draw "DRAW", Drawr "DRAWR", Edit "EDIT", Else "ELSE", End "END",
    Ent "ENT", Env "ENV", Erase "ERASE", Error "ERROR", Every "EVERY", For "FOR", Gosub "GOSUB",
    Goto "GOTO", If "IF", Ink "INK", Input "INPUT", Key "KEY", Let "LET", Line "LINE", List "LIST",
    Load "LOAD", Locate "LOCATE", Memory "MEMORY", Merge "MERGE", Mid "MID$", Mode "MODE",
    Move "MOVE", Mover "MOVER", Next "NEXT", New "NEW", On "ON", OnBreak "ON BREAK",
    OnErrorGoto0 "ON ERROR GOTO 0", OnSq "ON SQ", Openin "OPENIN", Openout "OPENOUT",
    Origin "ORIGIN", Out "OUT", Paper "PAPER", Pen "PEN", Plot "PLOT", Plotr "PLOTR", Poke "POKE",
    Print "PRINT", Apostrophe "'", Rad "RAD", Randomize "RANDOMIZE", Read "READ", Release "RELEASE",
    Rem "REM", Renum "RENUM", Restore "RESTORE", Resume "RESUME", Return "RETURN", Run "RUN",
    Save "SAVE", Sound "SOUND", Speed "SPEED", Stop "STOP", Symbol "SYMBOL", Tag "TAG",
    Tagoff "TAGOFF", Troff "TROFF", Tron "TRON", Wait "WAIT", Wend "WEND", While "WHILE",
    Width "WIDTH", Window "WINDOW", Write "WRITE", Zone "ZONE", Di "DI", Ei "EI", Fill "FILL",
    Graphics "GRAPHICS", Mask "MASK", Frame "FRAME", Cursor "CURSOR",

    // Words inside statements.
    Erl "ERL" = 0xE3, Function "FN", Spc "SPC", Step "STEP", Swap "SWAP",

    // Words inside statements, and operators.
    Tab "TAB" = 0xEA, Then "THEN", To "TO", Using "USING", Greater ">", Equal "=",
    GreaterOrEqual ">=", Less "<", NotEqual "<>", LessOrEqual "<=", Plus "+", Minus "-", Times "*",
    Divide "/", Power "^", IntegerDivide "\\", And "AND", Mod "MOD", Or "OR", Xor "XOR", Not "NOT",

    // Functions of one argument.
    Abs "ABS" = 0xFF00, Asc "ASC", Atn "ATN", Chr "CHR$", Cint "CINT", Cos "COS", Creal "CREAL",
    Exp "EXP", Fix "FIX", Fre "FRE", Inkey "INKEY", Inp "INP", Int "INT", Joy "JOY", Len "LEN",
    Log "LOG", Log10 "LOG10", Lower "LOWER$", Peek "PEEK", Remain "REMAIN", Sgn "SGN", Sin "SIN",
    Space "SPACE$", Sq "SQ", Sqr "SQR", Str "STR$", Tan "TAN", Unt "UNT", Upper "UPPER$", Val "VAL",

    // Functions of none.
    Eof "EOF" = 0xFF40, ErrorNumber "ERR", Himem "HIMEM", InkeyString "INKEY$", Pi "PI", Rnd "RND",
    Time "TIME", Xpos "XPOS", Ypos "YPOS", Derr "DERR",

    // Functions of several.
    Bin "BIN$" = 0xFF71, Dec "DEC$", Hex "HEX$", Instr "INSTR", Left "LEFT$", Max "MAX", Min "MIN",
    Pos "POS", Right "RIGHT$", Round "ROUND", StringOf "STRING$", Test "TEST", Testr "TESTR",
    Copychr "COPYCHR$", Vpos "VPOS",
}

impl Keyword {
    pub fn code(self) -> u16 {
        self as u16
    }

    pub(super) fn with_code(code: u16) -> Option<Self> {
        // The low nine bits tell functions from the rest.
        static BY_CODE: LazyLock<[Option<Keyword>; 512]> = LazyLock::new(|| {
            let mut table = [None; 512];
            for &keyword in Keyword::ALL {
                table[usize::from(keyword.code()) % table.len()] = Some(keyword);
            }
            table
        });
        BY_CODE[usize::from(code) % BY_CODE.len()]
    }

    /// The one with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|keyword| keyword.name().eq_ignore_ascii_case(name))
    }

    /// The first BASIC that has it. An earlier one takes it for a name.
    pub fn since(self) -> Version {
        use Keyword::*;
        match self {
            Fill | Graphics | Mask | Frame | Cursor | Derr | Copychr => Version::V1_1,
            _ => Version::V1_0,
        }
    }

    /// Whether it is made of letters, and is not a sign.
    pub fn is_word(self) -> bool {
        self.name().starts_with(char::is_alphabetic)
    }

    pub fn starts_statement(self) -> bool {
        self.code() < Self::Erl.code()
    }

    pub fn is_comparison(self) -> bool {
        (Self::Greater.code()..=Self::LessOrEqual.code()).contains(&self.code())
    }

    pub fn starts_remark(self) -> bool {
        matches!(self, Self::Rem | Self::Apostrophe)
    }

    /// The numbers that follow such a keyword are stored as line numbers.
    pub(super) fn takes_line_numbers(self) -> bool {
        use Keyword::*;
        let commands = [Auto, Delete, Edit, List, Renum, Run];
        commands.contains(&self) || [Else, Erl, Gosub, Goto, Restore, Resume, Then].contains(&self)
    }

    /// The rest of such a statement is stored as it was typed.
    pub(super) fn takes_raw_text(self) -> bool {
        matches!(
            self,
            Self::Data | Self::Defint | Self::Defreal | Self::Defstr
        )
    }

    /// These are stored with a statement separator in front, which `LIST` does not show.
    pub(super) fn brings_separator(self) -> bool {
        matches!(self, Self::Else | Self::Apostrophe)
    }
}

impl fmt::Display for Keyword {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What may be typed besides a keyword's name. A blank stands for any number of them, or none.
const OTHER_SPELLINGS: [(&str, Keyword, Version); 9] = [
    ("GO TO", Keyword::Goto, Version::V1_0),
    ("GO SUB", Keyword::Gosub, Version::V1_0),
    ("ON ERROR GO TO 0", Keyword::OnErrorGoto0, Version::V1_0),
    ("?", Keyword::Print, Version::V1_0),
    ("> =", Keyword::GreaterOrEqual, Version::V1_0),
    ("= >", Keyword::GreaterOrEqual, Version::V1_0),
    ("< >", Keyword::NotEqual, Version::V1_0),
    ("< =", Keyword::LessOrEqual, Version::V1_0),
    ("= <", Keyword::LessOrEqual, Version::V1_1),
];

pub(super) struct Spelling {
    pub text: &'static str,
    pub keyword: Keyword,
    since: Version,
}

/// For each ASCII character, the spellings that start with it, longest first.
static BY_INITIAL: LazyLock<Vec<Vec<Spelling>>> = LazyLock::new(|| {
    let mut table: Vec<Vec<Spelling>> = (0..128).map(|_| Vec::new()).collect();
    let names = Keyword::ALL.iter().map(|&it| (it.name(), it, it.since()));
    for (text, keyword, since) in OTHER_SPELLINGS.into_iter().chain(names) {
        table[usize::from(text.as_bytes()[0])].push(Spelling {
            text,
            keyword,
            since,
        });
    }
    for spellings in &mut table {
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.text.len()));
    }
    table
});

pub(super) fn starting_with(
    initial: u8,
    version: Version,
) -> impl Iterator<Item = &'static Spelling> {
    let spellings = BY_INITIAL.get(usize::from(initial.to_ascii_uppercase()));
    spellings
        .into_iter()
        .flatten()
        .filter(move |spelling| spelling.since <= version)
}
