//! `gavial test`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn main(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`test` is not written yet")
}
