//! The flags that choose a chip.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ttir_golden::chip::{Choice, FIDELITIES, Fidelity, Settings};

#[derive(clap::Args)]
#[command(next_help_heading = "Chips")]
pub(super) struct ChipFlags {
    /// The machine that `run` computes as, or whose values a dump must hold. Under auto, a run is ideal, and a dump
    /// may be the ideal machine's or a healthy chip's
    #[arg(long, global = true, ignore_case = true, value_parser = choice(), default_value_t)]
    pub(super) chip: Choice,
    /// The fidelity of products for which the module names none
    #[arg(long, global = true, ignore_case = true, value_parser = fidelity())]
    fidelity: Option<Fidelity>,
    /// Whether the chip accumulates in f32, where the module does not say
    #[arg(long, global = true, value_name = "true|false", hide_possible_values = true)]
    fp32_acc: Option<bool>,
    /// The level at which TTIR or StableHLO is compiled [default: 0 for a run; a check tries each]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=2))]
    optimization_level: Option<u8>,
}

impl ChipFlags {
    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.fidelity, settings.fp32_acc) = (self.fidelity, self.fp32_acc);
        settings.optimization_level = self.optimization_level;
        settings
    }
}

fn choice() -> impl TypedValueParser<Value = Choice> {
    PossibleValuesParser::new(Choice::all().map(Choice::name)).try_map(|name| name.parse::<Choice>())
}

fn fidelity() -> impl TypedValueParser<Value = Fidelity> {
    let names = PossibleValuesParser::new(FIDELITIES.map(Fidelity::case));
    names.try_map(|name| Fidelity::from_case(&name.to_lowercase()).ok_or("expected a fidelity"))
}
