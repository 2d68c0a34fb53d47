//! `gavial build -o X.html`. It takes what `run` takes, and never looks at `GAVIAL_ROMS`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::Args;
use crate::cli::files::{self, HostFiles};
use crate::cli::report;
use crate::games::Games;
use crate::host::launch;
use crate::host::web::{Bundle, page};
use crate::project::{self, Purpose};

const GAMES_TITLE: &str = "Jeux de logique";

pub(super) fn write(args: &Args, sources: &[PathBuf]) -> Result<()> {
    let output = &args.target.output;
    let (title, bundle) = if sources.is_empty() {
        let model = args.listing.model().unwrap_or_default();
        let disc = project::disc(&Games::BUILT_IN.items()?, args.target.format.into())?;
        (GAMES_TITLE.into(), Bundle::games(model, disc))
    } else {
        titled_bundle(args, sources)?
    };
    let context = || format!("cannot build {}", output.display());
    let page = page::write(&title, &bundle).with_context(context)?;
    files::write(output, page.as_bytes())
}

fn titled_bundle(args: &Args, sources: &[PathBuf]) -> Result<(String, Bundle)> {
    let files = HostFiles::default();
    let mut opened = report::telling(|messages| project::open(&files, sources, messages))?;
    let model = args.listing.model().or(launch::own_model(&opened));
    let stem = sources[0].file_stem().unwrap_or_default();
    let (mut title, mut start) = (stem.to_string_lossy().into_owned(), None);
    if let Some(project) = &mut opened.project {
        let built = args.build(project, &files, Purpose::Run)?;
        let disc = project.disc(&built, args.target.format.into())?;
        opened.discs.insert(0, disc);
        (title, start) = (project.name.clone(), launch::project_start(&built));
    }
    args.check_inputs(&files.paths())?;
    let bundle = Bundle::of(model.unwrap_or_default(), opened, start);
    Ok((title, bundle.map_err(|why| anyhow!(why))?))
}
