//! The `tureen` command.

fn main() -> std::process::ExitCode {
    tureen_cli::run(std::env::args_os()).into()
}
