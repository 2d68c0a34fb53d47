//! The `gavial` command.

fn main() -> std::process::ExitCode {
    gavial::cli::main()
}
