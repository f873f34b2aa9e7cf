//! The `tureen` command.

fn main() -> std::process::ExitCode {
    let launcher = std::env::current_exe().into_iter().map(Into::into).collect();
    tureen_cli::run_launched_by(launcher, std::env::args_os().skip(1).collect()).into()
}
