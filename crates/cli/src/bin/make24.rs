//! The `make24` program.

fn main() -> std::process::ExitCode {
    parlour::make24()
}
