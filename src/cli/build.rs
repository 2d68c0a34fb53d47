//! `gavial build`.
use super::{files, listing};
use crate::build::{self, games::Games};
use crate::media::filesystem::Format;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Args {
    sources: Vec<PathBuf>,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    listing: listing::ListingArgs,
}

pub(super) fn main(args: &Args) -> anyhow::Result<()> {
    let mut items = Vec::new();
    for path in &args.sources {
        items.push(
            listing::load(path, args.listing.encoding, args.listing.version())?
                .item(listing::file_name(path)?),
        );
    }
    if items.is_empty() {
        items = Games::BUILT_IN.items()?;
    }
    files::write(&args.output, &build::disc(&items, Format::Data)?.to_dsk())
}
