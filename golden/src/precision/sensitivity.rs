//! What each weight does to the results, alone in a narrower format.

use std::collections::{BTreeMap, HashSet};

use ttir_ir::dialects::Func;
use ttir_ir::{OpId, OpRef};

use super::lab::{Change, Lab};
use super::weights::Group;
use super::{Distance, Weight, WeightFormat, largest_first};
use crate::entry::argument_name;
use crate::{EvalError, Evaluator, Execution, Outputs, Value};

/// Up to so many weights are each measured. More are measured in about so many bundles.
const MOST_BUNDLES: usize = 48;
/// The worst bundles are then taken apart, up to about so many weights.
const UNBUNDLED: usize = 24;
/// So many of the most sensitive weights are measured in every format, and the others only in the narrowest.
const FULLY_MEASURED: usize = 8;

/// The error that one group gives in each format that is narrower than its own, and whether that was measured.
pub(super) type Errors = BTreeMap<WeightFormat, (Distance, bool)>;

/// The errors of each of `groups`.
pub(super) fn measure(lab: &Lab<'_>, function: Func<'_>, groups: &[Group]) -> Result<Vec<Errors>, EvalError> {
    let sweep = |task, tried: &[(Vec<usize>, WeightFormat)]| {
        let convert = |(bundle, format): &(Vec<usize>, WeightFormat)| Conversion {
            products: bundle.iter().flat_map(|&group| &groups[group].products).copied().collect(),
            name: format!("weights {bundle:?} in {format:?}"),
            evaluator: lab.exact.clone().converting_weights(format.spill()),
        };
        let mut done = 0;
        let distances = lab.sweep(function, &tried.iter().map(convert).collect::<Vec<_>>(), |results| {
            done += 1;
            (lab.progress)(task, done, tried.len());
            Ok([lab.distance(results)?])
        });
        distances.map(Vec::into_flattened)
    };
    let mut errors = vec![Errors::new(); groups.len()];
    let mut narrow = |task, bundles: Vec<Vec<usize>>| {
        let tried: Vec<_> = bundles.into_iter().map(|bundle| (bundle, WeightFormat::Bfp4)).collect();
        let measured: Vec<_> =
            sweep(task, &tried)?.into_iter().zip(tried.into_iter().map(|it| it.0)).collect();
        for (distance, bundle) in &measured {
            bundle.iter().for_each(|&group| errors[group] = scaled(&groups[group], *distance, bundle.len()));
        }
        Ok::<_, EvalError>(measured)
    };
    let mut bundles = narrow("each weight", bundles(function, groups))?;
    bundles.retain(|(_, bundle)| bundle.len() > 1);
    bundles.sort_by(largest_first(|(distance, _): &(Distance, _)| distance.rel_l2));
    let count = bundles.first().map_or(0, |(_, bundle)| UNBUNDLED.div_ceil(bundle.len()));
    narrow(
        "the worst weights",
        bundles.iter().take(count).flat_map(|it| &it.1).map(|&group| vec![group]).collect(),
    )?;

    let mut worst: Vec<_> = (0..groups.len()).collect();
    worst.sort_by(largest_first(|&group: &usize| errors[group][&WeightFormat::Bfp4].0.rel_l2));
    let unmeasured = |&group: &usize| {
        errors[group].iter().filter(|(_, it)| !it.1).map(move |(&format, _)| (vec![group], format))
    };
    let tried: Vec<_> = worst.iter().take(FULLY_MEASURED).flat_map(unmeasured).collect();
    for ((bundle, format), distance) in tried.iter().zip(sweep("the worst weights", &tried)?) {
        errors[bundle[0]].insert(*format, (distance, true));
    }
    Ok(errors)
}

/// The groups that are measured together. They play one role in neighbouring layers: they have one size, and their
/// names differ only in numbers.
fn bundles(function: Func<'_>, groups: &[Group]) -> Vec<Vec<usize>> {
    let mut roles = BTreeMap::<_, Vec<_>>::new();
    for (position, group) in groups.iter().enumerate() {
        let (argument, elements) = group.arguments[0];
        let name = argument_name(function, argument).map(|name| name.replace(char::is_numeric, ""));
        roles.entry((name, elements)).or_default().push(position);
    }
    let size = groups.len().div_ceil(MOST_BUNDLES);
    roles.values().flat_map(|role| role.chunks(size)).map(Vec::from).collect()
}

/// The errors of `group`, from the one that `count` such groups give together in `bfp4`.
fn scaled(group: &Group, together: Distance, count: usize) -> Errors {
    let error = |format| match (format, count) {
        (WeightFormat::Bfp4, 1) => (together, true),
        _ => (together.scaled(part_of_bfp4(format) / (count as f64).sqrt()), false),
    };
    group.formats().filter(|&format| format > group.stored).map(|format| (format, error(format))).collect()
}

/// `bfp8` has four bits more. `bf16` has five more, and an exponent for each element, which is worth about another.
fn part_of_bfp4(format: WeightFormat) -> f64 {
    match format {
        WeightFormat::F32 => 0.0,
        WeightFormat::BF16 => 1.0 / 64.0,
        WeightFormat::Bfp8 => 1.0 / 16.0,
        WeightFormat::Bfp4 => 1.0,
    }
}

/// A row for each argument of `groups`, the most sensitive first.
pub(super) fn describe(
    function: Func<'_>,
    (groups, errors): (&[Group], &[Errors]),
    planned: Option<&[WeightFormat]>,
) -> Vec<Weight> {
    let mut weights = Vec::new();
    for (position, (group, errors)) in groups.iter().zip(errors).enumerate() {
        let others =
            |own| group.arguments.iter().filter(move |it| it.0 != own).map(|it| format!("arg{}", it.0));
        weights.extend(group.arguments.iter().map(|&(argument, elements)| Weight {
            argument,
            value: format!("arg{argument}"),
            name: argument_name(function, argument).map(String::from),
            elements,
            rel_l2: errors.iter().map(|(&format, (distance, _))| (format, distance.rel_l2)).collect(),
            estimated: errors.iter().filter(|(_, it)| !it.1).map(|(&format, _)| format).collect(),
            shared_with: others(argument).collect(),
            written: group.written,
            planned: planned.map(|formats| formats[position]),
        }));
    }
    weights.sort_by(largest_first(|weight: &Weight| weight.rel_l2[&WeightFormat::Bfp4]));
    weights
}

/// Converts a weight at its products, so that an embedding that is tied to it stays as it is.
struct Conversion {
    products: HashSet<OpId>,
    name: String,
    evaluator: Evaluator,
}

impl Change for Conversion {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn ops(&self) -> HashSet<OpId> {
        self.products.clone()
    }

    fn compute(
        &self,
        execution: &Execution<'_, '_>,
        (op, _): (OpRef<'_>, usize),
        operands: Vec<Value>,
    ) -> Result<Outputs, EvalError> {
        execution.compute_with(&self.evaluator, op, operands)
    }
}
