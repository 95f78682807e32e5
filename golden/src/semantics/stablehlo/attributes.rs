//! Reads attributes and operands in the forms that formulas take.

use ttir_ir::{DenseElements, OpRef, Tensors};
use ttir_stablehlo::kinds::BoolArray;

use crate::formulas::{Comparison, Relation};
use crate::kernel::Window;
use crate::{Expr, Graph};

/// Dimensions or sizes that the verifier has found not to be negative.
pub(super) fn unsigned(values: &[i64]) -> Vec<usize> {
    values.iter().map(|&value| value as usize).collect()
}

pub(super) fn operands<'g>(g: &'g Graph, values: Tensors<'_>) -> Vec<Expr<'g>> {
    values.iter().map(|operand| g.operand(operand)).collect()
}

pub(super) fn operand_shape(op: OpRef<'_>, position: usize) -> Vec<usize> {
    unsigned(op.operands().tensors().at(position).shape())
}

/// Both dialects spell a comparison with the same words.
pub(super) fn comparison(direction: impl ToString, kind: Option<impl ToString>) -> Comparison {
    let relation = match &*direction.to_string() {
        "EQ" => Relation::Eq,
        "NE" => Relation::Ne,
        "LT" => Relation::Lt,
        "LE" => Relation::Le,
        "GT" => Relation::Gt,
        _ => Relation::Ge,
    };
    Comparison { relation, is_total: kind.is_some_and(|kind| kind.to_string() == "TOTALORDER") }
}

/// The attributes of a sliding window. Each may be missing or empty.
#[derive(Default)]
pub(super) struct Sliding<'a> {
    pub(super) strides: Option<&'a [i64]>,
    pub(super) input_dilations: Option<&'a [i64]>,
    pub(super) dilations: Option<&'a [i64]>,
    pub(super) padding: Option<DenseElements>,
}

impl Sliding<'_> {
    /// From the sizes of the input, of the window and of the output.
    pub(super) fn windows(&self, input: &[usize], taps: &[usize], output: &[usize]) -> Vec<Window> {
        let step = |steps: Option<&[i64]>, dim: usize| {
            steps.and_then(|steps| steps.get(dim)).map_or(1, |&it| it as usize)
        };
        let window = |dim: usize| Window {
            input: input[dim],
            output: output[dim],
            taps: taps.get(dim).copied().unwrap_or(1),
            stride: step(self.strides, dim),
            dilation: step(self.dilations, dim),
            input_dilation: step(self.input_dilations, dim),
            padding: self.padding.as_ref().filter(|it| !it.is_empty()).map_or(0, |it| it.i64_at(2 * dim)),
        };
        (0..input.len()).map(window).collect()
    }
}

/// The spatial dimensions along which a convolution mirrors its window.
pub(super) fn mirrored(op: OpRef<'_>) -> impl Iterator<Item = usize> {
    let flags = op.read::<BoolArray>("window_reversal").unwrap_or_default();
    flags.into_iter().enumerate().filter_map(|(dim, is_mirrored)| is_mirrored.then_some(dim))
}
