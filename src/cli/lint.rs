//! `gavial lint`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn main(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`lint` is not written yet")
}
