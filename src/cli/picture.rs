//! `gavial picture`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::files::{self, Limit};
use super::output;
use crate::media::file::File;
use crate::media::header::Header;
use crate::media::kind::FileKind;
use crate::media::screen::{self, Mode};
use crate::project::fitted_name;
use crate::project::picture::{self, USUAL_INKS};

/// The last row of pixels ends here, and some files with it.
const SHORTEST_SCREEN: usize = 0x3FD0;

/// Turn a PNG into a screen, or a screen into a PNG
///
/// A screen loads at &C000, and its INK statements are printed. A PNG of the mode's size (160, 320
/// or 640 by 200) or of 640 by 400, in few enough of the CPC's colours, is kept exactly. Any other
/// is fitted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial picture title.png --mode 1 -o title.scr
  gavial picture photo.png --mode 0 --dither -o photo.scr
  gavial picture title.scr --mode 1 --inks 0,26,6,18 -o title.png")]
pub(super) struct Args {
    /// A .png or a .scr
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The .scr or the .png to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The screen mode [default: the one that suits a PNG, and 1 for a screen]
    #[arg(long, value_name = "N", value_parser = mode)]
    mode: Option<Mode>,
    /// Mix the inks to come nearer to colours that they lack
    #[arg(long)]
    dither: bool,
    /// No AMSDOS header: just the 16 KB
    #[arg(long)]
    raw: bool,
    /// A screen's colours from pen 0 on, or its INK statements [default: those at power-on]
    #[arg(long, value_name = "LIST", value_parser = inks, conflicts_with_all = ["dither", "raw"])]
    inks: Option<[u8; 16]>,
}

fn mode(text: &str) -> Result<Mode, &'static str> {
    text.parse()
        .ok()
        .and_then(Mode::new)
        .ok_or("the modes are 0, 1 and 2")
}

fn inks(text: &str) -> Result<[u8; 16], &'static str> {
    const WANTED: &str = "give up to 16 colours from 0 to 26, as in 0,26,6 or 'INK 0,0:INK 1,26'";
    let (text, mut inks) = (text.trim().to_ascii_uppercase(), USUAL_INKS);
    let are_statements = text.starts_with("INK");
    for (index, part) in text
        .split(if are_statements { ':' } else { ',' })
        .enumerate()
    {
        let numbers = part.trim().trim_start_matches("INK").split(',');
        let numbers: Result<Vec<u8>, _> = numbers.map(|it| it.trim().parse()).collect();
        let (pen, colour) = match numbers.map_err(|_| WANTED)?[..] {
            [colour] if !are_statements => (index, colour),
            [pen, colour] | [pen, colour, _] => (pen.into(), colour),
            _ => return Err(WANTED),
        };
        *inks
            .get_mut(pen)
            .filter(|_| colour < screen::COLOURS)
            .ok_or(WANTED)? = colour;
    }
    Ok(inks)
}

pub(super) fn main(args: &Args) -> Result<()> {
    files::ensure_distinct(&args.input, &args.output)?;
    let bytes = files::read(&args.input, Limit::PICTURE)?;
    match FileKind::of(&bytes, &files::extension(&args.input)) {
        FileKind::Png => to_screen(args, &bytes),
        FileKind::Plain => to_png(args, &File::from_stored(&bytes).content),
        kind => bail!(
            "{} is {}: a PNG or a .scr is needed",
            args.input.display(),
            kind.description()
        ),
    }
}

fn to_screen(args: &Args, png: &[u8]) -> Result<()> {
    let path = &args.output;
    ensure!(
        args.inks.is_none(),
        "--inks is for a screen: a PNG has its own colours"
    );
    ensure!(
        files::extension(path) != "png",
        "a PNG becomes a screen: end {} in .scr",
        path.display()
    );
    let image = picture::read_png(png).with_context(|| args.input.display().to_string())?;
    let mode = args.mode.unwrap_or_else(|| {
        let mode = picture::suited_mode(&image);
        output::note(format_args!(
            "the screen is in mode {mode}; --mode chooses another"
        ));
        mode
    });
    let converted = picture::convert(&image, mode, args.dither);
    let file = File {
        header: (!args.raw).then(|| Header::binary(screen::ADDRESS)),
        content: converted.memory,
    };
    files::write(path, &file.to_stored(fitted_name(path, "scr")))?;
    let statements = picture::ink_statements(&converted.inks);
    if files::is_standard(path) {
        output::tell(statements);
        return Ok(());
    }
    output::print(format_args!("{statements}\n"))
}

fn to_png(args: &Args, memory: &[u8]) -> Result<()> {
    ensure!(
        (SHORTEST_SCREEN..=screen::SIZE).contains(&memory.len()),
        "{} is no PNG, and no plain screen: it holds {} bytes, and a screen has {}",
        args.input.display(),
        memory.len(),
        screen::SIZE
    );
    let mode = args.mode.unwrap_or(Mode::ALL[1]);
    files::write_png(
        &args.output,
        &picture::show(memory, mode, &args.inks.unwrap_or(USUAL_INKS)),
    )
}
