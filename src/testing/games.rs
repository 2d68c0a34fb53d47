//! The built-in games, as listings under test.

use std::sync::Arc;

use crate::basic::Version;
use crate::basic::listing::Listing;
use crate::build::games::Games;
use crate::drive::follow::{Coverage, Source};

/// Fresh counters for the menu and both games, under their names in gavial's own source tree.
pub(crate) fn coverage() -> Vec<Arc<Coverage>> {
    let games = Games::BUILT_IN;
    let listings = [
        ("basic/casse.bas", games.casse),
        ("basic/disc.bas", games.menu),
        ("basic/eleusis.bas", games.eleusis),
    ];
    let counters = listings.map(|(name, text)| {
        let listing = Listing::read(text.as_bytes(), None, Version::V1_0);
        Coverage::new(Source::new(name, &listing))
    });
    counters.into()
}
