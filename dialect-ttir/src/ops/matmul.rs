//! Matrix products.

use ttir_ir::{Dims, OpError, OpRef, TensorRef, TensorType, ensure, kinds::*, ops};

use crate::shapes::{broadcast, forward_axes};

ops! {
    /// Builders of matrix products.
    pub trait MatmulOps in "ttir";

    /// The product of the matrices in the last two dimensions of `a` and `b`, each transposed first if its
    /// attribute says so. The other dimensions broadcast. A vector is never transposed: it is a row on the
    /// left or a column on the right, and adds no dimension, but two vectors give shape `[1]`.
    Matmul = matmul(a, b) { transpose_a: Bool = false, transpose_b: Bool = false } [PURE] => shape(multiplied);
    /// The `matmul` of `a` and `b`, plus `bias`, which broadcasts against it. The result is rounded once.
    Linear = linear(a, b, bias: optional) { transpose_a: Bool = false, transpose_b: Bool = false } [PURE]
        => shape(biased);
    /// Sums of products over the contracted dimensions, for each position of the batch dimensions. The two
    /// sides' lists pair up in order. The result has the batch dimensions, then the others that are left of
    /// `lhs`, then those of `rhs`.
    DotGeneral = dot_general(lhs, rhs) {
        batch_dims_lhs: I64Array, contract_dims_lhs: I64Array, batch_dims_rhs: I64Array, contract_dims_rhs: I64Array,
    } [] => shape(contracted);
}

/// An operand of a [`Matmul`] or a [`Linear`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Factor<'m> {
    /// The tensor.
    pub value: TensorRef<'m>,
    /// Whether its last two dimensions are swapped first, which those of a vector never are.
    pub is_transposed: bool,
}

impl<'m> Factor<'m> {
    /// The left and the right factor of a [`Matmul`] or a [`Linear`].
    pub fn both(op: OpRef<'m>) -> [Self; 2] {
        [(0, "transpose_a"), (1, "transpose_b")].map(|(index, flag)| {
            let value = op.operands().tensors().at(index);
            Self { value, is_transposed: value.ty().rank() > 1 && op.read::<Bool>(flag) == Some(true) }
        })
    }

    /// Its shape once it is transposed.
    pub(crate) fn shape(self) -> Dims {
        let mut shape = Dims::from(self.value.shape());
        if self.is_transposed {
            shape.swap(self.value.ty().rank() - 2, self.value.ty().rank() - 1);
        }
        shape
    }
}

/// The shape of the product of a [`Matmul`] or a [`Linear`], before any bias.
pub fn product_shape(op: OpRef<'_>) -> Result<Dims, OpError> {
    let [a, b] = Factor::both(op).map(Factor::shape);
    ensure!(!a.is_empty() && !b.is_empty(), "cannot multiply a tensor of rank 0");
    let [(a_batch, a_matrix), (b_batch, b_matrix)] =
        [&a, &b].map(|shape| shape.split_at(shape.len().saturating_sub(2)));
    let (rows, columns) = (&a_matrix[..a_matrix.len() - 1], &b_matrix[1..]);
    ensure!(a_matrix[rows.len()] == b_matrix[0], "cannot multiply {a:?} by {b:?}: the inner sizes differ");
    let mut shape = broadcast(a_batch, b_batch)?;
    shape.extend(rows.iter().chain(columns).copied());
    Ok(if shape.is_empty() { Dims::from_elem(1, 1) } else { shape })
}

fn multiplied(op: Matmul<'_>) -> Result<TensorType, OpError> {
    Ok(op.a().ty().with_shape(product_shape(*op)?))
}

fn biased(op: Linear<'_>) -> Result<TensorType, OpError> {
    let product = product_shape(*op)?;
    let bias = op.bias().map_or(&[1][..], |bias| bias.shape());
    ensure!(!bias.is_empty(), "cannot add a bias of rank 0");
    Ok(op.a().ty().with_shape(broadcast(&product, bias)?))
}

/// The parts that the dimensions of one operand of a [`DotGeneral`] play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DotDims {
    /// Those that both sides and the result have, as listed.
    pub batch: Vec<usize>,
    /// Those that only this side and the result have, in ascending order.
    pub free: Vec<usize>,
    /// Those that are summed over, as listed.
    pub contracted: Vec<usize>,
}

impl DotDims {
    fn new(operand: &TensorType, batch: &[i64], contracted: &[i64]) -> Result<Self, OpError> {
        let mut listed = forward_axes(&[batch, contracted].concat(), operand.rank())?;
        let (batch, contracted) = (listed[..batch.len()].into(), listed[batch.len()..].into());
        listed.sort_unstable();
        let free = (0..operand.rank()).filter(|dim| listed.binary_search(dim).is_err()).collect();
        Ok(Self { batch, free, contracted })
    }
}

impl DotGeneral<'_> {
    /// The dimensions of `lhs` and of `rhs`, by their parts.
    pub fn dims(self) -> Result<[DotDims; 2], OpError> {
        Ok([
            DotDims::new(self.lhs().ty(), self.batch_dims_lhs(), self.contract_dims_lhs())?,
            DotDims::new(self.rhs().ty(), self.batch_dims_rhs(), self.contract_dims_rhs())?,
        ])
    }
}

fn contracted(op: DotGeneral<'_>) -> Result<TensorType, OpError> {
    let (lhs, rhs, [left, right]) = (op.lhs().ty(), op.rhs().ty(), op.dims()?);
    let sizes =
        |operand: &TensorType, dims: &[usize]| dims.iter().map(|&dim| operand.dim(dim)).collect::<Dims>();
    for (part, left, right) in
        [("batch", &left.batch, &right.batch), ("contracted", &left.contracted, &right.contracted)]
    {
        let (left, right) = (sizes(lhs, left), sizes(rhs, right));
        ensure!(left == right, "needs {part} dimensions of equal sizes, but has {left:?} and {right:?}");
    }
    Ok(lhs.with_shape(
        [sizes(lhs, &left.batch), sizes(lhs, &left.free), sizes(rhs, &right.free)].into_iter().flatten(),
    ))
}
