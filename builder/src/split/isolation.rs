//! Copies an op into a module of its own, with all that it cannot do without.

use hashbrown::HashSet;
use ttir_dialect::Mesh;
use ttir_golden::{Callee, Evaluator, is_handle};
use ttir_ir::dialects::Func;
use ttir_ir::{Attr, Context, InsertPoint, Mapping, OpId, OpRef, SYMBOL_VISIBILITY, ValueId, ValueRef};

use crate::captures::captured;
use crate::sharding::presharded;
use crate::{Builder, Config, Result};

/// A finished builder with a copy of `op`, which takes `operands` and returns its results and `written`.
///
/// Each of `marks` gives one of the operands, and passes its own on unchanged. It is copied too.
pub(super) fn isolate(
    op: OpRef<'_>,
    operands: &[ValueId],
    written: &[ValueId],
    marks: &[OpRef<'_>],
    evaluator: &Evaluator,
) -> Result<Builder> {
    let (source, mesh) = (op.module(), evaluator.mesh_of(op)?);
    let mut b = start(op, mesh, evaluator)?;

    let mut arguments = Mapping::new();
    for &operand in operands {
        let ty = b.context_mut().import_type(source.context(), source.value(operand).type_id());
        arguments.insert(operand, b.input(ty)?);
        if mesh != Mesh::SINGLE {
            b.mark_last_input(|context, attributes| presharded(context, attributes, ty))?;
        }
    }
    for &mark in marks {
        let argument = arguments.get(mark.result(0).id()).expect("a mark gives an operand");
        let copy = append(&mut b, mark, &mut Mapping::from_iter([(mark.operand(0).id(), argument)]))?;
        arguments.insert(mark.result(0).id(), b.module.op(copy).result(0).id());
    }

    // A region needs its constants as constants, even one that is an operand too.
    let handles = op.operands().iter().filter(|&operand| is_opened(operand));
    let (constants, mut mapping) =
        (sources(handles.chain(captured(op.regions())).collect()), arguments.clone());
    for &constant in &constants {
        append(&mut b, constant, &mut mapping)?;
    }
    copy_symbols(&mut b, [&[op], marks, &constants].concat())?;
    let copy = append(&mut b, op, &mut mapping)?;
    for (position, operand) in op.operands().ids().enumerate() {
        if let Some(argument) = arguments.get(operand) {
            b.module.set_operand(copy, position, argument);
        }
    }
    b.goldens.note_op(b.module.op(copy));
    let results = b.module.op(copy).results().ids().chain(written.iter().filter_map(|&it| arguments.get(it)));
    b.finish(&results.collect::<Vec<_>>())?;
    Ok(b)
}

/// Whether `value` is a device or a semaphore that a piece can open for itself, and so need not take.
pub(super) fn is_opened(value: ValueRef<'_>) -> bool {
    let is_plain = |op: OpRef<'_>| {
        Callee::of(op).is_none()
            && op.operands().iter().all(|it| it.defining_op().is_some_and(|op| op.operands().is_empty()))
    };
    is_handle(value) && value.defining_op().is_some_and(is_plain)
}

/// An empty builder for copies of the ops at or in `op`.
pub(super) fn start(op: OpRef<'_>, mesh: Mesh, evaluator: &Evaluator) -> Result<Builder> {
    let config = Config::new().registry(op.module().registry()).evaluator(evaluator.clone());
    let mut b = Builder::with_config(config)?;
    copy_mesh(&mut b, op, mesh);
    Ok(b)
}

impl Builder {
    /// Changes the attributes of the input that was just added.
    pub(super) fn mark_last_input(
        &mut self,
        mark: impl FnOnce(&mut Context, Attr) -> Result<Attr>,
    ) -> Result<()> {
        let attributes = self.new_arguments.get_mut(&self.function).and_then(|all| all.last_mut());
        let attributes = attributes.expect("an input was just added");
        *attributes = mark(self.module.context_mut(), *attributes)?;
        Ok(())
    }
}

pub(super) fn append(b: &mut Builder, op: OpRef<'_>, mapping: &mut Mapping) -> Result<OpId> {
    let copy = b.module.import_op(op, mapping)?;
    b.module.insert_op(copy, b.cursor.point)?;
    Ok(copy)
}

fn copy_mesh(b: &mut Builder, op: OpRef<'_>, mesh: Mesh) {
    let (source, root) = (op.context(), b.module.root().id());
    // The declaration itself is copied, since it names the mesh.
    let declarers = op.self_and_ancestors().filter(|&op| matches!(Mesh::declared_for(op), Ok(Some(_))));
    match declarers.last().and_then(|op| op.attr(Mesh::ATTRIBUTE)) {
        Some(declaration) => {
            let copy = b.context_mut().import_attr(source, declaration);
            b.module.set_attr(root, Mesh::ATTRIBUTE, copy);
        }
        None if mesh != Mesh::SINGLE => mesh.declare(&mut b.module, root),
        None => {}
    }
    // A module's numbers say which of the devices are replicas.
    let attributes = op.symbol_table().filter(|_| mesh != Mesh::SINGLE).map(OpRef::attributes);
    for entry in attributes.into_iter().flat_map(|attributes| source.dict_entries(attributes)) {
        if source.as_int(entry.value).is_some() {
            let copy = b.context_mut().import_attr(source, entry.value);
            b.module.set_attr(root, source.str(entry.name), copy);
        }
    }
}

/// The ops from which `values` are computed, each after those that it needs.
fn sources(values: Vec<ValueRef<'_>>) -> Vec<OpRef<'_>> {
    let mut pending: Vec<_> =
        values.into_iter().filter_map(ValueRef::defining_op).map(|op| (op, false)).collect();
    let (mut seen, mut order) = (HashSet::new(), Vec::new());
    while let Some((op, is_ready)) = pending.pop() {
        if is_ready {
            order.push(op);
        } else if seen.insert(op.id()) {
            pending.push((op, true));
            let needed = op.operands().iter().chain(captured(op.regions()));
            pending.extend(needed.filter_map(ValueRef::defining_op).map(|op| (op, false)));
        }
    }
    order
}

/// Copies the functions and other symbols that `users` name, and those that these name.
pub(super) fn copy_symbols(b: &mut Builder, mut users: Vec<OpRef<'_>>) -> Result<()> {
    let mut seen = HashSet::new();
    while let Some(user) = users.pop() {
        let named =
            user.walk().flat_map(OpRef::referenced_symbols).filter_map(|name| user.lookup_symbol(name));
        for symbol in named.filter(|symbol| seen.insert(symbol.id())) {
            let copy = b.module.import_op(symbol, &mut Mapping::new())?;
            if symbol.is::<Func<'_>>() {
                let private = b.context_mut().string_attr("private");
                b.module.set_attr(copy, SYMBOL_VISIBILITY, private);
                b.module.insert_op(copy, InsertPoint::After(b.function))?;
            } else {
                b.module.insert_op(copy, InsertPoint::Before(b.function))?;
            }
            users.push(symbol);
        }
    }
    Ok(())
}
