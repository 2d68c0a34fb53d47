//! The CPC's 256 characters, and their look-alikes in Unicode.

/// Codes &7F to &FF. Each has a look-alike of its own, so that text can come back unchanged.
#[rustfmt::skip]
const UPPER: [char; 129] = [
    '␡',
    '␠', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
    '·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
    'ˆ', '´', '¨', '£', '©', '¶', '§', '‘', '¼', '½', '¾', '±', '÷', '¬', '¿', '¡',
    'α', 'β', 'γ', 'δ', 'ε', 'θ', 'λ', 'μ', 'π', 'σ', 'φ', 'ψ', 'χ', 'ω', 'Σ', 'Ω',
    '🮠', '🮡', '🮣', '🮢', '🮧', '🮥', '🮦', '🮤', '🮨', '🮩', '🮮', '╳', '╱', '╲', '🮕', '▒',
    '▔', '▕', '▁', '▏', '◤', '◥', '◢', '◣', '🮎', '🮍', '🮏', '🮌', '🮜', '🮝', '🮞', '🮟',
    '☺', '☹', '♣', '♦', '♥', '♠', '○', '●', '□', '■', '♂', '♀', '♩', '♪', '☼', '🚀',
    '⭡', '⭣', '⭠', '⭢', '▲', '▼', '▶', '◀', '🯆', '🯅', '🯇', '🯈', '💣', '☁', '⭥', '⭤',
];
const FIRST_UPPER: u8 = 0x7F;
/// Unicode's pictures of the control codes start here.
const CONTROL_PICTURES: u32 = 0x2400;

/// Other characters that people write for one of the CPC's. Code &5E, `^` in ASCII, shows as `↑`.
const ALSO: [(char, u8); 6] = [
    ('↑', 0x5E),
    ('µ', 0xB7),
    ('↓', 0xF1),
    ('←', 0xF2),
    ('→', 0xF3),
    ('↔', 0xFF),
];

/// Never a control character: those are shown by their pictures.
pub(crate) fn to_char(code: u8) -> char {
    match code {
        0..32 => char::from_u32(CONTROL_PICTURES + u32::from(code)).unwrap_or('?'),
        32..FIRST_UPPER => char::from(code),
        _ => UPPER[usize::from(code - FIRST_UPPER)],
    }
}

pub(crate) fn to_text(codes: &[u8]) -> String {
    codes.iter().copied().map(to_char).collect()
}

pub(crate) fn from_char(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    let also = ALSO.iter().find(|&&(other, _)| other == character);
    also.map(|&(_, code)| code)
        .or_else(|| (0..=255).find(|&code| to_char(code) == character))
}
