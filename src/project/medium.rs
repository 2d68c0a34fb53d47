//! How the machine looks for a file on a disc and on a tape, for lint to do the same.

use super::Item;
use crate::basic::lint::files::{Found, Medium, Missing};
use crate::media::name::IMPLIED_EXTENSIONS;
use crate::media::tape;
use crate::source::is_one_slip;

pub(super) struct Contents<'a> {
    pub items: &'a [Item],
    pub is_tape: bool,
}

fn parts(name: &str) -> (&str, &str) {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    (stem.trim(), extension.trim())
}

impl Contents<'_> {
    pub fn name_of(&self, item: &Item) -> String {
        if self.is_tape {
            item.tape_name()
        } else {
            item.name.to_ascii_uppercase()
        }
    }

    fn on_disc(&self, name: &str) -> Option<&Item> {
        let (stem, given) = parts(name);
        let extensions = if given.is_empty() {
            &IMPLIED_EXTENSIONS[..]
        } else {
            &[given]
        };
        extensions.iter().find_map(|&extension| {
            let mut items = self.items.iter();
            items.find(|item| parts(&self.name_of(item)) == (stem, extension))
        })
    }
}

impl Medium for Contents<'_> {
    fn is_tape(&self) -> bool {
        self.is_tape
    }

    fn find(&self, name: &str) -> Result<Found, Missing> {
        // On a tape, no name means the next file. On a disc, a colon names a drive or a user.
        if (self.is_tape && name.is_empty()) || (!self.is_tape && name.contains(':')) {
            return Ok(Found { binary_at: None });
        }
        let item = if self.is_tape {
            let name: String = name.chars().take(tape::files::NAME_LENGTH).collect();
            self.items.iter().find(|item| item.tape_name() == name)
        } else {
            self.on_disc(name)
        };
        let Some(item) = item else {
            let (wanted, mut names) = (parts(name).0, self.items.iter().map(|it| self.name_of(it)));
            let similar =
                names.find(|it| parts(it).0 == wanted || is_one_slip(parts(it).0, wanted));
            return Err(Missing { similar });
        };
        let header = item.file.header.filter(|header| header.kind.is_binary());
        Ok(Found {
            binary_at: header.map(|header| header.load),
        })
    }
}
