//! What a study found. The fields are those of the JSON report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Distance, Marks, Target, WeightFormat};
use crate::check::Site;

/// What a [`Study`](super::Study) found. With a target, the errors are those of the planned module, or if no plan
/// meets it, those of the module with its widest weights.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The error of the worst result that [counts](ResultError::counts).
    pub predicted: Distance,
    /// Each result's error.
    pub results: Vec<ResultError>,
    /// The same as `predicted`, for the module as it was given.
    pub as_written: Distance,
    /// What was asked for.
    pub target: Option<Target>,
    /// Whether a plan meets that.
    #[serde(rename = "met")]
    pub is_met: Option<bool>,
    /// The ops that make errors, the worst first.
    pub ops: Vec<Share>,
    /// The ops that enlarge their operands' errors, the worst first.
    pub amplifiers: Vec<Amplifier>,
    /// The weights whose format can be chosen, the most sensitive first.
    pub weights: Vec<Weight>,
    /// The size of those as the module was given.
    pub written_bytes: u64,
    /// Their size in the plan.
    pub planned_bytes: Option<u64>,
    /// The choices of formats that were run, in that order.
    pub plans: Vec<Trial>,
    /// Each op that computes or converts floats, in the order in which they first run.
    pub values: Vec<ValueError>,
    /// The plan, to write into the module.
    #[serde(skip)]
    pub marks: Option<Marks>,
}

/// The error of one result, on its worst device.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ResultError {
    /// Such as `1x8x50257xbf16`.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its size.
    #[serde(flatten)]
    pub distance: Distance,
    /// Whether the target and the shares speak of this result. Integers count only if no result is a float.
    pub counts: bool,
    /// Of floats: the share of rows whose largest element is another one, as if they were logits.
    pub top_choice_changes: Option<f64>,
    /// Of integers: the share of elements that differ.
    pub changes: Option<f64>,
}

/// What one op adds to the results' error.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The op, or an argument that its format rounds.
    #[serde(flatten)]
    pub site: Site,
    /// Its part of the squared error. All add up to 1.
    pub share: f64,
    /// The relative L2 error that it gives its own value.
    pub local: f64,
    /// The results' relative L2 error if it made none. `None` if the share is estimated from a group of ops.
    pub without: Option<f64>,
}

/// An op whose value is much further off than its operands.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Amplifier {
    /// The op.
    #[serde(flatten)]
    pub site: Site,
    /// The relative L2 error of its worst operand.
    pub inherited: f64,
    /// That of its value.
    pub accumulated: f64,
    /// The factor between them, apart from the op's own error.
    pub gain: f64,
}

/// The relative L2 errors of one value.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ValueError {
    /// The value.
    #[serde(flatten)]
    pub site: Site,
    /// Against exact arithmetic on the same operands.
    pub local: f64,
    /// Against the run that rounds nothing.
    pub accumulated: f64,
}

/// An argument that products take as their right operand.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Weight {
    /// Its position.
    #[serde(skip)]
    pub argument: usize,
    /// Such as `arg1`.
    pub value: String,
    /// Its `ttir.name`, or the name in its location.
    pub name: Option<String>,
    /// The number of its elements.
    pub elements: u64,
    /// The results' error with this weight in each narrower format, and all else exact.
    pub rel_l2: BTreeMap<WeightFormat, f64>,
    /// The formats for which that is scaled from another format's, or from a run with several weights narrowed.
    pub estimated: Vec<WeightFormat>,
    /// The other arguments that a product reads together with it. They take one format, and have one error.
    pub shared_with: Vec<String>,
    /// Its format as the module was given.
    pub written: WeightFormat,
    /// Its format in the plan.
    pub planned: Option<WeightFormat>,
}

/// One choice of formats that was run.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The size of the weights.
    pub bytes: u64,
    /// The results' error.
    #[serde(flatten)]
    pub distance: Distance,
    /// Whether that meets the target.
    #[serde(rename = "met")]
    pub is_met: bool,
}
