//! The arguments whose format `ttcore.weight_dtype` can choose, and the marks that choose it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use serde::Serialize;
use ttir_dialect::kinds::ArgumentType;
use ttir_ir::dialects::Func;
use ttir_ir::{AttrConstraint, Module, OpId, OpRef, Traits, ValueId, ValueRef, View};

use crate::chip::weights::{
    FRONTEND_ATTRIBUTES, WEIGHT_DTYPE, asked_format, is_marked, origins, takes_weights,
};
use crate::kernel::Spill;
use crate::lazy::count;
use crate::{DType, stored_type};

/// A format in which a chip can keep a weight, from the widest to the narrowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WeightFormat {
    /// An `f32` weight that is not converted.
    F32,
    /// Two bytes for each element.
    BF16,
    /// Block floats of 8 bits.
    Bfp8,
    /// Block floats of 4 bits.
    Bfp4,
}

impl WeightFormat {
    const ALL: [Self; 4] = [Self::F32, Self::BF16, Self::Bfp8, Self::Bfp4];

    /// The name that `ttcore.weight_dtype` takes, or `f32`.
    pub fn name(self) -> &'static str {
        ["f32", "bf16", "bfp_bf8", "bfp_bf4"][self as usize]
    }

    pub(super) fn spill(self) -> Spill {
        [Spill::F32, Spill::BF16, Spill::Bfp8, Spill::Bfp4][self as usize]
    }

    /// Sixteen block floats share one byte of exponent.
    fn bytes(self, elements: u64) -> u64 {
        (elements * [64, 32, 17, 9][self as usize]).div_ceil(16)
    }
}

impl fmt::Display for WeightFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for WeightFormat {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Weights that must have one format, since a product reads them together. Most groups have one.
pub(super) struct Group {
    /// Each one's position and number of elements.
    pub(super) arguments: Vec<(usize, u64)>,
    pub(super) products: Vec<OpId>,
    /// The arguments, and the marked values between them and the products.
    marked: Vec<ValueId>,
    /// The format in which the products get them if nothing converts them.
    pub(super) stored: WeightFormat,
    /// The widest that a plan may choose.
    pub(super) widest: WeightFormat,
    /// What the module says for the first product, and whether it says so for all.
    pub(super) written: WeightFormat,
    pub(super) is_uniform: bool,
}

impl Group {
    pub(super) fn bytes(&self, format: WeightFormat) -> u64 {
        self.arguments.iter().map(|&(_, elements)| format.bytes(elements)).sum()
    }

    /// Those that a plan may choose, the widest first.
    pub(super) fn formats(&self) -> impl Iterator<Item = WeightFormat> {
        WeightFormat::ALL.into_iter().filter(|&format| format >= self.widest)
    }
}

/// The size of all `groups`, each in its format.
pub(super) fn bytes(groups: &[Group], formats: &[WeightFormat]) -> u64 {
    groups.iter().zip(formats).map(|(group, &format)| group.bytes(format)).sum()
}

/// One product, with the arguments that its right operand is made of and the marked values on the way.
type Reading<'m> = (OpRef<'m>, Vec<ValueRef<'m>>, Vec<ValueRef<'m>>);

