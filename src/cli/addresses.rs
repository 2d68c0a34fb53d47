//! `--load` and `--exec`.

use anyhow::{Result, bail, ensure};

use super::files;
use crate::project::{Entry, Project, Treatment, plain};
use crate::source::parse_address;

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

impl AddressArgs {
    pub fn are_given(self) -> bool {
        self.load.is_some() || self.exec.is_some()
    }

    /// They are for the one binary among loose files.
    pub fn give_to(self, project: &mut Project) -> Result<()> {
        if !self.are_given() {
            return Ok(());
        }
        ensure!(
            !project.has_manifest,
            "a project has its addresses in its manifest, as `load` and `exec`"
        );
        let mut binaries: Vec<_> = project
            .entries
            .iter_mut()
            .filter(|it| is_binary(it))
            .collect();
        // A screen has its own address.
        if binaries.len() > 1 {
            binaries.retain(|it| files::extension(&it.path) != "scr");
        }
        let count = binaries.len();
        let [binary] = &mut binaries[..] else {
            bail!(
                "--load and --exec are for one binary, and there are {count}: a gavial.toml gives each file its own"
            );
        };
        // With nothing else to run, a file of an unknown extension has been taken for a listing.
        if self.exec.is_some() {
            binary.treatment = Treatment::Plain;
        }
        binary.load = self.load;
        binary.exec = self.exec;
        Ok(())
    }
}

fn is_binary(entry: &Entry) -> bool {
    files::extension(&entry.path) != "bas" && !plain::has_text_extension(&entry.path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::Version;
    use crate::project::{self, Messages, Purpose, Settings};
    use crate::source::MemoryFiles;

    #[test]
    fn a_file_with_an_exec_address_is_machine_code_whatever_its_name() {
        let (code, mut messages) = (b"\x3E\x41\xC3\x5A\xBB", Messages::default());
        for name in ["code.bin", "code.raw", "code"] {
            let files = MemoryFiles::from_iter([(name, code)]);
            let opened = project::open(&files, &[name.into()], &mut messages).unwrap();
            let mut project = opened.project.unwrap();
            let addresses = AddressArgs {
                load: Some(0x8000),
                exec: Some(0x8000),
            };
            addresses.give_to(&mut project).unwrap();
            let settings = Settings::new(Version::V1_1, Purpose::Run);
            let built = project.build(&files, settings, &mut messages).unwrap();
            let file = &built.items[0].file;
            assert_eq!(file.content, code, "{name}");
            assert_eq!(file.header.unwrap().entry, 0x8000, "{name}");
        }
    }
}
