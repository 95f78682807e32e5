//! Regions that have shardings of their own.

use ttir_ir::kinds::*;
use ttir_ir::{Dims, OpError, TensorType, Type, bail, ensure, ops};

use super::kinds::*;
use super::mesh::ensure_disjoint;
use super::sharding::manual_axes;
use crate::regions::Body;
use crate::rules::Rules;
use crate::shapes::part_size;

ops! {
    /// Builders of Shardy's regions.
    pub trait ComputationOps in "sdy" on crate::Sdy;

    /// Runs its region on every device. The region takes that device's parts along `manual_axes`, and the results are
    /// joined from the parts that it gives.
    ManualComputation = manual_computation(tensors: variadic_any) -> (results: variadic_any) {
        in_shardings: ShardingPerValue, out_shardings: ShardingPerValue, manual_axes: ManualAxes,
    } [SINGLE_BLOCK | ISOLATED_FROM_ABOVE] => region("body"), check_symbols(works_on_parts),
        format("`(` $tensors `)` `in_shardings` `` `=` `` bare($in_shardings)
                `out_shardings` `` `=` `` bare($out_shardings) `manual_axes` `` `=` `` $manual_axes
                with-arguments($body) attr-dict `:` functional-type(operands, results)");
    /// The results of its region, which takes the inputs. It stands for a call whose function is written in place.
    NamedComputation = named_computation(inputs: variadic_any) -> (results: variadic_any) {
        computation_name as "name": Str, in_shardings: Option<ShardingPerValue>, out_shardings: Option<ShardingPerValue>,
    } [SINGLE_BLOCK | ISOLATED_FROM_ABOVE] => region("body"), gives(body_results), check_symbols(shardings_fit),
        format("`<` $name `>` `` `(` $inputs `)` (`in_shardings` `` `=` `` bare($in_shardings)^)?
                (`out_shardings` `` `=` `` bare($out_shardings)^)?
                with-arguments($body) attr-dict `:` functional-type(operands, results)");
    /// Ends a region, and gives its results.
    Return = return_ as "return" (values: variadic_any) -> () {} [PURE | TERMINATOR]
        => format("attr-dict ($values^ `:` type($values))?");
}

fn works_on_parts(op: ManualComputation<'_>) -> Result<(), OpError> {
    let (inputs, outputs, manual) = (op.in_shardings(), op.out_shardings(), op.manual_axes().names);
    let meshes =
        [inputs.check(*op, "operands", op.operands())?, outputs.check(*op, "results", op.results())?]
            .concat();
    // A mesh without axes or devices is a placeholder for the one that the other shardings have.
    let mut real = meshes.iter().filter(|mesh| !mesh.axes.is_empty() || !mesh.device_ids.is_empty());
    let mesh = real.next().or(meshes.first());
    ensure!(real.all(|other| Some(other) == mesh), "needs one mesh for all its shardings");
    let whole_axes: Vec<_> =
        manual.iter().map(|name| AxisRef { name: name.clone(), sub_axis: None }).collect();
    mesh.map_or(Ok(()), |mesh| ensure_disjoint(mesh, &whole_axes))?;
    if let Some(name) =
        op.self_and_ancestors().skip(1).flat_map(manual_axes).find(|name| manual.contains(name))
    {
        bail!("makes the axis \"{name}\" manual, as a computation around it has done");
    }

    let body = Body::of(*op, 0, "a body")?;
    let sides = [
        ("argument", op.operands(), body.arguments, &inputs),
        ("result", op.results(), body.results, &outputs),
    ];
    for (noun, wholes, parts, shardings) in sides {
        body.ensure_count(noun, parts, wholes.len())?;
        for (index, ((whole, part), sharding)) in
            wholes.iter().zip(parts).zip(&shardings.shardings).enumerate()
        {
            let Some((ty, mesh)) = whole.tensor_type().zip(mesh) else {
                ensure!(
                    whole.type_id() == part.type_id(),
                    "needs a body whose {noun} {index} has the type of its own"
                );
                continue;
            };
            let wanted = part_type(ty, sharding, mesh, &manual)?;
            if !part
                .tensor_type()
                .is_some_and(|ty| ty.shape() == wanted.shape() && ty.element() == wanted.element())
            {
                return Err(body.misfit(noun, index, part, &wanted.to_string()));
            }
        }
    }
    Ok(())
}

/// The type of one device's part of `whole`, which only the `manual` axes of `sharding` cut.
fn part_type(
    whole: &TensorType,
    sharding: &Sharding,
    mesh: &Mesh,
    manual: &[String],
) -> Result<TensorType, OpError> {
    let is_manual = |axis: &&AxisRef| manual.contains(&axis.name);
    let mut shape = Dims::from(whole.shape());
    for (size, dim) in shape.iter_mut().zip(&sharding.dims) {
        let are_first = !dim.axes.iter().skip_while(is_manual).any(|axis| is_manual(&axis));
        ensure!(are_first, "needs the manual axes of a dimension before its other axes");
        *size = part_size(*size, mesh.size_of(dim.axes.iter().filter(is_manual))?)?;
    }
    Ok(whole.with_shape(shape))
}

fn body_results(op: NamedComputation<'_>) -> Result<Vec<Type>, OpError> {
    let body = Body::of(*op, 0, "a body")?;
    body.ensure_takes(op.inputs().type_ids())?;
    Ok(body.results.type_ids().collect())
}

fn shardings_fit(op: NamedComputation<'_>) -> Result<(), OpError> {
    op.in_shardings().map(|all| all.check(*op, "operands", op.operands())).transpose()?;
    op.out_shardings().map(|all| all.check(*op, "results", op.results())).transpose().map(drop)
}
