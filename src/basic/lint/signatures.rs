//! The arguments of the statements and functions whose form is a plain list.
//!
//! A signature has a letter for each argument: `n` a number, `s` a string, `x` either, and `o` a
//! number that may be left out between its commas. `|` marks where the list may end, and `*` lets
//! the last argument repeat. A leading `#` is a stream, which a statement may go without.

use super::names::Type;
use crate::basic::Version;

pub(super) fn statement(name: &str, version: Version) -> Option<&'static str> {
    let is_old = version == Version::V1_0;
    Some(match name {
        "CAT" | "CLEAR" | "CLOSEIN" | "CLOSEOUT" | "CONT" | "DEG" | "DI" | "EI" | "END"
        | "FRAME" | "NEW" | "ON ERROR GOTO 0" | "RAD" | "RETURN" | "STOP" | "TROFF" | "TRON"
        | "WEND" => "",
        "ERROR" | "FILL" | "GRAPHICS PAPER" | "MEMORY" | "MODE" | "RELEASE" | "SPEED WRITE"
        | "SYMBOL AFTER" | "WHILE" | "WIDTH" | "ZONE" => "n",
        "CLG" | "RANDOMIZE" => "|n",
        "OUT" | "POKE" | "SPEED INK" | "SPEED KEY" => "nn",
        "MERGE" | "OPENIN" | "OPENOUT" => "s",
        "CLS" | "TAG" | "TAGOFF" => "#",
        "INK" | "WAIT" => "nn|n",
        "MOVE" | "MOVER" if is_old => "nn",
        "DRAW" | "DRAWR" | "PLOT" | "PLOTR" if is_old => "nn|n",
        "DRAW" | "DRAWR" | "MOVE" | "MOVER" | "PLOT" | "PLOTR" => "nn|o|n",
        "PEN" if is_old => "#n",
        "CURSOR" | "PEN" => "#o|n",
        "PAPER" => "#n",
        "GRAPHICS PEN" | "MASK" => "o|n",
        "CLEAR INPUT" if !is_old => "",
        "BORDER" | "WINDOW SWAP" => "n|n",
        "CALL" if is_old => "n|n*",
        "CALL" => "n|x*",
        "KEY" => "ns",
        "KEY DEF" => "nn|n|n|n",
        "LOAD" => "s|n",
        "LOCATE" => "#nn",
        "ORIGIN" => "nn|nnnn",
        "SOUND" => "nn|n|o|o|o|n",
        "SYMBOL" => "nn|n|n|n|n|n|n|n",
        "WINDOW" => "#nnnn",
        _ => return None,
    })
}

/// One with an empty signature has no brackets either.
pub(super) fn function(name: &str) -> Option<(&'static str, Type)> {
    let signature = match name {
        "DERR" | "EOF" | "ERL" | "ERR" | "HIMEM" | "INKEY$" | "PI" | "TIME" | "XPOS" | "YPOS" => "",
        "ABS" | "ATN" | "CHR$" | "CINT" | "COS" | "CREAL" | "EXP" | "FIX" | "INKEY" | "INP"
        | "INT" | "JOY" | "LOG" | "LOG10" | "PEEK" | "REMAIN" | "RND" | "SGN" | "SIN"
        | "SPACE$" | "SQ" | "SQR" | "STR$" | "TAN" | "UNT" => "n",
        "ASC" | "LEN" | "LOWER$" | "UPPER$" | "VAL" => "s",
        "BIN$" | "HEX$" | "ROUND" => "n|n",
        "COPYCHR$" | "POS" | "VPOS" => "#",
        "LEFT$" | "RIGHT$" => "sn",
        "MAX" | "MIN" => "x|n*",
        "TEST" | "TESTR" => "nn",
        "DEC$" => "ns",
        "FRE" => "x",
        "INSTR" => "xs|s",
        "MID$" => "sn|n",
        "STRING$" => "nx",
        _ => return None,
    };
    let result = match name.ends_with('$') {
        true => Type::Text,
        false => Type::Number,
    };
    Some((signature, result))
}

/// How many arguments a signature takes, in words.
pub(super) fn describe(signature: &str) -> String {
    let count = |part: &str| part.bytes().filter(u8::is_ascii_alphabetic).count();
    let least = count(signature.split('|').next().unwrap_or_default());
    match (least, count(signature)) {
        _ if signature.ends_with('*') => format!("{least} or more arguments"),
        (_, 0) if signature == "#" => "no argument but a stream".into(),
        (_, 0) => "no arguments".into(),
        (1, 1) => "1 argument".into(),
        (_, most) if most == least => format!("{most} arguments"),
        (_, most) if signature.matches('|').count() == 1 => format!("{least} or {most} arguments"),
        (_, most) => format!("{least} to {most} arguments"),
    }
}
