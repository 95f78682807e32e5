//! Parses, verifies, transforms and prints TTIR.

fn main() -> std::process::ExitCode {
    ttir_tools::opt::main(&ttir_golden::registry(), &ttir_dialect::passes(), std::env::args_os())
}
