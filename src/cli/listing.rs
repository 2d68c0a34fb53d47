//! The flags that say how to read sources, shared by every command that takes some.

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::files::{self, HostFiles, Limit};
use super::machine::ModelFlag;
use super::report;
use crate::basic::Version;
use crate::basic::listing::Encoding;
use crate::drive::Model;
use crate::host::launch;
use crate::project::listing::{Compiled, Compiler};
use crate::project::{Project, Purpose, Settings};
use crate::source::Severity;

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
        self.model().unwrap_or_default().basic()
    }

    pub fn settings(&self, project: &Project, purpose: Purpose) -> Settings {
        let model = self.model().or(launch::project_model(project));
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
