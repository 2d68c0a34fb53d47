//! `gavial new`.

mod pictures;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{files, output};
use crate::drive::pictures::write_png;
use crate::project::{MANIFEST_NAME, fitted_name};

/// Make a project: a listing, its tests and a CI workflow
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial new guess && cd guess && gavial test
  gavial new meteor --game              with labels, a Z80 routine and a title picture
  gavial new .                          in this folder, which keeps what it has")]
pub(super) struct Args {
    /// The project's folder, which also names its listing
    name: PathBuf,
    /// A small action game of several files, with a gavial.toml
    #[arg(long)]
    game: bool,
}

/// Each file's path and text, in which `{listing}`, `{source}` and `{install}` are filled in.
const LISTING: &[(&str, &str)] = &[
    ("{listing}.bas", include_str!("listing.bas")),
    ("tests/{listing}.test", include_str!("test.txt")),
];
const GAME: &[(&str, &str)] = &[
    (MANIFEST_NAME, include_str!("game/gavial.toml.txt")),
    ("main.bas", include_str!("game/main.bas")),
    ("score.bas", include_str!("game/score.bas")),
    ("scroll.asm", include_str!("game/scroll.asm")),
    ("tests/{listing}.test", include_str!("game/test.txt")),
];
const COMMON: &[(&str, &str)] = &[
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
    let stem = String::from_utf8_lossy(fitted_name(&whole, "bas").stem()).to_lowercase();
    let stem = Some(stem.trim_start_matches('-')).filter(|it| !it.is_empty());
    let stem = stem.unwrap_or("program");
    let (own, source) = if args.game {
        (GAME, MANIFEST_NAME.into())
    } else {
        (LISTING, format!("{stem}.bas"))
    };
    let fill = |text: &str| {
        text.replace("{listing}", stem)
            .replace("{source}", &source)
            .replace("{install}", &release())
    };
    let mut new: Vec<_> = own
        .iter()
        .chain(COMMON)
        .map(|(path, text)| (folder.join(fill(path)), fill(text).into_bytes()))
        .collect();
    if args.game {
        new.push((folder.join("title.png"), write_png(&pictures::title(stem))));
        new.push((folder.join("sprites.png"), write_png(&pictures::sprites())));
    }
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    new.retain(|(path, _)| !(path.ends_with(".gitignore") && exists(path)));
    for (path, _) in &new {
        let path_shown = path.display();
        ensure!(
            !exists(path),
            "{path_shown} exists already, so nothing is made"
        );
    }
    for (path, content) in &new {
        files::write_making_folder(path, content)?;
    }
    for (path, _) in &new {
        output::print(output::harmless(format_args!("{}\n", path.display())))?;
    }
    let what = if args.game { "--watch" } else { &source };
    output::note(format_args!(
        "in {shown}, `gavial test` runs the tests and `gavial run {what}` the program"
    ));
    Ok(())
}
