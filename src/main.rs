//! The `seki` command.

fn main() -> std::process::ExitCode {
    goseki::run_command()
}
