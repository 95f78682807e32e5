use ttir_ir::dialects::FuncOps;
use ttir_ir::*;

use crate::fixture::*;

const NONE: Attr = Attr::EMPTY_DICT;

fn raw_error(name: &str, operands: impl Fn(&Fixture) -> Vec<ValueId>, results: &[TensorType]) -> String {
    let mut f = Fixture::new();
    f.raw(name, &operands(&f), results, NONE);
    f.error()
}

fn jump(f: &mut Fixture, from: BlockId, targets: &[BlockId]) {
    let options = targets.iter().copied().fold(Options::new(), Options::successor);
    f.builder_in(from).with(options).jump().unwrap();
}

fn add_blocks<const N: usize>(f: &mut Fixture) -> [BlockId; N] {
    let region = f.module.block(f.block).region().unwrap().id();
    [(); N].map(|()| {
        let block = f.module.create_block(&[]);
        f.module.append_block(region, block).unwrap();
        block
    })
}

#[test]
fn ops_must_fit_their_schemas() {
    let scalar = [floats(&[])];
    assert_eq!(raw_error("test.store", |f| vec![f.x], &[]), "'test.store' op needs 2 operands, but has 1");
    assert_eq!(raw_error("test.opaque", |_| vec![], &[]), "'test.opaque' op needs 1 result, but has 0");
    assert_eq!(raw_error("test.scope", |_| vec![], &[]), "'test.scope' op needs 1 region, but has 0");
    assert!(raw_error("test.round", |f| vec![f.x], &scalar).contains("requires attribute 'digits'"));
    assert!(
        raw_error("test.affine", |f| vec![f.x], &scalar).contains("requires attribute 'operandSegmentSizes'")
    );
    assert_eq!(
        raw_error("test.halves", |f| vec![f.vector], &[floats(&[3]), floats(&[4])]),
        "'test.halves' op needs tensor<3xf32> for result 1, but has tensor<4xf32>"
    );
}

#[test]
fn attributes_and_operands_must_be_of_their_kind() {
    let mut f = Fixture::new();
    let x = f.x;
    let result = f.builder().round(x, 0).unwrap();
    let (op, signless) = (f.producer(result).id(), f.module.context_mut().int_attr(0, Type::I32));
    f.module.set_attr(op, "digits", signless);
    assert_eq!(f.error(), "'test.round' op needs si32 for attribute 'digits'");
    f.module.set_type(x, Type::F32);
    assert_eq!(f.error(), "'test.round' op needs a ranked tensor for operand 'input', but has f32");
}

#[test]
fn shape_rules_skip_dynamic_shapes() {
    let mut f = Fixture::new();
    let unknown = f.raw("test.opaque", &[], &[floats(&[DYNAMIC, 2])], NONE);
    let unknown = f.module.op(unknown).result(0).id();
    f.raw("test.halves", &[unknown], &[floats(&[1]), floats(&[2])], NONE);
    f.module.verify().unwrap();
    assert!(f.builder().halves(unknown).unwrap_err().message().contains("explicit result types"));
}

#[test]
fn a_value_must_come_before_its_use() {
    let mut f = Fixture::new();
    let x = f.x;
    let first = f.builder().round(x, 0).unwrap();
    let second = f.builder().round(first, 0).unwrap();
    f.module.insert_op(f.producer(second).id(), InsertPoint::Start(f.block)).unwrap();
    assert_eq!(f.error(), "'test.round' op operand 0 does not dominate this use");
}

#[test]
fn dominance_follows_branches_and_loops() {
    // entry -> head -> (left | right) -> join -> head, and `dead` is unreachable.
    let verify_use = |defined_in: usize, used_in: usize| {
        let mut f = Fixture::new();
        let blocks @ [head, left, right, join, dead] = add_blocks(&mut f);
        let (x, entry) = (f.x, f.block);
        f.module.erase_op(f.end).unwrap();
        let value = f.builder_in(blocks[defined_in]).round(x, 0).unwrap();
        f.builder_in(blocks[used_in]).round(value, 0).unwrap();
        for (from, targets) in
            [(entry, &[head][..]), (head, &[left, right]), (left, &[join]), (right, &[join])]
        {
            jump(&mut f, from, targets);
        }
        jump(&mut f, join, &[head]);
        jump(&mut f, dead, &[join]);
        f.module.verify().is_ok()
    };
    for defined_in in 0..5 {
        for used_in in 0..5 {
            let dominates = defined_in == used_in || defined_in == 0 || used_in == 4;
            assert_eq!(verify_use(defined_in, used_in), dominates, "from {defined_in} to {used_in}");
        }
    }
}

#[test]
fn values_enter_regions_unless_isolated_and_never_leave() {
    let nest = |name: &str| {
        let mut f = Fixture::new();
        let (x, (region, block)) = (f.x, f.module.create_region_with_block(&[]));
        f.builder().build_generic(name, &[], &[], &[], &[region]).unwrap();
        let inner = f.builder_in(block).round(x, 0).unwrap();
        (f, inner)
    };
    assert!(nest("test.sealed").0.error().contains("isolated from above"));
    let (mut f, inner) = nest("test.scope");
    f.module.verify().unwrap();
    f.builder().round(inner, 0).unwrap();
    assert!(f.error().contains("a region that does not enclose it"));
}

