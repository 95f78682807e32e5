//! Computes and checks the goldens of TTIR modules.

fn main() -> std::process::ExitCode {
    // The system frees it faster.
    let registry = std::mem::ManuallyDrop::new(ttir_golden::registry());
    ttir_tools::cli::main(&registry, &ttir_dialect::passes(), std::env::args_os())
}
