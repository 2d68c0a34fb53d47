//! `gavial list`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn main(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`list` is not written yet")
}
