//! Products that share their left factor, as the projections to queries, keys and values do.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{OpError, OpId, OpRef, TensorRef, Traits, ValueId, ValueRef};

use super::matching::output;
use super::product::{Product, columns_dim};
use super::reuse::{Template, ensure_unwritten};
use crate::passes::support::{MAX_LOOK_THROUGH, copy_op, slice_along};
use crate::prelude::*;

/// Joining two products saves less than the slices cost.
const MIN_PRODUCTS: usize = 3;
/// How many users of a factor are considered. The limit keeps the pass linear.
const MAX_USERS: usize = 64;
/// A wider bias does not fit the memory of one core.
const MAX_COLUMNS: i64 = 1 << 18;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(join_products)
}

/// x @ a, x @ b and x @ c are slices of x @ concat(c, b, a).
fn join_products(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let first = Product::of_matmul(op)?;
    let users = first.left.value.users().take(MAX_USERS);
    let mut members: Vec<_> = users.filter_map(|user| Member::of(Product::of_matmul(user)?, first)).collect();
    let place = |member: &Member| op.module().op(member.op);
    members.sort_by(|a, b| place(a).is_before(place(b)).cmp(&place(b).is_before(place(a))));
    members.dedup_by_key(|member| member.op);
    let columns = members.iter().try_fold(0_i64, |sum, member| sum.checked_add(member.columns))?;
    (members.len() >= MIN_PRODUCTS && members.last()?.op == op.id() && columns <= MAX_COLUMNS)
        .then_some(())?;

    let (joined, x, weight_dim) = (Template::of(op), first.left.value.id(), columns_dim(first.right)?);
    let last_dim = output(op).ty().rank() - 1;
    Some(move |b: &mut Rewriter<'_>| -> Result<(), OpError> {
        members.iter().try_for_each(|member| ensure_unwritten(b, &member.values))?;
        let mut operands = vec![x, join(b, members.iter().map(|member| &member.weight), weight_dim as i64)?];
        if members[0].bias.is_some() {
            operands.push(join(b, members.iter().flat_map(|member| &member.bias), -1)?);
        }
        let whole = joined.build(b, &operands)?;
        let (mut parts, mut begin) = (Vec::new(), 0);
        for member in &members {
            parts.push(slice_along(b, whole, last_dim, [begin, begin + member.columns, 1])?);
            begin += member.columns;
        }
        members.iter().zip(parts).try_for_each(|(member, part)| b.replace_op(member.op, &[part]))
    })
}

fn join<'a>(
    b: &mut Rewriter<'_>,
    parts: impl Iterator<Item = &'a Early>,
    dim: i64,
) -> Result<ValueId, OpError> {
    let parts: Vec<_> = parts.map(|part| part.build(b)).collect::<Result<_, _>>()?;
    b.concat(&parts, dim)
}

/// A product that can be computed as part of an earlier one.
struct Member {
    op: OpId,
    /// Its operands and its result.
    values: Vec<ValueId>,
    columns: i64,
    weight: Early,
    bias: Option<Early>,
}

impl Member {
    fn of(product: Product<'_>, first: Product<'_>) -> Option<Self> {
        let (op, weight) = (product.op, product.right.value);
        let is_alike = op.name_id() == first.op.name_id()
            && op.block() == first.op.block()
            && (op.properties(), op.attributes()) == (first.op.properties(), first.op.attributes())
            && product.left.value.id() == first.left.value.id()
            && product.bias.map(|it| it.ty().rank()) == first.bias.map(|it| it.ty().rank());
        let batch =
            |weight: TensorRef<'_>| weight.shape().split_last_chunk::<2>().map(|(batch, _)| batch.to_vec());
        (is_alike && batch(weight)? == batch(first.right.value)? && !op.is_before(first.op)).then_some(())?;
        let columns = weight.shape()[columns_dim(product.right)?];
        let bias = match product.bias {
            Some(bias)
                if bias.shape().last() == Some(&columns) && bias.ty().element_count() == Some(columns) =>
            {
                Some(Early::of(bias, first.op)?)
            }
            Some(_) => return None,
            None => None,
        };
        let values = op.operands().ids().chain(op.results().ids()).collect();
        Some(Self { op: op.id(), values, columns, weight: Early::of(weight, first.op)?, bias })
    }
}

/// How to have a value at an earlier place: by applying copies of `steps` to `source`, last one first.
struct Early {
    source: ValueId,
    steps: Vec<OpId>,
}

impl Early {
    fn of(value: TensorRef<'_>, place: OpRef<'_>) -> Option<Self> {
        let is_late = |op: &OpRef<'_>| op.block() == place.block() && !op.is_before(place);
        let (mut source, mut steps): (ValueRef<'_>, _) = (*value, Vec::new());
        while let Some(step) = source.defining_op().filter(is_late) {
            let is_unary = step.has(Traits::PURE)
                && step.regions().len() == 0
                && step.operands().len() == 1
                && step.results().len() == 1;
            (is_unary && steps.len() < MAX_LOOK_THROUGH).then_some(())?;
            steps.push(step.id());
            source = step.operand(0);
        }
        Some(Self { source: source.id(), steps })
    }

    fn build(&self, b: &mut Rewriter<'_>) -> Result<ValueId, OpError> {
        ensure_unwritten(b, &[self.source])?;
        self.steps.iter().rev().try_fold(self.source, |value, &step| {
            let ty = b.module().op(step).result(0).type_id();
            copy_op(b, step, &[value], ty)
        })
    }
}
