//! Every file of `examples/ops` goes through the builder: op by op, and in pieces.

use std::cell::Cell;
use std::collections::HashMap;

use ttir_builder::prelude::*;
use ttir_builder::{Piece, Split};
use ttir_golden::{Entry, Evaluator, Value};
use ttir_ir::dialects::Func;
use ttir_ir::text::{PrintOptions, print_op};
use ttir_ir::{BlockRef, Mapping, Module, OpBuilder, OpRef, RegionId, Traits, Type, ValueId, View};

use crate::examples::{arguments, expected_error, for_each_example};
use crate::support::{REGISTRY, close_on_each_device, load};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Copies one function through the named builder.
struct Rebuild<'a> {
    b: &'a mut Builder,
    copies: HashMap<ValueId, ValueId>,
    /// How many ops had their types inferred, less those that needed explicit ones.
    inferred_lead: &'a Cell<i32>,
}

impl Rebuild<'_> {
    fn function(&mut self, function: Func<'_>) -> Outcome {
        let body = function.body().unwrap();
        for argument in body.arguments() {
            let ty = self.b.context_mut().import_type(function.context(), argument.type_id());
            self.copies.insert(argument.id(), self.b.input(ty)?);
        }
        body.ops().filter(|op| !op.has(Traits::TERMINATOR)).try_for_each(|op| self.op(op))?;
        let results: Vec<_> =
            function.return_op().unwrap().operands().ids().map(|id| self.copies[&id]).collect();
        Ok(self.b.end_function(&results)?)
    }

    fn region(&mut self, block: BlockRef<'_>) -> Outcome<RegionId> {
        let (from, to) = (block.module().context(), self.b.context_mut());
        let types: Vec<Type> = block.arguments().type_ids().map(|ty| to.import_type(from, ty)).collect();
        self.copies.extend(block.arguments().ids().zip(self.b.start_region(&types)?));
        block.ops().try_for_each(|op| self.op(op))?;
        Ok(self.b.end_region()?)
    }

    fn op(&mut self, op: OpRef<'_>) -> Outcome {
        let (from, to) = (op.context(), self.b.context_mut());
        let entries =
            [op.properties(), op.attributes()].map(|dictionary| from.dict_entries(dictionary)).concat();
        let mut options = entries.iter().fold(Options::new(), |options, entry| {
            options.attr(from.str(entry.name).to_owned(), to.import_attr(from, entry.value))
        });
        let types: Vec<Type> = op.results().type_ids().map(|ty| to.import_type(from, ty)).collect();
        for block in op.regions().filter_map(|region| region.entry()) {
            options = options.region(self.region(block)?);
        }
        let groups: Vec<Vec<_>> =
            op.operand_groups().map(|group| group.ids().map(|id| self.copies[&id]).collect()).collect();
        let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();

        // An example may declare another element type or layout than the inferred one, or need a type.
        let mut scratch = self.b.module().clone();
        let trial = OpBuilder::new(&mut scratch, self.b.cursor_mut().point).build_named(
            op.name(),
            &groups,
            options.clone(),
        );
        let is_inferred =
            trial.is_ok_and(|trial| scratch.op(trial).results().type_ids().eq(types.iter().copied()));
        self.inferred_lead.update(|lead| lead + if is_inferred { 1 } else { -1 });
        if !is_inferred {
            options = options.outputs(types);
        }
        let copy = self.b.build_named(op.name(), &groups, options)?;
        self.copies.extend(op.results().ids().zip(self.b.module().op(copy).results().ids()));
        Ok(())
    }
}

/// The text of a function's ops. Its first line is left out, since only that holds an example's values.
fn body_text(function: OpRef<'_>) -> String {
    let mut options = PrintOptions::default();
    options.local_scope = true;
    print_op(function, &options).split_once('\n').unwrap().1.to_owned()
}

fn has_values(entry: &Entry<'_>) -> bool {
    entry.function().is_public() && expected_error(entry.function()).is_none()
}

fn check_goldens(b: &mut Builder, function: Func<'_>) -> Outcome {
    let (evaluator, inputs) = (Evaluator::default(), arguments(function)?);
    for (argument, input) in b.arguments().into_iter().zip(&inputs) {
        b.set_device_goldens(argument, &evaluator.fetch(input)?)?;
    }
    for (result, expected) in b.results().into_iter().zip(evaluator.run(function, inputs)?) {
        close_on_each_device(&b.device_goldens(result)?, &evaluator.fetch(&expected)?)?;
    }
    Ok(())
}

