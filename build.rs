//! Assembles the free ROMs into `OUT_DIR`.
//!
//! With `GAVIAL_ROM_SIZES` set, it prints the bytes that each source file takes and what is left.

#[path = "tools/asm/mod.rs"]
mod asm;

use asm::roms::{Build, describe};
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const SIZES_SWITCH: &str = "GAVIAL_ROM_SIZES";

fn main() -> ExitCode {
    println!("cargo::rerun-if-env-changed={SIZES_SWITCH}");
    println!("cargo::rerun-if-changed=roms-free");
    // The Z80's dispatch needs more stack without full optimisation, which no built-in `cfg` tells.
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if !matches!(env::var("OPT_LEVEL").as_deref(), Ok("2" | "3")) {
        println!("cargo::rustc-cfg=unoptimised");
    }
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<(), String> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let build = Build::run(Path::new("")).map_err(|errors| describe(&errors))?;
    if env::var_os(SIZES_SWITCH).is_some() {
        build
            .report
            .lines()
            .for_each(|line| println!("cargo::warning={line}"));
    }
    build.write(&out_dir).map_err(|error| error.to_string())
}
