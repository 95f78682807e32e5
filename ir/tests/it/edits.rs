use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use ttir_ir::*;

use crate::fixture::*;

const GROUPS: [&str; 3] = ["first", "second", "third"];

#[derive(Clone, Debug)]
enum Edit {
    Create { groups: [Vec<Index>; 3], before: Index },
    Move { op: Index, after: Index },
    Erase { op: Index },
    Replace { old: Index, new: Index },
    Append { op: Index, group: usize, value: Index },
    Insert { op: Index, group: usize, position: Index, values: Vec<Index> },
    Remove { op: Index, group: usize, ends: [Index; 2] },
    Refill { op: Index, group: usize, values: Vec<Index> },
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let (index, group) = (any::<Index>, || 0..GROUPS.len());
    let list = || prop::collection::vec(index(), 0..4);
    let edit = prop_oneof![
        ([list(), list(), list()], index()).prop_map(|(groups, before)| Edit::Create { groups, before }),
        (index(), index()).prop_map(|(op, after)| Edit::Move { op, after }),
        index().prop_map(|op| Edit::Erase { op }),
        (index(), index()).prop_map(|(old, new)| Edit::Replace { old, new }),
        (index(), group(), index()).prop_map(|(op, group, value)| Edit::Append { op, group, value }),
        (index(), group(), index(), list()).prop_map(|(op, group, position, values)| Edit::Insert {
            op,
            group,
            position,
            values
        }),
        (index(), group(), [index(), index()]).prop_map(|(op, group, ends)| Edit::Remove { op, group, ends }),
        (index(), group(), list()).prop_map(|(op, group, values)| Edit::Refill { op, group, values }),
    ];
    prop::collection::vec(edit, 1..80)
}

/// An op as plain lists, which the module must agree with.
struct ModelOp {
    id: OpId,
    result: ValueId,
    groups: [Vec<ValueId>; 3],
}

struct Model {
    fixture: Fixture,
    ops: Vec<ModelOp>,
}

impl Model {
    fn values(&self) -> Vec<ValueId> {
        self.ops.iter().map(|op| op.result).chain([self.fixture.x, self.fixture.y]).collect()
    }

    fn apply(&mut self, edit: Edit) {
        let values = self.values();
        let pick = |indices: Vec<Index>| indices.iter().map(|index| *index.get(&values)).collect::<Vec<_>>();
        let (ops, module) = (&mut self.ops, &mut self.fixture.module);
        match edit {
            Edit::Create { groups, before } => {
                let (groups, position) = (groups.map(pick), before.index(ops.len() + 1));
                let point = InsertPoint::Before(ops.get(position).map_or(self.fixture.end, |op| op.id));
                let result =
                    OpBuilder::new(module, point).groups(&groups[0], &groups[1], &groups[2]).unwrap();
                let id = module.value(result).defining_op().unwrap().id();
                ops.insert(position, ModelOp { id, result, groups });
            }
            _ if ops.is_empty() => {}
            Edit::Move { op, after } => {
                let (from, anchor) = (op.index(ops.len()), after.index(ops.len()));
                module.insert_op(ops[from].id, InsertPoint::After(ops[anchor].id)).unwrap();
                let moved = ops.remove(from);
                ops.insert(if anchor < from { anchor + 1 } else { anchor }, moved);
            }
            Edit::Erase { op } => {
                let ModelOp { id, result, .. } = *op.get(ops);
                let is_used = ops.iter().any(|user| user.id != id && user.groups.concat().contains(&result));
                assert_eq!(module.erase_op(id).is_err(), is_used);
                assert_eq!((module.is_live(id), module.is_value_live(result)), (is_used, is_used));
                ops.retain(|op| op.id != id || is_used);
            }
            Edit::Replace { old, new } => {
                let (old, new) = (*old.get(&values), *new.get(&values));
                module.replace_all_uses(old, new);
                let operands = ops.iter_mut().flat_map(|op| op.groups.iter_mut().flatten());
                operands.filter(|value| **value == old).for_each(|value| *value = new);
            }
            Edit::Append { op, group, value } => {
                let (op, value) = (op.get_mut(ops), *value.get(&values));
                module.append_operand(op.id, GROUPS[group], value).unwrap();
                op.groups[group].push(value);
            }
            Edit::Insert { op, group, position, values } => {
                let (op, values) = (op.get_mut(ops), pick(values));
                let position = position.index(op.groups[group].len() + 1);
                module.insert_operands(op.id, GROUPS[group], position, &values).unwrap();
                op.groups[group].splice(position..position, values);
            }
            Edit::Remove { op, group, ends } => {
                let op = op.get_mut(ops);
                let [a, b] = ends.map(|end| end.index(op.groups[group].len() + 1));
                module.erase_operands(op.id, GROUPS[group], a.min(b)..a.max(b)).unwrap();
                op.groups[group].drain(a.min(b)..a.max(b));
            }
            Edit::Refill { op, group, values } => {
                let op = op.get_mut(ops);
                op.groups[group] = pick(values);
                module.replace_operands(op.id, GROUPS[group], &op.groups[group]).unwrap();
            }
        }
    }