/// Nested modules may have different meshes, so each gets its own builder.
fn rebuild(module: &Module, inferred_lead: &Cell<i32>) -> Outcome {
    let mut entries = Entry::all(module);
    // Callees come first, since a call needs their types.
    entries.sort_by_key(|entry| (entry.function().parent().map(OpRef::id), entry.function().is_public()));
    let mut modules = entries.chunk_by(|a, b| a.function().parent() == b.function().parent());
    modules.try_for_each(|entries| rebuild_functions(entries, inferred_lead))
}

/// A builder with the mesh of `function`, and with the attributes and the other symbols of its module.
fn surroundings(function: Func<'_>) -> Outcome<Builder> {
    let (table, mut module) = (function.symbol_table().unwrap(), Module::new(&REGISTRY));
    let (root, end) = (module.root().id(), InsertPoint::End(module.body().id()));
    for entry in table.context().dict_entries(table.attributes()) {
        let copy = module.context_mut().import_attr(table.context(), entry.value);
        module.set_attr(root, table.context().str(entry.name), copy);
    }
    for (_, symbol) in table.symbols().filter(|(_, symbol)| symbol.regions().len() == 0) {
        let copy = module.import_op(symbol, &mut Mapping::new())?;
        module.insert_op(copy, end)?;
    }
    let first = module.create_function(end, "rebuilt", &[], &[])?;
    let end = InsertPoint::End(module.op(first).body().unwrap().id());
    OpBuilder::new(&mut module, end).return_(&[])?;
    let mesh = Evaluator::default().mesh_of(function.op())?;
    Ok(Builder::from_module(module, &[], Config::new().mesh(mesh))?)
}

fn rebuild_functions(entries: &[Entry<'_>], inferred_lead: &Cell<i32>) -> Outcome {
    let mut b = surroundings(entries[0].function())?;
    for entry in entries {
        let (function, copy) = (entry.function(), b.start_function(entry.function().sym_name())?);
        Rebuild { b: &mut b, copies: HashMap::new(), inferred_lead }.function(function)?;
        let text = body_text(b.verify()?.op(copy));
        if text != body_text(function.op()) {
            return Err(format!("@{} became\n{text}", entry.name()).into());
        }
        if has_values(entry) {
            check_goldens(&mut b, function).map_err(|why| format!("@{}: {why}", entry.name()))?;
        }
    }
    Ok(())
}

/// Reads a piece back from its text, and runs it alone.
fn check_piece(piece: &Piece, evaluator: &Evaluator) -> Outcome {
    let module = load("piece", &piece.module().to_string())?;
    let inputs = piece.inputs.iter().map(|shards| Value::per_device(shards).unwrap()).collect();
    let results = evaluator.run(Entry::all(&module)[0].function(), inputs)?;
    let results = results.iter().map(|result| evaluator.fetch(result)).collect::<Result<Vec<_>, _>>()?;
    if results == piece.outputs {
        Ok(())
    } else {
        Err(format!("{} does not reproduce", piece.file_stem()).into())
    }
}

fn split(module: &Module) -> Outcome {
    let evaluator = Evaluator::default();
    for entry in Entry::all(module).into_iter().filter(has_values) {
        let (function, inputs) = (entry.function(), arguments(entry.function())?);
        let expected = evaluator.run(function, inputs.clone())?;
        let mut computed = HashMap::new();
        for piece in Split::new(&evaluator, vec![(entry, inputs)]) {
            let piece = piece?;
            check_piece(&piece, &evaluator)?;
            let op = module.op(piece.source);
            computed.extend(
                op.results().iter().chain(op.written_operands()).map(|it| it.id()).zip(piece.outputs),
            );
        }
        for (result, expected) in function.return_op().unwrap().operands().iter().zip(expected) {
            let is_computed_here = result.defining_op().is_some_and(|op| op.name().starts_with("ttir."));
            match computed.get(&result.id()) {
                Some(actual) => close_on_each_device(actual, &evaluator.fetch(&expected)?)?,
                None if is_computed_here => return Err("a result has no piece".into()),
                None => {}
            }
        }
    }
    Ok(())
}

#[test]
fn each_example_is_rebuilt_with_the_same_text_and_goldens() {
    let inferred_lead = Cell::new(0);
    for_each_example(|module| rebuild(module, &inferred_lead).map_err(|why| why.to_string()));
    assert!(
        inferred_lead.get() > 0 || std::env::var("TTIR_EXAMPLE").is_ok(),
        "most types should be inferred"
    );
}

#[test]
fn each_example_splits_into_pieces_that_reproduce() {
    for_each_example(|module| split(module).map_err(|why| why.to_string()));
}