#[test]
fn a_result_of_a_detached_op_is_an_error() {
    let mut f = Fixture::new();
    let source = f.raw("my.source", &[], &[TensorType::new([2], ElementType::F32)], NONE);
    let result = f.module.op(source).result(0).id();
    f.raw("my.op", &[result], &[], NONE);
    f.module.detach_op(source);
    assert_eq!(f.error(), "'my.op' op operand 0 is not defined in any block");
    f.module.replace_all_uses(result, f.x);
    f.module.verify().unwrap();
}

#[test]
fn terminators_end_their_blocks() {
    let mut f = Fixture::new();
    let (x, entry) = (f.x, f.block);
    f.builder().return_(&[]).unwrap();
    assert_eq!(f.error(), "'func.return' op must be the last op of its block");
    f.builder_in(entry).round(x, 0).unwrap();
    assert_eq!(f.error(), "'func.func' op has a block that does not end with a terminator");

    let mut f = Fixture::new();
    let ([other], entry) = (add_blocks(&mut f), f.block);
    jump(&mut f, other, &[entry]);
    assert_eq!(f.error(), "'test.jump' op branches to the entry block of its region");
}

#[test]
fn symbols_are_distinct_and_calls_match_them() {
    let mut f = Fixture::new();
    let copy = f.module.clone_op(f.function, &mut Mapping::new());
    f.module.insert_op(copy, InsertPoint::After(f.function)).unwrap();
    assert_eq!(f.error(), "'func.func' op redefines the symbol '@f'");

    let name = f.module.context_mut().string_attr("g");
    f.module.set_attr(copy, SYMBOL_NAME, name);
    let arguments = [f.vector, f.x, f.y];
    f.builder().call(&arguments, "g").unwrap();
    f.module.verify().unwrap();
    f.module.set_operand(f.module.op(f.end).prev().unwrap().id(), 1, f.vector);
    assert_eq!(
        f.error(),
        "'func.call' op has tensor<6xf32> for operand 1, but the type of '@g' calls for tensor<f32>"
    );
    f.module.erase_op(copy).unwrap();
    assert_eq!(f.error(), "'func.call' op refers to '@g', which is not a function here");
}

#[test]
fn a_return_matches_its_function() {
    let mut f = Fixture::new();
    f.module.append_operand(f.end, "values", f.x).unwrap();
    assert_eq!(f.error(), "'func.return' op has 1 operand, but the type of '@f' calls for 0");
}

#[test]
fn a_closed_dialect_has_no_unknown_ops() {
    let mut f = Fixture::new();
    f.raw("test.ruond", &[], &[], NONE);
    f.module.verify().unwrap();
    f.module.registry().close_dialect("test");
    assert_eq!(f.error(), "'test.ruond' op is not a registered op; did you mean 'test.round'?");
}

#[test]
fn all_errors_come_with_their_positions() {
    let mut f = Fixture::new();
    let positions = [3, 8].map(|line| Position { line, column: 5 });
    for position in positions {
        let op = f.raw("test.opaque", &[], &[], NONE);
        f.module.set_position(op, position);
    }
    let found: Vec<_> = f.module.verify_all().into_iter().map(|error| error.position).collect();
    assert_eq!(found, positions.map(Some));
}

#[test]
fn a_large_module_reports_every_error_in_order() {
    const LINES: u32 = 40_000;
    let is_wrong = |line: &u32| line.is_multiple_of(1500);
    let line = |line| match is_wrong(&line) {
        true => format!("\"my.use\"(%late{line}) : (i1) -> () %late{line} = \"my.def\"() : () -> i1\n"),
        false => "\"my.use\"(%x) : (i1) -> ()\n".to_owned(),
    };
    let body: String = (2..LINES).map(line).collect();
    let module = crate::text::parse(format!("func.func @f(%x: i1) {{\n{body}return }}")).unwrap();
    let line_of = |error: Diagnostic| error.position.unwrap().line;
    let lines: Vec<_> = module.verify_all().into_iter().map(line_of).collect();
    assert_eq!(lines, (2..LINES).filter(is_wrong).collect::<Vec<_>>());
    assert_eq!(module.verify().map_err(line_of), Err(1500));
}

#[test]
fn an_attribute_rule_sees_ops_arguments_and_results() {
    let registry = Registry::new();
    registry.check_attribute("my.bits", |op, holder, attr| {
        let Holder::Value(ty) = holder else { return Err(OpError::new("is only for values")) };
        let bits = op.context().as_element(ty).width().map(i64::from);
        ensure!(op.context().as_int(attr) == bits, "is wrong");
        Ok(())
    });
    let error = |text: &str| {
        let module = text::parse_module(&registry, text, &Default::default()).unwrap();
        module.verify().err().map(|error| error.message)
    };
    assert_eq!(error("func.func private @f(i8 {my.bits = 8}) -> (f32 {my.bits = 32})"), None);
    assert_eq!(
        error("func.func private @f(i8 {my.bits = 8}) -> (f32 {my.bits = 8})").unwrap(),
        "'func.func' op gives result 0 an attribute 'my.bits' that is wrong"
    );
    assert_eq!(
        error("module attributes {my.bits = 8} {}").unwrap(),
        "'builtin.module' op has an attribute 'my.bits' that is only for values"
    );
}

#[test]
fn an_op_that_fits_vouches_for_none_with_other_operands() {
    let mut f = Fixture::new();
    let scalar = [floats(&[])];
    f.raw("test.opaque", &[], &scalar, NONE);
    f.raw("test.opaque", &[f.x], &scalar, NONE);
    assert_eq!(f.error(), "'test.opaque' op needs 0 operands, but has 1");
}
