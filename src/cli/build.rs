//! `gavial build`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn main(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("`build` is not written yet")
}
