//! The scores of an attention that was spelled out: what goes into its softmax.

use ttir_ir::TensorRef;
use ttir_ir::rewrite::require;

use super::matching::*;
use super::product::{Product, before_transpose};
use crate::ops::*;

/// `scale * query @ key + mask`.
pub(super) struct Scores<'m> {
    pub(super) query: TensorRef<'m>,
    pub(super) key: Factor<'m>,
    pub(super) scale: f64,
    pub(super) mask: Option<TensorRef<'m>>,
}

impl<'m> Scores<'m> {
    pub(super) fn of(value: TensorRef<'m>) -> Option<Self> {
        let Some(sum) = made_by::<Add<'_>>(value) else { return Self::of_product(value) };
        either_order(*sum, |term, mask| {
            let scores =
                Self::of_product(term).filter(|it| it.mask.is_none() && term.shape() == value.shape())?;
            Some(Self { mask: Some(mask), ..scores })
        })
    }

    /// A mask may already have become the bias of the product.
    fn of_product(value: TensorRef<'m>) -> Option<Self> {
        let (value, outer) = unscaled(value);
        let product = Product::of(value.defining_op()?)?;
        (!product.left.is_transposed && (product.bias.is_none() || outer == 1.0)).then_some(())?;
        let ((query, left), (key, late)) = (unscaled(product.left.value), unscaled(product.right.value));
        let key = Factor { value: key, ..product.right };
        let key = before_transpose(key).unwrap_or(key);
        // A permute that also splits the heads off still transposes.
        require(
            key.is_transposed || key.value.producer::<Permute<'_>>().is_some(),
            "the key is not transposed",
        )?;
        let (source, early) = unscaled(key.value);
        let inner = left * late * early;
        require(outer == 1.0 || inner == 1.0, "both the product and one of its factors are scaled")?;
        let (key, scale) = (Factor { value: source, ..key }, outer * inner);
        (scale as f32).is_normal().then_some(Self { query, key, scale, mask: product.bias })
    }
}

/// `value` as a tensor and the number that multiplies it.
fn unscaled(value: TensorRef<'_>) -> (TensorRef<'_>, f64) {
    let scaled = value.defining_op().filter(|&op| dividend(op).is_some());
    match scaled.and_then(tensor_and_number) {
        Some((x, divisor)) if value.producer::<Div<'_>>().is_some() => (x, divisor.recip()),
        split => split.unwrap_or((value, 1.0)),
    }
}
