//! The options that say how much error passes.

use ttir_golden::compare::Tolerance;

#[derive(clap::Args)]
#[command(
    next_help_heading = "Limits (any of --pcc, --rel-l2, --atol and --rtol replaces all the default ones)"
)]
pub(super) struct Limits {
    /// Take the looser defaults for hardware that multiplies with few bits, or in block floats
    #[arg(long)]
    low_fidelity: bool,
    /// Judge --against at the tolerance of its narrowest float type, for a pass that puts in approximations
    #[arg(long, requires = "against")]
    pub(super) narrower: bool,
    /// The least correlation
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, 1.0))]
    pcc: Option<f64>,
    /// The greatest relative L2 error
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, f64::MAX))]
    rel_l2: Option<f64>,
    /// Each element must be within atol + rtol * |golden|
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, f64::MAX))]
    atol: Option<f64>,
    /// See --atol
    #[arg(long, value_name = "X", value_parser = |text: &str| parse_limit(text, f64::MAX))]
    rtol: Option<f64>,
}

impl Limits {
    pub(super) fn tolerance(&self) -> Tolerance {
        let mut tolerance = Tolerance::isolated();
        (tolerance.pcc, tolerance.rel_l2) = (self.pcc, self.rel_l2);
        (tolerance.atol, tolerance.rtol, tolerance.low_fidelity) = (self.atol, self.rtol, self.low_fidelity);
        tolerance
    }
}

fn parse_limit(text: &str, most: f64) -> Result<f64, &'static str> {
    let expected =
        if most == 1.0 { "expected a number from 0 to 1" } else { "expected a number that is not negative" };
    text.parse().ok().filter(|limit| (0.0..=most).contains(limit)).ok_or(expected)
}
