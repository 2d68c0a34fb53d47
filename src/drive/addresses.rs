//! All that is known here of the ROMs' insides. The free ROMs keep the same addresses as Amstrad's.

use std::ops::Range;

use super::Model;

/// The end of the low jumpblock.
pub(crate) const RESTARTS_END: u16 = 0x40;
/// The lower ROM ends here, and an upper one starts there.
pub(super) const LOWER_ROM_END: u16 = 0x4000;
pub(super) const UPPER_ROM: u16 = 0xC000;
/// The Z80's stack grows down from here, unless a program has its own.
pub(crate) const STACK_TOP: u16 = 0xC000;

/// The firmware's main jumpblock on any model, with the editor's and the maths pack's entries.
pub(crate) const JUMPBLOCK: Range<u16> = 0xBB00..0xBDCD;
/// The end of the part that is the same on all models.
pub(super) const COMMON_ENTRIES_END: u16 = 0xBD37;
/// An entry is a restart or a jump, and an address.
pub(crate) const ENTRY_BYTES: u16 = 3;
pub(super) const KM_WAIT_CHAR: u16 = 0xBB06;
const KM_READ_CHAR: u16 = 0xBB09;
pub(super) const KM_WAIT_KEY: u16 = 0xBB18;
pub(super) const KM_READ_KEY: u16 = 0xBB1B;
const KM_TEST_KEY: u16 = 0xBB1E;
const KM_GET_JOYSTICK: u16 = 0xBB24;
pub(super) const TXT_OUTPUT: u16 = 0xBB5A;
pub(super) const TXT_SET_BACK: u16 = 0xBB9F;
pub(super) const SCR_PIXELS: u16 = 0xBC5C;
pub(super) const CAS_IN_OPEN: u16 = 0xBC77;
pub(super) const KL_ROM_WALK: u16 = 0xBCCB;
/// Those that ask about the keys, and return at once.
pub(super) const KEY_POLLS: [u16; 4] = [KM_READ_CHAR, KM_READ_KEY, KM_TEST_KEY, KM_GET_JOYSTICK];

/// In the firmware ROM.
pub(crate) const FONT: usize = 0x3800;

/// Where BASIC keeps each of these words, unless a comment says otherwise.
pub(super) struct Addresses {
    /// The jumpblock entry of the line editor.
    pub editor: u16,
    /// The jumpblock entry that seeds `RND`, and the four bytes of its state.
    pub random_seed: u16,
    pub random_state: u16,
    /// Points to the byte before the running statement.
    pub statement: u16,
    /// A byte for the size of an expression's type, and then its value.
    pub accumulator: u16,
    /// Points to the running line's number, or is 0 for a direct command.
    pub current_line: u16,
    /// The byte of `ERR`.
    pub error_number: u16,
    /// Points to the number of the line in which the last error happened.
    pub error_line: u16,
    /// Points to the byte before the line of `ON ERROR GOTO`. A byte follows that is not 0 while an
    /// error is being handled.
    pub error_handler: u16,
    /// The first byte of the stack of `GOSUB`s and loops, and the pointers to its end: at this
    /// moment, and as it was between statements.
    pub stack: u16,
    pub stack_tops: [u16; 2],
    pub variables_start: u16,
    pub arrays_start: u16,
    pub arrays_end: u16,
    /// 26 bytes: the size of the type that `DEFINT` and its kin give each letter.
    pub default_types: u16,
    /// Points to the last free byte below the strings.
    pub strings_bottom: u16,
}

const CPC_464: Addresses = Addresses {
    editor: 0xBD3A,
    random_seed: 0xBD9A,
    random_state: 0xB8E4,
    statement: 0xAE34,
    accumulator: 0xB0C1,
    current_line: 0xAE36,
    error_number: 0xADAA,
    error_line: 0xADA6,
    error_handler: 0xADAF,
    stack: 0xAE8C,
    stack_tops: [0xB08B, 0xAE32],
    variables_start: 0xAE85,
    arrays_start: 0xAE87,
    arrays_end: 0xAE89,
    default_types: 0xAE0C,
    strings_bottom: 0xB08D,
};

const CPC_6128: Addresses = Addresses {
    editor: 0xBD5E,
    random_seed: 0xBDBE,
    random_state: 0xB100,
    statement: 0xAE1B,
    accumulator: 0xB09F,
    current_line: 0xAE1D,
    error_number: 0xAD90,
    error_line: 0xAD8C,
    error_handler: 0xAD96,
    stack: 0xAE70,
    stack_tops: [0xB06F, 0xAE19],
    variables_start: 0xAE68,
    arrays_start: 0xAE6A,
    arrays_end: 0xAE6C,
    default_types: 0xADF3,
    strings_bottom: 0xB071,
};

const CPC_664: Addresses = Addresses {
    editor: 0xBD5B,
    random_seed: 0xBDBB,
    ..CPC_6128
};

impl Model {
    pub(super) fn addresses(self) -> &'static Addresses {
        match self {
            Self::Cpc464 => &CPC_464,
            Self::Cpc664 => &CPC_664,
            Self::Cpc6128 => &CPC_6128,
        }
    }
}
