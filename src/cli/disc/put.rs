//! `gavial disc put`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::basic::listing::Encoding;
use crate::cli::addresses::AddressArgs;
use crate::cli::files::{self, Limit};
use crate::cli::volume::split_user;
use crate::cli::{output, report};
use crate::media::file::File;
use crate::media::filesystem;
use crate::media::header::Header;
use crate::media::name::FileName;
use crate::project::plain;

/// Add a file to a disc
///
/// A file that has an AMSDOS header keeps it. Any other is given a binary's, unless it is --ascii or
/// --raw.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial disc put game.dsk code.bin --load 0x8000 --exec 0x8000
  gavial disc put game.dsk \"high scores.txt\" --ascii --as SCORES.TXT --force")]
pub(super) struct Args {
    /// The .dsk or .hfe to change
    disc: PathBuf,
    /// The file to add
    file: PathBuf,
    /// The name on the disc; 3:NAME gives it to user 3 [default: the file's own]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    addresses: AddressArgs,
    /// Store the bytes as they are, with no header added, as CP/M needs
    #[arg(long, conflicts_with_all = ["load", "exec", "ascii"])]
    raw: bool,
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

fn stored(args: &Args, name: FileName) -> Result<Vec<u8>> {
    let (path, bytes) = (&args.file, files::read(&args.file, Limit::FILE)?);
    if args.raw {
        return Ok(bytes);
    }
    report::telling(|messages| {
        plain::warn_if_cut_short(path, &bytes, messages);
        Ok(())
    })?;
    let (mut file, shown) = (File::from_stored(&bytes), path.display());
    if args.ascii {
        if file.header.is_some() && file.content.contains(&0) {
            bail!(
                "{shown} has an AMSDOS header and is not text, so it cannot be stored with --ascii"
            );
        }
        let text =
            report::telling(|messages| plain::text_file(path, &bytes, args.encoding, messages));
        return Ok(text?.content);
    }
    let AddressArgs { load, exec } = args.addresses;
    if !args.addresses.are_given() {
        if file.header.is_some() {
            return Ok(bytes);
        }
        if name.extension() == b"BAS" {
            output::warn(format_args!(
                "{shown} is stored as a binary, which BASIC cannot load: for a listing, use --ascii or `gavial build`"
            ));
        } else if let Some(doubt) =
            plain::doubt(path, &bytes, "--ascii stores it as the machine reads text")
        {
            output::warn(doubt);
        }
    }
    let header = file
        .header
        .get_or_insert(Header::binary(Header::USUAL_LOAD));
    header.load = load.unwrap_or(header.load);
    header.entry = exec.unwrap_or(header.entry);
    Ok(file.to_stored(name))
}

pub(super) fn main(args: &Args) -> Result<()> {
    files::ensure_distinct(&args.file, &args.disc)?;
    let own_name = args.file.file_name().unwrap_or_default().to_string_lossy();
    ensure!(
        args.name.is_some() || !files::is_standard(&args.file),
        "standard input needs a name: give one with --as"
    );
    let (user, name) = args.name.as_deref().map_or((None, &*own_name), split_user);
    let name: FileName = name
        .parse()
        .map_err(|error| anyhow!("{error}. Give another with --as"))?;
    let (user, stored) = (user.unwrap_or(0), stored(args, name)?);
    let put = |disc: &mut _| {
        if args.force {
            filesystem::erase(disc, user, name)?;
        }
        filesystem::write_for(disc, user, name, &stored).map_err(|error| match error {
            filesystem::FileError::Exists(_) => anyhow!("{error}: --force replaces it"),
            _ => error.into(),
        })
    };
    files::change_disc(&args.disc, |disc| {
        put(disc).with_context(|| args.disc.display().to_string())
    })
}