/// The weights of `function`, in the order of their first products.
pub(super) fn find(function: Func<'_>) -> Vec<Group> {
    let weights: BTreeSet<_> = candidates(function).map(|argument| argument.id()).collect();
    let products = function.op().module().root().walk().filter(|&op| takes_weights(op));
    // Beside floats, no integer result is measured, so a weight behind one alone would seem to need no precision.
    let returned = || function.return_op().into_iter().flat_map(|exit| exit.operands());
    let is_mixed = returned().any(is_float) && !returned().all(is_float);
    let products = products.filter(|&product| !is_mixed || reaches_returned_float(product));
    let readings = products.filter_map(|product| {
        let mut marked = Vec::new();
        let arguments = origins(product.operands().get(1)?, |value| {
            marked.extend(is_marked(value).then_some(value));
            weights.contains(&value.id())
        })?;
        Some((product, arguments, marked))
    });
    let (mut sets, mut set_of) = (Vec::<Vec<Reading<'_>>>::new(), HashMap::new());
    for reading in readings {
        let joined: BTreeSet<usize> =
            reading.1.iter().filter_map(|it| set_of.get(&it.id()).copied()).collect();
        let first = joined.first().copied().unwrap_or(sets.len());
        sets.resize_with(sets.len().max(first + 1), Vec::new);
        let others: Vec<_> = joined.iter().skip(1).flat_map(|&set| std::mem::take(&mut sets[set])).collect();
        for reading in others.into_iter().chain([reading]) {
            set_of.extend(reading.1.iter().map(|argument| (argument.id(), first)));
            sets[first].push(reading);
        }
    }
    sets.iter().filter(|readings| !readings.is_empty()).map(|readings| group(readings)).collect()
}

fn is_float(value: ValueRef<'_>) -> bool {
    stored_type(value).is_ok_and(|(dtype, _)| dtype.is_float())
}

/// Whether the result of `product` leads, through floats alone, to one that its block returns or that is written.
fn reaches_returned_float(product: OpRef<'_>) -> bool {
    let (mut pending, mut seen) = (vec![product], HashSet::new());
    while let Some(op) = pending.pop() {
        if op.has(Traits::TERMINATOR) || op.written_operands().next().is_some() {
            return true;
        }
        let users = op.results().iter().filter(|&result| is_float(result)).flat_map(|result| result.users());
        pending.extend(users.filter(|user| seen.insert(user.id())));
    }
    false
}

/// The float arguments that stay as they are. Where the module says which are parameters, its inputs are left out.
fn candidates(function: Func<'_>) -> impl Iterator<Item = ValueRef<'_>> {
    let context = function.context();
    let kind = move |index| {
        ArgumentType::read(context, context.dict_get(function.argument_attrs(index), "ttcore.argument_type")?)
    };
    let has_parameters =
        (0..function.input_types().len()).any(|index| kind(index) == Some(ArgumentType::Parameter));
    let is_candidate = move |&(index, argument): &(usize, ValueRef<'_>)| {
        let is_input = has_parameters && kind(index) == Some(ArgumentType::Input) && !is_marked(argument);
        let is_written =
            argument.users().any(|user| user.written_operands().any(|it| it.id() == argument.id()));
        is_float(argument) && !is_input && !is_written
    };
    let arguments = function.body().into_iter().flat_map(|body| body.arguments());
    arguments.enumerate().filter(is_candidate).map(|(_, argument)| argument)
}

fn group(readings: &[Reading<'_>]) -> Group {
    let arguments = || readings.iter().flat_map(|(_, arguments, _)| arguments.iter().copied());
    let marked = || readings.iter().flat_map(|(.., marked)| marked.iter().copied());
    let is_wide = |value| matches!(stored_type(value), Ok((DType::F32 | DType::F64, _)));
    let is_wide = arguments().chain(readings.iter().map(|(product, ..)| product.operand(1))).all(is_wide);
    let stored = if is_wide { WeightFormat::F32 } else { WeightFormat::BF16 };
    let written = |&(product, ..): &Reading<'_>| {
        WeightFormat::ALL
            .into_iter()
            .find(|format| Some(format.spill()) == asked_format(product))
            .unwrap_or(stored)
    };
    let sized = |argument: ValueRef<'_>| {
        Some((argument.argument_index()?, count(&stored_type(argument).ok()?.1) as u64))
    };
    // A frontend's call that marks a weight must name a format.
    let must_convert = marked().any(|value| value.defining_op().is_some());
    Group {
        arguments: Vec::from_iter(arguments().filter_map(sized).collect::<BTreeSet<_>>()),
        products: readings.iter().map(|(product, ..)| product.id()).collect(),
        marked: Vec::from_iter(arguments().chain(marked()).map(|value| value.id()).collect::<BTreeSet<_>>()),
        stored,
        widest: if must_convert { WeightFormat::BF16 } else { stored },
        written: written(&readings[0]),
        is_uniform: readings.iter().all(|reading| written(reading) == written(&readings[0])),
    }
}

/// A format for each weight of a function, with the places that say it.
#[derive(Debug, Clone)]
pub struct Marks(Vec<(WeightFormat, Vec<ValueId>, Vec<OpId>)>);

impl Marks {
    pub(super) fn new(groups: &[Group], formats: &[WeightFormat]) -> Self {
        Self(
            groups
                .iter()
                .zip(formats)
                .map(|(group, &it)| (it, group.marked.clone(), group.products.clone()))
                .collect(),
        )
    }

    /// A copy of the `module` that was studied, in which each weight has its `ttcore.weight_dtype`. A mark on a
    /// product or on the way to it would overrule the argument's, so it is changed too.
    pub fn on_copy(&self, module: &Module) -> Module {
        let (mut copy, mut arguments) = (module.clone(), HashMap::<_, Vec<_>>::new());
        for (format, values, products) in &self.0 {
            let mark = (*format != WeightFormat::F32).then(|| copy.context_mut().string_attr(format.name()));
            let values = values.iter().map(|&value| module.value(value));
            for op in products
                .iter()
                .map(|&op| module.op(op))
                .chain(values.clone().filter_map(|it| it.defining_op()))
            {
                let frontend = op.attr(FRONTEND_ATTRIBUTES);
                if let Some(all) =
                    frontend.filter(|&all| module.context().dict_get(all, WEIGHT_DTYPE).is_some())
                {
                    let all = copy.context_mut().dict_with(all, WEIGHT_DTYPE, mark);
                    copy.set_attr(op.id(), FRONTEND_ATTRIBUTES, all);
                }
                match mark.filter(|_| op.attr(WEIGHT_DTYPE).is_some()) {
                    Some(mark) => copy.set_attr(op.id(), WEIGHT_DTYPE, mark),
                    None => copy.remove_attr(op.id(), WEIGHT_DTYPE),
                }
            }
            for (function, index) in values.filter_map(argument_of) {
                let all = || {
                    (0..function.input_types().len()).map(|index| function.argument_attrs(index)).collect()
                };
                let all = arguments.entry(function.id()).or_insert_with(all);
                all[index] = copy.context_mut().dict_with(all[index], WEIGHT_DTYPE, mark);
            }
        }
        arguments.into_iter().for_each(|(function, all)| copy.set_argument_attrs(function, &all));
        copy
    }
}

fn argument_of(value: ValueRef<'_>) -> Option<(Func<'_>, usize)> {
    Some((value.block()?.parent_op()?.cast()?, value.argument_index()?))
}
