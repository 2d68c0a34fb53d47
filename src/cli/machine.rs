//! The flags that choose a machine, and making it, for every command that runs one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::{OsStringValueParser, PossibleValue, TypedValueParser};

use super::files::{self, Limit};
use super::output;
use crate::cpc::{CrtcType, Tube};
use crate::drive::{Machine, Model, Setup};
use crate::project::Opened;

pub(super) const DISC_ROM_NAME: &str = "amsdos.rom";

pub(super) fn system_rom_name(model: Model) -> String {
    format!("cpc{model}.rom")
}

/// A [`Model`] as a flag's value. The library's own type does not promise clap's traits.
#[derive(Clone, Copy)]
pub(super) struct ModelFlag(pub Model);

impl ValueEnum for ModelFlag {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self(Model::Cpc464),
            Self(Model::Cpc664),
            Self(Model::Cpc6128),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.number()))
    }
}

impl ValueEnum for CrtcType {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Hd6845s, Self::Um6845r]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Hd6845s => "0",
            Self::Um6845r => "1",
        }))
    }
}

impl ValueEnum for Tube {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Colour, Self::Green, Self::Grey]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Colour => PossibleValue::new("colour").alias("color"),
            Self::Green => PossibleValue::new("green"),
            Self::Grey => PossibleValue::new("grey").alias("gray"),
        })
    }
}

/// Clap's own parser refuses an empty path, which is how a variable is often unset.
fn any_path() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

#[derive(clap::Args)]
pub(super) struct MachineArgs {
    /// Which CPC [default: 6128]
    #[arg(long)]
    model: Option<ModelFlag>,
    /// A folder with cpc464.rom, cpc664.rom, cpc6128.rom and amsdos.rom [default: the free ROMs]
    #[arg(long, value_name = "DIR", env = "GAVIAL_ROMS", value_parser = any_path())]
    roms: Option<PathBuf>,
    #[command(flatten)]
    pub expansions: Expansions,
}

// What is plugged into the machine. Clap would show a doc comment here as the command's own.
#[derive(clap::Args, Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Expansions {
    /// An expansion ROM for a slot from 0 to 31, such as 5=maxam.rom. May be repeated
    #[arg(long = "rom", value_name = "SLOT=FILE", value_parser = slot_and_file)]
    slots: Vec<(u8, PathBuf)>,
    /// A memory expansion of 64, 256 or 512 KB [default: none, or a snapshot's own]
    #[arg(long, value_name = "KB")]
    memory_expansion: Option<usize>,
}

fn slot_and_file(text: &str) -> Result<(u8, PathBuf), String> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let parsed = parts.and_then(|(slot, file)| Some((slot.trim().parse().ok()?, file.into())));
    parsed.ok_or_else(|| {
        "give a slot from 0 to 31 and a file, such as 5=maxam.rom; --roms takes a folder".into()
    })
}

impl Expansions {
    pub fn fit(&self, mut setup: Setup) -> Result<Setup> {
        for (slot, path) in &self.slots {
            let image = files::read(path, Limit::ROM)?;
            setup = setup
                .with_expansion_rom(*slot, &image)
                .with_context(|| path.display().to_string())?;
        }
        if let Some(kilobytes) = self.memory_expansion {
            setup = setup.with_memory_expansion(kilobytes)?;
        }
        Ok(setup)
    }
}

impl MachineArgs {
    /// If the flag is given.
    pub fn given_model(&self) -> Option<Model> {
        self.model.map(|flag| flag.0)
    }

    pub fn model(&self) -> Model {
        self.given_model().unwrap_or_default()
    }

    /// An empty name means the free ROMs.
    pub fn roms(&self) -> Option<&Path> {
        self.roms
            .as_deref()
            .filter(|folder| !folder.as_os_str().is_empty())
    }

    /// The chosen machine, with a disc drive.
    pub fn setup(&self) -> Result<Setup> {
        self.expansions.fit(setup(self.model(), self.roms(), true)?)
    }
}

/// The 664 and the 6128 have a disc drive whether or not one is wanted.
pub(super) fn setup(model: Model, roms: Option<&Path>, wants_drive: bool) -> Result<Setup> {
    let has_drive = wants_drive || model != Model::Cpc464;
    let mut setup = Setup::new(model);
    if let Some(folder) = roms {
        let (path, image) = read_rom(folder, &system_rom_name(model))?;
        setup = setup.with_system_rom(&image).context(path)?;
        if has_drive {
            let (path, image) = read_rom(folder, DISC_ROM_NAME)?;
            setup = setup.with_disc_rom(&image).context(path)?;
        }
    }
    Ok(if has_drive {
        setup
    } else {
        setup.without_disc_drive()
    })
}

/// Finds the name in any letter case. Returns the path, for messages, and the image.
fn read_rom(folder: &Path, name: &str) -> Result<(String, Vec<u8>)> {
    let shown = folder.display();
    let entries = folder
        .read_dir()
        .with_context(|| format!("cannot read the ROM folder {shown}"))?;
    let path = entries
        .flatten()
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name))
        .map(|entry| entry.path())
        .max()
        .with_context(|| format!("the ROM folder {shown} has no {name}"))?;
    Ok((path.display().to_string(), files::read(&path, Limit::ROM)?))
}

/// With the expansion ROMs that have been opened, and resumed if there is a snapshot. With no `crtc`,
/// it has the snapshot's.
pub(super) fn switched_on(
    mut setup: Setup,
    opened: &Opened,
    crtc: Option<CrtcType>,
) -> Result<Machine> {
    let own_crtc = opened
        .snapshot
        .as_ref()
        .and_then(|(_, it)| CrtcType::of(it));
    setup.crtc = crtc.or(own_crtc).unwrap_or_default();
    for (path, image) in &opened.roms {
        setup = setup
            .with_rom_in_free_slot(image)
            .with_context(|| path.display().to_string())?;
    }
    let Some((path, snapshot)) = &opened.snapshot else {
        return Ok(setup.power_on());
    };
    let name = path.display();
    let machine = setup.suited_to(snapshot).power_on();
    let machine = machine
        .resumed(snapshot)
        .with_context(|| name.to_string())?;
    if machine.was_adapted_to(snapshot) {
        output::note(format_args!(
            "{name} was made on other ROMs, and goes on with the free ones. If it goes wrong, give \
             its own with --roms"
        ));
    }
    Ok(machine)
}

#[test]
fn a_snapshot_keeps_its_crtc_unless_another_is_asked_for() {
    let (own, other) = (CrtcType::Hd6845s, CrtcType::Um6845r);
    let resumed = |opened: &Opened, crtc| {
        switched_on(Setup::new(Model::Cpc6128), opened, crtc)
            .unwrap()
            .snapshot()
    };
    let opened = Opened {
        snapshot: Some(("a.sna".into(), resumed(&Opened::default(), Some(own)))),
        ..Opened::default()
    };
    assert_eq!(CrtcType::of(&resumed(&opened, None)), Some(own));
    assert_eq!(CrtcType::of(&resumed(&opened, Some(other))), Some(other));
}
