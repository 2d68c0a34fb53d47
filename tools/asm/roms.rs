//! The recipe for the free ROMs.

use super::assembler::{Assembled, assemble};
use super::{Error, font, symbols};
use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

const ROM_SIZE: usize = 0x4000;
const LOWER_ROM: u16 = 0;
const UPPER_ROM: u16 = 0xC000;
const MODELS: [u16; 3] = [464, 664, 6128];
const FONT_ART: &str = "roms-free/font.txt";
/// The name under which the firmware's `incbin` finds the compiled font.
const FONT_BINARY: &str = "font.bin";

/// The files to write, and a table of what each source file costs.
#[derive(Default)]
pub struct Build {
    pub files: Vec<(String, Vec<u8>)>,
    pub report: String,
}

impl Build {
    /// Assembles the project whose top folder is `root`.
    pub fn run(root: &Path) -> Result<Self, Vec<Error>> {
        let art = fs::read_to_string(root.join(FONT_ART))
            .map_err(|cause| vec![Error::new(FONT_ART, cause)])?;
        let font = font::compile(FONT_ART, &art).map_err(|error| vec![error])?;
        let mut build = Self::default();
        let (mut firmwares, mut basics) = (Vec::new(), Vec::new());
        for model in MODELS {
            let (lower, firmware) = build.rom(root, "firmware", Some(model), LOWER_ROM, &font)?;
            let (upper, basic) = build.rom(root, "basic", Some(model), UPPER_ROM, &font)?;
            build.add(format!("cpc{model}.rom"), [lower, upper].concat());
            build.add(format!("firmware{model}.sym"), firmware.symbol_table());
            build.add(format!("basic{model}.sym"), basic.symbol_table());
            firmwares.push(firmware);
            basics.push(basic);
        }
        let (image, disc) = build.rom(root, "disc", None, UPPER_ROM, &font)?;
        build.add("amsdos.rom", image);
        build.add("amsdos.sym", disc.symbol_table());
        let modules = [
            symbols::module("firmware", &firmwares.iter().collect::<Vec<_>>()),
            symbols::module("basic", &basics.iter().collect::<Vec<_>>()),
            symbols::module("disc", &[&disc; MODELS.len()]),
        ];
        build.add("symbols.rs", modules.concat());
        build.add(FONT_BINARY, font);
        Ok(build)
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        fs::create_dir_all(folder).map_err(|cause| Error::new(folder.display(), cause))?;
        self.files.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            fs::write(&path, bytes).map_err(|cause| Error::new(path.display(), cause))
        })
    }

    fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.push((name.into(), content.into()));
    }

    /// One 16 KB image, from `roms-free/PART/PART.asm`.
    fn rom(
        &mut self,
        root: &Path,
        part: &str,
        model: Option<u16>,
        base: u16,
        font: &[u8],
    ) -> Result<(Vec<u8>, Assembled), Vec<Error>> {
        let title = model.map_or(part.into(), |model| format!("{part} {model}"));
        let top = root.join(format!("roms-free/{part}/{part}.asm"));
        let defines: Vec<_> = model.map(|model| ("MODEL", model)).into_iter().collect();
        let program = assemble_file(&top, &defines, &[(FONT_BINARY, font)]).map_err(|errors| {
            let name_rom = |error: Error| Error {
                cause: format!("{} ({title})", error.cause),
                ..error
            };
            errors.into_iter().map(name_rom).collect::<Vec<_>>()
        })?;
        if program.origin != base || program.bytes.len() > ROM_SIZE {
            let cause = format!(
                "{title} takes {} bytes from &{:04X}, but its ROM has {ROM_SIZE} from &{base:04X}",
                program.bytes.len(),
                program.origin
            );
            return Err(vec![Error::new(top.display(), cause)]);
        }
        let used: usize = program.sizes.iter().map(|(_, size)| size).sum();
        let _ = writeln!(
            self.report,
            "{title}: {used} bytes used, {} free",
            ROM_SIZE - used
        );
        for (file, size) in &program.sizes {
            let _ = writeln!(self.report, "  {size:5} {file}");
        }
        let mut image = program.bytes.clone();
        image.resize(ROM_SIZE, 0);
        Ok((image, program))
    }
}

/// Assembles a file on the host. Its includes are among `generated`, or relative to its folder.
fn assemble_file(
    top: &Path,
    defines: &[(&str, u16)],
    generated: &[(&str, &[u8])],
) -> Result<Assembled, Vec<Error>> {
    let folder = top.parent().unwrap_or(Path::new(""));
    let files = |name: &str| -> io::Result<Vec<u8>> {
        match generated.iter().find(|file| file.0 == name) {
            Some((_, bytes)) => Ok(bytes.to_vec()),
            None => fs::read(folder.join(name)),
        }
    };
    assemble(
        &top.file_name().unwrap_or_default().to_string_lossy(),
        &files,
        defines,
    )
    .map_err(|errors| {
        let locate = |error: Error| Error {
            file: folder.join(&error.file).display().to_string(),
            ..error
        };
        errors.into_iter().map(locate).collect()
    })
}

/// The first errors, one a line: later ones mostly follow from them.
pub fn describe(errors: &[Error]) -> String {
    const SHOWN: usize = 30;
    let mut lines: Vec<_> = errors.iter().take(SHOWN).map(Error::to_string).collect();
    if errors.len() > SHOWN {
        lines.push(format!("and {} more errors", errors.len() - SHOWN));
    }
    lines.join("\n")
}
