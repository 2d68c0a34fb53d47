//! All that knows our games: their files, their rules in Rust, the check of one against the other,
//! and their mouse.

pub(crate) mod check;
mod files;
mod mouse;
#[cfg(test)]
mod opcode_pairs;
mod reference;

use std::fmt;
use std::sync::Arc;

use crate::console::{self, FastDisc, KeyMode};
use crate::debug::{Coverage, Source};
pub(crate) use files::Games;

/// The name of the games' menu on their disc.
pub(crate) const MENU: &str = "DISC";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    Eleusis,
    CasseCode,
    /// Eleusis as the magazine's article describes it, and nothing more.
    Js49,
}

impl Game {
    pub const ALL: [Self; 3] = [Self::Eleusis, Self::CasseCode, Self::Js49];

    /// As commands and tests name it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Eleusis => "eleusis",
            Self::CasseCode => "casse-code",
            Self::Js49 => "js49",
        }
    }

    /// Its name on the disc.
    pub fn program(self) -> &'static str {
        match self {
            Self::Eleusis => "ELEUSIS",
            Self::CasseCode => "CASSE",
            Self::Js49 => "JS49",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Eleusis => "Eleusis",
            Self::CasseCode => "Casse-code",
            Self::Js49 => "JS49",
        })
    }
}

/// How the games are played, in a window or in a page.
pub(crate) fn console_options() -> console::Options {
    console::Options {
        keys: KeyMode {
            french_digits: true,
            ..KeyMode::default()
        },
        fast_disc: FastDisc::DriveAndSetUp,
        mouse: Some(mouse::keys_for_click),
        ..console::Options::fast_loading()
    }
}

/// Fresh counters for the menu and the games, under their names in gavial's own source tree.
pub(crate) fn coverage() -> Vec<Arc<Coverage>> {
    let built = Games::BUILT_IN
        .build()
        .expect("the built-in games are sound");
    let programs = built.programs.iter();
    programs
        .map(|it| Coverage::new(Source::new(&*it.name, &it.listing)))
        .collect()
}
