//! `gavial asm`.

use std::path::PathBuf;

use anyhow::Result;

use super::files::{self, HostFiles};
use super::output::{self, harmless};
use super::{destination, report};
use crate::project::{assembly, fitted_name};
use crate::source::parse_address;

/// Assemble Z80 source into a binary with an AMSDOS header
///
/// The binary loads at its org. RUN starts it at the address after `end`, or else at its first byte.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gavial asm scroll.asm -o SCROLL.BIN
  gavial asm scroll.asm --raw --define SPEED=2 --symbols scroll.sym -o scroll.raw")]
pub(super) struct Args {
    /// The source
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// No AMSDOS header: just the bytes
    #[arg(long)]
    raw: bool,
    /// A constant for the source to use. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    define: Vec<(String, u16)>,
    /// Also write the labels and constants, as a file that can be included
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Tell how many bytes each source file gives
    #[arg(long)]
    sizes: bool,
}

fn definition(text: &str) -> Result<(String, u16), &'static str> {
    let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
    let parsed = parts.and_then(|(name, value)| Some((name.into(), parse_address(value)?)));
    parsed.ok_or("give a name and a number from 0 to 65535, such as SPEED=2")
}

pub(super) fn main(args: &Args) -> Result<()> {
    let files = HostFiles::default();
    let defines: Vec<(&str, u16)> = args
        .define
        .iter()
        .map(|(name, value)| (&**name, *value))
        .collect();
    let program =
        report::telling(|messages| assembly::assemble(&files, &args.input, &defines, messages))?;
    for output in [&args.output].into_iter().chain(&args.symbols) {
        destination::check(output, files.paths())?;
    }
    if args.raw {
        files::write(&args.output, &program.bytes)?;
    } else {
        if program.origin == 0 {
            let name = args.input.display();
            output::warn(format_args!(
                "{name} loads at 0: give it an address, as in `org &9000`"
            ));
        }
        let name = fitted_name(&args.output, &files::extension(&args.output));
        files::write(&args.output, &assembly::binary(&program).to_stored(name))?;
    }
    if let Some(path) = &args.symbols {
        files::write(path, program.symbol_table().as_bytes())?;
    }
    for (file, size) in program.sizes.iter().filter(|_| args.sizes) {
        output::tell(harmless(format_args!("{size:5} {file}")));
    }
    Ok(())
}
