//! The flags that say how to read sources, shared by every command that takes some.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::files::{self, HostFiles, Limit};
use super::machine::ModelFlag;
use super::report;
use crate::basic::Version;
use crate::basic::listing::Encoding;
use crate::drive::Model;
use crate::project::listing::{Compiled, Compiler};
use crate::project::{MANIFEST_NAME, Project, Purpose, Settings};
use crate::source::{Severity, parse_address};

impl ValueEnum for Encoding {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Utf8, Self::Utf16, Self::Cpc, Self::Windows1252]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Utf8 => PossibleValue::new("utf-8").alias("utf8"),
            Self::Utf16 => PossibleValue::new("utf-16").alias("utf16"),
            Self::Cpc => PossibleValue::new("cpc"),
            Self::Windows1252 => PossibleValue::new("windows-1252").aliases([
                "cp1252",
                "latin1",
                "latin-1",
                "iso-8859-1",
            ]),
        })
    }
}

#[derive(clap::Args, Default)]
pub(super) struct ListingArgs {
    /// Which CPC: the 464 has BASIC 1.0, the others 1.1 [default: a project's own, or 6128]
    #[arg(long)]
    model: Option<ModelFlag>,
    /// How listings were saved [default: UTF-8 or UTF-16 if they are, else the CPC's own codes]
    #[arg(long, ignore_case = true)]
    pub encoding: Option<Encoding>,
}

impl ListingArgs {
    /// As if only `--model` had been given.
    pub fn for_model(model: Model) -> Self {
        Self {
            model: Some(ModelFlag(model)),
            encoding: None,
        }
    }

    /// If the flag is given.
    pub fn model(&self) -> Option<Model> {
        self.model.map(|flag| flag.0)
    }

    pub fn version(&self) -> Version {
        self.model.map_or(Model::default(), |flag| flag.0).basic()
    }

    pub fn settings(&self, project: &Project, purpose: Purpose) -> Settings {
        let model = self.model.map(|flag| flag.0).or(model_of(project));
        Settings {
            encoding: self.encoding,
            ..Settings::new(model.unwrap_or_default().basic(), purpose)
        }
    }

    /// A listing or a tokenized program by itself. What is wrong with it is shown, and may be an error.
    pub fn load(&self, path: &Path) -> Result<Compiled> {
        self.compile(path, &files::read(path, Limit::LISTING)?)
    }

    pub fn compile(&self, path: &Path, bytes: &[u8]) -> Result<Compiled> {
        let files = HostFiles::default();
        let compiler = Compiler::alone(&files, self.version(), self.encoding);
        report::telling(|messages| {
            let compiled = compiler.compile(path, bytes, messages)?;
            messages.add_or_refuse(compiled.reading_faults(), Severity::Refusal)?;
            Ok(compiled)
        })
    }
}

pub(super) fn model_of(project: &Project) -> Option<Model> {
    Model::numbered(&project.model?.to_string())
}

/// The paths that were given, or else the current folder's manifest if it has one.
pub(super) fn or_current_project(paths: &[PathBuf]) -> Vec<PathBuf> {
    let manifest = PathBuf::from(MANIFEST_NAME);
    if paths.is_empty() && manifest.exists() {
        return vec![manifest];
    }
    paths.to_vec()
}

/// The flags that give a binary its addresses.
#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct AddressArgs {
    /// Where a binary loads: 0x4000, '&4000' or 16384 [default: its header's, or 0x4000]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub load: Option<u16>,
    /// Where RUN starts it
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub exec: Option<u16>,
}

fn address(text: &str) -> Result<u16, &'static str> {
    parse_address(text).ok_or("an address is from 0 to 65535, or from &0 to &FFFF")
}
