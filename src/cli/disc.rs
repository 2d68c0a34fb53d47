//! `gavial disc`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn main(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`disc` is not written yet")
}
