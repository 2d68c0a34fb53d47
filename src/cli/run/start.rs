//! What a run starts with: the file that `--start` names, or the obvious one.

use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};

use super::Media;
use crate::cli::output;
use crate::drive::Machine;
use crate::drive::autostart::{self, Start};
use crate::host::launch;
use crate::media::name::FileName;

/// Lets up to two seconds pass, as a person would, or a game that seeds itself from `TIME` would be
/// the same at every launch.
pub(super) fn wait_at_random(machine: &mut Machine) {
    const MOST_FRAMES: u128 = 100;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    // Starting the program will fail in its turn if there is no prompt.
    let _ = machine.await_prompt();
    for _ in 0..now.as_millis() % MOST_FRAMES {
        machine.frame();
    }
}

/// What `--start` names.
pub(super) fn named(media: &Media, text: &str) -> Result<Start> {
    let disc = match (media.opened.discs.first(), &media.opened.snapshot) {
        (_, Some(_)) => bail!("--start has no use with a snapshot, which is running already"),
        _ if text.starts_with('|') => return Ok(Start::Command(text.into())),
        (Some(disc), _) => disc,
        (None, _) => return Ok(Start::Tape(text.into())),
    };
    text.parse::<FileName>()?;
    autostart::named_file(&disc.disc, text).map_err(|names| {
        let mut all: Vec<_> = names.iter().map(FileName::to_string).collect();
        if all.is_empty() {
            all.push("no files".into());
        }
        let (name, all) = (disc.name.display(), all.join(" "));
        anyhow!("{name} has no {text}. It holds {all}")
    })
}

/// What to do when nothing was asked for.
pub(super) fn obvious(media: &Media) -> Start {
    launch::obvious_start(&media.opened).unwrap_or_else(|| {
        let name = media.opened.discs[0].name.display();
        output::note(format_args!(
            "{name} has no obvious file to start; --start NAME picks one"
        ));
        launch::catalogue()
    })
}
