//! `gavial play`.

use anyhow::Result;

use super::run::{self, Media, Options};
use crate::games::{Game, Games, MENU};

/// Play Eleusis, Casse-code or the magazine's Eleusis (js49), or choose from their menu
///
/// In the window, F1 lists the function keys, and the mouse works the menu, Eleusis and Casse-code.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial play
  gavial play casse-code --monitor green
  gavial play eleusis --model 464")]
pub(super) struct Args {
    /// The game to start [default: the menu]
    game: Option<Game>,
    #[command(flatten)]
    options: Options,
}

pub(super) fn main(args: &Args) -> Result<()> {
    let program = args.game.map_or(MENU, Game::program);
    args.options.refuse_to_overwrite(&[])?;
    run::launch(
        &args.options,
        Media::games(Games::BUILT_IN.disc()?, program),
    )
}
