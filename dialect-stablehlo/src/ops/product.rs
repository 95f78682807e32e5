//! Sums of products.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ttir_ir::kinds::*;
use ttir_ir::{Dims, OpError, OpRef, TensorRef, TensorType, ensure, op_error, ops};

use crate::contraction::{check_precisions, product_shape};
use crate::elements::classes::{ANY, ANY_OR_PER_AXIS};
use crate::elements::{check_quantized_product, quantized};
use crate::kinds::*;
use crate::operands::result_of;
use crate::rules::Rules;
use crate::shapes::{broadcast_size, shaped, show};
use crate::syntax::attributes::{parse_dot_dims, print_dot_dims};

ops! {
    /// Builders of products.
    pub trait ProductOps in "stablehlo" on crate::Stablehlo;

    /// The product of two vectors or matrices.
    Dot = dot(lhs, rhs) { precision_config: Option<Precisions> } [PURE]
        => gives_shape(multiplied), over(ANY_OR_PER_AXIS),
        format("$lhs `,` $rhs (`,` `precision` `=` `[` $precision_config^ `]`)?
                attr-dict `:` functional-type(operands, results)");
    /// Sums products over the contracting dimensions. The result has the batching dimensions, then the others of
    /// `lhs`, and then the others of `rhs`.
    DotGeneral = dot_general(lhs, rhs) {
        dot_dimension_numbers: DotDimensions, precision_config: Option<Precisions>, algorithm: Option<DotAlgorithm>,
    } [PURE] => gives_shape(contracted), over(ANY_OR_PER_AXIS),
        verify(has_sound_algorithm), verify(quantized_types_agree),
        format("$lhs `,` $rhs `,` custom<Dims>($dot_dimension_numbers)
                (`,` `precision` `=` `[` $precision_config^ `]`)? (`,` `algorithm` `=` $algorithm^)?
                attr-dict `:` functional-type(operands, results)"),
        directive("Dims", parse_dot_dims, print_dot_dims);
    /// The sum of products that `einsum_config` describes, as in `ij,jk->ik`.
    Einsum = einsum(lhs, rhs) { einsum_config: Str } [PURE] => gives_shape(summed_by_labels), over(ANY),
        format("$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)");
    /// The sum or reordering of one tensor that `einsum_config` describes, as in `ij->j`.
    UnaryEinsum = unary_einsum(operand) { einsum_config: Str } [PURE] => gives_shape(summed_by_labels), over(ANY),
        format("$operand `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)");
}

fn multiplied(op: Dot<'_>) -> Result<TensorType, OpError> {
    let (lhs, rhs) = (op.lhs().shape(), op.rhs().shape());
    let are_matrices = [lhs, rhs].iter().all(|shape| matches!(shape.len(), 1 | 2));
    ensure!(are_matrices, "needs vectors or matrices, but has {} and {}", show(lhs), show(rhs));
    check_precisions(op.precision_config())?;
    let dims = DotDimensions {
        lhs_contracting_dimensions: Dims::from_elem(lhs.len() as i64 - 1, 1),
        rhs_contracting_dimensions: Dims::from_elem(0, 1),
        ..Default::default()
    };
    Ok(shaped(op.lhs(), product_shape(lhs, rhs, &dims, &[])?))
}

fn contracted(op: DotGeneral<'_>) -> Result<TensorType, OpError> {
    check_precisions(op.precision_config())?; // C11
    Ok(shaped(op.lhs(), product_shape(op.lhs().shape(), op.rhs().shape(), &op.dot_dimension_numbers(), &[])?))
}

fn has_sound_algorithm(op: DotGeneral<'_>) -> Result<(), OpError> {
    let Some(algorithm) = op.algorithm() else { return Ok(()) };
    let is_default =
        op.precision_config().into_iter().flatten().all(|precision| precision == Precision::Default);
    ensure!(is_default, "cannot have an algorithm and a precision other than DEFAULT"); // C21
    let counts =
        [algorithm.lhs_component_count, algorithm.rhs_component_count, algorithm.num_primitive_operations];
    ensure!(counts.iter().all(|&count| count > 0), "needs an algorithm whose counts are above 0"); // C22 to C24
    let types = [algorithm.lhs_precision_type, algorithm.rhs_precision_type, algorithm.accumulation_type];
    ensure!(types.iter().all(|ty| ty.is_float()), "needs an algorithm whose types are floats");
    Ok(())
}

fn quantized_types_agree(op: DotGeneral<'_>) -> Result<(), OpError> {
    check_quantized_product([op.lhs(), op.rhs(), result_of(*op)])?; // C14, C17 to C20
    let Some(weights) = quantized(op.rhs()) else { return Ok(()) };
    ensure!(weights.zero_points.iter().all(|&zero| zero == 0), "needs zero points of 0 for 'rhs'"); // C15
    let contracted = op.dot_dimension_numbers().rhs_contracting_dimensions;
    let sums_scales = weights.axis.is_some_and(|axis| contracted.contains(&(axis as i64))); // C16
    ensure!(!sums_scales, "cannot contract the dimension along which 'rhs' is quantized");
    Ok(())
}

/// What an einsum calls a dimension.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// One that `...` stands for, with this many more after it.
    Elided(Reverse<usize>),
    Letter(char),
}

/// The labels of a term such as `a...b`, in which `...` stands for `elided` dimensions.
fn labels(term: &str, elided: usize) -> Option<Vec<Label>> {
    let (before, after, elided) =
        term.split_once("...").map_or((term, "", 0), |(before, after)| (before, after, elided));
    let letter = |letter: char| letter.is_ascii_alphabetic().then_some(Label::Letter(letter));
    let middle = (0..elided).rev().map(|later| Some(Label::Elided(Reverse(later))));
    before.chars().map(letter).chain(middle).chain(after.chars().map(letter)).collect()
}

fn summed_by_labels(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let config = op.read::<Str>("einsum_config").unwrap_or_default().replace(' ', "");
    let misfit = || op_error!("has the config \"{config}\", which does not fit its operands");
    let (terms, output) =
        config.split_once("->").map_or((&config[..], None), |(terms, output)| (terms, Some(output)));
    let operands = op.operands().tensors();
    if terms.split(',').count() != operands.len() {
        return Err(misfit());
    }
    // The size of each label, and how often it is used.
    let mut uses = BTreeMap::<Label, (i64, usize)>::new();
    for (term, shape) in terms.split(',').zip(operands.iter().map(TensorRef::shape)) {
        let labels = labels(term, (shape.len() + "...".len()).saturating_sub(term.len()));
        for (label, &size) in
            labels.filter(|labels| labels.len() == shape.len()).ok_or_else(misfit)?.into_iter().zip(shape)
        {
            let (known, count) = uses.get(&label).copied().unwrap_or((size, 0));
            uses.insert(label, (broadcast_size(known, size).ok_or_else(misfit)?, count + 1));
        }
    }
    let is_elided = |label: &Label| matches!(label, Label::Elided(_));
    let kept = match output {
        Some(term) => {
            labels(term, uses.keys().filter(|label| is_elided(label)).count()).ok_or_else(misfit)?
        }
        None => uses
            .iter()
            .filter(|(label, (_, count))| is_elided(label) || *count == 1)
            .map(|it| *it.0)
            .collect(),
    };
    let shape: Option<Dims> = kept.iter().map(|label| Some(uses.remove(label)?.0)).collect();
    Ok(shaped(operands.at(0), shape.ok_or_else(misfit)?))
}
