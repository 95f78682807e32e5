//! One side of a parting in a module of its own.

use hashbrown::HashMap;
use ttir_dialect::Mesh;
use ttir_dialect::prelude::*;
use ttir_golden::check::{Group, Move, Parting};
use ttir_golden::{Evaluator, element_type_of};
use ttir_ir::{Mapping, Module, TensorType, ValueId};

use super::isolation::{append, copy_symbols, start};
use crate::sharding::presharded;
use crate::{Builder, Result};

/// For each side of `parting`, a verified module whose `@main` takes its inputs and runs only that group of ops.
///
/// Where the second side has a value in another shape, the first gets the reshape or permute that bridges that.
pub fn isolate_parting(parting: &Parting<'_>, evaluator: &Evaluator) -> Result<[Module; 2]> {
    let [first, second] = &parting.groups;
    let has_shards = parting.inputs.iter().any(|shards| shards.len() > 1);
    let their_mesh = evaluator.mesh_of(second.function)?;
    let our_mesh = if has_shards { their_mesh } else { evaluator.mesh_of(first.function)? };
    Ok([isolate(parting, first, our_mesh, evaluator)?, isolate(parting, second, their_mesh, evaluator)?])
}

fn isolate(parting: &Parting<'_>, group: &Group<'_>, mesh: Mesh, evaluator: &Evaluator) -> Result<Module> {
    let (mut b, source) = (start(group.function, mesh, evaluator)?, group.function.context());
    let mut copies = HashMap::new();
    for (port, shards) in group.inputs.iter().zip(&parting.inputs) {
        let own = port.as_ref().map(|port| b.context_mut().import_type(source, port.value.type_id()));
        let given = TensorType::new(sizes(shards[0].shape()), element_type_of(shards[0].dtype()));
        let moves = port.as_ref().map_or(&[][..], |port| &port.moves);
        let ty = own.filter(|_| moves.is_empty()).unwrap_or_else(|| b.context_mut().tensor_type(&given));
        let argument = b.input(ty)?;
        if shards.len() > 1 {
            b.mark_last_input(|context, attributes| presharded(context, attributes, ty))?;
        }
        if let Some((port, own)) = port.as_ref().zip(own) {
            let value = moved(&mut b, argument, moves)?;
            b.module.set_type(value, own);
            copies.insert(port.number, value);
        }
    }
    copy_symbols(&mut b, group.members.iter().map(|member| member.op).collect())?;
    for member in &group.members {
        let mut mapping: Mapping =
            member.uses.iter().map(|(value, number)| (*value, copies[number])).collect();
        append(&mut b, member.op, &mut mapping)?;
        copies
            .extend(member.outputs.iter().filter_map(|&(value, number)| Some((number, mapping.get(value)?))));
    }
    let output = moved(&mut b, copies[&group.output.number], &group.output.moves)?;
    b.finish(&[output])?;
    Ok(b.into_module())
}

fn moved(b: &mut Builder, value: ValueId, moves: &[Move]) -> Result<ValueId> {
    moves.iter().try_fold(value, |value, change| match change {
        Move::Reshape(shape) => b.reshape(value, &sizes(shape)),
        Move::Permute(order) => b.permute(value, &sizes(order)),
    })
}

fn sizes(sizes: &[usize]) -> Vec<i64> {
    sizes.iter().map(|&size| size as i64).collect()
}