    fn assert_consistent(&self) {
        let module = &self.fixture.module;
        let block = module.block(self.fixture.block);
        let order = self.ops.iter().map(|op| op.id).chain([self.fixture.end]);
        assert!(block.ops().map(OpRef::id).eq(order.clone()));
        assert!(block.ops_reversed().map(OpRef::id).eq(order.rev()));
        assert_is_numbered_in_order(block);

        let mut expected_uses: HashMap<ValueId, Vec<(OpId, usize)>> = HashMap::new();
        for op in &self.ops {
            let actual = module.op(op.id);
            assert_eq!(actual.operand_groups().map(Values::to_vec).collect::<Vec<_>>(), op.groups);
            assert_eq!(segments(actual), op.groups.each_ref().map(|group| group.len() as i64));
            for (index, value) in op.groups.concat().into_iter().enumerate() {
                expected_uses.entry(value).or_default().push((op.id, index));
            }
        }
        for value in self.values() {
            let mut uses: Vec<_> =
                module.value(value).uses().map(|it| (it.user().id(), it.operand_index())).collect();
            let mut expected = expected_uses.remove(&value).unwrap_or_default();
            uses.sort_unstable();
            expected.sort_unstable();
            assert_eq!(uses, expected);
        }
    }
}

fn assert_is_numbered_in_order(block: BlockRef<'_>) {
    assert!(block.ops().zip(block.ops().skip(1)).all(|(a, b)| a.is_before(b) && !b.is_before(a)));
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_edits_keep_use_lists_and_segments_consistent(edits in edits()) {
        let mut model = Model { fixture: Fixture::new(), ops: Vec::new() };
        for edit in edits {
            model.apply(edit);
            model.assert_consistent();
        }
    }
}

#[test]
fn order_survives_many_insertions_at_one_place() {
    let mut f = Fixture::new();
    let name = f.module.context_mut().name("my.op");
    for step in 0..3000 {
        let op = f.module.create_op(OpState::new(name));
        let point = if step % 2 == 0 { InsertPoint::Start(f.block) } else { InsertPoint::Before(f.end) };
        f.module.insert_op(op, point).unwrap();
    }
    assert_is_numbered_in_order(f.module.block(f.block));
}

#[test]
#[should_panic(expected = "has been erased")]
fn a_stale_handle_is_caught() {
    let mut f = Fixture::new();
    f.module.erase_op(f.function).unwrap();
    f.module.value(f.x);
}

#[test]
fn an_op_cannot_move_into_itself() {
    let mut f = Fixture::new();
    assert_eq!(f.module.insert_op(f.function, InsertPoint::Before(f.end)), Err(EditError::Cycle));
    assert_eq!(f.module.erase_op(f.module.root().id()), Err(EditError::Root));
}

#[test]
fn only_unused_arguments_can_be_erased() {
    let mut f = Fixture::new();
    let (x, y) = (f.x, f.y);
    f.builder().round(y, 0).unwrap();
    assert!(f.module.erase_arguments(f.block, |index| index > 0).is_err());
    assert!(f.module.is_value_live(x));
    f.module.erase_arguments(f.block, |index| index < 2).unwrap();
    assert_eq!((f.module.is_value_live(x), f.module.value(y).argument_index()), (false, Some(0)));
}

#[test]
fn a_copy_in_another_module_has_its_own_types_and_attributes() {
    let mut f = Fixture::new();
    let vector = f.vector;
    let (low, _) = f.builder().halves(vector).unwrap();
    let rounded = f.builder().with(Options::new().attr("mode", "down").loc("r")).round(low, 7).unwrap();

    let mut other = Module::new(f.module.registry());
    other.context_mut().string_attr("shifts every later handle");
    let mut mapping = Mapping::new();
    assert!(matches!(other.import_op(f.producer(rounded), &mut mapping), Err(EditError::Unmapped { .. })));
    let copy = other.import_op(f.module.op(f.function), &mut mapping).unwrap();
    other.insert_op(copy, InsertPoint::End(other.body().id())).unwrap();

    other.verify().unwrap();
    let round: Round<'_> = other.value(mapping.get(rounded).unwrap()).producer().unwrap();
    assert_eq!((round.digits(), round.mode(), round.input().ty()), (7, Rounding::Down, &floats(&[3])));
    assert_eq!(other.context().loc_name(round.loc()), Some("r"));
}

#[test]
fn a_copy_refers_to_its_own_later_values() {
    let mut f = Fixture::new();
    let x = f.x;
    let late = f.builder().round(x, 0).unwrap();
    let start = Options::new().at(InsertPoint::Start(f.block));
    let early = f.builder().with(start).round(late, 0).unwrap();
    let mut mapping = Mapping::new();
    f.module.clone_op(f.function, &mut mapping);
    assert_eq!(Some(f.producer(mapping.get(early).unwrap()).operand(0).id()), mapping.get(late));
    assert!(f.module.value(late).has_one_use());
}

