//! Printing and then parsing gives back what was printed, and damaged text never panics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use ttir_ir::text::{PrintOptions, print_module};
use ttir_ir::{
    Attr, AttrKind, Context, DenseElements, ElementType, FloatKind, InsertPoint, Module, NamedAttr, OpState,
    Registry, TensorType, Type,
};

use crate::text::parse;

/// An attribute that belongs to no context yet.
#[derive(Clone, Debug)]
enum Tree {
    Int(i64, ElementType),
    Float(u64, FloatKind),
    String(Vec<u8>),
    Symbol(String),
    Dense(Vec<i64>, ElementType, i64),
    Array(Vec<Tree>),
    Dict(Vec<(String, Tree)>),
}

fn tree() -> impl Strategy<Value = Tree> {
    use ElementType as E;
    let integers = || select(&[E::I1, E::I8, E::SI16, E::UI32, E::I64, E::UI64, E::Index]);
    let floats =
        || select(&[FloatKind::F16, FloatKind::BF16, FloatKind::F32, FloatKind::F64, FloatKind::F8E4M3FN]);
    let elements = prop_oneof![integers(), floats().prop_map(E::Float)];
    let leaf = prop_oneof![
        (any::<i64>(), integers()).prop_map(|(value, element)| Tree::Int(value, element)),
        (any::<u64>(), floats()).prop_map(|(bits, kind)| Tree::Float(bits >> (64 - kind.width()), kind)),
        vec(any::<u8>(), 0..6).prop_map(Tree::String),
        "[a-c \"é.0]{1,4}".prop_map(Tree::Symbol),
        (vec(0..8_i64, 0..4), elements, any::<i64>())
            .prop_map(|(shape, element, seed)| Tree::Dense(shape, element, seed)),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Tree::Array),
            vec(("[a-c }]{1,2}", inner), 0..4).prop_map(Tree::Dict)
        ]
    })
}

fn intern(context: &mut Context, tree: &Tree) -> Attr {
    let kind = match tree {
        Tree::Int(value, element) => AttrKind::Int { value: *value, ty: context.element_type(*element) },
        Tree::Float(bits, kind) => AttrKind::Float { bits: *bits, kind: *kind },
        Tree::String(bytes) => AttrKind::ByteString(bytes),
        Tree::Symbol(name) => return context.symbol_attr(name),
        Tree::Dense(shape, element, seed) => {
            let values = (0..shape.iter().product()).map(|index: i64| seed.rotate_left(index as u32) % 300);
            let elements = DenseElements::from_i64s(TensorType::new(shape.clone(), *element), values);
            return context.dense_attr(&elements.unwrap());
        }
        Tree::Array(items) => {
            AttrKind::Array(&items.iter().map(|item| intern(context, item)).collect::<Vec<_>>())
        }
        Tree::Dict(entries) => {
            let entry = |(key, value): &(String, Tree)| NamedAttr {
                name: context.name(key),
                value: intern(context, value),
            };
            AttrKind::Dict(&entries.iter().map(entry).collect::<Vec<_>>())
        }
    };
    context.intern_attr(kind)
}

/// An op: its attribute, which earlier values it uses, its number of results, and whether later ops go inside it.
type Step = (Tree, Vec<Index>, usize, bool);

fn build(steps: &[Step]) -> Module {
    let mut module = Module::new(&Registry::new());
    let (mut block, mut values) = (module.body().id(), Vec::new());
    for (number, (tree, picks, results, opens_region)) in steps.iter().enumerate() {
        let context = module.context_mut();
        let value = intern(context, tree);
        let inner = opens_region.then(|| module.create_region_with_block(&[Type::I32]));
        let context = module.context_mut();
        let operands: Vec<_> =
            picks.iter().filter(|_| !values.is_empty()).map(|pick| *pick.get(&values)).collect();
        let regions = Vec::from_iter(inner.map(|(region, _)| region));
        let mut state = OpState::new(context.name("my.op"));
        (state.operands, state.regions) = (&operands, &regions);
        state.result_types = &[Type::F32, Type::I1, Type::INDEX][..*results];
        state.attributes = context.dict_with(Attr::EMPTY_DICT, "value", Some(value));
        state.loc = context.name_loc(&format!("step {number}"));
        let op = module.create_op(state);
        module.insert_op(op, InsertPoint::End(block)).unwrap();
        values.extend(module.op(op).defined_values().map(|value| value.id()));
        block = inner.map_or(block, |(_, inner)| inner);
    }
    module
}

/// For each op, the places of its operands among all values.
fn wiring(module: &Module) -> Vec<Vec<Option<usize>>> {
    let values: Vec<_> = module.root().walk().flat_map(|op| op.defined_values()).collect();
    let place = |operand| values.iter().position(|&value| value == operand);
    module.root().walk().map(|op| op.operands().iter().map(place).collect()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_printed_module_parses_to_the_same_ops(
        steps in vec((tree(), vec(any::<Index>(), 0..3), 0..4_usize, any::<bool>()), 0..6),
        generic: bool,
    ) {
        let (mut built, mut options) = (build(&steps), PrintOptions::with_debug_info());
        options.generic = generic;
        let text = print_module(&built, &options);
        let parsed = parse(&text).unwrap();
        prop_assert_eq!(print_module(&parsed, &options), text);
        prop_assert_eq!(wiring(&parsed), wiring(&built));
        let import = |op: ttir_ir::OpRef<'_>| built.context_mut().import_attr(parsed.context(), op.attributes());
        let attributes: Vec<_> = parsed.root().walk().map(import).collect();
        prop_assert!(built.root().walk().map(|op| op.attributes()).eq(attributes));
    }

    #[test]
    fn damaged_text_is_refused_with_a_position_or_prints_to_a_fixed_point(
        edits in vec((any::<Index>(), select(b"\"%^#!@<>()[]{},:=-.0x \n\\\xFF")), 1..3),
    ) {
        let mut text = include_bytes!("../text/features.mlir").to_vec();
        for (index, byte) in edits {
            *index.get_mut(&mut text) = byte;
        }
        match parse(&text) {
            Err(error) => prop_assert!(error.position.is_some()),
            Ok(module) => prop_assert_eq!(parse(module.to_string()).unwrap().to_string(), module.to_string()),
        }
    }
}
