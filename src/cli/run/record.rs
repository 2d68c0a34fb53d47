//! `--record`.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Media, Options};
use crate::cli::machine::Expansions;
use crate::cli::{files, output};
use crate::console::Console;
use crate::cpc::Tube;
use crate::drive::Machine;
use crate::drive::autostart::Start;
use crate::drive::script::quoted;
use crate::games::Game;
use crate::testing::record;

pub(super) struct Recording {
    path: PathBuf,
    /// The picture that the test ends by expecting.
    picture: PathBuf,
    /// The test's first lines, which bring a machine to where the window opens.
    opening: String,
}

impl Recording {
    /// Fails now, and not after the game, for whatever a test could not repeat.
    pub fn prepare(
        options: &Options,
        media: &Media,
        start: &Start,
        machine: &Machine,
    ) -> Result<Option<Self>> {
        let Some(path) = options.record.clone() else {
            return Ok(None);
        };
        let program = program_lines(&path, media, start)?;
        let roms = match options.machine.roms() {
            Some(_) => "the ROMs that --roms must give",
            None => "the free ROMs",
        };
        let is_expanded = options.machine.expansions != Expansions::default();
        let expansions = if is_expanded {
            ",\n# with the --rom and --memory-expansion that the test must be given too"
        } else {
            ""
        };
        let model = machine.model();
        let mut picture = path.clone().into_os_string();
        picture.push(".png");
        Ok(Some(Self {
            path,
            picture: picture.into(),
            opening: format!(
                "# Recorded, frame for frame, on {roms}{expansions}.\nmodel {model}\n{program}\n"
            ),
        }))
    }

    /// The window opened in frame `first_frame`.
    pub fn save(self, first_frame: u64, console: &Console, machine: &Machine) -> Result<()> {
        let name = self.path.display();
        let changes = console.key_changes().with_context(|| {
            format!("{name} is not written: keys cannot repeat a reset or the loading of a state")
        })?;
        let picture = self.picture.file_name().unwrap_or_default();
        let commands = record::commands(first_frame, changes, machine, &picture.to_string_lossy());
        files::write_png(
            &self.picture,
            &machine.cpc.photograph().to_image(Tube::Colour),
        )?;
        files::write(&self.path, (self.opening + &commands).as_bytes())?;
        output::note(format_args!("saved {name} and {}", self.picture.display()));
        if let Some(error) = machine.error() {
            output::note(format_args!("the test fails until this is mended: {error}"));
        }
        Ok(())
    }
}

/// The lines of a test that load the same files, and start them in the same way.
fn program_lines(test: &Path, media: &Media, start: &Start) -> Result<String> {
    if let (true, Start::Basic(name)) = (media.are_games, start) {
        let game = Game::ALL.into_iter().find(|game| game.program() == name);
        return Ok(game.map_or("play".into(), |game| format!("play {}", game.word())));
    }
    let stays = |path: &PathBuf| path.is_file() || path.is_dir();
    ensure!(
        !media.paths.is_empty() && media.paths.iter().all(stays),
        "--record needs files that a test can load as they are: no pipe, and no address by a flag"
    );
    ensure!(
        media.opened.discs.len() <= 1,
        "--record takes one disc, as a test cannot change it"
    );
    let names = media
        .paths
        .iter()
        .map(|file| Ok(quoted(&relative_path(test, file)?)));
    let load = format!("load {}", names.collect::<Result<Vec<_>>>()?.join(" "));
    Ok(match (start, &media.own_start) {
        (_, Some(own)) if own == start => load,
        (_, Some(_)) => {
            bail!("--record cannot go with --start here: a test starts the first program")
        }
        (Start::Nothing, None) => load,
        (Start::Tape(name), None) if name.is_empty() => load,
        (Start::Basic(name) | Start::Tape(name), None) => format!("{load}\nrun {}", quoted(name)),
        (Start::Command(_), None) if media.opened.discs.is_empty() => {
            bail!("--record cannot go with this --start: a test would start the tape")
        }
        (Start::Command(command), None) => {
            format!("{load}\ntype {}", quoted(&format!("{command}\n")))
        }
    })
}

/// How a test names a file: from its own folder, with `/`.
fn relative_path(test: &Path, file: &Path) -> Result<String> {
    let folder = |path: &Path| std::path::absolute(path)?.with_file_name("").canonicalize();
    let from = folder(test)?;
    let to = if file.is_dir() {
        file.canonicalize()?
    } else {
        folder(file)?.join(file.file_name().unwrap_or_default())
    };
    let pairs = from.components().zip(to.components());
    let relative: PathBuf = match pairs.take_while(|(one, other)| one == other).count() {
        0 => to,
        shared => from
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir)
            .chain(to.components().skip(shared))
            .collect(),
    };
    let relative = relative
        .to_str()
        .context("a test cannot name a file that is not in Unicode")?;
    let relative = if relative.is_empty() { "." } else { relative };
    Ok(relative.replace(std::path::MAIN_SEPARATOR, "/"))
}