#[test]
fn deep_nesting_needs_no_stack() {
    const DEPTH: usize = 20_000;
    let mut f = Fixture::new();
    let name = f.module.context_mut().name("my.nest");
    let mut outer = f.module.create_op(OpState::new(name));
    for _ in 0..DEPTH {
        let (region, block) = f.module.create_region_with_block(&[]);
        f.module.insert_op(outer, InsertPoint::End(block)).unwrap();
        let (mut state, operands, regions) = (OpState::new(name), [f.x], [region]);
        (state.operands, state.regions) = (&operands, &regions);
        outer = f.module.create_op(state);
    }
    let copy = f.module.clone_op(outer, &mut Mapping::new());
    f.module.insert_op(copy, InsertPoint::Before(f.end)).unwrap();
    f.module.erase_op(outer).unwrap();
    f.module.verify().unwrap();
    assert_eq!(f.module.value(f.x).uses().count(), DEPTH);
}

#[test]
fn a_module_can_be_shared_between_threads() {
    let module = Fixture::new().module;
    let copy = module.clone();
    let count = |module: &Module| module.root().walk().count();
    let counts = std::thread::scope(|scope| {
        [scope.spawn(|| count(&module)), scope.spawn(move || count(&copy))]
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(counts, [3, 3]);
}

#[test]
fn a_symbol_lookup_sees_every_edit() {
    let mut module = Module::new(&Registry::new());
    let end = InsertPoint::End(module.body().id());
    let find = |module: &Module, name| module.root().lookup_symbol(name).map(|op| op.id());
    let early = module.create_function(end, "f", &[], &[]).unwrap();
    assert_eq!((find(&module, "f"), find(&module, "g")), (Some(early), None));

    let late = module.create_function(end, "g", &[], &[]).unwrap();
    assert_eq!(find(&module, "g"), Some(late));
    let name = module.context_mut().string_attr("g");
    module.set_attr(early, "sym_name", name);
    assert_eq!((find(&module, "f"), find(&module, "g")), (None, Some(early)));
    module.detach_op(early);
    assert_eq!(find(&module, "g"), Some(late));
    module.erase_op(late).unwrap();
    assert_eq!(find(&module, "g"), None);
}

#[test]
fn a_symbol_lookup_sees_moves_and_blocks_that_join_a_table() {
    let mut module = Module::new(&Registry::new());
    let body = module.body().id();
    let [first, second] =
        [(); 2].map(|()| module.create_function(InsertPoint::End(body), "f", &[], &[]).unwrap());
    let find = |module: &Module, from| module.op(from).lookup_symbol("f").map(|op| op.id());
    assert_eq!(find(&module, second), Some(first));
    module.insert_op(second, InsertPoint::Start(body)).unwrap();
    assert_eq!(find(&module, first), Some(second));

    let (region, block) = module.create_region_with_block(&[]);
    module.insert_op(first, InsertPoint::End(block)).unwrap();
    let mut b = OpBuilder::new(&mut module, InsertPoint::End(body));
    let inner = b.build_generic("builtin.module", &[], &[], &[], &[region]).unwrap();
    assert_eq!(find(&module, inner), Some(first));

    let front = module.create_block(&[]);
    module.insert_op(second, InsertPoint::End(front)).unwrap();
    module.insert_block(region, front, Some(block)).unwrap();
    assert_eq!(find(&module, inner), Some(second));
}

#[test]
fn a_refused_replacement_moves_no_use() {
    let mut f = Fixture::new();
    let (vector, x) = (f.vector, f.x);
    let (low, high) = f.builder().halves(vector).unwrap();
    f.builder().store(low, high).unwrap();
    let (halves, before) = (f.producer(low).id(), f.module.to_string());
    let refusal = f.module.replace_op(halves, &[x, high]);
    assert_eq!(refusal, Err(EditError::StillUsed { user: "test.store".into() }));
    assert_eq!(f.module.to_string(), before);
}

#[test]
fn a_block_can_be_bypassed_and_erased() {
    let mut f = Fixture::new();
    let (x, (region, entry)) = (f.x, f.module.create_region_with_block(&[]));
    let [detour, exit] = [(); 2].map(|()| f.module.create_block(&[]));
    f.builder().with(Options::new().region(region)).scope().unwrap();
    [detour, exit].into_iter().try_for_each(|block| f.module.append_block(region, block)).unwrap();
    let rounded = f.builder_in(detour).round(x, 0).unwrap();
    let store = f.builder_in(exit).store(rounded, x).unwrap();
    let jump = f.builder_in(entry).with(Options::new().successor(detour)).jump().unwrap();
    f.builder_in(exit).jump().unwrap();

    f.module.set_successor(jump, 0, exit);
    assert_eq!(f.module.erase_block(detour), Err(EditError::StillUsed { user: "test.store".into() }));
    f.module.erase_op(store).unwrap();
    f.module.erase_block(detour).unwrap();
    assert!(!f.module.is_value_live(rounded) && f.module.value(x).is_unused());
    f.module.verify().unwrap();
}
