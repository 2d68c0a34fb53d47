//! `gavial new`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{files, listing, output};

/// Make a project: a listing, its tests and a CI workflow
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial new guess && cd guess && gavial test
  gavial new .                          in this folder, which keeps what it has")]
pub(super) struct Args {
    /// The project's folder, which also names its listing
    name: PathBuf,
}

/// Each file's path and text, in which `{listing}` and `{install}` are filled in.
const FILES: [(&str, &str); 4] = [
    ("{listing}.bas", include_str!("listing.bas")),
    ("tests/{listing}.test", include_str!("test.txt")),
    (".github/workflows/test.yml", include_str!("workflow.yml")),
    (
        ".gitignore",
        "/test-failures\n/lcov.info\n/results.xml\n*.dsk\n",
    ),
];

/// What `cargo install` takes for this release.
fn release() -> String {
    let version = concat!("gavial --version ", env!("CARGO_PKG_VERSION"));
    match env!("CARGO_PKG_REPOSITORY") {
        "" => version.into(),
        repository => format!("--git {repository} {version}"),
    }
}

pub(super) fn main(args: &Args) -> Result<()> {
    let (folder, shown) = (&args.name, args.name.display());
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.clone());
    // The listing's name has to fit a disc.
    let stem = String::from_utf8_lossy(listing::disc_name(&whole).stem()).to_lowercase();
    let stem = Some(stem.trim_start_matches('-')).filter(|it| !it.is_empty());
    let stem = stem.unwrap_or("program");
    let fill = |text: &str| (text.replace("{listing}", stem)).replace("{install}", &release());
    let mut new: Vec<_> = (FILES.iter())
        .map(|(path, text)| (folder.join(fill(path)), fill(text)))
        .collect();
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    new.retain(|(path, _)| !(path.ends_with(".gitignore") && exists(path)));
    for (path, _) in &new {
        let path_shown = path.display();
        ensure!(
            !exists(path),
            "{path_shown} exists already, so nothing is made"
        );
    }
    for (path, text) in &new {
        files::write_making_folder(path, text.as_bytes())?;
    }
    for (path, _) in &new {
        output::print(output::harmless(format_args!("{}\n", path.display())))?;
    }
    output::note(format_args!(
        "in {shown}, `gavial test` runs the tests and `gavial run {stem}.bas` the program"
    ));
    Ok(())
}
