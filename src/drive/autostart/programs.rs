//! The files of a disc that `RUN` can start, what each seems to be, and which loads which.

use std::collections::BTreeSet;

use super::Start;
use crate::basic::keyword::Keyword;
use crate::basic::listing::Listing;
use crate::basic::program::Program;
use crate::basic::{Version, charset};
use crate::media::disc::Disc;
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::name::{FileName, IMPLIED_EXTENSIONS};

const BACKUPS: [&[u8]; 3] = [b"BAK", b"OLD", b"$$$"];
const PICTURES: [&[u8]; 4] = [b"SCR", b"WIN", b"PIC", b"SCN"];
/// Palettes, fonts and ROM images, which their editors give an entry that starts nothing.
const DATA: [&[u8]; 5] = [b"PAL", b"INK", b"KIT", b"FNT", b"ROM"];
/// Where Advanced OCP Art Studio, and all that write its format, load a palette.
const PALETTE: u16 = 0x8809;
const SCREEN: u16 = 0xC000;
/// A screen without its last spare bytes, up to a whole bank.
const BANK_LENGTHS: std::ops::RangeInclusive<usize> = 0x3E80..=0x4000;

/// The likeliest to be the one to start come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Program,
    /// It has a digit in its extension, as in `GAME.001`.
    Part,
    Backup,
    /// Some show themselves. A bank of memory and a ROM's image have the same size.
    Picture,
}

pub(super) struct Candidate {
    pub name: FileName,
    pub is_basic: bool,
    pub is_hidden: bool,
    pub role: Role,
    /// The other files of the disc that it loads, as far as can be seen.
    pub loads: BTreeSet<[u8; 11]>,
}

impl Candidate {
    pub fn start(&self) -> Start {
        start(self.name, self.is_basic)
    }
}

pub(super) fn start(name: FileName, is_basic: bool) -> Start {
    if is_basic {
        Start::Basic(name.to_string())
    } else {
        Start::Command(format!("run\"{name}").to_lowercase())
    }
}

pub(super) fn read(disc: &Disc, name: FileName) -> Option<File> {
    Some(File::from_stored(&filesystem::read(disc, name).ok()?))
}

pub(super) fn is_basic(name: FileName, file: &File) -> bool {
    match file.header {
        Some(header) => header.kind.is_basic(),
        None => {
            let first = file.content.trim_ascii_start().first();
            first.is_some_and(u8::is_ascii_digit)
                && matches!(name.extension(), b"" | b"BAS" | b"ASC")
        }
    }
}

/// The names that can be typed, each with whether the catalogue hides it.
pub(super) fn names(disc: &Disc) -> Vec<(FileName, bool)> {
    let entries = filesystem::catalogue(disc).unwrap_or_default().into_iter();
    let typable = entries.filter(|entry| entry.user == 0 && entry.name.is_typable());
    typable.map(|entry| (entry.name, entry.hidden)).collect()
}

/// The file that the disc ROM finds by this name.
pub(super) fn find(names: &[FileName], text: &str) -> Option<FileName> {
    let wanted: FileName = text.parse().ok()?;
    let (own, implied) = ([wanted.extension()], IMPLIED_EXTENSIONS.map(str::as_bytes));
    let extensions = if text.contains('.') {
        &own[..]
    } else {
        &implied
    };
    extensions.iter().find_map(|&extension| {
        let is_it = |name: &FileName| (name.stem(), name.extension()) == (wanted.stem(), extension);
        names.iter().copied().find(is_it)
    })
}

pub(super) fn candidates(disc: &Disc) -> Vec<Candidate> {
    let entries = names(disc);
    let names: Vec<_> = entries.iter().map(|&(name, _)| name).collect();
    let candidate = |&(name, is_hidden): &(FileName, bool)| {
        let file = read(disc, name)?;
        let is_basic = is_basic(name, &file);
        let role = role(name, &file, is_basic)?;
        let loaded = if is_basic {
            loaded_by_basic(&file, &names)
        } else {
            named_in_code(&file.content, &names)
        };
        let others = loaded.into_iter().filter(|&other| other != name);
        Some(Candidate {
            name,
            is_basic,
            is_hidden,
            role,
            loads: others.map(|other| other.0).collect(),
        })
    };
    entries.iter().filter_map(candidate).collect()
}

/// None for a file that `RUN` would refuse, or crash on.
fn role(name: FileName, file: &File, is_basic: bool) -> Option<Role> {
    let extension = name.extension();
    let mut is_picture = PICTURES.contains(&extension);
    if !is_basic {
        let header = file.header.filter(|header| header.has_entry())?;
        let length = file.content.len();
        let is_entry_inside = usize::from(header.entry.wrapping_sub(header.load)) < length;
        if !is_entry_inside || header.load == PALETTE || DATA.contains(&extension) {
            return None;
        }
        is_picture |= BANK_LENGTHS.contains(&length) && header.load == SCREEN;
        // An entry at a picture's first pixel is only there because a tool wants one.
        if is_picture && header.entry == header.load && BANK_LENGTHS.contains(&length) {
            return None;
        }
    }
    Some(if is_picture {
        Role::Picture
    } else if BACKUPS.contains(&extension) {
        Role::Backup
    } else if extension.iter().any(u8::is_ascii_digit) {
        Role::Part
    } else {
        Role::Program
    })
}

/// The files that `RUN`, `LOAD` and their like name; and those named in full in any statement that
/// does not write them, as a menu does in a variable.
fn loaded_by_basic(file: &File, names: &[FileName]) -> Vec<FileName> {
    let program = match file.header {
        Some(_) => Program::read(&file.content).program,
        None => Listing::read(file.exact_content(), None, Version::V1_1).program,
    };
    let mut loaded = Vec::new();
    let lines = program.parse(Version::V1_1);
    for statement in lines.iter().flat_map(|line| line.all_statements()) {
        loaded.extend(statement.opened_name().and_then(|name| find(names, &name)));
        let writing = [Keyword::Save, Keyword::Openout, Keyword::Print];
        if writing.into_iter().any(|keyword| statement.is(keyword)) {
            continue;
        }
        statement.each_expression(&mut |expression| {
            let text = charset::to_text(expression.literal().unwrap_or_default());
            if text.contains('.') {
                loaded.extend(find(names, text.trim_start_matches('!')));
            }
        });
    }
    loaded
}

/// The files whose names the code holds, with a dot or as in the directory.
fn named_in_code(code: &[u8], names: &[FileName]) -> Vec<FileName> {
    // As text, for the sake of its fast search.
    let ascii = |bytes: &[u8]| -> String {
        let upper = |&byte: &u8| char::from(byte.min(0x7F).to_ascii_uppercase());
        bytes.iter().map(upper).collect()
    };
    let code = ascii(code);
    let is_named = |name: &FileName| {
        let (stem, extension) = (ascii(name.stem()), ascii(name.extension()));
        let forms = [".", ""].map(|dot| format!("{stem:8}{dot}{extension}"));
        !extension.is_empty()
            && (code.contains(&format!("{stem}.{extension}"))
                || forms.iter().any(|form| code.contains(form)))
    };
    names.iter().copied().filter(is_named).collect()
}
