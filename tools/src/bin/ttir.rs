//! Computes and checks the goldens of TTIR modules.

fn main() -> std::process::ExitCode {
    ttir_tools::cli::main(&ttir_golden::registry(), &ttir_dialect::passes(), std::env::args_os())
}
