//! The `puzzle` program.

fn main() -> std::process::ExitCode {
    parlour::puzzle()
}
