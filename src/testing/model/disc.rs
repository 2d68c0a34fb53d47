//! A disc from the text of listings.

use crate::build::{self, Item};
use crate::drive::Model;
use crate::media::disc::Disc;
use crate::media::filesystem::Format;

/// Why [`build_disc`] refused a listing or a name. Its message gives the place.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BuildError(build::BuildError);

/// A DATA disc with each `(name, listing)` on it, tokenized as that model's BASIC would.
///
/// A name without an extension gets `.BAS`.
pub fn build_disc(model: Model, listings: &[(&str, &str)]) -> Result<Disc, BuildError> {
    let item = |&(name, text): &(&str, &str)| {
        let extension = if name.contains('.') { "" } else { ".BAS" };
        let program = build::tokenize(name, text, model.basic())?;
        Ok(Item::program(format!("{name}{extension}"), &program))
    };
    let items: Result<Vec<_>, build::BuildError> = listings.iter().map(item).collect();
    (items.and_then(|items| build::disc(&items, Format::Data))).map_err(BuildError)
}
