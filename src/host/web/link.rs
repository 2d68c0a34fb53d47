//! A listing in the fragment of a link: `v=1&listing=PACKED&model=6128`.
//!
//! The model comes last, so the link never ends in a sign that a chat program would leave out.

use super::packing::{self, PackingError};
use crate::drive::Model;

/// Several times what a CPC's memory holds, to leave room for labels and comments.
pub(super) const LONGEST_LISTING: usize = 200_000;
pub(super) const LONGEST_FRAGMENT: usize = 65_000;

pub(super) fn write(model: Model, listing: &str) -> Result<String, PackingError> {
    if listing.len() > LONGEST_LISTING {
        return Err(PackingError::TooLarge);
    }
    let packed = packing::pack(listing.as_bytes());
    let fragment = format!("v=1&listing={packed}&model={model}");
    if fragment.len() > LONGEST_FRAGMENT {
        return Err(PackingError::TooLarge);
    }
    Ok(fragment)
}

/// Fields that others have added are passed over.
pub(super) fn read(fragment: &str) -> Result<(Model, String), PackingError> {
    if fragment.len() > LONGEST_FRAGMENT {
        return Err(PackingError::TooLarge);
    }
    // Some mail programs escape these two signs.
    let fragment = fragment.replace("%3D", "=").replace("%26", "&");
    let field = |name: &str| {
        let mut pairs = fragment.split('&').filter_map(|it| it.split_once('='));
        let value = pairs.find_map(|(own, value)| (own == name).then_some(value));
        value.ok_or(PackingError::Damaged)
    };
    packing::check_version(field("v")?)?;
    let model = Model::numbered(field("model")?).ok_or(PackingError::Damaged)?;
    let listing = packing::unpack(field("listing")?, LONGEST_LISTING)?;
    let listing = String::from_utf8(listing).map_err(|_| PackingError::Damaged)?;
    Ok((model, listing))
}
