//! `gavial disc put`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use crate::basic::listing::Encoding;
use crate::cli::volume::split_user;
use crate::cli::{files, import, listing, output};
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::header::Header;
use crate::media::name::FileName;

/// Add a file to a disc
///
/// A file that has an AMSDOS header keeps it. Any other is given a binary's, unless it is --ascii.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial disc put game.dsk code.bin --load 0x8000 --exec 0x8000
  gavial disc put game.dsk \"high scores.txt\" --ascii --as SCORES.TXT --force")]
pub(super) struct Args {
    /// The .dsk to change
    disc: PathBuf,
    /// The file to add
    file: PathBuf,
    /// The name on the disc; 3:NAME gives it to user 3 [default: the file's own]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    /// Where it loads: 0x4000, '&4000' or 16384 [default: its header's, or 0x4000]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    load: Option<u16>,
    /// Where RUN starts it
    #[arg(long, value_name = "ADDR", value_parser = address)]
    exec: Option<u16>,
    /// Store text as the machine reads it: its own characters, CRLF and a closing &1A
    #[arg(long, conflicts_with_all = ["load", "exec"])]
    ascii: bool,
    /// How the text was saved [default: UTF-8 or UTF-16 if it is, else the CPC's own codes]
    #[arg(long, requires = "ascii", ignore_case = true)]
    encoding: Option<Encoding>,
    /// Replace a file of the same name
    #[arg(long)]
    force: bool,
}

fn address(text: &str) -> Result<u16, &'static str> {
    let hex = ["&", "0x", "0X", "#", "$"]
        .iter()
        .find_map(|it| text.strip_prefix(it));
    let number = hex.map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16));
    number.map_err(|_| "an address is from 0 to 65535, or from &0 to &FFFF")
}

fn stored(args: &Args, name: FileName) -> Result<Vec<u8>> {
    let bytes = import::read(&args.file)?;
    let mut file = File::from_stored(&bytes);
    let path = args.file.display();
    if args.ascii {
        if file.header.is_some() && file.content.contains(&0) {
            bail!(
                "{path} has an AMSDOS header and is not text, so it cannot be stored with --ascii"
            );
        }
        return Ok(import::text_file(&args.file, &bytes, args.encoding)?.content);
    }
    let is_plain = args.load.is_none() && args.exec.is_none();
    match file.header {
        Some(_) if is_plain => return Ok(bytes),
        None if is_plain && name.extension() == b"BAS" => output::warn(format_args!(
            "{path} is stored as a binary, which BASIC cannot load: for a listing, use --ascii or `gavial build`"
        )),
        _ => {}
    }
    let header = file
        .header
        .get_or_insert(Header::binary(Header::USUAL_LOAD));
    header.load = args.load.unwrap_or(header.load);
    header.entry = args.exec.unwrap_or(header.entry);
    Ok(file.to_stored(name))
}

pub(super) fn main(args: &Args) -> Result<()> {
    files::ensure_distinct(&args.file, &args.disc)?;
    let own_name = listing::file_name(&args.file)?;
    let (user, name) = args
        .name
        .as_deref()
        .map_or((None, own_name.as_str()), split_user);
    let name: FileName =
        (name.parse()).map_err(|error| anyhow!("{error}. Give another with --as"))?;
    let (user, stored) = (user.unwrap_or(0), stored(args, name)?);
    let mut disc = files::read_disc(&args.disc)?;
    let mut put = || {
        if args.force {
            filesystem::erase(&mut disc, user, name)?;
        }
        filesystem::write_for(&mut disc, user, name, &stored).map_err(|error| match error {
            filesystem::FileError::Exists(_) => anyhow!("{error}: --force replaces it"),
            _ => error.into(),
        })
    };
    put().with_context(|| args.disc.display().to_string())?;
    files::write(&args.disc, &disc.to_dsk())
}
